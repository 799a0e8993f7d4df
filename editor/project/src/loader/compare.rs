//! Holds a value against a loader's rule, and lists where they part.

use serde_json::Value;

use super::rule::Bounds;
use super::{IdRule, Loader, MODIFIER_KEYS, Members, RecordKeys, Rule, Shape};
use crate::pointer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    WrongType,
    OutOfRange,
    NotAChoice,
    BadQuantity,
    UnknownId,
    UnknownKey,
    MissingKey(&'static str),
    TooFewEntries(usize),
    TooManyEntries(usize),
    MixedShapes,
    NotWith(&'static str),
    OnlyWith(&'static str),
}

/// What the release does about a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reaction {
    Complains,
    /// It complains after loading, of each record that ends up with the value. A template alone is never checked.
    ComplainsIfUsed,
    SaysNothing,
}

#[derive(Debug)]
pub(crate) struct Mismatch {
    pub problem: Problem,
    pub reaction: Reaction,
    /// For an unknown key, the rule of the object that holds it; none if that is a record or one of its modifiers.
    pub rule: Option<&'static Rule>,
    /// The value at fault, or the key as a text.
    pub value: Value,
    pub pointer: String,
    pub is_key: bool,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

pub(crate) struct Comparison<'a> {
    loader: &'static Loader,
    id_exists: &'a dyn Fn(&IdRule, &str) -> bool,
    /// Set for a value that is added to another, and so may lie outside the bounds itself.
    ignores_bounds: bool,
    ignores_ids: bool,
    skips_late_checks: bool,
    path: Vec<Step<'a>>,
    pub mismatches: Vec<Mismatch>,
}

impl<'a> Comparison<'a> {
    pub fn new(loader: &'static Loader, id_exists: &'a dyn Fn(&IdRule, &str) -> bool) -> Self {
        Self {
            loader,
            id_exists,
            ignores_bounds: false,
            ignores_ids: false,
            skips_late_checks: false,
            path: Vec::new(),
            mismatches: Vec::new(),
        }
    }

    /// Leaves out the keys that a record must have, since it may inherit them.
    pub fn compare_record(&mut self, keys: &RecordKeys<'static>, record: &'a Value) {
        for (key, value) in record.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with("//")) {
            self.path.push(Step::Key(key));
            let mut is_read = false;
            for rule in keys.rules(key) {
                is_read = true;
                self.skips_late_checks = rule.is_unchecked;
                self.compare_member(rule, key, record, value);
                if matches!(rule.shape, Shape::AnyObject) && MODIFIER_KEYS.contains(&key.as_str()) {
                    self.compare_changes(keys, record, key);
                }
            }
            if !is_read {
                self.report_key(Problem::UnknownKey, Reaction::Complains, None, key);
            }
            self.path.pop();
        }
        self.mismatches.dedup_by(|later, earlier| later.pointer == earlier.pointer && later.problem == earlier.problem);
    }

    /// The game never looks at a change that it does not apply, so no mistake in one counts.
    fn compare_changes(&mut self, keys: &RecordKeys<'static>, record: &'a Value, modifier: &str) {
        let can_extend = self.loader.target.dialect().extends_without_parent || record.get("copy-from").is_some();
        let changes_list = ["extend", "delete"].contains(&modifier);
        for (key, change) in record[modifier].as_object().into_iter().flatten() {
            self.path.push(Step::Key(key));
            match keys.modified_rule(key) {
                None if key.starts_with("//") => {}
                None => self.report_key(Problem::UnknownKey, Reaction::SaysNothing, None, key),
                Some(_) if record.get(key).is_some() => {}
                Some(rule) if rule.is_lax && changes_list && !change.is_array() && !change.is_string() => {
                    self.report(Problem::WrongType, Reaction::SaysNothing, rule, change);
                }
                Some(rule) => {
                    self.ignores_bounds = modifier == "relative";
                    self.ignores_ids = modifier == "delete";
                    self.skips_late_checks = rule.is_unchecked;
                    let changed_rule = match modifier {
                        "relative" if rule.modifiers.scales => rule.relative.as_deref().or(Some(rule)),
                        "proportional" if rule.modifiers.scales => {
                            rule.proportional.as_deref().or(self.loader.rule("factor"))
                        }
                        "extend" if rule.modifiers.extends && can_extend => Some(rule),
                        "delete" if rule.modifiers.extends && can_extend => rule.delete.as_deref().or(Some(rule)),
                        _ => None,
                    };
                    if let Some(changed_rule) = changed_rule {
                        self.compare(changed_rule, change);
                    }
                }
            }
            self.path.pop();
        }
        self.ignores_bounds = false;
        self.ignores_ids = false;
    }

    pub fn compare(&mut self, rule: &'static Rule, value: &'a Value) {
        match self.loader.shape_for(rule, value) {
            Some(fitting) => self.compare_fitting(fitting, value),
            None => {
                let mut aliases = std::iter::successors(Some(rule), |rule| match &rule.shape {
                    Shape::Named(name) => self.loader.rule(name),
                    _ => None,
                });
                let is_passed = aliases.any(|rule| rule.passes("any type") || rule.passes(type_name(value)));
                self.report(Problem::WrongType, reaction(is_passed, false), rule, value);
            }
        }
    }

    /// The value has the JSON type that the rule takes.
    fn compare_fitting(&mut self, rule: &'static Rule, value: &'a Value) {
        match (&rule.shape, value) {
            (Shape::Number { bounds, .. }, _) => self.check_bounds(rule, *bounds, value.as_f64(), value),
            (Shape::Quantity { measure, bounds, .. }, Value::String(text)) => {
                match measure.parse(text, self.loader.target) {
                    Ok(amount) => self.check_bounds(rule, *bounds, Some(amount as f64), value),
                    Err(_) => self.report(Problem::BadQuantity, Reaction::Complains, rule, value),
                }
            }
            (Shape::Quantity { bounds, .. }, _) => {
                // The bounds are in base units, and a bare number counts larger ones, so only its sign is judged.
                let sign_only = Bounds { least: bounds.least.map(|least| least.min(1.0)), most: None, ..*bounds };
                self.check_bounds(rule, sign_only, value.as_f64(), value);
            }
            (Shape::Id(_) | Shape::Choice { .. }, Value::String(text)) => self.check_word(rule, text, false),
            (Shape::List { entry, least_entries, needs_one_shape, .. }, Value::Array(entries)) => {
                let is_mixed = |pair: &[Value]| pair[0].is_object() != pair[1].is_object();
                if *needs_one_shape && entries.windows(2).any(is_mixed) {
                    self.report(Problem::MixedShapes, Reaction::Complains, rule, value);
                }
                if entries.len() < *least_entries {
                    self.report(Problem::TooFewEntries(*least_entries), Reaction::Complains, rule, value);
                }
                for (index, inner) in entries.iter().enumerate() {
                    self.enter(Step::Index(index), entry, inner);
                }
            }
            (Shape::Tuple { parts, least_entries }, Value::Array(entries)) => {
                if entries.len() < *least_entries {
                    return self.report(Problem::TooFewEntries(*least_entries), Reaction::Complains, rule, value);
                }
                if entries.len() > parts.len() {
                    let reaction = reaction(rule.passes("extra entries"), false);
                    self.report(Problem::TooManyEntries(parts.len()), reaction, rule, value);
                }
                for (index, (part, inner)) in parts.iter().zip(entries).enumerate() {
                    self.enter(Step::Index(index), part, inner);
                }
            }
            (Shape::Object(members), _) => self.compare_members(rule, members, value),
            (Shape::Map { key: key_rule, value: value_rule, least_entries }, Value::Object(object)) => {
                if object.len() < *least_entries {
                    self.report(Problem::TooFewEntries(*least_entries), Reaction::Complains, rule, value);
                }
                // Where any key is an entry, the game takes a comment for one too.
                for (key, inner) in object {
                    self.path.push(Step::Key(key));
                    if !key.starts_with("//") {
                        self.check_word(key_rule, key, true);
                    }
                    self.compare(value_rule, inner);
                    self.path.pop();
                }
            }
            _ => {}
        }
    }

    fn compare_members(&mut self, rule: &'static Rule, members: &'static Members, object: &'a Value) {
        for (key, inner) in object.as_object().into_iter().flatten() {
            match members.rules.get(key) {
                Some(member) => {
                    self.path.push(Step::Key(key));
                    self.compare_member(member, key, object, inner);
                    self.path.pop();
                }
                None if key.starts_with("//") => {}
                None => {
                    self.path.push(Step::Key(key));
                    self.report_key(Problem::UnknownKey, reaction(rule.passes("unknown keys"), false), Some(rule), key);
                    self.path.pop();
                }
            }
        }
        for key in members.needed.iter().filter(|key| object.get(key).is_none()) {
            self.report(Problem::MissingKey(key), Reaction::Complains, rule, &Value::Null);
        }
    }

    fn compare_member(&mut self, rule: &'static Rule, key: &str, holder: &Value, value: &'a Value) {
        let rival = rule.not_with.iter().find(|rival| holder.get(rival).is_some());
        let is_absent = |partner: &&String| holder.get(partner).or(holder.get("copy-from")).is_none();
        let partner = rule.only_with.as_ref().filter(is_absent);
        match rival.map(|rival| Problem::NotWith(rival)).or(partner.map(|partner| Problem::OnlyWith(partner))) {
            Some(problem) => self.report_key(problem, Reaction::Complains, Some(rule), key),
            None => self.compare(rule, value),
        }
    }

    fn enter(&mut self, step: Step<'a>, rule: &'static Rule, value: &'a Value) {
        self.path.push(step);
        self.compare(rule, value);
        self.path.pop();
    }

    fn check_bounds(&mut self, rule: &'static Rule, bounds: Bounds, number: Option<f64>, value: &Value) {
        let is_whole = matches!(rule.shape, Shape::Number { is_whole: true, .. });
        let read = number.map(|number| if is_whole { number.trunc() } else { number });
        if !self.ignores_bounds && read.is_some_and(|number| !bounds.contain(number)) {
            self.report(
                Problem::OutOfRange,
                reaction(bounds.are_late && self.skips_late_checks, bounds.are_late),
                rule,
                value,
            );
        }
    }

    fn check_word(&mut self, rule: &'static Rule, word: &str, is_key: bool) {
        let (problem, reaction) = match &rule.shape {
            Shape::Choice { words, is_late } if words.iter().all(|choice| choice != word) => {
                (Problem::NotAChoice, reaction(rule.passes("choice"), *is_late))
            }
            Shape::Id(id) if !self.ignores_ids && !(self.id_exists)(id, word) => {
                let is_late = !id.is_checked_at_once;
                (Problem::UnknownId, reaction(rule.passes("reference") || is_late && self.skips_late_checks, is_late))
            }
            _ => return,
        };
        if is_key {
            self.report_key(problem, reaction, Some(rule), word);
        } else {
            self.report(problem, reaction, rule, &word.into());
        }
    }

    fn report_key(&mut self, problem: Problem, reaction: Reaction, rule: Option<&'static Rule>, key: &str) {
        let pointer = self.pointer();
        self.mismatches.push(Mismatch { problem, reaction, rule, value: key.into(), pointer, is_key: true });
    }

    fn report(&mut self, problem: Problem, reaction: Reaction, rule: &'static Rule, value: &Value) {
        let pointer = self.pointer();
        let value = value.clone();
        self.mismatches.push(Mismatch { problem, reaction, rule: Some(rule), value, pointer, is_key: false });
    }

    fn pointer(&self) -> String {
        self.path.iter().fold(String::new(), |above, step| match step {
            Step::Key(key) => pointer::join(&above, key),
            Step::Index(index) => pointer::join(&above, index),
        })
    }
}

