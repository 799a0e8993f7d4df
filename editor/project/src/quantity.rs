//! Quantities such as `1 kg 500 g`: whole-number terms that are summed.

use proofhouse_rules::MOVES_PER_SECOND;
use serde_json::Value;

use crate::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Mass,
    Volume,
    Length,
    Money,
    Duration,
    Energy,
    Power,
    Memory,
}

/// Why a text is not a quantity, and what to write in its place if that is clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuantityError {
    pub cause: String,
    /// The same amount, in a spelling that the target accepts.
    pub better: Option<String>,
    /// The nearest amount that the target accepts, if it cannot have this one.
    pub rounded: Option<String>,
}

/// Durations are counted in moves.
const SECOND: i64 = MOVES_PER_SECOND as i64;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// The spellings that people use and the game refuses, each with its size in base units.
const LOOSE_UNITS: [(Measure, &str, i64); 12] = [
    (Measure::Mass, "gram", 1_000),
    (Measure::Mass, "kilo", 1_000_000),
    (Measure::Mass, "kilogram", 1_000_000),
    (Measure::Volume, "liter", 1_000),
    (Measure::Volume, "litre", 1_000),
    (Measure::Length, "m", 1_000),
    (Measure::Length, "metre", 1_000),
    (Measure::Money, "dollar", 100),
    (Measure::Money, "$", 100),
    (Measure::Duration, "sec", SECOND),
    (Measure::Duration, "min", MINUTE),
    (Measure::Duration, "hr", HOUR),
];

