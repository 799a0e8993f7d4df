//! Many records at once: their fields beside their measured results.

mod bulk;
mod filter;
mod grid;
mod headings;
mod keys;
mod rows;
mod scatter;

use std::collections::{BTreeMap, HashSet};

use egui::{CentralPanel, Label, Panel, Popup, PopupCloseBehavior, TextEdit, Ui, vec2};
use proofhouse_balance::{Bench, Matchup, Omission, RecordCategory, export, target_omissions};
use proofhouse_project::{Group, Layer};
use rows::{Arrangement, Row, Rows, Scope};

use crate::commands::Command;
use crate::session::{Action, View};
use crate::shared::buttons::offer_template;
use crate::shared::matchup;
use crate::theme;
use crate::widgets;

#[derive(Default)]
pub struct TableView {
    pub wants_filter: bool,
    /// Whether it is to show the kind and the row of the selected record.
    pub wants_selection: bool,
    pub(crate) rows: Rows,
    category: Option<RecordCategory>,
    hides_bases: bool,
    matchup: Matchup,
    arrangement: Arrangement,
    /// Ids. Only those that pass the filter count.
    selected: HashSet<String>,
    /// The id of a row, and the place of a column.
    cursor: Option<(String, usize)>,
    /// Where a selection with Shift starts from.
    anchor: Option<String>,
    /// What has been typed into the cursor's cell.
    typing: Option<String>,
    must_reveal_cursor: bool,
    bulk: bulk::BulkEdit,
    scatter: Option<scatter::Scatter>,
}

impl TableView {
    pub fn category(&self) -> RecordCategory {
        self.category.unwrap_or(RecordCategory(Some(Group::Guns)))
    }

    /// The number of rows, and the sheet.
    pub fn export(&self, bench: &Bench) -> Result<(usize, Vec<u8>), String> {
        let records: Vec<_> = self.rows.shown_rows().map(|row| &*row.record).collect();
        Ok((
            records.len(),
            export(bench, &self.matchup, &records, &self.rows.table_columns).map_err(|cause| cause.to_string())?,
        ))
    }

    fn selection(&self) -> impl Iterator<Item = &Row> {
        self.rows.shown_rows().filter(|row| !self.selected.is_empty() && self.selected.contains(row.record.id()))
    }

