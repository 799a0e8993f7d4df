use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::RawFinding;
use crate::text::Tree;

pub(super) const LINT: Lint = Lint {
    code: "duplicate-key",
    why: "Each key may appear only once in a JSON object. The game refuses an object that has a key twice, even a \
          comment key. Remove one of the two, or number your comments as `//`, `//2` and so on.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "dispersion": 400, "dispersion": 300 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "dispersion": 300 }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    if !subject.has_repeated_key {
        return;
    }
    let Some(tree) = Tree::parse(subject.text) else { return };
    for (pointer, key, span) in tree.repeated_keys() {
        let help =
            if key.starts_with("//") { "Number the comments: `//`, `//2` and so on." } else { "Keep one of them." };
        subject.say(
            RawFinding::error(LINT.code, pointer, format!("The key `{key}` is given twice in one object"))
                .help(help)
                .at(span),
        );
    }
}
