//! A design's claims against what is measured, and a weapon against its rivals.

use std::sync::{Arc, OnceLock};

use proofhouse_project::{Kind, Severity, SimulatedFinding};
use proofhouse_rules::{Change, Denial, Design, Gear, GripChoice, Item, Kit, PayloadKind, RangeBand};
use rayon::prelude::*;

use super::{Axis, LEAST_HIT_SHARE, Profile, WeaponProfiler, melee_claims, rhythm_mismatch};
use crate::{Bench, Probe};

/// An affix that multiplies the tempo by more than this, or divides it, makes another weapon of it.
const MOST_TEMPO_CHANGE: f64 = 2.0;

/// A weapon that others are compared with, with all that a comparison needs worked out once.
struct Rival {
    item: Arc<Item>,
    profile: Profile,
    traits: Vec<&'static str>,
    /// Of one in each hand. It is measured only if it is asked for.
    pair: OnceLock<Profile>,
}

/// The kinds of its payloads and of its secondary.
fn traits_of(gear: &Gear) -> Vec<&'static str> {
    let payloads = gear.forms().iter().flat_map(|form| &form.payloads).map(|payload| payload.kind.name());
    payloads.chain(gear.secondary().map(|secondary| secondary.kind.name())).collect()
}

/// A weapon beside the one that is most like it.
#[derive(Clone, Debug)]
pub struct RivalComparison {
    pub profile: Profile,
    /// The rival that leaves it no edge if there is one, and else the nearest.
    pub nearest_rival: Option<(Arc<Item>, Profile)>,
}

impl RivalComparison {
    pub fn edges(&self) -> Vec<Axis> {
        self.nearest_rival.iter().flat_map(|(_, rival_profile)| self.profile.edges_over(rival_profile)).collect()
    }

    pub fn adds_nothing(&self) -> bool {
        self.nearest_rival.is_some() && self.edges().is_empty()
    }

    /// Which decisions it adds, in words.
    pub fn verdict(&self) -> String {
        let Some((rival, rival_profile)) = &self.nearest_rival else {
            return "No other weapon has a design, so it has no rival yet.".into();
        };
        if self.adds_nothing() {
            return format!("It adds no decision: the {} is as good, or nearly the same, on every axis.", rival.name);
        }
        // The greatest edge for each kind of decision.
        let mut edges: Vec<Axis> = Vec::new();
        for axis in self.edges() {
            if edges.iter().all(|earlier| earlier.decision() != axis.decision()) {
                edges.push(axis);
            }
        }
        let reason = |axis: &Axis| {
            let value = axis.text(self.profile.get(*axis));
            let rival_value = axis.text(rival_profile.get(*axis));
            format!("{} ({}: {value} against {rival_value})", axis.decision().name(), axis.title().to_lowercase())
        };
        let reasons: Vec<_> = edges.iter().take(3).map(reason).collect();
        format!("Beside the {}, it adds a decision of {}.", rival.name, reasons.join(", and of "))
    }
}

impl WeaponProfiler {
    /// Named weapons are no rivals, since one cannot count on having them.
    fn rivals(&self) -> Vec<Rival> {
        let rivals: Vec<_> =
            self.designed().filter(|item| item.gun.as_ref().is_some_and(|gun| !gun.is_named)).collect();
        let rival = |item: &Arc<Item>| {
            let kit = Kit::new(&item.id);
            let traits = self.gear(&kit).map(|gear| traits_of(&gear)).unwrap_or_default();
            Rival { item: Arc::clone(item), profile: self.profile(&[kit]), traits, pair: OnceLock::new() }
        };
        rivals.into_par_iter().map(rival).collect()
    }

    pub fn compare_with_rivals(&self, kit: &Kit) -> RivalComparison {
        self.compare_among(kit, &self.rivals())
    }

    fn compare_among(&self, kit: &Kit, rivals: &[Rival]) -> RivalComparison {
        let profile = self.profile(std::slice::from_ref(kit));
        let rank = |rival: &Rival| (profile.has_edge_over(&rival.profile, |_| true), profile.distance(&rival.profile));
        let ranked = rivals.iter().filter(|rival| rival.item.id != kit.item).map(|rival| (rank(rival), rival));
        let nearest = ranked.min_by(|left, right| left.0.partial_cmp(&right.0).unwrap_or(std::cmp::Ordering::Equal));
        RivalComparison { profile, nearest_rival: nearest.map(|(_, rival)| (Arc::clone(&rival.item), rival.profile)) }
    }

