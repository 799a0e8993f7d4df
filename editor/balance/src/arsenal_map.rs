//! Which weapon is best at each range, against each kind of target.

use proofhouse_project::Kind;
use proofhouse_rules::Kit;
use rayon::prelude::*;

use crate::design::{Class, Entrant};
use crate::statistics::{LineSide, Looks, Sampled};
use crate::{Arena, Axis, Bench, Build, Roster, Subject, TargetKind};

const LOOKS: Looks = Looks(&[6, 24, 96, 384]);
/// No more than so many of the leaders go on to each later look.
const MOST_IN_THE_RACE: [usize; 3] = [40, 12, 6];
/// A cell is a gap if its best weapon takes this many times as long as the best do at the nearest range.
const GAP_RATIO: f64 = 3.0;

/// One weapon in one cell.
#[derive(Clone, Debug)]
pub struct MapEntry {
    pub id: String,
    pub name: String,
    /// False for a weapon of a base.
    pub is_own: bool,
    /// For each enemy who is put down. Infinite if none is.
    pub seconds: f64,
    pub build: Build,
}

#[derive(Clone, Debug)]
pub struct MapCell {
    pub target: TargetKind,
    pub distance_m: u32,
    /// The fastest first, and then those that are too close to it to call. Empty if nothing puts the target down.
    pub best: Vec<MapEntry>,
    /// The fastest of the project's own weapons, if none of those is among the best.
    pub best_own: Option<MapEntry>,
    pub is_gap: bool,
}

impl MapCell {
    pub fn axis(&self) -> Axis {
        Axis::Against(self.target, self.distance_m)
    }
}

/// One of the project's weapons that is among the best in no cell.
#[derive(Clone, Debug)]
pub struct NeverBest {
    /// In the cell where it comes nearest.
    pub entry: MapEntry,
    pub target: TargetKind,
    pub distance_m: u32,
    /// How many times as long as the best it takes there.
    pub times_slower: f64,
}

#[derive(Clone, Debug, Default)]
pub struct ArsenalMap {
    /// By target, then by distance, as far as they are done.
    pub cells: Vec<MapCell>,
    /// The nearest to being best first. Empty until every cell is done.
    pub never_best: Vec<NeverBest>,
    pub weapon_count: usize,
}

struct Racer<'a> {
    entrant: &'a Entrant,
    reading: Sampled,
    trials: u64,
}

struct Mapper<'a> {
    arena: Arena,
    roster: &'a Roster,
}

impl ArsenalMap {
    pub const DISTANCES_M: [u32; 7] = [2, 5, 10, 15, 20, 30, 45];
    pub const CELL_COUNT: usize = Self::DISTANCES_M.len() * TargetKind::ALL.len();

    pub fn method() -> String {
        format!(
            "Seconds for each enemy put down by the default wielder, who walks closer if the weapon does not reach. \
             The leaders get up to {} trials. A cell is a gap if its best weapon takes {GAP_RATIO} times as long as \
             the best at {} m.",
            LOOKS.most_trials(),
            Self::DISTANCES_M[0]
        )
    }

    /// Hands over the map after each cell, and stops once that returns false.
    pub fn measure(bench: &Bench, roster: &Roster, mut on_cell: impl FnMut(&Self) -> bool) -> Self {
        let mapper = Mapper { arena: Arena::uncached(bench), roster };
        let enter = |id: &String| Entrant::new(&mapper.arena, &Subject::Item(Kit::new(id)));
        let entrants: Vec<_> =
            roster.weapon_ids.par_iter().filter_map(enter).filter(|entrant| entrant.class != Class::Shield).collect();
        let mut map = Self { weapon_count: entrants.len(), ..Self::default() };
        for target in TargetKind::ALL {
            for distance_m in Self::DISTANCES_M {
                let mut cell = mapper.cell(&entrants, target, distance_m);
                let seconds_of = |cell: &MapCell| cell.best.first().map_or(f64::INFINITY, |best| best.seconds);
                let nearest = map.cells.iter().find(|earlier| earlier.target == target).unwrap_or(&cell);
                cell.is_gap = cell.best.is_empty() || seconds_of(&cell) >= GAP_RATIO * seconds_of(nearest);
                map.cells.push(cell);
                if !on_cell(&map) {
                    return map;
                }
            }
        }
        map.never_best = entrants.par_iter().filter_map(|entrant| mapper.never_best(entrant, &map.cells)).collect();
        map.never_best.sort_by(|first, second| first.times_slower.total_cmp(&second.times_slower));
        on_cell(&map);
        map
    }
}

