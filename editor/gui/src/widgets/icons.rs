//! One set of line icons, drawn on a grid of 16.

use egui::{Color32, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, vec2};
use proofhouse_project::{Group, Kind, Severity};

#[derive(Clone, Copy, Debug)]
pub struct Icon(&'static [&'static [(f32, f32)]]);

const RING: &[(f32, f32)] = &[
    (8.0, 2.0),
    (11.0, 2.8),
    (13.2, 5.0),
    (14.0, 8.0),
    (13.2, 11.0),
    (11.0, 13.2),
    (8.0, 14.0),
    (5.0, 13.2),
    (2.8, 11.0),
    (2.0, 8.0),
    (2.8, 5.0),
    (5.0, 2.8),
    (8.0, 2.0),
];

#[rustfmt::skip]
impl Icon {
    pub const ADD: Self = Self(&[&[(8.0, 3.5), (8.0, 12.5)], &[(3.5, 8.0), (12.5, 8.0)]]);
    pub const CLOSE: Self = Self(&[&[(4.5, 4.5), (11.5, 11.5)], &[(11.5, 4.5), (4.5, 11.5)]]);
    pub const DOWN: Self = Self(&[&[(4.5, 6.5), (8.0, 10.0), (11.5, 6.5)]]);
    pub const UP: Self = Self(&[&[(4.5, 10.0), (8.0, 6.5), (11.5, 10.0)]]);
    pub const RIGHT: Self = Self(&[&[(6.5, 4.5), (10.0, 8.0), (6.5, 11.5)]]);
    pub const LEFT: Self = Self(&[&[(9.5, 4.5), (6.0, 8.0), (9.5, 11.5)]]);
    pub const JUMP: Self = Self(&[&[(4.5, 11.5), (11.5, 4.5)], &[(6.0, 4.5), (11.5, 4.5), (11.5, 10.0)]]);
    pub const RESET: Self = Self(&[&[(6.0, 3.0), (3.0, 6.0), (6.0, 9.0)], &[(3.0, 6.0), (10.0, 6.0), (12.2, 7.2), (13.0, 9.5), (12.2, 11.8), (10.0, 13.0), (6.5, 13.0)]]);
    pub const COPY: Self = Self(&[&[(5.5, 5.5), (13.5, 5.5), (13.5, 13.5), (5.5, 13.5), (5.5, 5.5)], &[(2.5, 10.5), (2.5, 2.5), (10.5, 2.5)]]);
    pub const TRASH: Self = Self(&[&[(2.5, 4.5), (13.5, 4.5)], &[(6.0, 4.5), (6.0, 2.5), (10.0, 2.5), (10.0, 4.5)], &[(4.0, 4.5), (4.8, 13.5), (11.2, 13.5), (12.0, 4.5)]]);
    pub const PENCIL: Self = Self(&[&[(3.0, 13.0), (3.6, 10.0), (10.5, 3.0), (13.0, 5.5), (6.0, 12.4), (3.0, 13.0)]]);
    pub const CHECK: Self = Self(&[&[(3.5, 8.5), (6.5, 11.5), (12.5, 4.5)]]);
    pub const SMALL_CHECK: Self = Self(&[&[(4.5, 8.5), (7.0, 11.0), (11.5, 5.5)]]);
    pub const PLAY: Self = Self(&[&[(5.0, 3.0), (13.0, 8.0), (5.0, 13.0), (5.0, 3.0)]]);
    pub const PAUSE: Self = Self(&[&[(5.5, 3.5), (5.5, 12.5)], &[(10.5, 3.5), (10.5, 12.5)]]);
    pub const NEXT: Self = Self(&[&[(4.0, 4.0), (8.5, 8.0), (4.0, 12.0)], &[(11.5, 4.0), (11.5, 12.0)]]);
    pub const PREVIOUS: Self = Self(&[&[(12.0, 4.0), (7.5, 8.0), (12.0, 12.0)], &[(4.5, 4.0), (4.5, 12.0)]]);
    pub const FIT: Self = Self(&[&[(2.5, 6.0), (2.5, 2.5), (6.0, 2.5)], &[(10.0, 2.5), (13.5, 2.5), (13.5, 6.0)], &[(13.5, 10.0), (13.5, 13.5), (10.0, 13.5)], &[(6.0, 13.5), (2.5, 13.5), (2.5, 10.0)]]);
    pub const MARK: Self = Self(&[RING, &[(8.0, 0.5), (8.0, 5.0)], &[(8.0, 11.0), (8.0, 15.5)], &[(0.5, 8.0), (5.0, 8.0)], &[(11.0, 8.0), (15.5, 8.0)]]);
    const ERROR: Self = Self(&[RING, &[(5.8, 5.8), (10.2, 10.2)], &[(10.2, 5.8), (5.8, 10.2)]]);
    const WARNING: Self = Self(&[&[(8.0, 2.0), (14.5, 13.5), (1.5, 13.5), (8.0, 2.0)], &[(8.0, 6.0), (8.0, 9.5)], &[(8.0, 10.6), (8.0, 12.0)]]);
    const NOTE: Self = Self(&[RING, &[(8.0, 7.2), (8.0, 11.2)], &[(8.0, 4.6), (8.0, 6.0)]]);
    const GUN: Self = Self(&[&[(2.0, 4.0), (14.5, 4.0), (14.5, 7.0), (7.5, 7.0), (6.2, 13.0), (2.8, 13.0), (4.0, 7.0), (2.0, 7.0), (2.0, 4.0)], &[(9.8, 7.0), (9.4, 9.4), (7.0, 9.4)]]);
    const SWORD: Self = Self(&[&[(5.5, 8.5), (11.0, 2.5), (13.5, 2.5), (13.5, 5.0), (7.5, 10.5)], &[(3.8, 7.2), (8.8, 12.2)], &[(6.0, 10.0), (2.5, 13.5)]]);
    const SHIELD: Self = Self(&[&[(8.0, 2.0), (13.0, 3.5), (13.0, 8.0), (11.5, 11.5), (8.0, 14.0), (4.5, 11.5), (3.0, 8.0), (3.0, 3.5), (8.0, 2.0)]]);
    const FAULT: Self = Self(&[&[(9.5, 1.5), (3.5, 9.0), (7.5, 9.0), (6.5, 14.5), (12.5, 7.0), (8.5, 7.0), (9.5, 1.5)]]);
    const ROUND: Self = Self(&[&[(5.5, 14.0), (5.5, 6.5), (6.3, 3.8), (8.0, 2.0), (9.7, 3.8), (10.5, 6.5), (10.5, 14.0), (5.5, 14.0)], &[(5.5, 7.5), (10.5, 7.5)]]);
    const MAGAZINE: Self = Self(&[&[(4.0, 2.5), (9.0, 2.5), (9.8, 7.5), (12.5, 11.5), (8.0, 14.0), (5.0, 9.0), (4.0, 2.5)]]);
    const VEST: Self = Self(&[&[(4.0, 2.5), (6.0, 2.5), (8.0, 5.0), (10.0, 2.5), (12.0, 2.5), (12.0, 6.0), (13.0, 7.5), (13.0, 13.5), (3.0, 13.5), (3.0, 7.5), (4.0, 6.0), (4.0, 2.5)]]);
    const BOX: Self = Self(&[&[(8.0, 2.0), (13.5, 5.0), (13.5, 11.0), (8.0, 14.0), (2.5, 11.0), (2.5, 5.0), (8.0, 2.0)], &[(2.5, 5.0), (8.0, 8.0), (13.5, 5.0)], &[(8.0, 8.0), (8.0, 14.0)]]);
    const PERSON: Self = Self(&[&[(8.0, 2.0), (10.0, 3.0), (10.4, 5.2), (9.2, 7.0), (6.8, 7.0), (5.6, 5.2), (6.0, 3.0), (8.0, 2.0)], &[(3.0, 14.0), (3.6, 11.0), (6.0, 9.5), (10.0, 9.5), (12.4, 11.0), (13.0, 14.0)]]);
    const FLAG: Self = Self(&[&[(4.0, 14.0), (4.0, 2.5), (13.0, 2.5), (10.5, 5.8), (13.0, 9.0), (4.0, 9.0)]]);
    pub const LINES: Self = Self(&[&[(3.5, 4.5), (12.5, 4.5)], &[(3.5, 8.0), (12.5, 8.0)], &[(3.5, 11.5), (9.0, 11.5)]]);
}

