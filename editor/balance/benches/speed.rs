//! Prints how fast trials and edits are: `cargo bench -p proofhouse-balance --bench speed [-- GAME_DATA_FOLDER]`.
//! Each figure is the best of five runs.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use proofhouse_balance::{Attack, Bench, Lane, Study, Summary, choices, record};
use proofhouse_project::{Edit, Group, Kind, Options, Project};
use proofhouse_rules::{
    ActorId, AimLevel, Command, Fight, Gunfire, Kit, MOVES_PER_SECOND, RuleSet, Script, Simulation, Terrain, Trial,
    World,
};

/// The program's own allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn best_seconds(mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..5).map(timed).fold(f64::MAX, f64::min)
}

fn main() -> Result<(), Box<dyn Error>> {
    let starter = Project::starter();
    let simulation = |id| {
        Ok::<_, Box<dyn Error>>(Simulation::shared(starter.catalog(), &RuleSet::standard(), &starter.scenario(id)?)?)
    };

    let lane = simulation("pistol_lane")?;
    let mut shots = 0;
    let seconds =
        best_seconds(|| shots = (0..20_000).map(|number| lane.run(Trial::new(1, number)).tallies[0].shots).sum());
    println!("pistol_lane, one core: {:.2} million shots a second", shots as f64 / seconds / 1e6);

    shots_by_command(&lane);

    let fight = simulation("five_a_side")?;
    let one_core = best_seconds(|| {
        for number in 0..1000 {
            black_box(fight.run(Trial::new(1, number)));
        }
    });
    let all_cores = best_seconds(|| {
        black_box(Summary::of(&fight, 1, 0..1000));
    });
    println!("five_a_side, 1,000 trials: {one_core:.3} s on one core, {all_cores:.3} s on all");

    crowds(&starter)?;
    scrubbing(&starter)?;
    studies(&starter);
    edits("the starter set", Project::starter())?;
    if let Some(game) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        edits(&game, Project::open(Path::new(&game), &Options::default())?)?;
    }
    Ok(())
}

/// The same lane with no controller: a game commands each shot and each reload of its `World`.
fn shots_by_command(lane: &Simulation) {
    let [shooter, target] = [0, 1].map(ActorId::from_index);
    let mut gunfire = Gunfire::at(target);
    gunfire.aim = AimLevel::Regular;
    let fire = Command::Fire(gunfire);
    let shots_in_trial = |number| {
        let mut fight = lane.start(Trial::new(1, number));
        let world = fight.world_mut();
        world.record_events(false);
        _ = world.command(target, &Command::Idle);
        for _ in 0..48 {
            _ = world.command(shooter, &fire).or_else(|_| world.command(shooter, &Command::Reload));
            world.advance();
        }
        world.actor(shooter).map_or(0, |actor| actor.tally().shots)
    };
    let mut shots = 0;
    let seconds = best_seconds(|| shots = (0..20_000).map(shots_in_trial).sum());
    println!("pistol_lane by commands, one core: {:.2} million shots a second", shots as f64 / seconds / 1e6);
}

/// The squads of `five_a_side`, side by side on open ground in one world. Whoever is down is replaced, so all stay at work.
fn crowds(starter: &Project) -> Result<(), Box<dyn Error>> {
    const FIGHT_SECONDS: u32 = 30;
    const SQUAD_FRONT_M: f64 = 15.0;
    let squads = starter.scenario("five_a_side")?.actors;
    for copies in [10, 100, 1000] {
        let world =
            World::new(Arc::clone(starter.catalog()), &RuleSet::standard(), Terrain::default(), Trial::new(1, 0));
        let mut start = Fight::new(world);
        for copy in 0..copies {
            for mut actor in squads.iter().cloned() {
                actor.name = format!("{} of {copy}", actor.name);
                actor.at.y_m += SQUAD_FRONT_M * f64::from(copy);
                actor.replaced_when_down = true;
                start.spawn(&actor, Some(Script::of(&actor)))?;
            }
        }
        let mut event_count = 0;
        let seconds = best_seconds(|| {
            let mut fight = start.clone();
            event_count = 0;
            for second in 1..=FIGHT_SECONDS {
                fight.advance_to(second * MOVES_PER_SECOND);
                event_count += fight.world_mut().take_events().len();
            }
        });
        let actor_count = start.world().actors().count();
        println!("{FIGHT_SECONDS} s of {actor_count} careful actors, with {event_count} events: {seconds:.3} s");
    }
    Ok(())
}

