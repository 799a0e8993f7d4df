use super::*;

fn label(loadout: &Loadout) -> String {
    loadout.label().unwrap()
}

#[test]
fn g1_a_broken_arm_a_load_the_wheel_or_reins_take_a_hand() {
    let range = Range::new();
    let duty = |duty| Change::Occupy { hand: 1, duty };
    for change in [Change::BreakArm { hand: 1 }, take("briefcase"), take("riot"), duty(Duty::Wheel), duty(Duty::Reins)]
    {
        assert_eq!(label(&range.after(&[take("rifle"), change.clone()])), "rifle (1H)", "{change:?}");
        let forced = range.try_after(&[take("rifle"), change, Change::Grip { grip: TWO }]);
        assert_eq!(forced.unwrap_err(), Denial::NoFreeHand);
    }
}

#[test]
fn g2_strength_limits_each_grip() {
    let mut range = Range::new();
    let denial = |range: &mut Range, weight_g, grip| {
        range.item("maul").weight_g = weight_g;
        range.holding("maul", grip).melee_figures(None).unwrap().denial
    };
    // At strength 8: 4.8 kg in one hand, 20 kg in two.
    assert_eq!(denial(&mut range, 4800.0, ONE), None);
    let too_heavy = Denial::TooHeavy { item: named("maul"), grip: Grip::OneHand, weight_g: 4900.0, limit_g: 4800.0 };
    assert_eq!(denial(&mut range, 4900.0, ONE), Some(too_heavy));
    assert_eq!(denial(&mut range, 20_000.0, TWO), None);
    assert!(matches!(denial(&mut range, 20_001.0, TWO), Some(Denial::TooHeavy { grip: Grip::TwoHands, .. })));
    range.item("maul").min_strength = 9.0;
    assert!([ONE, TWO].iter().all(|grip| matches!(denial(&mut range, 100.0, *grip), Some(Denial::TooWeak { .. }))));
}

#[test]
fn g2_flags_lift_or_add_limits_and_a_refused_grip_keeps_its_numbers() {
    let mut range = Range::new();
    range.item("rifle").weight_g = 90_000.0;
    range.item("rifle").flags.insert("MOUNTED_GUN".into());
    assert_eq!(range.holding("rifle", ONE).gun_figures().unwrap().denial, None);
    range.item("knife").flags.insert("ALWAYS_TWOHAND".into());
    assert_eq!(
        range.holding("knife", ONE).melee_figures(None).unwrap().denial,
        Some(Denial::AlwaysTwoHands(named("knife")))
    );

    let bow = range.holding("bow", ONE);
    assert_eq!(bow.melee_figures(None).unwrap().denial, None);
    assert_eq!(bow.gun_figures().unwrap().denial, Some(Denial::FiresWithTwoHands(named("bow"))));
    assert_same(bow.gun_figures().unwrap().dispersion.value(), (600.0 + 60.0) * 2.0);
    let recording = range.play(&[attacker(&[take("bow"), take("briefcase")], &[snap_shot()]), target(5.0, &[])]);
    assert_eq!(denials(&recording), [Denial::FiresWithTwoHands(named("bow"))]);
}

#[test]
fn g3_the_default_grip_is_two_hands_only_if_one_costs_something_and_follows_the_hands() {
    let range = Range::new();
    assert_eq!(label(&range.holding("knife", AUTO)), "knife (1H)");
    assert_eq!(label(&range.holding("sword", AUTO)), "sword (2H)");
    assert_eq!(label(&range.holding("knife", TWO)), "knife (2H)");
    assert_eq!(label(&range.holding("sword", ONE)), "sword (1H)");
    let orders = [
        Order::Change(take("briefcase")),
        Order::Wait { moves: 100 },
        Order::Change(Change::Drop { item: "briefcase".into(), hand: None }),
    ];
    let simulation = range.simulate(scenario(&[attacker(&[take("sword")], &orders)]));
    let mut fight = simulation.start(Trial::default());
    let labels = [0, 60, 200].map(|moves| {
        fight.advance_to(moves);
        label(fight.world().actor(ActorId(0)).unwrap().loadout())
    });
    assert_eq!(labels, ["sword (2H)", "sword (1H)", "sword (2H)"]);
}

