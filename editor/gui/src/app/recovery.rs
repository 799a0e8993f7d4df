//! Offers each project the unsaved edits that a crash left behind.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proofhouse_project::Severity;

use super::{App, OpenProject};
use crate::crash::take_unmentioned_report;
use crate::dialogs::Dialog;
use crate::recovery::{Abandoned, Unreadable, left_behind, put_aside};

impl App {
    /// The copy of the edits is otherwise up to a moment old.
    pub(crate) fn keeping_edits_if_it_panics(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            self.recovery_writer.write_now(self.open.project.unsaved());
            resume_unwind(panic);
        }
    }

    /// Asks about the open project's abandoned edits, or tells of a damaged file. Another project's are only mentioned.
    pub(super) fn offer_recovery(&mut self) {
        if self.dialog.is_some() {
            return;
        }
        if let Some(report) = self.home.recovery.as_deref().and_then(take_unmentioned_report) {
            let text = format!("Proofhouse stopped on an internal error last time. See {}", report.display());
            self.notice = Some((Severity::Warning, text));
        }
        let mut mention = None;
        for found in left_behind(self.home.recovery.as_deref()) {
            match found {
                Ok(abandoned) if abandoned.unsaved.belongs_to(&self.open.project) => {
                    self.dialog = Some(Dialog::Recovery(abandoned));
                    return;
                }
                Ok(abandoned) => {
                    let place = abandoned
                        .unsaved
                        .existing_root()
                        .map_or("the starter set".into(), |root| root.display().to_string());
                    mention
                        .get_or_insert(format!("A crash left unsaved edits of {place}. Open it to bring them back."));
                }
                Err(Unreadable { is_newer: true, cause, path, .. }) => {
                    mention.get_or_insert(format!("The unsaved edits in {} cannot be read: {cause}.", path.display()));
                }
                Err(Unreadable { cause, path, lock, .. }) => {
                    let cause = format!(
                        "Proofhouse stopped with edits that were not saved, and its copy of them cannot be read: {cause}. \
                         Your saved files are not affected. What is left of the copy is in {}",
                        put_aside(path, lock).display()
                    );
                    self.dialog = Some(Dialog::Failed { title: "Some unsaved edits were lost", cause });
                    return;
                }
            }
        }
        if let Some(mention) = mention {
            self.notice = Some((Severity::Warning, mention));
        }
    }

    pub(super) fn recover(&mut self, abandoned: Abandoned) {
        match abandoned.unsaved.restore(&self.home.games) {
            Ok((project, reload_outcome)) => {
                if let Some(root) = project.root() {
                    self.settings.remember(root, project.options());
                }
                self.replace(OpenProject::new(project));
                self.notice = Some((Severity::Note, "Your edits are back, and not yet saved.".into()));
                // The old copy goes only once the edits are safe in a new one.
                if self.recovery_writer.write_now(self.open.project.unsaved()) {
                    if abandoned.is_partial {
                        let rest = put_aside(abandoned.path, abandoned.lock);
                        let text =
                            format!("Some of your edits are back. What is left of the others is in {}", rest.display());
                        self.notice = Some((Severity::Warning, text));
                    } else {
                        abandoned.discard();
                    }
                }
                self.ask_about(reload_outcome.conflicts);
            }
            Err(cause) => {
                let cause = format!("{cause}. They are kept, and will be offered again at the next start.");
                self.dialog = Some(Dialog::Failed { title: "The edits cannot be brought back", cause });
            }
        }
    }
}
