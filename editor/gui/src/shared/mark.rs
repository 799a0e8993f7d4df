//! The shape and colour of each way that an attack can end.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use proofhouse_rules::events::{Event, Flight, Happening, Impact, Landing};

use crate::theme;

/// How an attack ended. Each has its own shape as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Hit,
    Stopped,
    Stray,
    Friend,
    Miss,
}

impl Mark {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Hit, "Hit"),
        (Self::Stopped, "Blocked"),
        (Self::Stray, "Stray"),
        (Self::Friend, "Friendly fire"),
        (Self::Miss, "Miss"),
    ];

    fn of_impact(impact: &Impact) -> Self {
        let is_stopped = impact.dealt == 0 && (impact.block.is_some() || !impact.absorbed.is_empty());
        if is_stopped { Self::Stopped } else { Self::Hit }
    }

    pub fn of_flight(flight: &Flight) -> Self {
        match &flight.landing {
            Landing::Target(impact) => Self::of_impact(impact),
            Landing::Stray(_) => Self::Stray,
            Landing::Friend(_) => Self::Friend,
            Landing::Device => Self::Hit,
            Landing::Cover | Landing::Wall => Self::Stopped,
            _ => Self::Miss,
        }
    }

    /// Of several pellets, the one that matters most.
    pub fn of_event(event: &Event) -> Option<Self> {
        let marks: Vec<_> = match &event.what {
            Happening::Struck { impact, .. } => vec![impact.as_ref().map_or(Self::Miss, Self::of_impact)],
            Happening::Spat { impact, .. } => vec![Self::of_impact(impact)],
            Happening::Harmed { is_friend: true, .. } => vec![Self::Friend],
            Happening::Harmed { impact, .. } => vec![Self::of_impact(impact)],
            _ => event.what.flights().iter().map(Self::of_flight).collect(),
        };
        [Self::Friend, Self::Hit, Self::Stray, Self::Stopped, Self::Miss].into_iter().find(|mark| marks.contains(mark))
    }

    pub fn color(self) -> Color32 {
        let palette = theme::palette();
        match self {
            Self::Hit => palette.good,
            Self::Stopped => palette.stopped,
            Self::Stray => palette.warning,
            Self::Friend => palette.error,
            Self::Miss => palette.muted,
        }
    }

    pub fn paint(self, painter: &Painter, at: Pos2, size: f32) {
        let color = self.color();
        let point = |x: f32, y: f32| at + size * vec2(x, y);
        painter.add(match self {
            Self::Hit => Shape::circle_filled(at, size, color),
            Self::Stopped => Shape::rect_filled(Rect::from_two_pos(point(-0.9, -0.9), point(0.9, 0.9)), 0.0, color),
            Self::Stray => Shape::convex_polygon(
                vec![point(0.0, -1.3), point(1.3, 0.0), point(0.0, 1.3), point(-1.3, 0.0)],
                color,
                Stroke::NONE,
            ),
            Self::Friend => {
                Shape::convex_polygon(vec![point(0.0, -1.4), point(1.3, 1.0), point(-1.3, 1.0)], color, Stroke::NONE)
            }
            Self::Miss => Shape::Vec(
                [1.0, -1.0]
                    .map(|side| Shape::line_segment([point(-0.9, 0.9 * side), point(0.9, -0.9 * side)], (1.2, color)))
                    .into(),
            ),
        });
    }
}
