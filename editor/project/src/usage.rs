//! Who uses a record: by a reference in a known place, or by a mere mention of its id.

use rayon::prelude::*;
use serde_json::Value;

use crate::references::id_places;
use crate::{Document, Kind, Project, RecordKey, Resolved, Shape, pointer};

/// What stands under these keys is read by people or is a word of the format, and never an id.
const PROSE_KEYS: [&str; 16] = [
    "category",
    "color",
    "ctxt",
    "desc",
    "dynamic_line",
    "name",
    "sound",
    "sound_fail",
    "str",
    "str_pl",
    "str_sp",
    "subtype",
    "sym",
    "symbol",
    "text",
    "title",
];
const PROSE_WORDS_IN_KEYS: [&str; 3] = ["description", "message", "msg"];
/// In a place that no table knows, a key with one of these words is taken to hold an id.
const ID_WORDS_IN_KEYS: [&str; 17] = [
    "ammo",
    "armor",
    "casing",
    "component",
    "drop",
    "fault",
    "group",
    "gun",
    "item",
    "itype",
    "looks_like",
    "material",
    "math",
    "nested_category_data",
    "recipe",
    "technique",
    "weapon",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub by: RecordKey,
    pub pointer: String,
    /// Whether the id is the key at the pointer, and not its value.
    pub is_key: bool,
    /// False for a mention in a place that is not known, which may mean something else of the same id.
    pub is_reference: bool,
}

impl Use {
    /// Whether the key that it stands under is one for ids.
    pub(crate) fn is_under_key_for_ids(&self) -> bool {
        let steps = pointer::steps(&self.pointer);
        let mut holders = steps.iter().rev().skip(self.is_key.into());
        let key = holders.find(|step| step.parse::<usize>().is_err() && *step != "id" && *step != "type");
        key.is_some_and(|key| ID_WORDS_IN_KEYS.iter().any(|word| key.contains(word)))
    }

    pub fn is_inheritance(&self) -> bool {
        self.is_reference && self.pointer == "/copy-from"
    }
}

/// A pointer, and whether its key is meant.
type Place = (String, bool);

#[derive(Default)]
struct KnownPlaces {
    references: Vec<Place>,
    /// Those that are known to hold something else.
    others: Vec<Place>,
}

impl Project {
    /// In load order, those in bases included.
    pub fn uses_of(&self, used: &Resolved) -> Vec<Use> {
        let literals = [Value::from(used.id()).to_string(), in_formula(used.id())];
        let in_document = |(place, document): (usize, &Document)| {
            let text = document.parsed_text();
            let entries = document.entries.iter().enumerate();
            let entries =
                entries.filter(|(_, entry)| literals.iter().any(|literal| text[entry.span.clone()].contains(literal)));
            let uses = entries.flat_map(|(entry_index, entry)| {
                let value = serde_json::from_str(&text[entry.span.clone()]).unwrap_or_default();
                self.uses_in(RecordKey { document: place, entry: entry_index }, &value, used)
            });
            uses.collect::<Vec<_>>()
        };
        self.documents().par_iter().enumerate().flat_map_iter(in_document).collect()
    }

    /// Whether something of another type has a record's id too, so that a mention could mean either.
    pub(crate) fn is_id_shared(&self, used: &Resolved) -> bool {
        let mut records = self.documents().iter().flat_map(|document| &document.entries).map(|entry| &entry.record);
        records.any(|record| {
            let goes_by_an_item = matches!(record.kind, Some(Kind::Recipe | Kind::Uncraft | Kind::Migration));
            record.kind != Some(used.kind) && !goes_by_an_item && record.id.as_deref() == Some(used.id())
        })
    }

    fn uses_in(&self, by: RecordKey, value: &Value, used: &Resolved) -> Vec<Use> {
        let mut places = Vec::new();
        find(value, used.id(), String::new(), &mut places);
        let mut known = self.places_by_schema(by, value, used);
        self.add_places_by_loader(by, value, used, &mut known);
        let mut uses = Vec::new();
        for place in places {
            let is_reference = known.references.contains(&place);
            if is_reference || !known.others.contains(&place) && !is_label_or_prose(&place) {
                let (pointer, is_key) = place;
                uses.push(Use { by, pointer, is_key, is_reference });
            }
        }
        uses
    }

    fn places_by_schema(&self, by: RecordKey, value: &Value, used: &Resolved) -> KnownPlaces {
        let mut known = KnownPlaces::default();
        let Some((user, schema)) = self.resolved(by).and_then(|user| Some((user, user.schema()?))) else {
            return known;
        };
        schema.root.walk(value, &mut String::new(), &mut |field, inner, place, is_key| {
            let is_free_text = matches!(field.shape_for(inner), Some(Shape::Text { examples }) if examples.is_empty());
            match field.shape_for(inner) {
                Some(Shape::Reference(reference))
                    if reference.kinds.contains(&used.kind) || reference.kinds.is_empty() && user.kind == used.kind =>
                {
                    known.references.push((place.to_owned(), is_key));
                }
                _ if is_free_text && !field.is_actor && !field.is_translated && !field.is_slot() => {}
                _ => known.others.push((place.to_owned(), is_key)),
            }
            known.others.push((place.to_owned(), true));
        });
        known
    }

    fn add_places_by_loader(&self, by: RecordKey, value: &Value, used: &Resolved, known: &mut KnownPlaces) {
        let Some(record) = self.entry(by).map(|entry| &entry.record) else { return };
        for place in id_places(self.documents()[by.document].target, record, value) {
            let list = if place.names(used.kind) { &mut known.references } else { &mut known.others };
            list.push((place.pointer, place.is_key));
        }
        // The tables leave these to other checks. A recipe goes by its item's id, so its parent's id is an item's too.
        let is_recipe = matches!(record.kind, Some(Kind::Recipe | Kind::Uncraft));
        let own_kind = if is_recipe && used.kind == Kind::Item { Some(Kind::Item) } else { record.kind };
        let kinds = [("/copy-from", own_kind), ("/result", is_recipe.then_some(Kind::Item))];
        for (place, kind) in kinds {
            let list = if kind == Some(used.kind) { &mut known.references } else { &mut known.others };
            list.push((place.into(), false));
        }
    }
}

fn is_label_or_prose((place, is_key): &Place) -> bool {
    let steps = pointer::steps(place);
    let is_prose =
        |key: &String| PROSE_KEYS.contains(&key.as_str()) || PROSE_WORDS_IN_KEYS.iter().any(|word| key.contains(word));
    // A key at the top of a record is a word of the format.
    *is_key && steps.len() == 1
        || ["/type", "/id", "/abstract"].iter().any(|label| pointer::is_within(place, label))
        || steps.iter().rfind(|step| step.parse::<usize>().is_err()).is_some_and(is_prose)
}

/// An id as the game's `math` formulas write it.
pub(crate) fn in_formula(id: &str) -> String {
    format!("'{id}'")
}

fn find(value: &Value, id: &str, here: String, places: &mut Vec<Place>) {
    match value {
        Value::String(text)
            if text == id || here.contains("/math/") && text.contains("item") && text.contains(&in_formula(id)) =>
        {
            places.push((here, false));
        }
        Value::Array(elements) => {
            for (index, inner) in elements.iter().enumerate() {
                find(inner, id, pointer::join(&here, index), places);
            }
        }
        Value::Object(members) => {
            for (key, inner) in members.iter().filter(|(key, _)| !key.starts_with("//")) {
                if key == id {
                    places.push((pointer::join(&here, key), true));
                }
                find(inner, id, pointer::join(&here, key), places);
            }
        }
        _ => {}
    }
}
