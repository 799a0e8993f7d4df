//! The ways to write a value that differs from the parent's.

use egui::Ui;
use proofhouse_project::{Edit, Field, Modifier, pointer};

use super::form::Form;
use crate::session::Action;
use crate::{theme, widgets};

impl Form<'_> {
    /// Each way leaves this record's value as it is, and changes only how it follows its parent.
    pub fn modifier_links(&self, ui: &mut Ui, field: &Field, name: &str) {
        let record = self.record;
        let project = self.view.project;
        let origin = record.origin(&field.key).filter(|origin| origin.from.serial == record.serial);
        let (Some(origin), Some(parent)) = (origin, &record.parent) else { return };
        let is_number = record.field("relative").is_some_and(|relative| relative.member(&field.key).is_some());
        if !is_number || parent.get(&field.key).is_none_or(|inherited| inherited == origin.value) {
            return;
        }
        let place = pointer::join("", &field.key);
        let modified = |modifier| {
            let by = record.change_from_parent(&field.key, modifier)?;
            Some(Edit::Modify { key: self.key, field: field.key.clone(), modifier, by })
        };
        let ways = [
            (
                "Override",
                None,
                Some(self.setting(&place, origin.value.clone())),
                "Keep this value, whatever the parent's becomes",
            ),
            (
                "Relative",
                Some(Modifier::Relative),
                modified(Modifier::Relative),
                "Keep this far from the parent's value",
            ),
            (
                "Proportional",
                Some(Modifier::Proportional),
                modified(Modifier::Proportional),
                "Keep in this ratio to the parent's value",
            ),
        ];
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(8.0, 2.0);
            for (label, modifier, edit, help) in ways {
                if origin.modifier.filter(|written| *written != Modifier::Merge) == modifier {
                    ui.label(theme::caption(label).color(theme::palette().strong)).on_hover_text(help);
                } else if let Some(edit) = edit
                    && widgets::link(ui, label)
                        .accessible_name(format!("{label}: {name}"))
                        .on_hover_text(help)
                        .clicked()
                {
                    self.view.edit(edit);
                }
            }
            // A record takes its parent as it stands at that point of the load, so a later patch of a base would not reach it.
            let found = project
                .find(parent.kind, parent.id())
                .filter(|(key, in_force)| in_force.serial == parent.serial && project.is_editable(*key));
            let Some((key, _)) = found else { return };
            let link = widgets::link(ui, "Change the parent").accessible_name(format!("Change the parent: {name}"));
            if link.on_hover_text(format!("Give {} this value, for all that copy from it", parent.name())).clicked() {
                let edits = vec![
                    Edit::Set { key, pointer: place.clone(), value: origin.value.clone() },
                    Edit::Remove { key: self.key, pointer: place },
                ];
                self.view.ask(Action::EditAndTell(edits, format!("Moved the value to {}", parent.name())));
            }
        });
    }
}