#[test]
fn g4_the_label_names_grip_and_hand_and_is_yellow_under_a_penalty() {
    let slots = Range::new().after(&[take("knife"), take("sword")]).slots();
    let shown: Vec<_> = slots.iter().map(|slot| (slot.label.as_deref().unwrap(), slot.penalised)).collect();
    assert_eq!(shown, [("knife (1H)", false), ("sword (1H) (OFF)", true)]);
    assert!(!Range::new().holding("sword", TWO).slots()[0].penalised);
}

#[test]
fn g5_one_hand_feels_twice_the_lower_side_and_each_of_two_things_its_own() {
    let range = Range::new();
    let felt = |changes: &[Change]| {
        let loadout = range.after(&[&[wear("right glove"), take("sword")], changes].concat());
        let wielded = loadout.wielded().unwrap();
        (wielded.arm_encumbrance(), wielded.hand_encumbrance())
    };
    assert_eq!(felt(&[]), (10.0, 10.0));
    assert_eq!(felt(&[Change::Grip { grip: ONE }]), (0.0, 0.0));
    assert_eq!(felt(&[Change::BreakArm { hand: 1 }]), (20.0, 20.0));
    assert_eq!(felt(&[take("knife")]), (20.0, 20.0));
    assert_eq!(felt(&[take("knife"), Change::NextSlot]), (0.0, 0.0));
}

#[test]
fn g6_each_multiplier_acts_on_its_own_figure() {
    let mut range = Range::new();
    let authored = OneHandFields {
        melee_time: Some(1.5),
        melee_damage: Some(0.6),
        dispersion: Some(1.25),
        recoil: Some(3.0),
        reload: Some(2.5),
    };
    range.item("rifle").one_hand = authored;
    range.item("sword").one_hand = authored;
    let [one_handed, two_handed] = [ONE, TWO].map(|grip| range.holding("rifle", grip).gun_figures().unwrap());
    assert_eq!((two_handed.dispersion.value(), one_handed.dispersion.value()), (200.0, 250.0));
    assert_same(one_handed.kick.value(), 3.0 * two_handed.kick.value());
    assert_eq!((two_handed.reload_moves.value(), one_handed.reload_moves.value()), (100.0, 250.0));
    // Item time 65 + 16 + 25 = 106; half is 53; at skill 0 and dexterity 8 a blow takes 53 + 53 − 4.
    let [one_handed, two_handed] = [ONE, TWO].map(|grip| range.holding("sword", grip).melee_figures(None).unwrap());
    assert_eq!((two_handed.moves.value(), one_handed.moves.value()), (102.0, 153.0));
    assert_same(one_handed.mean_damage(DamageType::Cut).value(), 30.0 * 0.8 * 0.6);
}

#[test]
fn g6_dispersion_scales_the_whole_error_and_damage_is_scaled_after_armour() {
    let mut range = Range::new();
    let error = |range: &Range, grip| {
        let recording =
            range.play(&[attacker(&[take("rifle"), Change::Grip { grip }], &[snap_shot()]), target(5.0, &[])]);
        recording.events[0].rolls.iter().find(|roll| roll.kind == RollKind::Error).unwrap().value
    };
    assert_same(error(&range, ONE), 2.0 * error(&range, TWO));

    range.item("sword").one_hand.melee_damage = Some(0.5);
    let events = range.events(
        scenario(&[
            attacker(&[take("sword"), Change::Grip { grip: ONE }], &[strike(None)]),
            target(1.0, &[wear("plate")]),
        ]),
        50,
    );
    let plain =
        events.iter().filter(|event| matches!(event.what, Happening::Struck { critical: false, .. })).flat_map(impacts);
    // (30 − 10) × 0.8 × 0.5; halving before armour would leave 4.
    assert_eq!(plain.map(|impact| impact.dealt).collect::<std::collections::BTreeSet<_>>(), [8].into());
}

