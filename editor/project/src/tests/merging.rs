//! A list that was changed both here and on disk.

use super::files::{open, write};
use super::*;

/// The list that results, or none if the designer is asked to choose one.
fn merged(base: Value, mine: Value, theirs: Value) -> Option<Value> {
    let root = tempfile::tempdir().unwrap();
    let file = |list: Value| json!([{ "type": "ITEM", "id": "brick", "name": "brick", "list": list }]).to_string();
    write(root.path(), "m.json", file(base));
    let mut project = open(root.path());
    set(&mut project, "brick", "/list", mine);
    write(root.path(), "m.json", file(theirs));
    let conflicts = project.read_again(&[]).unwrap().conflicts;
    let records: Value = serde_json::from_str(text_of(&project)).unwrap();
    conflicts.is_empty().then(|| records[0]["list"].clone())
}

#[test]
fn words_added_and_removed_on_both_sides_are_all_taken() {
    let result = merged(json!(["A", "B", "C"]), json!(["X", "A", "C", "Y", "Z"]), json!(["A", "B", "C", "W", "Z"]));
    assert_eq!(result, Some(json!(["X", "A", "C", "W", "Y", "Z"])));
    assert_eq!(merged(json!([]), json!(["A"]), json!(["B"])), Some(json!(["B", "A"])));
}

#[test]
fn named_elements_are_merged_field_by_field_wherever_they_have_moved() {
    let actor = |name: &str, team: &str, skill: u32| json!({ "name": name, "team": team, "skill": skill });
    let result = merged(
        json!([actor("a", "red", 1), actor("b", "red", 1)]),
        json!([actor("a", "blue", 1), actor("b", "red", 1), actor("c", "red", 1)]),
        json!([actor("b", "red", 1), actor("a", "red", 9)]),
    );
    assert_eq!(result, Some(json!([actor("b", "red", 1), actor("c", "red", 1), actor("a", "blue", 9)])));
    let result = merged(json!([["grip", 1], ["rail", 1]]), json!([["grip", 2], ["rail", 1]]), json!([["grip", 1]]));
    assert_eq!(result, Some(json!([["grip", 2]])));
}

#[test]
fn elements_with_no_name_are_followed_by_their_place() {
    let portion = |part: &str, coverage: u32, encumbrance: u32| json!({ "covers": [part], "coverage": coverage, "encumbrance": encumbrance });
    let result = merged(
        json!([portion("torso", 50, 1), portion("head", 10, 1)]),
        json!([portion("torso", 60, 1), portion("head", 10, 1)]),
        json!([portion("torso", 50, 4), portion("head", 20, 1)]),
    );
    assert_eq!(result, Some(json!([portion("torso", 60, 4), portion("head", 20, 1)])));
}

#[test]
fn changes_that_could_be_combined_in_two_ways_are_asked_about() {
    let fire = json!({ "do": "fire" });
    let wait = json!({ "do": "wait" });
    let cases = [
        (json!([0, 5]), json!([1, 5]), json!([0, 6])),
        (json!(["steel"]), json!(["iron"]), json!(["wood"])),
        (json!(["A", "B"]), json!(["B", "A"]), json!(["A", "B", "C"])),
        (json!([["grip", 1]]), json!([["grip", 2]]), json!([])),
        (json!([["grip", 1]]), json!([["grip", 2]]), json!([["grip", 3]])),
        (json!([fire, fire]), json!([fire]), json!([fire, wait, fire])),
        (json!([]), json!([fire]), json!([wait])),
    ];
    for (base, mine, theirs) in cases {
        assert_eq!(merged(base.clone(), mine, theirs), None, "{base}");
    }
}

#[test]
fn an_edit_lands_neither_on_a_record_that_took_its_place_nor_in_a_list_that_was_inherited() {
    let file = |id: &str, more: Value| {
        let mut record = json!({ "type": "ITEM", "id": id, "name": id, "description": id, "copy-from": "p", "a": 1, "b": 1, "c": 1 });
        record.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap());
        json!([{ "type": "ITEM", "id": "p", "name": "p", "flags": ["A", "B"] }, record]).to_string()
    };
    for theirs in [file("tile", json!({})), file("brick", json!({ "flags": ["A", "B", "C"] }))] {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "m.json", file("brick", json!({})));
        let mut project = open(root.path());
        set(&mut project, "brick", "/flags", json!(["A"]));
        write(root.path(), "m.json", &theirs);
        assert_eq!(project.read_again(&[]).unwrap().conflicts.len(), 1, "{theirs}");
    }
}
