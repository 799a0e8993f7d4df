//! A field as forms and messages need it.

use serde_json::{Value, json};

use super::need::Need;
use crate::resolve::each;
use crate::{Kind, Measure, Resolved, Severity};

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub key: String,
    pub title: String,
    pub help: String,
    pub section: String,
    pub unit: String,
    pub default: Option<Value>,
    /// What it means to leave it out, where no value says that.
    pub if_absent: Option<String>,
    pub presets: Vec<(String, Value)>,
    /// The ways to write it. New values take the first.
    pub shapes: Vec<Shape>,
    pub is_simulated: bool,
    /// Whether only the formulas of 0.H and 0.I read it.
    pub needs_later_formulas: bool,
    /// Whether it is the project's own, from a schema file.
    pub is_extra: bool,
    pub is_required: bool,
    /// Whether the form leaves it out.
    pub is_hidden: bool,
    /// Whether it is prose.
    pub is_long: bool,
    /// Whether it is a name or description, which may come with plural forms.
    pub is_translated: bool,
    /// Whether it names an actor of its scenario.
    pub is_actor: bool,
    /// A sibling key, and the values of it with which this field matters.
    pub when: Option<(String, Vec<Value>)>,
    /// The values of that sibling with which this field must be given.
    pub needed_for: Vec<Value>,
    /// What its record must have for it to have any effect.
    pub(crate) need: Option<Need>,
    /// The form offers it, unasked, only to items of this subtype.
    pub role: Option<String>,
    /// The subtype, or `SHIELD`, that pickers offer.
    pub prefers: Option<String>,
    /// A type of record that is only indexed, whose ids a picker offers.
    pub ids_of: Option<String>,
    /// Whether it is damage, which is usually one part and no list.
    pub is_damage: bool,
    /// Whether the game passes over unknown keys inside it in silence.
    pub(crate) is_lenient: bool,
    /// Whether it, or any field inside it, is a number with a least or a most.
    pub(crate) has_bounds: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Switch,
    Number {
        is_whole: bool,
        least: Option<f64>,
        excludes_least: bool,
        most: Option<f64>,
    },
    Text {
        examples: Vec<String>,
    },
    Quantity {
        measure: Measure,
        is_signed: bool,
    },
    Reference(Reference),
    /// Values, each with its label.
    Choice(Vec<(String, String)>),
    List {
        item: Box<Field>,
        accepts_one: bool,
    },
    Tuple {
        parts: Vec<Field>,
        least: usize,
    },
    Object {
        members: Vec<Field>,
        required: Vec<String>,
        also: Vec<String>,
    },
    Map {
        key: Box<Field>,
        value: Box<Field>,
    },
}

#[derive(Clone, Debug)]
pub struct Reference {
    /// Empty for a parent, which is of the record's own kind.
    pub kinds: Vec<Kind>,
    pub(crate) severity: Severity,
    /// Ids that are valid with no record.
    pub(crate) placeholders: Vec<String>,
}

