//! Where the shots landed, on the target as the shooter sees him.

use egui::{Align2, Painter, Pos2, Rect, StrokeKind, pos2, vec2};
use proofhouse_rules::events::Flight;
use proofhouse_rules::{ActorState, HitLocation, OutlinePart, RuleSet};

use crate::shared::mark::Mark;
use crate::theme;
use crate::widgets::{self, short};

/// The height that is shown, in radii of the target.
const HEIGHT_RADII: f32 = 4.4;
/// The point of aim is this far above the middle of the outline, in radii.
const OUTLINE_AIM_HEIGHT_RADII: f32 = 0.6;

pub fn draw(painter: &Painter, rect: Rect, rules: &RuleSet, target: &ActorState, landed: &[&Flight]) {
    let area = rect.with_max_y(rect.bottom() - 16.0);
    let has_outline = rules.hit_location == HitLocation::Silhouette && !target.loadout.character().is_monster;
    let radius = area.height() / HEIGHT_RADII;
    let aim = area.center() - vec2(0.0, if has_outline { OUTLINE_AIM_HEIGHT_RADII * radius } else { 0.0 });
    let place = |right: f64, up: f64| pos2(aim.x + radius * right as f32, aim.y - radius * up as f32);
    let color = theme::palette().series[1];
    painter.hline(area.x_range(), aim.y, (1.0, theme::palette().grid));
    painter.vline(aim.x, area.y_range(), (1.0, theme::palette().grid));
    if has_outline {
        outline(painter, target, radius, &place);
    } else {
        painter.circle(aim, radius, color.gamma_multiply(0.12), (1.5, color));
        painter.circle_stroke(aim, radius / 2.0, (1.0, color.gamma_multiply(0.3)));
    }
    let size = if landed.len() > 40 { 1.8 } else { (radius / 9.0).clamp(2.0, 2.8) };
    for flight in landed {
        // Posture and dodging change the target's size from shot to shot.
        let at = place(flight.right_m / flight.target_radius_m, flight.up_m / flight.target_radius_m);
        Mark::of_flight(flight).paint(painter, area.shrink(3.0).clamp(at), size);
    }
    let hits = landed.iter().filter(|flight| flight.landing.impact().is_some()).count();
    let text = match landed.len() {
        0 if has_outline => "No shot yet".into(),
        0 => format!("{} m across", short(2.0 * target.target_radius_m)),
        shots => format!("{hits} of {shots} hit"),
    };
    let style = (theme::small(), theme::palette().muted);
    widgets::line(painter, rect.center_bottom() - vec2(0.0, 9.0), Align2::CENTER_CENTER, &text, style, rect.width());
}

/// Each part reddens as it is hurt.
fn outline(painter: &Painter, target: &ActorState, radius: f32, place: &dyn Fn(f64, f64) -> Pos2) {
    let palette = theme::palette();
    for part in OutlinePart::HUMAN.iter().rev() {
        let harm = 1.0 - target.health.left(part.part) as f32 / target.health.full().max(1) as f32;
        let fill = palette.field.lerp_to_gamma(palette.error, 0.45 * harm);
        let rect = Rect::from_min_max(place(part.left, part.top), place(part.right, part.bottom));
        let stroke = (1.0, palette.series[1].gamma_multiply(0.7));
        painter.rect(rect, radius * part.corner as f32, fill, stroke, StrokeKind::Inside);
    }
}
