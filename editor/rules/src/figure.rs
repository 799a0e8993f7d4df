//! Numbers that remember how they were worked out.
//!
//! The rules do their arithmetic on [`Figure`]s, so a formula on screen is the calculation itself
//! and cannot drift from it.

use std::ops::{Add, Div, Mul, Sub};
use std::sync::Arc;

/// A number with the arithmetic that produced it.
#[derive(Clone, Debug)]
pub struct Figure {
    value: f64,
    working: Option<Arc<Working>>,
    /// False for a figure inside a trial, and all that is made from it, whose working nobody reads.
    is_tracked: bool,
}

#[derive(Debug)]
enum Working {
    Named { name: &'static str, unit: &'static str, from: Figure },
    Binary(char, Figure, Figure),
    Call(&'static str, Figure, Option<Figure>),
}

/// One named result in a [`Figure`]'s working.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What the result is called.
    pub name: &'static str,
    /// The formula, in names.
    pub formula: String,
    /// The formula with the values filled in.
    pub filled: String,
    /// The result.
    pub value: f64,
    /// The result's unit; empty if it has none.
    pub unit: &'static str,
}

impl Figure {
    /// An input that formulas mention by name.
    pub fn given(name: &'static str, value: impl Into<f64>) -> Self {
        Self::from(value.into()).named(name, "")
    }

    /// Makes this a step of its own in the working of whatever uses it.
    #[must_use]
    pub fn named(self, name: &'static str, unit: &'static str) -> Self {
        Self::worked(self.value, self.is_tracked, || Working::Named { name, unit, from: self })
    }

    /// The number itself.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The working: this result first, then each named result that it rests on.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.collect_steps(&mut steps);
        steps
    }

    pub(crate) fn sum(terms: impl Iterator<Item = Self>) -> Self {
        terms.reduce(|sum, term| sum + term).unwrap_or(0.0.into())
    }

    pub(crate) fn floor(&self) -> Self {
        // Products such as 0.7 × 100 land a hair under the whole number that they stand for.
        self.apply("floor", |value| (value + 1e-9).floor())
    }

    pub(crate) fn round(&self) -> Self {
        self.apply("round", f64::round)
    }

    pub(crate) fn min(&self, other: impl Into<Self>) -> Self {
        self.combine("min", other.into(), f64::min)
    }

    pub(crate) fn max(&self, other: impl Into<Self>) -> Self {
        self.combine("max", other.into(), f64::max)
    }

    pub(crate) fn pow(&self, exponent: f64) -> Self {
        let value = libm::pow(self.value, exponent);
        Self::worked(value, self.is_tracked, || Working::Binary('^', self.clone(), exponent.into()))
    }

    pub(crate) fn apply(&self, name: &'static str, function: impl FnOnce(f64) -> f64) -> Self {
        Self::worked(function(self.value), self.is_tracked, || Working::Call(name, self.clone(), None))
    }

    pub(crate) fn combine(&self, name: &'static str, other: Self, function: impl FnOnce(f64, f64) -> f64) -> Self {
        let value = function(self.value, other.value);
        Self::worked(value, self.is_tracked && other.is_tracked, || Working::Call(name, self.clone(), Some(other)))
    }

    /// Multiplies by a named factor, leaving a factor of one out of the working.
    pub(crate) fn scaled(self, name: &'static str, factor: f64) -> Self {
        if factor == 1.0 { self } else { self.clone() * self.term(name, factor) }
    }

    /// Adds a named term, leaving a term of zero out of the working.
    pub(crate) fn plus(self, name: &'static str, term: f64) -> Self {
        if term == 0.0 { self } else { self.clone() + self.term(name, term) }
    }

    /// A named result times a factor, under a new name. It stays as it is if the factor is 1.
    pub(crate) fn scaled_anew(
        self,
        factor_name: &'static str,
        factor: f64,
        name: &'static str,
        unit: &'static str,
    ) -> Self {
        if factor == 1.0 { self } else { self.scaled(factor_name, factor).named(name, unit) }
    }

    /// The value as a count of whole moves.
    #[inline]
    pub(crate) fn moves(&self) -> u32 {
        self.value.round() as u32
    }

    /// Like [`Figure::given`], but keeps no working, so that the same formula serves a trial cheaply.
    pub(crate) fn untracked(_name: &'static str, value: f64) -> Self {
        Self { value, working: None, is_tracked: false }
    }

    fn term(&self, name: &'static str, value: f64) -> Self {
        if self.is_tracked { Self::given(name, value) } else { Self::untracked(name, value) }
    }

    fn worked(value: f64, is_tracked: bool, working: impl FnOnce() -> Working) -> Self {
        Self { value, working: is_tracked.then(|| Arc::new(working())), is_tracked }
    }

    fn collect_steps(&self, steps: &mut Vec<Step>) {
        match self.working.as_deref() {
            Some(Working::Named { name, unit, from })
                if from.working.is_some() && steps.iter().all(|step| step.name != *name) =>
            {
                let formula = from.text(true, 0);
                let filled = from.text(false, 0);
                steps.push(Step { name, formula, filled, value: self.value, unit });
                from.collect_steps(steps);
            }
            Some(Working::Binary(_, first, second) | Working::Call(_, first, Some(second))) => {
                first.collect_steps(steps);
                second.collect_steps(steps);
            }
            Some(Working::Call(_, only, None)) => only.collect_steps(steps),
            Some(Working::Named { .. }) | None => {}
        }
    }

    /// Writes the formula, in brackets if it binds more loosely than `outer_binding`.
    fn text(&self, in_names: bool, outer_binding: u8) -> String {
        match self.working.as_deref() {
            Some(Working::Named { name, .. }) if in_names => (*name).to_owned(),
            Some(Working::Named { .. }) | None => {
                let rounded = (self.value * 1000.0).round() / 1000.0 + 0.0;
                if rounded < 0.0 && outer_binding > 1 { format!("({rounded})") } else { rounded.to_string() }
            }
            Some(Working::Call(name, first, second)) => {
                let rest = second.as_ref().map(|second| format!(", {}", second.text(in_names, 0)));
                format!("{name}({}{})", first.text(in_names, 0), rest.unwrap_or_default())
            }
            Some(Working::Binary(sign, left, right)) => {
                let binding = match sign {
                    '+' | '−' => 1,
                    '^' => 3,
                    _ => 2,
                };
                let text = format!("{} {sign} {}", left.text(in_names, binding), right.text(in_names, binding + 1));
                if binding < outer_binding { format!("({text})") } else { text }
            }
        }
    }
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, working: None, is_tracked: true }
    }
}

