//! Changes every selected row at once, as one undo step.

use egui::{Key, Label, TextEdit, Ui, vec2};
use proofhouse_balance::{TableColumn, derived_values};
use proofhouse_project::{Column, Edit, Group, Severity, Target, json_number, pointer, readings};

use super::TableView;
use super::headings;
use super::rows::Row;
use crate::session::{Action, MOST_PINS, View};
use crate::theme;
use crate::widgets::{self, counted};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Operation {
    #[default]
    Set,
    Add,
    Multiply,
}

#[derive(Default)]
pub(super) struct BulkEdit {
    key: String,
    operation: Operation,
    value: String,
}

impl BulkEdit {
    pub fn follow(&mut self, table_column: Option<&TableColumn>) {
        if let Some(column) = table_column.and_then(TableColumn::field_column) {
            self.key.clone_from(&column.key);
        }
    }

    /// A row that has no number to add to or multiply is passed over.
    fn edits(&self, rows: &[&Row], place: usize, column: &Column) -> Result<Vec<Edit>, String> {
        let text = self.value.trim();
        let operand = match self.operation {
            Operation::Set => {
                let value = column.parse_typed(text)?;
                return Ok(rows.iter().map(|row| column.assigning(row.key, &row.record, value.clone())).collect());
            }
            Operation::Add => column.amount_of(&column.parse_typed(text)?),
            Operation::Multiply => {
                let factors = readings(text.trim_start_matches(['×', 'x', '*']), false);
                Column::only(text, factors.into_iter().map(json_number).collect())?.as_f64()
            }
        };
        let operand = operand.ok_or_else(|| format!("`{text}` is not a number"))?;
        let edit = |row: &&Row| {
            let old = row.cells[place].number?;
            let new = column.of_number(if self.operation == Operation::Add { old + operand } else { old * operand });
            let new = column.rounded_for(new, row.record.target);
            (column.amount_of(&new) != Some(old)).then(|| column.assigning(row.key, &row.record, new))
        };
        Ok(rows.iter().filter_map(edit).collect())
    }
}

impl TableView {
    pub(super) fn bulk_bar(&mut self, ui: &mut Ui, view: &View<'_>) {
        let mut bulk = std::mem::take(&mut self.bulk);
        let palette = theme::palette();
        let rows: Vec<_> = self.selection().collect();
        let fields = || {
            self.rows
                .table_columns
                .iter()
                .enumerate()
                .filter_map(|(place, table_column)| Some((place, table_column, table_column.field_column()?)))
        };
        match fields()
            .find(|(.., column)| column.key == bulk.key)
            .or_else(|| fields().next())
            .filter(|_| !rows.is_empty())
        {
            None => {
                let help = "Click a cell and type to change it. Tick rows, or Shift-click, to change many at once. Grey is inherited, * derived, and a corner marks an outlier.";
                ui.add(Label::new(theme::muted(help)).truncate());
            }
            Some((place, table_column, column)) => {
                ui.label(theme::heading(format!("{} selected", widgets::grouped(rows.len() as f64)), 13.0));
                let button =
                    widgets::dropdown(ui, "Column to change", "", (&table_column.title(), palette.strong), 150.0);
                if let Some(key) = widgets::pick(&button, || {
                    fields().map(|(_, table_column, _)| headings::choice(table_column)).collect()
                }) {
                    bulk.key = key;
                }
                let operations =
                    [(Operation::Set, "Set to"), (Operation::Add, "Add"), (Operation::Multiply, "Multiply by")];
                if !column.is_numeric() {
                    bulk.operation = Operation::Set;
                }
                widgets::choose(ui, &mut bulk.operation, &operations[..if column.is_numeric() { 3 } else { 1 }]);
                let hint = if bulk.operation == Operation::Multiply { "1.1" } else { &column.unit }.to_owned();
                let input =
                    TextEdit::singleline(&mut bulk.value).hint_text(hint).font(theme::mono()).margin(vec2(8.0, 5.0));
                let input = ui.add(input.desired_width(96.0)).accessible_name("Value for the selection");
                let is_entered = input.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                let is_ready = !bulk.value.trim().is_empty();
                let apply = ui.add_enabled_ui(is_ready, |ui| widgets::primary(ui, "Apply")).inner;
                if apply.on_disabled_hover_text("Type a value first").clicked() || is_entered && is_ready {
                    view.ask(match bulk.edits(&rows, place, column) {
                        Ok(edits) => edit_and_report(
                            edits,
                            &format!("Changed {} in", table_column.title().to_lowercase()),
                            rows.len(),
                        ),
                        Err(why) => Action::Tell(Severity::Error, why.replace('`', "")),
                    });
                }
                widgets::right(ui, |ui| self.other_actions(ui, view, &rows));
            }
        }
        self.bulk = bulk;
    }

    fn other_actions(&self, ui: &mut Ui, view: &View<'_>, rows: &[&Row]) {
        let group = self.category().0;
        if matches!(group, Some(Group::Guns | Group::Melee | Group::Shields)) {
            let too_many = (rows.len() > MOST_PINS).then_some("Select four at most");
            if widgets::button_with_obstacle(ui, too_many, "Compare them").clicked() {
                view.ask(Action::Compare(rows.iter().map(|row| row.record.id().into()).collect()));
            }
        }
        if matches!(group, Some(Group::Guns | Group::Melee)) {
            let obstacle = (view.project.target() != Target::Native)
                .then_some("Only the native target has one-hand fields. Choose it in File › Project settings.");
            let button = widgets::button_with_obstacle(ui, obstacle, "Write one-hand values");
            if button.on_hover_text("Write down what the rules derive, so that you can change it").clicked() {
                let of_row = |row: &&Row| {
                    let key = row.key;
                    let derived = derived_values(view.bench, &row.record);
                    derived.into_iter().map(move |(field, value)| Edit::Assign {
                        key,
                        pointer: pointer::join("", field),
                        value: json_number(value),
                    })
                };
                let edits: Vec<_> = rows.iter().flat_map(of_row).collect();
                let text = format!("Wrote {}", counted(edits.len(), "one-hand value"));
                view.ask(if edits.is_empty() {
                    Action::Tell(Severity::Note, "These have all their one-hand values.".into())
                } else {
                    Action::EditAndTell(edits, text)
                });
            }
        }
    }
}

fn edit_and_report(edits: Vec<Edit>, deed: &str, selected: usize) -> Action {
    match edits.len() {
        0 => Action::Tell(Severity::Note, "That changes no value.".into()),
        all if all == selected => Action::EditAndTell(edits, format!("{deed} {}", counted(all, "record"))),
        some => Action::EditAndTell(
            edits,
            format!("{deed} {some} of {selected} records; the others have no value or keep theirs"),
        ),
    }
}
