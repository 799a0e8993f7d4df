use proofhouse_project::Project;
use proofhouse_rules::Trial;
use serde_json::{Value, json};

use super::{set, simulation};
use crate::*;

fn recorded(project: &Project, id: &str) -> Replay {
    Replay::record(project, id, project.rules_id(), Trial::new(3, 9)).unwrap()
}

/// A replay whose stored definitions no longer give its stored fight, as after a change of the engine.
fn outdated(replay: &Replay) -> Value {
    let mut stored: Value = serde_json::from_str(&replay.to_text().unwrap()).unwrap();
    stored["trial"] = json!(10);
    stored
}

#[test]
fn a_replay_plays_as_it_was_saved() {
    let project = Project::starter();
    for id in ["shield_wall", "corner_overwatch", "two_sets"] {
        let text = recorded(&project, id).to_text().unwrap();
        let replay = Replay::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        let open = replay.open().unwrap();
        assert_eq!(open.recording.events, events_of(&simulation(&project, id), Trial::new(3, 9)));
        assert_eq!(open.first_difference, None);
        assert!(replay.changed_in(&project).is_empty());
    }
    assert!(matches!(Replay::parse("{ \"proofhouse_replay\": 99 }"), Err(ReplayError::Newer(99))));
}

#[test]
fn a_replay_names_what_has_changed_since() {
    let mut project = Project::starter();
    let replay = recorded(&project, "friend_behind");
    for id in ["pistol_ball", "sledgehammer"] {
        set(&mut project, id, "/weight", "9 kg");
    }
    assert_eq!(replay.changed_in(&project), ["pistol_ball"]);
}

#[test]
fn a_replay_shows_what_was_recorded_when_the_engine_plays_it_otherwise() {
    let replay = recorded(&Project::starter(), "five_a_side");
    let original = replay.open().unwrap().recording;
    let open = Replay::parse(&outdated(&replay).to_string()).unwrap().open().unwrap();
    assert!(open.first_difference.is_some_and(|place| place < original.events.len()));
    assert_eq!(open.recording.events, original.events);
    assert_eq!(open.recording.outcome().winner, original.outcome().winner);
    for moves in [0, 350, 700, original.end_moves()] {
        let seen = |recording: &Recording| -> Vec<_> {
            recording.at(moves).actors.iter().map(|actor| (actor.health, actor.down, actor.things.clone())).collect()
        };
        assert_eq!(seen(&open.recording), seen(&original), "{moves}");
    }
}

#[test]
fn a_replay_of_times_alone_plays_on_todays_engine_and_marks_the_first_difference() {
    let replay = recorded(&Project::starter(), "friend_behind");
    let events = replay.open().unwrap().recording.events;
    let mut stored: Value = serde_json::from_str(&replay.to_text().unwrap()).unwrap();
    stored.as_object_mut().unwrap().remove("fight");
    stored["proofhouse_replay"] = json!(1);
    stored["timeline"] = events.iter().map(|event| json!([event.at_moves, event.actor.index()])).collect();
    let open = |stored: &Value| Replay::parse(&stored.to_string()).unwrap().open().unwrap();
    assert_eq!(open(&stored).first_difference, None);
    stored["timeline"][4][0] = json!(1);
    assert_eq!((open(&stored).first_difference, open(&stored).recording.events), (Some(4), events));
}

#[test]
fn a_replay_whose_events_name_nobody_is_refused() {
    let mut stored = outdated(&recorded(&Project::starter(), "friend_behind"));
    stored["fight"]["events"][0]["actor"] = json!(77);
    assert!(matches!(Replay::parse(&stored.to_string()).unwrap().open(), Err(ReplayError::UnknownActor)));
}
