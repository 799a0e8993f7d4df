//! Where this user's copies of the game are. That differs between machines, so it is kept outside any project.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::data_folder;
use crate::sources::is_game;
use crate::{SaveError, Target, write_whole};

const FILE_NAME: &str = "games.json";
const VERSION: u32 = 1;

/// Where packages and installers put the game.
const SYSTEM_PLACES: [&str; 8] = [
    "/usr/share/games/cataclysm-dda",
    "/usr/share/cataclysm-dda",
    "/usr/local/share/cataclysm-dda",
    "/var/lib/flatpak/app/org.cataclysmdda.CataclysmDDA/current/active/files/share/cataclysm-dda",
    "/Applications/Cataclysm.app/Contents/Resources",
    "/opt/cataclysm-dda",
    r"C:\Program Files (x86)\Steam\steamapps\common\Cataclysm Dark Days Ahead",
    r"C:\Program Files\Steam\steamapps\common\Cataclysm Dark Days Ahead",
];
/// The same, from the user's home folder.
const HOME_PLACES: [&str; 6] = [
    ".local/share/Steam/steamapps/common/Cataclysm Dark Days Ahead",
    ".steam/steam/steamapps/common/Cataclysm Dark Days Ahead",
    ".local/share/flatpak/app/org.cataclysmdda.CataclysmDDA/current/active/files/share/cataclysm-dda",
    "Library/Application Support/Steam/steamapps/common/Cataclysm Dark Days Ahead",
    "Applications/Cataclysm.app/Contents/Resources",
    "Games/Cataclysm",
];

#[derive(Default, Serialize, Deserialize)]
struct Remembered {
    version: u32,
    /// The latest first.
    folders: Vec<PathBuf>,
}

/// The default knows of no game and remembers none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InstalledGames {
    /// The folder of the user's own settings.
    pub settings_folder: Option<PathBuf>,
    pub usual_places: Vec<PathBuf>,
}

impl InstalledGames {
    pub fn of_user() -> Self {
        let in_home = dirs::home_dir().into_iter().flat_map(|home| HOME_PLACES.map(|place| home.join(place)));
        Self {
            settings_folder: dirs::config_dir().map(|folder| folder.join("proofhouse")),
            usual_places: in_home.chain(SYSTEM_PLACES.map(PathBuf::from)).collect(),
        }
    }

    fn remembered(&self) -> Vec<PathBuf> {
        let read = |folder: &PathBuf| serde_json::from_slice(&std::fs::read(folder.join(FILE_NAME)).ok()?).ok();
        self.settings_folder.as_ref().and_then(read).map(|stored: Remembered| stored.folders).unwrap_or_default()
    }

    /// The data folder of the game that was used last, or else of one in a usual place. With a release, only that one's.
    pub fn find(&self, release: Option<Target>) -> Option<PathBuf> {
        let folders = self.remembered().into_iter().chain(self.usual_places.iter().cloned());
        folders
            .map(|folder| data_folder(&folder))
            .find(|folder| is_game(folder) && release.is_none_or(|release| release_of(folder) == release))
    }

    /// Returns false if there is nowhere to keep it.
    pub(crate) fn remember(&self, game: &Path) -> Result<bool, SaveError> {
        let Some(settings_folder) = &self.settings_folder else { return Ok(false) };
        let earlier = self.remembered().into_iter().filter(|folder| folder != game);
        let folders = std::iter::once(game.to_owned()).chain(earlier).collect();
        let Ok(text) = serde_json::to_vec_pretty(&Remembered { version: VERSION, folders }) else { return Ok(false) };
        write_whole(&settings_folder.join(FILE_NAME), &text)?;
        Ok(true)
    }
}

/// Told by files that each release brought in, since reading a whole game to choose one would take too long.
pub(crate) fn release_of(game: &Path) -> Target {
    let has = |file: &str| game.join("json").join(file).is_file();
    if has("attack_vectors.json") {
        Target::Cdda0I
    } else if has("damage_types.json") {
        Target::Cdda0H
    } else {
        Target::Cdda0F
    }
}
