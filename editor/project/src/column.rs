//! A field as one cell of a table: read as a number or a text, and written back from one.

use serde_json::{Value, json};

use crate::sources::LoadedBases;
use crate::{
    Edit, Field, Measure, Project, RecordKey, Resolved, Schema, Shape, define, each, json_number, pointer, units,
};

#[derive(Clone, Debug)]
pub struct Column {
    /// A field's key, or with a dot a part of it, as in `ranged_damage.amount`.
    pub key: String,
    pub title: String,
    pub section: String,
    /// What its numbers count.
    pub unit: String,
    /// The whole field, and the part of it if this is one.
    field: Field,
    part: Option<Field>,
}

/// The numbers that a text may mean: none, one, or two for the likes of `1,500`.
/// A point is taken to set thousands apart only with `doubts_point`.
pub fn readings(text: &str, doubts_point: bool) -> Vec<f64> {
    let text = text.trim().replace('−', "-");
    let is_grouped = |whole: &str, marks: &[char]| {
        let mut groups = whole.trim_start_matches(['+', '-']).split(marks);
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3 && is_digits(group))
    };
    let read = |decimal: char, thousands: Option<char>| {
        let marks: Vec<_> = [' ', '\u{a0}', '\u{202f}', '\'', '’'].into_iter().chain(thousands).collect();
        let (whole, fraction) = text.split_once(decimal).unwrap_or((&text, ""));
        if whole.contains(&marks[..]) && !is_grouped(whole, &marks) {
            return None;
        }
        let point = if text.contains(decimal) { "." } else { "" };
        if decimal != '.' && whole.replace(&marks[..], "").contains('.') {
            return None;
        }
        format!("{}{point}{fraction}", whole.replace(&marks[..], ""))
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    let point = (doubts_point || text.contains(',') || text.matches('.').count() > 1).then_some('.');
    let mut numbers: Vec<_> = [read('.', Some(',')), read(',', point)].into_iter().flatten().collect();
    numbers.dedup();
    numbers
}

impl Column {
    /// Every field of a schema that fits in a cell, in the form's order.
    pub fn all(schema: &Schema) -> Vec<Self> {
        let is_listed =
            |field: &&Field| !field.is_hidden && !field.is_long && !["id", "abstract"].contains(&&*field.key);
        let mut fields: Vec<_> = schema.fields().iter().filter(is_listed).collect();
        fields.sort_by_key(|field| Schema::section_rank(&field.section));
        fields.into_iter().flat_map(Self::of_field).collect()
    }