    /// The findings of those weapons with a design that pass a test of their id.
    pub fn simulated_findings(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<SimulatedFinding> {
        let weapons: Vec<_> = self.designed().filter(|item| is_wanted(&item.id)).collect();
        let rivals = if weapons.is_empty() { Vec::new() } else { self.rivals() };
        let mut findings: Vec<_> =
            weapons.into_par_iter().flat_map_iter(|item| self.findings_on(item, &rivals)).collect();
        let others = self.bench.catalog.items.values().filter(|item| item.gun.is_none() && is_wanted(&item.id));
        findings.extend(others.flat_map(|item| melee_claims::findings(&self.bench, item)));
        findings
    }

    fn findings_on(&self, item: &Item, rivals: &[Rival]) -> Vec<SimulatedFinding> {
        let kit = Kit::new(&item.id);
        let Some(gun) = &item.gun else { return Vec::new() };
        let Some(design) = &gun.design else { return Vec::new() };
        let Some(gear) = self.gear(&kit) else { return Vec::new() };
        let comparison = self.compare_among(&kit, rivals);
        let new_finding = |code, severity, pointer: &str, message| SimulatedFinding {
            kind: Kind::Item,
            id: item.id.clone(),
            code,
            severity,
            pointer: pointer.into(),
            message,
        };
        let mut findings = Vec::new();
        for (pointer, message) in self.mismatches(&kit, design, &comparison.profile) {
            findings.push(new_finding("design-mismatch", Severity::Warning, pointer, message));
        }
        if let Some((rival, _)) = &comparison.nearest_rival
            && comparison.adds_nothing()
            && !gun.is_named
        {
            let message = format!("It adds no decision: `{}` is as good, or nearly the same, on every axis", rival.id);
            findings.push(new_finding("no-new-decision", Severity::Note, "/design", message));
        }
        if design.hands > 1
            && let Some(rival) = self.pair_with_no_less(&gear, &comparison.profile, rivals)
        {
            let message =
                format!("It has no edge in force, reach, defence, secondary or payload over a pair of `{rival}`");
            findings.push(new_finding("two-hands-no-edge", Severity::Note, "/design/hands", message));
        }
        for affix in gun.affixes.iter().chain(&design.best_affixes) {
            let Some([without, with]) = self.tempo_change(item, affix) else { continue };
            let message = format!("With `{affix}` it attacks {with:.1} times a second, and without it {without:.1}");
            let finding = new_finding("affix-hides-rhythm", Severity::Note, "/design/best_affixes", message);
            if !findings.contains(&finding) {
                findings.push(finding);
            }
        }
        findings
    }

    /// Why the default wielder cannot fire a weapon in a grip, if that is so.
    fn refusal_to_fire(&self, kit: &Kit, grip: GripChoice) -> Option<Denial> {
        let mut hands = Probe::default().hands(&self.bench);
        for change in [Change::Take(kit.clone()), Change::Grip { grip }] {
            if let Err(refusal) = hands.change(&self.bench.catalog, &change) {
                return Some(refusal);
            }
        }
        match hands.gun_figures() {
            Ok(gun) => gun.denial,
            Err(refusal) => Some(refusal),
        }
    }

    fn mismatches(&self, kit: &Kit, design: &Design, profile: &Profile) -> Vec<(&'static str, String)> {
        let grip = if design.hands > 1 { GripChoice::Auto } else { GripChoice::OneHand };
        if let Some(refusal) = self.refusal_to_fire(kit, grip) {
            let hands = if design.hands > 1 { "two hands" } else { "one hand" };
            return vec![(
                "/design/hands",
                format!("The default wielder cannot fire it in {hands}. {}", crate::explain(&refusal)),
            )];
        }
        let mut found = Vec::new();
        let distance_m = match design.range {
            RangeBand::Close => 4.0,
            RangeBand::Long => 30.0,
            _ => 12.0,
        };
        let share = self.hit_share(std::slice::from_ref(kit), distance_m);
        if share < LEAST_HIT_SHARE {
            found.push((
                "/design/range",
                format!(
                    "It is meant for {}, but {:.0}% of its pulls hit at {distance_m} m",
                    design.range.name(),
                    100.0 * share
                ),
            ));
        }
        found.extend(rhythm_mismatch(design, profile.get(Axis::Tempo)));
        found
    }

    /// The id of a one-handed weapon, a pair of which leaves a two-handed one no edge.
    fn pair_with_no_less(&self, gear: &Gear, profile: &Profile, rivals: &[Rival]) -> Option<String> {
        let traits = traits_of(gear);
        let is_counted =
            |axis: Axis| matches!(axis, Axis::In(_) | Axis::OnePull | Axis::Reach | Axis::HoldsBack | Axis::Unattended);
        let leaves_no_edge = |rival: &&Rival| {
            let measure_pair = || self.profile(&[Kit::new(&rival.item.id), Kit::new(&rival.item.id)]);
            rival.profile.get(Axis::FreeHands) > 0.0
                && traits.iter().all(|kind| rival.traits.contains(kind))
                // A second weapon adds no reach, which spares measuring most pairs.
                && !profile.has_edge_over(&rival.profile, |axis| axis == Axis::Reach)
                && !profile.has_edge_over(rival.pair.get_or_init(measure_pair), is_counted)
        };
        rivals.iter().find(leaves_no_edge).map(|rival| rival.item.id.clone())
    }

    /// The tempo without an affix and with it, if they are too far apart.
    fn tempo_change(&self, item: &Item, id: &str) -> Option<[f64; 2]> {
        let effects = &self.bench.catalog.affixes.get(id)?.effects;
        if !effects.iter().any(|effect| matches!(effect.kind, PayloadKind::Pace | PayloadKind::Refill)) {
            return None;
        }
        let without = self.tempo_with_affixes(item, Vec::new());
        let with = self.tempo_with_affixes(item, vec![id.to_owned()]);
        (without.max(with) > MOST_TEMPO_CHANGE * without.min(with)).then_some([without, with])
    }

    /// The tempo of a weapon that has these affixes in place of its own.
    fn tempo_with_affixes(&self, item: &Item, affixes: Vec<String>) -> f64 {
        let mut item = item.clone();
        if let Some(gun) = &mut item.gun {
            gun.affixes = affixes;
        }
        let kit = Kit::new(&item.id);
        let mut catalog = (*self.bench.catalog).clone();
        catalog.items.insert(item.id.clone(), item.into());
        let bench = Bench { catalog: catalog.into(), ..self.bench.clone() };
        Self { bench, profiles: Arc::default() }.tempo(&[kit])
    }
}
