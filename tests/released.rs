//! Replays that the release 0.1.0 stored. The window's tests open its settings and its recovery file.
#![cfg(test)]

use std::path::Path;

use proofhouse_balance::Replay;
use proofhouse_project::{Options, Project};

#[test]
fn a_released_replay_opens_and_differs_only_where_a_result_was_corrected() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let project = Project::open(&fixtures.join("project"), &Options::default()).unwrap();
    // The second has a blast, which that release rolled anew for each victim.
    for (name, first_difference) in [("shield_wall-1.replay", None), ("two_sets-1.replay", Some(31))] {
        let replay = Replay::parse(&std::fs::read_to_string(fixtures.join(name)).unwrap()).unwrap();
        assert_eq!(replay.open().unwrap().first_difference, first_difference, "{name}");
        assert_eq!(replay.changed_in(&project), [""; 0], "{name}");
    }
}
