//! One content file. Its text is the only truth; its records are derived from it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::skim::Eagerness;
use super::{Record, Splice, Tree, scan, skim};
use crate::Target;
use crate::finding::RawFinding;
use crate::game_files::LoadingQuirk;
use crate::schema::Extra;

pub(crate) const MOST_FILE_BYTES: u64 = 64 << 20;
const BOM: char = '\u{feff}';

/// Where a document comes from, in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    BuiltIn,
    /// A read-only game or mod, counted from the lowest.
    Base(usize),
    Project,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub span: Range<usize>,
    pub record: Arc<Record>,
}

/// Why a file's text cannot be saved back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileDefect {
    Unreadable(String),
    /// A symbolic link to a file that is not there.
    DanglingLink,
    TooLarge(u64),
    /// The offset of the first byte that is not UTF-8.
    NotUtf8(usize),
    Utf16,
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Relative to its layer's folder, with forward slashes.
    pub name: String,
    /// None until it has a home on disk.
    pub path: Option<PathBuf>,
    pub layer: Layer,
    pub target: Target,
    pub(crate) extra: Option<Arc<Extra>>,
    /// Set if the game and a reader would disagree on whether the file is content.
    pub(crate) loading_quirk: Option<LoadingQuirk>,
    pub entries: Vec<Entry>,
    /// Whether every record parses, with no key twice. It is kept because each unknown id in a sheet asks.
    has_sound_records: bool,
    text: Arc<str>,
    /// The text on disk when it was last read or written; none for a file that is not there yet.
    saved: Option<Arc<str>>,
    /// The text with comments blanked, if it has any.
    blanked: Option<Arc<str>>,
    pub(crate) has_bom: bool,
    pub(crate) file_defect: Option<FileDefect>,
    pub(crate) first_comment: Option<usize>,
    pub(crate) first_raw_tab: Option<usize>,
    pub(crate) syntax: Vec<RawFinding>,
}

impl Document {
    /// The text of a file that Proofhouse starts.
    pub(crate) const EMPTY: &str = "[\n]\n";

    pub(crate) fn new(name: String, layer: Layer, bytes: &[u8]) -> Self {
        let whole = str::from_utf8(bytes);
        let text = whole.map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        let body = text.strip_prefix(BOM).unwrap_or(&text);
        let bom_bytes = text.len() - body.len();
        let mut document = Self {
            name,
            path: None,
            layer,
            target: Target::Native,
            extra: None,
            loading_quirk: None,
            entries: Vec::new(),
            has_sound_records: true,
            text: body.into(),
            saved: None,
            blanked: None,
            has_bom: bom_bytes > 0,
            file_defect: match whole {
                // Every file has a bracket or a brace near its start, and UTF-16 writes that with a zero byte.
                _ if bytes.iter().take(4).any(|byte| *byte == 0) && bytes.iter().any(|byte| *byte != 0) => {
                    Some(FileDefect::Utf16)
                }
                Err(error) => Some(FileDefect::NotUtf8(error.valid_up_to() - bom_bytes)),
                Ok(_) => None,
            },
            first_comment: None,
            first_raw_tab: None,
            syntax: Vec::new(),
        };
        let eagerness = if matches!(layer, Layer::Base(_)) { Eagerness::None } else { Eagerness::Unabridged };
        document.skim(&HashMap::new(), eagerness);
        document.mark_saved();
        document
    }

    pub(crate) fn read(name: String, layer: Layer, path: &Path) -> Self {
        let document = match read_within_limit(path) {
            Ok(bytes) => Self::new(name, layer, &bytes),
            Err(file_defect) => Self { file_defect: Some(file_defect), ..Self::new(name, layer, b"[]") },
        };
        Self { path: Some(path.to_owned()), ..document }
    }

    /// The same file with no records, and not on disk.
    pub(crate) fn emptied(self) -> Self {
        let Self { name, path, layer, target, extra, .. } = self;
        Self { path, target, extra, saved: None, ..Self::new(name, layer, Self::EMPTY.as_bytes()) }
    }

    pub(crate) fn shared_text(&self) -> &Arc<str> {
        &self.text
    }

