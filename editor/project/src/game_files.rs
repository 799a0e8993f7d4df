//! Which files of a mod the game loads. It takes every name that ends in `.json`, in any folder, and no other.

use std::path::{Path, PathBuf};

use crate::mods::ModInfo;
use crate::sources::{MOD_INFO, is_game};
use crate::{Document, Target};

pub(crate) const INTERACTIONS: &str = "mod_interactions";

/// How the game treats a file otherwise than its name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoadingQuirk {
    /// It is hidden, or named as a schema, and the game loads it.
    LoadedThoughHidden,
    /// It lists the findings that a check excuses, and the game loads it.
    LoadedThoughBaseline,
    /// It is for use with a mod that is not there, which only a release that knows such folders respects.
    ForAbsentMod,
    /// Its ending has capitals, so the game passes it by.
    Skipped,
}

impl LoadingQuirk {
    /// `name` is the file's path inside its mod, with forward slashes.
    pub fn of(name: &str, active_mods: &[String]) -> Option<Self> {
        let parts: Vec<_> = name.split('/').collect();
        let is_for_absent_mod =
            |folders: &[&str]| folders[0] == INTERACTIONS && active_mods.iter().all(|id| id != folders[1]);
        if parts[..parts.len() - 1].windows(2).any(is_for_absent_mod) {
            Some(Self::ForAbsentMod)
        } else if parts.iter().any(|part| part.starts_with('.') && *part != "..") || is_schema(name) {
            Some(Self::LoadedThoughHidden)
        } else if !name.ends_with(".json") && name.to_ascii_lowercase().ends_with(".json") {
            Some(Self::Skipped)
        } else {
            None
        }
    }
}

fn is_schema(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".schema.json")
}

/// Leaves the documents that a target reads, or that it should be told it does not.
pub(crate) fn keep_for_target(documents: &mut Vec<Document>, target: Target, is_mod: bool) {
    let is_judged_by_game = is_mod && target != Target::Native;
    documents.retain_mut(|document| match document.loading_quirk {
        Some(LoadingQuirk::LoadedThoughHidden) => is_judged_by_game && document.name.ends_with(".json"),
        Some(LoadingQuirk::ForAbsentMod) => !target.dialect().has_mod_interactions,
        Some(LoadingQuirk::Skipped) if !is_judged_by_game => {
            document.loading_quirk = None;
            true
        }
        None if is_judged_by_game && document.name.ends_with(".json") && document.has_type("baseline") => {
            document.loading_quirk = Some(LoadingQuirk::LoadedThoughBaseline);
            true
        }
        _ => true,
    });
}

/// The folder of the mod or game whose loading a file at this path would be part of. The file need not exist.
pub fn mod_that_would_load(path: &Path) -> Option<PathBuf> {
    if !path.to_string_lossy().ends_with(".json") {
        return None;
    }
    let whole = std::path::absolute(path).ok()?;
    let (existing, real) = whole.ancestors().find_map(|above| Some((above, dunce::canonicalize(above).ok()?)))?;
    let path = real.join(whole.strip_prefix(existing).ok()?);
    let loads_it = |folder: &&Path| {
        if is_game(folder) {
            return ["core", "json"].iter().any(|part| path.starts_with(folder.join(part)));
        }
        let content = ModInfo::read(folder).map(|info| info.path).unwrap_or_default();
        folder.join(MOD_INFO).is_file() && path.starts_with(folder.join(content))
    };
    path.ancestors().skip(1).find(loads_it).map(Path::to_owned)
}
