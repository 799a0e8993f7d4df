//! A record's ancestors, children and users.

use egui::{ScrollArea, Ui};
use proofhouse_project::{RecordKey, Resolved, Use};

use crate::commands::Command;
use crate::session::{Action, Selection, View};
use crate::shared::records::use_row;
use crate::theme;
use crate::widgets::{self, Icon};

const MOST_LISTED: usize = 200;

#[derive(Default)]
pub(super) struct Family {
    /// For the project's revision and the record's serial.
    uses: Option<((u64, u64), Vec<Use>)>,
}

impl Family {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, key: RecordKey, record: &Resolved) {
        let project = view.project;
        let stamp = (view.project.revision(), record.serial);
        self.uses.take_if(|(old, _)| *old != stamp);
        let uses = &self.uses.get_or_insert_with(|| (stamp, project.uses_of(record))).1;
        let (children, others): (Vec<_>, Vec<_>) =
            uses.iter().filter(|usage| usage.by != key).partition(|usage| usage.is_inheritance());
        let (users, mentions): (Vec<_>, Vec<_>) = others.into_iter().partition(|usage| usage.is_reference);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            theme::panel(theme::palette().panel, 12, 6).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ancestors(ui, view, record);
                section(ui, view, "Children", &children, "No record copies from this one.");
                if widgets::link(ui, "Make a record that copies from this one").clicked() {
                    view.ask(Action::Run(Command::Inherit));
                }
                section(ui, view, "Used by", &users, "No record refers to this one.");
                if !mentions.is_empty() {
                    section(ui, view, "Mentioned where nothing is modelled", &mentions, "");
                }
            });
            widgets::keep_focus_in_view(ui);
        });
    }
}

fn ancestors(ui: &mut Ui, view: &View<'_>, record: &Resolved) {
    if !widgets::fold(ui, "Ancestors", true, false) {
        return;
    }
    if record.parent.is_none() {
        ui.label(theme::muted("It copies from no record."));
    }
    let origins = record.origins();
    for ancestor in record.lineage().skip(1) {
        let given = origins.iter().filter(|(_, origin)| origin.from.serial == ancestor.serial);
        let titles: Vec<_> = given.map(|(key, _)| record.field(key).map_or(*key, |field| &field.title)).collect();
        let aside = format!("gives {}", widgets::counted(titles.len(), "value"));
        let row = widgets::list_row(ui, Icon::of_group(ancestor.group()), ancestor.name(), &aside, false);
        if row.on_hover_text(format!("{}: {}", ancestor.id(), titles.join(", "))).clicked()
            && let Some(key) = view.project.key_of(ancestor)
        {
            view.ask(Action::Select(Selection::Record(key), None));
        }
    }
}

pub(super) fn section(ui: &mut Ui, view: &View<'_>, title: &str, uses: &[&Use], when_empty: &str) {
    ui.add_space(8.0);
    if !widgets::fold(ui, title, true, false) {
        return;
    }
    for action in uses.iter().take(MOST_LISTED).filter_map(|usage| use_row(ui, view.project, usage)) {
        view.ask(action);
    }
    match uses.len() {
        0 => {
            ui.label(theme::muted(when_empty));
        }
        count if count > MOST_LISTED => {
            ui.label(theme::muted(format!("And {} more.", count - MOST_LISTED)));
        }
        _ => {}
    }
}
