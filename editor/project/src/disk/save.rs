//! Writes changed files, each whole or not at all.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::lock::FolderLock;
use super::write::{Replacement, unwritable, write_whole};
use crate::text::FileDefect;
use crate::{Document, Layer, OpenError, Project, Target, config, mod_that_would_load};

/// Each file that waits to be swapped in holds up to three handles, of which a process may have only 256.
const MOST_WAITING_FILES: usize = 48;
/// Of several writers at once one always gets through, so this many can wait their turn.
const MOST_ATTEMPTS: usize = 200;

#[derive(Debug, Error)]
pub enum SaveError {
    #[error("The project has no folder yet")]
    NoFolder,
    #[error("The folder {} is no longer there", .0.display())]
    Vanished(PathBuf),
    #[error("Cannot write {}: {source}", path.display())]
    Unwritable { path: PathBuf, source: io::Error },
    #[error("{} has changed on disk since it was read, so it was not overwritten", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error("{file} was not written: since it was read, someone else has changed {place} too")]
    ChangedOnBothSides { file: String, place: String },
    #[error(transparent)]
    Unreadable(#[from] OpenError),
    #[error("{} holds content or settings, so it was not replaced; choose another name", .0.display())]
    WouldReplaceContent(PathBuf),
    #[error("{} was not written: the project would load it as content. Give it another ending, such as .csv", .0.display())]
    NamedAsContent(PathBuf),
    #[error("{} already exists; choose an empty folder", .0.display())]
    Occupied(PathBuf),
    #[error(
        "{} was not written: the game loads every .json file in {}, and would stop at this one. \
         Give it another ending, such as .proofhouse, or put it elsewhere",
        path.display(),
        mod_folder.display()
    )]
    WouldStopGame { path: PathBuf, mod_folder: PathBuf },
    #[error("{} is a mod, and the game cannot load this content; choose a folder outside it", .0.display())]
    InsideMod(PathBuf),
}

impl Project {
    /// Writes every changed file, and returns how many there were. What fails stays unsaved.
    pub fn save(&mut self) -> Result<usize, SaveError> {
        let root = self.root().ok_or(SaveError::NoFolder)?;
        if !root.is_dir() {
            return Err(SaveError::Vanished(root.to_owned()));
        }
        self.history.end_gesture();
        self.saves += 1;
        let mut changed: Vec<_> = self.sources.documents.iter_mut().filter(|document| document.is_unsaved()).collect();
        for batch in changed.chunks_mut(MOST_WAITING_FILES) {
            // A full disk or a read-only file shows here, before any file is replaced.
            let ready: Vec<_> = batch.iter().map(|document| stage_document(document)).collect::<Result<_, _>>()?;
            let _locks = FolderLock::around(ready.iter().map(|replacement| replacement.real_path.as_path()))?;
            for document in batch.iter() {
                expect_unchanged(document)?;
            }
            for (document, file) in batch.iter_mut().zip(ready) {
                file.commit().map_err(unwritable(path_of(document)?))?;
                document.mark_saved();
            }
        }
        let count = changed.len();
        self.save_renamed_rule_set()?;
        Ok(count)
    }

    /// Like [`Project::save`], where there is nobody to ask: what others have changed meanwhile is merged in, and a
    /// change to the same place is an error.
    pub fn merge_and_save(&mut self) -> Result<usize, SaveError> {
        let unsaved = self.documents().iter().filter(|document| document.is_unsaved()).count();
        for _ in 1..MOST_ATTEMPTS {
            match self.save() {
                Err(SaveError::ChangedOnDisk(_)) => {}
                outcome => return outcome.map(|_| unsaved),
            }
            if let Some(conflict) = self.read_again(&[])?.conflicts.first() {
                return Err(SaveError::ChangedOnBothSides { file: conflict.file.clone(), place: conflict.place() });
            }
        }
        self.save().map(|_| unsaved)
    }

    /// Writes all of the project to a new home. No file there is replaced.
    pub fn save_into(&mut self, folder: &Path) -> Result<usize, SaveError> {
        let is_own = |document: &Document| {
            document.layer == Layer::Project && document.is_whole() && (document.is_unsaved() || document.is_on_disk())
        };
        let documents = self.documents().iter().filter(|document| is_own(document));
        let mut files: Vec<_> = documents.map(|document| (folder.join(&document.name), document.bytes())).collect();
        files.extend(self.sources.settings.clone().map(|bytes| (folder.join(config::FILE_NAME), bytes)));
        if self.target() == Target::Native
            && let Some(mod_folder) = files.iter().find_map(|(path, _)| mod_that_would_load(path))
        {
            return Err(SaveError::InsideMod(mod_folder));
        }
        // Some files that are already as they should be are left from an attempt that was cut short.
        let is_unfinished = files.iter().any(|(path, _)| !path.exists());
        let is_taken = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            std::fs::read(path).is_ok_and(|on_disk| !is_unfinished || on_disk != *bytes)
        };
        if let Some((taken, _)) = files.iter().find(is_taken) {
            return Err(SaveError::Occupied(taken.clone()));
        }
        for (path, bytes) in &files {
            write_whole(path, bytes)?;
        }
        let root = dunce::canonicalize(folder).map_err(unwritable(folder))?;
        for document in self.sources.documents.iter_mut().filter(|document| document.layer == Layer::Project) {
            document.path = Some(crate::sources::shown(&root).join(&document.name));
            if is_own(document) {
                document.mark_saved();
            }
        }
        self.sources.opened = vec![root.clone()];
        self.sources.scope = Vec::new();
        self.sources.root = Some(root);
        self.history.end_gesture();
        self.saves += 1;
        self.refresh();
        self.save_renamed_rule_set()?;
        Ok(files.len())
    }
}

fn path_of(document: &Document) -> Result<&Path, SaveError> {
    document.path.as_deref().ok_or(SaveError::NoFolder)
}

fn expect_unchanged(document: &Document) -> Result<(), SaveError> {
    let path = path_of(document)?;
    let on_disk = path.exists().then(|| Document::read(String::new(), Layer::Project, path));
    match on_disk.as_ref().and_then(|on_disk| on_disk.file_defect.as_ref()) {
        Some(FileDefect::Unreadable(cause)) => Err(unwritable(path)(io::Error::other(cause.clone()))),
        _ if on_disk.as_ref().map(Document::text) == document.saved_text() => Ok(()),
        _ => Err(SaveError::ChangedOnDisk(path.to_owned())),
    }
}

fn stage_document(document: &Document) -> Result<Replacement, SaveError> {
    let path = path_of(document)?;
    Replacement::stage(path, &document.bytes()).map_err(unwritable(path))
}
