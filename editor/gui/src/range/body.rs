//! A body seen from the front, part by part.

use egui::{Color32, Painter, Rect, pos2};
use proofhouse_rules::BodyPart;

/// Left, top, right and bottom, on a figure 10 wide and 16 tall. Its right is the viewer's left.
const PARTS: [(BodyPart, [f32; 4]); 12] = [
    (BodyPart::Head, [3.7, 0.0, 6.3, 1.3]),
    (BodyPart::Eyes, [3.7, 1.4, 6.3, 2.0]),
    (BodyPart::Mouth, [3.9, 2.1, 6.1, 2.8]),
    (BodyPart::Torso, [2.7, 3.1, 7.3, 8.6]),
    (BodyPart::ArmR, [0.8, 3.2, 2.5, 7.9]),
    (BodyPart::ArmL, [7.5, 3.2, 9.2, 7.9]),
    (BodyPart::HandR, [0.9, 8.1, 2.4, 9.5]),
    (BodyPart::HandL, [7.6, 8.1, 9.1, 9.5]),
    (BodyPart::LegR, [2.8, 8.8, 4.9, 14.7]),
    (BodyPart::LegL, [5.1, 8.8, 7.2, 14.7]),
    (BodyPart::FootR, [2.4, 14.9, 4.9, 16.0]),
    (BodyPart::FootL, [5.1, 14.9, 7.6, 16.0]),
];

/// Paints the figure as large as fits, and returns where each part is.
pub fn paint(painter: &Painter, rect: Rect, color_of: impl Fn(BodyPart) -> Color32) -> [(BodyPart, Rect); 12] {
    let scale = (rect.width() / 10.0).min(rect.height() / 16.0);
    let at = |x: f32, y: f32| pos2(rect.center().x + (x - 5.0) * scale, rect.center().y + (y - 8.0) * scale);
    PARTS.map(|(part, [left, top, right, bottom])| {
        let place = Rect::from_min_max(at(left, top), at(right, bottom));
        let round = (scale * 1.2) as u8;
        let slight = (scale * 0.2) as u8;
        let corners = match part {
            BodyPart::Head => egui::CornerRadius { nw: round, ne: round, sw: 0, se: 0 },
            BodyPart::Eyes => slight.into(),
            BodyPart::Mouth => egui::CornerRadius { nw: 0, ne: 0, sw: round, se: round },
            _ => (round / 2).into(),
        };
        painter.rect_filled(place, corners, color_of(part));
        (part, place)
    })
}
