use super::{Check, Lint, Subject};
use crate::Kind;
use crate::finding::Remark;

pub(super) const LINT: Lint = Lint {
    code: "missing-field",
    why: "Every record needs an id, and some fields must be there once inheritance is resolved. Up to 0.H a name is \
          not inherited.",
    bad: r#"{ "type": "ITEM", "id": "brick" }"#,
    good: r#"{ "type": "ITEM", "id": "brick", "name": "brick" }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    let (record, noun) = (subject.record, subject.record.kind.noun());
    match (subject.value.get("id"), subject.value.get("abstract")) {
        // The older loaders leave the parent's id in place.
        (None, None) if record.parent.is_some() && !subject.dialect.has_subtypes => {
            subject.say(Remark::warning(
                LINT.code,
                "/copy-from",
                format!("This {noun} has no `id`, so it replaces its parent"),
            ));
        }
        (None, None) if record.record.id.is_none() => {
            subject.say(Remark::error(LINT.code, "/type", format!("This {noun} needs an `id`")))
        }
        (Some(_), Some(_)) => {
            subject.say(
                Remark::error(LINT.code, "/abstract", "A record has either an `id` or, as a template, an `abstract`")
                    .on_key(),
            );
        }
        _ => {}
    }
    // A misspelt key already has its finding.
    if !record.is_complete || subject.has_said(super::unknown_key::LINT.code) {
        return;
    }
    for field in subject.schema.fields().iter().filter(|field| field.is_required) {
        let must_be_own = field.key == "name" && record.kind == Kind::Item && !subject.dialect.inherits_name;
        let is_missing = if must_be_own {
            subject.value.get("name").is_none()
        } else {
            record.get(&field.key).is_none() && !record.record.is_template
        };
        if is_missing {
            let remark =
                Remark::error(LINT.code, record.record.id_pointer(), format!("This {noun} needs `{}`", field.key));
            let is_inherited = must_be_own && record.parent.is_some();
            subject.say(remark.help(if is_inherited {
                format!("In {} a name is not inherited.", subject.target)
            } else {
                field.help.clone()
            }));
        }
    }
}
