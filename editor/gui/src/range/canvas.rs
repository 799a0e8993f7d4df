//! The lane from above, beside the pattern on the target.

use egui::{Align2, Painter, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use proofhouse_balance::Lane;
use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorState, BodyPart, Order, Point, Scenario};

use super::pattern;
use super::practice::{PlayedSession, ShownEvents};
use crate::shared::effects::EffectPainter;
use crate::shared::event_log;
use crate::theme;

/// The room above the actors, for the links and the target's health, and below them, for the scale.
const MARGIN: f32 = 18.0;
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
    let rules = played.recording.world().rules();
    pattern::draw(&ui.painter_at(pattern), pattern, rules, &shown.now.actors[Lane::TARGET], &aimed.collect::<Vec<_>>());
    lane
}

/// How far along the lane and to either side of it anyone stands, or is told to go.
fn extent_m(scenario: &Scenario, actors: &[ActorState]) -> (f64, f64) {
    let orders = scenario.actors.iter().flat_map(|actor| actor.orders.first());
    let goals = orders.filter_map(|order| if let Order::Move { to } = order { Some(*to) } else { None });
    let places = scenario.actors.iter().map(|actor| actor.at).chain(actors.iter().map(|actor| actor.at)).chain(goals);
    places.fold((0.0, 0.0), |(along_m, aside_m), at| (at.x_m.max(along_m), at.y_m.abs().max(aside_m)))
}

fn from_above(painter: &Painter, rect: Rect, played: &PlayedSession, shown: &ShownEvents<'_>, landed: &[&Event]) {
    let (along_m, aside_m) = extent_m(&played.scenario, &played.end.actors);
    let fits_along = f64::from(rect.width() - 36.0) / (along_m * 1.18 + 1.0).max(7.0);
    let scale = fits_along.min(f64::from(rect.height() / 2.0 - MARGIN) / (aside_m + 0.6));
    let origin = pos2(rect.left() + 26.0, rect.center().y);
    let place = |x_m: f64, y_m: f64| origin + vec2((x_m * scale) as f32, (-y_m * scale) as f32);
    let step_m = [1, 2, 5, 10].into_iter().find(|step| f64::from(*step) * scale >= 44.0).unwrap_or(20);
    for metres in
        (0..200).step_by(step_m as usize).take_while(|metres| place(f64::from(*metres), 0.0).x < rect.right() - 14.0)
    {
        let x = place(f64::from(metres), 0.0).x;
        painter.vline(x, rect.top() + MARGIN..=rect.bottom() - MARGIN, (1.0, theme::palette().grid));
        painter.text(
            pos2(x, rect.bottom() - 9.0),
            Align2::CENTER_CENTER,
            format!("{metres} m"),
            theme::small(),
            theme::palette().muted,
        );
    }
    let effects = EffectPainter { painter, place: &|at: Point| place(at.x_m, at.y_m), points_per_m: scale as f32 };
    let palette = theme::palette();
    let [wielder, target] = [Lane::WIELDER, Lane::TARGET].map(|actor| (effects.place)(shown.now.actors[actor].at));
    painter.extend(egui::Shape::dashed_line(&[wielder, target], Stroke::new(1.0, palette.hover), 4.0, 4.0));
    for cover in &played.scenario.cover {
        painter.line_segment([cover.from, cover.to].map(effects.place), (3.0, palette.stopped.gamma_multiply(0.6)));
    }
    for event in landed.iter().rev().take(MOST_TRAILS) {
        effects.event(event, 0.35, 1.0);
    }
    for actor in &shown.now.actors[Lane::TARGET..] {
        let radius = ((actor.target_radius_m * scale) as f32).max(4.0);
        let color = palette.series[1];
        painter.circle((effects.place)(actor.at), radius, color.gamma_multiply(0.25), (1.5, color));
    }
    let ahead = (target - wielder).normalized();
    painter.circle(wielder, 9.0, palette.selected, (1.5, palette.accent));
    painter.line_segment([wielder + 5.0 * ahead, wielder + 19.0 * ahead], (3.0, palette.strong));
    for object in &shown.now.objects {
        effects.object(object, palette.accent);
    }
    for (event, along) in &shown.in_flight {
        effects.event(event, 1.0, *along);
        if matches!(event.what, Happening::Fired { .. }) && event.actor.index() == Lane::WIELDER {
            painter.circle_filled(wielder + 22.0 * ahead, 6.0 * (1.0 - along), palette.warning);
        }
    }
    health(painter, pos2(rect.right() - 8.0, rect.top() + MARGIN / 2.0 + 1.0), shown);
}

fn health(painter: &Painter, corner: Pos2, shown: &ShownEvents<'_>) {
    let target = &shown.now.actors[Lane::TARGET];
    let health = target.health;
    let is_kill = |event: &&Event| matches!(event.what, Happening::Down { .. }) && event.actor.index() != Lane::WIELDER;
    let downs = shown.events.iter().filter(is_kill).count();
    let downs = if downs > 0 { format!(" · downed {downs}") } else { String::new() };
    let text = if health.is_pooled() {
        format!("Health {} of {}{downs}", health.vital(), health.full())
    } else {
        let [head, torso] = [BodyPart::Head, BodyPart::Torso].map(|part| health.left(part));
        format!("Head {head} · torso {torso} of {}{downs}", health.full())
    };
    let place = painter.text(corner, Align2::RIGHT_CENTER, text, theme::small(), theme::palette().muted);
    let states = event_log::states(target).join(" · ");
    let left = place.left_center() - vec2(10.0, 0.0);
    painter.text(left, Align2::RIGHT_CENTER, states, theme::small(), theme::palette().stopped);
}