    /// Whether all of it parses, with no key twice.
    pub(crate) fn is_valid(&self) -> bool {
        self.is_whole() && self.syntax.is_empty() && self.has_sound_records
    }

    /// Why it is not valid, as the rest of a sentence about it.
    pub fn defect(&self) -> Option<String> {
        if self.is_valid() {
            return None;
        }
        let of_entry = |entry: &Entry| {
            // Finding a line takes a pass over the text, which sound records are spared.
            let broken = || format!("is not valid JSON in the record at line {}", self.line_at(entry.span.start));
            let repeated =
                self.repeated_key(entry).map(|(key, line)| format!("has the key `{key}` twice, on line {line}"));
            repeated.or_else(|| entry.record.is_broken().then(broken))
        };
        match (&self.file_defect, self.first_conflict_marker()) {
            (Some(FileDefect::Unreadable(cause)), _) => Some(format!("cannot be read: {cause}")),
            (Some(FileDefect::DanglingLink), _) => Some("is a link to a file that is not there".into()),
            (Some(FileDefect::TooLarge(_)), _) => Some(format!("is over the limit of {} MiB", MOST_FILE_BYTES >> 20)),
            (Some(FileDefect::NotUtf8(at)), _) => {
                Some(format!("is not saved as UTF-8, as line {} shows", self.line_at(*at)))
            }
            (Some(FileDefect::Utf16), _) => Some("is saved as UTF-16, and not as UTF-8".into()),
            (None, Some(at)) => {
                Some(format!("has the conflict markers of a git merge, from line {}", self.line_at(at)))
            }
            (None, None) => self.entries.iter().find_map(of_entry).or_else(|| {
                let at = self.syntax.first()?.span.as_ref()?.start;
                Some(format!("is not valid JSON at line {}", self.line_at(at)))
            }),
        }
    }

    /// The first key that a record gives a second time, and the line on which it does.
    pub(crate) fn repeated_key(&self, entry: &Entry) -> Option<(String, usize)> {
        if !entry.record.has_repeated_key {
            return None;
        }
        let tree = Tree::parse(&self.parsed_text()[entry.span.clone()])?;
        let (_, key, span) = tree.repeated_keys().into_iter().next()?;
        Some((key, self.line_at(entry.span.start + span.start)))
    }

    /// The offset of the line with which git opens a conflict.
    pub(crate) fn first_conflict_marker(&self) -> Option<usize> {
        let is_parsed = self.syntax.is_empty() && self.entries.iter().all(|entry| !entry.record.is_broken());
        let searched = if is_parsed { "" } else { self.text() };
        let mut markers = searched.match_indices("<<<<<<<").map(|(at, _)| at);
        markers.find(|at| *at == 0 || self.text[..*at].ends_with('\n'))
    }

