//! The map of the arsenal: the best weapon at each range, against each kind of target.

use egui::{Align2, Color32, Response, Ui, vec2};
use proofhouse_balance::{ArsenalMap, Axis, MapCell, MapEntry, Roster, TargetKind};
use proofhouse_project::{Group, Kind};

use super::fight_behind;
use crate::field::StagedFight;
use crate::job::Job;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::{theme, widgets};

const DISTANCE_WIDTH: f32 = 36.0;
const GAP: f32 = 3.0;
/// The room under the grid for the weapons that are never the best.
const FOOT_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub struct MapPage {
    pub(crate) job: Job<u64, ArsenalMap>,
}

impl MapPage {
    pub(super) fn status(&self, ui: &mut Ui) {
        let Some(map) = &self.job.latest else { return };
        let text = match self.job.is_running() {
            true => "Measuring…".into(),
            false => {
                format!("The fastest of {}. Click a cell to watch it.", widgets::counted(map.weapon_count, "weapon"))
            }
        };
        ui.add(egui::Label::new(theme::caption(text)).truncate());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, floor: f32) -> Option<StagedFight> {
        self.job.keep_up(ui, view.bench_stamp, || {
            let bench = view.bench.clone();
            let roster = Roster::of(view.project);
            move |report: &dyn Fn(ArsenalMap) -> bool| {
                drop(ArsenalMap::measure(&bench, &roster, |map| report(map.clone())))
            }
        });
        let waiting = ArsenalMap::default();
        let map = self.job.latest.as_ref().unwrap_or(&waiting);
        if map.weapon_count == 0 && !self.job.is_running() {
            offer_template(ui, view, "There is no weapon to map yet.", Some(Group::Guns));
            return None;
        }
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        let from_grid = ui.scope(|ui| grid(ui, map, floor)).inner;
        ui.label(theme::caption(ArsenalMap::method()));
        never_best(ui, view, map);
        let (entry, axis, distance_m) = from_grid?;
        fight_behind(view.bench, &entry.build, axis, &format!("{}, from {distance_m} m", entry.name))
    }
}

/// Returns the weapon of the cell that was clicked.
fn grid<'a>(ui: &mut Ui, map: &'a ArsenalMap, floor: f32) -> Option<(&'a MapEntry, Axis, u32)> {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let width = (ui.available_width() - DISTANCE_WIDTH) / TargetKind::ALL.len() as f32 - GAP;
    let height =
        ((floor - ui.cursor().top() - FOOT_HEIGHT) / ArsenalMap::DISTANCES_M.len() as f32 - GAP).clamp(38.0, 64.0);
    let label = |ui: &mut Ui, size, text: &str| {
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
        let style = (theme::semibold(12.0), theme::palette().muted);
        widgets::line(ui.painter(), rect.center(), Align2::CENTER_CENTER, text, style, rect.width());
        response
    };
    ui.horizontal(|ui| {
        ui.add_space(DISTANCE_WIDTH + GAP);
        for target in TargetKind::ALL {
            label(ui, vec2(width, 16.0), target.title()).on_hover_text(target.description());
        }
    });
    let mut clicked = None;
    for distance_m in ArsenalMap::DISTANCES_M {
        ui.horizontal(|ui| {
            label(ui, vec2(DISTANCE_WIDTH, height), &format!("{distance_m} m"));
            for target in TargetKind::ALL {
                let cell = map.cells.iter().find(|cell| (cell.target, cell.distance_m) == (target, distance_m));
                let name = cell.and_then(|cell| cell.best.first()).map_or("", |best| &best.name);
                let response = widgets::clickable(
                    ui,
                    vec2(width, height),
                    &format!("{} at {distance_m} m: {name}", target.title()),
                );
                let Some(cell) = cell else {
                    widgets::backdrop(ui, &response, theme::palette().panel, false);
                    continue;
                };
                paint_cell(ui, &response, cell, color_of(map, cell));
                if response.on_hover_text(cell_in_words(cell)).clicked() {
                    clicked = cell.best.first().map(|best| (best, cell.axis(), distance_m));
                }
            }
        });
    }
    clicked
}

