//! Prints how often the design verdicts are right, and how long the search for combinations takes:
//! `cargo bench -p proofhouse-balance --bench verdicts`.
//!
//! Each change is planted in the starter set by itself, and judged on ten seeds. A verdict is right if the changed record
//! has the finding that it should. After a redundant change no other record may have any, and after a harmless one none.

use std::error::Error;
use std::time::Instant;

use proofhouse_balance::{Bench, Jury, ProfileCache, Roster, search_combos};
use proofhouse_project::{Edit, Group, Kind, Project, SimulatedFinding};
use serde_json::{Value, json};

/// The program's own allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SEEDS: u64 = 10;
const COPY_ID: &str = "copy";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Expected {
    OverStrong,
    Redundant,
    Harmless,
}

enum Change {
    /// The id of a record, a pointer into it and a value.
    Set(&'static str, &'static str, Value),
    /// The id of an item, and the fields in which a new copy of it differs.
    Copy(&'static str, Value),
    Loadout(Value),
}

fn planted() -> Vec<(Expected, Change)> {
    use Change::{Copy, Loadout, Set};
    use Expected::{Harmless, OverStrong, Redundant};
    let damage = "/ranged_damage/amount";
    vec![
        (OverStrong, Set("sun_lance", damage, json!(60))),
        (OverStrong, Set("arc_caster", damage, json!(320))),
        (OverStrong, Set("thorn_pod", damage, json!(220))),
        (OverStrong, Set("tide_horn", damage, json!(260))),
        (OverStrong, Set("vapour_pump", damage, json!(40))),
        (OverStrong, Set("warden_pistol", damage, json!(314))),
        (OverStrong, Set("service_pistol", damage, json!(244))),
        (OverStrong, Set("disc_thrower", damage, json!(300))),
        (OverStrong, Set("mill_cannon", damage, json!(240))),
        (OverStrong, Set("belt_knife", "/melee_damage/stab", json!(110))),
        (Redundant, Copy("arc_caster", json!({}))),
        (Redundant, Copy("coil_rifle", json!({ "sockets": 2, "proportional": { "dispersion": 1.2, "reload": 1.2 } }))),
        (Redundant, Copy("warden_pistol", json!({ "sockets": 4, "proportional": { "dispersion": 1.3 } }))),
        (Redundant, Copy("siege_tube", json!({ "proportional": { "reload": 1.3 } }))),
        (
            Redundant,
            Copy("thorn_pod", json!({ "relative": { "ranged_damage": { "damage_type": "stab", "amount": 2 } } })),
        ),
        (
            Redundant,
            Copy("tide_horn", json!({ "relative": { "ranged_damage": { "damage_type": "cold", "amount": -6 } } })),
        ),
        (Redundant, Copy("bastard_sword", json!({ "melee_damage": { "bash": 5, "cut": 25 } }))),
        (Redundant, Copy("riot_shield", json!({ "material_thickness": 5 }))),
        (
            Redundant,
            Loadout(json!({ "holds": [{ "item": "verdict_rifle" }], "second_set": [{ "item": "verdict_rifle" }] })),
        ),
        (Harmless, Set("bolt_rifle", "/name", json!("old rifle"))),
        (Harmless, Set("sun_lance", "/reload", json!(250))),
        (Harmless, Set("arc_caster", damage, json!(34))),
        (Harmless, Set("war_bow", "/dispersion", json!(66))),
        (Harmless, Set("hail_gun", "/sockets", json!(3))),
        (Harmless, Set("siege_tube", damage, json!(140))),
        (Harmless, Set("bastard_sword", "/melee_damage/cut", json!(30))),
        (Harmless, Set("riot_shield", "/material_thickness", json!(7))),
    ]
}

fn copy_of(project: &Project, parent_id: &str, id: &str, mut record: Value) -> Result<Edit, Box<dyn Error>> {
    let parent = project.lookup(parent_id)?.1;
    record["type"] = "ITEM".into();
    record["id"] = id.into();
    record["copy-from"] = parent_id.into();
    if let Some(subtypes) = parent.get("subtypes") {
        record["subtypes"] = subtypes.clone();
    }
    Ok(Edit::Add { file: "planted", record })
}

impl Change {
    /// Returns the id of the record that is to be judged, and the change in words.
    fn plant(&self, project: &mut Project) -> Result<(&'static str, String), Box<dyn Error>> {
        let (id, edit, words) = match self {
            Self::Set(id, pointer, value) => {
                let edit = Edit::Set { key: project.lookup(id)?.0, pointer: (*pointer).into(), value: value.clone() };
                (*id, edit, format!("{id} {pointer} = {value}"))
            }
            Self::Copy(id, fields) => {
                (COPY_ID, copy_of(project, id, COPY_ID, fields.clone())?, format!("a copy of {id}"))
            }
            Self::Loadout(sets) => {
                let mut record = sets.clone();
                record["type"] = "loadout".into();
                record["id"] = COPY_ID.into();
                (COPY_ID, Edit::Add { file: "planted", record }, "a loadout of one rifle twice".into())
            }
        };
        project.apply(&edit, None)?;
        Ok((id, words))
    }
}

fn is_right(expected: Expected, id: &str, findings: &[SimulatedFinding]) -> bool {
    let has = |code| findings.iter().any(|finding| finding.id == id && finding.code == code);
    match expected {
        Expected::OverStrong => has("dominant-weapon"),
        Expected::Redundant => has("no-new-decision") && findings.iter().all(|finding| finding.id == id),
        Expected::Harmless => findings.is_empty(),
    }
}

fn verdicts() -> Result<(), Box<dyn Error>> {
    let changes = planted();
    // A cache holds the trials of one seed.
    let caches: Vec<_> = (0..SEEDS).map(|_| ProfileCache::default()).collect();
    let mut right_count = 0;
    let mut right_on_first_seed = 0;
    let mut unsteady_count = 0;
    for (expected, change) in &changes {
        let mut project = Project::starter();
        let (id, words) = change.plant(&mut project)?;
        let judge = |(seed, cache): (u64, &ProfileCache)| {
            Jury::new(&Bench { seed, ..Bench::of(&project) }, Roster::of(&project), cache).findings()
        };
        let by_seed: Vec<_> = (1..).zip(&caches).map(judge).collect();
        let rights: Vec<_> = by_seed.iter().map(|findings| is_right(*expected, id, findings)).collect();
        let right = rights.iter().filter(|is_right| **is_right).count();
        println!("{expected:?}, {words}: right on {right} of {SEEDS} seeds");
        if let Some(place) = rights.iter().position(|is_right| !is_right) {
            for finding in &by_seed[place] {
                println!("    seed {}, {} on {}: {}", place + 1, finding.code, finding.id, finding.message);
            }
        }
        right_count += right;
        right_on_first_seed += usize::from(rights[0]);
        unsteady_count += usize::from(rights.contains(&true) && rights.contains(&false));
    }
    let count = changes.len();
    println!("On the seed of `check`, {right_on_first_seed} of {count} verdicts are right.");
    println!(
        "On all seeds, {right_count} of {} are. {unsteady_count} of {count} differ between seeds.",
        count as u64 * SEEDS
    );
    Ok(())
}

/// Each weapon and shield so many times, with the copies a little heavier each time.
fn arsenal(times: u32) -> Result<Project, Box<dyn Error>> {
    let mut project = Project::starter();
    let is_weapon = |group| matches!(group, Group::Guns | Group::Melee | Group::Shields);
    let items =
        project.all(Kind::Item, false).into_iter().filter(|(_, item)| !item.is_built_in && is_weapon(item.group()));
    let ids: Vec<_> = items.map(|(_, item)| item.id().to_owned()).collect();
    for (id, number) in ids.iter().flat_map(|id| (1..times).map(move |number| (id, number))) {
        let fields = json!({ "proportional": { "weight": 1.0 + 0.01 * f64::from(number) } });
        project.apply(&copy_of(&project, id, &format!("{id}_{number}"), fields)?, None)?;
    }
    Ok(project)
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_wanted =
        |part: &str| std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| word == part);
    if is_wanted("verdicts") {
        verdicts()?;
    }
    for times in [1, 10].into_iter().filter(|_| is_wanted("combos")) {
        let project = arsenal(times)?;
        let start = Instant::now();
        let report = search_combos(&Bench::of(&project), &Roster::of(&project), |_| true);
        println!(
            "combos on {times} times the arsenal: {} tried in {:.1} s",
            report.tried_count,
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
