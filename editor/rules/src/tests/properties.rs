//! What must hold of any loadout and any fight, tried on seeded random ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

type Dice = Xoshiro256PlusPlus;

fn any<T: Clone>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.random_range(0..choices.len())].clone()
}

fn any_change(dice: &mut Dice, range: &Range) -> Change {
    let item = any(dice, &range.catalog.items.keys().cloned().collect::<Vec<_>>());
    let hand = dice.random_range(0..5);
    let mode = any(dice, ShieldMode::ALL);
    let shield = any(dice, &["buckler", "riot", "kite", "targe"]).to_owned();
    match dice.random_range(0..13) {
        0 | 1 => take(&item),
        2 => Change::Take(Kit { hand: Some(hand), mode: Some(mode), ..Kit::new(shield) }),
        3 => take_in(&shield, mode),
        4 => Change::Wear { item },
        5 => Change::Drop { item, hand: None },
        6 => Change::Stow { item: any(dice, &[item, shield]), container: None },
        7 => Change::ShieldMode { item: shield, mode },
        8 => any(dice, &[Change::SelectSlot { hand }, Change::NextSlot]),
        9 => Change::Grip { grip: any(dice, &[ONE, TWO, AUTO]) },
        10 => any(dice, &[Change::BreakArm { hand }, Change::Occupy { hand, duty: Duty::Wheel }]),
        _ => Change::Restore { hand },
    }
}

#[test]
fn no_changes_give_two_active_shields_or_more_things_held_than_hands() {
    let mut range = Range::new();
    let mut dice = Dice::seed_from_u64(1);
    for _ in 0..400 {
        range.wielder.hands = dice.random_range(1..=4);
        let mut loadout = range.after(&[]);
        for _ in 0..60 {
            let _ = loadout.change(&range.catalog, &any_change(&mut dice, &range));
            let possessions = loadout.possessions();
            let is_active = |possession: &&Possession| {
                possession.gear.item().has_flag("SHIELD") && possession.shield_mode().is_some_and(ShieldMode::is_in_use)
            };
            assert!(possessions.iter().filter(is_active).count() <= 1);
            for (hand, slot) in loadout.slots().iter().enumerate() {
                let takes_hand = |possession: &&Possession| match possession.whereabouts {
                    Whereabouts::Hand(used_hand) | Whereabouts::Carried(used_hand) => used_hand == hand,
                    Whereabouts::Strapped(used_hand) => {
                        used_hand == hand && !possession.gear.item().shield.is_some_and(|shield| shield.small)
                    }
                    _ => false,
                };
                let uses = possessions.iter().filter(takes_hand).count()
                    + usize::from(slot.supports.is_some())
                    + usize::from(slot.broken || slot.duty.is_some());
                assert!(uses <= 1, "{loadout:#?}");
            }
        }
    }
}

#[test]
fn one_hand_is_never_better_than_two_at_equal_encumbrance() {
    let mut dice = Dice::seed_from_u64(2);
    for _ in 0..600 {
        let mut range = Range {
            rules: any(&mut dice, &[RuleSet::standard(), RuleSet::cdda_0f(), RuleSet::cdda_0h(), RuleSet::cdda_0i()]),
            ..Range::new()
        };
        let id = any(&mut dice, &["pistol", "smg", "rifle", "bow"]);
        let mut between = |low: f64, high: f64| dice.random_range(low..high);
        range.wielder = Character {
            strength: between(4.0, 20.0).round(),
            dexterity: between(4.0, 20.0).round(),
            skill: between(0.0, 10.0).round(),
            ..range.wielder
        };
        range.wielder.encumbrance.arms = between(0.0, 40.0).round();
        range.wielder.encumbrance.hands = between(0.0, 40.0).round();
        let item = range.item(id);
        item.weight_g = between(50.0, 9000.0);
        item.volume_ml = between(100.0, 5000.0);
        item.length_mm = between(100.0, 1500.0);
        item.melee_damage = vec![Damage::new(DamageType::Cut, between(1.0, 40.0))];
        let mut maybe = |low, high| Some(between(low, high)).filter(|_| between(0.0, 1.0) < 0.5);
        item.one_hand = OneHandFields {
            melee_time: maybe(1.0, 3.0),
            melee_damage: maybe(0.1, 1.0),
            dispersion: maybe(1.0, 3.0),
            recoil: maybe(1.0, 3.0),
            reload: maybe(1.0, 5.0),
        };
        let mods = if id == "rifle" && between(0.0, 1.0) < 0.5 { vec!["foregrip".into()] } else { Vec::new() };
        let kit = Change::Take(Kit { mods, ..Kit::new(id) });

        let costs = |grip| {
            let loadout = range.after(&[kit.clone(), Change::Grip { grip }]);
            let gun = loadout.gun_figures().unwrap();
            let blow = loadout.melee_figures(None).unwrap();
            let times = [
                gun.load_moves(3),
                gun.aim_moves(AimLevel::Careful),
                gun.cycle_moves.clone(),
                gun.pull_moves.clone(),
                blow.moves.clone(),
            ];
            let others = [
                gun.widest_error(AimLevel::Careful),
                gun.kick.clone(),
                0.0 - blow.mean_damage(DamageType::Cut),
                0.0 - &blow.accuracy,
            ];
            let denied = [gun.denial.is_some(), blow.denial.is_some()].map(|is_denied| f64::from(u8::from(is_denied)));
            times.iter().chain(&others).map(Figure::value).chain(denied).collect::<Vec<_>>()
        };
        let one_hand_costs = costs(ONE);
        let two_hand_costs = costs(TWO);
        assert!(
            one_hand_costs.iter().zip(&two_hand_costs).all(|(one_handed, two_handed)| one_handed >= two_handed),
            "{one_hand_costs:?} against {two_hand_costs:?} for {:?}",
            range.catalog.items[id]
        );
    }
}

