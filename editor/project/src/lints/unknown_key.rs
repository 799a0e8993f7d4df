use jsonschema::error::ValidationErrorKind;

use super::{Check, Lint, Subject};
use crate::finding::{Remark, Repair, listed};
use crate::{Field, Kind, Role, Schema, Severity, Shape, Target, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "unknown-key",
    why: "The game ignores a key that it does not know, so the value never takes effect. A key close to a known one \
          is an error, and any other a warning.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "dispersoin": 300 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "dispersion": 300 }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    let mut seen = Vec::new();
    for violation in subject.violations() {
        let ValidationErrorKind::AdditionalProperties { unexpected } = violation.kind() else { continue };
        let place = violation.instance_path().to_string();
        let Some((field, _)) = subject.field_at(&place).filter(|_| !seen.contains(&place)) else { continue };
        let mut keys: Vec<_> = unexpected.iter().map(String::as_str).collect();
        if place.is_empty() && subject.record.kind == Kind::Item {
            report_other_roles(subject, &mut keys);
        }
        keys.into_iter().for_each(|key| subject.say(remark(subject, field, &place, key)));
        seen.push(place);
    }
}

/// One missing role leaves many keys unknown, and is reported once.
fn report_other_roles(subject: &Subject<'_>, keys: &mut Vec<&str>) {
    let of_role = |role: Role| {
        let schema = Schema::of_role(subject.target, role);
        (keys.iter().copied().filter(|key| schema.root.knows(key)).collect::<Vec<_>>(), role)
    };
    let likeliest = Role::ALL
        .into_iter()
        .rev()
        .map(of_role)
        .max_by_key(|(own, role)| (subject.record.has_role(*role) && !own.is_empty(), own.len()));
    let Some((own, role)) = likeliest.filter(|(own, _)| !own.is_empty()) else { return };
    let subtype = role.subtype();
    let help = if subject.dialect.has_subtypes {
        format!("Add `{subtype}` to this record's `subtypes`, which are not inherited.")
    } else {
        format!("Only a record of the type `{subtype}` can set that.")
    };
    let verb = if own.len() == 1 { "is" } else { "are" };
    let message = format!("{} {verb} ignored, because this record is not declared a {}", listed(&own), role.noun());
    subject.say(Remark::warning(LINT.code, pointer::join("", own[0]), message).on_key().help(help));
    keys.retain(|key| !own.contains(key));
}

fn remark(subject: &Subject<'_>, field: &Field, place: &str, key: &str) -> Remark {
    let remark =
        |severity, message: String| Remark::new(severity, LINT.code, pointer::join(place, key), message).on_key();
    let knows = |target: &Target| {
        Schema::of_record(&subject.record.record, *target, None).is_some_and(|schema| schema.field(key).is_some())
    };
    let others: Vec<_> = Target::ALL.into_iter().filter(|target| place.is_empty() && knows(target)).collect();
    match others[..] {
        [] => {}
        [Target::Native] => {
            let message = format!("`{key}` belongs to the native target, and {} complains of it", subject.target);
            let help = format!("Name it `//{key}` to keep it as a comment, or set the target to native.");
            return remark(Severity::Error, message)
                .help(help)
                .safe_fix("Keep it as a comment", Repair::RenameKey(format!("//{key}")));
        }
        _ => {
            let names: Vec<_> = others.iter().map(|target| target.name()).collect();
            return remark(Severity::Error, format!("{} has no `{key}`", subject.target))
                .help(format!("It belongs to {}.", listed(&names)));
        }
    }
    let also =
        field.shapes.iter().flat_map(|shape| if let Shape::Object { also, .. } = shape { &also[..] } else { &[] });
    let known = field.members().iter().map(|member| &member.key).chain(also).map(String::as_str);
    let meant = suggest::closest(key, known);
    let severity = if meant.is_some() && !field.is_lenient { Severity::Error } else { Severity::Warning };
    remark(severity, format!("`{key}` is not a known key, so it has no effect"))
        .help("Keys for notes of your own start with `//`.")
        .suggest(meant)
}
