//! Values that a release's loader refuses, and those that it takes though they make no sense.

use serde_json::Value;

use super::{LINT, name};
use crate::finding::{RawFinding, Repair, listed, quoted};
use crate::lints::Subject;
use crate::lints::subject::last_key;
use crate::loader::{self, Bounds, Mismatch, ModifierSupport, Problem, Rule};
use crate::target::NumberForm;
use crate::{Field, Severity, Shape, json_number, pointer, suggest};

pub(super) fn check(subject: &mut Subject<'_>) {
    for mismatch in subject.mismatches() {
        if let Some(rule) = mismatch.rule
            && let Some(finding) = finding(subject, mismatch, rule)
        {
            subject.say(finding);
        }
    }
    check_factors(subject);
    for (key, value) in subject.value.as_object().into_iter().flatten() {
        if let Some(field) = subject.schema.field(key).filter(|field| field.has_bounds && !field.is_hidden) {
            field.walk(value, &mut pointer::join("", key), &mut |field, value, place, _| {
                warn_if_senseless(subject, field, value, place);
            });
        }
    }
}

fn check_factors(subject: &Subject<'_>) {
    let Some(keys) = subject.loader_keys.as_ref().filter(|keys| keys.reads("proportional")) else { return };
    let factors = subject.value.get("proportional").and_then(Value::as_object).into_iter().flatten();
    for (key, factor) in factors.filter(|(key, _)| keys.modified_rule(key).is_some()) {
        let support = ModifierSupport::of(&subject.record.record, subject.target, key);
        let is_applied = support.scales && !support.is_fixed && subject.value.get(key).is_none();
        let is_damage = subject.schema.field(key).is_some_and(|field| field.is_damage);
        let is_overruled =
            subject.dialect.precedence[0] == NumberForm::Relative && subject.value["relative"].get(key).is_some();
        if factor.as_f64().is_some_and(|factor| factor <= 0.0) && is_applied && !is_damage && !is_overruled {
            let severity = if support.takes_any_factor { Severity::Warning } else { Severity::Error };
            let message = format!("The factor on `{key}` must be a number above 0, not {factor}");
            subject.say(RawFinding::new(severity, LINT.code, pointer::join("/proportional", key), message));
        }
    }
}

/// None for a problem that another check reports.
fn finding(subject: &Subject<'_>, mismatch: &Mismatch, rule: &'static Rule) -> Option<RawFinding> {
    let key = last_key(&mismatch.pointer);
    let value = &mismatch.value;
    let say = |message: String| subject.finding_on(mismatch, LINT.code, message);
    Some(match (mismatch.problem, &rule.shape) {
        (Problem::WrongType, loader::Shape::Quantity { .. }) if value.is_number() => return None,
        (Problem::OutOfRange, loader::Shape::Quantity { .. }) => return None,
        (Problem::WrongType, _) if key.starts_with("//") => {
            say("The game reads every key here as an entry, so a comment is not allowed here".into())
                .help("Move it to the object above.")
        }
        (Problem::WrongType | Problem::OutOfRange, _) => {
            let expected = loader::expected(subject.loader(), rule);
            let is_entry = mismatch.pointer.rsplit('/').next().is_some_and(|step| step.parse::<usize>().is_ok());
            let named = if is_entry { format!("This part of `{key}`") } else { name(&key, &mismatch.pointer) };
            let mut finding = say(format!("{named} must be {expected}, not {}", quoted(value)));
            finding.help = shape_help(&key, &mismatch.pointer, rule);
            with_fix(subject, finding, rule, value)
        }
        (Problem::NotAChoice, loader::Shape::Choice { words, .. }) => {
            let meant = suggest::closest(value.as_str()?, words.iter().map(String::as_str));
            say(format!("`{key}` cannot be {}", quoted(value)))
                .help(format!("The choices are {}.", listed(words)))
                .suggest(meant)
        }
        (Problem::TooFewEntries(1), _) => say(format!("`{key}` cannot be empty")),
        (Problem::TooFewEntries(least), _) => {
            say(format!("This part of `{key}` has too few entries: it needs at least {least}"))
        }
        (Problem::TooManyEntries(most), _) => {
            say(format!("This part of `{key}` has too many entries: it takes at most {most}"))
        }
        (Problem::MixedShapes, _) => say(format!("The entries of `{key}` must be all ids or all objects")),
        (Problem::MissingKey(needed), _) if !is_misspelt_beside(subject, mismatch, needed) => {
            say(format!("This entry of `{key}` needs `{needed}`"))
        }
        _ => return None,
    })
}

