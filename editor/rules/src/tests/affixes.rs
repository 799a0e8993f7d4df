//! Rules W5 and W6, on the starter set's affixes.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::workshop::*;
use super::*;

fn with(affix: &str) -> Range {
    workshop(json!({ "affixes": [affix] }))
}

fn shots(count: usize) -> Scenario {
    stage(&vec![aimed_shot(); count], &[])
}

fn adding(mut range: Range, affixes: &[Value]) -> Range {
    for (number, affix) in affixes.iter().enumerate() {
        let id = format!("added {number}");
        range.catalog.affixes.insert(id.clone(), Affix { id: id.clone(), name: id.clone(), ..read(affix) }.into());
        range.gun("piece").affixes.push(id);
    }
    range
}

#[test]
fn ricochet_bounces_once_at_sixty_percent() {
    let mut scenario = stage(&[aimed_shot()], &[[4.0, 4.0]]);
    scenario.cover.push(Barrier { from: Point::new(3.0, -1.0), to: Point::new(5.0, 1.0), coverage: 100.0 });
    let range = with("ricochet");
    assert_near(range.rounds_on(&scenario, 2) / range.hits_on(&scenario, 2), 0.6, 0.08);
    assert_same(plain().hits_on(&scenario, 2), 0.0);
}

#[test]
fn bloom_leaves_a_hazard_for_three_seconds() {
    let beside = stage(&[aimed_shot()], &[[6.0, 1.5], [6.0, -3.0]]);
    assert_near(with("bloom").hits_on(&beside, 2), 3.0, 0.2);
    assert_eq!([with("bloom").hits_on(&beside, 3), plain().hits_on(&beside, 2)], [0.0; 2]);
}

#[test]
fn accuse_is_collected_once_and_only_by_another_weapon() {
    let range = with("accuse");
    assert_near(range.dealt_to(&shots(2), 1), plain().dealt_to(&shots(2), 1), 0.01);
    let mut pair = stage(&[aimed_shot(), Order::Change(Change::NextSlot), aimed_shot(), aimed_shot()], &[]);
    pair.actors[0].ambidextrous = Some(true);
    pair.actors[1].at = Point::new(2.0, 0.0);
    pair.actors[0].setup.push(Change::Take(Kit { hand: Some(1), ..Kit::new("pistol") }));
    pair.actors[0].setup.push(Change::SelectSlot { hand: 0 });
    assert_near(range.dealt_to(&pair, 1) - plain().dealt_to(&pair, 1), 30.0, 3.0);
}

#[test]
fn vitrify_lets_the_fourth_bash_through_armour() {
    let dealt = |count| {
        let mut range = with("vitrify");
        range.wielder.natural_armor = [(DamageType::Bash, 100.0)].into();
        range.dealt_to(&shots(count), 1)
    };
    assert_same(dealt(3), 0.0);
    assert_near(dealt(4), DAMAGE, 3.0);
    assert_near(dealt(5), dealt(4), 1.0);
}

#[test]
fn echo_repeats_the_shot_fifty_moves_later_at_half() {
    let recording = with("echo").once(&shots(1));
    assert_eq!(all(&recording, "Arrived")[0].at_moves, all(&recording, "Fired")[0].at_moves + 50);
    assert_near(with("echo").rounds_on(&shots(1), 1), 1.5, 0.1);
}

#[test]
fn consume_refills_a_round_for_a_kill_and_none_for_a_wound() {
    let mut range = with("consume");
    assert_eq!(rounds_left(&range.once(&shots(1))), 5);
    range.wielder.hit_points = Some(1);
    let recording = range.once(&stage(&[Order::Engage(Firing::default())], &[]));
    assert_eq!(rounds_left(&recording) as usize, 6 + 1 - all(&recording, "Fired").len());
}

#[test]
fn reveal_takes_away_the_good_of_cover() {
    let mut covered = shots(4);
    covered.cover.push(Barrier { from: Point::new(5.0, -3.0), to: Point::new(5.0, 3.0), coverage: 50.0 });
    assert!(with("reveal").hits_on(&covered, 1) > plain().hits_on(&covered, 1) + 0.6);
}

