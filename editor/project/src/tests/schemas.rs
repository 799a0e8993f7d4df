use std::collections::BTreeSet;

use proofhouse_rules::{
    Affix, Character, Delivery, Design, Device, OtherForm, Payload, Proviso, Reload, RuleSet, Secondary, State, Trigger,
};

use super::*;

fn every_schema() -> Vec<(Target, Kind, std::sync::Arc<Schema>)> {
    let mut roles: Vec<Vec<&str>> = Role::ALL.iter().map(|role| vec![role.subtype()]).collect();
    roles.extend([Vec::new(), Role::ALL.map(Role::subtype).into()]);
    let mut schemas = Vec::new();
    for (target, kind) in Target::ALL
        .into_iter()
        .flat_map(|target| Kind::all().filter(|kind| kind.is_modelled()).map(move |kind| (target, kind)))
    {
        let role_sets = roles.iter().filter(|roles| kind == Kind::Item || roles.is_empty());
        schemas.extend(role_sets.map(|roles| (target, kind, Schema::of(target, kind, roles))));
    }
    schemas
}

/// A field and all fields inside it.
fn flattened(field: &Field) -> Vec<&Field> {
    let inner = field.shapes.iter().flat_map(|shape| match shape {
        Shape::List { item, .. } => vec![&**item],
        Shape::Tuple { parts: fields, .. } | Shape::Object { members: fields, .. } => fields.iter().collect(),
        Shape::Map { key, value } => vec![&**key, &**value],
        _ => Vec::new(),
    });
    std::iter::once(field)
        .chain(inner.filter(|_| !field.is_translated && !field.is_hidden).flat_map(flattened))
        .collect()
}

#[test]
fn every_schema_compiles_and_every_field_can_be_shown() {
    for (target, kind, schema) in every_schema() {
        assert!(schema.validator().is_valid(&json!({ "type": "x", "//": 1 })));
        for field in schema.fields().iter().filter(|field| !field.is_hidden) {
            assert!(
                !field.title.is_empty() && !field.help.is_empty() && !field.section.is_empty(),
                "{target} {kind:?} {}",
                field.key
            );
            assert!(flattened(field).iter().all(|inner| !inner.shapes.is_empty()), "{target} {}", field.key);
            assert!(
                field
                    .default
                    .as_ref()
                    .is_none_or(|default| schema.validator().is_valid(&json!({ &field.key: default }))),
                "{}",
                field.key
            );
        }
    }
}

/// A record that gives every field, and every field inside each.
fn filled(field: &Field) -> Value {
    match field.shapes.last() {
        Some(Shape::List { item, .. }) if field.key.starts_with("pocket_") => {
            ["CONTAINER", "MAGAZINE", "MAGAZINE_WELL"]
                .map(|kind| {
                    Value::from_iter(
                        filled(item)
                            .as_object()
                            .cloned()
                            .unwrap()
                            .into_iter()
                            .chain([("pocket_type".into(), kind.into())]),
                    )
                })
                .into()
        }
        Some(Shape::List { item, .. }) => json!([filled(item)]),
        Some(Shape::Object { members, .. }) if !field.is_translated => {
            let members = members
                .iter()
                .filter(|member| !member.is_hidden && !["abstract", "copy-from"].contains(&member.key.as_str()));
            members.map(|member| (member.key.clone(), filled(member))).collect()
        }
        _ => field.blank(&|_, _| Some("x".into())),
    }
}

#[test]
fn the_engine_reads_exactly_the_fields_that_the_schemas_call_simulated() {
    let mut offered = BTreeSet::new();
    let mut simulated = BTreeSet::new();
    define::KEYS_READ.take();
    for (target, kind, schema) in
        every_schema().into_iter().filter(|(_, kind, _)| !kind.is_ours() || *kind == Kind::MartialBonus)
    {
        let fields = flattened(&schema.root);
        offered.extend(fields.iter().map(|field| field.key.clone()));
        let counts = |field: &&Field| field.is_simulated && !field.is_hidden;
        let inner = schema.fields().iter().filter(counts).flat_map(flattened).filter(counts);
        // The elements of a list go by the list's key, and are simulated if it is.
        simulated.extend(inner.filter(|field| !field.title.is_empty()).map(|field| field.key.clone()));
        let roles: Vec<_> = Role::ALL
            .map(Role::subtype)
            .into_iter()
            .filter(|role| schema.fields().len() == Schema::of(target, kind, &[role]).fields().len())
            .collect();
        let mut record = filled(&schema.root);
        record["id"] = "x".into();
        record["type"] = match kind {
            Kind::Item if target.dialect().has_subtypes => "ITEM",
            Kind::Item => roles.first().copied().unwrap_or("GENERIC"),
            kind => kind.type_name(),
        }
        .into();
        let mut bare = record.clone();
        bare.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_data") && key != "armor");
        record["subtypes"] = json!(roles);
        bare["subtypes"] = json!(roles);
        bare["id"] = "bare".into();
        let fault = json!([{ "type": "fault", "id": "x" }, { "type": "fault_group", "id": "x", "group": [{}] }]);
        project_of(target, &Value::from([each(&fault), &[record, bare]].concat()).to_string()).catalog();
    }
    let mut read = define::KEYS_READ.take();
    read.extend(
        parts()
            .iter()
            .flat_map(|(_, defaults)| defaults.as_object().unwrap().keys().cloned())
            .filter(|key| offered.contains(key)),
    );
    assert_eq!(read.difference(&offered).collect::<Vec<_>>(), [""; 0], "read, but in no schema");
    // These say what a record is and how it inherits, which is settled before the engine sees it.
    let structural = ["abstract", "copy-from", "replace_materials", "subtypes"];
    assert_eq!(simulated.difference(&read).collect::<Vec<_>>(), structural, "offered as simulated, but never read");
}

