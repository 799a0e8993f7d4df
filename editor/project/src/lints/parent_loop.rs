use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::{RawFinding, listed};
use crate::resolve::{MOST_ANCESTORS, ParentError};

pub(super) const LINT: Lint = Lint {
    code: "parent-loop",
    why: "A record inherits its values from the parent that `copy-from` names. Records that copy from each other in a \
          loop have no values to start from, so the game drops them all. A chain of parents can also be at most 256 \
          records long. Change one `copy-from` to break the loop or shorten the chain.",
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
        Some(ParentError::TooDeep) => {
            format!("This record's chain of parents is longer than the limit of {MOST_ANCESTORS}")
        }
        _ => return,
    };
    subject.say(RawFinding::error(LINT.code, "/copy-from", message));
}
