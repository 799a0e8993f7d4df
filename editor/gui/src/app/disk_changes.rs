//! Takes in what others do to the files, and asks about conflicts.

use proofhouse_project::{Conflict, Project, ReloadOutcome, Severity};

use super::App;
use crate::dialogs::Dialog;
use crate::widgets;

impl App {
    pub(super) fn follow_the_disk(&mut self, context: &egui::Context) {
        match self.watch.poll(context, &self.open.project) {
            Some(Ok(snapshot)) => {
                // The files can be read again, so a warning that they cannot is out of date.
                if let Some(failure) = self.watch_failure.take() {
                    self.notice.take_if(|(_, text)| *text == failure);
                }
                let mut is_stale = false;
                self.reload_from_disk(|project| {
                    let reload_outcome = project.reload_from(snapshot, &[]);
                    is_stale = reload_outcome.is_none();
                    Ok(reload_outcome.unwrap_or_default())
                });
                self.watch.is_due |= is_stale;
            }
            Some(Err(cause)) => {
                self.watch_failure = Some(cause.clone());
                self.notice = Some((Severity::Warning, cause));
            }
            None => {}
        }
    }

    /// Lets the project take in what is on disk. Returns whether that left nothing to ask or tell.
    pub(super) fn reload_from_disk(
        &mut self,
        reload: impl FnOnce(&mut Project) -> Result<ReloadOutcome, String>,
    ) -> bool {
        let open = &mut self.open;
        let name = open.selected_name();
        let revision = open.project.revision();
        let rules = open.project.rules_id().to_owned();
        let ReloadOutcome { files, conflicts, copies } = match reload(&mut open.project) {
            Ok(reload_outcome) => reload_outcome,
            Err(cause) => {
                self.dialog = Some(if self.is_saving {
                    Dialog::SaveFailed(cause)
                } else {
                    Dialog::Failed { title: "The files cannot be read", cause }
                });
                return false;
            }
        };
        if open.project.revision() != revision {
            if open.project.rules_id() != rules {
                open.rules_id = open.project.rules_id().into();
            }
            open.reselect(name);
            if open.project.has_unsaved_work() { open.refresh_bench() } else { open.note_saved() }
        }
        if !files.is_empty() {
            let what = if let [file] = &files[..] { file.clone() } else { widgets::counted(files.len(), "file") };
            let kept = if open.project.has_unsaved_work() { " Your edits are kept." } else { "" };
            self.notice = Some((Severity::Note, format!("Took in changes on disk to {what}.{kept}")));
        }
        if !copies.is_empty() {
            let names: Vec<_> =
                copies.iter().map(|copy| copy.file_name().unwrap_or_default().to_string_lossy()).collect();
            self.notice =
                Some((Severity::Note, format!("The other version is kept beside the file, as {}.", names.join(", "))));
        }
        self.ask_about(conflicts)
    }

    /// Returns whether there was nothing to ask.
    pub(super) fn ask_about(&mut self, conflicts: Vec<Conflict>) -> bool {
        let is_asking = matches!(self.dialog, Some(Dialog::Conflicts(_)));
        let Some(first) = conflicts.first() else {
            self.postponed_conflicts.clear();
            if is_asking {
                self.dialog = None;
                self.after_save_prompt = None;
                self.is_saving = false;
            }
            return true;
        };
        let text =
            format!("{} has changed on disk too. Your edits are kept, and saving will ask what to do.", first.file);
        self.notice = Some((Severity::Warning, text));
        // The files are read each time that the window regains focus, which must not bring back a question put off.
        if self.is_saving && !is_asking || conflicts != self.postponed_conflicts {
            self.postponed_conflicts.clone_from(&conflicts);
            self.dialog = Some(Dialog::Conflicts(conflicts));
        }
        false
    }
}
