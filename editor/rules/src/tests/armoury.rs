//! Definitions with round numbers. No gun here misfires.

use crate::*;

fn item(id: &str, weight_g: f64, volume_ml: f64, flags: &[&str]) -> Item {
    Item {
        id: id.into(),
        name: id.into(),
        weight_g,
        volume_ml,
        flags: flags.iter().map(|flag| (*flag).into()).collect(),
        ..Item::default()
    }
}

fn round(id: &str, recoil: f64, effects: &[&str]) -> Item {
    let damage = vec![Damage::new(DamageType::Bullet, 30.0)];
    let effects = effects.iter().map(|effect| (*effect).into()).collect();
    let ammo = Ammo {
        ammo_type: "calibre".into(),
        damage,
        range_m: 30.0,
        dispersion: 60.0,
        recoil,
        stack_size: 50,
        effects,
        ..Ammo::default()
    };
    Item { ammo: Some(ammo), ..item(id, 10.0, 100.0, &[]) }
}

fn room(rounds: u32) -> Option<Magazine> {
    Some(Magazine { capacities: vec![("calibre".into(), rounds)], rigid: true, ..Magazine::default() })
}

fn gun(skill: &str, dispersion: f64) -> Gun {
    Gun {
        skill: skill.into(),
        ammo_types: vec!["calibre".into()],
        dispersion,
        mod_slots: vec![("under".into(), 1)],
        ..Gun::default()
    }
}

fn guns() -> [Item; 4] {
    let loader = |skill| Gun {
        magazines: vec!["magazine".into()],
        min_cycle_recoil: 400.0,
        cycle_fault: Some("jam".into()),
        ..gun(skill, 480.0)
    };
    let burst = vec![FireMode { id: "BURST".into(), shots: 3 }];
    let bolt = Gun { manual_action_moves: Some(60), cycle_fault: Some("bolt".into()), ..gun("rifle", 140.0) };
    [
        Item { gun: Some(loader("pistol")), ..item("pistol", 800.0, 400.0, &["NEVER_JAMS"]) },
        Item { gun: Some(Gun { modes: burst, ..loader("smg") }), ..item("smg", 2200.0, 1200.0, &["NEVER_JAMS"]) },
        Item { gun: Some(bolt), magazine: room(5), ..item("rifle", 2950.0, 2000.0, &["NEVER_JAMS"]) },
        Item {
            gun: Some(gun("archery", 600.0)),
            ..item("bow", 700.0, 1500.0, &["NEVER_JAMS", "FIRE_TWOHAND", "RELOAD_AND_SHOOT"])
        },
    ]
}

fn blade(id: &str, weight_g: f64, length_mm: f64, damage: Damage) -> Item {
    Item { length_mm, melee_damage: vec![damage], ..item(id, weight_g, 1000.0, &[]) }
}

/// One millimetre of a material, over these parts.
fn armor(item: Item, material: &str, parts: &[BodyPart], coverage: f64, layer: Layer) -> Item {
    let covering = Covering { parts: parts.to_vec(), coverage, encumbrance: 10.0, ..Covering::default() };
    let armor = Armor { coverings: vec![covering], thickness_mm: 1.0, warmth: 5.0, layer, ..Armor::default() };
    Item { materials: vec![(material.into(), 1.0)], armor: Some(armor), ..item }
}

/// Every shield covers the whole body: 80% against blows and 40% against shots.
fn shield(id: &str, hold: ShieldHold, small: bool, guige: bool) -> Item {
    let mut item = armor(
        item(id, 4000.0, 10_000.0, &["SHIELD", "SHIELD_PROTECTION", "STURDY"]),
        "wood",
        BodyPart::ALL,
        60.0,
        Layer::Regular,
    );
    let covering = &mut item.armor.as_mut().unwrap().coverings[0];
    covering.melee_coverage = Some(80.0);
    covering.ranged_coverage = Some(40.0);
    let techniques = vec!["WBLOCK_2".into(), "bash".into()];
    let categories = vec!["SHIELD".into()];
    Item {
        shield: Some(Shield { hold, small, guige }),
        melee_damage: vec![Damage::new(DamageType::Bash, 8.0)],
        techniques,
        categories,
        ..item
    }
}

fn fault(id: &str, one_hand: f64) -> Fault {
    let method = MendingMethod {
        name: format!("clear {id}"),
        moves: 100,
        skills: vec![("rifle".into(), 0.0)],
        ..MendingMethod::default()
    };
    Fault {
        id: id.into(),
        name: id.into(),
        mend_on_fire: true,
        skill_speedup: true,
        one_hand_multiplier: Some(one_hand),
        methods: vec![method],
        ..Fault::default()
    }
}

