//! Resolves records in load order. A child takes its parent as it stands at that point, and waits
//! until the end if the parent is not there yet.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::{Index, Resolved, Vocabulary, modify};
use crate::game_files::LoadingQuirk;
use crate::loader::Loader;
use crate::{Document, Kind, Layer, Record, RecordKey, Target};

pub(crate) const MOST_ANCESTORS: usize = 256;

/// The resolution of each entry of each document.
pub(crate) type Slots = Vec<Vec<Option<Arc<Resolved>>>>;

/// Why a record has no parent though it names one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ParentError {
    MissingParent,
    /// The ids of the loop that it is part of.
    Loop(Arc<[String]>),
    TooDeep,
    /// An ancestor has the error, and the finding.
    Inherited,
}

/// Resolutions from `earlier` are kept where neither the record nor its parent changed.
pub(crate) fn resolve_all(documents: &[Document], earlier: &Slots) -> (Slots, Index) {
    // Resolving takes one thread. The other gets ready what every check will need.
    let get_ready = || {
        if let Some(last) = documents.last().filter(|last| last.target != Target::Native) {
            Loader::of(last.target);
        }
        Vocabulary::new(documents)
    };
    let ((slots, mut index), vocabulary) = rayon::join(|| resolve_in_order(documents, earlier), get_ready);
    index.vocabulary = vocabulary;
    (slots, index)
}

fn resolve_in_order(documents: &[Document], earlier: &Slots) -> (Slots, Index) {
    let mut resolver = Resolver {
        documents,
        earlier: earlier.iter().flatten().flatten().map(|resolved| (Arc::as_ptr(&resolved.record), resolved)).collect(),
        slots: documents.iter().map(|document| vec![None; document.entries.len()]).collect(),
        index: Index::with_room_for(documents),
        is_retrying: false,
    };
    let mut deferred = Vec::new();
    let loaded =
        documents.iter().enumerate().filter(|(_, document)| document.loading_quirk != Some(LoadingQuirk::Skipped));
    for (document, entries) in loaded.map(|(place, document)| (place, &document.entries)) {
        for entry in 0..entries.len() {
            let key = RecordKey { document, entry };
            if !resolver.try_resolve(key) {
                deferred.push(key);
            }
        }
    }
    resolver.is_retrying = true;
    let stuck = resolver.retry(deferred);
    resolver.give_up(&stuck);
    resolver.index.finish(documents);
    (resolver.slots, resolver.index)
}

struct Resolver<'a> {
    documents: &'a [Document],
    earlier: HashMap<*const Record, &'a Arc<Resolved>>,
    slots: Slots,
    index: Index,
    is_retrying: bool,
}

impl<'a> Resolver<'a> {
    fn record(&self, key: RecordKey) -> &'a Arc<Record> {
        &self.documents[key.document].entries[key.entry].record
    }

    fn own_name(&self, key: RecordKey) -> (Option<Kind>, Option<&'a str>) {
        (self.record(key).kind, self.record(key).id.as_deref())
    }

    fn parent_name(&self, key: RecordKey) -> (Option<Kind>, Option<&'a str>) {
        (self.record(key).kind, self.record(key).parent_id())
    }

    /// False if the record must wait for its parent.
    fn try_resolve(&mut self, key: RecordKey) -> bool {
        let parent = match self.parent_name(key) {
            (Some(kind), Some(id)) => match self.index.parent(kind, id) {
                Some(parent) => Some(Arc::clone(parent)),
                None => return false,
            },
            _ => None,
        };
        match parent {
            Some(parent) if matches!(parent.parent_error, Some(ParentError::TooDeep | ParentError::Inherited)) => {
                self.settle(key, None, Some(ParentError::Inherited))
            }
            Some(parent) if parent.ancestors >= MOST_ANCESTORS => self.settle(key, None, Some(ParentError::TooDeep)),
            parent => self.settle(key, parent, None),
        }
        true
    }

    /// Resolves each deferred record once its parent is there. Returns those whose parent never is.
    fn retry(&mut self, deferred: Vec<RecordKey>) -> Vec<RecordKey> {
        let mut queue = VecDeque::from(deferred);
        let mut waiting = HashMap::<_, Vec<_>>::new();
        while let Some(key) = queue.pop_front() {
            if self.try_resolve(key) {
                queue.extend(waiting.remove(&self.own_name(key)).unwrap_or_default());
            } else {
                waiting.entry(self.parent_name(key)).or_default().push(key);
            }
        }
        let mut stuck: Vec<_> = waiting.into_values().flatten().collect();
        stuck.sort_unstable();
        stuck
    }

    /// Tells causes from echoes among the stuck, and keeps them all editable.
    fn give_up(&mut self, stuck: &[RecordKey]) {
        let by_name: HashMap<_, _> = stuck.iter().rev().map(|key| (self.own_name(*key), *key)).collect();
        let mut parent_errors = HashMap::new();
        for start in stuck {
            let mut path = Vec::new();
            let mut next = Some(*start);
            while let Some(key) = next.filter(|key| !parent_errors.contains_key(key)) {
                next = by_name.get(&self.parent_name(key)).copied().filter(|parent| *parent != key);
                parent_errors
                    .insert(key, if next.is_some() { ParentError::Inherited } else { ParentError::MissingParent });
                path.push(key);
            }
            if let Some(first) = path.iter().position(|key| Some(*key) == next) {
                let ids = path[first..].iter().filter_map(|key| self.record(*key).id.clone()).collect();
                parent_errors.insert(path[first], ParentError::Loop(ids));
            }
        }
        for key in stuck {
            self.settle(*key, None, parent_errors.remove(key));
        }
    }

    fn settle(&mut self, key: RecordKey, parent: Option<Arc<Resolved>>, parent_error: Option<ParentError>) {
        let record = self.record(key);
        let document = &self.documents[key.document];
        let Some(kind) = record.kind else { return };
        let serial = |parent: &Option<Arc<Resolved>>| parent.as_ref().map(|parent| parent.serial);
        let before = record.id.as_deref().filter(|_| !record.is_template).and_then(|id| self.index.keyed(kind, id));
        let before = before.filter(|(_, earlier)| !earlier.record.is_template && !earlier.is_built_in);
        let predecessor =
            before.map(|(key, earlier)| (self.documents[key.document].layer, Arc::clone(&earlier.record)));
        let address =
            |predecessor: &Option<(Layer, Arc<Record>)>| predecessor.as_ref().map(|(_, record)| Arc::as_ptr(record));
        let kept = self
            .earlier
            .get(&Arc::as_ptr(record))
            .filter(|old| serial(&old.parent) == serial(&parent) && old.parent_error == parent_error)
            .filter(|old| old.has_waited == self.is_retrying && address(&old.predecessor) == address(&predecessor));
        let resolved = match kept {
            Some(kept) if !record.has_key("replace_materials") => Arc::clone(kept),
            // Swapping materials also depends on their densities.
            _ => {
                let mut fresh = Resolved::new(record, kind, document, parent, parent_error);
                fresh.predecessor = predecessor;
                fresh.has_waited = self.is_retrying;
                if record.has_key("replace_materials") {
                    fresh.computed = Box::<[_]>::from(modify::compute(&fresh, Some(&self.index))).into();
                }
                match kept {
                    Some(kept) if kept.computed() == fresh.computed() => Arc::clone(kept),
                    _ => Arc::new(fresh),
                }
            }
        };
        self.index.insert(key, &resolved);
        self.slots[key.document][key.entry] = Some(resolved);
    }
}