/// How to write a value whose shape is hard to guess.
fn shape_help(key: &str, place: &str, rule: &Rule) -> Option<String> {
    let depth = place.rsplit('/').take_while(|step| step.parse::<usize>().is_ok()).count();
    match &rule.shape {
        _ if ["components", "tools"].contains(&key) && depth == 2 => Some(
            "Each requirement is a list of choices, and each choice is itself a list, as in `[ [ [ \"rock\", 2 ] \
                 ] ]`."
                .into(),
        ),
        loader::Shape::Object(members) if !members.needed.is_empty() => {
            Some(format!("Write it in braces, with {}.", listed(&members.needed)))
        }
        _ => None,
    }
}

/// Whether the object has an unknown key that is an error already, and was meant to be this one.
fn is_misspelt_beside(subject: &Subject<'_>, missing: &Mismatch, needed: &str) -> bool {
    subject.mismatches().iter().any(|mismatch| {
        let key = mismatch.value.as_str().unwrap_or_default();
        mismatch.problem == Problem::UnknownKey
            && mismatch.reaction == loader::Reaction::Complains
            && mismatch.pointer == pointer::join(&missing.pointer, key)
            && suggest::closest(key, [needed]).is_some()
    })
}

/// A fix is safe only if the release takes what it writes.
fn with_fix(subject: &Subject<'_>, finding: RawFinding, rule: &'static Rule, value: &Value) -> RawFinding {
    let accepts = |fixed: &Value| subject.loader().accepts(rule, fixed);
    let unquoted = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let unquoted = unquoted.filter(|plain| plain.is_number() || plain.is_boolean());
    let whole = unquoted.as_ref().unwrap_or(value).as_f64().filter(|number| number.fract() == 0.0).map(json_number);
    if let Some(plain) = unquoted.into_iter().chain(whole).find(accepts) {
        let help = if value.is_string() { "Leave out the quotes." } else { "Leave out the decimal point." };
        return finding.help(help).safe_fix(format!("Write {plain}"), Repair::Set(plain));
    }
    let listed = Value::from(vec![value.clone()]);
    if !value.is_array() && accepts(&listed) {
        return finding.help("Put it in square brackets.").safe_fix("Make it a list", Repair::Set(listed));
    }
    match (&rule.shape, value.as_f64()) {
        (loader::Shape::Number { bounds, .. }, Some(number)) => with_nearest_bound(finding, *bounds, number),
        _ => finding,
    }
}

fn with_nearest_bound(finding: RawFinding, bounds: Bounds, number: f64) -> RawFinding {
    match bounds.least.filter(|least| number < *least).or(bounds.most.filter(|most| number > *most)) {
        Some(bound) => finding.guessed_fix(format!("Set it to {bound}"), Repair::Set(json_number(bound))),
        None => finding,
    }
}

/// The schemas know the bounds within which a field means something, which are often tighter than the loader's.
fn warn_if_senseless(subject: &Subject<'_>, field: &Field, value: &Value, place: &str) {
    let Some(Shape::Number { least, most, .. }) = field.shape_for(value) else { return };
    let bounds = Bounds { least: *least, most: *most, ..Bounds::default() };
    let Some(number) = value.as_f64().filter(|number| !bounds.contain(*number)) else { return };
    if subject.mismatches().iter().all(|mismatch| mismatch.pointer != place) {
        let message = format!("`{}` must be {}, not {}", field.key, super::expected(field), quoted(value));
        let finding = RawFinding::new(Severity::Warning, LINT.code, place, message);
        subject.say(with_nearest_bound(
            finding.help(format!("{} loads it all the same.", subject.target)),
            bounds,
            number,
        ));
    }
}
