//! The content files of one layer, from the disk or from git, in the game's load order.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use walkdir::WalkDir;

use crate::game_files::{INTERACTIONS, LoadingQuirk};
use crate::other_files::PACKAGES_FOLDER;
use crate::sources::{MOD_INFO, is_content, is_marked, name_in, shown};
use crate::text::FileDefect;
use crate::{Document, Layer};

/// Files differ so much in size that one thread would be left alone with a longer run of them.
pub(crate) const MOST_FILES_PER_TASK: usize = 16;

/// How far the reading of a project has come, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    read: AtomicUsize,
    found: AtomicUsize,
}

impl Progress {
    /// How many have been read, of how many found so far.
    pub fn files(&self) -> (usize, usize) {
        (self.read.load(Ordering::Relaxed), self.found.load(Ordering::Relaxed))
    }
}

/// Files as git has them, or with none, the disk.
#[derive(Default)]
pub(crate) struct Files(pub Option<BTreeMap<PathBuf, Vec<u8>>>);

impl Files {
    pub fn bytes(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        match &self.0 {
            Some(files) => files.get(path).cloned().ok_or_else(|| std::io::ErrorKind::NotFound.into()),
            None => std::fs::read(path),
        }
    }

    /// `shown` is what people call the file at `path`.
    pub fn document(&self, name: String, layer: Layer, path: &Path, shown: PathBuf) -> Document {
        let mut document = match self.0.as_ref().map(|files| files.get(path)) {
            Some(Some(bytes)) => Document::new(name, layer, bytes),
            Some(None) => Document::new(name, layer, b"[]"),
            None => Document::read(name, layer, path),
        };
        document.path = Some(shown);
        document
    }

    /// The documents in some folders of a layer whose own folder is `root`.
    pub fn read_layer(
        &self,
        root: &Path,
        folders: &[PathBuf],
        layer: Layer,
        active_mods: &[String],
        progress: &Progress,
    ) -> Vec<Document> {
        let shown_root = shown(root);
        let read = |(file, file_defect): (PathBuf, Option<FileDefect>)| {
            let mut document = self.document(
                name_in(root, &file),
                layer,
                &file,
                shown_root.join(file.strip_prefix(root).unwrap_or(&file)),
            );
            document.file_defect = file_defect.or(document.file_defect);
            document.loading_quirk = LoadingQuirk::of(&document.name, active_mods);
            progress.read.fetch_add(1, Ordering::Relaxed);
            document
        };
        let is_mod = root.join(MOD_INFO).is_file();
        let files: Vec<_> = folders.iter().flat_map(|folder| self.list(folder, is_mod)).collect();
        progress.found.fetch_add(files.len(), Ordering::Relaxed);
        files.into_par_iter().with_max_len(MOST_FILES_PER_TASK).map(read).collect()
    }

    /// Content files breadth first, and what could not be listed. In a mod, the game finds hidden files and schemas too.
    fn list(&self, folder: &Path, is_mod: bool) -> Vec<(PathBuf, Option<FileDefect>)> {
        let is_plain = !folder.ancestors().any(is_marked);
        let is_loaded = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_hidden = if is_mod { name == ".git" } else { name.starts_with('.') || name == PACKAGES_FOLDER };
            path == folder || !(is_hidden || is_plain && is_marked(path))
        };
        let mut files: Vec<_> = match &self.0 {
            Some(files) => {
                let is_listed = |path: &&PathBuf| {
                    path.starts_with(folder) && path.ancestors().take_while(|above| *above != folder).all(is_loaded)
                };
                files.keys().filter(is_listed).map(|path| (path.clone(), None)).collect()
            }
            None => {
                let file = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
                    Ok(entry) => entry.file_type().is_file().then(|| (entry.into_path(), None)),
                    Err(error) => {
                        let path = error.path().unwrap_or(folder);
                        let file_defect = if is_dangling_link(path) {
                            FileDefect::DanglingLink
                        } else {
                            FileDefect::Unreadable(error.to_string())
                        };
                        Some((path.to_owned(), Some(file_defect)))
                    }
                };
                WalkDir::new(folder)
                    .follow_links(true)
                    .into_iter()
                    .filter_entry(|entry| is_loaded(entry.path()))
                    .filter_map(file)
                    .collect()
            }
        };
        let is_wanted = |name: &str| is_content(name) || is_mod && name.ends_with(".json");
        let is_shown = |file: &Path| !name_in(folder, file).split('/').any(|part| part.starts_with('.'));
        files.retain(|(file, file_defect)| match file_defect {
            None => is_wanted(&file.to_string_lossy()),
            // Text editors mark a file as open with a hidden link to nothing.
            Some(FileDefect::DanglingLink) => is_wanted(&file.to_string_lossy()) && is_shown(file),
            Some(_) => is_wanted(&file.to_string_lossy()) || is_shown(file),
        });
        files.sort_by_cached_key(|(file, _)| {
            // This sorts as the parts do, and is much quicker to compare.
            let parts: Vec<_> = file.iter().map(OsStr::as_encoded_bytes).collect();
            (parts.contains(&INTERACTIONS.as_bytes()), parts.len(), parts.join(&0))
        });
        files
    }
}

fn is_dangling_link(path: &Path) -> bool {
    path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists)
}