impl Icon {
    pub fn of_severity(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::ERROR,
            Severity::Warning => Self::WARNING,
            Severity::Note => Self::NOTE,
        }
    }

    pub fn of_group(group: Group) -> Self {
        match group {
            Group::Guns => Self::GUN,
            Group::Melee => Self::SWORD,
            Group::Shields => Self::SHIELD,
            Group::Faults => Self::FAULT,
            Group::Rounds => Self::ROUND,
            Group::Magazines => Self::MAGAZINE,
            Group::GunMods => Self::MARK,
            Group::Armor => Self::VEST,
            Group::OtherItems => Self::BOX,
            Group::Other(Kind::Character) => Self::PERSON,
            Group::Other(Kind::Scenario) => Self::FLAG,
            Group::Other(Kind::Affix | Kind::State) => Self::FAULT,
            Group::Other(Kind::Loadout) => Self::COPY,
            Group::Other(Kind::Goal) => Self::CHECK,
            Group::Other(_) => Self::LINES,
        }
    }

    pub fn fold(is_open: bool) -> Self {
        if is_open { Self::DOWN } else { Self::RIGHT }
    }

    pub fn paint(self, painter: &Painter, middle: Pos2, color: Color32) {
        for line in self.0 {
            let points = line.iter().map(|(x, y)| middle + vec2(x - 8.0, y - 8.0));
            painter.add(Shape::line(points.collect(), Stroke::new(1.25, color)));
        }
    }
}

pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    icon.paint(ui.painter(), rect.center(), color);
    response
}
