//! Cloning, saving and loading in mid-fight.

use super::random_fights::{RandomFight, random_fight};
use super::*;

fn started(random: &RandomFight, seed: u64) -> Fight {
    Simulation::shared(&random.catalog, &random.rules, &random.scenario).unwrap().start(Trial::new(seed, 0))
}

fn rest_of(mut fight: Fight) -> (Vec<events::Event>, Outcome) {
    fight.advance();
    (fight.world_mut().take_events(), fight.world().outcome())
}

/// The stops fall between any two steps, so they catch bursts, swings, tethers, reactions and things in flight.
#[test]
fn a_clone_and_a_loaded_save_go_on_as_the_original_does() {
    let mut saved_text = String::new();
    for seed in 0..400 {
        let random = random_fight(seed);
        let mut fight = started(&random, seed);
        for steps in [seed % 7, 5 + seed % 11, 10 + seed % 23] {
            for _ in 0..steps {
                fight.step(u32::MAX);
            }
            fight.world_mut().take_events();
            let text = fight.save().unwrap();
            let loaded = Fight::load(&text, Arc::clone(&random.catalog), &random.rules).unwrap();
            assert_eq!(loaded.save().unwrap(), text, "seed {seed}");
            assert!(rest_of(loaded) == rest_of(fight.clone()), "seed {seed}");
            saved_text += &text;
        }
        assert_eq!(rest_of(fight).1, rest_of(started(&random, seed)).1, "seed {seed}");
    }
    let states = ["missile", "echo", "hazard", "device", "growth", "states", "sentry", "engage", "react", "wind_up"];
    for state in states
        .map(|state| format!("\"{state}\":"))
        .into_iter()
        .chain(["tether", "swing", "beam", "lock"].map(|state| format!("\"{state}\":{{")))
    {
        assert!(saved_text.contains(&state), "no save had {state}");
    }
}

/// Each fight's guns are replaced by those of another, with other parts, forms and affixes.
#[test]
fn a_fight_goes_on_to_its_end_whatever_is_edited_in_it() {
    for seed in 0..300 {
        let random = random_fight(seed);
        let edited = random_fight(seed + 1000);
        let mut fight = started(&random, seed);
        fight.advance_to(100 + 3 * seed as u32);
        let places = |world: &World| world.actors().map(|actor| (actor.at(), *actor.health())).collect::<Vec<_>>();
        let changed = fight.world().with_content(edited.catalog, &edited.rules).unwrap();
        assert_eq!(places(&changed), places(fight.world()));
        *fight.world_mut() = changed;
        assert!(rest_of(fight).1.moves <= random.scenario.limit_moves);
    }
}

#[test]
fn a_bad_save_says_what_is_wrong_with_it() {
    let random = random_fight(1);
    let text = started(&random, 1).save().unwrap();
    let load = |text: &str| Fight::<Script>::load(text, Arc::clone(&random.catalog), &random.rules).map(drop);
    let damage = |text: &str| match load(text) {
        Err(LoadError::Damaged(cause)) => cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(load(&format!("\u{feff}{}\r\n", text.replace("{\"", "{\r\n\t\""))), Ok(()));
    assert_eq!(load("{}"), Err(LoadError::NotASave));
    assert_eq!(load(r#"{ "proofhouse_save": 2 }"#), Err(LoadError::LaterFormat(2)));
    assert!(damage(&text[..text.len() / 2]).contains("line 1 column"));
    assert!(damage(&text.replace("\"team\":0", "\"team\":7")).contains("checksum"));
    let world_alone = started(&random, 1).world().save().unwrap();
    assert!(matches!(load(&world_alone), Err(LoadError::OtherControllers(_))));
    let as_sentries = Fight::<Sentry>::load(&text, Arc::clone(&random.catalog), &random.rules);
    assert!(matches!(as_sentries, Err(LoadError::OtherControllers(_))));
    let without_items = World::load(&text, Arc::default(), &random.rules);
    assert!(matches!(without_items, Err(LoadError::OtherContent(KitProblem::UnknownItem(_)))));
}

/// These files stand for what players have stored, and must never be changed.
#[test]
fn a_bundle_and_a_save_of_format_1_still_load() {
    let read = |name: &str| std::fs::read_to_string(format!("{}/src/tests/stored/{name}", env!("CARGO_MANIFEST_DIR")));
    let bundle = Bundle::from_json(&read("format-1.bundle").unwrap()).unwrap();
    let mut fight: Fight = Fight::load(&read("format-1.save").unwrap(), bundle.catalog, &bundle.rules).unwrap();
    let saved_at_moves = fight.world().now_moves();
    let vitals: Vec<_> = fight.world().actors().map(|actor| actor.health().vital()).collect();
    assert_eq!((saved_at_moves, vitals, fight.world().objects().len()), (608, vec![84, 84, 84, 71, 84, 84], 1));
    fight.advance();
    assert!(fight.world().now_moves() > saved_at_moves && !fight.world_mut().take_events().is_empty());
}
