//! The index of a crowd only saves time. A fight is the same without it.

use super::random_fights::{RandomFight, random_fight};
use super::*;

const WITH_INDEX: usize = 0;
const WITHOUT_INDEX: usize = usize::MAX;

fn events_of(random: &RandomFight, actors: &[Actor], least_crowd: usize) -> Vec<Event> {
    let mut world =
        World::new(Arc::clone(&random.catalog), &random.rules, Terrain::of(&random.scenario), Trial::new(1, 0));
    world.fighters.least_crowd = least_crowd;
    let mut fight = Fight::new(world);
    for actor in actors {
        fight.spawn(actor, Some(Script::of(actor))).unwrap();
    }
    fight.advance_to(1200);
    fight.world_mut().take_events()
}

/// Copies of the fight's actors, each copy at an offset, in so many teams.
fn copies(random: &RandomFight, offsets: &[Point], team_count: usize) -> Vec<Actor> {
    let mut actors = random.scenario.actors.clone();
    for offset in offsets {
        for original in &random.scenario.actors {
            let name = actors.len().to_string();
            let team = (actors.len() % team_count).to_string();
            actors.push(Actor { name, team, at: original.at.plus(*offset), ..original.clone() });
        }
    }
    actors
}

#[test]
fn any_fight_has_the_same_events_with_the_index_and_without() {
    let offsets = [Point::new(0.0, 6.0), Point::new(13.0, 0.5), Point::new(-9.0, 17.0), Point::new(30.0, -25.0)];
    let mut event_count = 0;
    for seed in 0..120 {
        let random = random_fight(seed);
        let actors = copies(&random, &offsets, [1, 2, 5][seed as usize % 3]);
        let events = events_of(&random, &actors, WITH_INDEX);
        assert!(events == events_of(&random, &actors, WITHOUT_INDEX), "seed {seed}");
        event_count += events.len();
    }
    assert!(event_count > 10_000, "{event_count}");
}

#[test]
fn a_crowd_may_stand_on_one_spot_or_absurdly_far_apart() {
    let random = random_fight(3);
    for offset in [Point::default(), Point::new(1e200, -1e200)] {
        let actors = copies(&random, &[offset; 12], 2);
        let described = |least_crowd| format!("{:?}", events_of(&random, &actors, least_crowd));
        assert!(described(WITH_INDEX) == described(WITHOUT_INDEX));
    }
}
