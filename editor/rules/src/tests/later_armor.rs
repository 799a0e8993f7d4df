//! Armour by sub-part and by layer of material, and blocking, as 0.H and 0.I have them.

use super::*;

fn covering<'a>(range: &'a mut Range, id: &str) -> &'a mut Covering {
    &mut range.item(id).armor.as_mut().unwrap().coverings[0]
}

fn torso_hits(range: &Range) -> Vec<Impact> {
    let actors = [attacker(&[take("rifle")], &[aimed_shot()]), target(3.0, &[wear("cuirass")])];
    let mut impacts = range.impacts(&actors, 4000);
    impacts.retain(|impact| impact.part == BodyPart::Torso);
    impacts
}

fn absorbed_points(impact: &Impact) -> f64 {
    // An event's points include the grade's multiplier, and the round's are 30 without it.
    let points: f64 = impact.absorbed.iter().map(|entry| entry.points).sum();
    (30.0 * points / impact.incoming).round()
}

#[test]
fn armour_on_one_sub_part_meets_that_share_of_the_hits_on_its_part() {
    let mut range = Range::of_0i();
    let upper_torso = SubPart::from_id("torso_upper").unwrap();
    covering(&mut range, "cuirass").sub_parts = vec![upper_torso];
    let gear = Gear::from_kit(&range.catalog, &range.rules, &Kit::new("cuirass")).unwrap();
    assert_same(gear.protection_by_part()[0].coverage.value(), upper_torso.share_percent());
    let met = share(&torso_hits(&range), |impact| !impact.absorbed.is_empty());
    assert_near(met, upper_torso.share_percent() / 100.0, 0.03);
    range.rules = RuleSet::cdda_0f();
    assert_same(share(&torso_hits(&range), |impact| !impact.absorbed.is_empty()), 1.0);
}

#[test]
fn each_layer_of_material_is_met_by_its_own_chance() {
    let mut range = Range::of_0i();
    let layer = |material: &str, coverage| MaterialLayer { material: material.into(), thickness_mm: 1.0, coverage };
    covering(&mut range, "cuirass").plies = vec![layer("wood", 100.0), layer("steel", 30.0)];
    let gear = Gear::from_kit(&range.catalog, &range.rules, &Kit::new("cuirass")).unwrap();
    let protection = &gear.protection_by_part()[0].sub_parts[0].1;
    assert_same(protection.worst_resistance(DamageType::Bullet).value(), 2.0);
    assert_same(protection.best_resistance(DamageType::Bullet).value(), 12.0);
    let hits = torso_hits(&range);
    assert!(hits.iter().all(|impact| [2.0, 12.0].contains(&absorbed_points(impact))));
    assert_near(share(&hits, |impact| absorbed_points(impact) == 12.0), 0.3, 0.03);
}

#[test]
fn the_chance_to_block_grows_with_melee_skill_and_is_none_without_it() {
    let mut range = Range::of_0i();
    for (skill, expected) in [(0.0, 0.0), (2.0, 0.4), (5.0, 1.0)] {
        range.wielder.skill = skill;
        range.wielder.dodge = Some(0.0);
        let impacts =
            range.impacts(&[attacker(&[take("knife")], &[strike(None)]), target(1.0, &[take("sword")])], 2000);
        assert_near(share(&impacts, |impact| impact.block.is_some()), expected, 0.04);
    }
}

#[test]
fn a_shield_on_the_forearm_covers_that_share_of_the_arm() {
    let mut range = Range::of_0i();
    let forearm = SubPart::from_id("arm_lower_l").unwrap();
    let covering = covering(&mut range, "riot");
    covering.parts = vec![BodyPart::ArmL];
    covering.sub_parts = vec![forearm];
    let (melee_coverage, _) = range.after(&[take("riot")]).shield_coverage(BodyPart::ArmL);
    assert_same(melee_coverage, 0.8 * forearm.share_percent());
}

#[test]
fn a_gripped_shield_wears_by_blocking() {
    let mut range = Range::of_0i();
    range.wielder.skill = 5.0;
    range.wielder.dodge = Some(0.0);
    range.wielder.strength = 12.0;
    range.item("buckler").materials = vec![("steel".into(), 1.0)];
    let actors = [attacker(&[take("maul")], &[strike(None)]), target(1.0, &[take("buckler")])];
    let events = range.events(scenario(&actors), 300);
    let hits: Vec<_> = events.iter().flat_map(impacts).collect();
    assert_same(share(&hits, |impact| impact.block.as_ref().is_some_and(|block| block.item == named("buckler"))), 1.0);
    assert!(events.iter().any(|event| matches!(event.what, Happening::WoreOut { .. })));
}

#[test]
fn one_pool_of_hit_points_does_not_make_a_monster() {
    let mut range = Range::of_0i();
    range.wielder.hit_points = Some(500);
    let actors = [attacker(&[take("rifle")], &[snap_shot()]), target(1.0, &[])];
    let hits_a_limb = |range: &Range| range.impacts(&actors, 500).iter().any(|impact| impact.part != BodyPart::Torso);
    assert!(hits_a_limb(&range));
    range.wielder.is_monster = true;
    assert!(!hits_a_limb(&range));
}
