//! What an edit may have changed the play of, and trying each such thing on both sides.

use std::collections::BTreeSet;
use std::sync::Arc;

use proofhouse_project::{Group, Kind, Resolved};
use proofhouse_rules::{Item, Kit, Simulation};

use super::definitions::RecordIdentity;
use super::figure_change::Figure;
use super::gauges::{self, Gauge};
use super::{Definitions, FigureChange, PlayChange};
use crate::statistics::Look;
use crate::{Arena, Clarity};

/// An affix, a fault, a round or a gun mod is tried on so many items.
const MOST_CARRIERS: usize = 3;

/// An item, a loadout, a scenario, or a part on one item.
pub(super) struct TrialSubject {
    record: Arc<Resolved>,
    /// None if it has just been added.
    old_record: Option<Arc<Resolved>>,
    /// None for a loadout or a scenario.
    kit: Option<Kit>,
    /// The records that its figures rest on.
    pub sources: BTreeSet<RecordIdentity>,
    name: String,
}

impl TrialSubject {
    /// Those that rest on something which differs, and the weapons, armour and scenarios that have been added.
    pub fn all_touched(
        [old, new]: [&Definitions; 2],
        changed: &BTreeSet<RecordIdentity>,
        is_bench_same: bool,
    ) -> Vec<Self> {
        let is_tried = |(_, (record, _)): &(&RecordIdentity, &(Arc<Resolved>, bool))| {
            !record.is_built_in && !record.record.is_template
        };
        let mut subjects = Vec::new();
        for (identity, (record, _)) in new.records.iter().filter(is_tried) {
            let id = record.id();
            let old_record = old.records.get(identity).map(|(record, _)| record);
            let mut add = |kit: Option<Kit>, kits: &[Kit]| {
                let mut sources: BTreeSet<_> = kits.iter().flat_map(|kit| new.sources_of(kit)).collect();
                sources.insert(identity.clone());
                let name = match kit.as_ref().filter(|kit| is_carrier(kit, record)) {
                    Some(kit) => format!("{} on the {}", record.name(), new.name_of(Kind::Item, &kit.item)),
                    None => record.name().into(),
                };
                subjects.push(Self { record: Arc::clone(record), old_record: old_record.cloned(), kit, sources, name });
            };
            let is_touched = |kit: &Kit| {
                let [Some(before), Some(after)] = [old, new].map(|side| side.gear(kit)) else { return false };
                // Gear holds its states and techniques only by id.
                let is_held_by_id = |source: &RecordIdentity| matches!(source.0, Kind::State | Kind::Technique);
                !is_bench_same
                    || before != after
                    || (changed.iter().any(is_held_by_id)
                        && new.sources_of(kit).intersection(changed).any(is_held_by_id))
            };
            match record.group() {
                Group::Other(Kind::Scenario) => {
                    let named = new.named_by(record);
                    let has_touched_item =
                        named.iter().any(|(kind, id, _)| *kind == Kind::Item && is_touched(&Kit::new(id)));
                    if !is_bench_same || changed.contains(identity) || has_touched_item || !named.is_disjoint(changed) {
                        add(None, &[]);
                    }
                }
                Group::Guns | Group::Melee | Group::Shields | Group::Armor
                    if old_record.is_none() && changed.contains(identity) =>
                {
                    add(Some(Kit::new(id)), &[])
                }
                _ if old_record.is_none() => {}
                Group::Guns | Group::Melee | Group::Shields | Group::Armor if is_touched(&Kit::new(id)) => {
                    add(Some(Kit::new(id)), &[Kit::new(id)]);
                }
                Group::Other(Kind::Loadout) => {
                    let Some(sets) = new.catalog.loadouts.get(id) else { continue };
                    let kits = [&sets.holds[..], &sets.second_set].concat();
                    if changed.contains(identity) || kits.iter().any(is_touched) {
                        add(None, &kits);
                    }
                }
                Group::Faults | Group::Other(Kind::Affix)
                    if changed.contains(identity) || has_changed_state(new, record, changed) =>
                {
                    let is_on_both_sides = |kit: &Kit| old.gear(kit).is_some() && new.gear(kit).is_some();
                    for kit in carriers(new, record).filter(is_on_both_sides).take(MOST_CARRIERS) {
                        add(Some(kit.clone()), &[kit]);
                    }
                }
                _ if record.kind == Kind::Item && changed.contains(identity) => {
                    for kit in guns_with(new, id).filter(is_touched).take(MOST_CARRIERS) {
                        add(Some(kit.clone()), &[kit]);
                    }
                }
                _ => {}
            }
        }
        subjects
    }