const SPARE_ROUNDS: u32 = 12;

/// A few actors in a small space with any orders at all, under the standard rules.
fn any_fights(seed: u64, mut check: impl FnMut(&Scenario, &Recording)) {
    let mut range = Range::new();
    let mut dice = Dice::seed_from_u64(seed);
    range.item("pistol").flags.clear();
    for number in 0..300 {
        let any_place = |dice: &mut Dice| Point::new(dice.random_range(0..12).into(), dice.random_range(0..4).into());
        let any_order = |dice: &mut Dice| {
            let firing = Firing {
                aim: any(dice, AimLevel::ALL),
                volley: any(dice, &[Volley::Single, Volley::Burst, Volley::Magazine]),
                ..Firing::default()
            };
            let watch = Overwatch {
                arc_degrees: 360.0,
                volley: firing.volley,
                aim: firing.aim,
                moves: Some(900),
                ..Overwatch::default()
            };
            let change = any(
                dice,
                &[Change::BreakArm { hand: 0 }, take("buckler"), Change::NextSlot, Change::Grip { grip: ONE }],
            );
            let walk = Order::Move { to: any_place(dice) };
            let wait = Order::Wait { moves: dice.random_range(0..300) };
            let others =
                [Order::Reload, Order::Mend, strike(None), Order::Throw(Striking::default()), Order::Change(change)];
            let other = any(dice, &others);
            any(
                dice,
                &[
                    Order::Fire(firing.clone()),
                    Order::Engage(firing),
                    Order::Overwatch(watch),
                    Order::Overwatch(watch),
                    walk.clone(),
                    walk,
                    wait,
                    other,
                ],
            )
        };
        let actor = |index: usize| {
            let round = Some(any(&mut dice, &["ball", "ball", "powder"]).into());
            let kit = Kit {
                spare_rounds: Some(SPARE_ROUNDS),
                round,
                ..Kit::new(any(&mut dice, &["pistol", "smg", "rifle", "bow"]))
            };
            let start = Actor::new(index.to_string(), ["blue", "red"][index % 2], any_place(&mut dice));
            Actor {
                holds: vec![kit],
                reflexes: Some(dice.random_range(2..20).into()),
                orders: (0..5).map(|_| any_order(&mut dice)).collect(),
                ..start
            }
        };
        let scenario = Scenario { limit_moves: 3000, ..scenario(&(0..5).map(actor).collect::<Vec<_>>()) };
        check(&scenario, &Recording::of(&range.simulate(scenario.clone()), Trial::new(seed, number)));
    }
}

#[test]
fn rounds_are_conserved() {
    any_fights(3, |scenario, recording| {
        for ((actor, state), tally) in scenario.actors.iter().zip(&recording.actors).zip(&recording.outcome.tallies) {
            let loaded = if actor.holds[0].item == "bow" { 0 } else { state.loadout.possessions()[0].gear.capacity() };
            assert_eq!(
                state.things[0].rounds + state.things[0].spare_rounds.unwrap() + tally.shots as u32,
                loaded + SPARE_ROUNDS
            );
        }
    });
}

#[test]
fn damage_stays_within_a_fifth_and_a_stray_keeps_its_roll() {
    let mut strays = 0;
    any_fights(4, |_, recording| {
        for event in recording.events.iter().filter(|event| matches!(event.what, Happening::Fired { .. })) {
            let flight = &flights(event)[0];
            let roll = event.rolls.iter().find(|roll| roll.kind == RollKind::DamageFactor).unwrap();
            assert!((0.8..=1.2).contains(&roll.value));
            assert_same(flight.damage, 30.0 * roll.value);
            if let Some(impact) = flight.landing.impact() {
                assert_same(impact.incoming, flight.damage);
            }
            strays += usize::from(matches!(flight.landing, Landing::Stray(_) | Landing::Friend(_)));
        }
    });
    assert!(strays > 100, "{strays}");
}

#[test]
fn a_reaction_never_outlasts_its_round() {
    let mut reactions = 0;
    any_fights(5, |_, recording| {
        for (index, reaction) in
            recording.events.iter().enumerate().filter(|(_, event)| matches!(event.what, Happening::Reacted { .. }))
        {
            let round_end = ((reaction.at_moves - reaction.moves) / 600 + 1) * 600;
            let later_events =
                recording.events[index + 1..].iter().filter(|event| event.actor == reaction.actor && event.moves > 0);
            let mut clock = reaction.at_moves;
            let mut has_fired = false;
            // The reaction is the mending, the pull and the rest of its burst, with nothing between.
            for event in later_events {
                let is_shot = matches!(event.what, Happening::Fired { .. } | Happening::Misfired { .. });
                let belongs = if has_fired {
                    is_shot && event.moves == 8
                } else {
                    is_shot || matches!(event.what, Happening::Mended { .. })
                };
                if !belongs || event.at_moves - event.moves != clock {
                    break;
                }
                clock = event.at_moves;
                has_fired = has_fired || is_shot;
            }
            assert!(clock <= round_end, "{reaction:?} ends at {clock}");
            reactions += usize::from(has_fired);
        }
    });
    assert!(reactions > 100, "{reactions}");
}
