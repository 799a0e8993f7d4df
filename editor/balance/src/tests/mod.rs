mod combos;
mod design;
mod diffs;
mod explanations;
mod extremes;
mod faults;
mod idle_fields;
mod play;
mod replays;
mod sheets;
mod situations;
mod statistics;
mod tuning;
mod verdicts;

use std::sync::Arc;

use proofhouse_project::{Edit, Project};
use proofhouse_rules::{Change, Kit, RuleSet, ShieldMode, Simulation, Trial};

use crate::*;

fn bench(project: &Project) -> Bench {
    Bench { catalog: Arc::clone(project.catalog()), rules: RuleSet::standard(), seed: 1 }
}

fn study(weapon: &str, changes: &[Change]) -> Study {
    let lane = Lane { weapon: Some(Kit::new(weapon)), ..Lane::default() };
    Study {
        bench: bench(&Project::starter()),
        lane,
        changes: changes.to_vec(),
        attack: Attack::Shoot(ShotMode::Single),
        saved: None,
    }
}

/// Under the starter set's own rules.
fn starter_study(weapon: &str, change_lane: impl FnOnce(&mut Lane)) -> Study {
    let mut study = Study { bench: Bench::of(&Project::starter()), ..study(weapon, &[]) };
    change_lane(&mut study.lane);
    study
}

fn set(project: &mut Project, id: &str, pointer: &str, value: impl Into<serde_json::Value>) {
    let key = project.lookup(id).unwrap().0;
    project.apply(&Edit::Set { key, pointer: pointer.into(), value: value.into() }, None).unwrap();
}

/// The starter set with more records.
fn starter_with(records: &[serde_json::Value]) -> Project {
    let mut project = Project::starter();
    for record in records {
        project.apply(&Edit::Add { file: "new", record: record.clone() }, None).unwrap();
    }
    project
}

/// A project of these records alone.
fn project_of(records: &[serde_json::Value], settings: &str) -> Project {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("records.json"), serde_json::json!(records).to_string()).unwrap();
    std::fs::write(folder.path().join("proofhouse.toml"), format!("target = 'native'\n{settings}")).unwrap();
    Project::open(folder.path(), &Default::default()).unwrap()
}

/// A plain one-handed gun, with these fields in place of the usual ones.
fn plain_gun(id: &str, damage: u32, fields: serde_json::Value) -> serde_json::Value {
    let mut gun = serde_json::json!({
        "type": "ITEM", "subtypes": ["GUN"], "id": id, "name": id, "weight": "900 g", "volume": "500 ml",
        "skill": "pistol", "ranged_damage": { "damage_type": "bullet", "amount": damage }, "range": 20,
        "dispersion": 200, "reload": 200, "flags": ["NEVER_JAMS"], "reload_verb": { "kind": "magazine", "rounds": 6 },
    });
    gun.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    gun
}

fn settled(study: &Study) -> StudyResults {
    let mut last = StudyResults::default();
    study.run(|findings| {
        last = findings.clone();
        true
    });
    last
}

fn simulation(project: &Project, id: &str) -> Simulation {
    Simulation::shared(project.catalog(), &Bench::of(project).rules, &project.scenario(id).unwrap()).unwrap()
}

#[test]
fn a_study_settles_on_ten_thousand_trials_and_one_hand_is_worse_at_every_distance() {
    let StudyResults { current, grips: [one_hand, two_hands], curves, .. } = settled(&study("bolt_rifle", &[]));
    assert_eq!([current.trials(), one_hand.trials()], [10_000; 2]);
    assert_eq!(current, two_hands);
    assert!(one_hand.seconds_to_kill().unwrap().value > 2.0 * two_hands.seconds_to_kill().unwrap().value);
    let chances = curves.map(|curve| curve.iter().map(|(_, at)| at.hit_chance().unwrap().value).collect::<Vec<_>>());
    assert!(chances[0].len() > 10 && chances[1].is_sorted_by(|near, far| near >= far));
    assert!(chances[0].iter().zip(&chances[1]).all(|(one_hand, two_hands)| one_hand <= two_hands));
}

#[test]
fn a_study_follows_the_hands_and_says_why_it_cannot_fire() {
    let briefcase = [Change::Take(Kit::new("briefcase"))];
    let rifle = settled(&study("bolt_rifle", &briefcase));
    assert!(rifle.current == rifle.grips[0] && rifle.grips[1].hit_chance().is_some());
    let bow = settled(&study("hunting_bow", &briefcase)).current;
    assert_eq!((bow.refusal.as_deref(), bow.hit_chance()), (Some("The hunting bow needs two hands to fire"), None));
}

#[test]
fn margins_cover_the_true_value_about_nineteen_times_in_twenty() {
    let Study { bench, lane, attack, .. } = study("service_pistol", &[]);
    let simulation =
        Simulation::shared(&bench.catalog, &bench.rules, &Lane { distance_m: 8.0, ..lane }.trial(&[], &attack))
            .unwrap();
    let truth = measure(&simulation, 0, 0..40_000);
    for read in [Measurement::hit_chance, Measurement::damage_per_second, Measurement::seconds_to_kill] {
        let estimates = (1..=200).map(|seed| read(&measure(&simulation, seed, 0..100)).unwrap());
        let covered =
            estimates.filter(|estimate| (estimate.low..=estimate.high).contains(&read(&truth).unwrap().value)).count();
        assert!((178..=199).contains(&covered), "{covered}");
    }
}