    /// All that a record says, even of a kind that is kept only in part. None if it does not parse.
    pub(crate) fn whole_value(&self, entry: usize) -> Option<Cow<'_, Value>> {
        let Entry { span, record } = &self.entries[entry];
        if record.is_broken() {
            None
        } else if record.is_kept_whole() {
            Some(Cow::Borrowed(record.value()))
        } else {
            serde_json::from_str(&self.parsed_text()[span.clone()]).ok().map(Cow::Owned)
        }
    }

    pub(crate) fn has_type(&self, type_name: &str) -> bool {
        self.entries.iter().any(|entry| entry.record.type_name == type_name)
    }

    /// Whether it is hidden, a schema or a baseline, and so is no content though it lies among some.
    pub fn is_stray(&self) -> bool {
        self.loading_quirk == Some(LoadingQuirk::LoadedThoughHidden) || self.has_type("baseline")
    }

    /// The bytes of all its comments.
    pub(crate) fn comments(&self) -> Vec<u8> {
        let pairs = self.text.bytes().zip(self.blanked.iter().flat_map(|blanked| blanked.bytes()));
        pairs.filter(|(byte, blanked)| byte != blanked).map(|(byte, _)| byte).collect()
    }

    /// Without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as the parser reads it. Offsets are the same as in [`Document::text`].
    pub(crate) fn parsed_text(&self) -> &str {
        self.blanked.as_deref().unwrap_or(&self.text)
    }

    /// The line of an offset, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
    }

    /// Whether the text is all that the file holds, so that writing it back loses nothing.
    pub fn is_whole(&self) -> bool {
        self.file_defect.is_none()
    }

    pub fn saved_text(&self) -> Option<&str> {
        self.saved.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        match &self.saved {
            Some(saved) => !Arc::ptr_eq(saved, &self.text) && *saved != self.text,
            None => &*self.text != Self::EMPTY,
        }
    }

    /// What people call the file: its path if it has one.
    pub fn shown_path(&self) -> String {
        self.path.as_ref().map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.saved.is_some()
    }

    /// What a save writes.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.with_bom(&self.text)
    }

    pub(crate) fn saved_bytes(&self) -> Option<Vec<u8>> {
        self.saved.as_deref().map(|saved| self.with_bom(saved))
    }

    fn with_bom(&self, text: &str) -> Vec<u8> {
        if self.has_bom { format!("{BOM}{text}").into() } else { text.into() }
    }

    /// Whether a fresh reading of the file holds no news.
    pub(crate) fn has_seen(&self, on_disk: &Self) -> bool {
        let is_defect_known = self.file_defect == on_disk.file_defect || self.is_unsaved();
        self.saved == on_disk.saved && self.has_bom == on_disk.has_bom && is_defect_known
    }

    pub(crate) fn note_seen(&mut self, on_disk: &Self) {
        self.saved = on_disk.saved.clone();
        self.has_bom = on_disk.has_bom;
        self.file_defect = on_disk.file_defect.clone().filter(|_| self.text == on_disk.text);
    }

    pub(crate) fn remember_saved(&mut self, text: Option<&str>) {
        self.saved = text.map(Into::into);
    }

    /// Returns the splice that changes it back, if that was a change.
    pub(crate) fn replace_text(&mut self, text: String) -> Option<Splice> {
        if *self.text == text {
            return None;
        }
        Some(self.splice(&Splice { span: 0..self.text.len(), text }))
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved = Some(Arc::clone(&self.text));
    }

    /// Changes the text, and returns the splice that changes it back.
    pub(crate) fn splice(&mut self, splice: &Splice) -> Splice {
        let old = self.clone();
        let Range { start, end } = splice.span;
        self.text = [&old.text[..start], &splice.text, &old.text[end..]].concat().into();
        let whole = old.entries.iter().filter(|entry| !entry.record.is_broken());
        self.skim(
            &whole.map(|entry| (&old.parsed_text()[entry.span.clone()], &entry.record)).collect(),
            Eagerness::All,
        );
        Splice { span: start..start + splice.text.len(), text: old.text[start..end].to_owned() }
    }

    fn skim(&mut self, known: &HashMap<&str, &Arc<Record>>, eagerness: Eagerness) {
        let mut skimmed = skim::skim(&self.text, known, eagerness);
        self.blanked = None;
        self.first_comment = None;
        self.first_raw_tab = None;
        if !skimmed.is_clean() {
            let blanked = scan::blank(&self.text);
            if blanked.first_comment.or(blanked.first_raw_tab).is_some() {
                let blanked_text = blanked.text.into();
                skimmed = skim::skim(&blanked_text, known, eagerness);
                self.first_comment = blanked.first_comment;
                self.first_raw_tab = blanked.first_raw_tab;
                self.blanked = Some(blanked_text);
            }
        }
        self.entries = skimmed.entries;
        self.syntax = skimmed.raw_findings;
        let is_sound = |entry: &Entry| !entry.record.is_broken() && !entry.record.has_repeated_key;
        self.has_sound_records = self.entries.iter().all(is_sound);
    }
}

fn read_within_limit(path: &Path) -> Result<Vec<u8>, FileDefect> {
    let unreadable = |error: std::io::Error| FileDefect::Unreadable(error.to_string());
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > MOST_FILE_BYTES {
        return Err(FileDefect::TooLarge(length));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MOST_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}
