//! What `diff` sees of an edit, and the review page.

use serde_json::{Value, json};

use super::*;

fn sides(edits: &[(&str, &str, Value)]) -> [Definitions; 2] {
    let mut project = Project::starter();
    let before = Definitions::of(&project, project.rules_id());
    for (id, pointer, value) in edits {
        set(&mut project, id, pointer, value.clone());
    }
    [before, Definitions::of(&project, project.rules_id())]
}

/// The figures that really moved, each as "ids, name".
fn moved(id: &str, pointer: &str, value: Value) -> Vec<String> {
    let [before, after] = sides(&[(id, pointer, value)]);
    let play = Diff::between(&before, &after).play;
    play.iter()
        .flat_map(|change| change.figures.iter().map(|figure| format!("{}, {}", change.ids(), figure.name)))
        .collect()
}

#[test]
fn every_part_of_play_is_seen() {
    let cases = [
        ("submachine_gun", "/modes/1/2", json!(30), "submachine_gun, burst: hit chance"),
        ("bell_mouth", "/other_form/damage_multiplier", json!(0.3), "bell_mouth, secondary: damage per second"),
        ("bolt_rifle", "/dispersion", json!(2000), "bolt_rifle, precise aim: hit chance"),
        ("service_rifle", "/1h_dispersion_multiplier", json!(9), "service_rifle, one-hand damage per second"),
        ("siege_tube", "/payloads/0/radius_m", json!(1), "siege_tube, crowd"),
        ("affix:echo", "/effects/0/share", json!(2), "echo on coil_rifle, crowd"),
        ("combat_state:infested", "/damage_per_second", json!(30), "spore_sac, time to kill"),
        ("riot_shield", "/material_thickness", json!(30), "riot_shield, stands under a pistol"),
        ("loadout:hunter", "/holds/0/item", json!("war_bow"), "hunter, crowd"),
    ];
    for (id, pointer, value, figure) in cases {
        let moved = moved(id, pointer, value);
        assert!(moved.iter().any(|moved| moved == figure), "{figure}: {moved:?}");
    }
}

#[test]
fn the_reload_time_is_that_of_a_full_reload() {
    let [before, after] = sides(&[("pump_shotgun", "/pocket_data/0/ammo_restriction", json!({ "shotgun_shell": 18 }))]);
    let diff = Diff::between(&before, &after);
    let figures = &diff.play.iter().find(|change| change.id == "pump_shotgun").unwrap().figures;
    let growth = |name: &str| {
        let figure = figures.iter().find(|figure| figure.name == name).unwrap();
        figure.after.unwrap() / figure.before.unwrap()
    };
    assert!((growth("reload time") / growth("capacity") - 1.0).abs() < 0.02);
}

#[test]
fn a_fault_is_tried_on_an_item_that_can_have_it() {
    let moved = moved("fault:bent_sight", "/dispersion_multiplier", json!(9));
    assert!(
        moved.iter().any(|figure| figure.starts_with("bent_sight on ") && figure.ends_with("hit chance")),
        "{moved:?}"
    );
}

#[test]
fn a_round_and_a_gun_mod_are_tried_on_guns_that_take_them() {
    assert!(
        moved("shotgun_slug", "/damage/amount", json!(620)).iter().any(|figure| figure.starts_with("shotgun_slug on "))
    );
    assert!(moved("reflex_sight", "/sight_dispersion", json!(900)).iter().any(|figure| figure.ends_with("hit chance")));
}

#[test]
fn noise_is_no_change() {
    assert_eq!(moved("bolt_rifle", "/name", json!("old rifle")), [""; 0]);
    assert_eq!(moved("service_rifle", "/dispersion", json!(161)), [""; 0]);
}

#[test]
fn the_review_has_curves_goals_and_new_findings_and_keeps_text_as_text() {
    let [before, after] = sides(&[
        ("bolt_rifle", "/dispersion", json!(2000)),
        ("full_power_ball", "/damage/amount", json!(20)),
        ("bolt_rifle", "/name", json!("<img src=x>")),
    ]);
    let page = review_page(&before, &after, "<script>");
    for part in ["<polyline", "&lt;img src=x&gt;", "dispersion 110 → 2000", ">Missed<", "missed-goal"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<img") && !page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn a_new_shield_and_the_duel_that_it_is_in_are_measured_and_so_is_an_edit_to_it() {
    use serde_json::json;
    let actor = |name: &str, east: u32, holds: &[&str]| {
        let holds: Vec<_> = holds.iter().map(|item| json!({ "item": item })).collect();
        json!({ "name": name, "team": name, "character": "recruit", "at": [east, 0], "holds": holds, "orders": [{ "do": "engage" }] })
    };
    let covering = json!({ "covers": ["torso", "head"], "coverage": 95 });
    let shield = json!({ "type": "ITEM", "subtypes": ["ARMOR"], "id": "wall", "copy-from": "ballistic_shield", "armor": [covering] });
    let actors = [actor("blue", 0, &["service_pistol", "wall"]), actor("red", 10, &["bolt_rifle"])];
    let mut project =
        super::starter_with(&[shield, json!({ "type": "range_scenario", "id": "duel", "actors": actors })]);
    let [starter, added] = [&Project::starter(), &project].map(|project| Definitions::of(project, "starter"));
    let blue_wins = |diff: &Diff| diff.play.iter().find(|change| change.id == "duel").unwrap().figures[0].clone();

    let diff = Diff::between(&starter, &added);
    assert_eq!(diff.play.iter().map(|change| change.id.as_str()).collect::<Vec<_>>(), ["wall", "duel"]);
    assert!(diff.records[0].fields.iter().any(|field| field.text == "copy-from ballistic_shield"));
    let mut fields = diff.records.iter().flat_map(|record| &record.fields);
    assert!(fields.any(|field| field.key == "actors" && field.text.contains("bolt_rifle")));
    let at_first = blue_wins(&diff);
    assert!(at_first.before.is_none() && at_first.text().starts_with("blue wins ") && !at_first.text().contains('→'));

    super::set(&mut project, "wall", "/armor/0/coverage", 40);
    let diff = Diff::between(&added, &Definitions::of(&project, "starter"));
    assert_eq!(diff.records[0].fields[0].text, "armor coverage 95 → 40");
    assert!(blue_wins(&diff).after < blue_wins(&diff).before);
}
