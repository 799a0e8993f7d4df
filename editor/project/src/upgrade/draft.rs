//! The records that an upgrade is working on, and what each inherits.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::{DECISION_KEY, Upgrade, UpgradedRecord};
use crate::references::has_known_places;
use crate::{Edit, Kind, Project, Record, RecordKey, Resolved};

/// More ancestors than this can only be a loop.
const MOST_ANCESTORS: usize = 64;

pub(super) struct Draft<'a> {
    key: RecordKey,
    /// As it was before the upgrade.
    pub record: &'a Record,
    pub value: Value,
    /// New records that go into the same file.
    pub added: Vec<Value>,
    /// Whether an earlier record of the mod or a base has its id.
    pub has_predecessor: bool,
    own_parent: Option<usize>,
    base_parent: Option<&'a Resolved>,
    steps: Vec<&'static str>,
    decisions: Vec<String>,
}

impl Draft<'_> {
    pub fn type_name(&self) -> &str {
        self.value["type"].as_str().unwrap_or_default()
    }

    pub fn has_parent(&self) -> bool {
        self.value.get("copy-from").is_some()
    }

    pub fn has_note_on(&self, key: &str) -> bool {
        self.value.get(format!("{DECISION_KEY} {key}")).is_some()
    }

    /// Leaves a question in the record, where `check` finds it.
    pub fn ask(&mut self, key: &str, question: String) {
        if let Some(members) = self.value.as_object_mut() {
            members.insert(format!("{DECISION_KEY} {key}"), question.as_str().into());
            self.decisions.push(question);
        }
    }
}

/// A draft's ancestors. Those of the mod have been through the present step, and a base's are of the later release.
pub(super) struct Parent<'a> {
    drafts: &'a [Draft<'a>],
    place: usize,
    /// The mod's own ids of any kind, such as those of its flags.
    pub own_ids: &'a std::collections::HashSet<&'a str>,
}

impl<'a> Parent<'a> {
    /// The mod's own ancestors, the nearest first, and then the base's record that they come down from.
    pub fn lineage(&self) -> (Vec<&'a Value>, Option<&'a Resolved>) {
        let drafts = self.drafts;
        let places = std::iter::successors(Some(self.place), |place| drafts[*place].own_parent).take(MOST_ANCESTORS);
        let places: Vec<_> = places.collect();
        let base = places.last().and_then(|last| drafts[*last].base_parent);
        (places[1..].iter().map(|place| &drafts[*place].value).collect(), base)
    }

    /// What the nearest ancestor gives outright.
    pub fn get(&self, key: &str) -> Option<&'a Value> {
        let (own, base) = self.lineage();
        own.into_iter().find_map(|value| value.get(key)).or_else(|| Some(base?.origin_of_any(key)?.value))
    }
}

pub(super) struct Drafts<'a> {
    project: &'a Project,
    drafts: Vec<Draft<'a>>,
    /// Parents come before their children.
    order: Vec<usize>,
    own_ids: std::collections::HashSet<&'a str>,
}

impl<'a> Drafts<'a> {
    pub fn of(project: &'a Project) -> Self {
        let of_bases = project.records().filter(|(key, record)| !project.is_editable(*key) && !record.is_built_in);
        let of_bases: HashMap<_, _> =
            of_bases.map(|(_, record)| ((Some(record.kind), record.id()), &**record)).collect();
        let mut drafts = Vec::new();
        let mut places: HashMap<(Option<Kind>, &str), Vec<usize>> = HashMap::new();
        for (key, record, value) in own_records(project) {
            let identity = (record.kind, record.id.as_deref().unwrap_or_default());
            let namesakes = places.entry(identity).or_default();
            drafts.push(Draft {
                key,
                record,
                value,
                added: Vec::new(),
                has_predecessor: !namesakes.is_empty() || of_bases.contains_key(&identity),
                own_parent: None,
                base_parent: record.parent_id().and_then(|id| of_bases.get(&(record.kind, id)).copied()),
                steps: Vec::new(),
                decisions: Vec::new(),
            });
            namesakes.push(drafts.len() - 1);
        }
        for (place, draft) in drafts.iter_mut().enumerate() {
            let Some(candidates) = draft.record.parent_id().and_then(|id| places.get(&(draft.record.kind, id))) else {
                continue;
            };
            // As in the game, a record waits for a later parent only if there is none yet.
            let later = candidates.iter().find(|other| **other > place && draft.base_parent.is_none());
            draft.own_parent = candidates.iter().rfind(|other| **other < place).or(later).copied();
        }
        let depth = |place: &usize| {
            std::iter::successors(Some(*place), |place| drafts[*place].own_parent).take(MOST_ANCESTORS).count()
        };
        let mut order: Vec<_> = (0..drafts.len()).collect();
        order.sort_by_cached_key(depth);
        let own_ids = drafts.iter().filter_map(|draft| draft.record.id.as_deref()).collect();
        Self { project, drafts, order, own_ids }
    }