    /// `chosen` has the keys of each table's columns, where the designer has changed them.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, chosen: &mut BTreeMap<String, Vec<String>>) {
        let selection =
            view.selected().filter(|_| std::mem::take(&mut self.wants_selection) || self.category.is_none());
        let of_selection = selection.map(|record| RecordCategory(Some(record.group())));
        match RecordCategory::all().find(|category| Some(*category) == of_selection) {
            Some(category) if self.category != Some(category) => self.choose_category(category),
            _ => self.category = Some(self.category()),
        }
        let category = self.category();
        let keys = chosen.get(category.name()).cloned().unwrap_or_else(|| category.usual_keys(view.project));
        self.rows.keep_up(
            ui,
            view,
            &Scope { category, with_bases: !self.hides_bases, keys, matchup: self.matchup.clone() },
            &self.arrangement,
        );
        if let Some(record) = selection.filter(|_| of_selection == Some(category)) {
            self.cursor = Some((record.id().into(), self.cursor.as_ref().map_or(0, |(_, column)| *column)));
            self.must_reveal_cursor = true;
        }
        if !view.has_dialog {
            self.follow_keys(ui, view);
        }
        let bar = theme::panel(theme::palette().panel, 12, 6);
        Panel::top("table tools").frame(bar).show(ui, |ui| {
            ui.horizontal(|ui| self.tools(ui, view, chosen));
            if matches!(category.0, Some(Group::Guns | Group::Melee)) {
                ui.horizontal(|ui| self.choose_matchup(ui, view));
            }
            ui.horizontal(|ui| self.bulk_bar(ui, view));
        });
        if self.category() != category {
            return ui.request_repaint();
        }
        if let Some(scatter) = &mut self.scatter {
            let panel = Panel::right("scatter")
                .frame(bar)
                .default_size(380.0)
                .size_range(300.0..=(0.6 * ui.available_width()).max(300.0));
            panel.show(ui, |ui| scatter.show(ui, view, &self.rows, &self.selected));
        }
        CentralPanel::default().frame(theme::panel(theme::palette().range, 0, 0)).show(ui, |ui| {
            if self.rows.rows.is_empty() {
                offer_template(ui, view, "There is nothing of this kind yet.", category.0)
            } else if self.rows.shown.is_empty() {
                widgets::empty(ui, "Nothing passes the filter.", |ui| {
                    if ui.button("Clear the filter").clicked() {
                        self.arrangement.filter.clear();
                    }
                })
            } else {
                self.grid(ui, view)
            }
        });
    }

    fn choose_category(&mut self, category: RecordCategory) {
        *self = Self {
            category: Some(category),
            hides_bases: self.hides_bases,
            matchup: self.matchup.clone(),
            scatter: self.scatter.take(),
            ..Self::default()
        };
    }

    fn tools(&mut self, ui: &mut Ui, view: &View<'_>, chosen: &mut BTreeMap<String, Vec<String>>) {
        let category = self.category();
        let palette = theme::palette();
        Popup::menu(&widgets::dropdown(ui, "Kind to list", "", (category.title(), palette.strong), 136.0)).show(|ui| {
            for choice in RecordCategory::all() {
                if ui.selectable_label(choice == category, choice.title()).clicked() {
                    self.choose_category(choice);
                }
            }
        });
        let filter =
            TextEdit::singleline(&mut self.arrangement.filter).hint_text("Filter, as in: skill=pistol weight<1000");
        let filter = ui.add(filter.desired_width(260.0).margin(vec2(8.0, 4.0))).accessible_name("Filter");
        if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_filter) {
            filter.request_focus();
        }
        if filter.changed() {
            ui.request_repaint();
        }
        if view.project.documents().iter().any(|document| matches!(document.layer, Layer::Base(_))) {
            widgets::choose(ui, &mut self.hides_bases, &[(false, "With bases"), (true, "Project only")]);
        }
        widgets::right(ui, |ui| {
            for (label, command) in [("Import…", Command::Import), ("Export…", Command::Export)] {
                if ui.button(label).clicked() {
                    view.ask(Action::Run(command));
                }
            }
            if ui.add(egui::Button::new("Scatter plot").selected(self.scatter.is_some())).clicked() {
                self.scatter = self.scatter.is_none().then(scatter::Scatter::default);
            }
            let button = widgets::dropdown(ui, "Columns", "", ("Columns", palette.text), 92.0);
            let popup =
                Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            popup.show(|ui| self.choose_columns(ui, chosen));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| self.count(ui));
        });
    }

    fn choose_matchup(&mut self, ui: &mut Ui, view: &View<'_>) {
        let has_distance = self.category().0 == Some(Group::Guns);
        let before = self.matchup.clone();
        matchup::choose(ui, view, &mut self.matchup, 250.0, has_distance);
        if self.matchup != before {
            ui.request_repaint();
        }
        if let Some(list) = Omission::listed(&target_omissions(view.project, &self.matchup.target)) {
            ui.add(
                Label::new(theme::caption(format!("Not simulated: {list}.")).color(theme::palette().warning))
                    .truncate(),
            );
        }
    }

    fn count(&self, ui: &mut Ui) {
        let rows = &self.rows;
        let all = widgets::counted(rows.rows.len(), "row");
        let count = if rows.shown.len() == rows.rows.len() {
            all
        } else {
            format!("{} of {all}", widgets::grouped(rows.shown.len() as f64))
        };
        let text = match &rows.filter_error {
            Some(filter_error) => theme::caption(filter_error).color(theme::palette().warning),
            None if rows.measuring.is_running() => theme::caption(format!("{count}, measuring…")),
            None => theme::caption(count),
        };
        ui.add(Label::new(text).truncate());
    }

    fn choose_columns(&self, ui: &mut Ui, chosen: &mut BTreeMap<String, Vec<String>>) {
        ui.set_width(300.0);
        let name = self.category().name();
        let mut keys =
            self.rows.table_columns.iter().map(|table_column| table_column.key().to_owned()).collect::<Vec<_>>();
        let before = keys.clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for table_column in &self.rows.table_columns {
                if widgets::chip(ui, &table_column.title(), theme::palette().strong).1.clicked() {
                    keys.retain(|key| key != table_column.key());
                }
            }
        });
        if chosen.contains_key(name) && widgets::link(ui, "Go back to the usual columns").clicked() {
            chosen.remove(name);
        }
        let others =
            self.rows.all_table_columns.iter().filter(|table_column| !keys.iter().any(|key| key == table_column.key()));
        if let Some(key) = widgets::pick_list(ui, others.map(headings::choice).collect(), false) {
            // Fields come before results.
            let is_field = |key: &str| {
                self.rows
                    .all_table_columns
                    .iter()
                    .any(|table_column| table_column.key() == key && table_column.field_column().is_some())
            };
            let place = keys.iter().position(|shown| is_field(&key) && !is_field(shown));
            keys.insert(place.unwrap_or(keys.len()), key);
        }
        if keys != before {
            chosen.insert(name.into(), keys);
            ui.request_repaint();
        }
    }
}
