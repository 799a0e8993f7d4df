use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::{RawFinding, quoted};
use crate::loader::ModifierSupport;
use crate::resolve::identity_of;
use crate::{Repair, Severity, each, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "needless-delete",
    why: "`delete` removes entries from a list that a record inherits. Deleting an entry that the parent does not \
          have does nothing, and is often a misspelling or a leftover from an earlier parent. Correct the spelling, \
          or remove the entry from `delete`.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "delete": { "flags": [ "PUMP_ACTION" ] } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "delete": { "flags": [ "ALLOWS_BODY_BLOCK" ] } }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    if !subject.record.is_complete {
        return;
    }
    let Some(parent) = &subject.record.parent else { return };
    let lists = subject.value.get("delete").and_then(Value::as_object).into_iter().flatten();
    for (key, deleted) in
        lists.filter(|(key, _)| subject.schema.field("delete").is_some_and(|known| known.member(key).is_some()))
    {
        if !ModifierSupport::of(&subject.record.record, subject.target, key).extends {
            continue;
        }
        let inherited = parent.get(key).map(each).unwrap_or_default().iter().chain(each(&subject.value["extend"][key]));
        let inherited: Vec<_> = inherited.map(identity_of).collect();
        for (index, gone) in
            each(deleted).iter().map(identity_of).enumerate().filter(|(_, gone)| !inherited.contains(gone))
        {
            let list = pointer::join("/delete", key);
            let place = if deleted.is_array() { pointer::join(&list, index) } else { list };
            let message = format!("`{}` has no {} in `{key}` to delete", parent.id(), quoted(gone));
            let meant = gone
                .as_str()
                .and_then(|wrong| suggest::closest(wrong, inherited.iter().filter_map(|kept| kept.as_str())));
            subject.say(
                RawFinding::new(Severity::Note, LINT.code, place, message)
                    .guessed_fix("Remove it", Repair::Remove)
                    .suggest(meant),
            );
        }
    }
}