    fn of_field(field: &Field) -> Vec<Self> {
        let column = |part: Option<Field>| {
            let mut column = Self {
                key: match &part {
                    Some(part) => format!("{}.{}", field.key, part.key),
                    None => field.key.clone(),
                },
                title: match &part {
                    Some(part) if part.key != "amount" => part.title.clone(),
                    _ => field.title.clone(),
                },
                section: field.section.clone(),
                unit: part.as_ref().unwrap_or(field).unit.clone(),
                field: field.clone(),
                part,
            };
            if let Some(measure) = column.measure() {
                column.unit = measure.usual_unit().0.into();
            }
            column
        };
        let is_word = |field: &Field| {
            matches!(field.shapes.first(), Some(Shape::Text { .. } | Shape::Reference(_) | Shape::Choice(_)))
        };
        match field.shapes.first() {
            _ if field.is_translated => vec![column(None)],
            Some(Shape::List { item, .. }) if field.is_damage => ["amount", "armor_penetration"]
                .iter()
                .filter_map(|key| Some(column(Some(item.member(key)?.clone()))))
                .collect(),
            Some(Shape::Map { value, .. }) if field.key == "melee_damage" => ["bash", "cut", "stab"]
                .map(|kind| column(Some(Field { key: kind.into(), title: crate::in_words(kind), ..(**value).clone() })))
                .into(),
            Some(Shape::List { item, .. }) if is_word(item) => vec![column(None)],
            Some(Shape::Switch | Shape::Number { .. } | Shape::Quantity { .. }) => vec![column(None)],
            _ if is_word(field) => vec![column(None)],
            _ => Vec::new(),
        }
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    fn leaf(&self) -> &Field {
        self.part.as_ref().unwrap_or(&self.field)
    }

    pub fn measure(&self) -> Option<Measure> {
        if let Some(Shape::Quantity { measure, .. }) = self.leaf().shapes.first() { Some(*measure) } else { None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.leaf().shapes.first(), Some(Shape::Number { .. } | Shape::Quantity { .. }))
    }

    /// The least and the most that the schema allows.
    pub fn bounds(&self) -> (f64, f64) {
        match self.leaf().shapes.first() {
            Some(Shape::Number { least, excludes_least, most, .. }) => (
                least.map_or(f64::MIN, |least| least + if *excludes_least { self.step() } else { 0.0 }),
                most.unwrap_or(f64::MAX),
            ),
            _ => (0.0, f64::MAX),
        }
    }

    /// The finest difference that is worth writing.
    pub fn step(&self) -> f64 {
        if matches!(self.leaf().shapes.first(), Some(Shape::Number { is_whole: false, .. })) { 0.01 } else { 1.0 }
    }

    pub fn value<'a>(&'a self, record: &'a Resolved) -> Option<&'a Value> {
        let whole =
            record.get(&self.field.key).or_else(|| record.field(&self.field.key).and(self.field.default.as_ref()))?;
        self.part.as_ref().map_or(Some(whole), |part| each(whole).first()?.get(&part.key))
    }

    /// Whether the record gives or changes the value itself.
    pub fn is_own(&self, record: &Resolved) -> bool {
        record.origin(&self.field.key).is_some_and(|origin| origin.from.serial == record.serial)
    }

    /// In the column's unit.
    pub fn number(&self, record: &Resolved) -> Option<f64> {
        match (self.value(record)?, self.measure()) {
            (value, Some(measure)) => {
                let target = record.origin(&self.field.key).map_or(record.target, |origin| origin.from.target);
                Some(measure.read(value, target)? as f64 / measure.usual_unit().1 as f64)
            }
            (value @ Value::Object(_), None) if self.key == "to_hit" => {
                Some(define::to_hit(Some(value), record.target))
            }
            (value, None) => value.as_f64(),
        }
    }

    pub fn text(&self, record: &Resolved) -> String {
        let word = |value: &Value| {
            let plain = define::plain_text(value).or_else(|| crate::resolve::identity_of(value).as_str());
            plain.map_or_else(|| crate::layout::inline(value), Into::into)
        };
        match self.number(record) {
            Some(number) => json_number(number).to_string(),
            None => self.value(record).map(each).unwrap_or_default().iter().map(word).collect::<Vec<_>>().join(", "),
        }
    }

    /// A value that this column wrote, in its unit.
    pub fn amount_of(&self, value: &Value) -> Option<f64> {
        let Some(measure) = self.measure() else { return value.as_f64() };
        Some(measure.read(value, crate::Target::Native)? as f64 / measure.usual_unit().1 as f64)
    }

    /// A result of arithmetic as the field takes it, rounded if it must be whole.
    pub fn of_number(&self, number: f64) -> Value {
        match self.measure() {
            Some(measure) => measure.format((number * measure.usual_unit().1 as f64).round() as i64).into(),
            None if self.step() == 1.0 => json_number(number.round()),
            None => json_number((number * 1e6).round() / 1e6),
        }
    }

    /// The values that a typed text may mean. A bare number is in `unit`.
    pub fn parse(&self, text: &str, unit: &str, doubts_point: bool) -> Result<Vec<Value>, String> {
        let text = text.trim();
        let numbers = readings(text, doubts_point);
        match (self.leaf().shapes.first(), self.measure()) {
            (_, Some(measure)) => {
                // A lone term is read like a bare number, so that `1.500 kg` is doubted as `1.500` is.
                let (number, typed_unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
                let is_unit_known = unit.is_empty() || measure.parse_loosely(&format!("0 {unit}")).is_some();
                if !numbers.is_empty() && !is_unit_known {
                    return Err(format!("the heading's unit, `{unit}`, is not one of {}", measure.common_unit_list()));
                }
                let terms: Vec<_> = match (&numbers[..], &readings(number, doubts_point)[..]) {
                    ([_, ..], _) => numbers.iter().map(|number| format!("{number} {unit}")).collect(),
                    (_, [first, second]) => vec![format!("{first} {typed_unit}"), format!("{second} {typed_unit}")],
                    _ => vec![text.into()],
                };
                let amounts = terms.iter().filter_map(|term| measure.parse_loosely(term));
                let values: Vec<_> = amounts.map(|amount| measure.format(amount).into()).collect();
                if values.is_empty() {
                    return Err(format!(
                        "`{text}` is not {}; write a number and one of {}",
                        measure.noun(),
                        measure.common_unit_list()
                    ));
                }
                Ok(values)
            }
            (Some(Shape::Number { .. }), _) if numbers.is_empty() => Err(format!("`{text}` is not a number")),
            (Some(Shape::Number { .. }), _) => {
                let factor = units::factor(unit, &self.unit).ok_or_else(|| match self.unit.as_str() {
                    "" | "×" => format!("this field has no unit, so take `({unit})` out of the heading"),
                    field_unit => format!("this field is in {field_unit}, and `{unit}` cannot be turned into that"),
                })?;
                Ok(numbers.into_iter().map(|number| json_number(number * factor)).collect())
            }
            (Some(Shape::Switch), _) => match text.to_lowercase().as_str() {
                // A spreadsheet saves these in its own language.
                "true" | "yes" | "1" | "wahr" | "vrai" | "verdadero" => Ok(vec![true.into()]),
                "false" | "no" | "0" | "falsch" | "faux" | "falso" => Ok(vec![false.into()]),
                _ => Err(format!("`{text}` is neither true nor false")),
            },
            (Some(Shape::List { .. }), _) => {
                Ok(vec![text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty()).collect()])
            }
            _ => Ok(vec![text.into()]),
        }
    }

    /// The one value that a designer's typing means.
    pub fn parse_typed(&self, text: &str) -> Result<Value, String> {
        let value = Self::only(text, self.parse(text, &self.unit, false)?)?;
        if self.would_truncate(&value) { Err(format!("`{}` is not a whole number", text.trim())) } else { Ok(value) }
    }

    /// The later releases take a fraction in such a field, and drop it in silence.
    fn would_truncate(&self, value: &Value) -> bool {
        self.step() == 1.0 && value.as_f64().is_some_and(|number| number.fract() != 0.0)
    }

    pub fn only(text: &str, mut values: Vec<Value>) -> Result<Value, String> {
        match &values[..] {
            [first, second] => {
                Err(format!("`{}` could be {first} or {second}; write it so that it can be only one", text.trim()))
            }
            _ => Ok(values.pop().unwrap_or_default()),
        }
    }

    /// Why `check` would refuse a record with this value, if it would.
    pub fn objection(&self, project: &Project, record: &Resolved, value: &Value) -> Option<String> {
        let Some(schema) = record.schema().filter(|schema| schema.field(&self.field.key).is_some()) else {
            return Some(format!("`{}` has no such field", record.id()));
        };
        let value = &self.rounded_for(value.clone(), record.target);
        let whole = self.part.as_ref().map_or(value.clone(), |part| self.new_whole(part, value));
        let is_negative =
            self.measure().and_then(|measure| measure.read(value, record.target)).is_some_and(i64::is_negative);
        if is_negative || self.would_truncate(value) || !schema.validator().is_valid(&json!({ &self.field.key: whole }))
        {
            let expected = if is_negative { "zero or more".into() } else { crate::lints::expected(self.leaf()) };
            return Some(format!("it must be {expected}, not {}", crate::layout::inline(value)));
        }
        if project.sources.loaded_bases() != LoadedBases::All {
            return None;
        }
        each(value).iter().find_map(|element| {
            let id = element.as_str()?;
            let Shape::Reference(reference) = self.leaf().shape_for(element)? else { return None };
            let kinds = if reference.kinds.is_empty() { &[record.kind][..] } else { &reference.kinds };
            let is_known = reference.severity < crate::Severity::Error
                || reference.placeholders.iter().any(|known| known == id)
                || define::light_of_flag(id).is_some()
                || kinds.iter().any(|kind| project.find(*kind, id).is_some());
            if is_known {
                return None;
            }
            project.require(kinds[0], id).err().map(|cause| cause.to_string())
        })
    }

    /// A quantity as near as the target can write it.
    pub fn rounded_for(&self, value: Value, target: crate::Target) -> Value {
        let refusal = self.measure().zip(value.as_str()).and_then(|(measure, text)| measure.parse(text, target).err());
        refusal.and_then(|refusal| refusal.rounded).map_or(value, Value::from)
    }

    fn new_whole(&self, part: &Field, value: &Value) -> Value {
        if self.field.is_damage {
            json!({ "damage_type": "bullet", &part.key: value })
        } else {
            json!({ &part.key: value })
        }
    }

    /// The edit that gives a record this value, by way of an override if the record is a base's.
    pub fn assigning(&self, key: RecordKey, record: &Resolved, value: Value) -> Edit {
        let place = pointer::join("", &self.field.key);
        let value = self.rounded_for(value, record.target);
        let (pointer, value) = match (&self.part, record.get(&self.field.key)) {
            (Some(part), Some(Value::Array(parts))) if !parts.is_empty() => (format!("{place}/0/{}", part.key), value),
            (Some(part), Some(Value::Object(_))) => (pointer::join(&place, &part.key), value),
            (Some(part), _) => (place, self.new_whole(part, &value)),
            (None, Some(Value::Object(forms))) if self.field.is_translated => {
                (pointer::join(&place, if forms.contains_key("str_sp") { "str_sp" } else { "str" }), value)
            }
            // An element that stays keeps what else is said of it, such as a material's share.
            (None, Some(Value::Array(old))) if value.is_array() => {
                let kept =
                    |new: &Value| old.iter().find(|old| crate::resolve::identity_of(old) == new).unwrap_or(new).clone();
                (place, each(&value).iter().map(kept).collect())
            }
            (None, _) => (place, value),
        };
        Edit::Assign { key, pointer, value }
    }
}

#[cfg(test)]
mod tests {
    use super::readings;

    #[test]
    fn a_number_is_read_as_any_locale_writes_it_and_never_guessed() {
        let clear = [("1,5", 1.5), ("0,125", 0.125), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1\u{a0}200", 1200.0)];
        for (text, number) in clear.into_iter().chain([("−3", -3.0), ("1,5E+03", 1500.0), ("1.200.000", 1.2e6)]) {
            assert_eq!(readings(text, true), [number], "{text}");
        }
        assert_eq!([readings("1,500", false), readings("1.500", true)], [[1500.0, 1.5], [1.5, 1500.0]]);
        assert_eq!(readings("1.500", false), [1.5]);
        for text in ["", "1 2", "01.05.2026", "50%", "NaN", "inf", "1,2,3", "12 kg"] {
            assert_eq!(readings(text, true), [0.0; 0], "{text}");
        }
    }
}