    /// `record` is as that side has it.
    fn gauges(&self, arena: &Arena, record: &Resolved) -> Vec<Gauge> {
        let id = record.id();
        match (&self.kit, record.kind) {
            (None, Kind::Scenario) => {
                let bench = arena.bench();
                let simulation = Simulation::shared(&bench.catalog, &bench.rules, &record.definition());
                simulation.into_iter().map(Gauge::of_fight).collect()
            }
            (None, _) => {
                arena.bench().catalog.loadouts.get(id).map(|sets| gauges::of_loadout(sets)).unwrap_or_default()
            }
            (Some(kit), Kind::Affix) => gauges::of_affix(arena, kit),
            (Some(kit), Kind::Fault) => gauges::of_fault(arena, kit, id),
            (Some(kit), _) if is_carrier(kit, &self.record) => gauges::of_item(arena, kit, true),
            (Some(kit), _) => gauges::of_item(arena, kit, matches!(self.record.group(), Group::Guns | Group::Melee)),
        }
    }

    /// The figures that really changed, and those that are too close to call. A brief trial leaves out the last look.
    pub fn changes(&self, arenas: &[Arena; 2], is_brief: bool) -> [PlayChange; 2] {
        let before = self.old_record.as_ref().map(|record| self.gauges(&arenas[0], record)).unwrap_or_default();
        let after = self.gauges(&arenas[1], &self.record);
        // Of all its figures together, noise may pass for a change only one time in twenty.
        let figure_count = after.iter().map(Gauge::figure_count).sum();
        let mut changes = Vec::new();
        for (before, after) in matched(&before, &after, |gauge| &gauge.key) {
            let Some(looks) = after.or(before).map(Gauge::looks) else { continue };
            let ask = |look: Look| {
                let [before, after] = [(before, &arenas[0]), (after, &arenas[1])]
                    .map(|(gauge, arena)| gauge.map(|gauge| gauge.read(arena, look.trials)).unwrap_or_default());
                let confidence = look.confidence.shared_among(figure_count);
                let pairs = matched(&before, &after, |figure: &Figure| &figure.name);
                (
                    look,
                    pairs
                        .filter_map(|(before, after)| FigureChange::between(before, after, confidence))
                        .collect::<Vec<_>>(),
                )
            };
            let is_settled = |(look, figures): &(Look, Vec<(FigureChange, Clarity)>)| {
                let has_all = |wanted: fn(Clarity) -> bool| figures.iter().all(|(_, clarity)| wanted(*clarity));
                match look.number {
                    // The first look is too rough to quote.
                    0 => has_all(|clarity| clarity == Clarity::Same),
                    // What is new is quoted by itself, so it gets every trial.
                    _ if self.old_record.is_none() => is_brief,
                    _ => is_brief || has_all(|clarity| matches!(clarity, Clarity::Same | Clarity::Real)),
                }
            };
            changes.extend(looks.settle(ask, is_settled).1);
        }
        drop_repeated_grip(&mut changes);
        [Clarity::Real, Clarity::TooClose].map(|wanted| PlayChange {
            id: self.record.id().into(),
            name: self.name.clone(),
            kind: self.record.kind.noun(),
            on: self.kit.as_ref().filter(|kit| is_carrier(kit, &self.record)).map(|kit| kit.item.clone()),
            figures: changes
                .iter()
                .filter(|(_, clarity)| *clarity == wanted)
                .map(
                    |(figure, _)| {
                        if self.old_record.is_none() { figure.clone().of_new_record() } else { figure.clone() }
                    },
                )
                .collect(),
            group: self.record.group(),
        })
    }
}

