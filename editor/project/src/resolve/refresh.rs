//! The quick way after an edit of values: resolves just the edited records and their heirs.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::vocabulary::Vocabulary;
use super::{ChangedDependencies, Dependency, Index, Resolved, Slots};
use crate::{Document, Kind, RecordKey};

/// Returns the records that were resolved anew. None, with nothing touched, if an edit may have
/// changed which record an id means; then everything must be resolved.
pub(crate) fn resolve_edited(
    documents: &[Document],
    edited: &[usize],
    slots: &mut Slots,
    index: &mut Index,
    changes: &mut ChangedDependencies,
) -> Option<Vec<Arc<Resolved>>> {
    let mut serials = HashSet::default();
    let mut old_records = HashSet::default();
    for place in edited {
        if documents[*place].entries.len() != slots[*place].len() || index.has_broken_text() {
            return None;
        }
        for (record, slot) in documents[*place].entries.iter().map(|entry| &entry.record).zip(&slots[*place]) {
            if record.is_broken() || record.kind != slot.as_ref().map(|old| old.kind) {
                return None;
            }
            if let Some(old) = slot.as_ref().filter(|old| !Arc::ptr_eq(&old.record, record)) {
                let name = |record: &crate::Record| (record.id.clone(), record.is_template, record.guessed_ids.clone());
                let is_same = name(&old.record) == name(record) && old.record.parent_id() == record.parent_id();
                if !is_same || old.kind == Kind::Material {
                    return None;
                }
                serials.insert(old.serial);
                old_records.insert(Arc::as_ptr(&old.record));
            }
        }
    }
    let mut stale = Vec::new();
    for (document, document_slots) in slots.iter().enumerate().filter(|_| !serials.is_empty()) {
        for (entry, old) in document_slots.iter().enumerate().filter_map(|(entry, slot)| Some((entry, slot.as_ref()?)))
        {
            // A record that replaces an edited one holds on to it as it was.
            if let Some((_, earlier)) = &old.predecessor
                && old_records.contains(&Arc::as_ptr(earlier))
            {
                return None;
            }
            if old.lineage().any(|ancestor| serials.contains(&ancestor.serial)) {
                // A swap of materials reads them as they stand at its point of the load.
                if documents[document].entries[entry].record.has_key("replace_materials") {
                    return None;
                }
                stale.push((RecordKey { document, entry }, Arc::clone(old)));
            }
        }
    }
    stale.sort_by_key(|(_, old)| old.ancestors);

    let mut fresh: HashMap<u64, Arc<Resolved>> = HashMap::default();
    for (key, old) in &stale {
        let document = &documents[key.document];
        let parent = old.parent.as_ref().map(|parent| Arc::clone(fresh.get(&parent.serial).unwrap_or(parent)));
        let mut new =
            Resolved::new(&document.entries[key.entry].record, old.kind, document, parent, old.parent_error.clone());
        new.predecessor.clone_from(&old.predecessor);
        new.has_waited = old.has_waited;
        changes.add(Dependency::Record(new.kind, new.id()));
        let new = Arc::new(new);
        index.replace(*key, &new);
        slots[key.document][key.entry] = Some(Arc::clone(&new));
        fresh.insert(old.serial, new);
    }
    let mut changed: Vec<_> = fresh.into_values().collect();
    changed.extend(stale.into_iter().map(|(_, old)| old));
    if edited.iter().any(|place| !index.vocabulary.is_up_to_date_with(*place, &documents[*place])) {
        let old = std::mem::replace(&mut index.vocabulary, Vocabulary::new(documents));
        changes.add_if(old.stamp() != index.vocabulary.stamp(), Dependency::Vocabulary);
    }
    index.relate_again(&changed, changes);
    Some(changed)
}
