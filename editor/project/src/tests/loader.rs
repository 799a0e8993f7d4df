//! What each release's loader takes, and that what Proofhouse writes is among it.

use serde::Deserialize;

use super::game::{errors, in_mod, in_mod_unspawned, in_shapes_of};
use super::*;

/// Each was put to the real releases. `at` is the pointer of an error.
#[derive(Deserialize)]
struct Case {
    about: String,
    records: Vec<Value>,
    only_for: Option<Vec<String>>,
    #[serde(default)]
    error_in: Vec<String>,
    at: Option<String>,
}

fn mod_of(target: Target, records: impl IntoIterator<Item = Value>) -> Project {
    let records: Value = records.into_iter().map(|record| in_shapes_of(target, record)).collect();
    in_mod_unspawned(target, &records.to_string())
}

fn child(target: Target, parent: &str, subtype: &str, fields: Value) -> Project {
    let mut record =
        json!({ "type": "ITEM", "subtypes": [subtype], "id": "mine", "copy-from": parent, "name": "mine" });
    record.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
    mod_of(target, [record])
}

#[test]
fn a_mistake_is_an_error_in_just_the_releases_that_complain_of_it() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("loader_cases.json")).unwrap();
    let mut wrong = Vec::new();
    for case in &cases {
        let is_meant = |target: &Target| case.only_for.as_ref().is_none_or(|only| only.contains(&target.to_string()));
        for target in Target::RELEASES.into_iter().filter(is_meant) {
            let project = mod_of(target, case.records.clone());
            let found = project.findings().iter().filter(|finding| finding.severity == Severity::Error);
            let mut places: Vec<_> = found.map(|finding| finding.pointer.clone()).collect();
            places.dedup();
            let expected = if case.error_in.contains(&target.to_string()) { vec![case.at.clone()] } else { Vec::new() };
            if places != expected {
                wrong.push(format!("{} in {target}: {places:?} {:?}", case.about, errors(&project)));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn an_unknown_key_or_value_gets_a_suggestion_at_any_depth() {
    let help = |project: Project| project.findings()[0].help.clone().unwrap_or_default();
    let damage = json!({ "damage": { "damage_type": "bullet", "amount": 9, "armour_penetration": 2 } });
    assert_eq!(help(child(Target::Cdda0I, "9mm", "AMMO", damage)), "Did you mean `armor_penetration`?");
    let covering = json!({ "armor": [{ "covers": ["arm_left"], "coverage": 50 }] });
    assert_eq!(help(child(Target::Cdda0I, "tshirt", "ARMOR", covering)), "Did you mean `arm_l`?");
}

#[test]
fn a_patch_that_breaks_the_base_names_what_it_breaks() {
    let pocket = json!({ "pocket_type": "MAGAZINE", "rigid": true, "ammo_restriction": { "223": 5 } });
    let patch = json!({ "id": "glockmag", "ammo_type": ["223"], "pocket_data": [pocket] });
    let project = child(Target::Cdda0I, "glockmag", "MAGAZINE", patch);
    assert_eq!(codes(&project), ["mismatched-magazine"]);
    assert_eq!(project.findings()[0].message, "This change breaks `glock_19` of the base");
}

#[test]
fn a_plain_damage_beside_a_relative_one_is_added_to_it_before_0_i() {
    let damage = |amount: u32| json!({ "damage_type": "bullet", "amount": amount });
    let fields = json!({ "damage": damage(10), "relative": { "damage": damage(5) } });
    let amount = |target| value_of(&child(target, "9mm", "AMMO", fields.clone()), "mine", "damage")["amount"].clone();
    assert_eq!(Target::RELEASES.map(amount), [35, 35, 10]);
}

#[test]
fn every_template_is_free_of_errors_and_warnings_in_every_release() {
    for target in Target::RELEASES {
        let mut project = in_mod(target, "[]");
        for template in Template::all().iter().filter(|template| template.suits(target)) {
            project.apply(&Edit::Create(template.clone()), None).unwrap();
        }
        let serious: Vec<_> = messages(&project).into_iter().filter(|message| !message.starts_with("note")).collect();
        assert_eq!(serious, [""; 0], "{target}");
    }
}

#[test]
fn an_override_repeats_what_its_release_does_not_inherit() {
    let keys = |target| {
        let mut project = in_mod(target, "[]");
        let key = project.apply(&Edit::Override(key_of(&project, "rock")), None).unwrap().unwrap();
        project.entry(key).unwrap().record.value().as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(keys(Target::Cdda0H), ["type", "id", "name", "variants", "copy-from"]);
    assert_eq!(keys(Target::Cdda0I), ["type", "id", "copy-from"]);
}

#[test]
fn a_fault_of_the_game_is_only_changed_where_the_release_allows_it() {
    for target in Target::RELEASES {
        let mut project = in_mod(target, "[]");
        let key = key_of(&project, "fault:fault_gun_dirt");
        let outcome = project.apply(&Edit::Assign { key, pointer: "/name".into(), value: "Grime".into() }, None);
        assert_eq!(matches!(outcome, Err(EditError::NeverReplaced { .. })), target != Target::Cdda0I, "{target}");
        project.apply(&Edit::Inherit(key), None).unwrap();
        assert_eq!(errors(&project), [""; 0], "{target}");
    }
}

#[test]
fn a_copy_of_a_material_does_not_compact_into_the_items_of_the_original() {
    let material =
        json!({ "type": "material", "id": "mine", "copy-from": "steel", "name": "mine", "compacts_into": ["ingot"] });
    let ingot = json!({ "type": "ITEM", "id": "ingot", "copy-from": "rock", "name": "ingot", "material": ["mine"] });
    let mut project = mod_of(Target::Cdda0F, [material, ingot]);
    let key = key_of(&project, "material:mine");
    project.apply_all(&[Edit::Inherit(key), Edit::Duplicate(key)], None).unwrap();
    assert_eq!(errors(&project), [""; 0]);
}

#[test]
fn a_safe_fix_writes_only_what_the_release_takes() {
    for target in Target::RELEASES {
        let fields = json!({ "dispersion": "300.0", "weight": "1.5 kg", "volume": "2 l", "durability": "7" });
        let mut project = child(target, "glock_19", "GUN", fields);
        assert!(project.fix_safely() >= 4, "{target}");
        assert_eq!(messages(&project), [""; 0], "{target}");
        assert_eq!(value_of(&project, "mine", "dispersion").as_f64(), Some(300.0));
    }
}

#[test]
fn a_form_offers_no_field_that_its_release_would_complain_of() {
    let mut unread = Vec::new();
    for target in Target::RELEASES {
        let loader = crate::loader::Loader::of(target);
        let kinds =
            Kind::all().filter(|kind| kind.is_modelled() && !kind.is_ours() && loader.rule(kind.type_name()).is_some());
        let roles = Role::ALL.map(|role| (Kind::Item, vec![role.subtype()]));
        for (kind, subtypes) in kinds.map(|kind| (kind, Vec::new())).chain(roles) {
            let keys = loader.keys_of(kind, &subtypes);
            let schema = Schema::of(target, kind, &subtypes);
            let offered = schema.fields().iter().filter(|field| !field.is_hidden && !field.key.starts_with("//"));
            let wrong = offered.filter(|field| !keys.reads(&field.key));
            unread.extend(wrong.map(|field| format!("{target} {} {subtypes:?} {}", kind.type_name(), field.key)));
        }
    }
    assert_eq!(unread, [""; 0]);
}

#[test]
fn a_recipe_of_the_base_is_overridden_whole_and_a_group_not_at_all() {
    let recipe = json!({
        "type": "recipe", "result": "pipe", "activity_level": "LIGHT_EXERCISE", "category": "CC_AMMO", "time": "1 m",
        "components": [[["rock", 1]]],
    });
    let mut project = in_mod(Target::Cdda0I, "[]");
    let base = project.sources.documents.len() - 1;
    let mut document = Document::new("recipes.json".into(), Layer::Base(0), recipe.to_string().as_bytes());
    document.target = Target::Cdda0I;
    project.sources.documents.insert(base, document);
    let mut project = Project::new(project.sources);
    let assign = |key, pointer: &str| Edit::Assign { key, pointer: pointer.into(), value: json!(2) };
    let key = project.apply(&assign(key_of(&project, "recipe:pipe"), "/components/0/0/1"), None).unwrap().unwrap();
    let mut expected = recipe;
    expected["components"][0][0][1] = json!(2);
    assert_eq!(serde_json::from_str::<Value>(project.text_of(key).unwrap()).unwrap(), expected);
    let group = key_of(&project, "item_group:guns_pistol_common");
    assert!(matches!(project.apply(&assign(group, "/items/0/1"), None), Err(EditError::GroupOfBase(_))));
}
