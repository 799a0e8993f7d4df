//! The fight behind each axis, and what is read from one trial of it.

use proofhouse_project::cast;
use proofhouse_rules::{
    Actor, ActorId, Barrier, DeviceKind, Firing, Kit, MOVES_PER_SECOND, Order, Point, Scenario, SecondaryKind,
    Simulation, Trial,
};

use super::props::DUMMY;
use super::{Arena, Axis, Build, Encounter};

/// The wielder's place among the actors of every fight here.
pub(crate) const WIELDER: usize = 0;

const DUMMY_NAME: &str = "Dummy";
const TEMPO_SECONDS: u32 = 20;
const UNATTENDED_SECONDS: u32 = 10;
const RUN_M: f64 = 12.0;
const RUN_SECONDS: u32 = 30;
const SIEGE_SECONDS: u32 = 90;

pub(crate) fn seconds_of(moves: u32) -> f64 {
    f64::from(moves) / f64::from(MOVES_PER_SECOND)
}

pub(crate) fn wall(from_m: [f64; 2], to_m: [f64; 2]) -> Barrier {
    let mut wall = Barrier::default();
    wall.from = from_m.into();
    wall.to = to_m.into();
    wall
}

/// Someone who cannot be put down, so that a weapon can be watched for as long as need be.
pub(crate) fn dummy(distance_m: f64, orders: Vec<Order>) -> Actor {
    let mut dummy = Actor::new(DUMMY_NAME, "red", Point::new(distance_m, 0.0));
    dummy.character = Some(DUMMY.into());
    dummy.orders = orders;
    dummy
}

pub(crate) fn staged(wielder: Actor, enemies: impl IntoIterator<Item = Actor>, seconds: u32) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.actors = std::iter::once(wielder).chain(enemies).collect();
    scenario.limit_moves = seconds * MOVES_PER_SECOND;
    scenario
}

/// None for an axis that has no single fight.
pub(super) fn scenario(arena: &Arena, build: &Build, axis: Axis) -> Option<Scenario> {
    let near_m = if build.shoots(&arena.bench.catalog) { 4.0 } else { 1.0 };
    Some(match axis {
        Axis::In(encounter) => encounter.scenario(build),
        Axis::Against(kind, distance_m) => kind.scenario(build, distance_m.into()),
        Axis::Stands(threat) => siege(build, threat),
        Axis::HitsAt(distance_m) => one_attack(arena, build, distance_m.into(), UNATTENDED_SECONDS),
        Axis::FirstHit | Axis::OnePull => one_attack(arena, build, near_m, 0),
        Axis::Unattended => one_attack(arena, build, near_m, UNATTENDED_SECONDS),
        Axis::Tempo | Axis::Sustained => {
            let wielder = build.wielder(vec![build.engage(None, None)]);
            let mut scenario = staged(wielder, [dummy(near_m, Vec::new())], TEMPO_SECONDS);
            // Without a wall at its back, a weapon that throws the dummy back would spend the time walking after it.
            scenario.walls.push(wall([near_m + 1.5, -20.0], [near_m + 1.5, 20.0]));
            scenario
        }
        Axis::HoldsBack => {
            // An order at someone out of range is refused, so it is given again each second.
            let attempt = [build.engage(Some(DUMMY_NAME), None), Order::Wait { moves: MOVES_PER_SECOND }];
            run_at(build.wielder(attempt.into_iter().cycle().take(2 * RUN_SECONDS as usize).collect()))
        }
        Axis::Reach | Axis::FreeHands | Axis::Hindrance | Axis::WithAffixes => return None,
    })
}

pub(super) fn run_at(wielder: Actor) -> Scenario {
    staged(wielder, [dummy(RUN_M, vec![Order::Move { to: Point::new(1.0, 0.0) }])], RUN_SECONDS)
}

/// The wielder does nothing while he is attacked.
fn siege(build: &Build, threat: usize) -> Scenario {
    let mut attacker = dummy(if threat == 0 { 1.0 } else { 6.0 }, vec![Order::Engage(Firing::default())]);
    attacker.name = "Attacker".into();
    attacker.character = Some(cast::WIELDER.into());
    attacker.holds = vec![Kit::new(cast::THREATS[threat])];
    staged(build.wielder(Vec::new()), [attacker], SIEGE_SECONDS)
}

/// One attack at a dummy, with a remote charge set off, and then so many seconds of nothing.
fn one_attack(arena: &Arena, build: &Build, distance_m: f64, idle_seconds: u32) -> Scenario {
    let mut orders = vec![build.engage(Some(DUMMY_NAME), Some(1))];
    let item = build.fighting_set().first().and_then(|kit| arena.bench.catalog.items.get(&kit.item));
    let detonates = item.and_then(|item| item.gun.as_ref()).is_some_and(|gun| {
        gun.parts.secondary.as_ref().is_some_and(|secondary| secondary.kind == SecondaryKind::Detonate)
            && gun.parts.device.as_ref().is_none_or(|device| device.kind == DeviceKind::RemoteCharge)
    });
    orders.extend(detonates.then(|| Order::Secondary(Firing::default())));
    orders.extend([Order::FollowThrough, Order::Wait { moves: idle_seconds * MOVES_PER_SECOND }]);
    let mut scenario = staged(build.wielder(orders), [dummy(distance_m, Vec::new())], 60);
    scenario.ends_with_orders = true;
    scenario
}

/// The two amounts that one trial adds to the ratio of an axis.
pub(super) fn read_trial(axis: Axis, simulation: &Simulation, trial: Trial) -> (f64, f64) {
    if axis == Axis::HoldsBack {
        return (arrival_seconds(simulation, trial), 1.0);
    }
    let outcome = simulation.run(trial);
    let tally = outcome.tallies[WIELDER];
    match axis {
        Axis::In(_) | Axis::Against(..) => {
            let actors = simulation.scenario().actors.iter().zip(&outcome.tallies);
            let kills: u64 = actors.filter(|(actor, _)| actor.team == "blue").map(|(_, tally)| tally.kills).sum();
            // A wielder who is beaten, or gives up, has spent the whole time.
            let spent = if outcome.winner == Some(0) { seconds_of(outcome.moves) } else { Encounter::SECONDS.into() };
            (60.0 * kills as f64, spent)
        }
        Axis::Stands(_) => (outcome.down_at_moves[WIELDER].map_or(SIEGE_SECONDS.into(), seconds_of), 1.0),
        Axis::HitsAt(_) => (f64::from(u8::from(tally.hits + tally.blows_landed > 0)), 1.0),
        Axis::Tempo => ((tally.shots + tally.blows) as f64, TEMPO_SECONDS.into()),
        Axis::Sustained => (tally.damage as f64, TEMPO_SECONDS.into()),
        Axis::FirstHit => (seconds_of(outcome.moves), 1.0),
        _ => (tally.damage as f64, 1.0),
    }
}

/// When the runner gets to the wielder.
pub(super) fn arrival_seconds(simulation: &Simulation, trial: Trial) -> f64 {
    let mut fight = simulation.start(trial);
    fight.world_mut().record_events(false);
    let runner: Option<ActorId> = fight.world().actor_named(DUMMY_NAME).map(|runner| runner.id());
    while fight.step(u32::MAX).is_none() {
        let world = fight.world();
        let place = runner.and_then(|runner| world.actor(runner).ok()).map(|runner| runner.at());
        if place.is_some_and(|place| place.distance_m(Point::default()) < 1.5) {
            return seconds_of(world.now_moves());
        }
    }
    RUN_SECONDS.into()
}
