//! Takes in what others have done to the files, without losing unsaved edits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::merge::{Merged, merge};
use super::write::write_beside;
use super::{Conflict, SaveError};
use crate::analysis::Analysis;
use crate::sources::{self, Sources};
use crate::text::Splice;
use crate::{Document, Layer, OpenError, Project, mod_that_would_load};

/// The files as they were on disk at some moment.
#[derive(Debug)]
pub struct DiskSnapshot {
    sources: Sources,
    /// How often the project had been saved by then.
    saves: u64,
}

#[derive(Debug, Default)]
pub struct ReloadOutcome {
    /// The files that were reloaded or merged.
    pub files: Vec<String>,
    /// A file that has any of these is left as it was, until they are handed back decided.
    pub conflicts: Vec<Conflict>,
    /// Where the other version was put, for each file that could not be merged and was chosen whole.
    pub copies: Vec<PathBuf>,
}

impl Project {
    /// The folders that the project and its bases are read from.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.root().into_iter().chain(self.sources.base_folders.iter().map(PathBuf::as_path))
    }

    /// Whether a change at this path could be news, and not a save of our own or a file of no concern.
    pub fn may_have_changed(&self, path: &Path) -> bool {
        let Some(inside) = self.folders().find_map(|folder| path.strip_prefix(folder).ok()) else { return false };
        let name = inside.to_string_lossy();
        let shown = sources::shown(path);
        let holds_document = |document: &Document| document.path.as_ref().is_some_and(|file| file.starts_with(&shown));
        match self.documents().iter().find(|document| document.path.as_ref() == Some(&shown)) {
            Some(document) => std::fs::read(path).ok() != document.saved_bytes(),
            None if inside.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) => {
                !inside.starts_with(".git") && mod_that_would_load(path).is_some()
            }
            None => sources::is_read(&name) || path.is_dir() || self.documents().iter().any(holds_document),
        }
    }

    /// Work for any thread, whose result goes to [`Project::reload_from`]. None if there is no folder yet.
    pub fn reader(&self) -> Option<impl FnOnce() -> Result<DiskSnapshot, OpenError> + Send + use<>> {
        let root = self.root()?.to_owned();
        let saves = self.saves;
        let paths = self.sources.opened.clone();
        let options = self.options().clone();
        Some(move || Ok(DiskSnapshot { sources: Sources::read(sources::real(&root)?, &paths, &options)?, saves }))
    }

    /// Reads the files and reloads from them at once. `decided` are conflicts with the designer's choices.
    pub fn read_again(&mut self, decided: &[Conflict]) -> Result<ReloadOutcome, OpenError> {
        let Some(snapshot) = self.reader().map(|read| read()).transpose()? else { return Ok(ReloadOutcome::default()) };
        Ok(self.reload_from(snapshot, decided).unwrap_or_default())
    }

    /// Reloads and merges, as one undo step. None if a save has made the snapshot stale.
    pub fn reload_from(&mut self, snapshot: DiskSnapshot, decided: &[Conflict]) -> Option<ReloadOutcome> {
        let DiskSnapshot { sources: mut fresh, saves } = snapshot;
        if saves != self.saves {
            return None;
        }
        let is_read_alike = self.sources.is_read_like(&fresh);
        let old = std::mem::take(&mut self.sources.documents).into_iter().enumerate();
        let mut old: HashMap<_, _> =
            old.map(|(place, mine)| ((mine.layer, mine.name.clone()), (place, mine))).collect();
        let mut on_disk: Vec<_> = fresh
            .documents
            .drain(..)
            .map(|theirs| (old.remove(&(theirs.layer, theirs.name.clone())), theirs))
            .collect();
        let mut gone: Vec<_> = old.into_values().collect();
        gone.sort_by_key(|(place, _)| *place);

        let mut reload_outcome = ReloadOutcome::default();
        let mut places = HashMap::new();
        let mut undo = Vec::new();
        for (place, mine) in gone {
            match mine.layer {
                // It stays, empty, so that the history still has a document to work on.
                Layer::Project => on_disk.push((Some((place, mine.clone())), mine.emptied())),
                _ => reload_outcome.files.push(mine.name),
            }
        }
        let mut keeps_history = true;
        for (new_place, (mine, theirs)) in on_disk.into_iter().enumerate() {
            if let Some((old_place, _)) = &mine {
                places.insert(*old_place, new_place);
            }
            let mut document = match mine.map(|(_, mine)| mine) {
                Some(mine) if mine.has_seen(&theirs) => mine,
                Some(mut mine) if mine.layer == Layer::Project => {
                    // Undoing across text that was not read whole would write a mangled file.
                    keeps_history &= mine.is_whole() && theirs.is_whole();
                    if let Some(splice) = reload_outcome.merge_from_disk(&mut mine, &theirs, decided) {
                        undo.push((new_place, splice));
                    }
                    mine
                }
                _ => {
                    reload_outcome.files.push(theirs.name.clone());
                    theirs.clone()
                }
            };
            document.target = theirs.target;
            document.extra = theirs.extra;
            fresh.documents.push(document);
        }
        fresh.simulated_findings = std::mem::take(&mut self.sources.simulated_findings);
        let has_news = !reload_outcome.files.is_empty() || fresh.settings != self.sources.settings || !is_read_alike;
        let has_moved = places.iter().any(|(old, new)| old != new);
        self.sources = fresh;
        self.history.renumber(&places);
        self.history.push(undo, None, None, None);
        if !keeps_history {
            self.history = Default::default();
        }
        if !is_read_alike {
            self.analysis = Analysis::default();
        }
        if has_news || has_moved {
            self.analysis.forget_places();
            self.refresh();
        }
        self.follow_renamed_rule_set();
        Some(reload_outcome)
    }
}

impl ReloadOutcome {
    /// Merges what is on disk into a document, and returns the splice that takes that back.
    pub(super) fn merge_from_disk(
        &mut self,
        mine: &mut Document,
        theirs: &Document,
        decided: &[Conflict],
    ) -> Option<Splice> {
        let base = Document::new(String::new(), mine.layer, mine.saved_text().unwrap_or(Document::EMPTY).as_bytes());
        let text = match merge([&base, mine, theirs], decided) {
            Ok(Merged::Both(text)) => text,
            Ok(Merged::OnlyMine) => {
                self.put_aside(theirs, "from-disk", decided)?;
                mine.text().to_owned()
            }
            Ok(Merged::OnlyTheirs) => {
                self.put_aside(mine, "mine", decided)?;
                theirs.text().to_owned()
            }
            Err(open_conflicts) => {
                self.conflicts.extend(open_conflicts);
                return None;
            }
        };
        let undo = mine.replace_text(text);
        mine.note_seen(theirs);
        self.files.push(mine.name.clone());
        undo
    }

    /// Keeps the version that was not chosen. If that fails, its conflict is open again.
    fn put_aside(&mut self, version: &Document, label: &str, decided: &[Conflict]) -> Option<()> {
        let copy = version.path.as_deref().ok_or(SaveError::NoFolder).and_then(|path| {
            // Text that was not read whole is no true copy of its file.
            let bytes = if version.is_whole() { Ok(version.bytes()) } else { std::fs::read(path) };
            write_beside(path, label, &bytes.map_err(|source| SaveError::Unwritable { path: path.into(), source })?)
        });
        match copy {
            Ok(copy) => {
                self.copies.push(copy);
                Some(())
            }
            Err(cause) => {
                for conflict in decided.iter().filter(|conflict| conflict.file == version.name) {
                    self.conflicts.push(Conflict { cause: format!("{cause}."), ..conflict.clone() });
                }
                None
            }
        }
    }
}
