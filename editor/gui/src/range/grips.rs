//! The Grips view: a weapon in one hand, the off hand and two hands, against each shield mode.

use egui::{Align2, Sense, Ui, vec2};
use proofhouse_balance::{Attack, GripRow, Hold, Lane, Measurement, Metric, grip_table};
use proofhouse_project::Kind;
use proofhouse_rules::ShieldMode;

use super::practice::Practice;
use super::results;
use crate::job::Job;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::theme;
use crate::widgets::{self, grouped};

const LABEL_WIDTH: f32 = 164.0;
const CELL_HEIGHT: f32 = 66.0;

#[derive(Default)]
pub struct GripsView {
    rows: Job<(u64, Lane, Attack), Vec<GripRow>>,
}

impl GripsView {
    /// `practices` are the Lane's and the Melee view's, whose set-ups this shares.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, practices: [&Practice; 2], shows_melee: &mut bool) {
        let names = practices.map(|practice| practice.weapon_id().map(|id| view.name_of(Kind::Item, id)));
        let labels = [(false, "Firing"), (true, "Swinging")]
            .map(|(is_melee, verb)| Some((is_melee, format!("{verb} the {}", names[usize::from(is_melee)]?))));
        let choices: Vec<_> = labels.iter().flatten().map(|(is_melee, text)| (*is_melee, text.as_str())).collect();
        let Some((only, _)) = choices.first() else {
            return offer_template(ui, view, "There is no weapon to hold yet.", Some(proofhouse_project::Group::Guns));
        };
        if choices.len() == 1 {
            *shows_melee = *only;
        }
        widgets::choose(ui, shows_melee, &choices);
        let Practice { lane, attack, .. } = practices[usize::from(*shows_melee)];

        self.rows.keep_up(ui, (view.bench_stamp, lane.clone(), attack.clone()), || {
            let bench = view.bench.clone();
            let lane = lane.clone();
            let attack = attack.clone();
            let mut shields: Vec<_> = bench
                .catalog
                .items
                .values()
                .filter(|item| item.shield.is_some() && item.has_flag("SHIELD"))
                .cloned()
                .collect();
            // The project's own come first, the lightest of those that take a hand.
            let is_built_in = |id: &str| view.project.find(Kind::Item, id).is_none_or(|(_, record)| record.is_built_in);
            shields.sort_by_key(|item| {
                (item.shield.is_some_and(|shield| shield.small), is_built_in(&item.id), item.weight_g as u64)
            });
            move |report: &dyn Fn(Vec<GripRow>) -> bool| {
                report(grip_table(&bench, &lane, &attack, &shields.iter().map(|item| &**item).collect::<Vec<_>>()));
            }
        });
        widgets::fade_if_outdated(ui, self.rows.is_outdated());
        let rows = self.rows.latest.as_deref().unwrap_or_default();
        let best = rows
            .iter()
            .flat_map(|row| &row.cells)
            .filter_map(Measurement::damage_per_second)
            .map(|damage| damage.value)
            .fold(1e-9, f64::max);
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let width = widgets::equal_width(ui, 3, LABEL_WIDTH + 6.0);
        ui.horizontal(|ui| {
            for (title, width) in
                std::iter::once(("Shield", LABEL_WIDTH)).chain(Hold::ALL.map(|hold| (hold.name(), width)))
            {
                let (rect, _) = ui.allocate_exact_size(vec2(width, 18.0), Sense::hover());
                widgets::line(
                    ui.painter(),
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    title,
                    (theme::small(), theme::palette().muted),
                    width,
                );
            }
        });
        for row in rows {
            ui.horizontal(|ui| {
                let mode =
                    row.shield.as_ref().map_or("No shield".into(), |(mode, _)| widgets::capitalised(mode.name()));
                shield_label(ui, &mode, row);
                row_cells(ui, &mode, row, &rows[0], (width, best));
            });
        }
        let wielder = view.name_of(Kind::Character, &lane.wielder);
        let target = view.name_of(Kind::Character, &lane.target);
        let gear = lane.target_gear().map(|kit| &kit.item);
        let target =
            gear.fold(target.to_owned(), |target, id| format!("{target}, with the {},", view.name_of(Kind::Item, id)));
        let trials = grouped(GripRow::TRIALS as f64);
        let source = if *shows_melee { "Melee" } else { "Lane" };
        ui.label(theme::caption(format!("{wielder} against {target} at {} m, as set in the {source} view. {trials} trials a cell. The bar is damage per second.", lane.distance_m)));
    }
}

