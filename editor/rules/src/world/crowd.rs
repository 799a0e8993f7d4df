//! An index of the standing actors by time and by place, so that an act among a thousand costs about what it does among ten.
//!
//! It is brought up to date at the start of each step. Whoever has been changed since then is added to every answer about
//! places, so those are right at any time.

use std::collections::BTreeSet;

use rstar::primitives::GeomWithData;
use rstar::{AABB, Envelope, RTree, SelectionFunction};

use super::fighter::Fighter;
use crate::acts::Act;
use crate::geometry::Strip;
use crate::{ActorId, Point, TeamId};

/// Teams have trees of their own, so that a search for an enemy passes no friends. More teams than this share them.
const TREES: usize = 4;
/// Beyond this the trees' arithmetic would round too coarsely, or overflow.
const MOST_COORDINATE_M: f64 = 1e9;
/// More than any rounding within those coordinates.
const SLACK_M: f64 = 1e-3;

type Spot = GeomWithData<[f64; 2], ActorId>;

#[derive(Clone, Default)]
pub(crate) struct Crowd {
    /// By actor id, what the index has of each. None if it has nothing.
    entries: Vec<Option<Entry>>,
    changed: Vec<ActorId>,
    /// By actor id.
    is_changed: Vec<bool>,
    by_due_time: BTreeSet<(u32, ActorId)>,
    /// Those who are at an act that has an effect, by when it ends.
    by_end_of_act: BTreeSet<(u32, TeamId, ActorId)>,
    watchers: BTreeSet<ActorId>,
    trees: [RTree<Spot>; TREES],
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    team: TeamId,
    at: Point,
    due_at: u32,
    is_acting: bool,
    is_watching: bool,
}

impl Entry {
    fn of(fighter: &Fighter) -> Self {
        Self {
            team: fighter.team,
            at: fighter.body.at,
            due_at: fighter.schedule.due_at(),
            is_acting: fighter.schedule.act.has_effect(),
            is_watching: matches!(fighter.schedule.act, Act::Watch(_)),
        }
    }
}

pub(super) fn is_within_bounds(place: Point) -> bool {
    place.x_m.abs() < MOST_COORDINATE_M && place.y_m.abs() < MOST_COORDINATE_M
}

impl Crowd {
    pub(super) fn new(actor_count: usize) -> Self {
        let changed = (0..actor_count).map(ActorId).collect();
        Self { changed, is_changed: vec![true; actor_count], ..Self::default() }
    }

    #[cold]
    pub(super) fn note_change(&mut self, actor: ActorId) {
        if self.is_changed.len() <= actor.index() {
            self.is_changed.resize(actor.index() + 1, false);
        }
        if !std::mem::replace(&mut self.is_changed[actor.index()], true) {
            self.changed.push(actor);
        }
    }

    /// None if someone stands too far out to be indexed. The index is then of no more use.
    pub(super) fn update(&mut self, fighters: &[Fighter]) -> Option<()> {
        self.entries.resize(fighters.len(), None);
        while let Some(actor) = self.changed.pop() {
            self.is_changed[actor.index()] = false;
            let fighter = &fighters[actor.index()];
            let new = fighter.is_up().then(|| Entry::of(fighter));
            if new.is_some_and(|entry| !is_within_bounds(entry.at)) {
                return None;
            }
            let old = std::mem::replace(&mut self.entries[actor.index()], new);
            if old != new {
                self.move_in_time(actor, old, new);
                self.move_in_space(actor, fighter.team, old.map(|entry| entry.at), new.map(|entry| entry.at));
            }
        }
        Some(())
    }

    fn move_in_time(&mut self, actor: ActorId, old: Option<Entry>, new: Option<Entry>) {
        if let Some(old) = old {
            self.by_due_time.remove(&(old.due_at, actor));
            self.by_end_of_act.remove(&(old.due_at, old.team, actor));
            self.watchers.remove(&actor);
        }
        let Some(new) = new else { return };
        self.by_due_time.insert((new.due_at, actor));
        if new.is_acting {
            self.by_end_of_act.insert((new.due_at, new.team, actor));
        }
        if new.is_watching {
            self.watchers.insert(actor);
        }
    }

