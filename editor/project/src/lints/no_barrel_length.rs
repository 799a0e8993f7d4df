use super::loaded_item::{LoadedItem, first_defined, usual_round};
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::{Kind, Severity, Target, each};

pub(super) const LINT: Lint = Lint {
    code: "no-barrel-length",
    why: "From 0.H on, ammo can list a different damage for each length of barrel (`barrels`). A gun with no \
          `barrel_length` does not use that list, so its damage is the same however long its barrel is meant to be. \
          Give the gun a `barrel_length`.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "name": "my rifle", "description": "A rifle.",
  "symbol": "(", "weight": "3 kg", "volume": "2 L", "skill": "rifle", "ammo": [ "223" ],
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "stanag30" ] } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "name": "my rifle", "description": "A rifle.",
  "symbol": "(", "weight": "3 kg", "volume": "2 L", "skill": "rifle", "ammo": [ "223" ], "barrel_length": "400 mm",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "stanag30" ] } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

fn check(subject: &mut Subject<'_>) {
    let gun = LoadedItem::of(subject);
    if !gun.is("GUN") || gun.field("GUN", "barrel_length").is_some() || super::cannot_load::is_converted(subject, gun) {
        return;
    }
    let round = first_defined(subject, &gun.ammo_types("GUN")).and_then(|ammo_type| usual_round(subject, ammo_type));
    let has_barrels = |round: &LoadedItem<'_>| {
        round.field("AMMO", "damage").map(each).unwrap_or_default().iter().any(|part| part.get("barrels").is_some())
    };
    if let Some((round, place)) = round.filter(has_barrels).zip(subject.blame(&["ammo", "gun_data"])) {
        let message =
            format!("The damage of `{}` depends on barrel length, so give this gun a `barrel_length`", round.id());
        subject.say(RawFinding::new(Severity::Note, LINT.code, place, message));
    }
}
