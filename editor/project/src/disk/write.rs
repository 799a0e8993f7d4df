//! Replaces one file, whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[cfg(not(windows))]
use atomic_write_file::AtomicWriteFile as StagedFile;

use super::SaveError;
#[cfg(windows)]
use super::staged_on_windows::StagedFile;
use crate::sources::{is_content, is_marked};
use crate::{Document, Layer, config, mod_that_would_load};

/// New contents that are on the disk already, and wait to take a file's place.
pub(super) struct Replacement {
    /// The file itself, with any symbolic links on the way followed.
    pub real_path: PathBuf,
    staged: StagedFile,
    /// Set for a file with several names, which a swap would split into two files.
    in_place: Option<InPlaceOverwrite>,
}

struct InPlaceOverwrite {
    /// Holds the new contents while the file is being overwritten, in case that is cut short.
    spare_path: PathBuf,
    bytes: Vec<u8>,
}

impl Replacement {
    pub fn stage(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // Swapping a file in would replace a link to it, and would get round its being read-only.
        let real_path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let metadata = real_path.metadata().ok();
        if metadata.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        if let Some(folder) = real_path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let in_place = metadata
            .filter(has_several_names)
            .map(|_| InPlaceOverwrite { spare_path: real_path.with_added_extension("saving"), bytes: bytes.to_vec() });
        let mut staged = StagedFile::open(in_place.as_ref().map_or(&real_path, |in_place| &in_place.spare_path))?;
        staged.write_all(bytes)?;
        Ok(Self { real_path, staged, in_place })
    }

    pub fn commit(self) -> io::Result<()> {
        self.staged.commit()?;
        let Some(InPlaceOverwrite { spare_path, bytes }) = self.in_place else { return Ok(()) };
        overwrite(&self.real_path, &bytes).map_err(|cause| {
            io::Error::new(cause.kind(), format!("{cause}; the new text is in {}", spare_path.display()))
        })?;
        std::fs::remove_file(spare_path)
    }
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
fn has_several_names(metadata: &std::fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_several_names(_: &std::fs::Metadata) -> bool {
    false
}

pub(super) fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    move |source| SaveError::Unwritable { path: path.to_owned(), source }
}

/// Replaces a file whole or not at all, keeping its permissions and any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    Replacement::stage(path, bytes).and_then(Replacement::commit).map_err(unwritable(path))
}

/// Like [`write_whole`], for a file that is not content. It must not replace any, nor lie where the game would load it.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    if would_replace_content(path, bytes) {
        return Err(SaveError::WouldReplaceContent(path.to_owned()));
    }
    match mod_that_would_load(path) {
        Some(mod_folder) => Err(SaveError::WouldStopGame { path: path.to_owned(), mod_folder }),
        None if would_pass_for_content(path, bytes) => Err(SaveError::NamedAsContent(path.to_owned())),
        None => write_whole(path, bytes),
    }
}

/// Whether a project would try to load the file, though it is not JSON.
fn would_pass_for_content(path: &Path, bytes: &[u8]) -> bool {
    let is_in_project = std::path::absolute(path).is_ok_and(|whole| whole.ancestors().skip(1).any(is_marked));
    is_in_project && is_content(&path.to_string_lossy()) && !bytes.starts_with(b"{")
}

/// It goes by what the file holds as well as by its name, since a link can give content any name.
fn would_replace_content(path: &Path, bytes: &[u8]) -> bool {
    let Some(real_path) = dunce::canonicalize(path).ok().filter(|real_path| real_path.is_file()) else { return false };
    let name = real_path.file_name().unwrap_or_default().to_string_lossy();
    let old = Document::read(String::new(), Layer::Project, &real_path);
    let new = Document::new(String::new(), Layer::Project, bytes);
    let first_character = |document: &Document| document.text().trim_start().chars().next();
    let has_records = old.entries.iter().any(|entry| entry.record.kind.is_some());
    let is_json_name = is_content(&name) || name.ends_with(".json");
    let is_list = first_character(&old) == Some('[');
    let is_of_other_format = first_character(&old).is_some() && first_character(&old) != first_character(&new);
    let may_be_content = is_json_name && (is_list || is_of_other_format || !old.is_whole());
    name == config::FILE_NAME || has_records || may_be_content
}

/// Writes a new file beside another, with a label added to its name, and returns its path.
pub(super) fn write_beside(path: &Path, label: &str, bytes: &[u8]) -> Result<PathBuf, SaveError> {
    let labels = std::iter::once(label.to_owned()).chain((2..).map(|number| format!("{label}-{number}")));
    let mut copies = labels.map(|label| path.with_added_extension(label));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    write_whole(&copy, bytes)?;
    Ok(copy)
}
