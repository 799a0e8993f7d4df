//! The cursor, the selection and typing into a cell, as in a spreadsheet.

use egui::{Event, Id, Key, Modifiers, Popup, Ui};
use proofhouse_project::{Edit, Severity, pointer};

use super::TableView;
use super::grid::Click;
use crate::session::{Action, Selection, View};

const PAGE_ROWS: isize = 20;

pub(super) fn cell_id() -> Id {
    Id::unique("table cell")
}

impl TableView {
    /// The cursor's line among the rows that are shown, and its column.
    pub(super) fn cursor_place(&self) -> Option<(usize, usize)> {
        let (id, column) = self.cursor.as_ref()?;
        Some((self.line_of(id)?, (*column).min(self.rows.table_columns.len().saturating_sub(1))))
    }

    fn line_of(&self, id: &str) -> Option<usize> {
        let place = self.rows.place_of(id)?;
        self.rows.shown.iter().position(|shown| *shown == place)
    }

    fn id_at(&self, line: usize) -> String {
        self.rows.rows[self.rows.shown[line]].record.id().into()
    }

    pub(super) fn select_all(&mut self) {
        self.selected = self.rows.shown_rows().map(|row| row.record.id().into()).collect();
    }

    fn toggle(&mut self, line: usize) {
        let id = self.id_at(line);
        if !self.selected.remove(&id) {
            self.selected.insert(id);
        }
    }

    /// With `extends`, every row from the anchor to this one is selected.
    fn move_to(&mut self, view: &View<'_>, (line, column): (usize, usize), extends: bool) {
        match self.anchor.as_ref().and_then(|id| self.line_of(id)).filter(|_| extends) {
            Some(anchor) => {
                self.selected = (anchor.min(line)..=anchor.max(line)).map(|line| self.id_at(line)).collect()
            }
            None => self.anchor = Some(self.id_at(line)),
        }
        self.cursor = Some((self.id_at(line), column));
        self.must_reveal_cursor = true;
        self.bulk.follow(self.rows.table_columns.get(column));
        view.ask(Action::Follow(self.rows.rows[self.rows.shown[line]].key));
    }

    pub(super) fn follow_click(&mut self, ui: &Ui, view: &View<'_>, line: usize, click: &Click) {
        self.commit(ui, view);
        self.typing = None;
        let modifiers = ui.input(|input| input.modifiers);
        let old_column = self.cursor.as_ref().map_or(0, |(_, column)| *column);
        let column = if let Click::Cell(column) | Click::Edit(column) = click { *column } else { old_column };
        if !modifiers.shift && (modifiers.command || matches!(click, Click::Tick)) {
            self.toggle(line);
        }
        self.move_to(view, (line, column), modifiers.shift);
        if matches!(click, Click::Edit(_)) {
            self.start_typing(ui, view, false);
        }
    }

    fn start_typing(&mut self, ui: &Ui, view: &View<'_>, replaces: bool) {
        let Some((line, column)) = self.cursor_place().filter(|(_, column)| *column < self.rows.table_columns.len())
        else {
            return;
        };
        if self.rows.table_columns[column].field_column().is_none() {
            return view
                .ask(Action::Tell(Severity::Note, "That column is measured. Change a field, and it follows.".into()));
        }
        let text = if replaces { "" } else { &self.rows.rows[self.rows.shown[line]].cells[column].text };
        self.typing = Some(text.into());
        self.must_reveal_cursor = true;
        // With no stored state, the box puts its caret at the end.
        ui.data_mut(|data| data.remove::<egui::text_edit::TextEditState>(cell_id()));
        ui.memory_mut(|memory| memory.request_focus(cell_id()));
    }

    /// Writes what was typed. False if it cannot be read, and so stays to be mended.
    fn commit(&mut self, ui: &Ui, view: &View<'_>) -> bool {
        let (Some(text), Some((line, place))) = (self.typing.clone(), self.cursor_place()) else { return true };
        let row = &self.rows.rows[self.rows.shown[line]];
        let is_changed = !text.trim().is_empty() && text != row.cells[place].text;
        if let Some(column) = self.rows.table_columns[place].field_column().filter(|_| is_changed) {
            match column.parse_typed(&text) {
                Ok(value) => {
                    let rounded = column.rounded_for(value.clone(), row.record.target);
                    view.edit(column.assigning(row.key, &row.record, rounded.clone()));
                    if let Some(rounded) = rounded.as_str().filter(|_| rounded != value) {
                        view.tell_of_rounding(&text, rounded);
                    }
                }
                Err(why) => {
                    view.ask(Action::Tell(Severity::Error, why.replace('`', "")));
                    return false;
                }
            }
        }
        self.stop_typing(ui);
        true
    }

