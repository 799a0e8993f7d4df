use super::*;

const TRIALS: u64 = 3000;

fn met_shield(impact: &Impact) -> bool {
    impact.absorbed.iter().any(|layer| layer.shield)
}

fn facing(degrees: f64, distance_m: f64, setup: &[Change]) -> Actor {
    Actor { facing_degrees: Some(degrees), ..target(distance_m, setup) }
}

/// The hits on the torso of a shot from 3 m. The bearer faces the shooter at 180°.
fn shots_at(range: &Range, degrees: f64, setup: &[Change]) -> Vec<Impact> {
    let impacts = range.impacts(&[attacker(&[take("rifle")], &[aimed_shot()]), facing(degrees, 3.0, setup)], TRIALS);
    impacts.into_iter().filter(|impact| impact.part == BodyPart::Torso).collect()
}

#[test]
fn each_mode_needs_the_right_make() {
    let range = Range::new();
    let modes = |id: &str| {
        ShieldMode::ALL
            .iter()
            .filter(|mode| range.try_after(&[take_in(id, **mode)]).is_ok())
            .map(|mode| mode.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(modes("buckler"), ["gripped", "carried"]);
    assert_eq!(modes("riot"), ["strapped", "carried"]);
    assert_eq!(modes("kite"), ["strapped", "hands-free", "on the back"]);
    let why = range.try_after(&[take_in("riot", ShieldMode::OnBack)]).unwrap_err();
    assert_eq!(
        why,
        Denial::WrongShieldMode { item: named("riot"), mode: ShieldMode::OnBack, why: ShieldProblem::NoGuige }
    );
}

#[test]
fn changing_mode_takes_a_hundred_moves_and_decides_whether_a_hand_is_taken() {
    let range = Range::new();
    let mut loadout = range.after(&[take("sword"), take("kite")]);
    assert_eq!(loadout.label().unwrap(), "sword (1H)");
    for mode in [ShieldMode::HandsFree, ShieldMode::OnBack] {
        assert_eq!(loadout.change(&range.catalog, &Change::ShieldMode { item: "kite".into(), mode }), Ok(100));
        assert_eq!(loadout.label().unwrap(), "sword (2H)");
    }
    let beside = |shield| range.after(&[take("sword"), shield]).label().unwrap();
    assert_eq!(
        [take("buckler"), take_in("riot", ShieldMode::Carried), take("targe")].map(beside),
        ["sword (1H)", "sword (1H)", "sword (2H)"]
    );
}

#[test]
fn modes_take_wear_slots() {
    let mut range = Range::new();
    let clash = |range: &Range, changes: &[Change]| range.try_after(changes).err();
    let conflict = |item, other, slot| Some(Denial::WearConflict { item: named(item), other: named(other), slot });
    let on_back = take_in("kite", ShieldMode::OnBack);
    assert_eq!(clash(&range, &[wear("backpack"), on_back]), conflict("kite", "backpack", WearSlot::HangingBack));
    assert_eq!(clash(&range, &[wear("backpack"), take("kite")]), None);
    range.item("net").armor.as_mut().unwrap().hangs_front = true;
    range.item("left glove").armor.as_mut().unwrap().layer = Layer::Strapped;
    assert_eq!(clash(&range, &[wear("net"), take("kite")]), conflict("kite", "net", WearSlot::HangingFront));
    assert!(clash(&range, &[wear("net"), take_in("kite", ShieldMode::HandsFree)]).is_some());
    assert_eq!(clash(&range, &[wear("net"), take("riot")]), None);
    assert_eq!(
        clash(&range, &[wear("left glove"), take("riot")]),
        conflict("riot", "left glove", WearSlot::Strapped(BodyPart::ArmL))
    );
    assert_eq!(clash(&range, &[wear("left glove"), take("buckler")]), None);
}

#[test]
fn each_mode_protects_its_own_arc() {
    let range = Range::new();
    let met = |degrees, shield: Change| share(&shots_at(&range, degrees, &[shield]), met_shield);
    assert_near(met(180.0 - 59.0, take("kite")), 0.4, 0.04);
    assert_eq!(met(180.0 - 61.0, take("kite")), 0.0);
    assert_near(met(180.0, take("buckler")), 0.4, 0.04);
    assert_near(met(180.0, take_in("kite", ShieldMode::HandsFree)), 0.2, 0.04);
    assert_near(met(59.0, take_in("kite", ShieldMode::OnBack)), 0.4, 0.04);
    assert_eq!(met(180.0, take_in("kite", ShieldMode::OnBack)), 0.0);
    assert_eq!(met(180.0, take_in("riot", ShieldMode::Carried)), 0.0);
    assert_eq!(range.after(&[take_in("kite", ShieldMode::OnBack)]).shield_coverage(BodyPart::Head), (0.0, 0.0));
}

#[test]
fn s1_the_shield_layer_lies_between_strapped_and_aura_and_adds_no_encumbrance() {
    let range = Range::new();
    let gripped = range.after(&[wear("backpack"), take("buckler"), wear("halo")]);
    let layers: Vec<_> = gripped.layers().iter().map(|(layer, gear)| (*layer, gear.item().id.clone())).collect();
    assert_eq!(
        layers,
        [(Layer::Aura, "halo".into()), (Layer::Shield, "buckler".into()), (Layer::Strapped, "backpack".into())]
    );
    assert_eq!(gripped.encumbrance(BodyPart::ArmL), 0.0);
    assert!(range.after(&[take("buckler"), Change::Drop { item: "buckler".into(), hand: None }]).layers().is_empty());
    let strapped = range.after(&[take("targe")]);
    assert_eq!(
        [BodyPart::ArmL, BodyPart::HandL, BodyPart::ArmR, BodyPart::Torso].map(|part| strapped.encumbrance(part)),
        [10.0, 10.0, 0.0, 0.0]
    );
}

#[test]
fn s2_shield_protection_skips_weather_allows_rigid_armour_and_costs_accuracy() {
    let mut range = Range::new();
    range.item("kite").flags.insert("RIGID".into());
    let exposure = range.after(&[wear("plate"), take("kite")]).exposure();
    assert_eq!(
        (exposure.counted, exposure.left_out, exposure.warmth),
        (vec!["plate".into()], vec!["kite".into()], 5.0)
    );
    assert!(matches!(range.try_after(&[wear("plate"), wear("cuirass")]), Err(Denial::WearConflict { .. })));

    // 4 kg × 0.25 + 10 L × 0.05.
    let lost = |range: &Range, shield| {
        2.0 - range.after(&[take("knife"), shield]).melee_figures(None).unwrap().accuracy.value()
    };
    let modes = [
        take("buckler"),
        take("targe"),
        take_in("kite", ShieldMode::HandsFree),
        take_in("kite", ShieldMode::OnBack),
        take_in("riot", ShieldMode::Carried),
    ];
    assert_eq!(modes.map(|shield| lost(&range, shield)), [1.5, 1.5, 1.5, 0.0, 0.0]);
    range.item("kite").weight_g = 30_000.0;
    assert_eq!(lost(&range, take("kite")), 4.0);
}

#[test]
fn s3_only_one_shield_is_in_use() {
    let range = Range::new();
    for second in [take("riot"), take("targe"), take_in("kite", ShieldMode::HandsFree)] {
        assert_eq!(range.try_after(&[take("buckler"), second]).unwrap_err(), Denial::SecondShield(named("buckler")));
    }
    for spare in [take_in("kite", ShieldMode::OnBack), take_in("riot", ShieldMode::Carried), take("briefcase")] {
        assert!(range.try_after(&[take("buckler"), spare]).is_ok());
    }
}

#[test]
fn s4_a_shield_applies_by_coverage_absorbs_by_material_and_never_also_blocks() {
    let range = Range::new();
    let blows = range.impacts(&[attacker(&[take("sword")], &[strike(None)]), target(1.0, &[take("riot")])], TRIALS);
    let blows: Vec<_> = blows.into_iter().filter(|impact| impact.part == BodyPart::Torso).collect();
    assert_near(share(&blows, met_shield), 0.8, 0.05);
    assert!(blows.iter().all(|blow| if met_shield(blow) {
        blow.dealt == 0 && blow.block.is_none()
    } else {
        blow.block.is_some()
    }));
    let shots = shots_at(&range, 180.0, &[take("riot")]);
    assert!(shots.iter().all(|shot| shot.block.is_none()));
    for shot in shots.iter().filter(|shot| met_shield(shot)) {
        assert_same(shot.absorbed[0].points, 2.0);
    }
}

#[test]
fn s4_a_shield_that_is_shot_through_wears_out() {
    let mut range = Range::new();
    range.wielder.hit_points = Some(1_000_000);
    let engage = Order::Engage(Firing { aim: AimLevel::Precise, ..Firing::default() });
    let scenario = Scenario {
        limit_moves: 200_000,
        ..scenario(&[attacker(&[take("pistol")], &[engage]), target(3.0, &[take("riot")])])
    };
    let recording = Recording::of(&range.simulate(scenario), Trial::default());
    let levels = recording.events.iter().filter_map(|event| {
        if let Happening::WoreOut { wear, destroyed, .. } = event.what { Some((wear, destroyed)) } else { None }
    });
    assert_eq!(levels.collect::<Vec<_>>(), [(1, false), (2, false), (3, false), (4, false), (4, true)]);
    assert_eq!(recording.actors[1].loadout.possessions()[0].whereabouts, Whereabouts::Gone);
}

#[test]
fn s5_only_a_flagged_shield_stops_liquids_and_by_its_coverage() {
    let mut range = Range::new();
    let stopped = |range: &Range| {
        let spits =
            range.impacts(&[attacker(&[], &[Order::Spit(Striking::default())]), target(3.0, &[take("riot")])], TRIALS);
        share(&spits.into_iter().filter(|spit| spit.part == BodyPart::Torso).collect::<Vec<_>>(), |spit| {
            spit.dealt == 0
        })
    };
    assert_eq!(stopped(&range), 0.0);
    range.item("riot").flags.insert("SHIELD_FROM_LIQUIDS".into());
    assert_near(stopped(&range), 0.6, 0.05);
}

#[test]
fn s6_a_shield_bashes_from_its_slot_and_a_strapped_one_does_nothing_else() {
    let range = Range::new();
    let denial = |weapon, shield, technique| {
        range
            .after(&[take(weapon), take(shield), Change::SelectSlot { hand: 1 }])
            .melee_figures(technique)
            .unwrap()
            .denial
    };
    assert_eq!(denial("knife", "buckler", Some("bash")), None);
    assert_eq!(denial("knife", "riot", Some("bash")), None);
    assert_eq!(denial("knife", "riot", None), Some(Denial::OnlyBashes(named("riot"))));
    assert_eq!(denial("knife", "targe", Some("bash")), None);
    assert_eq!(denial("sword", "targe", Some("bash")), Some(Denial::HandUnavailable(HandProblem::SupportsGrip)));
    assert_eq!(
        range.after(&[take("knife"), take("riot")]).melee_figures(Some("bash")).unwrap_err(),
        Denial::UnknownTechnique("bash".into())
    );
}

#[test]
fn s6_a_strapped_shields_coverage_is_halved_while_it_bashes() {
    let range = Range::new();
    let bearer =
        Actor { orders: vec![strike(Some("bash"))], ..target(1.0, &[take("riot"), Change::SelectSlot { hand: 1 }]) };
    let events = range.events(
        scenario(&[attacker(&[take("pistol")], &[snap_shot(), Order::Wait { moves: 600 }, snap_shot()]), bearer]),
        30,
    );
    let chances = |during: bool| {
        let shots = events.iter().filter(|event| event.actor == ActorId(0) && (event.at_moves == 80) == during);
        shots.flat_map(|event| &event.rolls).find(|roll| roll.kind == RollKind::ShieldCoverage).unwrap().under
    };
    assert_eq!((chances(true), chances(false)), (Some(0.2), Some(0.4)));
}
