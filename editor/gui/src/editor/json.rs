//! A record's own text, highlighted and editable.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{ScrollArea, TextBuffer, TextEdit, Ui};
use proofhouse_project::{Edit, Finding, Layer, RecordKey};

use super::findings::finding_banner;
use super::highlight::highlight;
use crate::session::{Place, Selection, View};
use crate::theme;

const MOST_BANNERS: usize = 3;

#[derive(Default)]
pub(super) struct JsonTab {
    /// The bytes being typed in, and the file's text that they hold for. A stray brace changes where a
    /// record seems to end, which must not change what the box shows.
    typing: Option<(usize, Range<usize>, String)>,
}

impl JsonTab {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, selection: Selection, revealing: Option<Place>) {
        let project = view.project;
        let (Selection::Record(RecordKey { document: place, .. }) | Selection::File(place)) = selection;
        let document = &project.documents()[place];
        let selected_span = view
            .selected_key()
            .map_or(Some(0..document.text().len()), |key| project.entry(key).map(|entry| entry.span.clone()));
        let overlaps = |span: &Range<usize>| {
            selected_span.as_ref().is_none_or(|selected| selected.start <= span.end && span.start <= selected.end)
        };
        self.typing.take_if(|(held, span, whole)| *held != place || whole != document.text() || !overlaps(span));
        let Some(span) = self.typing.as_ref().map(|(_, span, _)| span.clone()).or(selected_span) else { return };
        let original = &document.text()[span.clone()];
        // The first line's indent lies outside the record. Showing it keeps the braces in line.
        let lead = &document.text()[document.text()[..span.start].trim_end_matches([' ', '\t']).len()..span.start];
        let findings = project
            .findings()
            .iter()
            .filter(|finding| finding.document == place && (span.start..=span.end).contains(&finding.span.start));
        let findings: Vec<_> = findings.collect();

        if !findings.is_empty() {
            egui::Panel::bottom("findings").frame(theme::panel(theme::palette().panel, 12, 6)).resizable(false).show(
                ui,
                |ui| {
                    for finding in findings.iter().take(MOST_BANNERS) {
                        finding_banner(ui, view, finding);
                    }
                },
            );
        }
        // The box works in plain line ends, and the file's own are put back.
        let mut text = original.replace("\r\n", "\n");
        let shown_at = |offset: usize| {
            original
                .get(..offset.clamp(span.start, span.end) - span.start)
                .map_or(0, |before| before.len() - before.matches("\r\n").count())
        };
        let marks: Vec<_> = findings
            .iter()
            .map(|finding| {
                (shown_at(finding.span.start)..shown_at(finding.span.end), theme::severity_color(finding.severity))
            })
            .collect();
        let indent = crate::widgets::text_width(ui, lead, theme::mono());
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlight(text.as_str(), &marks, indent);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let offset = revealing.and_then(|place| match place {
            Place::Offset(offset) => Some(offset),
            Place::Pointer(pointer) => findings
                .iter()
                .find(|finding: &&&Finding| finding.pointer.as_ref() == Some(&pointer))
                .map(|finding| finding.span.start),
        });

        let id = egui::Id::unique(("json", place));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let is_editable = document.layer == Layer::Project;
            let input = TextEdit::multiline(&mut text)
                .id(id)
                .code_editor()
                .interactive(is_editable)
                .frame(theme::panel(theme::palette().panel, 8, 8));
            let mut output =
                input.desired_width(f32::INFINITY).min_size(ui.available_size()).layouter(&mut layouter).show(ui);
            let response = output.response.response.clone().accessible_name("JSON text");
            if let Some(offset) = offset {
                let cursor = CCursor::new(text.get(..shown_at(offset)).map_or(0, |before| before.chars().count()));
                output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                output.state.store(ui, id);
                response.request_focus();
                ui.scroll_to_rect(
                    output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2()),
                    Some(egui::Align::Center),
                );
            }
            if response.changed() {
                let text = if document.text().contains("\r\n") {
                    text.replace("\r\n", "\n").replace('\n', "\r\n")
                } else {
                    text
                };
                let whole = [&document.text()[..span.start], &text, &document.text()[span.end..]].concat();
                self.typing = Some((place, span.start..span.start + text.len(), whole));
                view.edit_in(id, vec![smallest_edit(place, span.start, original, &text)]);
            }
        });
    }
}

/// Replaces only what differs, which keeps the undo history small.
fn smallest_edit(document: usize, start: usize, old: &str, new: &str) -> Edit {
    let head = old.floor_char_boundary(
        old.bytes().zip(new.bytes()).take_while(|(old_byte, new_byte)| old_byte == new_byte).count(),
    );
    let same_tail = old[head..]
        .bytes()
        .rev()
        .zip(new[head..].bytes().rev())
        .take_while(|(old_byte, new_byte)| old_byte == new_byte)
        .count();
    let tail = old.len() - old.ceil_char_boundary(old.len() - same_tail);
    Edit::Text { document, span: start + head..start + old.len() - tail, text: new[head..new.len() - tail].into() }
}