impl Mapper<'_> {
    fn is_own(&self, entrant: &Entrant) -> bool {
        self.roster.is_own(Kind::Item, &entrant.id)
    }

    fn racer<'a>(&self, entrant: &'a Entrant, axis: Axis, trials: u64) -> Racer<'a> {
        Racer { entrant, reading: entrant.reading(&self.arena, axis, trials), trials }
    }

    fn entry(&self, racer: &Racer<'_>, axis: Axis) -> MapEntry {
        let entrant = racer.entrant;
        MapEntry {
            id: entrant.id.clone(),
            name: entrant.name.clone(),
            is_own: self.is_own(entrant),
            seconds: 60.0 / racer.reading.value,
            build: entrant.best_way(&self.arena, axis, racer.trials).build.clone(),
        }
    }

    /// The fastest, then those that it is not clearly faster than. Whoever is clearly behind gets no more trials.
    fn race(&self, mut entrants: Vec<&Entrant>, axis: Axis) -> Vec<MapEntry> {
        let mut racers = Vec::new();
        let mut tied = Vec::new();
        for look in LOOKS.iter() {
            racers = entrants.par_iter().map(|entrant| self.racer(entrant, axis, look.trials)).collect();
            racers.retain(|racer| racer.reading.value > 0.0);
            racers.sort_by(|first, second| second.reading.value.total_cmp(&first.reading.value));
            let Some(leader) = racers.first().map(|leader| leader.reading.clone()) else { break };
            let is_close = |racer: &Racer<'_>| {
                racer.reading.minus(&leader).estimate(look.confidence).side_of(0.0) != LineSide::Below
            };
            // The first look is too short to rule out any but the far slower.
            racers.retain(|racer| is_close(racer) || (look.number == 0 && racer.reading.value > leader.value / 2.0));
            let most = MOST_IN_THE_RACE.get(look.number).copied().unwrap_or(usize::MAX);
            let left_out = racers.split_off(most.min(racers.len()));
            // They get no more trials, but nothing has shown them to be slower.
            tied.extend(left_out.into_iter().filter(|racer| look.number > 0 && is_close(racer)));
            entrants = racers.iter().map(|racer| racer.entrant).collect();
        }
        racers.iter().chain(&tied).map(|racer| self.entry(racer, axis)).collect()
    }

    fn cell(&self, entrants: &[Entrant], target: TargetKind, distance_m: u32) -> MapCell {
        let axis = Axis::Against(target, distance_m);
        let best = self.race(entrants.iter().collect(), axis);
        let own = entrants.iter().filter(|entrant| self.is_own(entrant));
        let best_own = if best.iter().any(|entry| entry.is_own) {
            None
        } else {
            self.race(own.collect(), axis).into_iter().next()
        };
        MapCell { target, distance_m, best, best_own, is_gap: false }
    }

    fn never_best(&self, entrant: &Entrant, cells: &[MapCell]) -> Option<NeverBest> {
        if !self.is_own(entrant) || cells.iter().flat_map(|cell| &cell.best).any(|best| best.id == entrant.id) {
            return None;
        }
        let in_cell = |cell: &MapCell, trials| {
            let entry = self.entry(&self.racer(entrant, cell.axis(), trials), cell.axis());
            let times_slower = entry.seconds / cell.best.first()?.seconds;
            Some(NeverBest { entry, target: cell.target, distance_m: cell.distance_m, times_slower })
        };
        let by_slowness = |first: &NeverBest, second: &NeverBest| first.times_slower.total_cmp(&second.times_slower);
        let mut rough: Vec<_> = cells.iter().filter_map(|cell| Some((in_cell(cell, LOOKS.0[0])?, cell))).collect();
        rough.sort_by(|first, second| by_slowness(&first.0, &second.0));
        rough.into_iter().take(3).filter_map(|(_, cell)| in_cell(cell, LOOKS.0[2])).min_by(by_slowness)
    }
}