fn texts(list: &Value) -> Vec<String> {
    each(list).iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

impl Field {
    pub fn is_simulated_under(&self, rules: &proofhouse_rules::RuleSet) -> bool {
        self.is_simulated && (crate::has_later_formulas(rules) || !self.needs_later_formulas)
    }

    /// A sentence that says why no value of it would change how this record plays, if that is so.
    pub fn why_no_effect(&self, record: &Resolved) -> Option<&'static str> {
        let need = self.need.filter(|_| record.kind == Kind::Item && !record.record.is_template)?;
        (!need.is_met_by(record)).then(|| need.explanation())
    }

    /// Whether it names a gun's slot for mods, which is a word and no record.
    pub fn is_slot(&self) -> bool {
        ["location", "valid_mod_locations", "add_mod"].contains(&self.key.as_str())
    }

    pub(super) fn new(key: &str, schema: &Value) -> Self {
        let text = |keyword: &str| schema[keyword].as_str().map(str::to_owned);
        let shapes = schema.get("anyOf").map_or(std::slice::from_ref(schema), each);
        let entries = |keyword: &str| schema[keyword].as_object().cloned().into_iter().flatten();
        let shapes: Vec<_> = shapes.iter().filter_map(|shape| Shape::new(key, shape)).collect();
        Self {
            key: key.into(),
            title: text("title").unwrap_or_default(),
            help: text("description").unwrap_or_default(),
            section: text("x-section").unwrap_or_default(),
            unit: text("x-unit").unwrap_or_default(),
            default: schema.get("default").cloned(),
            if_absent: text("x-if-absent"),
            presets: entries("x-presets").collect(),
            has_bounds: shapes.iter().any(Shape::has_bounds),
            shapes,
            is_simulated: schema["x-simulated"] != false,
            needs_later_formulas: schema["x-later-formulas"] == true,
            is_extra: schema["x-extra"] == true,
            is_required: schema["x-required"] == true,
            is_hidden: schema["x-hidden"] == true,
            is_long: schema["x-long"] == true,
            is_translated: schema["x-text"] == true,
            is_actor: schema["x-actor"] == true,
            when: entries("x-when").next().map(|(tag, values)| (tag, each(&values).to_vec())),
            needed_for: each(&schema["x-needed-for"]).to_vec(),
            need: serde_json::from_value(schema["x-needs"].clone()).ok(),
            role: text("x-role"),
            prefers: text("x-prefers"),
            ids_of: text("x-ids-of"),
            is_damage: schema["x-damage"] == true,
            is_lenient: schema["x-lenient"] == true,
        }
    }

    /// The shape that a value is written in. A lone item in place of a list gives the item's shape.
    pub fn shape_for(&self, value: &Value) -> Option<&Shape> {
        self.shapes.iter().find_map(|shape| match (shape, value) {
            (Shape::List { item, accepts_one: true }, _) if !value.is_array() => item.shape_for(value),
            (Shape::Switch, Value::Bool(_))
            | (Shape::Number { .. } | Shape::Quantity { .. }, Value::Number(_))
            | (
                Shape::Text { .. } | Shape::Quantity { .. } | Shape::Reference(_) | Shape::Choice(_),
                Value::String(_),
            )
            | (Shape::List { .. } | Shape::Tuple { .. }, Value::Array(_))
            | (Shape::Object { .. } | Shape::Map { .. }, Value::Object(_)) => Some(shape),
            _ => None,
        })
    }

    /// The texts that the rules know, for a field that takes any.
    pub fn examples(&self) -> &[String] {
        match self.shapes.first() {
            Some(Shape::Text { examples }) => examples,
            Some(Shape::List { item, .. }) => item.examples(),
            _ => &[],
        }
    }

    pub fn members(&self) -> &[Self] {
        self.shapes.iter().map(Shape::members).find(|members| !members.is_empty()).unwrap_or_default()
    }

    pub fn member(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.key == key)
    }

    /// Whether a key is one of its members, or one that the game knows besides.
    pub(crate) fn knows(&self, key: &str) -> bool {
        let is_also =
            |shape: &Shape| matches!(shape, Shape::Object { also, .. } if also.iter().any(|known| known == key));
        self.member(key).is_some() || self.shapes.iter().any(is_also)
    }

    /// The field that describes one step inside a value of this field.
    pub fn child(&self, value: &Value, step: &str) -> Option<&Self> {
        match self.shape_for(value)? {
            Shape::List { item, .. } => Some(item),
            Shape::Tuple { parts, .. } => parts.get(step.parse::<usize>().ok()?),
            Shape::Map { value, .. } => Some(value),
            shape => shape.members().iter().find(|member| member.key == step),
        }
    }

    /// Calls `visit` with each value inside this one, its field and its path. A map's keys count as
    /// values too, and are marked by the last argument.
    pub(crate) fn walk(&self, value: &Value, path: &mut String, visit: &mut impl FnMut(&Self, &Value, &str, bool)) {
        visit(self, value, path, false);
        let mut enter = |step: &str, inner: &Value| {
            let length = path.len();
            crate::pointer::push(path, step);
            if let Some(Shape::Map { key, .. }) = self.shape_for(value) {
                visit(key, &step.into(), path, true);
            }
            if let Some(field) = self.child(value, step) {
                field.walk(inner, path, visit);
            }
            path.truncate(length);
        };
        match value {
            Value::Array(elements) => {
                for (index, inner) in elements.iter().enumerate() {
                    enter(&index.to_string(), inner);
                }
            }
            Value::Object(members) => {
                for (key, inner) in members.iter().filter(|(key, _)| !key.starts_with("//")) {
                    enter(key, inner);
                }
            }
            _ => {}
        }
    }

    /// Whether the field matters among these siblings.
    pub fn applies(&self, siblings: &[Self], object: &Value) -> bool {
        self.when.as_ref().is_none_or(|(tag, values)| {
            let default = || siblings.iter().find(|sibling| sibling.key == *tag)?.default.as_ref();
            object.get(tag).or_else(default).is_some_and(|value| values.contains(value))
        })
    }

    /// A value to start from. `first_id` gives some id that a reference could name.
    pub fn blank(&self, first_id: &dyn Fn(&Self, &Reference) -> Option<String>) -> Value {
        if let Some(default) = &self.default {
            return default.clone();
        }
        match self.shapes.first() {
            Some(Shape::Switch) => false.into(),
            Some(Shape::Number { least, excludes_least, .. }) => {
                (least.unwrap_or(0.0).max(0.0) as i64 + i64::from(*excludes_least)).into()
            }
            Some(Shape::Quantity { measure, .. }) => measure.format(0).into(),
            Some(Shape::Reference(reference)) => first_id(self, reference).unwrap_or_default().into(),
            Some(Shape::Choice(choices)) => choices.first().map(|(value, _)| value.clone()).into(),
            Some(Shape::List { .. }) => json!([]),
            Some(Shape::Tuple { parts, least }) => parts.iter().take(*least).map(|part| part.blank(first_id)).collect(),
            Some(Shape::Object { members, required, .. }) => {
                let wanted = |(index, member): &(usize, &Self)| {
                    required.contains(&member.key) || required.is_empty() && *index == 0
                };
                members
                    .iter()
                    .enumerate()
                    .filter(wanted)
                    .map(|(_, member)| (member.key.clone(), member.blank(first_id)))
                    .collect()
            }
            Some(Shape::Map { .. }) => json!({}),
            Some(Shape::Text { .. }) | None => "".into(),
        }
    }
}