impl From<&Figure> for Figure {
    fn from(figure: &Figure) -> Self {
        figure.clone()
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $sign:literal) => {
        impl<T: Into<Figure>> $name<T> for Figure {
            type Output = Figure;
            fn $method(self, other: T) -> Figure {
                let other = other.into();
                let value = self.value.$method(other.value);
                let is_tracked = self.is_tracked && other.is_tracked;
                Figure::worked(value, is_tracked, || Working::Binary($sign, self, other))
            }
        }
        impl<T: Into<Figure>> $name<T> for &Figure {
            type Output = Figure;
            fn $method(self, other: T) -> Figure {
                self.clone().$method(other)
            }
        }
        impl $name<Figure> for f64 {
            type Output = Figure;
            fn $method(self, other: Figure) -> Figure {
                Figure::from(self).$method(other)
            }
        }
        impl $name<&Figure> for f64 {
            type Output = Figure;
            fn $method(self, other: &Figure) -> Figure {
                Figure::from(self).$method(other)
            }
        }
    };
}

operator!(Add, add, '+');
operator!(Sub, sub, '−');
operator!(Mul, mul, '×');
operator!(Div, div, '÷');

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_working_lists_each_named_result_once_with_needed_brackets() {
        let sum = (Figure::given("gun", 140) + Figure::given("round", 60)).named("spread", "");
        let total = ((&sum - (Figure::given("bonus", 30) - 10.0)) * 1.5 / &sum).named("total", "×");
        let steps = total.steps();
        assert_eq!(steps.len(), 2);
        assert_eq!(steps[0].formula, "(spread − (bonus − 10)) × 1.5 ÷ spread");
        assert_eq!(steps[0].filled, "(200 − (30 − 10)) × 1.5 ÷ 200");
        assert_eq!(steps[0].value, 1.35);
        assert_eq!(steps[1].filled, "140 + 60");
    }
}
