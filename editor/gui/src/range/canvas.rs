//! The lane from above, and the pattern on the target as the shooter sees it.

use egui::{Align2, Painter, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use proofhouse_balance::Lane;
use proofhouse_rules::events::{Event, Flight, Happening};
use proofhouse_rules::{BodyPart, Point};

use super::practice::{PlayedSession, ShownEvents};
use crate::shared::effects::EffectPainter;
use crate::shared::event_log;
use crate::shared::mark::Mark;
use crate::theme;
use crate::widgets::{self, short};

/// How far the pattern reaches from its middle, in radii of the target.
const PATTERN_REACH: f64 = 2.2;
/// How many of the latest events leave a faint trace.
const MOST_TRAILS: usize = 12;

/// Returns the place of the lane itself.
pub fn show(ui: &mut Ui, played: &PlayedSession, shown: &ShownEvents<'_>, height: f32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (lane, pattern) = rect.split_left_right_at_x(rect.right() - height.min(rect.width() * 0.4));
    let is_landed = |event: &&Event| shown.in_flight.iter().all(|(flying, _)| !std::ptr::eq(*flying, *event));
    let landed: Vec<_> = shown.events.iter().filter(is_landed).collect();
    let lane = lane.with_max_x(lane.right() - 8.0);
    for place in [lane, pattern] {
        ui.painter().rect_filled(place, theme::CORNER, theme::palette().panel);
    }
    from_above(&ui.painter_at(lane), lane, played, shown, &landed);
    let aimed = landed.iter().flat_map(|event| event.what.flights()).filter(|flight| flight.target_radius_m > 0.0);
    face_on(&ui.painter_at(pattern), pattern, played, &aimed.collect::<Vec<_>>());
    lane
}

fn from_above(painter: &Painter, rect: Rect, played: &PlayedSession, shown: &ShownEvents<'_>, landed: &[&Event]) {
    let target = played.target();
    let distance_m = played.target().at.x_m;
    let furthest_m = distance_m.max(played.scenario.actors[Lane::TARGET].at.x_m);
    let scale = f64::from(rect.width() - 36.0) / (furthest_m * 1.18 + 1.0).max(7.0);
    let origin = pos2(rect.left() + 26.0, rect.center().y - 6.0);
    let place = |x_m: f64, y_m: f64| origin + vec2((x_m * scale) as f32, (-y_m * scale) as f32);
    let step_m = [1, 2, 5, 10].into_iter().find(|step| f64::from(*step) * scale >= 44.0).unwrap_or(20);
    for metres in
        (0..200).step_by(step_m as usize).take_while(|metres| place(f64::from(*metres), 0.0).x < rect.right() - 14.0)
    {
        let x = place(f64::from(metres), 0.0).x;
        painter.vline(x, rect.top()..=rect.bottom() - 18.0, (1.0, theme::palette().grid));
        painter.text(
            pos2(x, rect.bottom() - 9.0),
            Align2::CENTER_CENTER,
            format!("{metres} m"),
            theme::small(),
            theme::palette().muted,
        );
    }
    let end = place(distance_m, target.at.y_m);
    painter.extend(egui::Shape::dashed_line(&[origin, end], Stroke::new(1.0, theme::palette().hover), 4.0, 4.0));

    let effects = EffectPainter { painter, place: &|at: Point| place(at.x_m, at.y_m), points_per_m: scale as f32 };
    for event in landed.iter().rev().take(MOST_TRAILS) {
        effects.event(event, 0.35, 1.0);
    }
    let objects = played.end.objects.iter().filter(|_| shown.events.len() == played.recording.events.len());
    let radius = ((target.target_radius_m * scale) as f32).max(5.0);
    painter.circle(end, radius, theme::palette().series[1].gamma_multiply(0.25), (1.5, theme::palette().series[1]));
    painter.circle(origin, 9.0, theme::palette().selected, (1.5, theme::palette().accent));
    painter.line_segment([origin + vec2(5.0, 0.0), origin + vec2(19.0, 0.0)], (3.0, theme::palette().strong));
    for object in objects {
        effects.object(object, theme::palette().accent);
    }
    for (event, along) in &shown.in_flight {
        effects.event(event, 1.0, *along);
        if matches!(event.what, Happening::Fired { .. }) {
            painter.circle_filled(origin + vec2(22.0, 0.0), 6.0 * (1.0 - along), theme::palette().warning);
        }
    }
    health(painter, pos2(rect.right() - 10.0, rect.top() + 12.0), played, shown);
}

fn health(painter: &Painter, corner: Pos2, played: &PlayedSession, shown: &ShownEvents<'_>) {
    let health = played.target().health;
    let downs = shown.events.iter().filter(|event| matches!(event.what, Happening::Down { .. })).count();
    let downs = if downs > 0 { format!(" · downed {downs}") } else { String::new() };
    if shown.events.len() == played.recording.events.len() {
        let text = if played.target().loadout.character().hit_points.is_some() {
            format!("Health {} of {}{downs}", health.vital(), health.full())
        } else {
            let [head, torso] = [BodyPart::Head, BodyPart::Torso].map(|part| health.left(part));
            format!("Head {head} · torso {torso} of {}{downs}", health.full())
        };
        painter.text(corner, Align2::RIGHT_CENTER, text, theme::small(), theme::palette().muted);
        let states = event_log::states(played.target()).join(" · ");
        painter.text(corner + vec2(0.0, 14.0), Align2::RIGHT_CENTER, states, theme::small(), theme::palette().stopped);
    }
}

fn face_on(painter: &Painter, rect: Rect, played: &PlayedSession, landed: &[&Flight]) {
    let radius_m = played.target().target_radius_m;
    let middle = rect.center() - vec2(0.0, 6.0);
    let radius = ((rect.size().min_elem() - 12.0) / 2.0) / PATTERN_REACH as f32;
    painter.hline(rect.x_range(), middle.y, (1.0, theme::palette().grid));
    painter.vline(middle.x, rect.top()..=rect.bottom() - 18.0, (1.0, theme::palette().grid));
    painter.circle(middle, radius, theme::palette().series[1].gamma_multiply(0.12), (1.5, theme::palette().series[1]));
    painter.circle_stroke(middle, radius / 2.0, (1.0, theme::palette().series[1].gamma_multiply(0.3)));
    let edge = rect.shrink(5.0).with_max_y(rect.bottom() - 20.0);
    for flight in landed {
        let at = middle + vec2(flight.right_m as f32, -flight.up_m as f32) * (radius / radius_m.max(0.01) as f32);
        Mark::of_flight(flight).paint(painter, edge.clamp(at), if landed.len() > 40 { 1.8 } else { 2.8 });
    }
    let hits = landed.iter().filter(|flight| flight.landing.impact().is_some()).count();
    let text = if landed.is_empty() {
        format!("{} m across", short(2.0 * radius_m))
    } else {
        format!("{hits} of {} hit", landed.len())
    };
    widgets::line(
        painter,
        rect.center_bottom() - vec2(0.0, 9.0),
        Align2::CENTER_CENTER,
        &text,
        (theme::small(), theme::palette().muted),
        rect.width(),
    );
}
