use proofhouse_rules::{GripChoice, Kit};

use super::{starter_study, study};
use crate::*;

fn breakdown(study: &Study) -> Breakdown {
    Breakdown::of(&study.simulation().unwrap(), 1)
}

#[test]
fn a_bolt_rifles_time_goes_on_aiming_firing_and_cycling() {
    let breakdown = breakdown(&starter_study("bolt_rifle", |_| {}));
    let [aiming, firing, cycling, mending, reloading, moving, waiting] =
        TimeUse::ALL.map(|time_use| breakdown.time_share(time_use));
    assert!((aiming + firing + cycling + reloading - 1.0).abs() < 1e-9);
    assert!(aiming > cycling && cycling > 0.1 && firing > 0.1 && reloading > 0.0);
    assert_eq!([mending, moving, waiting], [0.0; 3]);
}

#[test]
fn the_share_that_missed_is_the_chance_to_miss() {
    let study = starter_study("service_pistol", |_| {});
    let hit_percent = study.sample(0..Breakdown::TRIALS, GripChoice::Auto).hit_chance().unwrap().value;
    assert!((100.0 * breakdown(&study).damage_share(DamageFate::Missed) - (100.0 - hit_percent)).abs() < 1.0);
}

#[test]
fn damage_is_traced_to_limbs_armour_and_cover() {
    let share = |study: &Study, fate| breakdown(study).damage_share(fate);
    let bare = starter_study("service_pistol", |_| {});
    let armoured = starter_study("service_pistol", |lane| lane.target_wears = vec![Kit::new("soft_vest")]);
    let covered = starter_study("service_pistol", |lane| lane.situation = Situation::InCover);
    assert_eq!([DamageFate::StoppedByArmour, DamageFate::StoppedByCover].map(|fate| share(&bare, fate)), [0.0; 2]);
    assert!(share(&armoured, DamageFate::StoppedByArmour) > 0.2);
    assert!(share(&covered, DamageFate::StoppedByCover) > 0.1);
    // The standard rules pass nothing from a limb to the torso.
    assert!(
        share(&study("service_pistol", &[]), DamageFate::SpentOnLimbs) > 2.0 * share(&bare, DamageFate::SpentOnLimbs)
    );
}

#[test]
fn no_kill_always_says_why() {
    let cases = [
        (starter_study("thunder_drum", |lane| lane.distance_m = 5.0), "throws the target out of its own range"),
        (starter_study("thunder_drum", |_| {}), "10.0 m"),
        (starter_study("service_pistol", |lane| lane.target = "breacher".into()), "Armour stops most"),
        (starter_study("siege_tube", |lane| lane.distance_m = 1.0), "downs its own wielder"),
    ];
    for (mut study, cause) in cases {
        if cause.contains("wielder") {
            study.lane.target = "breacher".into();
        }
        let measurement = study.sample(0..100, GripChoice::Auto);
        assert!(measurement.why_no_kill().is_some_and(|why| why.contains(cause)), "{:?}", measurement.why_no_kill());
    }
    assert_eq!(starter_study("bolt_rifle", |_| {}).sample(0..100, GripChoice::Auto).why_no_kill(), None);
}
