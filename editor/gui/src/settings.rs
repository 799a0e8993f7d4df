//! What the editor remembers between runs. It lives outside any project.

use std::path::PathBuf;

use proofhouse_project::Options;
use serde::{Deserialize, Serialize};

const FILE_NAME: &str = "settings.json";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    last_project: Option<PathBuf>,
    last_bases: Vec<PathBuf>,
    last_target: Option<String>,
    #[serde(skip)]
    folder: Option<PathBuf>,
}

impl Settings {
    /// With no folder, or no usable file in it, nothing is remembered.
    pub fn load(folder: Option<PathBuf>) -> Self {
        let stored = folder
            .as_ref()
            .and_then(|folder| serde_json::from_slice(&std::fs::read(folder.join(FILE_NAME)).ok()?).ok());
        Self { folder, ..stored.unwrap_or_default() }
    }

    /// The last project, if it is still there, and what it was opened with.
    pub fn last_project(&self) -> Option<(PathBuf, Options)> {
        let target = self.last_target.as_ref().and_then(|name| name.parse().ok());
        Some((
            self.last_project.clone().filter(|folder| folder.exists())?,
            Options { bases: self.last_bases.clone(), target, ..Options::default() },
        ))
    }

    pub fn remember(&mut self, project: PathBuf, options: &Options) {
        self.last_project = std::path::absolute(project).ok();
        self.last_bases = options.bases.iter().filter_map(|base| std::path::absolute(base).ok()).collect();
        self.last_target = options.target.map(|target| target.name().into());
        if let (Some(folder), Ok(text)) = (&self.folder, serde_json::to_string_pretty(self)) {
            // Failing to remember a folder is no reason to interrupt anyone.
            let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(folder.join(FILE_NAME), text));
        }
    }
}
