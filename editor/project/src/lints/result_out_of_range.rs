use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, quoted};
use crate::resolve::Computed;
use crate::target::LateCheck;
use crate::{Modifier, Severity, Shape, Target, loader, pointer};

pub(super) const LINT: Lint = Lint {
    code: "result-out-of-range",
    why: "`relative` adds to an inherited value, and `proportional` multiplies it. The result must be a value that \
          would be valid if you wrote it directly; for example, a weight cannot end up below zero. Make the change \
          smaller, or write the value directly.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "relative": { "weight": "-5 kg" } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "relative": { "weight": "-50 g" } }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

fn check(subject: &mut Subject<'_>) {
    if !subject.record.is_complete {
        return;
    }
    let is_scaled = |computed: &&Computed| matches!(computed.modifier, Modifier::Relative | Modifier::Proportional);
    for computed in subject.record.computed().iter().filter(is_scaled) {
        let key = &computed.key;
        let value = &computed.value;
        let Some((severity, expected)) = expected_instead(subject, computed) else { continue };
        // A change that is itself invalid has its own finding.
        if subject.is_spoilt(&[key]) {
            continue;
        }
        let place = pointer::join(&pointer::join("", computed.modifier.key()), key);
        let message = format!("This makes `{key}` {}, but it must be {expected}", quoted(value));
        let finding = RawFinding::new(severity, LINT.code, place, message);
        subject.say(match subject.record.parent.as_ref().and_then(|parent| Some((parent.id(), parent.get(key)?))) {
            Some((id, old)) => finding.help(format!("It is {} in `{id}`.", quoted(old))),
            None => finding,
        });
    }
}

/// What the value would have to be, and how much it matters that it is not.
fn expected_instead(subject: &Subject<'_>, computed: &Computed) -> Option<(Severity, String)> {
    let key = &computed.key;
    let value = &computed.value;
    let is_checked = computed.modifier == Modifier::Relative || subject.checks(LateCheck::ScaledResult);
    let rule = subject.loader_keys.as_ref().and_then(|keys| keys.rules(key).next()).filter(|_| is_checked);
    let refusing_rule = rule.filter(|rule| !subject.loader().accepts(rule, value));
    let is_error = subject.loader_keys.is_none() || refusing_rule.is_some();
    let severity = if is_error { Severity::Error } else { Severity::Warning };
    let field = subject.schema.field(key)?;
    let expected = match field.shape_for(value)? {
        Shape::Quantity { measure, is_signed: false } if measure.read(value, subject.target) < Some(0) => {
            "zero or more".into()
        }
        Shape::Number { .. } if refusing_rule.is_some() => loader::expected(subject.loader(), refusing_rule?),
        shape @ Shape::Number { .. } if !shape.admits(value.as_f64()?) => super::invalid_value::expected(field),
        _ => return None,
    };
    Some((severity, expected))
}
