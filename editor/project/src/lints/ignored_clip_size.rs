use super::loaded_item::LoadedItem;
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::{Kind, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "ignored-clip-size",
    why: "The number of rounds that a gun holds comes from its `MAGAZINE` pocket. `clip_size` is an older key, and \
          changing it alone has no effect. Change the count under `ammo_restriction` in `pocket_data`, and keep \
          `clip_size` the same.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "clip_size": 5,
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "9mm": 7 }, "rigid": true } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "clip_size": 5,
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "9mm": 5 }, "rigid": true } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

fn check(subject: &mut Subject<'_>) {
    let Some(clip_size) = subject.value.get("clip_size").and_then(|size| size.as_f64()) else { return };
    let Some(feed) = LoadedItem::of(subject).feed() else { return };
    if let Some((_, rounds)) = feed.rounds().next()
        && feed.rounds().all(|(_, rounds)| rounds != clip_size)
    {
        let message = format!("`clip_size` is {clip_size}, but the gun's pocket sets its capacity to {rounds}");
        let help = "Change the count under `ammo_restriction` in `pocket_data`.";
        subject.say(RawFinding::new(Severity::Note, LINT.code, "/clip_size", message).help(help));
    }
}