#[test]
fn the_schemas_of_our_own_records_match_the_engines_fields_and_defaults() {
    for (kind, defaults) in [
        (Kind::RuleSet, json!(RuleSet::standard())),
        (Kind::Character, json!(Character::default())),
        (Kind::Affix, json!(Affix::default())),
        (Kind::State, json!(State::default())),
    ] {
        let schema = Schema::of(Target::Native, kind, &[]);
        let common = ["id", "abstract", "copy-from", "name", "description"];
        let fields: Vec<_> =
            schema.fields().iter().filter(|field| !field.is_hidden && !common.contains(&field.key.as_str())).collect();
        assert_eq!(
            fields.iter().map(|field| &field.key).collect::<BTreeSet<_>>(),
            defaults.as_object().unwrap().keys().filter(|key| !common.contains(&key.as_str())).collect()
        );
        for (default, engine) in
            fields.iter().filter_map(|field| Some((field.default.as_ref()?, &defaults[&field.key])))
        {
            assert!(
                default == engine || default.is_number() && default.as_f64() == engine.as_f64(),
                "{default} is not {engine}"
            );
        }
    }
    let project = Project::starter();
    assert_eq!(project.rule_set("standard").unwrap(), RuleSet::standard());
    assert_eq!(project.rule_set("cdda-0.F").unwrap(), RuleSet::cdda_0f());
    assert_eq!(project.rule_set("cdda-0.H").unwrap(), RuleSet::cdda_0h());
    assert_eq!(project.rule_set("cdda-0.I").unwrap(), RuleSet::cdda_0i());
}

#[test]
fn the_engine_understands_every_order_that_the_schema_offers() {
    let schema = Schema::of(Target::Native, Kind::Scenario, &[]);
    let everything = filled(&schema.root);
    let Some(Shape::Choice(verbs)) =
        flattened(&schema.root).into_iter().find(|field| field.key == "do").and_then(|field| field.shapes.first())
    else {
        panic!()
    };
    for (verb, _) in verbs {
        let mut record = everything.clone();
        record["type"] = "range_scenario".into();
        record["id"] = "x".into();
        record["actors"][0]["orders"][0]["do"] = verb.as_str().into();
        let scenario = project_of(Target::Native, &record.to_string()).scenario("x").unwrap();
        assert_eq!(json!(scenario.actors[0].orders[0])["do"], *verb);
    }
}

#[test]
fn exported_schemas_accept_the_starter_set_and_refuse_mistakes() {
    let schemas = export_schemas(Target::Native);
    let (_, content) = schemas.iter().find(|(name, _)| name == "content.schema.json").unwrap();
    let validator = jsonschema::validator_for(content).unwrap();
    for document in Project::starter().documents() {
        let errors: Vec<_> = validator
            .iter_errors(&serde_json::from_str(document.text()).unwrap())
            .map(|error| error.to_string())
            .collect();
        assert_eq!(errors, [""; 0], "{}", document.name);
    }
    for mistake in [
        json!({ "dispersoin": 1 }),
        json!({ "weight": "1.5 kg" }),
        json!({ "1h_recoil_multiplier": 0.5 }),
        json!({ "proportional": { "range": 0 } }),
    ] {
        assert!(!validator.is_valid(&json!([gun(Target::Native, "mine", mistake.clone())])), "{mistake}");
    }
    assert!(schemas.iter().all(|(_, schema)| !schema.to_string().contains("\"x-")));
}

/// Each part's key, and the engine's defaults for it.
fn parts() -> [(&'static str, Value); 8] {
    [
        ("trigger", json!(Trigger::default())),
        ("delivery", json!(Delivery::default())),
        ("payloads", json!(Payload::default())),
        ("reload_verb", json!(Reload::default())),
        ("secondary", json!(Secondary::default())),
        ("other_form", json!(OtherForm::default())),
        ("deploys", json!(Device::default())),
        ("design", json!(Design::default())),
    ]
}

#[test]
fn the_engine_has_every_kind_and_default_that_the_schemas_of_parts_offer() {
    let gun = Schema::of(Target::Native, Kind::Item, &["GUN"]);
    let affix = Schema::of(Target::Native, Kind::Affix, &[]);
    let of_affixes = [("effects", json!(Payload::default())), ("conditions", json!(Proviso::default()))];
    for (key, defaults) in parts().into_iter().chain(of_affixes) {
        let whole = gun.field(key).or(affix.field(key)).unwrap();
        let part = if let Some(Shape::List { item, .. }) = whole.shapes.first() { item } else { whole };
        for member in part.members().iter().filter(|member| member.is_simulated) {
            let engine = defaults.get(&member.key).unwrap_or_else(|| panic!("{key}.{}", member.key));
            assert!(
                member.default.as_ref().is_none_or(|default| default == engine
                    || default.as_f64().is_some_and(|default| Some(default) == engine.as_f64())),
                "{key}.{}",
                member.key
            );
        }
        let Some(Shape::Choice(kinds)) = part.member("kind").and_then(|kind| kind.shapes.first()) else { continue };
        for (kind, _) in kinds {
            let value = if std::ptr::eq(part, whole) { json!({ "kind": kind }) } else { json!([{ "kind": kind }]) };
            let records = json!([super::gun(Target::Native, "x", json!({ key: value })), { "type": "affix", "id": "x", key: value }]);
            let project = project_of(Target::Native, &records.to_string());
            let read = format!(
                "{:?} {:?}",
                project.catalog().items["x"].gun.as_ref().unwrap().parts,
                project.catalog().affixes["x"]
            );
            assert!(read.to_lowercase().contains(&format!("kind: {},", kind.replace('_', ""))), "{key} {kind}");
        }
    }
}
