//! Finds where a folder was, or where it has gone, by the names of its files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The folder in which most of these names are found among some paths, if that is at least half of them.
pub(super) fn folder_holding<'a>(names: &[PathBuf], paths: impl Iterator<Item = &'a Path>) -> Option<PathBuf> {
    let mut by_file_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for name in names {
        by_file_name.entry(name.file_name()).or_default().push(name);
    }
    let mut counts: BTreeMap<&Path, usize> = BTreeMap::new();
    for path in paths {
        for name in by_file_name.get(&path.file_name()).into_iter().flatten().filter(|name| path.ends_with(name)) {
            let folder = path.ancestors().nth(name.iter().count())?;
            *counts.entry(folder).or_default() += 1;
        }
    }
    let (folder, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    (2 * count >= names.len()).then(|| folder.to_owned())
}