#[test]
fn conditions_test_the_wielders_steps_and_tags_and_the_targets_states() {
    let set_off = |condition: Value, orders: &[Order]| {
        let range = workshop(json!({ "affixes": ["reveal"] }));
        let mut range = adding(range, &[json!({ "on": "fire", "conditions": [condition] })]);
        range.wielder.tags = vec!["Saint".into()];
        let is_added =
            |event: &&&Event| matches!(&event.what, Happening::SetOff { affix } if *affix == named("added 0"));
        all(&range.once(&stage(orders, &[])), "SetOff").iter().filter(is_added).count()
    };
    let twice = [aimed_shot(), aimed_shot()];
    assert_eq!(set_off(json!({ "kind": "wielder_moved" }), &[snap_shot(), walk(1.0, 0.0), snap_shot()]), 1);
    assert_eq!(set_off(json!({ "kind": "wielder_tag", "tag": "Saint" }), &twice), 2);
    assert_eq!(set_off(json!({ "kind": "wielder_tag", "tag": "Saint", "not": true }), &twice), 0);
    assert_eq!(set_off(json!({ "kind": "target_state", "state": "revealed" }), &twice), 1);
}

#[test]
fn affixes_chain_two_deep_and_none_sets_itself_off() {
    let again = json!({ "on": "hit", "effects": [{ "kind": "repeat", "moves": 10 }] });
    let hits = |count| adding(plain(), &vec![again.clone(); count]).once(&shots(1));
    let arrivals = [1, 2, 3].map(|count| all(&hits(count), "Arrived").len());
    assert_eq!(arrivals, [1, 2 + 2, 3 + 3 * 2]);
}

#[test]
fn no_parts_and_affixes_make_a_fight_grow_without_bound() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut any = |choices: Value| choices[dice.random_range(0..choices.as_array().unwrap().len())].clone();
    for _ in 0..150 {
        let mut effect = || {
            let kind = any(json!(PayloadKind::ALL));
            let moves = any(json!([0, 1, 300]));
            json!({ "kind": kind, "moves": moves, "share": any(json!([0, 1, 50])), "radius_m": 9, "state": "burning" })
        };
        let payloads = json!([effect(), effect()]);
        let effects = [(); 4].map(|()| json!([effect(), effect()]));
        let range = workshop(json!({
            "trigger": { "kind": any(json!(TriggerKind::ALL)), "gap_moves": any(json!([0, 5])), "wind_up_moves": 0 },
            "delivery": { "kind": any(json!(DeliveryKind::ALL)), "squeeze_moves": 0 },
            "reload": { "kind": any(json!(ReloadKind::ALL)) },
            "secondary": { "kind": any(json!(SecondaryKind::ALL)), "moves": 0 },
            "device": { "kind": any(json!(DeviceKind::ALL)), "gap_moves": any(json!([0, 50])) },
            "other_form": {}, "payloads": payloads,
        }));
        let range = adding(range, &effects.map(|pair| json!({ "on": any(json!(Occasion::ALL)), "effects": pair })));
        let mut scenario = stage(&[Order::Engage(Firing { uses_secondary: true, ..Firing::default() })], &[[7.0, 1.0]]);
        scenario.limit_moves = 600;
        let recording = range.once(&scenario);
        assert!(recording.outcome.moves <= 600 && recording.objects.len() <= 256 && rounds_left(&recording) <= 6);
    }
}

#[test]
fn a_drop_is_seeded_fits_its_sockets_and_is_never_named() {
    let mut range = workshop(json!({ "design": {} }));
    range.gun("pistol").design = Some(Design::default());
    range.gun("pistol").is_named = true;
    let drops = || (0..200).map(|number| range.catalog.roll_drop(Trial::new(4, number)).unwrap()).collect::<Vec<_>>();
    assert_eq!(drops(), drops());
    assert!(
        drops().iter().all(|kit| kit.item == "piece" && kit.affixes.iter().all(|id| range.catalog.affixes[id].drops))
    );
    assert_eq!(drops().iter().map(|kit| kit.affixes.len()).max(), Some(2));
    let overfull = Kit { affixes: ["echo", "bloom", "reveal"].map(String::from).into(), ..Kit::new("piece") };
    assert!(Gear::from_kit(&range.catalog, &range.rules, &overfull).is_err());
}
