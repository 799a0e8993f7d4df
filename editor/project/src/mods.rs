//! A mod's `modinfo.json`, and the mods that it needs.

use std::cell::OnceCell;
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
        let dependencies = each(&record.value()["dependencies"]).iter().filter_map(|id| id.as_str());
        let path = record.value()["path"].as_str().unwrap_or_default();
        let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
        Some(Self {
            id: record.id.clone().unwrap_or_default(),
            dependencies: dependencies.map(str::to_owned).collect(),
            path: parts.join("/"),
        })
    }
}

/// The folders that a project is built on.
#[derive(Debug, Default)]
pub(crate) struct BaseFolders {
    /// The bases, and the mods that they and the project need. Each comes after those that it needs.
    pub folders: Vec<PathBuf>,
    pub unknown: Vec<UnknownDependency>,
}

/// The id of a mod that is needed and nowhere to be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnknownDependency {
    pub id: String,
    /// A mod that is there, and whose id is a slip away.
    pub meant: Option<String>,
    /// Whether that mod is the game's or a base, and so was loaded in its place. The mods that merely lie beside this
    /// one are often an author's own series, whose ids are alike on purpose.
    pub is_misspelt: bool,
}

pub(crate) fn find_base_folders(root: &Path, bases: &[PathBuf]) -> BaseFolders {
    let (games, others): (Vec<_>, Vec<_>) = bases.iter().map(PathBuf::as_path).partition(|base| is_game(base));
    let bundled = games.iter().flat_map(|game| folders_in(&game.join("mods")));
    let known = by_id(bundled.chain(bases.to_vec()));
    let mut search =
        DependencySearch { root, known, beside: OnceCell::new(), seen: Vec::new(), found: BaseFolders::default() };
    for folder in games.into_iter().chain(others).chain([root]) {
        search.visit(folder);
    }
    search.found.folders.retain(|folder| folder != root);
    search.found
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.sort();
    folders
}

fn by_id(folders: impl IntoIterator<Item = PathBuf>) -> BTreeMap<String, PathBuf> {
    folders.into_iter().filter_map(|folder| Some((ModInfo::read(&folder)?.id, folder))).collect()
}

struct DependencySearch<'a> {
    root: &'a Path,
    known: BTreeMap<String, PathBuf>,
    beside: OnceCell<BTreeMap<String, PathBuf>>,
    seen: Vec<PathBuf>,
    found: BaseFolders,
}

impl DependencySearch<'_> {
    fn visit(&mut self, folder: &Path) {
        if self.seen.iter().any(|seen| seen == folder) {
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
        if let Some(folder) = self.known.get(&id) {
            return Some(folder.clone());
        }
        // Players keep their mods side by side, and so does the author of one that needs another.
        let beside = self.beside.get_or_init(|| by_id(self.root.parent().map(folders_in).unwrap_or_default()));
        if let Some(folder) = beside.get(&id) {
            return Some(folder.clone());
        }
        let closest_among = |mods: &BTreeMap<String, PathBuf>| {
            let others = mods.iter().filter(|(_, folder)| *folder != self.root).map(|(mod_id, _)| mod_id.as_str());
            suggest::closest(&id, others.chain([GAME_ID])).map(str::to_owned)
        };
        let known = closest_among(&self.known);
        let folder = known.as_ref().filter(|meant| *meant != GAME_ID).and_then(|meant| self.known.get(meant)).cloned();
        let is_misspelt = known.is_some();
        let meant = known.or_else(|| closest_among(beside));
        self.found.unknown.push(UnknownDependency { id, meant, is_misspelt });
        folder
    }
}
