use proofhouse_rules::{DamageType, Gear, Kit, RuleSet, ShieldHold, Size};

use super::*;

const GAMES: [Target; 3] = [Target::Cdda0F, Target::Cdda0H, Target::Cdda0I];

/// A child's field in 0.F, 0.H and 0.I.
fn resolved(parent: Value, mut child: Value, field: &str) -> [Value; 3] {
    child["copy-from"] = "parent".into();
    GAMES.map(|target| {
        let records = json!([gun(target, "parent", parent.clone()), gun(target, "child", child.clone())]);
        value_of(&project_of(target, &records.to_string()), "child", field)
    })
}

#[test]
fn of_several_ways_to_give_a_number_each_release_applies_its_own() {
    let dispersion = |child| resolved(json!({ "dispersion": 107 }), child, "dispersion");
    assert_eq!(dispersion(json!({ "dispersion": 200, "relative": { "dispersion": 3 } })), [110, 110, 200]);
    assert_eq!(dispersion(json!({ "dispersion": 200, "proportional": { "dispersion": 3 } })), [321, 321, 200]);
    assert_eq!(
        dispersion(json!({ "relative": { "dispersion": 3 }, "proportional": { "dispersion": 2 } })),
        [110, 110, 214]
    );
}

#[test]
fn factors_truncate_as_each_release_does() {
    let scaled = |old: i32, factor: Value| {
        resolved(json!({ "dispersion": old }), json!({ "proportional": { "dispersion": factor } }), "dispersion")
    };
    assert_eq!(scaled(107, json!(0.5)), [53, 53, 53]);
    assert_eq!(scaled(100, json!(1.15)), [114, 114, 114]);
    assert_eq!(scaled(100, json!(0.7)), [69, 70, 70]);
    assert_eq!(scaled(150, json!(2.0)), [299, 300, 300]);
    assert_eq!(scaled(150, json!(2)), [300, 300, 300]);
    assert_eq!(resolved(json!({}), json!({ "proportional": { "reload": 3 } }), "reload"), [300, 300, 300]);
}

#[test]
fn quantities_and_damage_change_in_their_own_terms() {
    assert_eq!(
        resolved(json!({ "weight": "1 kg" }), json!({ "relative": { "weight": "-200 g" } }), "weight"),
        ["800 g"; 3]
    );
    let parent = json!({ "ranged_damage": { "damage_type": "bullet", "amount": 25, "armor_penetration": 4 } });
    let scaled = resolved(
        parent.clone(),
        json!({ "proportional": { "ranged_damage": { "damage_type": "bullet", "amount": 0.9 } } }),
        "ranged_damage",
    );
    assert_eq!(scaled[0], json!({ "damage_type": "bullet", "amount": 22.5, "armor_penetration": 4 }));
    let outright =
        resolved(parent, json!({ "ranged_damage": { "damage_type": "bullet", "amount": 9 } }), "ranged_damage");
    assert_eq!(outright.map(|damage| damage["armor_penetration"].as_i64()), [Some(4), Some(4), None]);
    let edged = resolved(
        json!({ "melee_damage": { "bash": 5, "cut": 9 } }),
        json!({ "proportional": { "melee_damage": { "all": 1.5 } } }),
        "melee_damage",
    );
    assert_eq!(edged[2], json!({ "bash": 7, "cut": 13 }));
    assert_eq!(
        resolved(json!({ "to_hit": { "length": "long" } }), json!({ "relative": { "to_hit": 1 } }), "to_hit"),
        [json!({ "length": "long" }), json!({ "length": "long" }), json!(3)]
    );
}

#[test]
fn lists_extend_delete_and_merge_as_each_release_does() {
    let flags = resolved(
        json!({ "flags": ["A", "B"] }),
        json!({ "extend": { "flags": ["C"] }, "delete": { "flags": "A" } }),
        "flags",
    );
    assert!(flags.iter().all(|flags| *flags == json!(["B", "C"])));
    let techniques = |child| resolved(json!({ "techniques": ["A"] }), child, "techniques");
    assert_eq!(techniques(json!({ "techniques": ["B"] })), [json!(["A", "B"]), json!(["B"]), json!(["B"])]);
    assert_eq!(
        techniques(json!({ "extend": { "techniques": ["B"] } })),
        [json!(["A"]), json!(["A", "B"]), json!(["A", "B"])]
    );
}

