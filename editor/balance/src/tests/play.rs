//! Scrubbing through a recording, and playing by hand.

use proofhouse_rules::{ActorId, Command, Order, Point};

use super::*;

fn trial() -> Trial {
    Trial::new(1, 0)
}

fn play_of(project: &Project, id: &str, actor: usize, at_moves: u32) -> Result<HandPlay, PlayError> {
    let simulation = simulation(project, id);
    let recording = record(&simulation, trial()).unwrap();
    HandPlay::start(simulation.scenario(), trial(), &recording, ActorId::from_index(actor), at_moves)
}

fn allowed_choices(play: &HandPlay) -> Vec<Choice> {
    let world = play.recording().world();
    let player = world.actor(play.player()).unwrap();
    let target = world.standing_actors().find(|other| other.is_enemy_of(player)).map(|enemy| enemy.id());
    choices(world, play.player(), target).into_iter().filter(|choice| choice.forecast.is_ok()).collect()
}

#[test]
fn an_instant_of_a_recording_is_that_of_a_fight_played_from_the_start() {
    let simulation = super::extremes::endless_fight(8, 60_000);
    let recording = record(&simulation, trial()).unwrap();
    for moves in [0, 1, 777, 30_001, 59_999, 60_000] {
        let mut fight = simulation.start(trial());
        fight.advance_to(moves);
        let facts = |snapshot: Snapshot| {
            let actors: Vec<_> =
                snapshot.actors.into_iter().map(|actor| (actor.at, actor.health, actor.things)).collect();
            (actors, snapshot.objects)
        };
        assert_eq!(facts(recording.at(moves)), facts(Snapshot::of(fight.world())), "at {moves}");
    }
}

/// Commands, walks, changes of actor, rewinds and take-backs, in an order that follows from the seed.
#[test]
fn whatever_is_played_by_hand_its_scenario_plays_the_same() {
    let project = Project::starter();
    let rules = Bench::of(&project).rules;
    let mut commands_given = 0;
    for (index, id) in ["shield_wall", "corner_overwatch", "two_sets"].into_iter().cycle().take(9).enumerate() {
        let Ok(mut play) = play_of(&project, id, index % 2, 70 * index as u32) else { continue };
        for turn in (index..).step_by(7).take(8) {
            let mut next = play.clone();
            let now_moves = play.recording().end_moves();
            let result = match turn % 6 {
                0 => next.take_control(ActorId::from_index(turn % 5 % 2), now_moves * 3 / 4),
                _ if !play.is_waiting() => next.take_back(),
                1 => next.command(&Command::Move { to: Point::new(2.0, (turn % 5) as f64) }),
                2 if turn % 4 == 0 => next.take_back(),
                _ => {
                    let allowed = allowed_choices(&play);
                    next.command(&allowed[turn / 3 % allowed.len()].command)
                }
            };
            if result.is_ok() {
                play = next;
            }
            assert!(play.is_reproduced(project.catalog(), &rules), "{id} {index} after turn {turn}");
        }
        commands_given += play.choice_count();
        if play.is_waiting() {
            play.let_go().unwrap();
        }
        assert!(!play.is_waiting() && play.is_reproduced(project.catalog(), &rules), "{id} {index}");
    }
    assert!(commands_given > 15, "{commands_given}");
}

#[test]
fn taking_back_restores_the_fight_and_the_orders() {
    let mut play = play_of(&Project::starter(), "shield_wall", 0, 0).unwrap();
    play.command(&Command::Wait { moves: 40 }).unwrap();
    let before = play.clone();
    play.command(&Command::Move { to: Point::new(3.0, 3.0) }).unwrap();
    play.take_back().unwrap();
    assert_eq!(play.recording().events, before.recording().events);
    assert_eq!(
        play.played_scenario().actors[0].orders,
        [Order::Tactics { tactics: proofhouse_rules::Tactics::Direct }, Order::Wait { moves: 40 }]
    );
    assert_eq!(orders_as_json(&[Order::Engage(Default::default())]), serde_json::json!([{ "do": "engage" }]));
}

#[test]
fn an_edit_in_mid_fight_changes_what_follows_and_not_what_has_happened() {
    let project = Project::starter();
    let mut play = play_of(&project, "pistol_lane", 0, 300).unwrap();
    let chance = |play: &HandPlay| allowed_choices(play)[0].forecast.as_ref().unwrap().hit_chance.unwrap();
    let before = play.clone();

    let mut catalog = proofhouse_rules::Catalog::clone(project.catalog());
    let held_id = &play.played_scenario().actors[0].holds[0].item;
    std::sync::Arc::make_mut(catalog.items.get_mut(held_id).unwrap()).gun.as_mut().unwrap().dispersion = 20_000.0;
    let catalog = std::sync::Arc::new(catalog);
    play.use_content(&catalog, &Bench::of(&project).rules).unwrap();

    assert!(!play.recording().events.is_empty() && play.recording().events == before.recording().events);
    assert!(chance(&play) < chance(&before) / 2.0);
    assert!(!play.is_reproduced(&catalog, &Bench::of(&project).rules));
    play.take_control(play.player(), 100).unwrap();
    assert!(chance(&play) < chance(&before) / 2.0, "rewinding keeps the edit");
}

fn usual_attack(play: &HandPlay) -> Command {
    allowed_choices(play).into_iter().find(|choice| choice.is_attack).unwrap().command
}

#[test]
fn taking_back_after_an_edit_leaves_the_shots_before_the_edit_as_they_were() {
    let mut project = Project::starter();
    let mut play = play_of(&project, "pistol_lane", 0, 0).unwrap();
    play.command(&usual_attack(&play)).unwrap();
    let first_shot = play.recording().events.clone();

    let key = project.lookup("service_pistol").unwrap().0;
    project.apply(&Edit::Set { key, pointer: "/dispersion".into(), value: 30_000.into() }, None).unwrap();
    play.use_content(project.catalog(), &Bench::of(&project).rules).unwrap();
    let chance_after_edit = allowed_choices(&play).remove(0).forecast;
    play.command(&usual_attack(&play)).unwrap();
    play.take_back().unwrap();
    assert_eq!(play.recording().events, first_shot);
    assert_eq!(allowed_choices(&play).remove(0).forecast, chance_after_edit);
}

#[test]
fn someone_who_is_let_go_takes_up_his_weapon_and_can_be_taken_back() {
    let project = Project::starter();
    let mut play = play_of(&project, "shield_wall", 0, 0).unwrap();
    let to_shield = allowed_choices(&play).into_iter().find(|choice| choice.label.starts_with("Attack with")).unwrap();
    play.command(&to_shield.command).unwrap();
    play.let_go().unwrap();
    assert!(play.recording().outcome().tallies[0].shots > 0);
    assert!(play.is_reproduced(project.catalog(), &Bench::of(&project).rules));
    play.take_back().unwrap();
    assert!(play.is_waiting() && play.choice_count() == 1);
}
