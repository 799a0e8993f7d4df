//! An item group's entries as a tree, each with its real chance.

use egui::{Align2, DragValue, Ui, vec2};
use proofhouse_project::{Edit, Kind, Picking, SpawnEntry, SpawnList, Spawned, pointer};
use serde_json::{Value, json};

use super::form::Form;
use crate::session::Action;
use crate::theme;
use crate::widgets::{self, Icon};

const INDENT: f32 = 14.0;
const PROB_WIDTH: f32 = 52.0;
const CHANCE_WIDTH: f32 = 54.0;
const REMOVE_WIDTH: f32 = 24.0;

/// Where in the tree a list stands.
#[derive(Clone, Copy)]
struct Level<'a> {
    depth: usize,
    /// That the named group which holds the list is rolled at all.
    chance: f64,
    /// Where new entries go. None for the top of the group.
    pointer: Option<&'a str>,
    /// False inside another named group, which is edited on its own page.
    is_open_to_edits: bool,
}

/// With two digits, however small it is.
pub(super) fn chance_text(chance: f64) -> String {
    let percent = 100.0 * chance;
    let decimals = if percent > 0.0 { (1.0 - percent.log10().floor()).clamp(0.0, 4.0) as usize } else { 0 };
    format!("{percent:.decimals$}%")
}

fn picking_title(picking: Picking) -> &'static str {
    if picking == Picking::Collection { "Each of" } else { "One of" }
}

/// What an entry says besides what it is and how likely.
fn remarks(entry: &SpawnEntry) -> String {
    let is_remark =
        |key: &str| !["item", "group", "prob", "collection", "distribution"].contains(&key) && !key.starts_with("//");
    let members = entry.written.as_object().into_iter().flatten().filter(|(key, _)| is_remark(key));
    let words = |value: &Value| {
        let parts =
            proofhouse_project::each(value).iter().map(|part| part.as_str().map_or(part.to_string(), Into::into));
        parts.collect::<Vec<_>>().join("–")
    };
    members.map(|(key, value)| format!("{key} {}", words(value))).collect::<Vec<_>>().join(", ")
}

