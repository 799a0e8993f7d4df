use foldhash::HashMap;

use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::sources::{LoadedBases, Sources};
use crate::{Kind, Layer, RecordKey, Severity, Target, each};

pub(super) const LINT: Lint = Lint {
    code: "never-spawns",
    why: "Players can find an item only if an item group spawns it, a recipe makes it, or some other record hands it \
          out. No other record in the mod names this new item, except perhaps as an ammo type's default ammo or as a \
          gun's magazine. Add it to an item group, or give it a recipe.",
    bad: r#"[ { "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
    "name": "my pistol" } ]"#,
    good: r#"[ { "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
    "name": "my pistol" },
  { "type": "item_group", "id": "guns_pistol_common", "copy-from": "guns_pistol_common",
    "subtype": "distribution", "extend": { "items": [ [ "mine", 5 ] ] } } ]"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Project(check)],
};

/// An item that these name is no nearer to a player.
const KEYS_THAT_GIVE_NOTHING: [&str; 3] = ["copy-from", "looks_like", "repairs_like"];
/// Items with these flags are put in place by the program.
const UNSPAWNED_FLAGS: [&str; 2] = ["PSEUDO", "INTEGRATED"];

fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let is_mod = sources.documents.iter().any(|document| matches!(document.layer, Layer::Base(_)));
    if !is_mod || sources.target == Target::Native || sources.loaded_bases() != LoadedBases::All {
        return Vec::new();
    }
    let is_covered = |key: &RecordKey| sources.covers(&sources.documents[key.document]);
    let new_items = analysis.index.all(Kind::Item).filter(|(key, item)| {
        let is_spawnable = || item.is_complete && !UNSPAWNED_FLAGS.iter().any(|flag| item.has_flag(flag));
        is_covered(key) && item.predecessor.is_none() && is_spawnable()
    });
    let mut unnamed: HashMap<_, _> = new_items.map(|(key, item)| (item.id(), *key)).collect();
    for (place, document) in
        sources.documents.iter().enumerate().filter(|(_, document)| document.layer == Layer::Project)
    {
        for (entry_index, entry) in document.entries.iter().enumerate() {
            // The game never sees a goal or a scenario, an ammo type only names its default ammo, and a mod is
            // often named after its item.
            if entry.record.kind.is_some_and(|kind| kind.is_ours() || matches!(kind, Kind::AmmoType | Kind::ModInfo)) {
                continue;
            }
            let key = RecordKey { document: place, entry: entry_index };
            let is_recipe_for_taking_apart = entry.record.kind == Some(Kind::Uncraft);
            for id in named_ids(&document.parsed_text()[entry.span.clone()]) {
                let is_itself = is_recipe_for_taking_apart && entry.record.id.as_deref() == Some(id);
                let is_only_accepted = || {
                    let pockets = each(&entry.record.value()["pocket_data"]).iter();
                    pockets.flat_map(|pocket| each(&pocket["item_restriction"])).any(|accepted| accepted == id)
                };
                if !is_itself && unnamed.get(id).is_some_and(|item| *item != key) && !is_only_accepted() {
                    unnamed.remove(id);
                }
            }
        }
    }
    let finding = || {
        RawFinding::new(
            Severity::Note,
            LINT.code,
            "/id",
            "Nothing spawns or makes this item, so players cannot obtain it",
        )
        .help("Add it to an item group, or give it a recipe.")
    };
    unnamed.into_values().map(|key| (key, finding())).collect()
}

/// The quoted texts of a record of any type, which need not be parsed for this.
fn named_ids(text: &str) -> impl Iterator<Item = &str> {
    // What lies between two texts comes out as a part too, and is never an id.
    let parts = || text.split('"');
    let keys_before = ["", ""].into_iter().chain(parts());
    keys_before.zip(parts()).filter(|(key, _)| !KEYS_THAT_GIVE_NOTHING.contains(key)).map(|(_, part)| part)
}
