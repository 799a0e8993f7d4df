use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::Relation;
use crate::{Target, each, suggest};

pub(super) const LINT: Lint = Lint {
    code: "unknown-slot",
    why: "A mod slot is just a word that a gun (`valid_mod_locations`) and a gun mod (`location`) both use, so the \
          game cannot tell when one is misspelt. This finding points to a slot that no mod uses but that is spelt \
          almost like one that mods do use, or to a mod's `location` that is spelt almost like that of several other \
          mods. With the wrong spelling, the mod does not fit the gun. Use the same spelling on both.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "valid_mod_locations": [ [ "muzle", 1 ] ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "valid_mod_locations": [ [ "muzzle", 1 ] ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Behaviour(check), Check::Behaviour(check_location)],
};

fn check(subject: &mut Subject<'_>) {
    if !subject.knows_all_ids {
        return;
    }
    for key in ["valid_mod_locations", "add_mod"] {
        for (index, entry) in subject.value.get(key).map(each).unwrap_or_default().iter().enumerate() {
            let Some(slot) = entry[0].as_str() else { continue };
            if subject.related(Relation::ModsInSlot, slot).is_empty()
                && let Some(meant) = suggest::closest(slot, subject.related_ids(Relation::ModsInSlot))
            {
                let message = format!("No gun mod uses the slot `{slot}`");
                subject.say(RawFinding::warning(LINT.code, format!("/{key}/{index}/0"), message).suggest(Some(meant)));
            }
        }
    }
}

fn check_location(subject: &mut Subject<'_>) {
    let Some(slot) = subject.value["location"].as_str() else { return };
    if !subject.knows_all_ids || subject.related(Relation::ModsInSlot, slot).len() != 1 {
        return;
    }
    let meant =
        suggest::closest(slot, subject.related_ids(Relation::ModsInSlot).filter(|known_slot| *known_slot != slot));
    if meant.is_some_and(|meant| subject.related(Relation::ModsInSlot, meant).len() > 1) {
        let message = format!("No other gun mod uses the slot `{slot}`");
        subject.say(RawFinding::warning(LINT.code, "/location", message).suggest(meant));
    }
}