impl Form<'_> {
    pub fn group_tree(&self, ui: &mut Ui) {
        if !widgets::fold(ui, "Entries", true, false) {
            return;
        }
        let list = self.view.project.spawn_list(self.record.id());
        ui.horizontal(|ui| {
            ui.label(theme::caption("The chance is that of one roll of this group."));
            widgets::right(ui, |ui| {
                ui.add_space(REMOVE_WIDTH);
                ui.label(theme::caption("Chance"));
                ui.add_space(8.0);
                ui.label(theme::caption(if list.picking == Picking::Collection { "Percent" } else { "Weight" }));
            });
        });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            self.spawn_list(ui, &list, Level { depth: 0, chance: 1.0, pointer: None, is_open_to_edits: true });
        });
    }

    fn spawn_list(&self, ui: &mut Ui, list: &SpawnList, level: Level<'_>) {
        let (own, others): (Vec<_>, Vec<_>) = list.entries.iter().partition(|entry| entry.record == self.key);
        let can_add = level.is_open_to_edits && (level.depth == 0 || self.view.project.is_editable(self.key));
        // In a base's long group, the way to add to it would else be out of sight.
        let is_base = !self.view.project.is_editable(self.key);
        if can_add && is_base {
            self.adding_links(ui, list, level);
        }
        for entry in own {
            self.with_findings(ui, &entry.pointer, |ui| self.spawn_entry(ui, entry, list.picking, level));
        }
        if can_add && !is_base {
            self.adding_links(ui, list, level);
        }
        if level.depth == 0 && !others.is_empty() {
            ui.add_space(6.0);
            ui.label(theme::caption("From other records of this group"));
        }
        for entry in others {
            let level = Level { is_open_to_edits: false, ..level };
            ui.push_id((entry.record, &entry.pointer), |ui| self.spawn_entry(ui, entry, list.picking, level));
        }
    }

    fn spawn_entry(&self, ui: &mut Ui, entry: &SpawnEntry, picking: Picking, level: Level<'_>) {
        let project = self.view.project;
        let (label, destination) = match &entry.spawned {
            Spawned::Item(id) => (self.view.name_of(Kind::Item, id).to_owned(), Some((Kind::Item, id))),
            Spawned::Group(id) => (format!("Group {id}"), Some((Kind::ItemGroup, id))),
            Spawned::List(inner) => (picking_title(inner.picking).to_owned(), None),
        };
        let is_editable = level.is_open_to_edits && project.is_editable(entry.record);
        let fold_id = ui.make_persistent_id("open");
        let mut is_open = ui.data(|data| data.get_temp(fold_id)).unwrap_or(destination.is_none());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(INDENT * level.depth as f32);
            if matches!(entry.spawned, Spawned::Item(_)) {
                ui.add_space(theme::CONTROL_HEIGHT);
            } else {
                is_open ^= widgets::icon_button(ui, Icon::fold(is_open), &format!("Unfold {label}")).clicked();
            }
            let width = (ui.available_width() - PROB_WIDTH - CHANCE_WIDTH - REMOVE_WIDTH).max(20.0);
            let title = widgets::clickable(ui, vec2(width, theme::CONTROL_HEIGHT), &label);
            let color = if is_editable { theme::palette().strong } else { theme::palette().text };
            let painter = ui.painter();
            let drawn = widgets::line(
                painter,
                title.rect.left_center(),
                Align2::LEFT_CENTER,
                &label,
                (theme::body(), color),
                width - 4.0,
            );
            let room = title.rect.right() - drawn.right() - 10.0;
            if room > 30.0 {
                let at = drawn.right_center() + vec2(6.0, 0.0);
                widgets::line(
                    painter,
                    at,
                    Align2::LEFT_CENTER,
                    &remarks(entry),
                    (theme::small(), theme::palette().muted),
                    room,
                );
            }
            if let Some((kind, id)) = destination
                && title.on_hover_text(format!("{id} {}", remarks(entry))).clicked()
            {
                self.view.go_to(kind, id);
            }
            ui.add_enabled_ui(is_editable, |ui| self.prob_box(ui, entry, picking, &label));
            let (rect, response) =
                ui.allocate_exact_size(vec2(CHANCE_WIDTH, theme::CONTROL_HEIGHT), egui::Sense::hover());
            let chance = chance_text(level.chance * entry.chance);
            response.accessible_name(format!("Chance of {label}: {chance}"));
            let at = rect.right_center() - vec2(4.0, 0.0);
            widgets::line(
                ui.painter(),
                at,
                Align2::RIGHT_CENTER,
                &chance,
                (theme::mono(), theme::palette().accent),
                CHANCE_WIDTH,
            );
            if is_editable && widgets::icon_button(ui, Icon::CLOSE, &format!("Remove {label}")).clicked() {
                self.view.edit(Edit::Remove { key: entry.record, pointer: entry.pointer.clone() });
            }
        });
        ui.data_mut(|data| data.insert_temp(fold_id, is_open));
        let depth = level.depth + 1;
        match &entry.spawned {
            Spawned::List(inner) if is_open => {
                let place = pointer::join(&entry.pointer, inner.picking.key());
                self.spawn_list(ui, inner, Level { depth, pointer: Some(&place), ..level });
            }
            Spawned::Group(id) if is_open => {
                let level =
                    Level { depth, chance: level.chance * entry.chance, pointer: None, is_open_to_edits: false };
                let inner = project.spawn_list(id);
                for entry in &inner.entries {
                    ui.push_id((entry.record, &entry.pointer), |ui| self.spawn_entry(ui, entry, inner.picking, level));
                }
            }
            _ => {}
        }
    }

    fn prob_box(&self, ui: &mut Ui, entry: &SpawnEntry, picking: Picking, label: &str) {
        let mut prob = entry.prob;
        let most = if picking == Picking::Collection { 100 } else { i64::from(i32::MAX) };
        let input = DragValue::new(&mut prob).speed(0.2).range(1..=most).clamp_existing_to_range(false);
        let response = ui
            .add_sized(vec2(PROB_WIDTH, theme::CONTROL_HEIGHT - 2.0), input)
            .accessible_name(format!("Weight of {label}"));
        if response.changed() {
            let (pointer, value) = match &entry.written {
                Value::Object(_) => (pointer::join(&entry.pointer, "prob"), prob.into()),
                Value::Array(_) => (pointer::join(&entry.pointer, 1), prob.into()),
                id => (entry.pointer.clone(), json!([id, prob])),
            };
            self.view.edit_in(response.id, vec![Edit::Set { key: entry.record, pointer, value }]);
        }
    }

    fn adding_links(&self, ui: &mut Ui, list: &SpawnList, level: Level<'_>) {
        let project = self.view.project;
        let prob = list.typical_prob();
        let mut entry = None;
        ui.push_id(("add", level.pointer), |ui| {
            ui.horizontal(|ui| {
                ui.add_space(INDENT * level.depth as f32 + theme::CONTROL_HEIGHT);
                for (title, key, kind) in
                    [("Add an item", "item", Kind::Item), ("Add a group", "group", Kind::ItemGroup)]
                {
                    let is_offered = |record: &proofhouse_project::Resolved| {
                        !record.is_built_in && record.serial != self.record.serial
                    };
                    if let Some(id) =
                        widgets::pick(&widgets::link(ui, title), || widgets::record_choices(project, kind, is_offered))
                    {
                        entry = Some(json!({ key: id, "prob": prob }));
                    }
                }
                let pickings = [Picking::Distribution, Picking::Collection];
                let choices =
                    || pickings.map(|picking| widgets::Choice::new(picking.key(), picking_title(picking))).into();
                if let Some(key) = widgets::pick(&widgets::link(ui, "Add a list"), choices) {
                    entry = Some(json!({ key: [], "prob": prob }));
                }
            });
        });
        match (entry, level.pointer) {
            (Some(entry), Some(list)) => self.set(&format!("{list}/-"), entry),
            (Some(entry), None) => {
                let mut edits = vec![Edit::AddToGroup { group: self.record.id().into(), entry }];
                // That leads to the record which adds to the base's group.
                edits.extend((!project.is_editable(self.key)).then_some(Edit::Override(self.key)));
                self.view.ask(Action::Edit(edits, None));
            }
            (None, _) => {}
        }
    }
}
