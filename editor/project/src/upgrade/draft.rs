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
            let note = members.entry(format!("{DECISION_KEY} {key}")).or_insert(Value::Null);
            let parts: Vec<_> = note.as_str().into_iter().chain([question.as_str()]).collect();
            *note = parts.join(" ").into();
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
        let eldest = self.own_ancestors().last().unwrap_or(&self.drafts[self.place]);
        (self.own_ancestors().map(|ancestor| &ancestor.value).collect(), eldest.base_parent)
    }

    fn own_ancestors(&self) -> impl Iterator<Item = &'a Draft<'a>> {
        let drafts = self.drafts;
        let parent_of = move |draft: &Draft<'_>| draft.own_parent.map(|place| &drafts[place]);
        std::iter::successors(parent_of(&drafts[self.place]), move |draft| parent_of(draft)).take(MOST_ANCESTORS)
    }

    /// Whether the line of ancestors ends at a record that is not loaded.
    pub fn is_unknown(&self) -> bool {
        let eldest = self.own_ancestors().last().unwrap_or(&self.drafts[self.place]);
        eldest.has_parent() && eldest.base_parent.is_none()
    }

    /// What the nearest of the mod's ancestors gave before the upgrade.
    pub fn original(&self, key: &str) -> Option<&'a Value> {
        self.own_ancestors().find_map(|ancestor| ancestor.record.value().get(key))
    }

    /// Whether the mod's ancestors handed down such a word in a list, before the upgrade.
    pub fn had_word(&self, key: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
        let holds = |list: &Value| crate::each(list).iter().filter_map(Value::as_str).any(&is_wanted);
        let say_of = |ancestor: &Draft<'_>| match ancestor.record.value() {
            written if holds(&written[key]) || holds(&written["extend"][key]) => Some(true),
            written => (written.get(key).is_some() || holds(&written["delete"][key])).then_some(false),
        };
        self.own_ancestors().find_map(say_of).unwrap_or(false)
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
                base_parent: parent_id(project, record).and_then(|id| of_bases.get(&(record.kind, id)).copied()),
                steps: Vec::new(),
                decisions: Vec::new(),
            });
            namesakes.push(drafts.len() - 1);
        }
        for (place, draft) in drafts.iter_mut().enumerate() {
            let Some(candidates) = parent_id(project, draft.record).and_then(|id| places.get(&(draft.record.kind, id)))
            else {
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
            let document = &self.project.documents()[key.document];
            // A record that has a key twice cannot be edited, and has a finding of its own.
            if steps.is_empty()
                || !self.project.covers(key.document)
                || document.repeated_key(&document.entries[key.entry]).is_some()
            {
                continue;
            }
            upgrade.edits.push(Edit::Rewrite { key, value });
            let is_list = document.parsed_text().trim_start().starts_with('[');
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

/// The id of the record that it will copy from.
fn parent_id<'a>(project: &'a Project, record: &'a Record) -> Option<&'a str> {
    super::by_tables::migrated_parent(project, record).or(record.parent_id())
}

/// Those that a step may apply to. Files that were not asked for are among them, since they may hold parents.
fn own_records(project: &Project) -> impl Iterator<Item = (RecordKey, &Record, Value)> {
    let documents = project.documents().iter().enumerate().filter(|(_, document)| {
        document.layer == crate::Layer::Project
            && document.file_defect.is_none()
            && document.target != crate::Target::Native
    });
    documents.flat_map(|(place, document)| {
        document.entries.iter().enumerate().filter_map(move |(index, entry)| {
            let record = &*entry.record;
            let is_known =
                record.kind.is_some_and(Kind::is_checked) || has_known_places(document.target, &record.type_name);
            let value = is_known.then(|| document.whole_value(index))??.into_owned();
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
