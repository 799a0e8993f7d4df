//! A mod's `modinfo.json`, and the mods that it needs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::sources::{MOD_INFO, is_game};
use crate::{Document, Kind, Layer, each, suggest};

/// The id under which mods name the game itself.
pub(crate) const GAME_ID: &str = "dda";

pub(crate) struct ModInfo {
    pub id: String,
    dependencies: Vec<String>,
    /// The folder or the one file that holds its content, from the mod's own folder.
    pub path: String,
}

impl ModInfo {
    pub fn read(folder: &Path) -> Option<Self> {
        let document = Document::read(String::new(), Layer::Project, &folder.join(MOD_INFO));
        let record = &document.entries.iter().find(|entry| entry.record.kind == Some(Kind::ModInfo))?.record;
        let dependencies = each(&record.value["dependencies"]).iter().filter_map(|id| id.as_str());
        let path = record.value["path"].as_str().unwrap_or_default();
        let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
        Some(Self {
            id: record.id.clone().unwrap_or_default(),
            dependencies: dependencies.map(str::to_owned).collect(),
            path: parts.join("/"),
        })
    }
}

/// What a project is built on.
#[derive(Debug, Default)]
pub(crate) struct Foundation {
    /// The bases, and the mods that they and the project need. Each comes after those that it needs.
    pub folders: Vec<PathBuf>,
    /// The ids of mods that are needed and nowhere to be found.
    pub absent: Vec<String>,
    /// Needed ids that are a slip away from a mod that is there, each with that mod's id. It is loaded in their place.
    pub misspelt: Vec<(String, String)>,
}

pub(crate) fn find_foundation(root: &Path, bases: &[PathBuf]) -> Foundation {
    let (games, others): (Vec<_>, Vec<_>) = bases.iter().map(PathBuf::as_path).partition(|base| is_game(base));
    let bundled = games.iter().flat_map(|game| folders_in(&game.join("mods")));
    let known = by_id(bundled.chain(bases.to_vec()));
    let mut search = Search { root, known, has_looked_beside: false, seen: Vec::new(), found: Foundation::default() };
    games.into_iter().chain(others).chain([root]).for_each(|folder| search.visit(folder));
    search.found.folders.retain(|folder| folder != root);
    search.found
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|own| own.path()).collect();
    folders.sort();
    folders
}

fn by_id(folders: impl IntoIterator<Item = PathBuf>) -> BTreeMap<String, PathBuf> {
    folders.into_iter().filter_map(|folder| Some((ModInfo::read(&folder)?.id, folder))).collect()
}

struct Search<'a> {
    root: &'a Path,
    known: BTreeMap<String, PathBuf>,
    has_looked_beside: bool,
    seen: Vec<PathBuf>,
    found: Foundation,
}

impl Search<'_> {
    fn visit(&mut self, folder: &Path) {
        if self.seen.iter().any(|other| other == folder) {
            return;
        }
        self.seen.push(folder.to_owned());
        let dependencies = ModInfo::read(folder).into_iter().flat_map(|info| info.dependencies);
        // The game's folder is a base of its own.
        for id in dependencies.filter(|id| id != GAME_ID) {
            if let Some(needed) = self.locate(id) {
                self.visit(&needed);
            }
        }
        self.found.folders.push(folder.to_owned());
    }

    fn locate(&mut self, id: String) -> Option<PathBuf> {
        // Players keep their mods side by side, and so does the author of one that needs another.
        if !self.known.contains_key(&id) && !std::mem::replace(&mut self.has_looked_beside, true) {
            for (other, folder) in by_id(self.root.parent().map(folders_in).unwrap_or_default()) {
                self.known.entry(other).or_insert(folder);
            }
        }
        if let Some(folder) = self.known.get(&id) {
            return Some(folder.clone());
        }
        let others = self.known.iter().filter(|(_, folder)| *folder != self.root).map(|(other, _)| other.as_str());
        let Some(meant) = suggest::closest(&id, others.chain([GAME_ID])).map(str::to_owned) else {
            self.found.absent.push(id);
            return None;
        };
        let folder = self.known.get(&meant).filter(|_| meant != GAME_ID).cloned();
        self.found.misspelt.push((id, meant));
        folder
    }
}