    fn stop_typing(&mut self, ui: &Ui) {
        self.typing = None;
        ui.memory_mut(|memory| memory.surrender_focus(cell_id()));
    }

    pub(super) fn follow_keys(&mut self, ui: &Ui, view: &View<'_>) {
        let focus = ui.memory(|memory| memory.focused());
        if self.typing.is_some() && (ui.input(|input| input.key_pressed(Key::Escape)) || self.cursor_place().is_none())
        {
            return self.stop_typing(ui);
        }
        if self.typing.is_some() && focus != Some(cell_id()) {
            self.commit(ui, view);
            return self.stop_typing(ui);
        }
        if self.rows.shown.is_empty() || self.typing.is_none() && (focus.is_some() || Popup::is_any_open(ui)) {
            return;
        }
        let is_shifted =
            |event: &Event| matches!(event, Event::Key { pressed: true, modifiers, .. } if modifiers.shift);
        let is_typing = self.typing.is_some();
        let shift = ui.input(|input| input.events.iter().any(is_shifted));
        let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let moves: &[(Key, isize, isize)] = if is_typing {
            &[
                (Key::Enter, 1, 0),
                (Key::ArrowDown, 1, 0),
                (Key::ArrowUp, -1, 0),
                (Key::Tab, 0, if shift { -1 } else { 1 }),
            ]
        } else {
            &[
                (Key::ArrowDown, 1, 0),
                (Key::ArrowUp, -1, 0),
                (Key::ArrowLeft, 0, -1),
                (Key::ArrowRight, 0, 1),
                (Key::PageDown, PAGE_ROWS, 0),
                (Key::PageUp, -PAGE_ROWS, 0),
                (Key::Home, isize::MIN, 0),
                (Key::End, isize::MAX, 0),
            ]
        };
        let presses = |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let mut steps =
            moves.iter().map(|(key, down, across)| (presses(*key), down, across)).filter(|(count, ..)| *count > 0);
        if let Some((down, across)) =
            steps.next().map(|(count, down, across)| (down.saturating_mul(count), across * count))
        {
            let last = (self.rows.shown.len() - 1, self.rows.table_columns.len().saturating_sub(1));
            let next = self.cursor_place().map_or((0, 0), |(line, column)| {
                (line.saturating_add_signed(down).min(last.0), column.saturating_add_signed(across).min(last.1))
            });
            if self.commit(ui, view) {
                self.move_to(view, next, shift && !is_typing);
            }
        } else if !is_typing && take(Modifiers::COMMAND, Key::A) {
            self.select_all();
        } else if !is_typing && take(Modifiers::NONE, Key::Escape) {
            self.selected.clear();
        } else if let Some((line, column)) = self.cursor_place().filter(|_| !is_typing) {
            let key = self.rows.rows[self.rows.shown[line]].key;
            let is_text =
                |event: &Event| matches!(event, Event::Text(text) | Event::Paste(text) if !text.trim().is_empty());
            if take(Modifiers::COMMAND, Key::Enter) {
                view.ask(Action::Select(Selection::Record(key), None))
            } else if take(Modifiers::NONE, Key::Enter) {
                self.start_typing(ui, view, false)
            } else if take(Modifiers::NONE, Key::Space) {
                self.toggle(line)
            } else if take(Modifiers::NONE, Key::Delete) {
                let place = self
                    .rows
                    .table_columns
                    .get(column)
                    .and_then(|table_column| table_column.field_column())
                    .map(|column| pointer::join("", &column.field().key));
                if let Some(pointer) = place {
                    view.edit(Edit::Remove { key, pointer });
                }
            } else if ui.input(|input| input.events.iter().any(is_text)) {
                // The box is drawn later in this frame, and takes the text from there.
                self.start_typing(ui, view, true)
            }
        }
    }
}
