use super::unknown_reference::say_if_judged;
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::ParentError;
use crate::sources::LoadedBases;
use crate::{Kind, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "missing-parent",
    why: "A record inherits its values from the parent that `copy-from` names. If the game cannot find the parent, it \
          drops the record, along with every record that copies from it. Correct the id, or add the parent. This is a \
          warning where the game drops the record without reporting it.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glokc_19",
  "name": "my pistol" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "name": "my pistol" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    let record = subject.record;
    let is_refused = subject.loader_keys.as_ref().is_some_and(|keys| !keys.reads("copy-from"));
    if is_refused && subject.value.get("copy-from").is_some() && !subject.target.lets_inherit(record.kind) {
        let message = format!("In {} a {} cannot copy from another", subject.target, record.kind.noun());
        subject.say(RawFinding::error(LINT.code, "/copy-from", message).help("Write out its fields."));
    }
    let Some(parent) = record.record.parent_id() else { return };
    // A `copy-from` that the release does not read has its own finding, and so has that of a group.
    if is_refused
        || record.kind == Kind::ItemGroup
        || subject.is_guessed(parent)
        || subject.loaded_bases == LoadedBases::NoGame
    {
        return;
    }
    let noun = record.kind.noun();
    let is_dropped_in_silence = subject.dialect.drops_orphans.contains(&record.kind);
    if record.parent_error == Some(ParentError::MissingParent) {
        let earlier = if parent == record.id() { "earlier " } else { "" };
        let severity = if is_dropped_in_silence { Severity::Warning } else { Severity::Error };
        let message = format!("There is no {earlier}{noun} with the id `{parent}` to copy from");
        let meant = subject.closest(record.kind, parent, true).filter(|meant| *meant != record.id());
        say_if_judged(subject, RawFinding::new(severity, LINT.code, "/copy-from", message).suggest(meant));
    } else if record.has_waited && is_dropped_in_silence && record.parent_error.is_none() {
        let message = format!("The parent `{parent}` loads later, so {} drops this {noun}", subject.target);
        subject.say(RawFinding::warning(LINT.code, "/copy-from", message).help("Put the parent first."));
    }
}
