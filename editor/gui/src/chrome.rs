//! The menu bar and the status bar.

use egui::{Button, DragValue, MenuBar, RichText, Ui};
use proofhouse_project::{Kind, Severity, TargetBasis};

use crate::commands::{self, Command};
use crate::session::{Action, View};
use crate::settings::Settings;
use crate::shared::buttons::command_icon;
use crate::theme;
use crate::widgets::{self, Icon};

/// A narrower bar goes without the name and the box that finds anything.
const LEAST_ROOMY_WIDTH: f32 = 940.0;

/// `takes_turns` is whether the window is too narrow for the form beside the range.
pub fn menu_bar(ui: &mut Ui, view: &View<'_>, settings: &Settings, takes_turns: bool) {
    MenuBar::new().ui(ui, |ui| {
        let is_roomy = ui.available_width() > LEAST_ROOMY_WIDTH;
        widgets::icon(ui, Icon::MARK, theme::palette().accent);
        if is_roomy {
            ui.label(theme::heading("Proofhouse", 13.0));
            ui.add_space(4.0);
        } else {
            ui.spacing_mut().item_spacing.x = 2.0;
        }
        ui.spacing_mut().button_padding.x = 6.0;
        for name in commands::MENUS {
            ui.menu_button(name, |ui| {
                let most_height = ui.content_rect().height() - 56.0;
                let area = egui::ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
                area.show(ui, |ui| menu(ui, view, settings, name));
            });
        }
        ui.add_space(8.0);
        layout_switch(ui, view, settings, takes_turns);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            command_icon(ui, view, Command::Back, Icon::LEFT, "Back");
            command_icon(ui, view, Command::Forward, Icon::RIGHT, "Forward");
        });
        let find = Button::new(theme::muted("Find anything")).shortcut_text(Command::Palette.keys(ui));
        if is_roomy
            && ui.add(find.min_size(egui::vec2(180.0, theme::CONTROL_HEIGHT)).fill(theme::palette().field)).clicked()
        {
            view.ask(Action::Run(Command::Palette));
        }
        widgets::right(ui, |ui| {
            let project = view.project;
            let save = RichText::new("Save changes").color(theme::palette().strong);
            if project.has_unsaved_work() && ui.add(Button::new(save).fill(theme::palette().selected)).clicked() {
                view.ask(Action::Run(Command::Save));
            }
            let place = project.root().map_or("Not yet in a folder".into(), |root| root.display().to_string());
            ui.add(egui::Label::new(theme::muted(place)).truncate());
        });
    });
}

fn layout_switch(ui: &mut Ui, view: &View<'_>, settings: &Settings, takes_turns: bool) {
    #[derive(Clone, Copy, PartialEq)]
    enum Shown {
        Record,
        Range,
        Table,
    }
    let shown = match settings {
        Settings { shows_table: true, .. } => Shown::Table,
        Settings { is_form_hidden: true, .. } if takes_turns => Shown::Range,
        _ => Shown::Record,
    };
    let mut choices = vec![(Shown::Record, "Record"), (Shown::Range, "Range"), (Shown::Table, "Table")];
    choices.retain(|(choice, _)| takes_turns || *choice != Shown::Range);
    let Some(chosen) = widgets::segments(ui, Some(&shown), &choices) else { return };
    if (chosen == Shown::Table) != settings.shows_table {
        view.ask(Action::Run(Command::ToggleTable));
    }
    if takes_turns && chosen != Shown::Table && (chosen == Shown::Range) != settings.is_form_hidden {
        view.ask(Action::Run(Command::ToggleForm));
    }
}

fn menu(ui: &mut Ui, view: &View<'_>, settings: &Settings, name: &str) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for entry in commands::TABLE.iter().filter(|entry| entry.menu == name) {
        let reason = view.obstacle_to(entry.command);
        let button = Button::new(entry.label).shortcut_text(entry.command.keys(ui));
        if ui.add_enabled(reason.is_none(), button).on_disabled_hover_text(reason.unwrap_or_default()).clicked() {
            view.ask(Action::Run(entry.command));
        }
        if entry.command == Command::Open && !settings.recent.is_empty() {
            ui.menu_button("Open a recent project", |ui| {
                for recent in &settings.recent {
                    if ui.button(recent.folder.display().to_string()).clicked() {
                        view.ask(Action::OpenRecent(recent.clone()));
                    }
                }
            });
        }
    }
}

pub fn status_bar(ui: &mut Ui, view: &View<'_>, notice: Option<&(Severity, String)>) {
    let project = view.project;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().button_padding.y = 1.0;
    ui.horizontal(|ui| {
        ui.label(theme::caption("Target"));
        let target = widgets::link(ui, &project.target_in_words());
        let hint = match project.target_basis() {
            TargetBasis::Guessed => "Guessed from how the records are written. Click to name the release or the game.",
            _ => "The game that the files are for. Click for the project's settings.",
        };
        if target.on_hover_text(hint).clicked() {
            let obstacle = view.obstacle_to(Command::SetUp);
            view.ask(
                obstacle.map_or(Action::Run(Command::SetUp), |why| Action::Tell(Severity::Note, format!("{why}."))),
            );
        }
        ui.add_space(8.0);
        ui.label(theme::caption("Rule set"));
        let rules = widgets::link(ui, view.name_of(Kind::RuleSet, view.rules_id));
        if let Some(id) = widgets::pick(&rules, || widgets::record_choices(project, Kind::RuleSet, |_| true)) {
            view.ask(Action::UseRules(id));
        }
        ui.add_space(8.0);
        let label = ui.label(theme::caption("Seed"));
        let mut seed = view.bench.seed;
        if ui.add(DragValue::new(&mut seed).speed(0.1).range(0..=u32::MAX)).labelled_by(label.id).changed() {
            view.ask(Action::UseSeed(seed));
        }
        widgets::right(ui, |ui| {
            match project.documents().iter().filter(|document| document.is_unsaved()).count() {
                0 => ui.label(theme::caption("No unsaved changes")),
                files => ui.label(
                    theme::caption(format!("{} unsaved", widgets::counted(files, "file")))
                        .color(theme::palette().strong),
                ),
            };
            if let Some((severity, text)) = notice {
                ui.add_space(8.0);
                ui.add(egui::Label::new(theme::caption(text).color(theme::severity_color(*severity))).truncate());
            }
        });
    });
}
