//! The selected record, as a form or as its text.

mod choices;
mod collections;
mod controls;
mod family;
mod findings;
mod form;
mod group_tree;
mod highlight;
mod hints;
mod json;
mod modifiers;
mod number;
mod obtaining;
mod row;
mod shortcuts;

use egui::{Label, ScrollArea, Ui};
use proofhouse_project::{Edit, Kind, Layer, RecordKey, Resolved, Severity, Target};

use crate::commands::Command;
use crate::manual::HelpTopic;
use crate::session::{Action, Place, Selection, View};
use crate::shared::buttons::command_icon;
use crate::theme;
use crate::widgets::{self, Icon};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Form,
    Family,
    Obtaining,
    Json,
}

#[derive(Default)]
pub struct Editor {
    pub page: Page,
    family: family::Family,
    obtaining: obtaining::Obtaining,
    json: json::JsonTab,
    /// Whether its first control is to take the keyboard.
    pub wants_focus: bool,
    revealing: Option<Place>,
}

/// Only the game has groups and recipes.
fn can_be_obtained(view: &View<'_>) -> bool {
    let is_item = |record: &std::sync::Arc<Resolved>| record.kind == Kind::Item && !record.record.is_template;
    view.project.target() != Target::Native && view.selected().is_some_and(is_item)
}

impl Editor {
    pub fn reveal(&mut self, place: Option<Place>) {
        self.page = match place {
            Some(Place::Offset(_)) => Page::Json,
            Some(Place::Pointer(_)) if matches!(self.page, Page::Family | Page::Obtaining) => Page::Form,
            _ => self.page,
        };
        self.revealing = place;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.take_available_space();
        let Some(selection) = view.selection else {
            return widgets::empty(ui, "Select a record, or make one.", |ui| {
                if widgets::primary(ui, "New record…").clicked() {
                    view.ask(Action::Run(Command::NewRecord));
                }
                if ui.button("Open a folder…").clicked() {
                    view.ask(Action::Run(Command::Open));
                }
            });
        };
        let with_form = view.selected_key().and_then(|key| view.project.with_form(key));
        let record = with_form.as_deref();
        if self.page == Page::Obtaining && !can_be_obtained(view) {
            self.page = Page::Form;
        }
        // Mending the text must not swap it for the form under the designer's hands.
        if record.is_none() {
            self.page = Page::Json;
        }
        theme::panel(theme::palette().panel, 12, 8).show(ui, |ui| self.header(ui, view, selection, record.is_some()));
        ui.add_space(-14.0);
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, theme::palette().hairline));
        ui.add_space(1.0);

        let can_take_focus = widgets::can_take_focus(ui);
        let revealing = self.revealing.take_if(|_| can_take_focus);
        let wants_focus = can_take_focus && std::mem::take(&mut self.wants_focus);
        if wants_focus && self.page != Page::Form {
            widgets::focus_next_control(ui);
        }
        ui.push_id((selection, self.page as u8), |ui| {
            match (record.filter(|_| self.page != Page::Json), view.selected_key()) {
                (Some(record), Some(key)) if self.page == Page::Family => self.family.show(ui, view, key, record),
                (Some(record), Some(key)) if self.page == Page::Obtaining => self.obtaining.show(ui, view, key, record),
                (Some(record), Some(key)) => {
                    let pointer = if let Some(Place::Pointer(pointer)) = revealing { Some(pointer) } else { None };
                    ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
                        theme::panel(theme::palette().panel, 12, 6).show(ui, |ui| {
                            let form = form::Form::new(view, key, record, pointer);
                            form.wants_focus.set(wants_focus);
                            form.show(ui);
                        });
                        widgets::keep_focus_in_view(ui);
                    });
                }
                _ => self.json.show(ui, view, selection, revealing),
            }
        });
        let link = match self.page {
            Page::Form | Page::Json => "editor.md#the-form",
            Page::Family => "workbench.md#inherited-values",
            Page::Obtaining => "editor.md#the-loot-tab",
        };
        view.offer_help(ui, ui.max_rect(), || Some(HelpTopic::link(link)));
    }

    fn header(&mut self, ui: &mut Ui, view: &View<'_>, selection: Selection, has_form: bool) {
        let (Selection::Record(RecordKey { document, .. }) | Selection::File(document)) = selection;
        let document = &view.project.documents()[document];
        ui.horizontal(|ui| {
            widgets::right(ui, |ui| {
                command_icon(ui, view, Command::Delete, Icon::TRASH, "Delete this record");
                command_icon(ui, view, Command::Duplicate, Icon::COPY, "Duplicate this record");
                let name = |record: &std::sync::Arc<Resolved>| match view.bench.catalog.items.get(record.id()) {
                    Some(last_whole) if record.record.is_broken() => widgets::capitalised(&last_whole.name),
                    _ if record.get("name").is_none() => {
                        format!("{} {}", widgets::capitalised(record.kind.noun()), record.id())
                    }
                    _ => widgets::capitalised(record.name()),
                };
                let title = view.selected().map_or(document.name.clone(), name);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(theme::heading(title, 20.0)).truncate())
                });
            });
        });
        if let Some(key) = view.selected_key().filter(|_| document.layer != Layer::Project) {
            let whose =
                if document.layer == Layer::BuiltIn { "is built in" } else { "belongs to the game or to another mod" };
            widgets::banner(ui, Severity::Note, &format!("This record {whose}, so it is read-only."), |ui| {
                ui.spacing_mut().interact_size.y = 14.0;
                ui.horizontal(|ui| {
                    let is_group = view.selected().is_some_and(|record| record.kind == Kind::ItemGroup);
                    let changing = if is_group { "Add to it" } else { "Change it with an override" };
                    for (label, edit) in [("Make my own copy", Edit::Inherit(key)), (changing, Edit::Override(key))] {
                        if widgets::link(ui, label).clicked() {
                            view.edit(edit);
                        }
                    }
                });
            });
        }
        if let Some(rules) =
            view.selected().filter(|record| record.kind == Kind::RuleSet && record.id() != view.rules_id)
        {
            let text = format!("The range runs another rule set: {}.", view.name_of(Kind::RuleSet, view.rules_id));
            widgets::banner(ui, Severity::Note, &text, |ui| {
                if widgets::link(ui, "Run this one")
                    .on_hover_text("To start with it each time, choose it in the project settings.")
                    .clicked()
                {
                    view.ask(Action::UseRules(rules.id().into()));
                }
            });
        }
        ui.horizontal(|ui| {
            let tabs =
                [(Page::Form, "Form"), (Page::Json, "JSON"), (Page::Family, "Family"), (Page::Obtaining, "Loot")];
            let count = if can_be_obtained(view) { 4 } else { 3 };
            widgets::tabs(ui, &mut self.page, if has_form { &tabs[..count] } else { &tabs[1..2] });
            let unsaved =
                if view.selected_key().is_some_and(|key| view.project.is_unsaved(key)) { "Unsaved · " } else { "" };
            widgets::right(ui, |ui| {
                ui.add(Label::new(theme::caption(format!("{unsaved}{}", document.name))).truncate())
            });
        });
    }
}
