//! Simulated frequencies against closed forms.

use super::*;

const TRIALS: u64 = 20_000;

fn mean(range: &Range, actors: &[Actor], count: fn(&Tally) -> u64) -> f64 {
    let simulation = range.simulate(scenario(actors));
    (0..TRIALS).map(|number| count(&simulation.run(Trial::new(3, number)).tallies[0])).sum::<u64>() as f64
        / TRIALS as f64
}

#[test]
fn an_unaimed_shot_with_no_other_error_hits_by_the_targets_share_of_the_recoil() {
    let mut range = Range::new();
    range.wielder.dexterity = 20.0;
    range.wielder.skill = 10.0;
    range.gun("rifle").dispersion = 0.0;
    range.item("ball").ammo.as_mut().unwrap().dispersion = 0.0;
    for distance_m in [1.0, 2.0, 8.0] {
        // The error is even from 0 to 3000 arcminutes, plus half of one.
        let widest = 2.0 * f64::asin(0.5 / (2.0 * distance_m)).to_degrees() * 60.0;
        let victim = Actor { character: Some("average".into()), ..target(distance_m, &[]) };
        assert_near(
            mean(&range, &[attacker(&[take("rifle")], &[snap_shot()]), victim], |tally| tally.hits),
            (widest - 0.5) / 3000.0,
            0.01,
        );
    }
}

#[test]
fn blows_land_as_the_bell_curve_says() {
    let mut range = Range::new();
    // Against dodge 4, accuracy 2 is 0.4 deviations short, and accuracy 9 is one ahead.
    for (to_hit, chance) in [(0.0, 0.3446), (7.0, 0.8413)] {
        range.item("knife").to_hit = to_hit;
        let foe = Foe { dodge: 4.0, ..Foe::default() };
        assert_near(range.holding("knife", AUTO).melee_figures(None).unwrap().hit_chance(&foe).value(), chance, 1e-4);
        assert_near(
            mean(&range, &[attacker(&[take("knife")], &[strike(None)]), target(1.0, &[])], |tally| tally.blows_landed),
            chance,
            0.01,
        );
    }
}

#[test]
fn each_point_of_durability_halves_malfunctions() {
    let mut range = Range::new();
    range.item("pistol").flags.clear();
    for (durability, chance) in [(0, 1.0 / 6.0), (2, 1.0 / 24.0)] {
        range.gun("pistol").durability = durability;
        assert_near(
            mean(&range, &[attacker(&[take("pistol")], &[snap_shot()]), target(5.0, &[])], |tally| tally.shots),
            1.0 - chance,
            0.008,
        );
    }
}

#[test]
fn armour_applies_by_its_coverage_less_what_penetrates() {
    let mut range = Range::new();
    range.item("plate").armor.as_mut().unwrap().coverings[0].coverage = 70.0;
    range.item("ball").ammo.as_mut().unwrap().damage[0].penetration = 4.0;
    let hits = range.impacts(&[attacker(&[take("rifle")], &[aimed_shot()]), target(2.0, &[wear("plate")])], 4000);
    assert_near(share(&hits, |hit| !hit.absorbed.is_empty()), 0.7, 0.025);
    for layer in hits.iter().flat_map(|hit| &hit.absorbed) {
        assert_same(layer.points, 6.0);
    }
}