#[test]
fn a_child_takes_its_parent_as_it_stands_and_waits_for_one_that_comes_later() {
    let record = |id, fields| gun(Target::Native, id, fields);
    let records = json!([
        record("waiting", json!({ "copy-from": "parent" })),
        record("parent", json!({ "dispersion": 100, "skill": "rifle" })),
        record("early", json!({ "copy-from": "parent" })),
        record("parent", json!({ "copy-from": "parent", "relative": { "dispersion": 5 } })),
        record("late", json!({ "copy-from": "parent" })),
        { "type": "ITEM", "subtypes": ["GUN"], "abstract": "parent", "dispersion": 1 },
    ]);
    let project = project_of(Target::Native, &records.to_string());
    assert_eq!(
        ["waiting", "early", "parent", "late"].map(|id| value_of(&project, id, "dispersion")),
        [105, 100, 105, 105]
    );
    assert_eq!(messages(&project), [""; 0]);
}

#[test]
fn a_chain_past_the_limit_has_one_finding() {
    let chain = |length: usize| {
        let link =
            |number: usize| json!({ "type": "ITEM", "id": number.to_string(), "copy-from": (number - 1).to_string() });
        let records: Value = std::iter::once(json!({ "type": "ITEM", "id": "0", "name": "root" }))
            .chain((1..=length).map(link))
            .collect();
        messages(&project_of(Target::Native, &records.to_string()))
    };
    assert!(chain(256).is_empty());
    assert!(matches!(&chain(900)[..], [only] if only.contains("256")));
}

#[test]
fn a_value_says_where_it_came_from() {
    let project = beside_starter(&gun(Target::Native, "mine", json!({ "copy-from": "compact_pistol" })).to_string());
    let working = |id, field| project.lookup(id).unwrap().1.working(field);
    assert_eq!(working("compact_pistol", "weight").unwrap(), "780 g × 0.75 = 585 g, from `service_pistol`");
    assert_eq!(
        working("mine", "dispersion").unwrap(),
        "480 + 120 = 600, from `service_pistol`, by way of `compact_pistol`"
    );
    assert_eq!(working("mine", "reload").unwrap(), "from `service_pistol`");
    assert_eq!(working("service_pistol", "reload"), None);
}

#[test]
fn swapping_materials_rescales_weight_by_density() {
    let material = |id, density| json!({ "type": "material", "id": id, "name": id, "density": density });
    let parent = json!({ "type": "ITEM", "id": "club", "name": "club", "weight": "1 kg", "material": [{ "type": "oak", "portion": 3 }, { "type": "iron" }] });
    let child = json!({ "type": "ITEM", "id": "heavy", "copy-from": "club", "replace_materials": { "oak": "iron" } });
    let project =
        project_of(Target::Native, &json!([material("oak", 1), material("iron", 5), parent, child]).to_string());
    assert_eq!(value_of(&project, "heavy", "weight"), "4 kg");
    assert_eq!(value_of(&project, "heavy", "material")[0]["type"], "iron");
}

#[test]
fn the_games_shapes_become_the_same_definitions() {
    let records = json!([
        { "type": "GENERIC", "id": "spear", "name": "spear", "weight": 900, "volume": 4, "cutting": 20, "flags": ["SPEAR", "LIGHT_8"] },
        { "type": "GUN", "abstract": "rifle_manual", "name": "manual" },
        { "type": "GUN", "id": "carbine", "copy-from": "rifle_manual", "name": "carbine", "ammo": "shot", "clip_size": 4 },
        { "type": "ARMOR", "id": "board", "name": "board", "covers": ["arm_l", "arm_r", "hand_l", "hand_r"], "sided": true,
          "flags": ["BELTED", "RESTRICT_HANDS", "BLOCK_WHILE_WORN"] },
        { "type": "ARMOR", "id": "guards", "name": "guards", "covers": ["ARMS"], "flags": ["BELTED", "BLOCK_WHILE_WORN"] },
    ]);
    let project = project_of(Target::Cdda0F, &records.to_string());
    let items = &project.catalog().items;
    let spear = &items["spear"];
    assert_eq!((spear.weight_g, spear.volume_ml, spear.length_mm, spear.light), (900.0, 1000.0, 100.0, 8.0));
    assert_eq!(spear.melee_damage[0].kind, DamageType::Stab);
    assert!(items["carbine"].gun.as_ref().unwrap().manual_template);
    assert_eq!(items["carbine"].magazine.as_ref().unwrap().capacities, [("shot".into(), 4)]);
    assert_eq!(items["board"].shield.map(|shield| (shield.hold, shield.small)), Some((ShieldHold::Strapped, false)));
    assert_eq!(["board", "guards"].map(|id| project.lookup(id).unwrap().1.group()), [Group::Shields, Group::Armor]);
}

