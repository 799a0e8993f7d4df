//! Renaming and deleting, with what each does to other records.

use egui::{TextEdit, Ui, vec2};
use proofhouse_project::{Edit, Project, RecordKey, Renaming, Use};

use super::answer::Answer;
use super::layout::{buttons, error_banner, listing, main_button, submit, title_and_text};
use crate::session::Action;
use crate::shared::records::use_row;
use crate::theme;
use crate::widgets::{self, counted};

pub struct Rename {
    key: RecordKey,
    id: String,
    renaming: Renaming,
    migrates: bool,
}

impl Rename {
    pub fn new(project: &Project, key: RecordKey) -> Self {
        let id = project.resolved(key).map(|record| record.id().to_owned()).unwrap_or_default();
        let renaming = project.renaming(key);
        // No player can have an item that was never saved.
        let is_on_disk =
            project.documents()[key.document].saved_text().is_some_and(|text| text.contains(&format!("\"{id}\"")));
        Self { key, migrates: renaming.can_migrate && is_on_disk, id, renaming }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project) -> Option<Answer> {
        let record = project.resolved(self.key)?;
        let Renaming { updated, left, has_twin, can_migrate, .. } = &self.renaming;
        let help = if *has_twin {
            "Another record has this id too. It keeps the id, and every reference to it."
        } else if updated.is_empty() {
            "No record refers to it."
        } else {
            "Every reference follows, in the same undo step."
        };
        title_and_text(ui, &format!("Change the id of {}", record.name()), help);
        let input =
            TextEdit::singleline(&mut self.id).font(theme::mono()).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY);
        let input = ui.add(input.hint_text("New id"));
        if ui.memory(|memory| memory.focused().is_none()) {
            input.request_focus();
            widgets::select_all(ui, input.id, &self.id);
        }
        let id = self.id.trim();
        let taken = project.find(record.kind, id).filter(|_| id != record.id());
        error_banner(ui, taken.map(|(_, holder)| format!("That is the id of {}.", holder.name())).as_ref());
        if *can_migrate {
            ui.add(widgets::checkbox(&mut self.migrates, "Add a migration, so that players' saves keep the item"));
        }
        let jump = uses(ui, project, &format!("{} to update", counted(updated.len(), "reference")), updated);
        let title =
            format!("{} left for you to look at, which may mean something else", counted(left.len(), "mention"));
        let jump = jump.or(uses(ui, project, &title, left));
        let obstacle = (id.is_empty() || id == record.id() || taken.is_some()).then_some("Type a new id first");
        jump.or(buttons(ui, "Cancel", |ui| {
            let left =
                if left.is_empty() { String::new() } else { format!(", and left {}", counted(left.len(), "mention")) };
            let notice = format!("Changed the id and {}{left}", counted(updated.len(), "reference"));
            let mut edits = vec![Edit::Rename { key: self.key, id: id.into() }];
            edits.extend(self.migrates.then(|| Edit::Migrate { old_id: record.id().into(), new_id: id.into() }));
            submit(ui, "Change the id", obstacle).then(|| Answer::Act(Action::EditAndTell(edits, notice)))
        }))
    }
}

pub struct Delete {
    key: RecordKey,
    name: String,
    broken: Vec<Use>,
    mentions: Vec<Use>,
}

impl Delete {
    pub fn new(project: &Project, key: RecordKey) -> Self {
        let Renaming { updated, left, .. } = project.renaming(key);
        let (broken, mentions) =
            updated.into_iter().chain(left).filter(|usage| usage.by != key).partition(|usage| usage.is_reference);
        Self { key, name: project.resolved(key).map_or("the record", |record| record.name()).into(), broken, mentions }
    }

    pub fn is_harmless(&self) -> bool {
        self.broken.is_empty() && self.mentions.is_empty()
    }

    pub fn action(&self) -> Action {
        Action::EditAndTell(vec![Edit::Delete(self.key)], format!("Deleted {}", self.name))
    }

    pub(super) fn show(&self, ui: &mut Ui, project: &Project) -> Option<Answer> {
        title_and_text(ui, &format!("Delete {}?", self.name), "Other records use it. They stay as they are.");
        let jump = uses(ui, project, &format!("{} would break", counted(self.broken.len(), "reference")), &self.broken);
        let title =
            format!("{} may break, in records or keys that are not modelled", counted(self.mentions.len(), "mention"));
        let jump = jump.or(uses(ui, project, &title, &self.mentions));
        jump.or(buttons(ui, "Cancel", |ui| {
            main_button(ui, "Delete it anyway").clicked().then(|| Answer::Act(self.action()))
        }))
    }
}

fn uses(ui: &mut Ui, project: &Project, title: &str, uses: &[Use]) -> Option<Answer> {
    let mut jump = None;
    if !uses.is_empty() {
        ui.label(theme::heading(title, 12.0));
        listing(ui, uses.len(), |ui, place| jump = jump.take().or(use_row(ui, project, &uses[place])));
    }
    jump.map(Answer::Act)
}