/// One hue for each winner, so that its territory shows as a patch. Those that follow each other are far apart.
fn color_of(map: &ArsenalMap, cell: &MapCell) -> Color32 {
    const GOLDEN_TURN: f32 = 0.381_966;
    let mut winner_ids: Vec<&String> = Vec::new();
    for best in map.cells.iter().filter_map(|cell| cell.best.first()) {
        if !winner_ids.contains(&&best.id) {
            winner_ids.push(&best.id);
        }
    }
    let place = cell.best.first().and_then(|best| winner_ids.iter().position(|id| **id == best.id));
    place.map_or(theme::palette().muted, |place| theme::hue((0.6 + GOLDEN_TURN * place as f32).fract()))
}

fn paint_cell(ui: &Ui, response: &Response, cell: &MapCell, color: Color32) {
    let palette = theme::palette();
    widgets::backdrop(ui, response, if cell.is_gap { palette.panel } else { color.gamma_multiply(0.24) }, false);
    let painter = ui.painter();
    let rect = response.rect;
    painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 1.5, color);
    if cell.is_gap {
        painter.rect_stroke(rect, theme::CORNER, (1.0, palette.warning), egui::StrokeKind::Inside);
    }
    let (name, mut remark) = match &cell.best[..] {
        [] => ("Nothing".into(), String::new()),
        [best] => (widgets::capitalised(&best.name), format!("{:.1} s", best.seconds)),
        [best, tied @ ..] => (widgets::capitalised(&best.name), format!("{:.1} s, {} tied", best.seconds, tied.len())),
    };
    if let Some(own) = &cell.best_own {
        remark += &format!(", yours {:.1} s", own.seconds);
    }
    let remark = if cell.is_gap { format!("Gap {remark}") } else { remark };
    let at = rect.left_center() + vec2(9.0, 0.0);
    let width = rect.width() - 12.0;
    widgets::line(painter, at - vec2(0.0, 7.5), Align2::LEFT_CENTER, &name, (theme::body(), palette.strong), width);
    let remark_color = if cell.is_gap { palette.warning } else { palette.text };
    widgets::line(painter, at + vec2(0.0, 8.5), Align2::LEFT_CENTER, &remark, (theme::small(), remark_color), width);
}

fn cell_in_words(cell: &MapCell) -> String {
    let line = |entry: &MapEntry| format!("{}: {:.1} s", widgets::capitalised(&entry.name), entry.seconds);
    let mut lines: Vec<_> = cell.best.iter().map(line).collect();
    match lines.len() {
        0 => lines.push("No weapon puts this target down.".into()),
        1 => {}
        _ => lines.push("These are too close to call.".into()),
    }
    lines.extend(
        cell.best_own.iter().map(|own| format!("The best of your own is the {}: {:.1} s", own.name, own.seconds)),
    );
    lines.join("\n")
}

fn never_best(ui: &mut Ui, view: &View<'_>, map: &ArsenalMap) {
    if map.never_best.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(theme::heading(format!("Never the fastest: {}", map.never_best.len()), 13.0));
        ui.add(
            egui::Label::new(theme::caption("Each with its time where it comes nearest, as a multiple of the best."))
                .truncate(),
        );
    });
    let layout = egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 14.0), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 3.0);
        for weapon in &map.never_best {
            let entry = &weapon.entry;
            let (text, help) = match entry.seconds.is_finite() {
                true => (
                    format!("{} ×{:.1}", entry.name, weapon.times_slower),
                    format!("{} at {} m: {:.1} s", weapon.target.title(), weapon.distance_m, entry.seconds),
                ),
                false => (format!("{}: no kill", entry.name), "It puts nobody down in any cell.".into()),
            };
            if widgets::link(ui, &text).on_hover_text(help).clicked() {
                view.go_to(Kind::Item, &entry.id);
            }
        }
    });
}
