//! Gives a record another id, and takes every reference along.

use serde_json::json;

use super::{EditError, Editor};
use crate::usage::in_formula;
use crate::{Kind, Project, RecordKey, Resolved, Target, Use};

/// What a rename of one record would do.
#[derive(Clone, Debug, Default)]
pub struct Renaming {
    /// The record, and the project's later patches of it.
    definitions: Vec<RecordKey>,
    /// Another record keeps the old id, so the references stay with that.
    pub has_twin: bool,
    pub updated: Vec<Use>,
    /// Mentions that may mean something else, and references in files that cannot be written.
    pub left: Vec<Use>,
    /// Whether it is an item of a game, whose players' saves may hold the old id.
    pub can_migrate: bool,
}

impl Project {
    pub fn renaming(&self, key: RecordKey) -> Renaming {
        let Some(record) = self.resolved(key) else { return Renaming::default() };
        let namesakes =
            self.records().filter(|(_, namesake)| namesake.kind == record.kind && namesake.id() == record.id());
        let is_own = |namesake: &Resolved| namesake.lineage().any(|ancestor| ancestor.serial == record.serial);
        // The records that add to a group are a part of it, though in 0.F they name no parent.
        let mut parts = if record.kind == Kind::ItemGroup { self.records_of_group(record.id()) } else { Vec::new() };
        parts.retain(|part| self.is_editable(*part));
        let (definitions, twins): (Vec<_>, Vec<_>) =
            namesakes.partition(|(namesake_key, namesake)| is_own(namesake) || parts.contains(namesake_key));
        if !twins.is_empty() {
            return Renaming { definitions: vec![key], has_twin: true, ..Renaming::default() };
        }
        let is_id_shared = self.is_id_shared(record);
        // A base was written before this record, so it can only mention something else.
        let uses = self
            .uses_of(record)
            .into_iter()
            .filter(|usage| usage.is_reference || self.documents()[usage.by.document].layer == crate::Layer::Project);
        let (updated, left) = uses.partition(|usage| {
            (usage.is_reference || !is_id_shared && usage.is_under_key_for_ids()) && self.is_editable(usage.by)
        });
        Renaming {
            definitions: definitions.into_iter().map(|(key, _)| key).collect(),
            has_twin: false,
            updated,
            left,
            can_migrate: record.kind == Kind::Item && !record.record.is_template && self.target() != Target::Native,
        }
    }
}

impl Editor<'_> {
    pub(super) fn rename(&mut self, key: RecordKey, id: &str) -> Result<(), EditError> {
        let record = self.resolved(key)?;
        if id == record.id() {
            return Ok(());
        }
        if id.trim().is_empty() {
            return Err(EditError::EmptyId);
        }
        if self.project.find(record.kind, id).is_some() {
            return Err(EditError::TakenId(id.into()));
        }
        let (kind, old_id) = (record.kind, record.id().to_owned());
        let renaming = self.project.renaming(key);
        if kind == Kind::RuleSet {
            self.project.renamed_rule_sets.push([old_id.clone(), id.into()]);
        }
        // Inner places come first, since renaming a key moves what is inside it.
        for Use { by, pointer, is_key, .. } in renaming.updated.iter().rev() {
            if *is_key {
                self.change(*by, pointer, |splicer| splicer.rename_key(0, pointer, id))?;
            } else {
                let written = self.written(*by)?;
                let formula = written.pointer(pointer).and_then(|text| text.as_str()).filter(|text| *text != old_id);
                let text = formula.map_or(id.into(), |formula| formula.replace(&in_formula(&old_id), &in_formula(id)));
                self.set(*by, pointer, &text.into())?;
            }
        }
        for usage in renaming.updated.iter().filter(|usage| usage.pointer == "/result") {
            self.follow_recipe(usage.by, &old_id, id)?;
        }
        for key in renaming.definitions {
            self.set(key, self.resolved(key)?.record.id_pointer(), &id.into())?;
        }
        // An item that gets an old id back would otherwise be migrated to itself.
        let migration = self.project.find(Kind::Migration, id).map(|(migration, _)| migration);
        if let Some(migration) =
            migration.filter(|migration| kind == Kind::Item && self.project.is_editable(*migration))
        {
            self.apply(&super::Edit::Delete(migration))?;
        }
        Ok(())
    }

    /// A recipe with a suffix has an id of its own, which starts with its item's.
    fn follow_recipe(&mut self, key: RecordKey, old_item_id: &str, new_item_id: &str) -> Result<(), EditError> {
        let recipe = self.resolved(key)?;
        let Some(suffix) = recipe.id().strip_prefix(old_item_id).filter(|suffix| !suffix.is_empty()) else {
            return Ok(());
        };
        let new_id = format!("{new_item_id}{suffix}");
        let mut uses = self.project.uses_of(recipe);
        uses.retain(|usage| {
            self.project.is_editable(usage.by) && !usage.is_key && (usage.is_reference || usage.is_under_key_for_ids())
        });
        uses.iter().try_for_each(|usage| self.set(usage.by, &usage.pointer, &new_id.as_str().into()))
    }

    pub(super) fn migrate(&mut self, old_id: &str, new_id: &str) -> Result<(), EditError> {
        let document = self.document_for(Kind::Migration, "migrations");
        self.append(document, &json!({ "type": "MIGRATION", "id": old_id, "replace": new_id })).map(drop)
    }
}
