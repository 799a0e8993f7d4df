use super::{Check, Lint, Subject};
use crate::Kind;
use crate::finding::Remark;
use crate::resolve::Trouble;

pub(super) const LINT: Lint = Lint {
    code: "missing-parent",
    why: "The game drops a record whose parent it cannot find, and with it every record that copies from that one.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pitsol",
  "name": "my pistol" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "name": "my pistol" }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    let record = subject.record;
    let Some(parent) = record.record.parent_id() else { return };
    let error = |message: String| Remark::error(LINT.code, "/copy-from", message);
    if record.kind == Kind::Fault && !subject.dialect.faults_inherit {
        subject.say(error(format!("In {} a fault cannot copy from another", subject.target)));
    } else if record.trouble == Some(Trouble::MissingParent) && !subject.may_exist(parent) {
        let earlier = if parent == record.id() { "earlier " } else { "" };
        let remark = error(format!("There is no {earlier}{} with the id `{parent}` to copy from", record.kind.noun()));
        subject.say(remark.suggest(subject.closest(record.kind, parent, true).filter(|meant| *meant != record.id())));
    }
}