impl Measure {
    const ALL: [Self; 8] =
        [Self::Mass, Self::Volume, Self::Length, Self::Money, Self::Duration, Self::Energy, Self::Power, Self::Memory];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|measure| measure.name() == name)
    }

    fn name(self) -> &'static str {
        ["mass", "volume", "length", "money", "duration", "energy", "power", "memory"][self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        ["a weight", "a volume", "a length", "a price", "a duration", "an energy", "a power", "a size of data"]
            [self as usize]
    }

    /// The usual units, each with its size in the first: mg, ml, mm, cents, moves, mJ, mW and KB.
    fn units(self) -> &'static [(&'static str, i64)] {
        match self {
            Self::Mass => &[("mg", 1), ("g", 1_000), ("kg", 1_000_000)],
            Self::Volume => &[("ml", 1), ("L", 1_000)],
            Self::Length => &[("mm", 1), ("cm", 10), ("meter", 1_000), ("km", 1_000_000)],
            Self::Money => &[("cent", 1), ("USD", 100), ("kUSD", 100_000)],
            Self::Duration => &[("moves", 1), ("s", SECOND), ("m", MINUTE), ("h", HOUR), ("d", DAY)],
            Self::Energy => &[("mJ", 1), ("J", 1_000), ("kJ", 1_000_000)],
            Self::Power => &[("mW", 1), ("W", 1_000), ("kW", 1_000_000)],
            Self::Memory => &[("KB", 1), ("MB", 1_000), ("GB", 1_000_000), ("TB", 1_000_000_000)],
        }
    }

    /// The unit that tables count in, with its size.
    pub fn usual_unit(self) -> (&'static str, i64) {
        self.units()[usize::from(matches!(self, Self::Mass | Self::Length | Self::Money | Self::Duration))]
    }

    /// The least amount that a target can write, in base units. The game counts no parts of a second.
    pub(crate) fn finest_amount(self, target: Target) -> i64 {
        if self == Self::Duration && target != Target::Native { SECOND } else { 1 }
    }

    /// The nearest amount that a target can write. What was more than nothing stays so.
    pub(crate) fn rounded_for(self, amount: i64, target: Target) -> i64 {
        let finest = self.finest_amount(target);
        let steps = (amount as f64 / finest as f64).abs().round().max(1.0) as i64;
        (amount.signum() * steps).saturating_mul(finest)
    }

    fn accepted_units(self, target: Target) -> impl Iterator<Item = &'static (&'static str, i64)> {
        let more: &[(&str, i64)] = match self {
            Self::Money if target.dialect().accepts_dollars => &[("cents", 1), ("dollar", 100), ("dollars", 100)],
            Self::Duration => &[
                ("move", 1),
                ("t", SECOND),
                ("turn", SECOND),
                ("turns", SECOND),
                ("second", SECOND),
                ("seconds", SECOND),
                ("minute", MINUTE),
                ("minutes", MINUTE),
                ("hour", HOUR),
                ("hours", HOUR),
                ("day", DAY),
                ("days", DAY),
            ],
            _ => &[],
        };
        self.units().iter().chain(more).filter(move |(_, size)| *size >= self.finest_amount(target))
    }

    /// What a bare integer counts, where a target accepts one.
    fn bare_unit(self) -> i64 {
        [1_000, 250, 10, 1, SECOND, 1_000_000, 1_000, 1][self as usize]
    }

    /// A regular expression for the texts that [`Measure::parse`] accepts.
    pub(crate) fn pattern(self, target: Target) -> String {
        let units: Vec<_> = self.accepted_units(target).map(|(unit, _)| *unit).collect();
        let repeat = if self.sums(target) { "+" } else { "" };
        format!("^( *[+-]?[0-9]+ *({})){repeat} *$", units.join("|"))
    }

    fn sums(self, target: Target) -> bool {
        self != Self::Volume || target.dialect().accepts_volume_sums
    }

    /// The amount in base units of a field's value, if the target accepts it.
    pub fn read(self, value: &Value, target: Target) -> Option<i64> {
        match value {
            Value::String(text) => self.parse(text, target).ok(),
            _ => value.as_i64().filter(|_| target.dialect().accepts_bare_quantities)?.checked_mul(self.bare_unit()),
        }
    }

    /// The amount in base units.
    pub fn parse(self, text: &str, target: Target) -> Result<i64, QuantityError> {
        let refuse = |cause: String| {
            let meant = self.parse_loosely(text);
            let is_exact = |amount: &i64| amount % self.finest_amount(target) == 0;
            let inexact = meant.filter(|amount| !is_exact(amount));
            QuantityError {
                cause: if inexact.is_some() { format!("{target} counts only whole seconds") } else { cause },
                better: meant.filter(is_exact).map(|amount| self.format(amount)),
                rounded: inexact.map(|amount| self.format(self.rounded_for(amount, target))),
            }
        };
        let terms =
            terms(text).ok_or_else(|| refuse(format!("write a whole number and one of {}", self.unit_list(target))))?;
        if terms.len() > 1 && !self.sums(target) {
            return Err(refuse(format!("{target} takes one term only")));
        }
        let mut sum = 0_i64;
        for (number, unit) in terms {
            let Some((_, size)) = self.accepted_units(target).find(|(known, _)| *known == unit) else {
                return Err(refuse(self.wrong_unit(unit, target)));
            };
            if number.contains(['.', ',']) {
                return Err(refuse("the number must be whole".into()));
            }
            let amount = number.parse::<i64>().ok().and_then(|number| number.checked_mul(*size)?.checked_add(sum));
            sum = amount.ok_or_else(|| refuse("the number is too large".into()))?;
        }
        Ok(sum)
    }

    /// The amount that a person means by `1.5 kg`, `1,5 KG` or `2 litres`.
    pub fn parse_loosely(self, text: &str) -> Option<i64> {
        let mut sum = 0.0;
        for (number, unit) in terms(text.trim())? {
            let loose =
                LOOSE_UNITS.iter().filter(|(measure, ..)| *measure == self).map(|(_, unit, size)| (*unit, *size));
            let mut units = self.accepted_units(Target::Native).copied().chain(loose);
            let singular = unit.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(unit);
            let (_, size) = match (self, unit) {
                // Only the case tells a megajoule from a millijoule.
                (Self::Energy, "MJ") | (Self::Power, "MW") => (unit, 1_000_000_000),
                (Self::Energy, "mj" | "Mj") | (Self::Power, "mw" | "Mw") => return None,
                _ => {
                    units.find(|(known, _)| known.eq_ignore_ascii_case(unit) || known.eq_ignore_ascii_case(singular))?
                }
            };
            // "1,500" is 1500 to some people and 1.5 to others.
            if number.split_once(',').is_some_and(|(_, rest)| rest.len() == 3) {
                return None;
            }
            sum += number.replace(',', ".").parse::<f64>().ok()? * size as f64;
        }
        (sum.abs() < 1e15 && (sum - sum.round()).abs() < 1e-6).then_some(sum.round() as i64)
    }

    /// The amount in the largest unit that divides it.
    pub fn format(self, amount: i64) -> String {
        let usual = usize::from(self == Self::Mass || self == Self::Duration);
        let divides = |(_, size): &&(&str, i64)| amount != 0 && amount % size == 0;
        let (unit, size) = self.units().iter().rev().find(divides).unwrap_or(&self.units()[usual]);
        format!("{} {unit}", amount / size)
    }

    /// The usual units that a target accepts, as a list for people.
    pub fn unit_list(self, target: Target) -> String {
        let accepted = self.units().iter().filter(|(_, size)| *size >= self.finest_amount(target));
        accepted.map(|(unit, _)| *unit).collect::<Vec<_>>().join(", ")
    }

    /// Those of them that every target accepts.
    pub(crate) fn common_unit_list(self) -> String {
        self.unit_list(Target::Cdda0I)
    }

    fn wrong_unit(self, unit: &str, target: Target) -> String {
        let units = self.unit_list(target);
        let measure = Self::ALL[..4].iter().find(|measure| measure.units().iter().any(|(known, _)| *known == unit));
        match measure {
            _ if unit.is_empty() => format!("it needs a unit, one of {units}"),
            Some(measure) => format!("{unit} measures {}, so use one of {units}", measure.noun()),
            None => format!("{unit} is not one of {units}"),
        }
    }
}

