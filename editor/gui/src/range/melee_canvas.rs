//! The last blow: the two from above, the part that was hit, and where the damage went.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, Vec2, pos2, vec2};
use proofhouse_balance::narrate;
use proofhouse_rules::events::{Event, Impact};

use super::body;
use super::practice::PlayedSession;
use crate::session::View;
use crate::theme;
use crate::widgets;

pub fn draw(painter: &Painter, rect: Rect, view: &View<'_>, played: &PlayedSession, last: Option<&Event>) {
    let target = played.target();
    let impact = last.and_then(|event| event.what.impacts().next());
    let (facing, rest) = rect.split_left_right_at_x(rect.left() + 124.0);
    let (figure, story) = rest.split_left_right_at_x(rest.left() + rect.height() * 0.65 + 16.0);
    from_above(painter, facing, played, view.bench.rules.shield_arc_degrees as f32);
    let harm = |part| 1.0 - target.health.left(part) as f32 / target.health.full().max(1) as f32;
    let parts = body::paint(painter, figure, |part| {
        theme::palette().hover.lerp_to_gamma(theme::palette().error, 0.85 * harm(part))
    });
    if let Some((_, place)) = parts.iter().find(|(part, _)| impact.is_some_and(|impact| impact.part == *part)) {
        painter.rect_stroke(*place, 3.0, Stroke::new(1.5, theme::palette().strong), egui::StrokeKind::Outside);
    }
    let story = story.with_min_x(story.left() + 12.0);
    match (last, impact) {
        (_, Some(impact)) => breakdown(painter, story, impact),
        (event, None) => {
            let text = event
                .map_or("Attack to see what is parried, blocked, absorbed or gets through.".into(), |event| {
                    narrate(event, &played.scenario)
                });
            let galley = painter.layout(text, theme::body(), theme::palette().muted, story.width());
            painter.galley(story.left_center() - vec2(0.0, galley.size().y / 2.0), galley, theme::palette().muted);
        }
    }
}

/// The two from above, with the arc that the defender's shield protects.
fn from_above(painter: &Painter, rect: Rect, played: &PlayedSession, arc_degrees: f32) {
    let attacker = pos2(rect.left() + 14.0, rect.center().y);
    let defender = pos2(rect.left() + 80.0, rect.center().y);
    let facing = -(played.target().facing_degrees as f32).to_radians();
    for mode in played
        .target()
        .loadout
        .possessions()
        .iter()
        .filter_map(|possession| possession.shield_mode())
        .filter(|mode| *mode != proofhouse_rules::ShieldMode::Carried)
    {
        let middle = facing + if mode.is_in_use() { 0.0 } else { std::f32::consts::PI };
        let points =
            (-8..=8).map(|step| defender + 24.0 * Vec2::angled(middle + arc_degrees.to_radians() * step as f32 / 16.0));
        painter.add(Shape::line(points.collect(), Stroke::new(3.0, theme::palette().stopped)));
    }
    for (at, angle, color) in
        [(attacker, 0.0, theme::palette().series[0]), (defender, facing, theme::palette().series[1])]
    {
        painter.circle(at, 12.0, color.gamma_multiply(0.25), (1.5, color));
        painter.line_segment([at + 5.0 * Vec2::angled(angle), at + 18.0 * Vec2::angled(angle)], (2.5, color));
    }
    painter.text(
        pos2(rect.left() + 52.0, rect.bottom() - 4.0),
        Align2::CENTER_CENTER,
        "From above",
        theme::small(),
        theme::palette().muted,
    );
}

/// One bar of the damage that came in, split by where it went.
fn breakdown(painter: &Painter, rect: Rect, impact: &Impact) {
    let block = impact.block.iter().map(|block| {
        (
            format!("{} by the {}", if block.parry { "Parried" } else { "Blocked" }, block.item.name),
            block.points,
            theme::palette().accent,
        )
    });
    let layers = impact.absorbed.iter().map(|layer| {
        (
            format!("Absorbed by the {}", layer.item.name),
            layer.points,
            if layer.shield { theme::palette().stopped } else { theme::palette().muted },
        )
    });
    let shares: Vec<(String, f64, Color32)> =
        block.chain(layers).chain([("Got through".into(), impact.dealt.into(), theme::palette().error)]).collect();
    let top = (rect.center().y - (42.0 + 17.0 * shares.len() as f32) / 2.0).max(rect.top());
    let title = format!("{} at the {}", widgets::amount(impact.incoming.round(), "points"), impact.part.name());
    widgets::line(
        painter,
        pos2(rect.left(), top + 8.0),
        Align2::LEFT_CENTER,
        &title,
        (theme::semibold(13.0), theme::palette().strong),
        rect.width(),
    );
    let total = shares.iter().map(|share| share.1).sum::<f64>().max(1e-9);
    let mut left = rect.left();
    for (index, (text, points, color)) in shares.iter().enumerate() {
        let width = rect.width() * (points / total) as f32;
        let y = top + 48.0 + 17.0 * index as f32;
        painter.rect_filled(
            Rect::from_min_size(pos2(left, top + 22.0), vec2((width - 1.0).max(0.0), 10.0)),
            2.0,
            *color,
        );
        painter.circle_filled(pos2(rect.left() + 4.0, y), 3.5, *color);
        widgets::line(
            painter,
            pos2(rect.left() + 14.0, y),
            Align2::LEFT_CENTER,
            text,
            (theme::body(), theme::palette().text),
            rect.width() - 50.0,
        );
        widgets::line(
            painter,
            pos2(rect.right(), y),
            Align2::RIGHT_CENTER,
            &format!("{points:.0}"),
            (theme::mono(), theme::palette().strong),
            40.0,
        );
        left += width;
    }
}