#[test]
fn a_target_that_cannot_be_hurt_gives_a_lower_bound() {
    let mut study = study("service_pistol", &[]);
    study.lane.target = "breacher".into();
    study.lane.distance_m = 20.0;
    assert!(study.sample(0..200, Default::default()).is_cut_short());
}

#[test]
fn ordinary_starter_shields_stop_blows_and_thrown_things_and_only_the_ballistic_one_bullets() {
    let bench = bench(&Project::starter());
    for (id, item) in
        bench.catalog.items.iter().filter(|(id, item)| item.has_flag("SHIELD") && !id.starts_with("range_"))
    {
        let mode = *ShieldMode::ALL.iter().find(|mode| mode.check(item).is_ok()).unwrap();
        let stopped: Vec<_> = threat_table(&bench, id, mode)
            .iter()
            .map(|row| row.stopped.map(|share| (share * 10.0).round() / 10.0))
            .collect();
        let blunt = Some(1.0);
        let bullets = Some(f64::from(u8::from(id == "ballistic_shield")));
        let acid = item.has_flag("SHIELD_FROM_LIQUIDS").then_some(1.0);
        assert_eq!(stopped, [blunt, blunt, blunt, bullets, bullets, acid], "{id}");
    }
}

#[test]
fn the_grip_table_refuses_two_hands_beside_a_shield_that_takes_one() {
    let Study { bench, lane, attack, .. } = study("service_pistol", &[]);
    let shields = ["buckler", "riot_shield", "kite_shield"].map(|id| &*bench.catalog.items[id]);
    let rows = grip_table(&bench, &lane, &attack, &shields);
    let two_hands: Vec<_> = rows.iter().map(|row| row.cells[2].refusal.is_none()).collect();
    assert_eq!(two_hands, [true, false, false, true, true, false]);
    let [one_hand, off_hand, two_hands] = rows[0].cells.each_ref().map(|cell| cell.hit_chance().unwrap().value);
    assert!(off_hand < one_hand && one_hand < two_hands);
}

#[test]
fn the_mending_table_lists_the_guns_of_a_fault_with_their_own_times() {
    let bench = bench(&Project::starter());
    let rows = mending_table(&bench, &bench.catalog.faults["bolt_open"]);
    assert_eq!(
        rows.iter().map(|row| row.item.as_ref().map(|(id, _)| id.as_str())).collect::<Vec<_>>(),
        [None, Some("bolt_rifle"), Some("verdict_rifle")]
    );
    assert_eq!(
        rows[1].moves.each_ref().map(|grips| grips.each_ref().map(|moves| moves.as_ref().unwrap().value())),
        [[60.0, 180.0], [40.0, 120.0], [30.0, 90.0]]
    );
}

#[test]
fn a_summary_is_the_same_however_its_trials_are_split() {
    let simulation = simulation(&Project::starter(), "corner_overwatch");
    let whole = Summary::of(&simulation, 5, 0..300);
    assert_eq!(whole, Summary::of(&simulation, 5, 0..7).merged(Summary::of(&simulation, 5, 7..300)));
    let [best, _, worst] = whole.notable_trials().unwrap().map(|number| simulation.run(Trial::new(5, number)));
    assert_eq!((best.winner, worst.winner), (Some(0), Some(1)));
}

#[test]
fn every_starter_scenario_shows_what_it_is_named_for() {
    let project = Project::starter();
    let summary = |id| Summary::of(&simulation(&project, id), 1, 0..300);
    assert!(summary("friend_behind").friendly_fire_rate().unwrap().value > 3.0);
    assert_eq!(summary("pistol_lane").total().shots, 300 * 45);
    for id in ["shield_wall", "corner_overwatch", "five_a_side"] {
        assert!(summary(id).undecided() < 100, "{id}: {:?}", summary(id).wins);
    }
    let runners = simulation(&project, "overloaded_runner");
    let events = events_of(&runners, Trial::new(1, 0));
    let arrival = |actor| {
        events
            .iter()
            .rfind(|event| event.actor.index() == actor && narrate(event, runners.scenario()).starts_with("Moved"))
            .unwrap()
            .at_moves
    };
    assert!(arrival(1) > 2 * arrival(0));
    assert!(!stray_map(&runners, 1, 0..20).is_empty());
}

#[test]
fn users_text_stays_text_in_tables() {
    let table = Table {
        columns: ["id", "amount"].map(String::from).into(),
        rows: vec![vec![Cell::Text("=1+1\u{1b}[2J".into()), Cell::Number(-1.505)]],
    };
    assert_eq!(String::from_utf8(table.to_csv().unwrap()).unwrap(), "id,amount\n'=1+1\\u{1b}[2J,-1.51\n");
    assert!(!table.to_text().contains('\u{1b}'));
}

#[test]
fn a_wielder_is_read_from_keys_and_values() {
    let project = Project::starter();
    let wielder = "str=6, enc.hands=20".parse::<WielderChoice>().unwrap().character(&project).unwrap();
    assert_eq!((wielder.strength, wielder.dexterity, wielder.encumbrance.hands), (6.0, 8.0, 20.0));
    assert!(["str", "luck=1", "str=NaN", "skill=-1"].iter().all(|text| text.parse::<WielderChoice>().is_err()));
    let veteran = "veteran_survivor,skill.pistol=1".parse::<WielderChoice>().unwrap().character(&project).unwrap();
    assert!(veteran.skill > 1.0 && veteran.skills["pistol"] == 1.0);
}