#[test]
fn a_monster_stands_as_a_target_with_what_it_inherits() {
    let records = json!([
        { "type": "MONSTER", "id": "ghoul", "hp": 80, "dodge": 1, "volume": "62500 ml", "armor_cut": 5 },
        { "type": "MONSTER", "id": "brute", "copy-from": "ghoul", "proportional": { "hp": 1.5, "volume": 2 }, "armor": { "bullet": 7 } },
    ]);
    let project = project_of(Target::Cdda0I, &records.to_string());
    let brute = &project.catalog().characters["brute"];
    assert_eq!((brute.hit_points, brute.dodge, brute.size), (Some(120), Some(1.0), Size::Large));
    assert_eq!(
        brute.natural_armor,
        [(DamageType::Cut, 5.0), (DamageType::Stab, 4.0), (DamageType::Bullet, 7.0)].into()
    );
}

#[test]
fn a_modular_gun_comes_with_its_first_conversion_and_takes_magazines_by_flag() {
    let conversion = |id, calibre| {
        let well = json!([{ "pocket_type": "MAGAZINE_WELL", "flag_restriction": ["STURDY"] }]);
        json!({ "type": "ITEM", "subtypes": ["GUNMOD"], "id": id, "name": id, "location": "bore", "mod_targets": ["frame"], "ammo_modifier": calibre, "pocket_mods": well })
    };
    let magazine = |id: &str| json!({ "type": "ITEM", "subtypes": ["MAGAZINE"], "id": format!("my_{id}"), "copy-from": id, "flags": ["STURDY"] });
    let frame =
        gun(Target::Native, "frame", json!({ "skill": "rifle", "ammo": "NULL", "valid_mod_locations": [["bore", 1]] }));
    let records = json!([
        frame,
        conversion("long", "rifle_calibre"),
        conversion("short", "pistol_calibre"),
        magazine("rifle_magazine"),
        magazine("pistol_magazine")
    ]);
    let project = beside_starter(&records.to_string());
    let loaded = |mods: &[&str]| {
        let mut kit = Kit::new("frame");
        kit.mods.extend(mods.iter().map(ToString::to_string));
        let gear = Gear::from_kit(project.catalog(), &RuleSet::standard(), &kit).unwrap();
        (gear.round().unwrap().id.clone(), gear.capacity())
    };
    assert_eq!([loaded(&[]), loaded(&["short"])], [("rifle_ball".into(), 30), ("pistol_ball".into(), 15)]);
    assert_eq!(messages(&project), [""; 0]);
}

#[test]
fn a_mods_pocket_replaces_the_guns_magazine_well_or_fixed_magazine() {
    let gun_mod = |id, pocket| {
        json!({ "type": "ITEM", "subtypes": ["GUNMOD"], "id": id, "name": id, "location": "magazine",
            "mod_targets": ["rifle"], "integral_volume": "0 ml", "pocket_mods": [pocket] })
    };
    let rifle = |id, pocket| {
        let fields = json!({ "skill": "rifle", "ammo": ["rifle_calibre"], "valid_mod_locations": [["magazine", 1]], "pocket_data": [pocket] });
        gun(Target::Native, id, fields)
    };
    let tube =
        |rounds| json!({ "pocket_type": "MAGAZINE", "rigid": true, "ammo_restriction": { "rifle_calibre": rounds } });
    let well = |volume| json!({ "pocket_type": "MAGAZINE_WELL", "item_restriction": ["rifle_magazine"], "magazine_well": volume });
    let records = json!([
        rifle("with_tube", tube(5)),
        rifle("with_well", well("10 ml")),
        gun_mod("long_tube", tube(9)),
        gun_mod("deep_well", well("60 ml")),
    ]);
    let project = beside_starter(&records.to_string());
    let gear = |gun_id, mod_ids: &[&str]| {
        let mut kit = Kit::new(gun_id);
        kit.mods.extend(mod_ids.iter().map(ToString::to_string));
        Gear::from_kit(project.catalog(), &RuleSet::standard(), &kit).unwrap()
    };
    assert_eq!(gear("with_tube", &[]).capacity(), 5);
    assert_eq!(gear("with_tube", &["long_tube"]).capacity(), 9);
    assert_eq!(gear("with_well", &["long_tube"]).capacity(), 9);
    assert_eq!(gear("with_tube", &["deep_well"]).capacity(), 30);
    assert_eq!(gear("with_well", &[]).volume_ml() - gear("with_well", &["deep_well"]).volume_ml(), 50.0);
}

#[test]
fn a_monsters_size_follows_the_release() {
    let size = |target| {
        let project = project_of(target, r#"[{ "type": "MONSTER", "id": "tall", "volume": "90 L" }]"#);
        project.catalog().characters["tall"].size
    };
    assert_eq!([Target::Cdda0F, Target::Cdda0H].map(size), [Size::Large, Size::Medium]);
}
