//! Rules W1 and W7.

use proofhouse_project::{Kind, Options, Template};
use proofhouse_rules::events::Happening;
use proofhouse_rules::{DeliveryKind, Gear, ReloadKind, SecondaryKind, TriggerKind};
use serde_json::{Value, json};

use super::*;

/// The codes of the findings on a gun that is added to the starter set, after any other records.
fn simulated_findings(mut gun: Value, others: &[Value]) -> Vec<&'static str> {
    let folder = tempfile::tempdir().unwrap();
    Project::starter().save_into(folder.path()).unwrap();
    gun["type"] = "ITEM".into();
    gun["subtypes"] = json!(["GUN"]);
    gun["id"] = "new_gun".into();
    std::fs::write(folder.path().join("new.json"), json!([others, &[gun]].concat()).to_string()).unwrap();
    let project = Project::open(folder.path(), &Options::default()).unwrap();
    let findings = Jury::new(&bench(&project), Roster::of(&project), &ProfileCache::default()).findings();
    findings.iter().filter(|finding| finding.id == "new_gun").map(|finding| finding.code).collect()
}

fn design_of(id: &str, key: &str, value: Value) -> Value {
    let mut design = Project::starter().lookup(id).unwrap().1.get("design").unwrap().clone();
    design[key] = value;
    design
}

#[test]
fn a_renamed_copy_adds_no_decision() {
    assert_eq!(simulated_findings(json!({ "copy-from": "arc_caster" }), &[]), ["no-new-decision"]);
}

#[test]
fn a_claim_of_range_or_rhythm_is_held_against_the_engine() {
    for (key, claim) in [("range", "long"), ("rhythm", "rapid")] {
        let gun = json!({ "copy-from": "lash_vine", "design": design_of("lash_vine", key, claim.into()) });
        assert!(simulated_findings(gun, &[]).contains(&"design-mismatch"), "{key}");
    }
}

#[test]
fn a_pistol_that_takes_both_hands_has_no_edge_over_a_pair() {
    let design = design_of("duelling_pistol", "hands", 2.into());
    let gun = json!({ "copy-from": "duelling_pistol", "design": design, "dispersion": 900 });
    assert!(simulated_findings(gun, &[]).contains(&"two-hands-no-edge"));
}

#[test]
fn an_affix_that_spares_every_reload_hides_a_slow_weapons_rhythm() {
    let endless =
        json!({ "type": "affix", "id": "endless", "name": "Endless", "on": "fire", "effects": [{ "kind": "refill" }] });
    let gun = json!({ "copy-from": "siege_tube", "sockets": 1, "affixes": ["endless"] });
    assert!(simulated_findings(gun, &[endless]).contains(&"affix-hides-rhythm"));
}

#[test]
fn the_starter_weapons_use_every_kind_of_part_and_each_fights_with_no_refusal() {
    let bench = bench(&Project::starter());
    let designed =
        bench.catalog.items.values().filter(|item| item.gun.as_ref().is_some_and(|gun| gun.design.is_some()));
    let gear: Vec<_> =
        designed.map(|item| Gear::from_kit(&bench.catalog, &bench.rules, &Kit::new(&item.id)).unwrap()).collect();
    assert_eq!(gear.len(), 32);
    assert!(TriggerKind::ALL.iter().all(|kind| gear.iter().any(|weapon| weapon.forms()[0].trigger.kind == *kind)));
    assert!(DeliveryKind::ALL.iter().all(|kind| gear.iter().any(|weapon| weapon.forms()[0].delivery.kind == *kind)));
    assert!(ReloadKind::ALL.iter().all(|kind| gear.iter().any(|weapon| weapon.reload().unwrap().kind == *kind)));
    assert!(SecondaryKind::ALL.iter().all(|kind| gear.iter().any(|weapon| weapon.secondary().unwrap().kind == *kind)));
    let arena = Arena::uncached(&bench);
    for weapon in &gear {
        let simulation =
            arena.fight(&Build::holding(vec![Kit::new(&weapon.item().id)]), Axis::In(Encounter::Crowd)).unwrap();
        let events = events_of(&simulation, Trial::new(1, 0));
        assert!(
            events.iter().flat_map(|event| event.what.impacts()).any(|impact| impact.dealt > 0),
            "{}",
            weapon.item().id
        );
        let refused = events.iter().filter(|event| matches!(event.what, Happening::Denied { .. }));
        let refused: Vec<_> = refused.map(|event| narrate(event, simulation.scenario())).collect();
        // A weapon that feeds on its wielder stops before it would kill him.
        assert!(refused.is_empty() || weapon.reload().unwrap().kind == ReloadKind::Consume, "{refused:?}");
    }
}

#[test]
fn each_archetype_is_a_template_that_brings_what_it_needs_to_an_empty_project() {
    let archetypes: Vec<_> = Template::all().iter().filter(|template| template.family.is_some()).collect();
    assert_eq!(archetypes.len(), 30);
    for template in archetypes {
        let folder = tempfile::tempdir().unwrap();
        let mut project = Project::open(folder.path(), &Options::default()).unwrap();
        let key = project.apply(&Edit::Create(template.clone()), None).unwrap().unwrap();
        assert_eq!(project.resolved(key).unwrap().kind, Kind::Item);
        assert_eq!(
            project.findings().iter().map(|finding| &finding.message).collect::<Vec<_>>(),
            [""; 0],
            "{}",
            template.label()
        );
    }
}

#[test]
fn the_first_pair_and_the_two_sets_show_what_they_are_for() {
    let project = Project::starter();
    let log = |id| {
        let simulation = simulation(&project, id);
        (0..5)
            .flat_map(|number| events_of(&simulation, Trial::new(1, number)))
            .map(|event| event.what)
            .collect::<Vec<_>>()
    };
    assert!(
        log("first_pair")
            .iter()
            .any(|what| matches!(what, Happening::UsedSecondary { name, .. } if name == "Detonate"))
    );
    assert!(log("two_sets").iter().any(|what| matches!(what, Happening::SetOff { affix, .. } if affix.id == "accuse")));
}

#[test]
fn a_mirrored_duel_is_even_with_every_starter_weapon() {
    use proofhouse_rules::{Actor, Firing, Order, Point, Scenario, Simulation};
    let bench = bench(&Project::starter());
    for item in bench.catalog.items.values().filter(|item| item.design().is_some()) {
        let duellist = |(team, x_m): (&str, f64)| {
            let mut actor = Actor::new(team, team, Point::new(x_m, 0.0));
            actor.holds = vec![Kit::new(&item.id)];
            actor.orders = vec![Order::Engage(Firing::default())];
            actor
        };
        let mut scenario = Scenario::default();
        scenario.actors = [("blue", 0.0), ("red", 4.0)].map(duellist).into();
        let wins = Summary::of(&Simulation::shared(&bench.catalog, &bench.rules, &scenario).unwrap(), 1, 0..300).wins;
        let noise = 4.0 * ((wins[0] + wins[1]) as f64).sqrt();
        assert!(wins[0].abs_diff(wins[1]) as f64 <= noise, "{}: {wins:?}", item.id);
    }
}
