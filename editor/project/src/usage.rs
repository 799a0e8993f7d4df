//! Who uses a record: by a reference that a schema knows, or by a mere mention of its id.

use rayon::prelude::*;
use serde_json::Value;

use crate::{Document, Project, RecordKey, Resolved, Shape, pointer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub by: RecordKey,
    pub pointer: String,
    /// Whether the id is the key at the pointer, and not its value.
    pub is_key: bool,
    /// False for a mention in a record or key that is not modelled, which may mean something else.
    pub is_reference: bool,
}

impl Use {
    pub fn is_inheritance(&self) -> bool {
        self.is_reference && self.pointer == "/copy-from"
    }
}

impl Project {
    /// In load order, those in bases included.
    pub fn uses_of(&self, used: &Resolved) -> Vec<Use> {
        let literal = Value::from(used.id()).to_string();
        let in_document = |(place, document): (usize, &Document)| {
            let text = document.parsed_text();
            let entries = document.entries.iter().enumerate();
            let entries = entries.filter(|(_, entry)| text[entry.span.clone()].contains(&literal));
            let uses = entries.flat_map(|(entry_index, entry)| {
                let value = serde_json::from_str(&text[entry.span.clone()]).unwrap_or_default();
                self.uses_in(RecordKey { document: place, entry: entry_index }, &value, used)
            });
            uses.collect::<Vec<_>>()
        };
        self.documents().par_iter().enumerate().flat_map_iter(in_document).collect()
    }

    fn uses_in(&self, by: RecordKey, value: &Value, used: &Resolved) -> Vec<Use> {
        let mut places = Vec::new();
        find(value, used.id(), String::new(), &mut places);
        let user = self.resolved(by);
        let mut references = Vec::new();
        let mut understood = Vec::new();
        if let Some((user, schema)) = user.and_then(|user| Some((user, user.schema.as_ref()?))) {
            schema.root.walk(value, &mut String::new(), &mut |field, inner, place, is_key| {
                let is_free_text =
                    matches!(field.shape_for(inner), Some(Shape::Text { examples }) if examples.is_empty());
                match field.shape_for(inner) {
                    Some(Shape::Reference(reference))
                        if reference.kinds.contains(&used.kind)
                            || reference.kinds.is_empty() && user.kind == used.kind =>
                    {
                        references.push((place.to_owned(), is_key));
                    }
                    _ if is_free_text && !field.is_actor && !field.is_translated => {}
                    _ => understood.push((place.to_owned(), is_key)),
                }
                understood.push((place.to_owned(), true));
            });
        }
        let is_label = |place: &str| {
            ["/type", "/id", "/abstract", "/name", "/description"].iter().any(|label| pointer::is_within(place, label))
        };
        let mut uses = Vec::new();
        for place in places {
            let is_reference = references.contains(&place);
            if is_reference || !understood.contains(&place) && !is_label(&place.0) {
                let (pointer, is_key) = place;
                uses.push(Use { by, pointer, is_key, is_reference });
            }
        }
        uses
    }
}

fn find(value: &Value, id: &str, here: String, places: &mut Vec<(String, bool)>) {
    match value {
        Value::String(text) if text == id => places.push((here, false)),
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
