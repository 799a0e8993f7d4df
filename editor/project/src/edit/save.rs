//! Writes changed files, each whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use thiserror::Error;

use crate::{Document, Layer, Project, built_in, config};

#[derive(Debug, Error)]
pub enum SaveError {
    #[error("The project has no folder yet")]
    NoFolder,
    #[error("Cannot write {}: {source}", path.display())]
    Unwritable { path: PathBuf, source: io::Error },
    #[error("{} has changed on disk since it was opened, so it was not overwritten", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error("{} already exists; choose an empty folder", .0.display())]
    Occupied(PathBuf),
}

impl Project {
    /// Writes every changed file, and returns how many there were. What fails stays unsaved.
    pub fn save(&mut self) -> Result<usize, SaveError> {
        self.write_changed(false)
    }

    /// Like [`Project::save`], but replaces files that have changed on disk too.
    pub fn save_overwriting(&mut self) -> Result<usize, SaveError> {
        self.write_changed(true)
    }

    fn write_changed(&mut self, overwrites: bool) -> Result<usize, SaveError> {
        self.history.end_gesture();
        let changed: Vec<_> = self.sources.documents.iter_mut().filter(|document| document.is_unsaved()).collect();
        for document in changed.iter().filter(|_| !overwrites) {
            let path = document.path.as_deref().ok_or(SaveError::NoFolder)?;
            let seen = document.saved_text().map(|text| document.on_disk(text).into_bytes());
            if std::fs::read(path).is_ok_and(|bytes| Some(bytes) != seen) {
                return Err(SaveError::ChangedOnDisk(path.to_owned()));
            }
        }
        changed.into_iter().try_fold(0, |count, document| write_document(document).map(|()| count + 1))
    }

    /// Gives a project that has no folder yet a home, and writes all of it there.
    pub fn save_into(&mut self, folder: &Path) -> Result<usize, SaveError> {
        let settings = built_in::starter_files().into_iter().find(|(name, _)| name == config::FILE_NAME);
        let own = self.sources.documents.iter().filter(|document| document.layer == Layer::Project);
        let names = own.map(|document| document.name.as_str()).chain([config::FILE_NAME]);
        if let Some(taken) = names.map(|name| folder.join(name)).find(|path| path.exists()) {
            return Err(SaveError::Occupied(taken));
        }
        write(&folder.join(config::FILE_NAME), settings.map(|(_, bytes)| bytes).unwrap_or_default())?;
        self.history.end_gesture();
        let mut documents = self.sources.documents.clone();
        let mut count = 1;
        for document in documents.iter_mut().filter(|document| document.layer == Layer::Project) {
            document.path = Some(folder.join(&document.name));
            write_document(document)?;
            count += 1;
        }
        (self.sources.documents, self.sources.root) = (documents, Some(folder.to_owned()));
        self.refresh();
        Ok(count)
    }
}

fn write_document(document: &mut Document) -> Result<(), SaveError> {
    write(document.path.as_deref().ok_or(SaveError::NoFolder)?, document.on_disk(document.text()).as_bytes())?;
    document.mark_saved();
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let attempt = || {
        // Swapping a file in would replace a link to it, and would get round its being read-only.
        let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if real.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        real.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(real)?;
        file.write_all(bytes)?;
        file.commit()
    };
    attempt().map_err(|source| SaveError::Unwritable { path: path.to_owned(), source })
}
