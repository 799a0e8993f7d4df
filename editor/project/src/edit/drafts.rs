//! The records that one step is changing, each apart from its file.
//!
//! A splice into a file costs time in proportion to the file's size. So a step of many edits makes them in small
//! documents of one record each, and puts all of those back into the file at once.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::text::layout::Style;
use crate::text::{Splice, Splicer, layout};
use crate::{Document, Layer};

/// The drafts of one file.
pub(super) struct Drafts {
    indent: String,
    newline: String,
    /// By entry. Those past the file's last entry are new records.
    records: BTreeMap<usize, Document>,
    entries_in_file: usize,
}

impl Drafts {
    pub fn of(file: &Document) -> Self {
        let Style { indent, newline } = Splicer::new(file).style();
        let entries_in_file = file.entries.len();
        Self { indent: indent.into(), newline: newline.into(), records: BTreeMap::new(), entries_in_file }
    }

    /// A record as it now stands, if it has been changed or added.
    pub fn draft(&self, entry: usize) -> Option<&Document> {
        self.records.get(&entry)
    }

    /// Makes the splices that `plan` gives for entry 0 of a record's draft. None if it gives none.
    pub fn change(
        &mut self,
        file: &Document,
        entry: usize,
        plan: impl FnOnce(&Splicer<'_>) -> Option<Vec<Splice>>,
    ) -> Option<()> {
        let style = Style { indent: &self.indent, newline: &self.newline };
        let draft = self.records.entry(entry).or_insert_with(|| draft_of(text_in(file, entry)));
        for splice in plan(&Splicer::with_style(draft, style))? {
            draft.splice(&splice);
        }
        Some(())
    }

    /// Adds a record at the end of the file, and returns its entry.
    pub fn append(&mut self, record: &Value) -> usize {
        let after_last_draft = self.records.last_key_value().map_or(0, |(entry, _)| entry + 1);
        let entry = after_last_draft.max(self.entries_in_file);
        let text = layout::at_depth(record, 1, Style { indent: &self.indent, newline: &self.newline });
        self.records.insert(entry, draft_of(&text));
        entry
    }

    /// The splices that put the drafts into the file. Later places come first.
    pub fn into_splices(self, file: &Document) -> Vec<Splice> {
        let added: Vec<_> =
            self.records.range(self.entries_in_file..).map(|(_, draft)| self.laid_out(draft, None)).collect();
        let added: Vec<_> = added.iter().map(String::as_str).collect();
        let mut splices = if added.is_empty() {
            Vec::new()
        } else {
            Splicer::new(file).insert_records(None, &added).unwrap_or_default()
        };
        let mut changed: Option<Splice> = None;
        for (entry, draft) in self.records.range(..self.entries_in_file) {
            let span = &file.entries[*entry].span;
            let splice = changed.get_or_insert(Splice { span: span.start..span.start, text: String::new() });
            splice.text += &file.text()[splice.span.end..span.start];
            splice.text += &self.laid_out(draft, Some(text_in(file, *entry)));
            splice.span.end = span.end;
        }
        splices.extend(changed);
        splices
    }

    /// A record that was in the house layout stays in it, as when a list grows too long for one line. So `fmt --check`
    /// never fails on what an edit did. Any other keeps its author's layout.
    fn laid_out(&self, draft: &Document, text_before: Option<&str>) -> String {
        let in_house_layout = |text: &str| layout::format_record(text, &self.newline);
        let was_in_house_layout = self.indent == Style::HOUSE.indent
            && text_before.is_none_or(|before| in_house_layout(before).is_some_and(|tidy| tidy == before));
        if was_in_house_layout && let Some(text) = in_house_layout(draft.text()) {
            return text;
        }
        draft.text().to_owned()
    }
}

fn text_in(file: &Document, entry: usize) -> &str {
    &file.text()[file.entries[entry].span.clone()]
}

fn draft_of(text: &str) -> Document {
    Document::new(String::new(), Layer::Project, text.as_bytes())
}
