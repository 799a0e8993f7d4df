//! Finds the unsaved edits that a crash left behind, and offers each project its own.

use std::fs::File;
use std::path::{Path, PathBuf};

use proofhouse_project::{RecoveryError, Severity, UnsavedWork};

use super::keeper::{lock_beside, remove};
use super::{App, Open};
use crate::dialogs::Dialog;

/// Edits whose editor is no longer running.
#[derive(Debug)]
pub struct Abandoned {
    pub unsaved: UnsavedWork,
    /// Whether the copy was cut off, so that these are only the files before the cut.
    pub is_partial: bool,
    path: PathBuf,
    lock: File,
}

/// A recovery file from which nothing can be brought back.
struct Unreadable {
    cause: String,
    /// A later version can read it, so it must stay where that looks.
    is_newer: bool,
    path: PathBuf,
    lock: File,
}

/// The recovery files that no running editor holds, the latest first.
fn left_behind(folder: Option<&Path>) -> impl Iterator<Item = Result<Abandoned, Unreadable>> + use<> {
    let files = folder.and_then(|folder| std::fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        files.map(|file| file.path()).filter(|path| path.extension() == Some("json".as_ref())).collect();
    files.sort();
    files.into_iter().rev().filter_map(|path| {
        let lock = lock_beside(&path).ok()?;
        Some(match std::fs::read(&path).map(|bytes| UnsavedWork::parse(&bytes)) {
            Ok(Ok(unsaved)) => Ok(Abandoned { unsaved, is_partial: false, path, lock }),
            Ok(Err(RecoveryError::CutOff(Some(unsaved)))) => {
                Ok(Abandoned { unsaved: *unsaved, is_partial: true, path, lock })
            }
            Ok(Err(cause)) => Err(Unreadable {
                is_newer: matches!(cause, RecoveryError::Newer(_)),
                cause: cause.to_string(),
                path,
                lock,
            }),
            Err(cause) => Err(Unreadable { is_newer: false, cause: cause.to_string(), path, lock }),
        })
    })
}

/// Renames a damaged file so that it is not offered again, and returns where it is. Its text may still be of use.
fn put_aside(path: PathBuf, lock: File) -> PathBuf {
    let new_path = path.with_extension("damaged");
    if std::fs::rename(&path, &new_path).is_err() {
        return path;
    }
    remove(&path, lock);
    new_path
}

impl Abandoned {
    pub(super) fn latest(folder: Option<&Path>) -> Option<Self> {
        left_behind(folder).find_map(Result::ok)
    }

    pub(super) fn discard(self) {
        remove(&self.path, self.lock);
    }
}

impl App {
    /// Asks about the open project's abandoned edits, or tells of a damaged file. Another project's are only mentioned.
    pub(super) fn offer_recovery(&mut self) {
        let mut mention = None;
        for found in left_behind(self.home.recovery.as_deref()).filter(|_| self.dialog.is_none()) {
            match found {
                Ok(abandoned) if abandoned.unsaved.belongs_to(&self.open.project) => {
                    return self.dialog = Some(Dialog::Recovery(abandoned));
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
                    return self.dialog = Some(Dialog::Failed { title: "Some unsaved edits were lost", cause });
                }
            }
        }
        if let Some(mention) = mention {
            self.notice = Some((Severity::Warning, mention));
        }
    }

    pub(super) fn recover(&mut self, abandoned: Abandoned) {
        match abandoned.unsaved.restore() {
            Ok((project, reload_outcome)) => {
                project.root().into_iter().for_each(|root| self.settings.remember(root, project.options()));
                self.replace(Open::new(project));
                self.notice = Some((Severity::Note, "Your edits are back, and not yet saved.".into()));
                // The old copy goes only once the edits are safe in a new one.
                if self.keeper.keep_now(self.open.project.unsaved()) {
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
