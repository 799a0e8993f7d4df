use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, Repair};
use crate::upgrade::DECISION_KEY;
use crate::{Target, pointer};

pub(super) const LINT: Lint = Lint {
    code: "left-by-upgrade",
    why: "The `upgrade` command rewrites a mod for a later release, but some changes need a person to decide. For \
          each of these it leaves a note in the record, with any value that it had to take out. The game ignores the \
          note. Make the decision, edit the record to match, and delete the note.",
    bad: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock",
  "//upgrade damage_states": "0.H has no limits on damage. It was [ 0, 0 ]." }"#,
    good: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    for (key, note) in subject.value.as_object().into_iter().flatten().filter(|(key, _)| key.starts_with(DECISION_KEY))
    {
        let question = note.as_str().unwrap_or_default().trim_end_matches('.');
        let finding = RawFinding::warning(LINT.code, pointer::join("", key), format!("To decide: {question}"));
        subject.say(finding.on_key().guessed_fix("It is settled", Repair::Remove));
    }
}
