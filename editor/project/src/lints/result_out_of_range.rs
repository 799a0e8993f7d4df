use serde_json::json;

use super::{Check, Lint, Subject};
use crate::finding::{Remark, quoted};
use crate::{Modifier, Shape, pointer};

pub(super) const LINT: Lint = Lint {
    code: "result-out-of-range",
    why: "A relative or proportional change must leave a value that would be valid if it were written outright.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "relative": { "weight": "-5 kg" } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "relative": { "weight": "-50 g" } }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    let changed = subject
        .record
        .computed
        .iter()
        .filter(|computed| matches!(computed.modifier, Modifier::Relative | Modifier::Proportional));
    for computed in changed.filter(|_| subject.record.is_complete) {
        let (key, value) = (&computed.key, &computed.value);
        let place = pointer::join(&pointer::join("", computed.modifier.key()), key);
        let Some(field) = subject.schema.field(key) else { continue };
        let expected = match field.shape_for(value) {
            Some(Shape::Quantity { measure, is_signed: false }) if measure.read(value, subject.target) < Some(0) => {
                "zero or more".into()
            }
            Some(Shape::Number { .. }) if !subject.schema.validator().is_valid(&json!({ key: value })) => {
                super::invalid_value::expected(field)
            }
            _ => continue,
        };
        // A change that is itself invalid has its own finding.
        if subject.violations().iter().all(|violation| violation.instance_path().to_string() != place) {
            let parent = subject.record.parent.as_ref().and_then(|parent| Some((parent.id(), parent.get(key)?)));
            let remark = Remark::error(
                LINT.code,
                place,
                format!("This makes `{key}` {}, but it must be {expected}", quoted(value)),
            );
            subject.say(
                parent
                    .into_iter()
                    .fold(remark, |remark, (id, old)| remark.help(format!("It is {} in `{id}`.", quoted(old)))),
            );
        }
    }
}
