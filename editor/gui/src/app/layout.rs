//! Where the panels of an open project go.

use egui::{Area, CentralPanel, Frame, Id, Key, Order, Panel, Popup, Ui};
use proofhouse_project::Severity;

use super::open::{OpenProject, Panels};
use crate::commands::Command;
use crate::manual::HelpTopic;
use crate::session::{Action, View};
use crate::settings::Settings;
use crate::widgets::{self, Icon};
use crate::{chrome, theme};

/// The least widths at which the list, the form and the range show everything.
const LIST_WIDTH: f32 = 180.0;
const FORM_WIDTH: f32 = 390.0;
const RANGE_WIDTH: f32 = 612.0;
const STRIP_WIDTH: f32 = 22.0;
const DRAWER_WIDTH: f32 = 240.0;

/// Whether a window is too narrow for the form beside the range, so that they take turns.
pub(super) fn takes_turns(context: &egui::Context) -> bool {
    spare_width(context) < 0.0
}

/// What is left beside the form and the range, for the manual.
pub(super) fn spare_width(context: &egui::Context) -> f32 {
    context.content_rect().width() - STRIP_WIDTH - FORM_WIDTH - RANGE_WIDTH
}

/// What the panels are told of the rest of the window.
pub(super) struct Surroundings<'a> {
    pub gesture_count: u64,
    pub has_dialog: bool,
    pub pressed: Option<Command>,
    pub notice: Option<&'a (Severity, String)>,
}

fn frame(across: i8, down: i8) -> Frame {
    theme::panel(theme::palette().panel, across, down)
}

impl OpenProject {
    pub(super) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, around: &Surroundings<'_>) -> Vec<Action> {
        self.judge(ui);
        self.navigation.visit(self.selected_key().zip(self.selected_name()).filter(|_| !settings.shows_table));
        // The panels are lent out of the state that the view reads.
        let mut panels = std::mem::take(&mut self.panels);
        let view = View {
            gesture_count: around.gesture_count,
            has_dialog: around.has_dialog,
            shows_keys: settings.shows_keys,
            ..self.view()
        };
        match around.pressed.map(|command| (command, view.obstacle_to(command))) {
            Some((Command::Help, _)) => {
                let focus = widgets::focused(ui).map(|control| control.interact_rect.center());
                view.help_point.set(focus.or(ui.pointer_hover_pos()).or(Some(egui::Pos2::ZERO)));
            }
            Some((command, None)) => view.ask(Action::Run(command)),
            Some((_, Some(obstacle))) => view.ask(Action::Tell(Severity::Note, format!("{obstacle}."))),
            None => {}
        }
        let takes_turns = takes_turns(ui);
        Panel::top("menus").frame(frame(12, 4)).show(ui, |ui| chrome::menu_bar(ui, &view, settings, takes_turns));
        Panel::bottom("status").frame(frame(12, 3)).show(ui, |ui| chrome::status_bar(ui, &view, around.notice));
        panels.show(ui, &view, settings, takes_turns);
        if view.help_point.take().is_some() {
            view.ask(Action::Run(Command::Help));
        }
        let actions = view.actions.into_inner();
        self.panels = panels;
        actions
    }
}

impl Panels {
    fn show(&mut self, ui: &mut Ui, view: &View<'_>, settings: &mut Settings, takes_turns: bool) {
        let width = ui.available_width();
        let shows_only_range = takes_turns && settings.is_form_hidden;
        let spare = width - FORM_WIDTH - if takes_turns { 0.0 } else { RANGE_WIDTH };
        let wants_list = !settings.shows_table && !shows_only_range;
        if wants_list && !takes_turns && spare < LIST_WIDTH {
            self.list_drawer(ui, view);
        } else if wants_list {
            let list = Panel::left("list").frame(frame(8, 8)).default_size(settings.list_width);
            let shown =
                list.size_range(LIST_WIDTH..=spare.clamp(LIST_WIDTH, 360.0)).show(ui, |ui| self.list.show(ui, view));
            settings.list_width = shown.response.rect.width().round();
        }
        Panel::bottom("problems").frame(frame(8, 2)).resizable(false).show(ui, |ui| self.problems.show(ui, view));
        let centre = CentralPanel::default().frame(theme::panel(theme::palette().range, 0, 0));
        if settings.shows_table {
            centre.show(ui, |ui| self.table.show(ui, view, &mut settings.columns));
        } else if takes_turns && !settings.is_form_hidden {
            // The range is not drawn, but must not miss what is selected meanwhile.
            self.range.follow(view);
            centre.frame(frame(0, 0)).show(ui, |ui| self.editor.show(ui, view));
        } else {
            if !settings.is_form_hidden {
                let usual = (width * 0.3).clamp(420.0, 560.0);
                let form = Panel::left("form").frame(frame(0, 0)).default_size(settings.form_width.unwrap_or(usual));
                let form = form.size_range(FORM_WIDTH..=(ui.available_width() - RANGE_WIDTH).max(FORM_WIDTH));
                settings.form_width =
                    Some(form.show(ui, |ui| self.editor.show(ui, view)).response.rect.width().round());
            }
            centre.show(ui, |ui| self.range.show(ui, view));
        }
    }

    /// With no room for the list, a strip at the edge opens it over the form until a record is chosen.
    fn list_drawer(&mut self, ui: &mut Ui, view: &View<'_>) {
        let strip = Panel::left("list strip").frame(frame(0, 8)).exact_size(STRIP_WIDTH).resizable(false);
        let strip = strip.show(ui, |ui| widgets::icon_button(ui, Icon::LINES, "Show the list of records"));
        if strip.inner.clicked() {
            self.list.wants_focus = self.drawer_selection.take().is_none();
        }
        if self.list.wants_focus {
            self.drawer_selection = Some(view.selection);
        }
        if self.drawer_selection.is_none() {
            return;
        }
        let drawer =
            Area::new(Id::unique("list drawer")).order(Order::Middle).fixed_pos(strip.response.rect.right_top());
        let shown = drawer.show(ui, |ui| {
            frame(8, 8).stroke((1.0, theme::palette().muted)).show(ui, |ui| {
                ui.set_width(DRAWER_WIDTH);
                ui.set_height(strip.response.rect.height() - 18.0);
                self.list.show(ui, view);
            });
        });
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let is_walking = ui.text_edit_focused()
            && widgets::focused(ui).is_some_and(|input| input.layer_id == shown.response.layer_id);
        let has_chosen = self.drawer_selection != Some(view.selection) && !is_walking;
        let is_left = shown.response.clicked_elsewhere() && !strip.inner.clicked() && !Popup::is_any_open(ui);
        if has_chosen || is_left || pressed(Key::Escape) {
            self.drawer_selection = None;
        }
    }

    /// For the view as a whole.
    pub(super) fn help_topic(&self, settings: &Settings) -> HelpTopic {
        if settings.shows_table { HelpTopic::link("workbench.md#the-table") } else { self.range.help_topic() }
    }
}