pub(super) fn catalog() -> Catalog {
    let grip = GunMod { location: "under".into(), targets: vec!["rifle".into()], handling: 20.0, ..GunMod::default() };
    let sword = blade("sword", 1500.0, 1100.0, Damage::new(DamageType::Cut, 30.0));
    let mut backpack = armor(item("backpack", 1000.0, 3000.0, &[]), "wood", &[BodyPart::Torso], 0.0, Layer::Strapped);
    backpack.armor.as_mut().unwrap().hangs_back = true;
    backpack.see_through_pocket = Some(false);
    let others = [
        round("ball", 500.0, &[]),
        round("powder", 300.0, &["BLACKPOWDER"]),
        Item { magazine: room(10), ..item("magazine", 100.0, 100.0, &[]) },
        Item { gun_mod: Some(grip), ..item("foregrip", 200.0, 0.0, &["NEEDS_TWO_HANDS"]) },
        blade("knife", 200.0, 250.0, Damage::new(DamageType::Stab, 15.0)),
        Item { techniques: vec!["WBLOCK_3".into(), "cleave".into()], categories: vec!["SWORDS".into()], ..sword },
        blade("maul", 4000.0, 900.0, Damage::new(DamageType::Bash, 40.0)),
        Item { light: 100.0, ..item("torch", 200.0, 200.0, &[]) },
        Item {
            see_through_pocket: Some(true),
            ..armor(item("net", 100.0, 100.0, &[]), "wood", &[BodyPart::Torso], 0.0, Layer::Waist)
        },
        backpack,
        armor(item("plate", 5000.0, 5000.0, &["RIGID"]), "steel", BodyPart::ALL, 100.0, Layer::Outer),
        armor(item("cuirass", 5000.0, 5000.0, &["RIGID"]), "steel", &[BodyPart::Torso], 100.0, Layer::Regular),
        armor(item("left glove", 100.0, 100.0, &[]), "wood", &[BodyPart::ArmL, BodyPart::HandL], 100.0, Layer::Regular),
        armor(
            item("right glove", 100.0, 100.0, &[]),
            "wood",
            &[BodyPart::ArmR, BodyPart::HandR],
            100.0,
            Layer::Regular,
        ),
        armor(item("halo", 0.0, 0.0, &[]), "wood", &[BodyPart::Head], 0.0, Layer::Aura),
        shield("buckler", ShieldHold::Gripped, false, false),
        shield("riot", ShieldHold::Strapped, false, false),
        shield("kite", ShieldHold::Strapped, false, true),
        shield("targe", ShieldHold::Strapped, true, false),
        Item {
            shield: Some(Shield::default()),
            ..armor(item("briefcase", 2000.0, 9000.0, &[]), "wood", &[BodyPart::Torso], 30.0, Layer::Regular)
        },
    ];
    let technique = |id: &str, category: &str| Technique {
        id: id.into(),
        name: id.into(),
        categories: vec![category.into()],
        ..Technique::default()
    };
    let double = Bonus { multiplies: true, ..Bonus::new(BonusKind::Damage(DamageType::Cut), 2.0) };
    let cleave = Technique { needs_two_hands: true, bonuses: vec![double], ..technique("cleave", "SWORDS") };
    let guard = Technique {
        needs_two_hands: true,
        bonuses: vec![Bonus::new(BonusKind::Accuracy, 3.0)],
        ..technique("guard", "SWORDS")
    };
    let material = |blows: f64, bullets: f64| Material {
        resistances: [(DamageType::Bash, blows), (DamageType::Cut, blows), (DamageType::Bullet, bullets)].into(),
        chip_resistance: None,
    };
    Catalog {
        items: guns().into_iter().chain(others).map(|item| (item.id.clone(), item.into())).collect(),
        faults: [fault("bolt", 3.0), fault("jam", 2.0)].map(|fault| (fault.id.clone(), fault.into())).into(),
        materials: [("wood".into(), material(100.0, 2.0).into()), ("steel".into(), material(10.0, 10.0).into())].into(),
        techniques: [cleave, technique("bash", "SHIELD")]
            .map(|technique| (technique.id.clone(), technique.into()))
            .into(),
        martial_bonuses: [("guard".into(), guard.into())].into(),
        characters: [("average".into(), Character::default().into())].into(),
        default_rounds: [("calibre".into(), "ball".into())].into(),
        even_chance_errors: Vec::new(),
        ..Catalog::default()
    }
}
