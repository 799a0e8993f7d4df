//! A mod's `modinfo.json`, and the mods that it needs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::sources::{MOD_INFO, is_game};
use crate::{Document, Kind, Layer, each};

pub(crate) struct ModInfo {
    pub id: String,
    dependencies: Vec<String>,
    /// Its content's folder: empty, or a relative path that ends in a slash.
    pub folder: String,
}

impl ModInfo {
    pub fn read(folder: &Path) -> Option<Self> {
        let document = Document::read(String::new(), Layer::Project, &folder.join(MOD_INFO));
        let record = &document.entries.iter().find(|entry| entry.record.kind == Some(Kind::ModInfo))?.record;
        let path = record.value["path"].as_str().filter(|path| !path.is_empty());
        Some(Self {
            id: record.id.clone()?,
            dependencies: each(&record.value["dependencies"])
                .iter()
                .filter_map(|id| Some(id.as_str()?.to_owned()))
                .collect(),
            folder: path.map(|path| format!("{}/", path.trim_end_matches('/'))).unwrap_or_default(),
        })
    }
}

/// The base folders with the mods that they and the project need, dependencies first; and the
/// mods that are needed but nowhere to be found.
pub(crate) fn with_dependencies(root: &Path, bases: &[PathBuf]) -> (Vec<PathBuf>, Vec<String>) {
    let games = bases.iter().filter(|base| is_game(base));
    let bundled = games
        .flat_map(|game| std::fs::read_dir(game.join("mods")).into_iter().flatten().flatten())
        .map(|entry| entry.path());
    let mods: HashMap<_, _> =
        bundled.chain(bases.to_vec()).filter_map(|folder| Some((ModInfo::read(&folder)?.id, folder))).collect();

    fn visit(
        folder: &Path,
        mods: &HashMap<String, PathBuf>,
        seen: &mut Vec<PathBuf>,
        found: &mut (Vec<PathBuf>, Vec<String>),
    ) {
        if seen.iter().any(|other| other == folder) {
            return;
        }
        seen.push(folder.to_owned());
        // `dda` is the game itself, whose folder is a base of its own.
        for id in ModInfo::read(folder).into_iter().flat_map(|info| info.dependencies).filter(|id| id != "dda") {
            match mods.get(&id) {
                Some(needed) => visit(needed, mods, seen, found),
                None => found.1.push(format!("the mod `{id}`")),
            }
        }
        found.0.push(folder.to_owned());
    }

    let (mut seen, mut found) = (Vec::new(), (Vec::new(), Vec::new()));
    let (games, others): (Vec<_>, Vec<_>) = bases.iter().map(PathBuf::as_path).partition(|base| is_game(base));
    games.into_iter().chain(others).chain([root]).for_each(|folder| visit(folder, &mods, &mut seen, &mut found));
    found.0.retain(|folder| folder != root);
    found
}
