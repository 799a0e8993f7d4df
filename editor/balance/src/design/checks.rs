//! A design's claims against what is measured, and a weapon against its rivals.

use std::sync::{Arc, OnceLock};

use proofhouse_project::{Kind, Severity, SimulatedFinding};
use proofhouse_rules::{Change, Design, Gear, GripChoice, Item, Kit, PayloadKind, RangeBand, Rhythm};
use rayon::prelude::*;

use super::{Axis, LEAST_HIT_SHARE, Profile, WeaponProfiler};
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
        self.nearest_rival.iter().flat_map(|(_, other)| self.profile.edges_over(other)).collect()
    }

    pub fn adds_nothing(&self) -> bool {
        self.nearest_rival.is_some() && self.edges().is_empty()
    }

    /// Which decisions it adds, in words.
    pub fn verdict(&self) -> String {
        let Some((rival, other)) = &self.nearest_rival else {
            return "No other weapon has a design, so it has no rival yet.".into();
        };
        if self.adds_nothing() {
            return format!("It adds no decision: the {} is as good, or nearly the same, on every axis.", rival.name);
        }
        let all = self.edges();
        let is_first =
            |(place, axis): &(usize, &Axis)| all[..*place].iter().all(|earlier| earlier.decision() != axis.decision());
        let edges: Vec<_> = all.iter().enumerate().filter(is_first).map(|(_, axis)| *axis).collect();
        let reason = |axis: &Axis| {
            let [own, theirs] = [&self.profile, other].map(|profile| axis.text(profile.get(*axis)));
            format!("{} ({}: {own} against {theirs})", axis.decision().name(), axis.title().to_lowercase())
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
        let nearest = ranked.min_by(|one, other| one.0.partial_cmp(&other.0).unwrap_or(std::cmp::Ordering::Equal));
        RivalComparison { profile, nearest_rival: nearest.map(|(_, rival)| (Arc::clone(&rival.item), rival.profile)) }
    }

    /// The findings of those weapons with a design that pass a test of their id.
    pub fn simulated_findings(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<SimulatedFinding> {
        let own: Vec<_> = self.designed().filter(|item| is_wanted(&item.id)).collect();
        let rivals = if own.is_empty() { Vec::new() } else { self.rivals() };
        own.into_par_iter().flat_map_iter(|item| self.findings_on(item, &rivals)).collect()
    }

    fn findings_on(&self, item: &Item, rivals: &[Rival]) -> Vec<SimulatedFinding> {
        let kit = Kit::new(&item.id);
        let Some((gun, design, gear)) =
            item.gun.as_ref().and_then(|gun| Some((gun, gun.design.as_ref()?, self.gear(&kit)?)))
        else {
            return Vec::new();
        };
        let comparison = self.compare_among(&kit, rivals);
        let finding = |code, severity, pointer: &str, message| SimulatedFinding {
            kind: Kind::Item,
            id: item.id.clone(),
            code,
            severity,
            pointer: pointer.into(),
            message,
        };
        let mismatches = self.mismatches(&kit, design, &comparison.profile).into_iter();
        let mut simulated_findings: Vec<_> = mismatches
            .map(|(pointer, message)| finding("design-mismatch", Severity::Warning, pointer, message))
            .collect();
        if let Some((rival, _)) =
            comparison.nearest_rival.as_ref().filter(|_| comparison.adds_nothing() && !gun.is_named)
        {
            let message = format!("It adds no decision: `{}` is as good, or nearly the same, on every axis", rival.id);
            simulated_findings.push(finding("no-new-decision", Severity::Note, "/design", message));
        }
        if let Some(rival) =
            (design.hands > 1).then(|| self.pair_with_no_less(&gear, &comparison.profile, rivals)).flatten()
        {
            let message =
                format!("It has no edge in force, reach, defence, secondary or payload over a pair of `{rival}`");
            simulated_findings.push(finding("two-hands-no-edge", Severity::Note, "/design/hands", message));
        }
        let changes = gun
            .affixes
            .iter()
            .chain(&design.best_affixes)
            .filter_map(|affix| Some((affix, self.tempo_change(item, affix)?)));
        for (affix, [without, with]) in changes {
            let message = format!("With `{affix}` it attacks {with:.1} times a second, and without it {without:.1}");
            let own = finding("affix-hides-rhythm", Severity::Note, "/design/best_affixes", message);
            simulated_findings.extend((!simulated_findings.contains(&own)).then_some(own));
        }
        simulated_findings
    }

    fn mismatches(&self, kit: &Kit, design: &Design, profile: &Profile) -> Vec<(&'static str, String)> {
        let mut hands = Probe::default().hands(&self.bench);
        let grip = if design.hands > 1 { GripChoice::Auto } else { GripChoice::OneHand };
        let held = [Change::Take(kit.clone()), Change::Grip { grip }]
            .iter()
            .try_for_each(|change| hands.apply(&self.bench.catalog, change).map(drop));
        if let Some(why) = held.and_then(|()| hands.shooting()).map_or_else(Some, |gun| gun.refusal) {
            return vec![(
                "/design/hands",
                format!(
                    "The default wielder cannot fire it in {}. {why}",
                    ["one hand", "two hands"][usize::from(design.hands > 1)]
                ),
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
        let (tempo, band) = (
            profile.get(Axis::Tempo),
            match design.rhythm {
                Rhythm::Rapid => 1.2..=f64::MAX,
                Rhythm::Slow => 0.0..=0.6,
                _ => 0.3..=2.5,
            },
        );
        if !band.contains(&tempo) {
            found.push((
                "/design/rhythm",
                format!("Its rhythm is meant to be {}, but it attacks {tempo:.2} times a second", design.rhythm.name()),
            ));
        }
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
        effects.iter().find(|effect| matches!(effect.kind, PayloadKind::Pace | PayloadKind::Refill))?;
        let tempos = [Vec::new(), vec![id.to_owned()]].map(|affixes| {
            let (mut catalog, mut item) = ((*self.bench.catalog).clone(), item.clone());
            item.gun.iter_mut().for_each(|gun| gun.affixes.clone_from(&affixes));
            let kit = Kit::new(&item.id);
            catalog.items.insert(item.id.clone(), item.into());
            Self { bench: Bench { catalog: catalog.into(), ..self.bench.clone() }, profiles: Arc::default() }
                .tempo(&[kit])
        });
        (tempos[0].max(tempos[1]) > MOST_TEMPO_CHANGE * tempos[0].min(tempos[1])).then_some(tempos)
    }
}
