//! The Grips view: a weapon in one hand, the off hand and two hands, against each shield mode.

use egui::{Align2, Sense, Ui, vec2};
use proofhouse_balance::{Attack, GripRow, Hold, Lane, Measurement, Metric, grip_table};
use proofhouse_project::Kind;

use super::practice::Practice;
use super::results;
use crate::job::Job;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::theme;
use crate::widgets::{self, grouped};

const LABEL_WIDTH: f32 = 112.0;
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
                let (mode, shield) = row
                    .shield
                    .as_ref()
                    .map_or(("None".into(), ""), |(mode, name)| (widgets::capitalised(mode.name()), name));
                let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, CELL_HEIGHT), Sense::hover());
                let title = widgets::line(
                    ui.painter(),
                    rect.left_top() + vec2(0.0, 17.0),
                    Align2::LEFT_CENTER,
                    &mode,
                    (theme::semibold(13.0), theme::palette().strong),
                    LABEL_WIDTH,
                );
                ui.painter().galley(
                    title.left_bottom() + vec2(0.0, 2.0),
                    ui.painter().layout(shield.into(), theme::small(), theme::palette().muted, LABEL_WIDTH),
                    theme::palette().muted,
                );
                for (hold, measurement) in Hold::ALL.iter().zip(&row.cells) {
                    cell(ui, &format!("{mode}, {}", hold.name()), measurement, width, best);
                }
            });
        }
        let wielder = view.name_of(Kind::Character, &lane.wielder);
        let target = view.name_of(Kind::Character, &lane.target);
        let gear = lane.target_gear().map(|kit| &kit.item);
        let target =
            gear.fold(target.to_owned(), |target, id| format!("{target}, with the {},", view.name_of(Kind::Item, id)));
        let trials = grouped(GripRow::TRIALS as f64);
        let source = if *shows_melee { "Melee" } else { "Lane" };
        ui.label(theme::caption(format!("{wielder} against {target} at {} m, as set in the {source} view. {trials} trials a cell. The bar is damage per second. \
 A shield costs a gun only the hand, so its rows can agree.", lane.distance_m)));
    }
}

fn cell(ui: &mut Ui, name: &str, measurement: &Measurement, width: f32, best_damage: f64) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CELL_HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    let inside = rect.shrink2(vec2(10.0, 7.0));
    let Some(damage) = measurement.damage_per_second() else {
        let why = measurement.refusal.clone().unwrap_or_default();
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {why}")));
        painter.rect_stroke(rect, theme::CORNER, (1.0, theme::palette().grid), egui::StrokeKind::Inside);
        let galley = painter.layout(why, theme::small(), theme::palette().muted, inside.width());
        return painter.galley(inside.left_center() - vec2(0.0, galley.size().y / 2.0), galley, theme::palette().muted);
    };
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