#[test]
fn g7_absent_multipliers_are_derived_by_tier() {
    let mut range = Range::new();
    let tiers = |range: &Range, id: &str| {
        let OneHand { melee_time, melee_damage, dispersion, recoil, reload } =
            *Gear::from_kit(&range.catalog, &range.rules, &Kit::new(id)).unwrap().one_hand();
        assert!(melee_time.derived && dispersion.derived && dispersion.value == recoil.value);
        ((dispersion.value, reload.value), (melee_time.value, melee_damage.value))
    };
    assert_eq!(["pistol", "smg", "rifle"].map(|id| tiers(&range, id).0), [(1.1, 2.0), (1.5, 4.0), (2.0, 4.0)]);
    assert_eq!(["knife", "sword", "maul"].map(|id| tiers(&range, id).1), [(1.0, 1.0), (1.1, 0.9), (2.0, 0.5)]);
    range.item("pistol").weight_g = 2001.0;
    range.gun("pistol").magazines = Vec::new();
    range.item("pistol").magazine = range.catalog.items["rifle"].magazine.clone();
    assert_eq!(tiers(&range, "pistol").0, (2.0, 4.0));
    range.item("sword").length_mm = 899.0;
    assert_eq!(tiers(&range, "sword").1, (1.0, 1.0));
    range.item("knife").flags.insert("ALWAYS_TWOHAND".into());
    assert_eq!(tiers(&range, "knife").1, (2.0, 0.5));
    range.item("smg").one_hand.recoil = Some(1.2);
    assert!(!Gear::from_kit(&range.catalog, &range.rules, &Kit::new("smg")).unwrap().one_hand().recoil.derived);
}

#[test]
fn g8_a_forward_grip_does_nothing_in_one_hand_but_still_weighs() {
    let range = Range::new();
    let fitted = |grip| {
        range.after(&[Change::Take(Kit { mods: vec!["foregrip".into()], ..Kit::new("rifle") }), Change::Grip { grip }])
    };
    let kick = |loadout: Loadout| loadout.gun_figures().unwrap().kick.value();
    assert!(kick(fitted(TWO)) < 0.5 * kick(range.holding("rifle", TWO)));
    assert_eq!(kick(fitted(ONE)), kick(range.holding("rifle", ONE)));
    assert_eq!(fitted(ONE).possessions()[0].gear.weight_g(), 2950.0 + 50.0 + 200.0);
}

#[test]
fn g9_techniques_and_bonuses_can_need_two_hands_or_a_category() {
    let mut range = Range::new();
    let cleave = |range: &Range, id, grip| range.holding(id, grip).melee_figures(Some("cleave")).unwrap();
    assert_same(cleave(&range, "sword", TWO).mean_damage(DamageType::Cut).value(), 30.0 * 0.8 * 2.0);
    let needs = |need| Some(Denial::TechniqueNeeds { technique: named("cleave"), need });
    assert_eq!(cleave(&range, "sword", ONE).denial, needs(TechniqueNeed::TwoHands));
    range.wielder.techniques.push("cleave".into());
    assert_eq!(cleave(&range, "maul", TWO).denial, needs(TechniqueNeed::Category(vec!["SWORDS".into()])));

    range.wielder.martial_bonuses.push("guard".into());
    let accuracy = |id, grip| range.holding(id, grip).melee_figures(None).unwrap().accuracy.value();
    assert_eq!([accuracy("sword", TWO), accuracy("sword", ONE), accuracy("maul", TWO)], [5.0, 2.0, 2.0]);
}
