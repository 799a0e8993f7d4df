use super::{Check, Lint, Subject};
use crate::Role;
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "small-shield-blocks-hand",
    why: "A small shield (`shield_small`) is meant to leave the hand free, but the flag `RESTRICT_HANDS` takes up \
          that hand. The flag is easy to inherit by accident from a larger shield. Remove it, using `delete` if it is \
          inherited.",
    bad: r#"[ { "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "big", "copy-from": "riot_shield",
    "extend": { "flags": [ "RESTRICT_HANDS" ] } },
  { "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "little", "copy-from": "big",
    "shield_small": true } ]"#,
    good: r#"[ { "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "big", "copy-from": "riot_shield",
    "extend": { "flags": [ "RESTRICT_HANDS" ] } },
  { "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "little", "copy-from": "big",
    "shield_small": true, "delete": { "flags": [ "RESTRICT_HANDS" ] } } ]"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check)],
};

/// The game has no field for size. A shield there counts as small up to a buckler's bulk.
const MOST_SMALL_ML: f64 = 2000.0;

fn check(subject: &mut Subject<'_>) {
    if !subject.record.has_role(Role::Armor) || !subject.record.has_flag("RESTRICT_HANDS") {
        return;
    }
    let item = subject.record.item();
    let Some(shield) = item.shield else { return };
    let parent =
        subject.record.parent.as_ref().map(|parent| parent.item()).filter(|parent| parent.has_flag("RESTRICT_HANDS"));
    let has_shrunk = item.volume_ml <= MOST_SMALL_ML
        && subject.value.get("flags").is_none()
        && parent.is_some_and(|parent| parent.volume_ml > MOST_SMALL_ML);
    if (shield.small || has_shrunk)
        && let Some(place) = subject.blame(&["shield_small", "flags", "volume"])
    {
        let from = parent.map(|parent| format!(" from `{}`", parent.id)).unwrap_or_default();
        let mut finding = RawFinding::warning(
            LINT.code,
            place,
            format!("This small shield has `RESTRICT_HANDS`{from}, which takes up the hand"),
        );
        if !shield.small {
            finding.severity = crate::Severity::Note;
        }
        subject.say(finding.help("Remove the flag, using `delete` if it is inherited."));
    }
}
