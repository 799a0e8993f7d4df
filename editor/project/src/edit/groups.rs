//! Adds to item groups, in the way that each release expects.

use serde_json::{Value, json};

use super::{EditError, Editor};
use crate::{Kind, RecordKey, Target};

const FILE: &str = "item_groups";

impl Editor<'_> {
    /// The project's own record for a group. For a base's group, that is one which adds to it.
    pub(super) fn own_group(&mut self, id: &str) -> Result<RecordKey, EditError> {
        let last = self.project.records_of_group(id).pop().ok_or(EditError::NoRecord)?;
        if self.project.is_editable(last) {
            return Ok(last);
        }
        if let Some(addition) = self.overrides.get(&last) {
            return Ok(*addition);
        }
        let subtype = self.project.spawn_list(id).picking.key();
        let addition = match self.project.target() {
            Target::Cdda0F => json!({ "type": "item_group", "id": id, "subtype": subtype, "entries": [] }),
            _ => {
                json!({ "type": "item_group", "id": id, "copy-from": id, "subtype": subtype, "extend": { "entries": [] } })
            }
        };
        let document = self.document_for(Kind::ItemGroup, FILE);
        let addition = self.append(document, &addition)?;
        self.overrides.insert(last, addition);
        Ok(addition)
    }

    pub(super) fn add_to_group(&mut self, id: &str, entry: &Value) -> Result<(), EditError> {
        let key = self.own_group(id)?;
        let group = self.written(key)?;
        let holder = if group.get("copy-from").is_some() { "/extend" } else { "" };
        // A group with no `subtype` reads only `items`.
        let has_only_items = group.get("subtype").is_none_or(|subtype| subtype == "old")
            || group.pointer(&format!("{holder}/items")).is_some()
                && group.pointer(&format!("{holder}/entries")).is_none();
        let list = if has_only_items { "items" } else { "entries" };
        self.set(key, &format!("{holder}/{list}/-"), entry)
    }
}
