//! Which folders the commit hook checks.
//!
//! They are kept in the repository's own git settings, and not in the hook. A hook may serve many repositories, or be
//! committed for a whole team, so it must name no folder and no machine's path.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::moves::folder_holding;
use super::{GitError, Repository};
use crate::other_files::has_well_known_name;
use crate::sources::{is_content, is_read, name_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuardedFolder {
    /// From the top of the work tree, as in `./content`.
    pub name: String,
    /// From that folder, so that it holds when the folder moves.
    pub baseline: Option<String>,
}

impl Repository {
    /// The setting that tells the hook where this program is.
    pub const PROGRAM_KEY: &str = "proofhouse.program";

    /// What [`GuardedFolder::name`] is for a folder of the work tree.
    pub fn name_of(&self, folder: &Path) -> String {
        let real = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        format!("./{}", name_in(&self.top, &real))
    }

    pub fn guarded_folders(&self) -> Result<Vec<GuardedFolder>, GitError> {
        let of_setting = |setting: &String| {
            let (key, baseline) = setting.split_once('\n')?;
            let name = key.strip_prefix("proofhouse.")?.strip_suffix(".baseline")?;
            Some(GuardedFolder {
                name: name.into(),
                baseline: Some(baseline.to_owned()).filter(|path| !path.is_empty()),
            })
        };
        Ok(self.list(&["config", "--local", "--list", "-z"])?.iter().filter_map(of_setting).collect())
    }

    pub fn guard(&self, folder: &GuardedFolder) -> Result<(), GitError> {
        self.set(&format!("proofhouse.{}.baseline", folder.name), folder.baseline.as_deref().unwrap_or_default())
    }

    pub fn name_program(&self, program: &Path) -> Result<(), GitError> {
        self.set(Self::PROGRAM_KEY, &program.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn set(&self, key: &str, value: &str) -> Result<(), GitError> {
        self.line(&["config", "--local", "--", key, value]).map(drop)
    }

    /// A file's contents in the commit under way. None if git does not track it.
    pub fn staged_bytes(&self, file: &Path) -> Option<Vec<u8>> {
        let name = self.name_of(file);
        self.run(&["cat-file", "blob", &format!(":{name}")], b"").ok()
    }

    pub fn stop_guarding(&self, folder: &GuardedFolder) -> Result<(), GitError> {
        self.line(&["config", "--local", "--remove-section", &format!("proofhouse.{}", folder.name)])?;
        if self.guarded_folders()?.is_empty() {
            // It is gone already if someone has edited the settings by hand.
            let _ = self.line(&["config", "--local", "--remove-section", "proofhouse"]);
        }
        Ok(())
    }

    /// Whether the commit under way changes nothing that a check of these folders could read.
    pub fn leaves_content_alone(&self, folders: &[GuardedFolder]) -> Result<bool, GitError> {
        // Each change is a line with the old and the new mode, and then its file's name.
        let listing = self.list(&["diff", "--cached", "--raw", "--no-renames", "--ignore-submodules=none", "-z"])?;
        let baselines: Vec<_> =
            folders.iter().filter_map(|folder| Path::new(folder.baseline.as_ref()?).file_name()).collect();
        let could_matter = |[modes, name]: &[String; 2]| {
            let file_name = Path::new(name).file_name().unwrap_or_default();
            let is_link_or_submodule = modes.split([':', ' ']).any(|mode| ["120000", "160000"].contains(&mode));
            is_link_or_submodule || is_read(&file_name.to_string_lossy()) || baselines.contains(&file_name)
        };
        if listing.as_chunks().0.iter().any(could_matter) {
            return Ok(false);
        }
        // Through a link, a file of any name can be content.
        let is_linked_content = |entry: &String| entry.starts_with("120000") && is_read(entry);
        if self.list(&["ls-files", "--stage", "-z"])?.iter().any(is_linked_content) {
            return Ok(false);
        }
        // Someone who runs the hook by hand with nothing staged wants to know how things stand.
        Ok(!listing.is_empty() || super::is_committing())
    }

    /// The content files among those that a git command lists.
    fn content_listed_by(&self, arguments: &[&str]) -> Result<Vec<PathBuf>, GitError> {
        let mut names = self.list(arguments)?;
        names.retain(|name| is_content(name) && !has_well_known_name(Path::new(name)));
        Ok(names.iter().map(|name| self.top.join(name)).collect())
    }

    pub fn has_staged_content_in(&self, folder: &Path) -> Result<bool, GitError> {
        Ok(self.content_listed_by(&["ls-files", "-z"])?.iter().any(|file| file.starts_with(folder)))
    }

    /// Where a guarded folder is in the commit under way. If it holds no content any more, its files are followed to
    /// where they were moved. None if they are nowhere.
    pub fn staged_place(&self, folder: &GuardedFolder) -> Result<Option<PathBuf>, GitError> {
        let place: PathBuf = self.top.join(&folder.name).components().collect();
        let staged = self.content_listed_by(&["ls-files", "-z"])?;
        let stays = place.is_dir().then(|| place.clone());
        if staged.iter().any(|file| file.starts_with(&place)) || self.commit("HEAD").is_err() {
            return Ok(stays);
        }
        let last_change = self.line(&["rev-list", "-1", "HEAD", "--", &folder.name])?;
        // The move is part of this commit, or was the last change to the folder.
        for revision in ["HEAD".to_owned(), format!("{last_change}^")] {
            let Ok(commit) = self.commit(&revision) else { continue };
            let earlier: HashSet<_> =
                self.content_listed_by(&["ls-tree", "-r", "-z", "--name-only", &commit])?.into_iter().collect();
            let names: Vec<_> =
                earlier.iter().filter_map(|file| Some(file.strip_prefix(&place).ok()?.into())).collect();
            let new_files = staged.iter().filter(|file| !earlier.contains(*file));
            if let Some(moved) = folder_holding(&names, new_files.map(PathBuf::as_path)) {
                return Ok(moved.is_dir().then_some(moved));
            }
        }
        Ok(stays)
    }
}
