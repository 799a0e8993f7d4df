use proofhouse_project::{Column, Edit, Project};
use serde_json::json;

use crate::{Bench, Contender, Goal, Metric, Probe, Solution, Tuning, judge, outlier_fences};

fn column(project: &Project, id: &str, key: &str) -> Column {
    Column::all(project.lookup(id).unwrap().1.schema().unwrap()).into_iter().find(|column| column.key == key).unwrap()
}

fn tuning(project: &Project, goal: &Goal, id: &str, key: &str) -> Tuning {
    Tuning::new(project, &Bench::of(project), &goal.probe(), project.lookup(id).unwrap().0, &column(project, id, key))
        .unwrap()
}

fn assign(project: &mut Project, id: &str, key: &str, number: f64) {
    let (place, record) = project.lookup(id).unwrap();
    let column = column(project, id, key);
    project.apply(&column.assigning(place, record, column.of_number(number)), None).unwrap();
}

fn pistol_goal(measure: Metric, least: f64, most: f64) -> Goal {
    Goal {
        id: "mine".into(),
        weapon: "service_pistol".into(),
        measure,
        least: Some(least),
        most: Some(most),
        ..Goal::default()
    }
}

#[test]
fn a_missed_goal_is_a_finding_until_the_solved_value_is_used() {
    let mut project = Project::starter();
    let goal = Goal { weapon: "bolt_rifle".into(), ..pistol_goal(Metric::HitsToKill, 2.6, 3.0) };
    project.apply(&Edit::Add { file: "goals", record: goal.to_record("Mine") }, None).unwrap();
    judge(&mut project);
    let message = &project.findings()[0].message;
    assert!(message.starts_with("Hits to kill for `bolt_rifle` should be 2.6 to 3, but is "), "{message}");

    let mut tuning = tuning(&project, &goal, "full_power_ball", "damage.amount");
    assert_eq!(tuning.measure(tuning.current), goal.probe().measure(&Bench::of(&project), 0..Goal::TRIALS));
    let Solution::Found(value, _) = tuning.solve(&goal) else { panic!("no solution") };
    assert!(!goal.verdict(&tuning.measure(value + 1.0)).is_met());
    assign(&mut project, "full_power_ball", "damage.amount", value);
    judge(&mut project);
    assert!(project.findings().iter().all(|finding| finding.id.as_deref() != Some("mine")));
}

#[test]
fn solving_says_so_if_no_value_meets_the_goal() {
    let project = Project::starter();
    let goal = pistol_goal(Metric::HitsToKill, 0.0, 0.5);
    let solution = tuning(&project, &goal, "service_pistol", "durability").solve(&goal);
    assert!(matches!(&solution, Solution::None(span, Some(_)) if *span == (0.0..=10.0)), "{solution:?}");
}

#[test]
fn a_sweep_of_dispersion_shows_the_hit_chance_fall() {
    let project = Project::starter();
    let goal = pistol_goal(Metric::HitChance, 0.0, 100.0);
    let mut chances = Vec::new();
    tuning(&project, &goal, "service_pistol", "dispersion").sweep(&(0.0..=9600.0), |points| {
        chances.push(Metric::HitChance.value(&points[points.len() - 1].1).unwrap());
        points.len() < 4
    });
    assert!(chances.len() == 4 && chances.is_sorted_by(|previous, next| previous > next), "{chances:?}");
}

#[test]
fn the_goal_schema_and_the_engine_agree_on_keys_and_defaults() {
    let project = Project::starter();
    let schema = project.schema(proofhouse_project::Kind::Goal, &[]);
    let usual = json!(Goal::default());
    for field in schema.fields().iter().filter(|field| field.default.is_some()) {
        let engine = usual[&field.key].as_f64().map_or(usual[&field.key].clone(), proofhouse_project::json_number);
        assert_eq!(Some(engine), field.default, "{}", field.key);
    }
    assert!(
        !Goal::all(&project).is_empty()
            && Goal::all(&project).iter().all(|goal| goal.judge(&Bench::of(&project)).is_met())
    );
}

#[test]
fn a_difference_is_real_only_if_it_stands_out_of_the_noise() {
    let contender = |dispersion| {
        let mut project = Project::starter();
        assign(&mut project, "service_pistol", "dispersion", dispersion);
        Contender::measure(&Bench::of(&project), &Probe::usual(&Bench::of(&project), "service_pistol"))
    };
    let usual = contender(480.0);
    let [same, worse] = [480.0, 700.0]
        .map(|dispersion| Metric::HitChance.difference(&usual.total, &contender(dispersion).total).unwrap());
    assert!(same.clarity == crate::Clarity::Same && worse.change.value < 0.0 && worse.is_real());
}

#[test]
fn a_slip_of_a_zero_is_outside_the_fences_and_ordinary_spread_is_not() {
    let weights = [600.0, 700.0, 750.0, 800.0, 900.0, 950.0, 1000.0, 1300.0, 8000.0];
    let (low, high) = outlier_fences(weights.into_iter()).unwrap();
    assert!(low < 600.0 && low > 80.0 && high > 1300.0 && high < 8000.0);
    assert_eq!(outlier_fences([1.0; 20].into_iter()), None);
}

#[test]
fn a_sweep_starts_on_a_field_that_moves_its_result() {
    let project = Project::starter();
    let bench = Bench::of(&project);
    let start = |id: &str, metric| {
        let field = crate::SweepCandidates::of(&project, &bench, &Probe::usual(&bench, id), metric).choose().unwrap();
        (field.item_id == id, field.column_key)
    };
    assert_eq!(start("bolt_rifle", Metric::HitChance), (true, "dispersion".into()));
    // The rifle adds 2 points to a shot of 60, so it is the ammo that decides.
    assert_eq!(start("bolt_rifle", Metric::HitsToKill), (false, "damage.amount".into()));
    assert_eq!(start("bastard_sword", Metric::HitChance), (true, "to_hit".into()));
    assert_eq!(start("bastard_sword", Metric::TimeToKill), (true, "melee_damage.cut".into()));
}

#[test]
fn a_mending_time_can_be_part_of_a_second() {
    let mut project = Project::starter();
    super::set(&mut project, "fault:bolt_open", "/mending_methods/0/time", "60 moves");
    assert_eq!(project.findings(), []);
    assert_eq!(project.catalog().faults["bolt_open"].methods[0].moves, 60);
}
