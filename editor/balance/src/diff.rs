//! What a change of definitions does in play.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proofhouse_project::{Group, Kind, Measure, Project, Resolved, Shape, cast, layout};
use proofhouse_rules::{Catalog, DamageType, Gear, Kit, RuleSet};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::{Bench, Lane, Matchup, Probe, WeaponMeasurements};

/// A project's definitions at one time, free to go to another thread.
#[derive(Debug, Default)]
pub struct Definitions {
    pub catalog: Arc<Catalog>,
    rules: RuleSet,
    /// By kind, id and whether it is a template: each record in force, and whether it is the project's own.
    records: BTreeMap<RecordIdentity, (Arc<Resolved>, bool)>,
}

type RecordIdentity = (Kind, String, bool);

fn identity_of(record: &Resolved) -> RecordIdentity {
    (record.kind, record.id().into(), record.record.is_template)
}

impl Definitions {
    pub fn of(project: &Project, rules: &str) -> Self {
        let in_force = Kind::all().filter(|kind| kind.is_modelled()).flat_map(|kind| project.all(kind, true));
        Self {
            catalog: Arc::clone(project.catalog()),
            rules: project.rule_set(rules).unwrap_or_default(),
            records: in_force
                .map(|(key, record)| (identity_of(record), (Arc::clone(record), project.covers(key.document))))
                .collect(),
        }
    }

    fn gear(&self, id: &str) -> Option<Gear> {
        Gear::from_kit(&self.catalog, &self.rules, &Kit::new(id)).ok()
    }

    /// The records that an item's figures rest on, with their ancestors.
    fn sources_of(&self, id: &str) -> BTreeSet<RecordIdentity> {
        let Some(gear) = self.gear(id) else { return BTreeSet::new() };
        let item = gear.item();
        let plies = item
            .armor
            .iter()
            .flat_map(|armor| &armor.coverings)
            .flat_map(|covering| &covering.plies)
            .map(|ply| &ply.material);
        let items = gear
            .round()
            .into_iter()
            .chain(gear.mods())
            .chain([item])
            .map(|part| &part.id)
            .chain(item.gun.iter().flat_map(|gun| gun.magazines.first()));
        let named = items
            .map(|id| (Kind::Item, id))
            .chain(gear.ammo_types().iter().map(|id| (Kind::AmmoType, id)))
            .chain(gear.action().and_then(|action| action.fault()).map(|fault| (Kind::Fault, &fault.id)))
            .chain(
                item.materials
                    .iter()
                    .map(|(id, _)| id)
                    .chain(plies)
                    .filter(|_| item.armor.is_some())
                    .map(|id| (Kind::Material, id)),
            );
        let affixes = gear.affixes().map(|affix| (Kind::Affix, &affix.id));
        let payloads =
            gear.forms().iter().flat_map(|form| &form.payloads).chain(gear.affixes().flat_map(|affix| &affix.effects));
        let named = named.chain(affixes).chain(payloads.map(|payload| (Kind::State, &payload.state)));
        let records = named.filter_map(|(kind, id)| self.records.get(&(kind, id.clone(), false)));
        records.flat_map(|(record, _)| record.lineage()).map(identity_of).collect()
    }

