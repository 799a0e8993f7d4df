use super::loaded_item::LoadedItem;
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::{Kind, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "loose-magazine",
    why: "A pocket that is not `rigid` adds the volume of its contents to the item's own volume. That suits an ammo \
          belt, but a gun with a fixed magazine would grow as it is loaded. Set `rigid` to true on the pocket, or to \
          false if the gun is meant to grow.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "9mm": 7 } } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "9mm": 7 }, "rigid": true } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

fn check(subject: &mut Subject<'_>) {
    let gun = LoadedItem::of(subject);
    // An arrow or a rocket does stick out.
    let is_firearm = gun.is("GUN") && !gun.has_flag("RELOAD_AND_SHOOT") && subject.value.get("pocket_data").is_some();
    if !is_firearm {
        return;
    }
    let Some(magazine) = gun.feed().filter(|feed| feed.kind() == "MAGAZINE") else { return };
    let holds_several = magazine.rounds().any(|(_, rounds)| rounds > 1.0);
    if holds_several && magazine.value.get("rigid").is_none() {
        let message = "This fixed magazine is not `rigid`, so the gun grows as it is loaded";
        let finding = RawFinding::new(Severity::Note, LINT.code, format!("/pocket_data/{}", magazine.index), message);
        subject.say(finding.help("Set `rigid` to true, or to false if the gun is meant to grow."));
    }
}
