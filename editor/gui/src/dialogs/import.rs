//! What a sheet would change, before it does.

use egui::{Label, Ui};
use proofhouse_balance::Import;
use proofhouse_project::{Severity, each, layout};
use serde_json::Value;

use super::answer::Answer;
use super::layout::{buttons, listing, submit, title_and_text};
use crate::session::Action;
use crate::theme;
use crate::widgets::{self, Icon, counted};

pub(super) fn show(ui: &mut Ui, import: &Import) -> Option<Answer> {
    let palette = theme::palette();
    let Import { changes, problems, notes } = import;
    let records = changes.chunk_by(|left, right| left.id == right.id).count();
    let summary = format!("{} in {}", counted(changes.len(), "value"), counted(records, "record"));
    let text = if changes.is_empty() {
        "It changes no value.".into()
    } else {
        format!("It changes {summary}, as one undo step.")
    };
    title_and_text(ui, "Import a sheet", &text);
    if !changes.is_empty() {
        widgets::table_head(ui, &[("Record", 3.0), ("Field", 2.0), ("Now", 2.0), ("From the sheet", 2.0)]);
        listing(ui, changes.len(), |ui, place| {
            let change = &changes[place];
            let cells = [
                (widgets::capitalised(&change.name), palette.text, 3.0),
                (change.title.clone(), palette.text, 2.0),
                (shown(&change.before), palette.muted, 2.0),
                (shown(&change.after), palette.strong, 2.0),
            ];
            ui.vertical(|ui| widgets::table_row(ui, &cells, &theme::body()));
        });
    }
    if !problems.is_empty() {
        ui.label(theme::heading(format!("{}, which will change nothing", counted(problems.len(), "bad row")), 13.0));
        listing(ui, problems.len(), |ui, place| {
            widgets::icon(ui, Icon::of_severity(Severity::Error), palette.error);
            let text = format!("Line {}: {}", problems[place].line, problems[place].message);
            ui.add(Label::new(widgets::with_code(&text, theme::body(), palette.text)).truncate());
        });
    }
    for note in notes.iter().take(4) {
        ui.label(widgets::with_code(note, theme::small(), palette.muted));
    }
    if notes.len() > 4 {
        ui.label(theme::caption(format!("And {} more", notes.len() - 4))).on_hover_text(notes[4..].join("\n"));
    }
    let verb = if problems.is_empty() { "Import" } else { "Import the good rows" };
    buttons(ui, "Cancel", |ui| {
        let is_sent = submit(ui, verb, changes.is_empty().then_some("There is nothing to change"));
        is_sent.then(|| Answer::Act(Action::EditAndTell(import.edits(), format!("Imported {summary}"))))
    })
}

fn shown(value: &Value) -> String {
    let words: Vec<_> = each(value)
        .iter()
        .map(|element| element.as_str().map_or_else(|| layout::inline(element), Into::into))
        .collect();
    if words.is_empty() { "–".into() } else { words.join(", ") }
}
