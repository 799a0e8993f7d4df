use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::{RawFinding, listed};
use crate::resolve::{MOST_ANCESTORS, ParentError};

pub(super) const LINT: Lint = Lint {
    code: "parent-loop",
    why: "Records that copy from each other in a ring have no values to start from, and the game drops them all. A \
          chain may be 256 records long.",
    bad: r#"[ { "type": "ITEM", "id": "hen", "copy-from": "chick" },
  { "type": "ITEM", "id": "chick", "copy-from": "hen" } ]"#,
    good: r#"[ { "type": "ITEM", "id": "hen", "copy-from": "rock" },
  { "type": "ITEM", "id": "chick", "copy-from": "hen" } ]"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    let message = match &subject.record.parent_error {
        Some(ParentError::Loop(ids)) => format!("{} copy from each other in a loop", listed(ids)),
        Some(ParentError::TooDeep) => format!("This record's chain of parents is past the limit of {MOST_ANCESTORS}"),
        _ => return,
    };
    subject.say(RawFinding::error(LINT.code, "/copy-from", message));
}
