//! A project's target, bases and rule set.

use egui::Ui;
use proofhouse_project::{Kind, Project, Setup};

use super::answer::Answer;
use super::file_chooser::FileChooser;
use super::layout::{buttons, error_banner, focus_if_free, submit, title_and_text};
use super::path::{Purpose, parse_typed_path, path_box, target_choice};
use crate::{theme, widgets};

pub struct SetupForm {
    setup: Setup,
    bases: Vec<String>,
    pub(super) error: Option<String>,
}

impl SetupForm {
    pub fn new(project: &Project) -> Self {
        let setup = project.setup();
        Self { bases: setup.bases.iter().map(|base| base.display().to_string()).collect(), setup, error: None }
    }

    pub fn setup(&self) -> Setup {
        Setup { bases: self.bases.iter().filter_map(|base| parse_typed_path(base)).collect(), ..self.setup.clone() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project, chooser: &mut FileChooser) -> Option<Answer> {
        title_and_text(
            ui,
            "Project settings",
            "They are kept in `proofhouse.toml`, so the commands use them too. The game's folder is remembered on this computer only.",
        );
        target_choice(ui, &mut self.setup.target);
        ui.label(theme::caption(
            "Bases: the game and any mods beneath this project, lowest first. Empty a box to drop one.",
        ));
        if self.bases.last().is_none_or(|last| !last.is_empty()) {
            self.bases.push(String::new());
        }
        for (place, base) in self.bases.iter_mut().enumerate() {
            focus_if_free(&path_box(ui, chooser, &format!("Base {}", place + 1), base, Purpose::OpenFolder));
        }
        ui.label(theme::caption("Rule set: for the range, the commands and the goals"));
        let of_target = self.setup.target.unwrap_or(project.target()).rules_id();
        let id = self.setup.rules.as_deref().or(project.named_rules_id()).unwrap_or(of_target);
        let name = project.find(Kind::RuleSet, id).map_or(id, |(_, rules)| rules.name());
        let button = widgets::dropdown(ui, "Project's rule set", "", (name, theme::palette().strong), 300.0);
        if let Some(id) = widgets::pick(&button, || widgets::record_choices(project, Kind::RuleSet, |_| true)) {
            self.setup.rules = Some(id);
        }
        error_banner(ui, self.error.as_ref());
        buttons(ui, "Cancel", |ui| submit(ui, "Apply", None).then_some(Answer::Confirm))
    }
}
