//! The search for broken combinations.

use serde_json::{Value, json};

use super::*;

fn affix(id: &str, on: &str, effects: Value) -> Value {
    json!({ "type": "affix", "id": id, "name": id, "on": on, "effects": effects })
}

fn search(records: &[Value]) -> ComboReport {
    let project = project_of(records, "");
    search_combos(&Bench::of(&project), &Roster::of(&project), |_| true)
}

#[test]
fn what_is_far_stronger_than_its_parts_leads_the_list() {
    let repeats: Vec<_> = (1..5).map(|step| json!({ "kind": "repeat", "moves": 5 * step, "share": 1 })).collect();
    let mild = affix("mild", "fire", json!([{ "kind": "repeat", "moves": 5, "share": 0.3 }]));
    let report = search(&[plain_gun("piece", 20, json!({})), affix("greed", "fire", repeats.into()), mild]);
    let verdict = |ids: &str| report.combos.iter().find(|combo| combo.combination.ids() == ids).unwrap().is_broken;
    assert_eq!(report.combos[0].combination.affixes, ["greed"]);
    assert_eq!([verdict("piece with greed"), verdict("piece with mild")], [Some(true), Some(false)]);
    assert!(report.combos.is_sorted_by(|first, second| first.strength.value >= second.strength.value));
}

#[test]
fn a_pair_is_found_in_which_one_sets_up_the_other() {
    let state = json!({ "type": "combat_state", "id": "marked", "damage_multiplier": 8, "only_other_weapons": true, "moves": 900 });
    let mark = affix("mark", "hit", json!([{ "kind": "build_up", "state": "marked" }]));
    let report = search(&[plain_gun("first", 14, json!({})), plain_gun("second", 14, json!({})), state, mark]);
    let best = &report.combos[0];
    assert!(best.combination.second.is_some() && best.combination.affixes == ["mark"] && best.is_broken == Some(true));
}

#[test]
fn two_affixes_that_do_nothing_alone_are_tried_together() {
    let state = json!({ "type": "combat_state", "id": "marked", "moves": 900 });
    let mark = affix("mark", "hit", json!([{ "kind": "build_up", "state": "marked" }]));
    let mut reap = affix("reap", "hit", json!([{ "kind": "blast", "share": 10 }]));
    reap["conditions"] = json!([{ "kind": "target_state", "state": "marked" }]);
    let report = search(&[plain_gun("piece", 14, json!({ "sockets": 2 })), state, mark, reap]);
    let best = &report.combos[0];
    assert!(best.combination.affixes == ["mark", "reap"] && best.is_broken == Some(true));
    assert_eq!(report.idle_affixes, []);
}

#[test]
fn loops_and_idle_affixes_are_listed() {
    let report = search(&[
        plain_gun("piece", 20, json!({})),
        affix("endless", "fire", json!([{ "kind": "refill" }])),
        affix("rooting", "hit", json!([{ "kind": "pin", "moves": 3000 }])),
        affix("parrying", "block", json!([{ "kind": "pin" }])),
        affix("seldom", "kill", json!([{ "kind": "refill" }])),
    ]);
    let loops: Vec<_> = report.loops.iter().map(|found| (found.kind, found.combination.ids())).collect();
    assert_eq!(
        loops,
        [(LoopKind::EndlessAmmo, "piece with endless".into()), (LoopKind::MeleeLock, "piece with rooting".into())]
    );
    assert_eq!(report.idle_affixes.iter().map(|idle| &idle.affix).collect::<Vec<_>>(), ["parrying"]);
}

#[test]
fn a_search_reports_as_it_goes_and_stops_when_told_to() {
    let project = Project::starter();
    let mut progress = Vec::new();
    let report = search_combos(&Bench::of(&project), &Roster::of(&project), |report| {
        progress.push(report.progress);
        report.combos.is_empty()
    });
    assert!(!report.is_finished && !report.combos.is_empty());
    assert!(progress.is_sorted() && progress[progress.len() - 1] < 0.2);
}
