//! What the editor remembers between runs. It lives outside any project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proofhouse_project::{InstalledGames, Options, write_whole};
use serde::{Deserialize, Serialize};

const FILE_NAME: &str = "settings.json";
const MOST_RECENT: usize = 8;

/// Every key is optional, so a later release may add keys and must keep the meaning of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The latest first.
    pub recent: Vec<Recent>,
    pub is_light: bool,
    pub zoom: f32,
    /// Before any zoom.
    pub window_size: [f32; 2],
    pub list_width: f32,
    pub form_width: Option<f32>,
    pub is_form_hidden: bool,
    pub shows_table: bool,
    pub shows_keys: bool,
    /// The keys of the chosen columns, by the name of their table.
    pub columns: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            is_light: false,
            zoom: 1.0,
            window_size: [1440.0, 900.0],
            list_width: 224.0,
            form_width: None,
            is_form_hidden: false,
            shows_table: false,
            shows_keys: false,
            columns: BTreeMap::new(),
        }
    }
}

/// A project, and what it was opened with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub folder: PathBuf,
    bases: Vec<PathBuf>,
    target: Option<String>,
}

/// Where the editor keeps its own files. With no folder, nothing is kept.
#[derive(Clone, Debug, Default)]
pub struct Home {
    pub settings: Option<PathBuf>,
    pub recovery: Option<PathBuf>,
    pub games: InstalledGames,
}

impl Home {
    pub fn of_user() -> Self {
        Self {
            settings: dirs::config_dir().map(|folder| folder.join("proofhouse")),
            recovery: dirs::data_local_dir().map(|folder| folder.join("proofhouse").join("recovery")),
            games: InstalledGames::of_user(),
        }
    }
}

impl Recent {
    pub fn options(&self) -> Options {
        let target = self.target.as_ref().and_then(|name| name.parse().ok());
        Options { bases: self.bases.clone(), target, ..Options::default() }
    }
}

impl Settings {
    pub const ZOOM: std::ops::RangeInclusive<f32> = 0.7..=2.0;

    pub fn load(home: &Home) -> Self {
        let read = |folder: &PathBuf| serde_json::from_slice(&std::fs::read(folder.join(FILE_NAME)).ok()?).ok();
        home.settings.as_ref().and_then(read).unwrap_or_default()
    }

    pub fn store(&self, home: &Home) {
        if let (Some(folder), Ok(text)) = (&home.settings, serde_json::to_vec_pretty(self)) {
            // Failing to remember a layout is no reason to interrupt anyone.
            let _ = write_whole(&folder.join(FILE_NAME), &text);
        }
    }

    pub fn remember(&mut self, project: &Path, options: &Options) {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let latest = Recent {
            folder: whole(project),
            bases: options.bases.iter().map(|base| whole(base)).collect(),
            target: options.target.map(|target| target.name().into()),
        };
        self.recent.retain(|recent| recent.folder != latest.folder);
        self.recent.insert(0, latest);
        self.recent.truncate(MOST_RECENT);
    }
}
