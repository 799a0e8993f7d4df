use super::{Check, Lint, Subject};
use crate::Shape;
use crate::finding::{Remark, Repair, quoted};

pub(super) const LINT: Lint = Lint {
    code: "invalid-quantity",
    why: "A weight, volume, length, price or duration is a whole number and a unit, in exact spelling. Anything else \
          stops the game from loading.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "weight": "1.5 kg" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "weight": "1500 g" }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    subject.walk(|field, value, place, _| {
        let Some(Shape::Quantity { measure, is_signed }) = field.shape_for(value) else { return };
        let error = |cause: &str| {
            Remark::error(LINT.code, place, format!("{} is not {}: {cause}", quoted(value), measure.noun()))
        };
        match (measure.read(value, subject.target), value.as_str().map(|text| measure.parse(text, subject.target))) {
            (Some(amount), _) if amount < 0 && !is_signed => subject.say(error("it is below zero")),
            (Some(_), _) => {}
            (None, Some(Err(refusal))) => subject.say(match refusal.better {
                Some(better) => error(&refusal.cause)
                    .help(format!("Write \"{better}\"."))
                    .safe_fix(format!("Write {better}"), Repair::Set(better.into())),
                None => error(&refusal.cause),
            }),
            (None, _) => {
                subject.say(error(&format!("write a text with a whole number and one of {}", measure.unit_list())))
            }
        }
    });
}
