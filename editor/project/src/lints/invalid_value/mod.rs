mod after_loading;
mod by_loader;

use jsonschema::error::ValidationErrorKind as Violation;
use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::{RawFinding, Repair, listed, quoted};
use crate::{Field, Kind, Shape, each, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "invalid-value",
    why: "Each field takes a certain kind of value, such as a number, a text or a list, and often only within limits. \
          Any other value stops the game from loading, or breaks a rule. Change the value to what the finding asks \
          for. This is a warning where the game accepts the value without reporting it.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "durability": 14 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "durability": 9 }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::Record(check_by_schema),
        Check::ByLoader(by_loader::check),
        Check::AfterLoading(Kind::Item, after_loading::check_item),
        Check::AfterLoading(Kind::Fault, after_loading::check_texts),
    ],
};

fn check_by_schema(subject: &mut Subject<'_>) {
    // A project's own fields have a schema whatever the target.
    let is_by_loader = subject.loader_keys.is_some();
    if is_by_loader && !subject.schema.has_project_fields {
        return;
    }
    let mut seen = Vec::new();
    for violation in subject.violations() {
        let place = violation.instance_path().to_string();
        let whole =
            pointer::steps(&place).first().and_then(|key| Some((subject.schema.field(key)?, &subject.value[key])));
        let is_extra = whole.is_some_and(|(field, _)| field.is_extra);
        if is_by_loader && !is_extra {
            continue;
        }
        let Some((field, value)) = subject.field_at(&place).or(whole.filter(|_| is_extra)) else { continue };
        let is_quantity = matches!(field.shape_for(value), Some(Shape::Quantity { .. }));
        let key = &field.key;
        let error = |message: String| RawFinding::error(LINT.code, &place, message);
        let finding = match violation.kind() {
            Violation::AdditionalProperties { .. } => continue,
            _ if is_quantity => continue,
            Violation::Required { property } => {
                error(format!("This entry of `{key}` needs `{}`", property.as_str().unwrap_or_default()))
            }
            Violation::Enum { options } if each(options).iter().all(Value::is_string) => {
                let options: Vec<_> = each(options).iter().filter_map(Value::as_str).collect();
                let meant = value.as_str().and_then(|wrong| suggest::closest(wrong, options.iter().copied()));
                error(format!("`{key}` cannot be {}", quoted(value)))
                    .help(format!("The choices are {}.", listed(&options)))
                    .suggest(meant)
            }
            Violation::MaxItems { limit } => error(format!("`{key}` has too many entries: it takes at most {limit}")),
            Violation::MinLength { .. } => error(format!("`{key}` cannot be empty")),
            // A project's own schema may use any keyword, which the validator words best.
            kind if is_extra && (field.shapes.is_empty() || !is_worded_here(kind)) => {
                error(format!("`{key}` does not fit its schema: {violation}"))
            }
            _ => with_fix(
                error(format!("{} must be {}, not {}", name(key, &place), expected(field), quoted(value))),
                field,
                value,
            ),
        };
        // A value can break several keywords, which have one cause.
        if !seen.contains(&finding.message) || !seen.contains(&place) {
            seen.extend([finding.message.clone(), place]);
            subject.say(finding);
        }
    }
}

fn is_worded_here(kind: &Violation) -> bool {
    matches!(kind, Violation::Type { .. } | Violation::Minimum { .. } | Violation::Maximum { .. })
}

fn name(key: &str, place: &str) -> String {
    if place.starts_with("/proportional/") { format!("The factor on `{key}`") } else { format!("`{key}`") }
}

fn with_fix(finding: RawFinding, field: &Field, value: &Value) -> RawFinding {
    let unquoted = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    if let Some(plain) =
        unquoted.filter(|plain| matches!(field.shape_for(plain), Some(Shape::Number { .. } | Shape::Switch)))
    {
        return finding.help("Leave out the quotes.").safe_fix(format!("Write {plain}"), Repair::Set(plain));
    }
    let listed = Value::from(vec![value.clone()]);
    match field.shapes.first() {
        Some(Shape::List { item, .. }) if !value.is_array() && item.shape_for(value).is_some() => {
            finding.help("Put it in square brackets.").safe_fix("Make it a list", Repair::Set(listed))
        }
        Some(Shape::Number { least: Some(least), excludes_least: false, .. })
            if value.as_f64().is_some_and(|number| number < *least) =>
        {
            finding.guessed_fix(format!("Set it to {least}"), Repair::Set(crate::json_number(*least)))
        }
        Some(Shape::Number { most: Some(most), .. }) if value.as_f64().is_some_and(|number| number > *most) => {
            finding.guessed_fix(format!("Set it to {most}"), Repair::Set(crate::json_number(*most)))
        }
        _ => finding,
    }
}

pub(crate) fn expected(field: &Field) -> String {
    let describe = |shape: &Shape| match shape {
        Shape::Switch => "true or false".into(),
        Shape::Number { is_whole, least, excludes_least, most } => {
            let noun = if *is_whole { "a whole number" } else { "a number" };
            match (least, most) {
                (Some(least), Some(most)) if *excludes_least => format!("{noun} above {least} and at most {most}"),
                (Some(least), Some(most)) => format!("{noun} from {least} to {most}"),
                (Some(least), None) if *excludes_least => format!("{noun} above {least}"),
                (Some(least), None) => format!("{noun} of at least {least}"),
                (None, Some(most)) => format!("{noun} of at most {most}"),
                (None, None) => noun.into(),
            }
        }
        Shape::Text { .. } | Shape::Choice(_) => "a text".into(),
        Shape::Quantity { measure, .. } => {
            format!("{} in one of {}", measure.noun(), measure.common_unit_list())
        }
        Shape::Reference(_) => "an id".into(),
        Shape::List { item, accepts_one: true } => format!("{} or a list of them", expected(item)),
        Shape::List { .. } => "a list".into(),
        Shape::Tuple { parts, least } => {
            let titles: Vec<_> = parts.iter().take(*least).map(|part| part.title.to_lowercase()).collect();
            format!("a list of {least} ({})", titles.join(", "))
        }
        Shape::Object { .. } | Shape::Map { .. } => "an object".into(),
    };
    field.shapes.iter().map(describe).collect::<Vec<String>>().join(" or ")
}
