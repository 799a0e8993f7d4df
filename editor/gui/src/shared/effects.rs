//! Draws each kind of shot, and what it leaves, as what it is. The lane and the field share it.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use proofhouse_rules::events::{Event, Flight, Happening};
use proofhouse_rules::{DeliveryKind, DeviceKind, Object, ObjectKind, Point};

use super::mark::Mark;
use crate::theme;

/// Paints things of the field onto a canvas.
pub struct EffectPainter<'a> {
    pub painter: &'a Painter,
    pub place: &'a dyn Fn(Point) -> Pos2,
    pub points_per_m: f32,
}

impl EffectPainter<'_> {
    /// `strength` fades it, and `along` is how far a travelling shot has come, from 0 to 1.
    pub fn event(&self, event: &Event, strength: f32, along: f32) {
        let painter = self.painter;
        let place = self.place;
        let palette = theme::palette();
        for flight in event.what.flights().iter() {
            self.flight(flight, strength, along);
        }
        match &event.what {
            Happening::Burst { at, radius_m, .. } => {
                let radius = *radius_m as f32 * self.points_per_m;
                let color = palette.warning.gamma_multiply(strength);
                painter.circle(place(*at), radius * (0.4 + 0.6 * along), color.gamma_multiply(0.18), (1.5, color));
                let ray = |step: u8| {
                    [0.12, 0.4].map(|share| {
                        place(*at) + share * radius * Vec2::angled(f32::from(step) * std::f32::consts::TAU / 8.0)
                    })
                };
                for step in 0..8 {
                    painter.line_segment(ray(step), (1.5, color));
                }
            }
            Happening::Shoved { from, to, .. } => {
                painter.arrow(place(*from), place(*to) - place(*from), (1.5, palette.stopped.gamma_multiply(strength)))
            }
            Happening::Squeezed { from, to, .. } => self.wavy(
                [place(*from), place(*to)],
                3.0,
                false,
                Stroke::new(2.0, palette.good.gamma_multiply(strength)),
            ),
            _ => {}
        }
    }

    fn flight(&self, flight: &Flight, strength: f32, along: f32) {
        let painter = self.painter;
        let [from, to] = [flight.from, flight.to].map(self.place);
        let color = Mark::of_flight(flight).color().gamma_multiply(strength);
        let head = from.lerp(to, along);
        let tint = theme::palette().accent.gamma_multiply(strength);
        match flight.delivery {
            _ if flight.width_m > 0.0 => self.front(flight, tint, along),
            DeliveryKind::Cone | DeliveryKind::Wave | DeliveryKind::Deployed if flight.target_radius_m == 0.0 => {}
            DeliveryKind::Beam => {
                painter.line_segment([from, to], (5.0, color.gamma_multiply(0.25)));
                painter.line_segment([from, to], (1.5, color));
            }
            DeliveryKind::Chain => self.wavy([from, to], 4.0, true, Stroke::new(1.5, color)),
            DeliveryKind::Tether => self.wavy([from, head], 3.0, false, Stroke::new(2.0, color)),
            DeliveryKind::Projectile | DeliveryKind::Returning => {
                painter.extend(Shape::dotted_line(&[from, head], color, 6.0, 1.0));
                if along < 1.0 {
                    self.missile(flight.delivery, head, (to - from).normalized(), 0.0, color);
                }
            }
            _ => {
                painter.line_segment([from, head], (1.2, color));
            }
        }
    }

    /// The ground that a cone or a wave covered.
    fn front(&self, flight: &Flight, color: Color32, along: f32) {
        let [from, to] = [flight.from, flight.to].map(self.place);
        let length = from.distance(to);
        let half = 0.5 * flight.width_m as f32 * self.points_per_m;
        if flight.delivery == DeliveryKind::Wave {
            let ripples = (1..=5).map(|step| from.lerp(to, along * step as f32 / 5.0));
            for at in ripples {
                self.missile(DeliveryKind::Wave, at, (to - from).normalized(), half, color.gamma_multiply(0.6));
            }
            return;
        }
        let middle = (to - from).angle();
        let spread = half / length.max(1.0);
        let edge = |step: i8| from + along * length * Vec2::angled(middle + spread * f32::from(step) / 8.0);
        for step in -8..8 {
            self.painter.add(Shape::convex_polygon(
                vec![from, edge(step), edge(step + 1)],
                color.gamma_multiply(0.14),
                Stroke::NONE,
            ));
        }
        self.painter.add(Shape::line((-8..=8).map(edge).collect(), Stroke::new(1.0, color.gamma_multiply(0.7))));
    }

    /// A line that is jagged, or else winds.
    fn wavy(&self, [from, to]: [Pos2; 2], height: f32, is_jagged: bool, stroke: Stroke) {
        let steps = (from.distance(to) / if is_jagged { 9.0 } else { 3.0 }).clamp(2.0, 200.0) as u16;
        let side = (to - from).normalized().rot90() * height;
        let offset = |step: u16| {
            if step == 0 || step == steps {
                0.0
            } else if is_jagged {
                [1.0, -0.6, 0.5, -1.0][usize::from(step % 4)]
            } else {
                (0.7 * f32::from(step)).sin()
            }
        };
        self.painter.add(Shape::line(
            (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)) + side * offset(step)).collect(),
            stroke,
        ));
    }

    fn missile(&self, kind: DeliveryKind, at: Pos2, ahead: Vec2, half_width: f32, color: Color32) {
        let side = ahead.rot90();
        self.painter.add(match kind {
            DeliveryKind::Wave => {
                let point =
                    |step: i8| at + side * half_width * f32::from(step) / 6.0 - ahead * 0.18 * f32::from(step * step);
                Shape::line((-6..=6).map(point).collect(), Stroke::new(2.0, color))
            }
            DeliveryKind::Returning => Shape::circle_stroke(at, 4.5, (2.0, color)),
            _ => Shape::convex_polygon(
                vec![at + 7.0 * ahead, at - 5.0 * ahead + 3.5 * side, at - 5.0 * ahead - 3.5 * side],
                color,
                Stroke::NONE,
            ),
        });
    }

    /// `color` is its owner's.
    pub fn object(&self, object: &Object, color: Color32) {
        let painter = self.painter;
        let at = (self.place)(object.at);
        let radius = object.radius_m as f32 * self.points_per_m;
        let ahead = Vec2::angled(-(object.bearing_degrees as f32).to_radians());
        let stroke = Stroke::new(1.5, color);
        let palette = theme::palette();
        let spokes = |count: u8, inner: f32, outer: f32| {
            let spoke = |step: u8| {
                [inner, outer].map(|length| {
                    at + length * Vec2::angled((f32::from(step) + 0.5) * std::f32::consts::TAU / f32::from(count))
                })
            };
            for step in 0..count {
                painter.line_segment(spoke(step), stroke);
            }
        };
        match object.kind {
            ObjectKind::Shot(kind) => {
                self.missile(kind, at, ahead, radius, if kind == DeliveryKind::Wave { color } else { palette.strong })
            }
            ObjectKind::Device(kind) => {
                painter.circle_stroke(at, radius, (1.0, color.gamma_multiply(0.25)));
                match kind {
                    DeviceKind::Turret => {
                        painter.rect(
                            egui::Rect::from_center_size(at, vec2(10.0, 10.0)),
                            2.0,
                            palette.panel,
                            stroke,
                            egui::StrokeKind::Middle,
                        );
                        painter.line_segment([at, at + 12.0 * ahead], (2.5, color));
                    }
                    DeviceKind::Drone => spokes(4, 0.0, 7.0),
                    DeviceKind::Trap => spokes(10, 3.5, 7.5),
                    DeviceKind::Projector => spokes(3, 4.0, 9.0),
                    _ => {
                        painter.circle(at, 5.5, palette.panel, stroke);
                    }
                }
                painter.circle_filled(
                    at,
                    2.0,
                    if matches!(kind, DeviceKind::Mine | DeviceKind::RemoteCharge) { palette.error } else { color },
                );
            }
            _ => {
                painter.circle(at, radius, palette.good.gamma_multiply(0.14), (1.0, palette.good.gamma_multiply(0.5)));
            }
        }
    }
}
