//! New records that come from existing ones: a child, a duplicate, or an override of a base's record.

use serde_json::Value;

use super::{EditError, Editor};
use crate::loader::Loader;
use crate::{Kind, Layer, RecordKey, Resolved, Target, define, pointer};

/// The game starts these afresh in a record that copies from another, so an override has to give them again.
const KEYS_LOST_IN_COPYING: [&str; 5] =
    ["thrown_damage", "pocket_mods", "degradation_multiplier", "container_variant", "fall_damage_reduction"];

impl Editor<'_> {
    pub(super) fn inherit(&mut self, key: RecordKey) -> Result<RecordKey, EditError> {
        let parent = self.resolved(key)?;
        if !self.project.target().lets_inherit(parent.kind) || !parent.kind.is_modelled() {
            return self.duplicate(key);
        }
        let mut child = self.written(key)?.as_object().cloned().unwrap_or_default();
        child.retain(|key, _| ["type", "subtypes"].contains(&key.as_str()));
        child.insert("id".into(), format!("{}_custom", parent.id()).into());
        child.insert("copy-from".into(), parent.id().into());
        if parent.field("name").is_some() {
            child.insert("name".into(), format!("custom {}", parent.name()).into());
        }
        // The game would show one of the parent's variants in place of the new name.
        if parent.origin_of_any("variants").is_some() {
            child.insert("variants".into(), Value::Array(Vec::new()));
        }
        for (key, value) in fields_for_new_id(parent, self.project.target()) {
            child.insert(key.into(), value);
        }
        let file = parent.group().title().to_lowercase().replace([' ', '-'], "_");
        self.add(&file, child.into())
    }

    /// The record itself if it is the project's, or else an override of it.
    pub(super) fn own_record(&mut self, key: RecordKey) -> Result<RecordKey, EditError> {
        if self.project.documents().get(key.document).is_some_and(|document| document.layer == Layer::Project) {
            return Ok(key);
        }
        if let Some(patch) = self.overrides.get(&key) {
            return Ok(*patch);
        }
        // A pointer into a base's group would lead nowhere in the record that adds to it.
        if let Some(group) = self.project.resolved(key).filter(|record| record.kind == Kind::ItemGroup) {
            return Err(EditError::GroupOfBase(group.id().into()));
        }
        let patch = self.patch(key)?;
        self.overrides.insert(key, patch);
        self.originals.insert(patch, key);
        Ok(patch)
    }

    pub(super) fn duplicate(&mut self, key: RecordKey) -> Result<RecordKey, EditError> {
        let written = self.written(key)?.into_owned();
        let original = self.resolved(key)?;
        let kind = original.kind;
        let id = self.project.free_id(kind, &format!("{}_copy", original.id()));
        let id_pointer = original.record.id_pointer();
        let name = original.get("name").and_then(define::plain_text).map(|name| format!("{name} copy"));
        let new_fields = fields_for_new_id(original, self.project.target());
        let copy = if self.project.is_editable(key) {
            let text = self.project.text_of(key).unwrap_or_default().to_owned();
            self.insert_after(key, &text)?
        } else {
            let document = self.document_for(kind, "copies");
            self.append(document, &written)?
        };
        if id_pointer == "/result" {
            // A second recipe makes the same item, and is told from the first by a suffix.
            let stem = format!("{}_", written["result"].as_str().unwrap_or_default());
            self.set(copy, "/id_suffix", &id.strip_prefix(&stem).unwrap_or(&id).into())?;
        } else {
            self.set(copy, id_pointer, &id.as_str().into())?;
        }
        for (key, value) in new_fields {
            self.set(copy, &pointer::join("", key), &value)?;
        }
        // The game stops at a second snippet of one id, whichever item has it.
        for (index, snippet) in written["snippet_category"].as_array().into_iter().flatten().enumerate() {
            let snippet_id = format!("{id}_{}", snippet["id"].as_str().unwrap_or_default());
            self.set(copy, &format!("/snippet_category/{index}/id"), &snippet_id.into())?;
        }
        let holder = ["/name/str", "/name/str_sp"].into_iter().find(|holder| written.pointer(holder).is_some());
        self.remove(copy, "/name/str_pl")?;
        if let Some(name) = name {
            self.set(copy, holder.unwrap_or("/name"), &name.into())?;
        }
        Ok(copy)
    }

    pub(super) fn patch(&mut self, key: RecordKey) -> Result<RecordKey, EditError> {
        let mut patch = self.written(key)?.as_object().cloned().unwrap_or_default();
        let original = self.resolved(key)?;
        let kind = original.kind;
        let target = self.project.target();
        let dialect = target.dialect();
        let is_of_base = matches!(self.project.documents()[key.document].layer, Layer::Base(_));
        if is_of_base && dialect.never_replaced.contains(&kind) {
            return Err(EditError::NeverReplaced { target, noun: kind.noun(), id: original.id().into() });
        }
        // A copy would take the group's place, or in 0.F double each entry, and either way undo what other mods add.
        if is_of_base && kind == Kind::ItemGroup {
            let id = original.id().to_owned();
            return self.own_group(&id);
        }
        // A whole copy of a built-in record shows every value, and needs no parent.
        if is_of_base && matches!(kind, Kind::Item | Kind::Material) && target.lets_inherit(kind) {
            patch.retain(|key, _| is_restated(target, key));
            patch.insert("copy-from".into(), original.id().into());
        }
        let is_only_for_range = original.is_built_in && !kind.is_ours() && target != Target::Native;
        let file = match kind {
            Kind::Character => "cast",
            _ if is_only_for_range => "range.proofhouse",
            _ => "overrides",
        };
        let document = self.document_for(kind, file);
        self.append(document, &patch.into())
    }
}

/// What a copy of a record has to say for itself, because the original's value depends on the original's id.
fn fields_for_new_id(original: &Resolved, target: Target) -> Vec<(&'static str, Value)> {
    let keys = Loader::of(target).keys_of_record(&original.record);
    let mut fields = Vec::new();
    // A bionic's item stands for the bionic of its own id unless it names one.
    if keys.reads("bionic_id") {
        let named = original.record.value().get("bionic_id").cloned();
        fields.push(("bionic_id", named.unwrap_or_else(|| original.id().into())));
    }
    // A material compacts only into items that are made of it, and none is made of the copy yet.
    if keys.reads("compacts_into") && original.origin_of_any("compacts_into").is_some() {
        fields.push(("compacts_into", Value::Array(Vec::new())));
    }
    fields
}

/// Whether an override has to repeat a key of the record that it copies from.
fn is_restated(target: Target, key: &str) -> bool {
    let dialect = target.dialect();
    ["type", "id", "abstract", "subtypes"].contains(&key)
        || key == "name" && !dialect.inherits_name
        || dialect.uninherited.contains(&key)
        || target != Target::Native && KEYS_LOST_IN_COPYING.contains(&key)
}