    /// The default wielder's figures with an item, each as its name, value and unit.
    fn figures(&self, id: &str, group: Group) -> Vec<(&'static str, f64, &'static str)> {
        let bench = Bench { catalog: Arc::clone(&self.catalog), rules: self.rules.clone(), seed: 1 };
        if !matches!(group, Group::Guns | Group::Melee) {
            let Some(gear) = self.gear(id) else { return Vec::new() };
            let widest = gear.protections().iter().max_by_key(|protection| protection.parts().len());
            let Some(protection) = widest else { return Vec::new() };
            return vec![
                ("melee coverage", protection.melee_coverage(), "%"),
                ("ranged coverage", protection.ranged_coverage(), "%"),
                ("bash absorbed", protection.resistance(DamageType::Bash), ""),
                ("cut absorbed", protection.resistance(DamageType::Cut), ""),
                ("bullet absorbed", protection.resistance(DamageType::Bullet), ""),
                ("melee accuracy lost", Probe::usual(&bench, id).hands(&bench).shield_penalty().value(), ""),
            ];
        }
        let WeaponMeasurements { usual, one_hand } =
            WeaponMeasurements::of(&bench, &Matchup::default(), id, Diff::TRIALS);
        let measured = [
            ("time to kill", usual.seconds_to_kill().filter(|_| !usual.is_cut_short()), " s"),
            ("hit chance", usual.hit_chance(), "%"),
            ("damage per second", usual.damage_per_second(), ""),
            ("one-hand damage per second", one_hand.damage_per_second(), ""),
        ];
        measured.into_iter().filter_map(|(name, estimate, unit)| Some((name, estimate?.value, unit))).collect()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Diff {
    pub records: Vec<RecordChange>,
    pub play: Vec<PlayChange>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RecordChange {
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    /// `added`, `removed`, `edited`, or `inherited` if only an ancestor's text changed.
    pub status: &'static str,
    pub fields: Vec<FieldChange>,
    /// What it does in play, in sentences.
    pub effects: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FieldChange {
    pub key: String,
    pub before: Value,
    pub after: Value,
    /// Such as `weight 600 g → 6 kg (×10)`.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayChange {
    pub id: String,
    pub name: String,
    pub figures: Vec<FigureChange>,
    #[serde(skip)]
    group: Group,
}

/// A figure is absent where the item cannot attack, or seldom kills.
#[derive(Clone, Debug, Serialize)]
pub struct FigureChange {
    pub name: &'static str,
    pub before: Option<f64>,
    pub after: Option<f64>,
    #[serde(skip)]
    unit: &'static str,
}

impl FigureChange {
    pub fn text(&self) -> String {
        let [before, after] = [self.before, self.after]
            .map(|value| value.map_or("none".into(), |value| format!("{value:.1}{}", self.unit)));
        format!("{} {before} → {after}", self.name)
    }
}

impl Diff {
    pub const TRIALS: u64 = 2000;

    /// Both sides run the same seeded trials, so what did not change differs by exactly nothing.
    pub fn between(old: &Definitions, new: &Definitions) -> Self {
        let is_own = |(name, (_, is_own)): (&RecordIdentity, &(Arc<Resolved>, bool))| is_own.then(|| name.clone());
        let identities: BTreeSet<_> = old.records.iter().chain(&new.records).filter_map(is_own).collect();
        let record_in =
            |side: &Definitions, name: &RecordIdentity| side.records.get(name).map(|(record, _)| Arc::clone(record));
        let mut records: Vec<_> = identities
            .iter()
            .filter_map(|name| Some((name, record_change(record_in(old, name), record_in(new, name))?)))
            .collect();

        let same_cast = [cast::WIELDER, cast::TARGET]
            .iter()
            .all(|id| old.catalog.characters.get(*id) == new.catalog.characters.get(*id));
        let is_bench_same = same_cast && old.rules == new.rules;
        let play_change = |(record, _): &(Arc<Resolved>, bool)| {
            let id = record.id();
            let group = record.group();
            let is_tried = matches!(group, Group::Guns | Group::Melee | Group::Shields | Group::Armor)
                && !record.is_built_in
                && !record.record.is_template;
            if !is_tried {
                return None;
            }
            let before = old.gear(id)?;
            let after = new.gear(id)?;
            if is_bench_same && before == after {
                return None;
            }
            let figures = figure_changes(&old.figures(id, group), &new.figures(id, group));
            (!figures.is_empty()).then(|| PlayChange { id: id.into(), name: record.name().into(), figures, group })
        };
        let tried: Vec<_> = if records.is_empty() { Vec::new() } else { new.records.values().collect() };
        let play: Vec<_> = tried.into_par_iter().filter_map(play_change).collect();

        let sources: Vec<_> = play.iter().map(|item| new.sources_of(&item.id)).collect();
        for (name, change) in records.iter_mut().filter(|(_, change)| change.status != "inherited") {
            let is_of_bench = !is_bench_same && matches!(name.0, Kind::RuleSet | Kind::Character);
            let affected: Vec<_> = play
                .iter()
                .zip(&sources)
                .filter(|(_, sources)| is_of_bench || sources.contains(name))
                .map(|(item, _)| item)
                .collect();
            change.effects = effects(&affected);
        }
        records.sort_by_key(|(_, change)| change.status == "inherited");
        Self { records: records.into_iter().map(|(_, change)| change).collect(), play }
    }

    pub fn method() -> String {
        format!(
            "Figures are for the default wielder and target at {} m or the gun's range, from the same {} seeded trials on both sides.",
            Lane::default().distance_m,
            Self::TRIALS
        )
    }
}

fn record_change(old: Option<Arc<Resolved>>, new: Option<Arc<Resolved>>) -> Option<RecordChange> {
    let (status, fields) = match (&old, &new) {
        (Some(old), Some(new)) if old.serial == new.serial => return None,
        (Some(old), Some(new)) => {
            let fields = field_changes(old, new);
            if fields.is_empty() {
                return None;
            }
            let status = if old.record.value == new.record.value { "inherited" } else { "edited" };
            (status, fields)
        }
        (None, _) => ("added", Vec::new()),
        (_, None) => ("removed", Vec::new()),
    };
    let record = new.or(old)?;
    Some(RecordChange {
        kind: record.kind.noun(),
        id: record.id().into(),
        name: record.name().into(),
        status,
        fields,
        effects: Vec::new(),
    })
}

fn field_changes(old: &Resolved, new: &Resolved) -> Vec<FieldChange> {
    let [before, after] = [old, new].map(|record| {
        record.origins().into_iter().map(|(key, origin)| (key, origin.value)).collect::<BTreeMap<_, _>>()
    });
    let change = |key: &&str| {
        let [before, after] = [&before, &after].map(|side| side.get(key).copied().unwrap_or(&Value::Null));
        let amount = |value: &Value| match new.field(key).and_then(|field| field.shapes.first()) {
            Some(Shape::Quantity { measure, .. }) => {
                Measure::read(*measure, value, new.target).map(|amount| amount as f64)
            }
            _ => value.as_f64(),
        };
        let amounts = amount(before).zip(amount(after));
        if before == after || amounts.is_some_and(|(before, after)| before == after) {
            return None;
        }
        let factor = amounts
            .filter(|(before, after)| before * after > 0.0)
            .map(|(before, after)| format!(" (×{})", (after / before * 1000.0).round() / 1000.0));
        let text = format!("{key} {} → {}{}", shown(before), shown(after), factor.unwrap_or_default());
        Some(FieldChange { key: (*key).into(), before: before.clone(), after: after.clone(), text })
    };
    before.keys().chain(after.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(change).collect()
}

fn shown(value: &Value) -> String {
    let text =
        if value.is_null() { "none".into() } else { value.as_str().map_or_else(|| layout::inline(value), Into::into) };
    text.char_indices().nth(100).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

fn figure_changes(
    before: &[(&'static str, f64, &'static str)],
    after: &[(&'static str, f64, &'static str)],
) -> Vec<FigureChange> {
    let only_after = after.iter().filter(|(name, ..)| before.iter().all(|(figure_name, ..)| figure_name != name));
    let change = |(name, _, unit): &(&'static str, f64, &'static str)| {
        let [before, after] = [before, after].map(|side| {
            side.iter().find(|(figure_name, ..)| figure_name == name).map(|(_, value, _)| (value * 10.0).round() / 10.0)
        });
        (before != after).then_some(FigureChange { name, before, after, unit })
    };
    before.iter().chain(only_after).filter_map(change).collect()
}

/// Each figure's mean over the items in which it changed.
fn effects(items: &[&PlayChange]) -> Vec<String> {
    /// A figure, the kind of item, and its value before and after in each of those.
    type FigureChanges<'a> = (&'a FigureChange, Group, Vec<(f64, f64)>);
    let mut sums: Vec<FigureChanges<'_>> = Vec::new();
    for (item, figure) in items.iter().flat_map(|item| item.figures.iter().map(move |figure| (item, figure))) {
        let Some(pair) = figure.before.zip(figure.after) else { continue };
        match sums.iter_mut().find(|(first, group, _)| first.name == figure.name && *group == item.group) {
            Some((.., pairs)) => pairs.push(pair),
            None => sums.push((figure, item.group, vec![pair])),
        }
    }
    let sentence = |(first, group, pairs): FigureChanges<'_>| {
        let mean = |side: fn(&(f64, f64)) -> f64| Some(pairs.iter().map(side).sum::<f64>() / pairs.len() as f64);
        let noun = if group == Group::Armor { "armour items".into() } else { group.title().to_lowercase() };
        let whose = if pairs.len() == 1 {
            format!("1 {}", noun.trim_end_matches('s'))
        } else {
            format!("{} {noun}, on average", pairs.len())
        };
        format!(
            "{} for {whose}",
            FigureChange { before: mean(|pair| pair.0), after: mean(|pair| pair.1), ..first.clone() }.text()
        )
    };
    sums.into_iter().map(sentence).collect()
}