/// Whether the kit's item is there only to carry the record.
fn is_carrier(kit: &Kit, record: &Resolved) -> bool {
    record.kind != Kind::Item || kit.item != record.id()
}

/// The guns that can take a round or a gun mod, with it. Those that come with it are tried anyway.
fn guns_with<'a>(side: &'a Definitions, id: &'a str) -> impl Iterator<Item = Kit> + 'a {
    let part = side.catalog.items.get(id).filter(|part| part.ammo.is_some() || part.gun_mod.is_some());
    side.catalog.items.values().filter(|item| item.gun.is_some()).filter_map(move |gun| {
        let is_round = part?.ammo.is_some();
        let mut kit = Kit::new(&gun.id);
        let as_it_comes = side.gear(&kit)?;
        if as_it_comes.round().into_iter().chain(as_it_comes.mods()).any(|fitted| fitted.id == id) {
            return None;
        }
        match is_round {
            true => kit.round = Some(id.into()),
            false => kit.mods.push(id.into()),
        }
        Some(kit)
    })
}

/// Two hands are usually the default grip, whose figure is there already.
fn drop_repeated_grip(changes: &mut Vec<(FigureChange, Clarity)>) {
    let sides_of = |name: &str| {
        changes.iter().find(|(figure, _)| figure.name == name).map(|(figure, _)| (figure.before, figure.after))
    };
    if sides_of("two-hand damage per second") == sides_of("damage per second") {
        changes.retain(|(figure, _)| figure.name != "two-hand damage per second");
    }
}

/// Everything of either list, with whatever has the same key in the other.
fn matched<'a, T>(
    before: &'a [T],
    after: &'a [T],
    key: fn(&T) -> &String,
) -> impl Iterator<Item = (Option<&'a T>, Option<&'a T>)> {
    let like = move |list: &'a [T], thing: &T| list.iter().find(|other| key(other) == key(thing));
    let only_before = before.iter().filter(move |thing| like(after, thing).is_none());
    after
        .iter()
        .map(move |thing| (like(before, thing), Some(thing)))
        .chain(only_before.map(|thing| (Some(thing), None)))
}

fn has_changed_state(side: &Definitions, record: &Resolved, changed: &BTreeSet<RecordIdentity>) -> bool {
    let affix = side.catalog.affixes.get(record.id()).filter(|_| record.kind == Kind::Affix);
    affix.is_some_and(|affix| {
        affix.effects.iter().any(|effect| changed.contains(&(Kind::State, effect.state.clone(), false)))
    })
}

/// Items with an affix in a socket or with a fault: those that are meant for it, and for an affix then any other weapon.
fn carriers<'a>(side: &'a Definitions, record: &'a Resolved) -> impl Iterator<Item = Kit> + 'a {
    let id = record.id().to_owned();
    let is_affix = record.kind == Kind::Affix;
    let is_meant_for = |item: &Item| match is_affix {
        true => item.design().is_some_and(|design| design.best_affixes.contains(&id)),
        false => side.gear(&Kit::new(&item.id)).is_some_and(|gear| gear.possible_faults().any(|fault| fault.id == id)),
    };
    let is_listed = |item: &&Arc<Item>| {
        side.records.get(&(Kind::Item, item.id.clone(), false)).is_some_and(|(item, _)| !item.is_built_in)
    };
    let (meant, others): (Vec<_>, Vec<_>) =
        side.catalog.items.values().filter(is_listed).partition(|item| is_meant_for(item));
    let guns = others.into_iter().filter(move |item| is_affix && item.gun.is_some());
    meant.into_iter().chain(guns).map(move |item| {
        let mut kit = Kit::new(&item.id);
        if is_affix { &mut kit.affixes } else { &mut kit.faults }.push(id.clone());
        kit
    })
}
