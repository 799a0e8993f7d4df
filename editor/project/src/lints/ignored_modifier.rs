use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::finding::{Remark, Repair};
use crate::target::Way;
use crate::{Severity, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "ignored-modifier",
    why: "Of a plain value, `relative` and `proportional` on one field, only one applies, and which one depends on \
          the release. Some lists cannot be extended, and some fields cannot be scaled.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "dispersion": 300, "relative": { "dispersion": 60 } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "relative": { "dispersion": 60 } }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    for modifier in ["relative", "proportional", "extend", "delete"] {
        let members = subject.value.get(modifier).and_then(Value::as_object).into_iter().flatten();
        let known = subject.schema.field(modifier);
        for (key, change) in members.filter(|(key, _)| known.is_some_and(|known| known.member(key).is_some())) {
            let is_list = matches!(modifier, "extend" | "delete");
            let cause = if is_list { on_list(subject, key) } else { on_number(subject, modifier, key, change) };
            if let Some((severity, cause)) = cause {
                let place = pointer::join(&pointer::join("", modifier), key);
                let remark = Remark::new(severity, LINT.code, place, format!("`{modifier}` on `{key}`: {cause}"));
                subject.say(remark.on_key().guessed_fix("Remove it", Repair::Remove));
            }
        }
    }
}

fn on_list(subject: &Subject<'_>, key: &str) -> Option<(Severity, String)> {
    let (dialect, target) = (subject.dialect, subject.target);
    if subject.value.get(key).is_some() {
        Some((dialect.literal_and_extend, "the record also gives the whole list, so this does nothing".into()))
    } else if dialect.unextendable.contains(&key) {
        Some((Severity::Warning, format!("{target} ignores it; give the list outright")))
    } else if subject.record.record.parent_id().is_none() && !dialect.extends_without_parent {
        Some((Severity::Warning, format!("{target} ignores it on a record with no `copy-from`")))
    } else {
        None
    }
}

fn on_number(subject: &Subject<'_>, modifier: &str, key: &str, change: &Value) -> Option<(Severity, String)> {
    let (dialect, target) = (subject.dialect, subject.target);
    let named = |way: &Way| match way {
        Way::Literal => subject.value.get(key).map(|_| "the plain value"),
        Way::Relative => subject.value["relative"].get(key).map(|_| "relative"),
        Way::Proportional => subject.value["proportional"].get(key).map(|_| "proportional"),
    };
    let ways: Vec<_> = dialect.precedence.iter().filter_map(named).collect();
    let inherited = subject.record.parent.as_ref().and_then(|parent| parent.get(key));
    let lacks_type = |part: &&Value| {
        part.get("damage_type").is_some()
            && inherited.map(each).unwrap_or_default().iter().all(|old| old["damage_type"] != part["damage_type"])
    };
    if ways.first() != Some(&modifier) {
        Some((Severity::Warning, format!("{target} applies {} in its place", ways.first()?)))
    } else if dialect.unmodifiable.contains(&key) {
        Some((Severity::Warning, format!("{target} ignores it; give the value outright")))
    } else if ways.contains(&"the plain value") {
        Some((Severity::Warning, format!("{target} applies it to the parent's value, and ignores the record's own")))
    } else if modifier == "proportional" && change.as_f64() == Some(1.0) {
        Some((Severity::Error, format!("{target} does not accept a factor of 1")))
    } else {
        let part = each(change)
            .iter()
            .find(lacks_type)
            .filter(|_| subject.record.is_complete && modifier == "proportional")?;
        Some((Severity::Warning, format!("the parent has no {} damage to scale", part["damage_type"].as_str()?)))
    }
}
