//! The selected record, as a form or as its text.

mod collections;
mod controls;
mod form;
mod hints;
mod json;
mod row;

use egui::{Label, ScrollArea, Ui};
use proofhouse_project::{Edit, Finding, Kind, Layer, Lint, RecordKey, Resolved, Severity};

use crate::chrome::obstacle;
use crate::commands::Command;
use crate::session::{Action, Place, Selection, View};
use crate::theme;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct Editor {
    pub shows_json: bool,
    pub is_hidden: bool,
    json: json::JsonTab,
    revealing: Option<Place>,
}

impl Editor {
    pub fn reveal(&mut self, place: Option<Place>) {
        self.is_hidden &= place.is_none();
        self.shows_json |= matches!(place, Some(Place::Offset(_)));
        self.revealing = place;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.take_available_space();
        let Some(selection) = view.selection else {
            return widgets::empty(ui, "Select a record, or make one with New.", |ui| {
                if ui.button("Open a folder…").clicked() {
                    view.ask(Action::Run(Command::Open));
                }
            });
        };
        let record = view.selected().filter(|record| record.schema.is_some() && !record.record.is_broken());
        // Mending the text must not swap it for the form under the designer's hands.
        self.shows_json |= record.is_none();
        theme::panel(theme::PANEL, 12, 8).show(ui, |ui| self.header(ui, view, selection, record.is_some()));
        ui.add_space(-14.0);
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, theme::HAIRLINE));
        ui.add_space(1.0);

        let revealing = self.revealing.take();
        ui.push_id(selection, |ui| match (record.filter(|_| !self.shows_json), view.selected_key()) {
            (Some(record), Some(key)) => {
                let pointer = if let Some(Place::Pointer(pointer)) = revealing { Some(pointer) } else { None };
                ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
                    theme::panel(theme::PANEL, 12, 6)
                        .show(ui, |ui| form::Form::new(view, key, record, pointer).show(ui));
                });
            }
            _ => self.json.show(ui, view, selection, revealing),
        });
    }

    fn header(&mut self, ui: &mut Ui, view: &View<'_>, selection: Selection, has_form: bool) {
        let (Selection::Record(RecordKey { document, .. }) | Selection::File(document)) = selection;
        let document = &view.project.documents()[document];
        ui.horizontal(|ui| {
            widgets::right(ui, |ui| {
                for (command, icon, name) in [
                    (Command::Delete, Icon::TRASH, "Delete this record"),
                    (Command::Duplicate, Icon::COPY, "Duplicate this record"),
                ] {
                    let reason = obstacle(command, view);
                    let button = ui.add_enabled_ui(reason.is_none(), |ui| widgets::icon_button(ui, icon, name)).inner;
                    if button.on_disabled_hover_text(reason.unwrap_or_default()).clicked() {
                        view.ask(Action::Run(command));
                    }
                }
                let name = |record: &std::sync::Arc<Resolved>| match view.bench.catalog.items.get(record.id()) {
                    Some(last_whole) if record.record.is_broken() => widgets::capitalised(&last_whole.name),
                    _ => widgets::capitalised(record.name()),
                };
                let title = view.selected().map_or(document.name.clone(), name);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(theme::heading(title, 20.0)).truncate())
                });
            });
        });
        if let Some(key) = view.selected_key().filter(|_| document.layer != Layer::Project) {
            let whose = if document.layer == Layer::BuiltIn { "is built in" } else { "belongs to a base" };
            widgets::banner(ui, Severity::Note, &format!("This record {whose}, so it is read-only."), |ui| {
                if widgets::link(ui, "Make an override in this project").clicked() {
                    view.edit(Edit::Override(key));
                }
            });
        }
        if let Some(rules) =
            view.selected().filter(|record| record.kind == Kind::RuleSet && record.id() != view.rules_id)
        {
            let text = format!("The range runs another rule set: {}.", view.name_of(Kind::RuleSet, view.rules_id));
            widgets::banner(ui, Severity::Note, &text, |ui| {
                if widgets::link(ui, "Run this one")
                    .on_hover_text("To start with it each time, name it as rules in proofhouse.toml.")
                    .clicked()
                {
                    view.ask(Action::UseRules(rules.id().into()));
                }
            });
        }
        ui.horizontal(|ui| {
            let tabs = [(false, "Form"), (true, "JSON")];
            widgets::tabs(ui, &mut self.shows_json, &tabs[usize::from(!has_form)..]);
            let unsaved =
                if view.selected_key().is_some_and(|key| view.project.is_unsaved(key)) { "Unsaved · " } else { "" };
            widgets::right(ui, |ui| {
                ui.add(Label::new(theme::caption(format!("{unsaved}{}", document.name))).truncate())
            });
        });
    }
}

/// A finding's help, its fix and why it matters, on one small line.
fn advice(ui: &mut Ui, view: &View<'_>, finding: &Finding) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_wrapped(|ui| {
        if let Some(help) = &finding.help {
            ui.label(widgets::with_code(help, theme::small(), theme::TEXT));
        }
        if let (Some(fix), Some(key), Some(pointer)) = (&finding.fix, finding.record, &finding.pointer)
            && widgets::link(ui, &fix.label).clicked()
        {
            view.edit(Edit::Repair { key, pointer: pointer.clone(), repair: fix.repair.clone() });
        }
        if let Some(lint) = Lint::named(finding.code) {
            egui::Popup::from_toggle_button_response(&widgets::link(ui, "Why?")).width(320.0).show(|ui| {
                ui.label(theme::caption(lint.code));
                ui.label(widgets::with_code(lint.why, theme::body(), theme::TEXT));
            });
        }
    });
}

fn finding_banner(ui: &mut Ui, view: &View<'_>, finding: &Finding) {
    widgets::banner(ui, finding.severity, &finding.message, |ui| advice(ui, view, finding));
}
