use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, Repair, quoted};
use crate::loader::{self, Problem};
use crate::{Measure, Shape, Target};

pub(super) const LINT: Lint = Lint {
    code: "invalid-quantity",
    why: "A quantity is a weight, volume, length, price, duration or energy. It is written as a whole number and a unit, \
          in exact spelling, such as \"1500 g\". Anything else stops the game from loading. The game counts durations \
          in whole seconds; under the target `native` they can also be in `moves`, 100 to a second.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "weight": "1.5 kg" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "weight": "1500 g" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::BySchema(check_by_schema), Check::ByLoader(check_by_loader)],
};

fn check_by_schema(subject: &mut Subject<'_>) {
    subject.walk(|field, value, place, _| {
        let Some(Shape::Quantity { measure, is_signed }) = field.shape_for(value) else { return };
        let error = |message: String| RawFinding::error(LINT.code, place, message);
        match measure.read(value, subject.target) {
            Some(amount) if amount < 0 && !is_signed => subject.say(error(is_not(value, *measure, "it is below zero"))),
            Some(_) => {}
            None => subject.say(unreadable(value, *measure, subject.target, error)),
        }
    });
}

fn check_by_loader(subject: &mut Subject<'_>) {
    for mismatch in subject.mismatches() {
        let Some(loader::Shape::Quantity { measure, .. }) = mismatch.rule.map(|rule| &rule.shape) else { continue };
        let value = &mismatch.value;
        let finding = |message: String| subject.finding_on(mismatch, LINT.code, message);
        match mismatch.problem {
            Problem::OutOfRange if measure.read(value, subject.target) == Some(0) => {
                subject.say(finding(format!("{} is too little: it must be above zero", quoted(value))));
            }
            Problem::OutOfRange => subject.say(finding(is_not(value, *measure, "it is below zero"))),
            Problem::BadQuantity => subject.say(unreadable(value, *measure, subject.target, finding)),
            Problem::WrongType if value.is_number() => {
                subject.say(unreadable(value, *measure, subject.target, finding))
            }
            _ => {}
        }
    }
}

fn is_not(value: &Value, measure: Measure, cause: &str) -> String {
    format!("{} is not {}: {cause}", quoted(value), measure.noun())
}

fn unreadable(value: &Value, measure: Measure, target: Target, finding: impl Fn(String) -> RawFinding) -> RawFinding {
    let Some(Err(refusal)) = value.as_str().map(|text| measure.parse(text, target)) else {
        let cause = format!("write a text with a whole number and one of {}", measure.unit_list(target));
        return finding(is_not(value, measure, &cause));
    };
    let finding = finding(is_not(value, measure, &refusal.cause));
    match (refusal.better, refusal.rounded) {
        (Some(better), _) => {
            finding.help(format!("Write \"{better}\".")).safe_fix(format!("Write {better}"), Repair::Set(better.into()))
        }
        (None, Some(rounded)) => finding
            .help(format!("The nearest is \"{rounded}\"."))
            .guessed_fix(format!("Write {rounded}"), Repair::Set(rounded.into())),
        (None, None) => finding,
    }
}
