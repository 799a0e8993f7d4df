//! Cells that agree with their records now, and will not once the same sheet has changed a parent.
//!
//! Such a cell may have been left alone or typed on purpose. Writing it into the record would cut the record off from
//! its parent, so it is only pointed out.

use std::collections::HashSet;

use proofhouse_project::{Column, Resolved};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Inheritance<'a> {
    /// The serial of a record, and the key of a column.
    changed: HashSet<(u64, String)>,
    stated: Vec<StatedCell<'a>>,
}

struct StatedCell<'a> {
    record: &'a Resolved,
    column_key: String,
    field_key: String,
}

impl<'a> Inheritance<'a> {
    pub fn note_changed(&mut self, record: &Resolved, column: &Column) {
        self.changed.insert((record.serial, column.key.clone()));
    }

    /// For a cell that gives the value which its record has already.
    pub fn note_stated(&mut self, record: &'a Resolved, column: &Column) {
        self.stated.push(StatedCell { record, column_key: column.key.clone(), field_key: column.field().key.clone() });
    }

    pub fn note(&self) -> Option<String> {
        let moving: Vec<_> = self.stated.iter().filter(|cell| self.follows_changed_parent(cell)).collect();
        let name = |cell: &&StatedCell<'_>| format!("`{}` of `{}`", cell.column_key, cell.record.id());
        let mut names: Vec<_> = moving.iter().take(MOST_NAMED).map(name).collect();
        if moving.len() > MOST_NAMED {
            names.push(format!("and {} more", moving.len() - MOST_NAMED));
        }
        (!moving.is_empty()).then(|| {
            format!(
                "These follow a parent that the sheet changes, and may then differ from the sheet: {}. To give them the \
                 sheet's values, import it a second time.",
                names.join(", ")
            )
        })
    }

    fn follows_changed_parent(&self, cell: &StatedCell<'_>) -> bool {
        let heirs = cell.record.lineage().take_while(|record| record.record.value().get(&cell.field_key).is_none());
        let mut parents = heirs.filter_map(|record| record.parent.as_deref());
        parents.any(|parent| self.changed.contains(&(parent.serial, cell.column_key.clone())))
    }
}
