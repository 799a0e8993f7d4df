//! Adds to and takes from lists, by `extend` and `delete` where they are inherited.

use serde_json::{Value, json};

use super::{EditError, Editor};
use crate::loader::ModifierSupport;
use crate::resolve::identity_of;
use crate::{RecordKey, each, pointer};

impl Editor<'_> {
    pub(super) fn change_list(
        &mut self,
        key: RecordKey,
        field: &str,
        element: &Value,
        includes: bool,
    ) -> Result<(), EditError> {
        let record = self.resolved(key)?;
        let is_element = |candidate: &Value| identity_of(candidate) == identity_of(element);
        let inherited = record.parent.as_ref().and_then(|parent| parent.get(field)).cloned();
        let is_inherited = inherited.as_ref().is_some_and(|list| each(list).iter().any(is_element));
        let dialect = record.target.dialect();
        let field_pointer = pointer::join("", field);
        let extend = format!("/extend{field_pointer}");
        let delete = format!("/delete{field_pointer}");
        let is_written = |list: &str| self.written(key).is_ok_and(|written| written.pointer(list).is_some());
        let can_extend = ModifierSupport::of(&record.record, record.target, field).extends;
        if is_written(&field_pointer) || inherited.is_none() && !is_written(&extend) || !can_extend {
            if !dialect.additive.contains(&field) {
                self.make_own(key, &format!("{field_pointer}/-"))?;
            }
            return if includes {
                self.push(key, &field_pointer, element)
            } else {
                self.pull(key, &field_pointer, element, Self::remove)
            };
        }
        let (undone, done) = if includes { (delete, extend) } else { (extend, delete) };
        self.pull(key, &undone, element, Self::remove_tidily)?;
        if includes == is_inherited { Ok(()) } else { self.push(key, &done, element) }
    }

    pub(super) fn give_fault(&mut self, item: RecordKey, fault: &str) -> Result<(), EditError> {
        let key = self.own_record(item)?;
        let is_object = self.project.target().dialect().has_subtypes;
        self.change_list(key, "faults", &if is_object { json!({ "fault": fault }) } else { fault.into() }, true)
    }

    fn push(&mut self, key: RecordKey, list: &str, element: &Value) -> Result<(), EditError> {
        match self.written(key)?.pointer(list).cloned() {
            Some(present) if each(&present).contains(element) => Ok(()),
            Some(lone_element) if !lone_element.is_array() => self.set(key, list, &json!([lone_element, element])),
            _ => self.set(key, &format!("{list}/-"), element),
        }
    }

    fn pull(
        &mut self,
        key: RecordKey,
        list: &str,
        element: &Value,
        remove: fn(&mut Self, RecordKey, &str) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let Some(present) = self.written(key)?.pointer(list).cloned() else { return Ok(()) };
        let Some(index) = each(&present).iter().position(|candidate| identity_of(candidate) == identity_of(element))
        else {
            return Ok(());
        };
        if !present.is_array() {
            self.set(key, list, &json!([element]))?;
        }
        remove(self, key, &pointer::join(list, index))
    }
}
