//! Monsters as attackers.

use super::*;

fn range_with_beast(speed: f64) -> Range {
    let mut range = Range::of_0i();
    let attack = NaturalAttack {
        accuracy: 20.0,
        dice: 2,
        sides: 4,
        damage: vec![Damage::new(DamageType::Cut, 3.0)],
        moves: 100,
    };
    let beast = Character {
        natural_attack: Some(attack),
        speed,
        is_monster: true,
        hit_points: Some(80),
        ..Character::default()
    };
    range.catalog.characters.insert("beast".into(), beast.into());
    range
}

fn beast(orders: &[Order]) -> Actor {
    Actor { character: Some("beast".into()), ..attacker(&[], orders) }
}

#[test]
fn a_monster_deals_its_dice_and_its_other_damage() {
    let impacts = range_with_beast(100.0).impacts(&[beast(&[strike(None)]), target(1.0, &[])], 2000);
    assert!(impacts.iter().all(|impact| (5.0..=11.0).contains(&impact.incoming)));
    assert_near(impacts.iter().map(|impact| impact.incoming).sum::<f64>() / impacts.len() as f64, 8.0, 0.15);
}

#[test]
fn a_monster_of_half_the_speed_takes_twice_as_long() {
    let moves = |speed| {
        let walk = Order::Move { to: Point::new(0.0, 4.0) };
        range_with_beast(speed).play(&[beast(&[strike(None), walk]), target(1.0, &[])]).outcome.moves
    };
    assert_eq!(moves(50.0), 2 * moves(100.0));
}

#[test]
fn under_the_standard_rules_a_monster_walks_as_a_person_does() {
    let moves = |speed| {
        let range = Range { rules: RuleSet::standard(), ..range_with_beast(speed) };
        range.play(&[beast(&[Order::Move { to: Point::new(0.0, 4.0) }]), target(1.0, &[])]).outcome.moves
    };
    assert_eq!(moves(50.0), moves(100.0));
}
