//! Carries out what a dialog was answered with.

use std::path::{Path, PathBuf};

use proofhouse_balance::{Import, Replay};
use proofhouse_project::{Options, Project, Severity, write_output};
use proofhouse_rules::Trial;

use super::App;
use super::opening::Opening;
use crate::dialogs::{Answer, Dialog, Purpose};
use crate::widgets;

impl App {
    pub(super) fn answer(&mut self, context: &egui::Context, answer: Answer) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let outcome = match (answer, &mut dialog) {
            (Answer::Act(action), _) => return self.act(context, action),
            (Answer::Cancel, _) => {
                self.after_save_prompt = None;
                self.is_saving = false;
                return;
            }
            (Answer::Discard, Dialog::Unsaved) => return self.leave(context),
            (Answer::Confirm, Dialog::Unsaved) => return self.save(context),
            (Answer::Confirm, Dialog::Conflicts(decided)) => {
                self.postponed_conflicts.clear();
                if self.reload_from_disk(|project| project.read_again(decided).map_err(|cause| cause.to_string()))
                    && self.is_saving
                {
                    self.save(context);
                }
                return;
            }
            (Answer::Confirm, Dialog::Path(form)) => self.use_path(context, form.purpose, &form.path(), form.options()),
            (Answer::Confirm, Dialog::NewMod(form)) => {
                let started = Project::start_mod(&form.game(), &form.name, form.parent().as_deref(), &self.home.games);
                started.map(|folder| self.open_new_folder(context, folder)).map_err(|cause| cause.to_string())
            }
            (Answer::Confirm, Dialog::NewProject(form)) => {
                let started = Project::start_native(&form.parent(), &form.name, form.content);
                started.map(|folder| self.open_new_folder(context, folder)).map_err(|cause| cause.to_string())
            }
            (Answer::Confirm, Dialog::Setup(form)) => {
                let mut outcome = Ok(());
                self.reload_from_disk(|project| match project.set_up(&form.setup()) {
                    Ok(reload_outcome) => Ok(reload_outcome),
                    // The form shows this failure itself, so that it can be put right.
                    Err(cause) => {
                        outcome = Err(cause.to_string());
                        Ok(Default::default())
                    }
                });
                let project = &self.open.project;
                if let Some(root) = project.root() {
                    self.settings.remember(root, project.options());
                }
                outcome
            }
            (answer, _) => {
                match (answer, dialog) {
                    (Answer::Confirm, Dialog::Recovery(abandoned)) => self.recover(abandoned),
                    (Answer::Discard, Dialog::Recovery(abandoned)) => {
                        abandoned.discard();
                        self.offer_recovery();
                    }
                    _ => {}
                }
                return;
            }
        };
        if let Err(cause) = outcome {
            dialog.show_error(cause);
            self.dialog = Some(dialog);
        }
    }

    fn open_new_folder(&mut self, context: &egui::Context, folder: PathBuf) {
        self.opening = Some(Opening::start(context, &self.home, folder, Options::default()));
    }

    fn use_path(
        &mut self,
        context: &egui::Context,
        purpose: Purpose,
        path: &Path,
        options: Options,
    ) -> Result<(), String> {
        let about_path = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let open = &mut self.open;
        match purpose {
            Purpose::OpenFolder => self.opening = Some(Opening::start(context, &self.home, path.to_owned(), options)),
            Purpose::SaveInto => {
                let files = open.project.save_into(path).map_err(|cause| cause.to_string())?;
                self.settings.remember(path, open.project.options());
                self.note_saved(context, files);
            }
            Purpose::SaveReplay => {
                let (scenario, trial) = open.panels.range.field.run().ok_or("There is no run to save")?;
                let replay =
                    Replay::record(&open.project, scenario, &open.rules_id, Trial::new(open.bench.seed, trial));
                let text = replay.and_then(|replay| replay.to_text()).map_err(|cause| cause.to_string())?;
                write_output(path, text.as_bytes()).map_err(|cause| cause.to_string())?;
                self.notice = Some((Severity::Note, "Saved the replay.".into()));
            }
            Purpose::OpenReplay => {
                let text = std::fs::read_to_string(path).map_err(|cause| about_path(&cause))?;
                Replay::parse(&text)
                    .and_then(|replay| open.panels.range.watch(replay))
                    .map_err(|cause| about_path(&cause))?;
                self.settings.shows_table = false;
            }
            Purpose::Export => {
                let (rows, sheet) = open.panels.table.export(&open.bench).map_err(|cause| about_path(&cause))?;
                write_output(path, &sheet).map_err(|cause| cause.to_string())?;
                self.notice =
                    Some((Severity::Note, format!("Wrote {} to {}.", widgets::counted(rows, "row"), path.display())));
            }
            Purpose::ExportBundle => {
                let json = open.project.bundle_json(&open.rules_id).map_err(|cause| cause.to_string())?;
                write_output(path, json.as_bytes()).map_err(|cause| cause.to_string())?;
                self.notice = Some((Severity::Note, format!("Wrote the bundle to {}.", path.display())));
            }
            Purpose::ExportReview => open.panels.range.changes.review_path = Some(path.to_owned()),
            Purpose::Import => {
                let bytes = std::fs::read(path).map_err(|cause| about_path(&cause))?;
                self.dialog =
                    Some(Dialog::Import(Import::read(&open.project, &bytes).map_err(|cause| about_path(&cause))?));
            }
        }
        Ok(())
    }
}