/// The time to show one instant of a long fight, near its start and near its end.
fn scrubbing(starter: &Project) -> Result<(), Box<dyn Error>> {
    let mut scenario = starter.scenario("five_a_side")?;
    scenario.limit_moves = 60_000;
    for actor in &mut scenario.actors {
        actor.replaced_when_down = true;
        for kit in &mut actor.holds {
            kit.spare_rounds = None;
        }
    }
    let simulation = Simulation::shared(starter.catalog(), &RuleSet::standard(), &scenario)?;
    let recording = record(&simulation, Trial::new(1, 0))?;
    let instant_ms = |from_moves: u32| {
        // A thousand instants in so many seconds are one in so many milliseconds.
        best_seconds(|| {
            for instant in 0..1000 {
                black_box(recording.at(from_moves + 5 * instant));
            }
        })
    };
    let late_moves = recording.end_moves().saturating_sub(5000);
    println!(
        "one instant of {} moves: {:.3} ms early, {:.3} ms late",
        recording.end_moves(),
        instant_ms(0),
        instant_ms(late_moves)
    );

    let world = simulation.start(Trial::new(1, 0)).world().clone();
    let target = ActorId::from_index(scenario.actors.len() - 1);
    let seconds = best_seconds(|| _ = black_box(choices(&world, ActorId::from_index(0), Some(target))));
    println!("the choices of one turn by hand, with their forecasts: {:.0} ms", seconds * 1e3);
    Ok(())
}

/// The time to a first estimate; and to settled headline figures, for the three slowest weapons and the median one.
fn studies(project: &Project) {
    let bench = Bench { catalog: Arc::clone(project.catalog()), rules: RuleSet::standard(), seed: 1 };
    let mut first = 0.0_f64;
    let mut settled = Vec::new();
    for (_, record) in project.all(Kind::Item, false).into_iter().filter(|(key, _)| project.covers(key.document)) {
        let (attack, distance_m) = match record.group() {
            Group::Guns => (Attack::Shoot(proofhouse_balance::ShotMode::Single), 10.0),
            Group::Melee => (Attack::Strike(None), 1.0),
            _ => continue,
        };
        let lane = Lane { weapon: Some(Kit::new(record.id())), distance_m, ..Lane::default() };
        // After an edit, the saved definitions are measured too.
        let study =
            Study { bench: bench.clone(), lane, changes: Vec::new(), attack, saved: Some(Arc::clone(&bench.catalog)) };
        first = first.max(best_seconds(|| study.run(|_| false)));
        settled.push((best_seconds(|| study.run(|findings| findings.current.trials() < Study::TRIALS)), record.id()));
    }
    println!("slowest first estimate of a starter weapon: {:.0} ms", first * 1e3);
    settled.sort_by(|left, right| right.0.total_cmp(&left.0));
    for (seconds, id) in settled.iter().take(3).chain(settled.get(settled.len() / 2)) {
        println!("10,000 trials of {id}: {:.0} ms", seconds * 1e3);
    }
}

/// From a keystroke to new findings and definitions.
fn edits(name: &str, mut project: Project) -> Result<(), Box<dyn Error>> {
    let guns = project.all(Kind::Item, false);
    let key = guns
        .iter()
        .find(|(key, record)| project.is_editable(*key) && record.group() == Group::Guns)
        .ok_or("there is no gun")?
        .0;
    black_box(project.findings());
    let mut dispersion = 1;
    let seconds = best_seconds(|| {
        dispersion += 1;
        black_box(
            project.apply(&Edit::Set { key, pointer: "/dispersion".into(), value: dispersion.into() }, None).is_ok(),
        );
        black_box((project.findings(), project.catalog()));
    });
    println!("one edit of {name}: {:.1} ms", seconds * 1e3);
    Ok(())
}
