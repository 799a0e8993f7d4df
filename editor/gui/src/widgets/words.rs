//! Numbers and places as a designer reads them.

use proofhouse_project::{Resolved, in_words, pointer};

pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as f64), if count == 1 { "" } else { "s" })
}

/// A number with its unit, such as `1 point` or `2.5 points`.
pub fn amount(number: f64, unit: &str) -> String {
    let digits = short(number);
    let unit = unit_after(&digits, unit);
    if unit.is_empty() || unit == "%" { format!("{digits}{unit}") } else { format!("{digits} {unit}") }
}

/// A unit that is a plural word becomes singular after exactly one.
pub fn unit_after<'a>(digits: &str, unit: &'a str) -> &'a str {
    let singular = unit.strip_suffix('s').filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    singular.filter(|_| digits.trim_start_matches('-') == "1").unwrap_or(unit)
}

/// A pointer as the title of the field that it lies in.
pub fn place_in_words(record: Option<&Resolved>, place: &str) -> String {
    let steps = pointer::steps(place);
    let key = steps
        .iter()
        .find(|step| !["relative", "proportional", "extend", "delete"].contains(&step.as_str()))
        .or(steps.first());
    key.map(|key| {
        record.and_then(|record| record.field(key)).map_or_else(|| in_words(key), |field| field.title.clone())
    })
    .unwrap_or_default()
}

/// A number with no more decimals than it needs, and two at most.
pub fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A count with its thousands set apart.
pub fn grouped(count: f64) -> String {
    let digits: Vec<_> = format!("{count:.0}").chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::amount;

    #[test]
    fn a_unit_agrees_with_its_number() {
        let amounts =
            [(1.0, "points"), (2.0, "points"), (1.004, "moves"), (1.0, "s"), (1.0, "m/s"), (1.0, "%"), (1.5, "")];
        let texts = amounts.map(|(number, unit)| amount(number, unit));
        assert_eq!(texts, ["1 point", "2 points", "1 move", "1 s", "1 m/s", "1%", "1.5"]);
    }
}
