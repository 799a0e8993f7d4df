//! One weapon's measurement, whichever way it attacks.

use std::ops::Range;

use proofhouse_project::{Excerpt, Kind, Project, RecordKey, cast};
use proofhouse_rules::{GripChoice, Kit, Loadout};

use crate::{Attack, Bench, Curve, Lane, Measurement, ShotMode, Study};

/// A gun is fired down the lane. Anything else is swung at arm's length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    pub lane: Lane,
    pub grip: GripChoice,
    pub mode: ShotMode,
}

/// Who uses each of many weapons, and on whom.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub wielder: String,
    /// The id of a character or a monster.
    pub target: String,
    /// For guns. With none, the usual distance or the gun's range if that is less.
    pub distance_m: Option<f64>,
}

impl Default for Matchup {
    fn default() -> Self {
        Self { wielder: cast::WIELDER.into(), target: cast::TARGET.into(), distance_m: None }
    }
}

impl Matchup {
    pub fn probe(&self, bench: &Bench, weapon_id: &str) -> Probe {
        let weapon = Some(Kit::new(weapon_id));
        let lane = Lane { weapon, wielder: self.wielder.clone(), target: self.target.clone(), ..Lane::default() };
        let probe = Probe { lane, ..Probe::default() };
        let within_range = || probe.range_m(bench).unwrap_or(1.0).clamp(1.0, probe.lane.distance_m);
        probe.at(self.distance_m.unwrap_or_else(within_range))
    }
}

impl Probe {
    /// The default wielder against the bare target, at the usual distance or the gun's range if that is less.
    pub fn usual(bench: &Bench, id: &str) -> Self {
        Matchup::default().probe(bench, id)
    }

    pub fn weapon_id(&self) -> &str {
        self.lane.weapon.as_ref().map_or("", |kit| &kit.item)
    }

    pub fn shoots(&self, bench: &Bench) -> bool {
        bench.catalog.items.get(self.weapon_id()).is_some_and(|item| item.gun.is_some())
    }

    pub fn hands(&self, bench: &Bench) -> Loadout {
        let wielder = bench.catalog.characters.get(&self.lane.wielder).cloned().unwrap_or_default();
        let mut hands = Loadout::new(&bench.catalog, &bench.rules, &wielder);
        hands.equip(&bench.catalog, self.lane.weapon.as_slice());
        hands
    }

    pub fn range_m(&self, bench: &Bench) -> Option<f64> {
        self.hands(bench).gun_figures().ok().map(|gun| gun.range_m.value())
    }

    pub fn at(&self, distance_m: f64) -> Self {
        Self { lane: Lane { distance_m, ..self.lane.clone() }, ..*self }
    }

    pub fn measure(&self, bench: &Bench, trials: Range<u64>) -> Measurement {
        self.study(bench).sample(trials, self.grip)
    }

    pub(crate) fn curve(&self, bench: &Bench, distances_m: &[f64]) -> Curve {
        let at = |distance_m: f64| self.at(distance_m).measure(bench, 0..Study::CURVE_TRIALS).without_trials();
        distances_m.iter().map(|distance_m| (*distance_m, at(*distance_m))).collect()
    }

    pub(crate) fn study(&self, bench: &Bench) -> Study {
        let (attack, lane) = match self.shoots(bench) {
            true => (Attack::Shoot(self.mode), self.lane.clone()),
            false => (Attack::Strike(None), self.at(1.0).lane),
        };
        Study { bench: bench.clone(), lane, changes: Vec::new(), attack, saved: None }
    }

    /// The records that it rests on, with one more.
    pub(crate) fn excerpt(&self, project: &Project, also: RecordKey) -> Excerpt {
        let lane = &self.lane;
        let of_wielder = lane.weapon.iter().chain(&lane.also_holds).chain(&lane.second_set);
        let kits = of_wielder.chain(lane.target_gear());
        let items = kits.clone().flat_map(|kit| kit.mods.iter().chain(&kit.round).chain([&kit.item]));
        let cast = [&lane.wielder, &lane.target].map(|id| [(Kind::Character, id), (Kind::Monster, id)]);
        let named = items.map(|id| (Kind::Item, id)).chain(cast.into_iter().flatten());
        let named = named.chain(kits.clone().flat_map(|kit| &kit.affixes).map(|id| (Kind::Affix, id)));
        let named = named.chain(kits.flat_map(|kit| &kit.faults).map(|id| (Kind::Fault, id)));
        let roots: Vec<_> = named.filter_map(|(kind, id)| Some(project.find(kind, id)?.0)).chain([also]).collect();
        project.excerpt(&roots)
    }
}
