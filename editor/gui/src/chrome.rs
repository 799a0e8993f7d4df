//! The menu bar and the status bar.

use egui::{Button, DragValue, MenuBar, RichText, Ui};
use proofhouse_project::{Kind, Severity};

use crate::commands::{self, Command};
use crate::session::{Action, View};
use crate::theme;
use crate::widgets::{self, Icon};

/// Why a command cannot be carried out now.
pub fn obstacle(command: Command, view: &View<'_>) -> Option<&'static str> {
    let (project, key) = (view.project, view.selected_key());
    match command {
        Command::Undo if !project.can_undo() => Some("There is nothing to undo"),
        Command::Redo if !project.can_redo() => Some("There is nothing to redo"),
        Command::Duplicate | Command::Delete if key.is_none() => Some("Select a record first"),
        Command::Delete if key.is_some_and(|key| !project.is_editable(key)) => Some("This record is read-only"),
        Command::NextProblem if project.findings().is_empty() => Some("There are no problems"),
        _ => None,
    }
}

pub fn menu_bar(ui: &mut Ui, view: &View<'_>) {
    MenuBar::new().ui(ui, |ui| {
        widgets::icon(ui, Icon::MARK, theme::ACCENT);
        ui.label(theme::heading("Proofhouse", 13.0));
        ui.add_space(4.0);
        ui.spacing_mut().button_padding.x = 6.0;
        for menu in commands::MENUS {
            ui.menu_button(menu, |ui| {
                for entry in commands::TABLE.iter().filter(|entry| entry.menu == menu) {
                    let (reason, button) =
                        (obstacle(entry.command, view), Button::new(entry.label).shortcut_text(entry.command.keys(ui)));
                    if ui
                        .add_enabled(reason.is_none(), button)
                        .on_disabled_hover_text(reason.unwrap_or_default())
                        .clicked()
                    {
                        view.ask(Action::Run(entry.command));
                    }
                }
            });
        }
        widgets::right(ui, |ui| {
            let project = view.project;
            if project.has_unsaved_work()
                && ui
                    .add(Button::new(RichText::new("Save changes").color(theme::STRONG)).fill(theme::SELECTED))
                    .clicked()
            {
                view.ask(Action::Run(Command::Save));
            }
            let place =
                project.root().map_or("Starter set, not yet in a folder".into(), |root| root.display().to_string());
            ui.add(egui::Label::new(theme::muted(place)).truncate());
        });
    });
}

pub fn status_bar(ui: &mut Ui, view: &View<'_>, notice: Option<&(Severity, String)>) {
    let project = view.project;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().button_padding.y = 1.0;
    ui.horizontal(|ui| {
        let inferred = if project.is_target_inferred() { " (inferred)" } else { "" };
        ui.label(theme::caption(format!("Target {}{inferred}", project.target()))).on_hover_text(
            "Whose loader the files must satisfy. Choose it when opening a folder, or in proofhouse.toml.",
        );
        ui.add_space(8.0);
        ui.label(theme::caption("Rule set"));
        let rules = widgets::link(ui, view.name_of(Kind::RuleSet, view.rules_id));
        if let Some(id) = widgets::pick(&rules, || widgets::record_choices(project, Kind::RuleSet, |_| true)) {
            view.ask(Action::UseRules(id));
        }
        ui.add_space(8.0);
        let (label, mut seed) = (ui.label(theme::caption("Seed")), view.bench.seed);
        if ui.add(DragValue::new(&mut seed).speed(0.1).range(0..=u32::MAX)).labelled_by(label.id).changed() {
            view.ask(Action::UseSeed(seed));
        }
        widgets::right(ui, |ui| {
            match project.documents().iter().filter(|document| document.is_unsaved()).count() {
                0 => ui.label(theme::caption("No unsaved changes")),
                1 => ui.label(theme::caption("1 file unsaved").color(theme::STRONG)),
                files => ui.label(theme::caption(format!("{files} files unsaved")).color(theme::STRONG)),
            };
            if let Some((severity, text)) = notice {
                ui.add_space(8.0);
                ui.add(egui::Label::new(theme::caption(text).color(theme::severity_color(*severity))).truncate());
            }
        });
    });
}