impl Shape {
    fn new(key: &str, schema: &Value) -> Option<Self> {
        let inner = |keyword: &str| Box::new(Field::new(key, &schema[keyword]));
        Some(match schema["type"].as_str()? {
            "boolean" => Self::Switch,
            kind @ ("number" | "integer") => Self::Number {
                is_whole: kind == "integer",
                least: schema["minimum"].as_f64().or(schema["exclusiveMinimum"].as_f64()),
                excludes_least: schema.get("exclusiveMinimum").is_some(),
                most: schema["maximum"].as_f64(),
            },
            "array" if schema.get("prefixItems").is_some() => Self::Tuple {
                parts: each(&schema["prefixItems"]).iter().map(|part| Field::new(key, part)).collect(),
                least: schema["minItems"].as_u64().unwrap_or_default() as usize,
            },
            "array" => Self::List { item: inner("items"), accepts_one: schema["x-one-or-many"] == true },
            "object" => match schema["properties"].as_object() {
                Some(members) => Self::Object {
                    members: members.iter().map(|(key, member)| Field::new(key, member)).collect(),
                    required: texts(&schema["required"]),
                    also: texts(&schema["x-also"]),
                },
                None => Self::Map { key: inner("propertyNames"), value: inner("additionalProperties") },
            },
            _ => Self::of_string(schema),
        })
    }

    fn of_string(schema: &Value) -> Self {
        if let Some(measure) = schema["x-quantity"].as_str().and_then(Measure::named) {
            Self::Quantity { measure, is_signed: schema["x-signed"] == true }
        } else if let Some(kinds) = schema["x-ref"].as_str() {
            let severity =
                [Severity::Note, Severity::Warning].into_iter().find(|level| schema["x-ref-level"] == level.name());
            Self::Reference(Reference {
                kinds: kinds.split('|').filter_map(Kind::named).collect(),
                severity: severity.unwrap_or(Severity::Error),
                placeholders: texts(&schema["x-ref-also"]),
            })
        } else if let Some(values) = schema.get("enum").map(texts) {
            let labels = texts(&schema["x-labels"]).into_iter().map(Some).chain(std::iter::repeat(None));
            Self::Choice(
                values
                    .into_iter()
                    .zip(labels)
                    .map(|(value, label)| (value.clone(), label.unwrap_or_else(|| crate::in_words(&value))))
                    .collect(),
            )
        } else {
            Self::Text { examples: texts(&schema["examples"]) }
        }
    }

    /// Whether a number is within the shape's bounds.
    pub(crate) fn admits(&self, number: f64) -> bool {
        let Self::Number { least, excludes_least, most, .. } = self else { return true };
        let is_high_enough = least.is_none_or(|least| number > least || number == least && !excludes_least);
        is_high_enough && most.is_none_or(|most| number <= most)
    }

    fn has_bounds(&self) -> bool {
        match self {
            Self::Number { least, most, .. } => least.or(*most).is_some(),
            Self::List { item: inner, .. } | Self::Map { value: inner, .. } => inner.has_bounds,
            Self::Tuple { parts: inner, .. } | Self::Object { members: inner, .. } => {
                inner.iter().any(|field| field.has_bounds)
            }
            _ => false,
        }
    }

    fn members(&self) -> &[Field] {
        match self {
            Self::Object { members, .. } => members,
            _ => &[],
        }
    }
}