fn reaction(is_passed: bool, is_late: bool) -> Reaction {
    if is_passed {
        Reaction::SaysNothing
    } else if is_late {
        Reaction::ComplainsIfUsed
    } else {
        Reaction::Complains
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "decimal",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

impl Loader {
    /// Whether a rule has nothing against a value, whatever ids there are.
    pub fn accepts(&'static self, rule: &'static Rule, value: &Value) -> bool {
        let mut comparison = Comparison::new(self, &|_, _| true);
        comparison.compare(rule, value);
        comparison.mismatches.is_empty()
    }

    /// Of the shapes that a rule allows, the one that a value is written in.
    pub fn shape_for(&'static self, rule: &'static Rule, value: &Value) -> Option<&'static Rule> {
        if rule.marker.as_ref().is_some_and(|marker| !marker.is_on(value)) {
            return None;
        }
        let fits = match &rule.shape {
            Shape::Named(name) => return self.shape_for(self.rule(name)?, value),
            Shape::Either(shapes) => {
                let mut fitting = shapes.iter().filter_map(|shape| self.shape_for(shape, value));
                // A pair and a list of pairs are both lists, and only their first entry tells them apart.
                let first = fitting.next()?;
                let is_exact = |shape: &&'static Rule| self.fits_first_entry(shape, value);
                return Some(std::iter::once(first).chain(fitting).find(is_exact).unwrap_or(first));
            }
            Shape::List { entry, takes_one: true, .. } if !value.is_array() => return self.shape_for(entry, value),
            Shape::Any => true,
            Shape::Boolean => value.is_boolean(),
            Shape::Number { takes_decimals, .. } => value.is_number() && (*takes_decimals || !value.is_f64()),
            Shape::Quantity { takes_bare_number, .. } => {
                let takes_decimals = self.target.dialect().accepts_decimals_as_integers;
                value.is_string() || *takes_bare_number && value.is_number() && (takes_decimals || !value.is_f64())
            }
            Shape::String | Shape::Id(_) | Shape::Choice { .. } => value.is_string(),
            Shape::List { .. } | Shape::Tuple { .. } => value.is_array(),
            Shape::AnyObject | Shape::Object(_) | Shape::Map { .. } => value.is_object(),
        };
        fits.then_some(rule)
    }

    fn fits_first_entry(&'static self, rule: &'static Rule, value: &Value) -> bool {
        match (&rule.shape, value.get(0)) {
            (Shape::List { entry, .. }, Some(first)) => self.shape_for(entry, first).is_some(),
            _ => true,
        }
    }
}
