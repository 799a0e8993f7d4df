use proofhouse_project::Project;

use crate::*;

fn effect(study: &FaultStudy, title: &str) -> [f64; 2] {
    let effect = study.effects.iter().find(|effect| effect.title.contains(title)).unwrap();
    [&effect.without, &effect.with].map(|text| text.trim_end_matches([' ', 's', '%']).parse().unwrap())
}

#[test]
fn an_item_is_measured_with_and_without_a_fault() {
    let bench = Bench::of(&Project::starter());
    let [sound, bent] = effect(&FaultStudy::of(&bench, "bent_sight", "bolt_rifle"), "Hit chance");
    assert!(bent < sound - 10.0);
    let [sound, chipped] = effect(&FaultStudy::of(&bench, "chipped_edge", "bastard_sword"), "Time to kill");
    assert!(chipped > 1.15 * sound);
    let [sound, split] = effect(&FaultStudy::of(&bench, "split_rim", "riot_shield"), "a bow");
    assert!(split > 1.3 * sound);
}

#[test]
fn a_fault_arises_as_often_as_its_cause_and_chance_say() {
    let project = Project::starter();
    let bench = Bench::of(&project);
    let median_uses =
        |bench: &Bench, fault_id, item_id| FaultStudy::of(bench, fault_id, item_id).arisings[0].median_uses;
    assert_eq!(median_uses(&bench, "bolt_open", "bolt_rifle"), Some(1));
    let hands = Probe::usual(&bench, "bastard_sword").hands(&bench);
    let hits_per_level = hands.melee_figures(None).unwrap().hits_per_wear_level.unwrap().value();
    // Each level chips it with a chance of a half, and about four blows in five land.
    let expected_blows = 2.0_f64.ln() * hits_per_level / 0.5 / 0.8;
    let blows = f64::from(median_uses(&bench, "chipped_edge", "bastard_sword").unwrap());
    assert!((0.6..1.6).contains(&(blows / expected_blows)), "{blows} against {expected_blows}");
    assert_eq!(median_uses(&super::bench(&project), "chipped_edge", "bastard_sword"), None);
}
