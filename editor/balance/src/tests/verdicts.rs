//! Rule W9, and the map of the arsenal.

use serde_json::{Value, json};

use super::*;

fn verdicts(project: &Project) -> Vec<(String, &'static str)> {
    let findings = Jury::new(&Bench::of(project), Roster::of(project), &ProfileCache::default()).findings();
    findings.into_iter().map(|finding| (finding.id, finding.code)).collect()
}

fn copy_of(id: &str, mut record: Value) -> Value {
    let starter = Project::starter();
    record["type"] = "ITEM".into();
    record["id"] = "a_copy".into();
    record["copy-from"] = id.into();
    record["subtypes"] = starter.lookup(id).unwrap().1.get("subtypes").cloned().unwrap_or(json!([]));
    record
}

#[test]
fn ten_times_the_damage_is_dominant_even_where_one_hit_was_nearly_enough() {
    for (id, damage) in [("sun_lance", 60), ("disc_thrower", 300), ("submachine_gun", 254)] {
        let mut project = Project::starter();
        set(&mut project, id, "/ranged_damage/amount", damage);
        assert_eq!(verdicts(&project), [(id.into(), "dominant-weapon")]);
    }
}

#[test]
fn guns_that_cannot_be_used_do_not_lower_the_median() {
    let useless = |id| plain_gun(id, 20, json!({ "weight": "900 kg" }));
    let guns = [plain_gun("piece", 20, json!({ "design": {} })), useless("anvil"), useless("boulder")];
    assert!(verdicts(&project_of(&guns, "")).iter().all(|(_, code)| *code != "dominant-weapon"));
}

#[test]
fn the_line_of_dominance_is_a_setting() {
    let design = json!({ "design": { "range": "close", "hands": 1 } });
    let guns = [plain_gun("first", 20, json!({})), plain_gun("second", 22, json!({})), plain_gun("strong", 45, design)];
    let is_dominant = |settings| verdicts(&project_of(&guns, settings)).contains(&("strong".into(), "dominant-weapon"));
    assert!(is_dominant("[design]\ndominant_ratio = 1.3") && !is_dominant("[design]\ndominant_ratio = 9"));
}

#[test]
fn a_copy_that_is_worse_or_only_stronger_is_redundant_and_its_original_is_not() {
    let copies = [
        copy_of("coil_rifle", json!({ "sockets": 2, "proportional": { "dispersion": 1.2, "reload": 1.2 } })),
        copy_of("arc_caster", json!({ "relative": { "ranged_damage": { "damage_type": "electric", "amount": 3 } } })),
        copy_of("bastard_sword", json!({ "melee_damage": { "bash": 5, "cut": 25 } })),
        copy_of("riot_shield", json!({ "material_thickness": 5 })),
        json!({ "type": "loadout", "id": "a_copy", "holds": [{ "item": "war_bow" }], "second_set": [{ "item": "war_bow" }] }),
    ];
    for copy in copies {
        assert_eq!(
            verdicts(&starter_with(std::slice::from_ref(&copy))),
            [("a_copy".into(), "no-new-decision")],
            "{copy}"
        );
    }
}

#[test]
fn a_socket_is_a_decision_if_its_affix_makes_a_difference() {
    let echo = json!({ "type": "affix", "id": "echo", "on": "fire", "effects": [{ "kind": "repeat", "moves": 5, "share": 1 }] });
    let design = json!({ "range": "close", "hands": 1, "best_affixes": ["echo"] });
    let guns = [("with_socket", 1), ("without", 0)]
        .map(|(id, sockets)| plain_gun(id, 20, json!({ "sockets": sockets, "design": design })));
    let project = project_of(&[&guns[..], &[echo]].concat(), "");
    assert_eq!(verdicts(&project), [("without".into(), "no-new-decision")]);

    let bench = Bench::of(&project);
    let jury = Jury::new(&bench, Roster::of(&project), &ProfileCache::default());
    let judgement = jury.judgement(&Subject::Item(Kit::new("with_socket"))).unwrap();
    assert!(
        judgement.verdict().starts_with("Beside the without, it adds a decision of build (with its best affixes: ")
    );
    let reading = judgement.profile.reading(Axis::WithAffixes).unwrap();
    let (fight, _) = Arena::uncached(&bench).typical_fight(&reading.build, reading.axis).unwrap();
    assert_eq!(fight.scenario().actors[0].holds[0].affixes, ["echo"]);
}

#[test]
fn trials_that_are_kept_give_the_answers_that_fresh_ones_do() {
    let cache = ProfileCache::default();
    let mut project = Project::starter();
    let readings = |project: &Project, cache: &ProfileCache| {
        let judgement =
            Jury::new(&Bench::of(project), Roster::of(project), cache).judgement(&Subject::Item(Kit::new("spore_sac")));
        judgement.unwrap().profile.readings.into_iter().map(|reading| reading.estimate).collect::<Vec<_>>()
    };
    let before = readings(&project, &cache);
    set(&mut project, "combat_state:infested", "/damage_per_second", 30);
    let after = readings(&project, &cache);
    assert!(after != before && after == readings(&project, &ProfileCache::default()));
}

#[test]
fn the_map_shows_who_is_best_where_what_is_never_best_and_the_gaps() {
    let guns = [
        plain_gun("near", 90, json!({ "range": 6 })),
        plain_gun("far", 40, json!({ "range": 22, "dispersion": 20 })),
        plain_gun("feeble", 12, json!({ "range": 5 })),
    ];
    let project = project_of(&guns, "");
    let map = ArsenalMap::measure(&Bench::of(&project), &Roster::of(&project), |_| true);
    let cell = |distance_m| {
        map.cells.iter().find(|cell| (cell.target, cell.distance_m) == (TargetKind::Bare, distance_m)).unwrap()
    };
    assert_eq!([2, 15].map(|distance_m| cell(distance_m).best[0].id.as_str()), ["near", "far"]);
    assert!(!cell(5).is_gap && cell(45).is_gap);
    assert_eq!(map.never_best.iter().map(|weapon| &weapon.entry.id).collect::<Vec<_>>(), ["feeble"]);
}
