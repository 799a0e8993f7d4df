//! Asks which of two changes to one place is to stand.

use egui::{Label, ScrollArea, Ui};
use proofhouse_project::{Conflict, Kind, Project};

use super::answer::Answer;
use super::layout::{buttons, main_button, title_and_text};
use crate::{theme, widgets};

pub(super) fn show(ui: &mut Ui, project: &Project, conflicts: &mut [Conflict]) -> Option<Answer> {
    let has_whole_file = conflicts.iter().any(|conflict| conflict.record.is_none());
    if has_whole_file {
        let text = "Once both versions are valid JSON, they are merged by themselves. Until then your edits are safe in this \
                    window. If you choose a version now, the other is saved beside the file, so neither is lost.";
        title_and_text(ui, "A file cannot be merged", text);
    } else {
        let text = "Choose which version stands in each place. Every other change, yours and theirs, is kept.";
        title_and_text(ui, "Changed both here and on disk", text);
    }
    ScrollArea::vertical().max_height(0.5 * ui.content_rect().height()).show(ui, |ui| {
        for (index, conflict) in conflicts.iter_mut().enumerate() {
            let place = place_of(project, conflict);
            ui.horizontal(|ui| {
                ui.label(theme::heading(&place, 13.0));
                widgets::right(ui, |ui| ui.add(Label::new(theme::caption(&conflict.file)).truncate()));
            });
            if !conflict.cause.is_empty() {
                ui.label(widgets::with_code(&conflict.cause, theme::body(), theme::palette().warning));
            }
            ui.push_id(index, |ui| {
                ui.columns(2, |columns| {
                    let sides = [(true, "Mine", &conflict.mine), (false, "On disk", &conflict.theirs)];
                    for (ui, (is_mine, whose, value)) in columns.iter_mut().zip(sides) {
                        if widgets::option(ui, whose, value, conflict.keeps_mine == is_mine)
                            .on_hover_text(value)
                            .clicked()
                        {
                            conflict.keeps_mine = is_mine;
                        }
                    }
                });
            });
        }
    });
    buttons(ui, "Decide later", |ui| {
        let is_confirmed = main_button(ui, if has_whole_file { "Keep both versions" } else { "Merge" }).clicked();
        if conflicts.len() > 1 {
            for (label, keeps_mine) in [("All from disk", false), ("All mine", true)] {
                if ui.button(label).clicked() {
                    for conflict in conflicts.iter_mut() {
                        conflict.keeps_mine = keeps_mine;
                    }
                }
            }
        }
        is_confirmed.then_some(Answer::Confirm)
    })
}

fn place_of(project: &Project, conflict: &Conflict) -> String {
    let Some(id) = &conflict.record else { return "The whole file".into() };
    let record = Kind::all().find_map(|kind| project.find(kind, id)).map(|(_, record)| record);
    let name = record.map_or(id.clone(), |record| widgets::capitalised(record.name()));
    if conflict.pointer.is_empty() {
        return name;
    }
    format!("{name} · {}", widgets::place_in_words(record.map(|record| &**record), &conflict.pointer))
}