/// Splits a text into numbers, each with the unit after it.
fn terms(text: &str) -> Option<Vec<(&str, &str)>> {
    let mut terms = Vec::new();
    let mut rest = text.trim_start_matches(' ');
    while !rest.is_empty() {
        let sign = usize::from(rest.starts_with(['+', '-']));
        let digits = rest[sign..]
            .find(|character: char| !character.is_ascii_digit() && character != '.' && character != ',')
            .unwrap_or(rest.len() - sign);
        if digits == 0 {
            return None;
        }
        let (number, after) = rest.split_at(sign + digits);
        let after = after.trim_start_matches(' ');
        let (unit, after) = after.split_at(
            after.find(|character: char| !character.is_alphabetic() && character != '$').unwrap_or(after.len()),
        );
        terms.push((number, unit));
        rest = after.trim_start_matches(' ');
    }
    (!terms.is_empty()).then_some(terms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_summed_whatever_the_spacing() {
        for text in ["1 kg 500 g", "1500g", " 2kg  -500 g "] {
            assert_eq!(Measure::Mass.parse(text, Target::Native), Ok(1_500_000), "{text}");
        }
        assert_eq!(Measure::Volume.read(&2.into(), Target::Cdda0F), Some(500));
        assert_eq!(Measure::Volume.read(&2.into(), Target::Cdda0I), None);
    }

    #[test]
    fn only_native_durations_have_parts_of_a_second() {
        assert_eq!(Measure::Duration.parse("1 s 60 moves", Target::Native), Ok(160));
        let refusal = |text, target| Measure::Duration.parse(text, target).unwrap_err();
        assert_eq!(refusal("0.6 s", Target::Native).better.as_deref(), Some("60 moves"));
        assert_eq!(refusal("200 moves", Target::Cdda0I).better.as_deref(), Some("2 s"));
        for (text, rounded) in [("0.6 s", "1 s"), ("10 moves", "1 s"), ("2,4 s", "2 s"), ("59.5 s", "1 m")] {
            let refusal = refusal(text, Target::Cdda0H);
            assert_eq!((refusal.better, refusal.rounded.as_deref()), (None, Some(rounded)), "{text}");
        }
        assert!(!Measure::Duration.pattern(Target::Cdda0F).contains("move"));
    }

    #[test]
    fn a_refusal_offers_the_spelling_that_loads() {
        let better = |measure: Measure, text| measure.parse(text, Target::Cdda0F).unwrap_err().better;
        assert_eq!(better(Measure::Mass, "1.5 kg").as_deref(), Some("1500 g"));
        assert_eq!(better(Measure::Mass, "1,5 KG").as_deref(), Some("1500 g"));
        assert_eq!(better(Measure::Volume, "1 l").as_deref(), Some("1 L"));
        assert_eq!(better(Measure::Volume, "1 L 5 ml").as_deref(), Some("1005 ml"));
        assert_eq!(better(Measure::Length, "1 m").as_deref(), Some("1 meter"));
        assert_eq!(better(Measure::Energy, "2 MJ").as_deref(), Some("2000 kJ"));
        assert_eq!(better(Measure::Energy, "2 mj"), None);
        for unclear in ["1,500 kg", "600 ml", "600", "", "kg", "99999999999999999999 kg", "1é"] {
            assert_eq!(better(Measure::Mass, unclear), None, "{unclear}");
        }
    }
}
