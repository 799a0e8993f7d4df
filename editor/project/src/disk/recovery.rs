//! Unsaved edits as a value that can be stored, and brought back after a crash.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::ReloadOutcome;
use crate::sources::Sources;
use crate::{Document, Layer, OpenError, Options, Project, built_in};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedWork {
    proofhouse_recovery: u32,
    /// None for the starter set before its first save.
    pub root: Option<PathBuf>,
    /// The bases and the target that were asked for, in place of the project's own.
    bases: Vec<PathBuf>,
    asked_target: Option<String>,
    target: String,
    files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct File {
    name: String,
    /// What the edits started from, so that they can be merged with whatever is on disk by then.
    saved: Option<String>,
    text: String,
}

#[derive(Debug, Error)]
pub enum RecoveryError {
    #[error("it was written by a later version of Proofhouse, in format {0}")]
    Newer(u32),
    /// With the files that were written whole before the cut, if there are any.
    #[error("it is cut off")]
    CutOff(Option<Box<UnsavedWork>>),
    #[error("it is damaged: {0}")]
    Damaged(serde_json::Error),
}

impl Project {
    pub fn unsaved(&self) -> Option<UnsavedWork> {
        let file = |document: &Document| File {
            name: document.name.clone(),
            saved: document.saved_text().map(Into::into),
            text: document.text().into(),
        };
        let files: Vec<_> = self.documents().iter().filter(|document| document.is_unsaved()).map(file).collect();
        (!files.is_empty()).then(|| UnsavedWork {
            proofhouse_recovery: FORMAT,
            root: self.sources.root.clone(),
            bases: self.options().bases.iter().filter_map(|base| std::path::absolute(base).ok()).collect(),
            asked_target: self.options().target.map(|target| target.name().into()),
            target: self.target().name().into(),
            files,
        })
    }
}

impl UnsavedWork {
    pub fn parse(bytes: &[u8]) -> Result<Self, RecoveryError> {
        #[derive(Deserialize)]
        struct Version {
            proofhouse_recovery: u32,
        }
        // A power cut can leave zeros in place of the end of a file.
        let bytes = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
        match serde_json::from_slice::<Version>(bytes).map(|version| version.proofhouse_recovery) {
            Ok(format) if format > FORMAT => Err(RecoveryError::Newer(format)),
            Err(cause) if cause.is_eof() => Err(RecoveryError::CutOff(Self::before_the_cut(bytes).map(Box::new))),
            _ => serde_json::from_slice(bytes).map_err(RecoveryError::Damaged),
        }
    }

    fn before_the_cut(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        // Quotes inside a text are escaped, so these marks can only stand between two files.
        let (whole_files, _) = text.rsplit_once(r#"},{"name":"#)?;
        let unsaved: Self = serde_json::from_str(&format!("{whole_files}}}]}}")).ok()?;
        (unsaved.proofhouse_recovery <= FORMAT).then_some(unsaved)
    }

    /// Whether they are edits of this project. The starter set stands in for a folder that is gone.
    pub fn belongs_to(&self, project: &Project) -> bool {
        self.existing_root().as_deref() == project.root()
    }

    /// The project's folder, unless it has none or that is gone.
    pub fn existing_root(&self) -> Option<PathBuf> {
        dunce::canonicalize(self.root.as_ref()?).ok()
    }

    /// What the project was opened with.
    pub fn options(&self) -> Options {
        let target = self.asked_target.as_ref().and_then(|name| name.parse().ok());
        Options { bases: self.bases.clone(), target, ..Options::default() }
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str())
    }

    /// The project with the edits made again, unsaved. Files that a save had already reached stay as
    /// they are, so saving finishes it. If the folder is gone, the edited files stand alone.
    pub fn restore(&self, games: &crate::InstalledGames) -> Result<(Project, ReloadOutcome), OpenError> {
        let mut project = match &self.root {
            None => Project::starter(),
            Some(root) if root.exists() => Project::open(root, &Options { games: games.clone(), ..self.options() })?,
            Some(_) => {
                let target = self.target.parse().unwrap_or_default();
                Project::new(Sources { documents: built_in::documents(target), target, ..Sources::default() })
            }
        };
        let mut reload_outcome = ReloadOutcome::default();
        let mut undo = Vec::new();
        let has_folder = project.root().is_some();
        for file in &self.files {
            let is_same_file = |document: &Document| document.layer == Layer::Project && document.name == file.name;
            let found = project.documents().iter().position(is_same_file);
            let place = found.unwrap_or_else(|| project.sources.add_document(file.name.clone()));
            let mine = &mut project.sources.documents[place];
            let theirs = mine.clone();
            if let Some(splice) = mine.replace_text(file.text.clone()) {
                undo.push((place, splice));
            }
            if has_folder {
                mine.remember_saved(file.saved.as_deref());
                if let Some(splice) = reload_outcome.merge_from_disk(mine, &theirs, &[]) {
                    undo.push((place, splice));
                }
            }
        }
        project.history.push(undo, None, None, None);
        project.refresh();
        Ok((project, reload_outcome))
    }
}
