use super::*;

#[test]
fn h1_there_is_one_slot_for_each_hand() {
    let mut range = Range::new();
    assert_eq!(range.try_after(&[take("knife"), take("riot"), take("torch")]).unwrap_err(), Denial::NoFreeHand);
    range.wielder.hands = 4;
    let slots = range.after(&[take("rifle"), take("sword")]).slots();
    let labels: Vec<_> = slots.iter().map(|slot| (slot.label.as_deref(), slot.supports)).collect();
    assert_eq!(
        labels,
        [(Some("rifle (2H)"), None), (Some("sword (2H) (OFF)"), None), (None, Some(0)), (None, Some(1))]
    );
}

#[test]
fn h2_changing_slot_is_free_and_only_the_active_slot_attacks() {
    let orders = [snap_shot(), Order::Change(Change::NextSlot), snap_shot()];
    let recording = Range::new().play(&[attacker(&[take("knife"), take("pistol")], &orders), target(25.0, &[])]);
    assert_eq!(denials(&recording), [Denial::NotAGun(named("knife"))]);
    assert_story(&recording, &[("Denied", 0), ("Changed", 0), ("Fired", 80)]);
}

#[test]
fn h3_an_off_hand_is_less_accurate_unless_ambidextrous() {
    let mut range = Range::new();
    let figures = |range: &Range, hand| {
        let loadout = range.after(&[take("pistol"), take("pistol"), Change::SelectSlot { hand }]);
        let shot = loadout.gun_figures().unwrap().widest_error(AimLevel::Precise);
        let throw = loadout.throw_figures().unwrap().widest_error(0.0, 5.0);
        [loadout.melee_figures(None).unwrap().accuracy.value(), shot.value(), throw.value()]
    };
    let [accuracy, shot, throw] = figures(&range, 0);
    let off_hand = figures(&range, 1);
    for (got, expected) in off_hand.into_iter().zip([accuracy - 2.0, shot * 1.5, throw * 1.5]) {
        assert_same(got, expected);
    }
    range.wielder.ambidextrous = true;
    assert_eq!(figures(&range, 1), [accuracy, shot, throw]);
    assert_eq!(range.after(&[take("knife"), take("knife"), Change::NextSlot]).label().unwrap(), "knife (1H)");
}

#[test]
fn h4_a_weapon_parries_from_an_idle_slot_with_half_its_bonus_in_an_off_hand() {
    let mut range = Range::new();
    let parried_share = |range: &Range, held: &[Change]| {
        let impacts = range.impacts(&[attacker(&[take("maul")], &[strike(None)]), target(1.0, held)], 20);
        let block = impacts[0].block.as_ref().unwrap();
        assert!(block.parry && block.item == named("sword"));
        block.points / impacts[0].incoming
    };
    // The score is strength 8 and the bonus. The curve gives 0.6025 at 18 and 0.8124 at 13.
    assert_near(parried_share(&range, &[take("sword"), take("knife"), Change::NextSlot]), 1.0 - 0.6025, 1e-3);
    assert_near(parried_share(&range, &[take("knife"), take("sword")]), 1.0 - 0.8135, 2e-3);
    range.wielder.ambidextrous = true;
    assert_near(parried_share(&range, &[take("knife"), take("sword")]), 1.0 - 0.6025, 1e-3);
}

#[test]
fn h5_recoil_carries_over_to_the_other_gun() {
    let range = Range::new();
    let aiming = |first: Order| {
        let orders = [
            first,
            Order::Change(Change::NextSlot),
            Order::Aim(Firing { aim: AimLevel::Precise, ..Firing::default() }),
        ];
        let story = story(&range.play(&[attacker(&[take("pistol"), take("pistol")], &orders), target(25.0, &[])]));
        story.last().filter(|(kind, _)| kind == "Aimed").map_or(0, |(_, moves)| *moves)
    };
    assert_eq!(aiming(Order::Aim(Firing { aim: AimLevel::Precise, ..Firing::default() })), 0);
    assert!(aiming(aimed_shot()) > 50);
}

#[test]
fn h6_a_light_shines_from_a_slot_dimly_from_a_net_and_not_from_a_pocket() {
    let range = Range::new();
    let stowed = |container: Option<&str>| Change::Stow { item: "torch".into(), container: container.map(Into::into) };
    let light =
        |last: &[Change]| range.after(&[&[wear("net"), wear("backpack"), take("torch")], last].concat()).light();
    assert_eq!(
        [light(&[]), light(&[stowed(Some("net"))]), light(&[stowed(Some("backpack"))]), light(&[stowed(None)])],
        [100.0, 30.0, 0.0, 0.0]
    );

    let in_the_dark = |held: &[Change], distance_m| {
        let scenario = Scenario { dark: true, ..scenario(&[attacker(held, &[snap_shot()]), target(distance_m, &[])]) };
        denials(&Recording::of(&range.simulate(scenario), Trial::default()))
    };
    assert_eq!(in_the_dark(&[take("pistol")], 3.0), [Denial::TooDark { sight_m: 2.0 }]);
    assert_eq!(in_the_dark(&[take("pistol"), take("torch")], 12.0), []);
    assert_eq!(in_the_dark(&[take("pistol"), take("torch")], 12.5), [Denial::TooDark { sight_m: 12.0 }]);
}