/// Neighbours that attack as they do with no shield share one cell, so that what differs stands out.
fn row_cells(ui: &mut Ui, mode: &str, row: &GripRow, without_shield: &GripRow, (width, best_damage): (f32, f64)) {
    let is_unchanged = |hold: &Hold| {
        let measurement = &row.cells[*hold as usize];
        row.shield.is_some()
            && measurement.refusal.is_none()
            && attacks_alike(measurement, &without_shield.cells[*hold as usize])
    };
    for holds in Hold::ALL.chunk_by(|left, right| is_unchanged(left) && is_unchanged(right)) {
        let name = format!("{mode}, {}", holds[0].name());
        let measurement = &row.cells[holds[0] as usize];
        let gap = ui.spacing().item_spacing.x;
        let shared_width = (width + gap) * holds.len() as f32 - gap;
        match &measurement.refusal {
            Some(why) => remark_cell(ui, &name, why, width),
            None if is_unchanged(&holds[0]) => {
                remark_cell(ui, &name, "Attacks as it does with no shield", shared_width)
            }
            None => cell(ui, &name, measurement, width, best_damage),
        }
    }
}

fn attacks_alike(left: &Measurement, right: &Measurement) -> bool {
    Metric::ALL.iter().all(|metric| metric.value(left) == metric.value(right))
}

/// The mode, the shield, and what it gives in return for the hand.
fn shield_label(ui: &mut Ui, mode: &str, row: &GripRow) {
    let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, CELL_HEIGHT), Sense::hover());
    widgets::within(ui, rect.with_min_y(rect.top() + 8.0), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(theme::heading(mode, 13.0));
        let Some((mode, name)) = &row.shield else { return };
        ui.add(egui::Label::new(theme::caption(name)).truncate());
        let side = if *mode == ShieldMode::OnBack { "Back" } else { "Torso" };
        let coverage = match row.torso_coverage {
            (0.0, 0.0) => "Does not cover the torso".into(),
            (melee, ranged) => format!("{side}: {ranged:.0}% shots, {melee:.0}% melee"),
        };
        ui.label(theme::caption(coverage).color(theme::palette().stopped))
            .on_hover_text("The share of hits on the torso that the shield meets in this mode");
    });
}

/// A cell with a sentence in place of figures.
fn remark_cell(ui: &mut Ui, name: &str, remark: &str, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CELL_HEIGHT), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {remark}")));
    let painter = ui.painter_at(rect);
    let inside = rect.shrink2(vec2(8.0, 4.0));
    painter.rect_stroke(rect, theme::CORNER, (1.0, theme::palette().grid), egui::StrokeKind::Inside);
    let galley = painter.layout(remark.into(), theme::small(), theme::palette().muted, inside.width());
    let top_left = inside.left_center() - vec2(0.0, galley.size().y.min(inside.height()) / 2.0);
    painter.galley(top_left, galley, theme::palette().muted);
    response.on_hover_text(remark);
}

fn cell(ui: &mut Ui, name: &str, measurement: &Measurement, width: f32, best_damage: f64) {
    let Some(damage) = measurement.damage_per_second() else {
        return remark_cell(ui, name, "It makes no attack", width);
    };
    let (rect, response) = ui.allocate_exact_size(vec2(width, CELL_HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    let inside = rect.shrink2(vec2(8.0, 7.0));
    let kill = Metric::TimeToKill.text(measurement);
    let hits = Metric::HitChance.text(measurement);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {kill} to kill")));
    painter.rect_filled(rect, theme::CORNER, theme::palette().card);
    let figure = widgets::line(
        &painter,
        inside.left_top() + vec2(0.0, 10.0),
        Align2::LEFT_CENTER,
        &kill,
        (theme::semibold(16.0), theme::palette().strong),
        inside.width(),
    );
    widgets::line(
        &painter,
        figure.right_center() + vec2(5.0, 2.0),
        Align2::LEFT_CENTER,
        if measurement.survival_share() < 0.5 { "to kill" } else { "" },
        (theme::small(), theme::palette().muted),
        60.0,
    );
    let details = format!("{hits} hit · {:.1} per s", damage.value);
    widgets::line(
        &painter,
        inside.left_top() + vec2(0.0, 31.0),
        Align2::LEFT_CENTER,
        &details,
        (theme::small(), theme::palette().text),
        inside.width() + 8.0,
    );
    let bar = egui::Rect::from_min_size(
        inside.left_bottom() - vec2(0.0, 7.0),
        vec2(inside.width() * (damage.value / best_damage) as f32, 4.0),
    );
    painter.rect_filled(bar, 2.0, theme::palette().accent);
    response.on_hover_ui(|ui| {
        if let Some(why) = measurement.why_no_kill() {
            ui.label(format!("{why}."));
        }
        for metric in Metric::ALL {
            results::explain(ui, metric, measurement);
        }
    });
}
