//! Replays that the release 0.1.0 stored. The window's tests open its settings and its recovery file.
#![cfg(test)]

use std::path::Path;

use proofhouse_balance::Replay;
use proofhouse_project::{Options, Project};

#[test]
fn a_released_replay_gives_the_events_that_were_recorded() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let project = Project::open(&fixtures.join("project"), &Options::default()).unwrap();
    for name in ["shield_wall-1.replay", "two_sets-1.replay"] {
        let replay = Replay::parse(&std::fs::read_to_string(fixtures.join(name)).unwrap()).unwrap();
        assert_eq!(replay.open().unwrap().first_difference, None, "{name}");
        assert_eq!(replay.changed_in(&project), [""; 0], "{name}");
    }
}
