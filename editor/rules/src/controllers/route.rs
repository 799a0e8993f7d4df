//! Finding a way round walls. The shortest way turns only at their ends, so those are the only places searched.

use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Command, Denial, Point, Progress, Terrain, World};

/// How far from the end of a wall a way turns.
const CLEARANCE_M: f64 = 0.6;
/// No stretch of a way passes nearer to the end of a wall than this.
const GRAZING_M: f64 = 0.1;
/// A way is found afresh once its goal has moved this far.
const STALE_M: f64 = 1.5;
const ARRIVED_M: f64 = 0.01;
/// Two who chase each other round a wall would each choose the other's end for ever. So everyone counts a turn at the
/// southern end as a little longer, and as much longer once he has had to change his way so often.
const CIRCLING_SEARCHES: u32 = 6;
const TIE_BREAK_CM: u64 = 2;
const CIRCLING_TIE_BREAK_CM: u64 = 150;
const MOST_UNREACHABLE: usize = 64;

/// The way that someone is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Route {
    goal: Point,
    /// The turns that are still to come, the next one last.
    turns: Vec<Point>,
    /// How often a way has been found since he last had a straight one.
    searches: u32,
    /// Starts and goals with no way between them. A search that fails is the dearest, and he asks again after each pause.
    unreachable: Vec<(Point, Point)>,
}

impl Route {
    /// Begins the next step towards a place, unless the actor is within `within_m` of it with no wall between.
    pub(super) fn step_towards(
        &mut self,
        world: &mut World,
        actor: ActorId,
        goal: Point,
        within_m: f64,
    ) -> Result<Progress, Denial> {
        let at = world.actor(actor)?.at();
        let terrain = world.terrain();
        if is_walkable(terrain, at, goal) {
            self.turns.clear();
            self.searches = 0;
            return world.command_one_act(actor, &Command::Approach { place: goal, within_m });
        }
        self.turns.pop_if(|turn| turn.distance_m(at) < ARRIVED_M);
        let is_on_way = self.turns.last().is_some_and(|turn| terrain.is_clear(at, *turn));
        if !is_on_way || self.goal.distance_m(goal) > STALE_M {
            self.search(terrain, at, goal);
        }
        let to = *self.turns.last().ok_or(Denial::NoWayThere)?;
        world.command_one_act(actor, &Command::Move { to })
    }

    fn search(&mut self, terrain: &Terrain, start: Point, goal: Point) {
        self.goal = goal;
        self.turns.clear();
        if self.unreachable.contains(&(start, goal)) {
            return;
        }
        self.searches = self.searches.saturating_add(1);
        let tie_break_cm = if self.searches > CIRCLING_SEARCHES { CIRCLING_TIE_BREAK_CM } else { TIE_BREAK_CM };
        match find_turns(terrain, start, goal, tie_break_cm) {
            Some(turns) => self.turns = turns,
            None => {
                self.unreachable.insert(0, (start, goal));
                self.unreachable.truncate(MOST_UNREACHABLE);
            }
        }
    }
}

/// The turns of the shortest way, the last one first.
fn find_turns(terrain: &Terrain, start: Point, goal: Point, tie_break_cm: u64) -> Option<Vec<Point>> {
    const START: usize = 0;
    const GOAL: usize = 1;
    let mut places = vec![start, goal];
    // The extra centimetre makes a way with fewer turns the shorter of two.
    let mut turn_costs_cm = vec![1, 1];
    for wall in &terrain.walls {
        for (end, other_end) in [(wall.from, wall.to), (wall.to, wall.from)] {
            let outwards_degrees = other_end.bearing_degrees(end);
            let corners = [-45.0, 45.0].map(|turn_degrees| end.moved(outwards_degrees + turn_degrees, CLEARANCE_M));
            places.extend(corners.into_iter().filter(|corner| corner.distance_m(start) >= ARRIVED_M));
            let is_southern = (end.y_m, end.x_m) < (other_end.y_m, other_end.x_m);
            turn_costs_cm.resize(places.len(), if is_southern { 1 + tie_break_cm } else { 1 });
        }
    }
    let places = &places;
    let turn_costs_cm = &turn_costs_cm;
    let centimetres = |from: usize, to: usize| (100.0 * places[from].distance_m(places[to])) as u64;
    let neighbours = |&from: &usize| {
        let open = (0..places.len()).filter(move |to| *to != from && is_walkable(terrain, places[from], places[*to]));
        open.map(move |to| (to, centimetres(from, to) + turn_costs_cm[to]))
    };
    let (way, _) = astar(&START, neighbours, |place| centimetres(*place, GOAL), |place| *place == GOAL)?;
    Some(way[1..way.len() - 1].iter().rev().map(|place| places[*place]).collect())
}

/// Whether a straight walk neither crosses a wall nor grazes the end of one on the way.
pub(super) fn is_walkable(terrain: &Terrain, from: Point, to: Point) -> bool {
    let length_m = from.distance_m(to);
    let is_grazed = |end: Point| {
        let (along_m, beside_m) = end.along_and_beside_m(from, to);
        beside_m < GRAZING_M && along_m > GRAZING_M && along_m < length_m - GRAZING_M
    };
    terrain.is_clear(from, to) && !terrain.walls.iter().any(|wall| is_grazed(wall.from) || is_grazed(wall.to))
}