    pub fn take_step(
        &mut self,
        title: &'static str,
        applies: impl Fn(&str) -> bool,
        change: impl Fn(&mut Draft<'a>, &Parent<'_>),
    ) {
        for &place in &self.order {
            let old = &self.drafts[place];
            if !applies(old.type_name()) {
                continue;
            }
            let mut draft =
                Draft { value: old.value.clone(), added: Vec::new(), steps: Vec::new(), decisions: Vec::new(), ..*old };
            change(&mut draft, &Parent { drafts: &self.drafts, place, own_ids: &self.own_ids });
            let old = &mut self.drafts[place];
            if draft.value != old.value {
                old.value = draft.value;
                old.added.append(&mut draft.added);
                old.decisions.append(&mut draft.decisions);
                old.steps.extend(Some(title).filter(|title| !old.steps.contains(title)));
            }
        }
    }

    pub fn finish(self) -> Upgrade {
        let mut upgrade = Upgrade::default();
        for Draft { key, record, value, added, steps, decisions, .. } in self.drafts {
            if steps.is_empty() {
                continue;
            }
            upgrade.edits.push(Edit::Rewrite { key, value });
            let is_list = self.project.documents()[key.document].parsed_text().trim_start().starts_with('[');
            upgrade.edits.extend(added.into_iter().map(|record| match is_list {
                true => Edit::Append { document: key.document, record },
                false => Edit::Add { file: "fault_fixes", record },
            }));
            let id = record.id.clone().unwrap_or_else(|| record.type_name.clone());
            upgrade.records.push(UpgradedRecord { key, id, steps, decisions });
        }
        upgrade
    }
}

/// Those that a step may apply to. One that does not parse, or has a key twice, cannot be edited and has its own finding.
fn own_records(project: &Project) -> impl Iterator<Item = (RecordKey, &Record, Value)> {
    let documents = project.documents().iter().enumerate().filter(|(place, document)| {
        project.covers(*place) && document.file_defect.is_none() && document.target != crate::Target::Native
    });
    documents.flat_map(|(place, document)| {
        document.entries.iter().enumerate().filter_map(move |(index, entry)| {
            let record = &*entry.record;
            let is_known =
                record.kind.is_some_and(Kind::is_checked) || has_known_places(document.target, &record.type_name);
            let is_editable = is_known && document.repeated_key(entry).is_none();
            let value = is_editable.then(|| document.whole_value(index))??.into_owned();
            Some((RecordKey { document: place, entry: index }, record, value))
        })
    })
}

/// Puts a member where another was.
pub(super) fn replace_member(object: &mut Map<String, Value>, old: &str, new: &str, value: Value) {
    let place = object.keys().position(|key| key == old).unwrap_or(object.len());
    object.shift_remove(old);
    object.shift_remove(new);
    object.shift_insert(place.min(object.len()), new.into(), value);
}

/// Takes a member out of `relative` or another modifier, and that too if it is then empty.
pub(super) fn take_modified(record: &mut Value, modifier: &str, key: &str) -> Option<Value> {
    let changes = record.get_mut(modifier)?.as_object_mut()?;
    let taken = changes.shift_remove(key)?;
    if changes.is_empty() {
        record.as_object_mut()?.shift_remove(modifier);
    }
    Some(taken)
}

/// Sets a member of a modifier, unless that is something other than an object.
pub(super) fn put_modified(record: &mut Value, modifier: &str, key: &str, value: Value) {
    let changes = record.as_object_mut().map(|record| record.entry(modifier).or_insert(Map::new().into()));
    if let Some(Value::Object(changes)) = changes {
        changes.insert(key.into(), value);
    }
}
