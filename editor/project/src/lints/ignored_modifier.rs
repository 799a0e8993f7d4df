use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, Repair};
use crate::loader::{MODIFIER_KEYS, ModifierSupport};
use crate::target::{LateCheck, NumberForm};
use crate::{Kind, Severity, Target, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "ignored-modifier",
    why: "A record can change an inherited value with `relative` or `proportional`, and an inherited list with \
          `extend` or `delete`. If one field has more than one of a plain value, `relative` and `proportional`, only \
          one applies, and which one depends on the release. Many lists cannot be extended, and many fields cannot be \
          scaled. Keep just one change to the field, or write the final value directly. This is an error if the \
          release itself reports it.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "dispersion": 300, "relative": { "dispersion": 60 } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "relative": { "dispersion": 60 } }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Record(check)],
};

/// How much it matters, and why the change does not do what it says.
type Cause = (Severity, String);

fn check(subject: &mut Subject<'_>) {
    // The `extend` of these has a meaning of its own.
    if matches!(subject.record.kind, Kind::ItemGroup | Kind::Requirement) {
        return;
    }
    for modifier in MODIFIER_KEYS {
        let changes = subject.value.get(modifier).and_then(Value::as_object).into_iter().flatten();
        for (key, change) in changes.filter(|(key, _)| is_known(subject, modifier, key)) {
            let support = ModifierSupport::of(&subject.record.record, subject.target, key);
            let cause = match modifier {
                "extend" | "delete" => on_list(subject, support, key),
                _ => on_number(subject, support, modifier, key)
                    .or_else(|| on_amount(subject, support, modifier, key, change)),
            };
            // Whether a number is scaled shows only in the game's figures, so it is known only of the modelled fields.
            let is_known = matches!(modifier, "extend" | "delete") || subject.schema.field(key).is_some();
            let is_sure = |(severity, _): &Cause| *severity == Severity::Error || is_known;
            if let Some((severity, cause)) = cause.filter(is_sure) {
                let place = pointer::join(&pointer::join("", modifier), key);
                let finding = RawFinding::new(severity, LINT.code, place, format!("`{modifier}` on `{key}`: {cause}"));
                subject.say(finding.guessed_fix("Remove it", Repair::Remove));
            }
        }
    }
}

fn is_known(subject: &Subject<'_>, modifier: &str, key: &str) -> bool {
    match &subject.loader_keys {
        Some(keys) => keys.reads(modifier) && keys.modified_rule(key).is_some(),
        None => subject.schema.field(modifier).is_some_and(|known| known.member(key).is_some()),
    }
}

fn on_list(subject: &Subject<'_>, support: ModifierSupport, key: &str) -> Option<Cause> {
    let target = subject.target;
    if !support.extends {
        Some((Severity::Warning, format!("{target} ignores it; write the final value directly")))
    } else if subject.value.get(key).is_some() {
        let severity = if support.must_stand_alone { Severity::Error } else { Severity::Warning };
        Some((severity, "the record also gives the whole list, so this does nothing".into()))
    } else if subject.record.record.parent_id().is_none() && !subject.dialect.extends_without_parent {
        Some((Severity::Warning, format!("{target} ignores it on a record with no `copy-from`")))
    } else {
        None
    }
}

/// Whether the modifier applies at all.
fn on_number(subject: &Subject<'_>, support: ModifierSupport, modifier: &str, key: &str) -> Option<Cause> {
    let target = subject.target;
    let has_plain_value = subject.value.get(key).is_some();
    let is_given = |form: &&NumberForm| match form {
        NumberForm::Literal => has_plain_value,
        NumberForm::Relative | NumberForm::Proportional => subject.value[form.name()].get(key).is_some(),
    };
    let winner = subject.dialect.precedence.iter().find(is_given)?.name();
    let overrides_plain_value = subject.schema.field(key).is_some_and(|field| field.is_damage) && winner == modifier;
    if support.is_fixed && !has_plain_value {
        Some((Severity::Error, format!("{target} cannot apply it to such a field; write the final value directly")))
    } else if support.must_stand_alone && has_plain_value {
        Some((Severity::Error, format!("{target} does not allow it when the record also sets the value directly")))
    } else if !support.scales {
        Some((Severity::Warning, format!("{target} ignores it; write the final value directly")))
    } else if has_plain_value && overrides_plain_value {
        Some((
            Severity::Warning,
            format!("{target} applies it to the parent's value, and adds the record's own on top"),
        ))
    } else if has_plain_value {
        Some((Severity::Warning, format!("{target} ignores it, and uses the value that the record sets directly")))
    } else {
        (winner != modifier).then(|| (Severity::Warning, format!("{target} ignores it, and applies {winner} instead")))
    }
}

/// Whether a modifier that applies can work with what it is given.
fn on_amount(
    subject: &Subject<'_>,
    support: ModifierSupport,
    modifier: &str,
    key: &str,
    change: &Value,
) -> Option<Cause> {
    let target = subject.target;
    let is_factor = modifier == "proportional";
    let is_damage = subject.schema.field(key).is_some_and(|field| field.is_damage);
    // In damage, a factor of 0 stands for one that is not given.
    let damage_factors = each(change).iter().flat_map(|part| [&part["amount"], &part["armor_penetration"]]);
    let mut factors =
        damage_factors.filter_map(Value::as_f64).filter(|factor| *factor != 0.0 && target != Target::Native);
    let factor = if is_damage { factors.find(|factor| *factor == 1.0) } else { change.as_f64() };
    let is_read_as_less = subject.dialect.decimal_factors_run_low && change.is_f64();
    if is_factor && factor == Some(1.0) && !is_read_as_less && !support.takes_any_factor {
        return Some((Severity::Error, format!("{target} does not accept a factor of 1")));
    }
    on_damage(subject, is_factor, key, change).filter(|_| is_damage && subject.record.is_complete)
}

fn on_damage(subject: &Subject<'_>, is_factor: bool, key: &str, change: &Value) -> Option<Cause> {
    // An entry with no type has its own finding.
    if each(change).iter().any(|part| part.is_object() && part.get("damage_type").is_none()) {
        return None;
    }
    let inherited = subject.record.parent.as_ref().and_then(|parent| parent.get(key)).map(each).unwrap_or_default();
    let missing_from = |parts: &[Value], others: &[Value]| {
        let mut types = parts.iter().filter_map(|part| part["damage_type"].as_str());
        types.find(|damage_type| others.iter().all(|part| part["damage_type"] != *damage_type)).map(str::to_owned)
    };
    let dropped = missing_from(inherited, each(change)).filter(|_| !subject.dialect.damage_change_keeps_other_types);
    let dropped = dropped
        .filter(|_| !change.is_number())
        .map(|kind| format!("{} drops the parent's {kind} damage", subject.target));
    let Some(absent) = missing_from(each(change), inherited) else {
        return dropped.map(|dropped| (Severity::Warning, format!("{dropped}, since the change does not name it")));
    };
    let is_refused = is_factor && subject.checks(LateCheck::ScaledDamageType);
    let verb = if is_factor { "scale" } else { "add to" };
    let consequence = dropped.map(|dropped| format!(", and {dropped}")).unwrap_or_default();
    let severity = if is_refused { Severity::Error } else { Severity::Warning };
    Some((severity, format!("the parent has no {absent} damage to {verb}{consequence}")))
}