    fn move_in_space(&mut self, actor: ActorId, team: TeamId, old: Option<Point>, new: Option<Point>) {
        if old == new {
            return;
        }
        let tree = &mut self.trees[team.index() % TREES];
        if let Some(old) = old {
            tree.remove(&Spot::new(old.into(), actor));
        }
        if let Some(new) = new {
            tree.insert(Spot::new(new.into(), actor));
        }
    }

    /// As of the last update: who is due first, and when. Of two at one time, the one with the lower id.
    pub(super) fn next_due(&self) -> Option<(ActorId, u32)> {
        self.by_due_time.first().map(|(due_at, actor)| (*actor, *due_at))
    }

    /// As of the last update: those whose acts end now, team by team.
    pub(super) fn ending_acts(&self, now: u32) -> impl DoubleEndedIterator<Item = (TeamId, ActorId)> {
        let ending = self.by_end_of_act.range(..=(now, TeamId(usize::MAX), ActorId(usize::MAX)));
        ending.map(|(_, team, actor)| (*team, *actor))
    }

    /// All who watch a sector, and perhaps others, in the order of their ids.
    pub(super) fn watchers(&self, fighters: &[Fighter]) -> Vec<ActorId> {
        self.with_changed(self.watchers.iter().copied(), fighters)
    }

    /// All who stand in a strip, and perhaps others, in the order of their ids.
    pub(super) fn near(&self, strip: Strip, fighters: &[Fighter]) -> Vec<ActorId> {
        let spots = self.trees.iter().flat_map(|tree| tree.locate_with_selection_function(strip));
        self.with_changed(spots.map(|spot| spot.data), fighters)
    }

    fn with_changed(&self, indexed: impl Iterator<Item = ActorId>, fighters: &[Fighter]) -> Vec<ActorId> {
        let mut actors: Vec<_> = indexed.filter(|actor| !self.is_changed[actor.index()]).collect();
        actors.extend(self.changed.iter().filter(|actor| fighters[actor.index()].is_up()));
        actors.sort_unstable();
        actors
    }

    /// The nearest who passes a test, and of two as near the one with the lower id. `spared` is a team that fails it.
    pub(super) fn nearest(
        &self,
        from: Point,
        spared: TeamId,
        team_count: usize,
        fighters: &[Fighter],
        is_wanted: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        let ranked = |actor: ActorId| (from.distance_m(fighters[actor.index()].body.at), actor);
        let mut best = (f64::INFINITY, ActorId(usize::MAX));
        for &actor in &self.changed {
            if fighters[actor.index()].is_up() && ranked(actor) <= best && is_wanted(actor) {
                best = ranked(actor);
            }
        }
        let is_all_spared = |place: usize| place == spared.index() && place + TREES >= team_count;
        for (_, tree) in self.trees.iter().enumerate().filter(|(place, _)| !is_all_spared(*place)) {
            for (spot, square_m) in tree.nearest_neighbor_iter_with_distance_2(from.into()) {
                if square_m.sqrt() > best.0 + SLACK_M {
                    break;
                }
                if !self.is_changed[spot.data.index()] && ranked(spot.data) < best && is_wanted(spot.data) {
                    best = ranked(spot.data);
                }
            }
        }
        Some(best.1).filter(|actor| actor.index() < fighters.len())
    }
}

impl SelectionFunction<Spot> for Strip {
    fn should_unpack_parent(&self, envelope: &AABB<[f64; 2]>) -> bool {
        let middle = Point::from(envelope.center());
        !self.is_further_than(middle, middle.distance_m(envelope.upper().into()) + SLACK_M)
    }

    fn should_unpack_leaf(&self, spot: &Spot) -> bool {
        !self.is_further_than((*spot.geom()).into(), SLACK_M)
    }
}
