//! Events as a list, and the mark and colour of each outcome.

use egui::{Align2, Color32, Painter, Pos2, Rect, ScrollArea, Shape, Stroke, Ui, vec2};
use proofhouse_balance::{narrate, seconds};
use proofhouse_rules::{ActorState, Event, Flight, Happening, Impact, Landing, Scenario, Stacks};

use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 19.0;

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
        [
            theme::palette().good,
            theme::palette().stopped,
            theme::palette().warning,
            theme::palette().error,
            theme::palette().muted,
        ][self as usize]
    }

    pub fn paint(self, painter: &Painter, at: Pos2, size: f32) {
        let (color, point) = (self.color(), |x: f32, y: f32| at + size * vec2(x, y));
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

/// What someone is in, or is building up to.
pub fn states(actor: &ActorState) -> Vec<String> {
    let word = |own: &Stacks| {
        if own.stacks < own.needed {
            format!("{} {} of {}", own.state, own.stacks, own.needed)
        } else {
            own.state.clone()
        }
    };
    actor.states.iter().map(word).chain(actor.pinned.then(|| "Pinned".into())).collect()
}

pub fn color(event: &Event) -> Color32 {
    match event.what {
        Happening::Refused { .. } => theme::palette().error,
        Happening::Faulted { .. }
        | Happening::Misfired { .. }
        | Happening::ArmBroken { .. }
        | Happening::WoreOut { .. } => theme::palette().warning,
        Happening::Aimed { .. } | Happening::Recovered | Happening::Moved { .. } => theme::palette().muted,
        Happening::SetOff { .. } | Happening::BuiltUp { .. } | Happening::Pinned { .. } | Happening::Shoved { .. } => {
            theme::palette().stopped
        }
        Happening::Down { .. } => theme::palette().strong,
        _ => theme::palette().text,
    }
}

/// Each row has the time that its action took. The newest stays in view. Returns the one clicked.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    events: &[Event],
    selected: Option<usize>,
    names_everyone: bool,
) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;
    ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(40.0).stick_to_bottom(true).show_rows(
        ui,
        ROW_HEIGHT,
        events.len(),
        |ui, shown| {
            for (index, event) in events.iter().enumerate().take(shown.end).skip(shown.start) {
                let who = if names_everyone || event.actor > 0 {
                    format!("{}: ", scenario.actors[event.actor].name)
                } else {
                    String::new()
                };
                let text = format!("{who}{}", narrate(event, scenario));
                let response = widgets::clickable(ui, vec2(ui.available_width(), ROW_HEIGHT), &text);
                widgets::backdrop(ui, &response, Color32::TRANSPARENT, selected == Some(index));
                let (rect, painter) = (response.rect, ui.painter());
                let time = if names_everyone {
                    seconds(event.at_moves)
                } else if event.moves > 0 {
                    seconds(event.moves)
                } else {
                    String::new()
                };
                widgets::line(
                    painter,
                    rect.left_center() + vec2(44.0, 0.0),
                    Align2::RIGHT_CENTER,
                    &time,
                    (theme::small(), theme::palette().muted),
                    50.0,
                );
                Mark::of_event(event)
                    .into_iter()
                    .for_each(|mark| mark.paint(painter, rect.left_center() + vec2(54.0, 0.0), 3.0));
                let style = (egui::FontId::proportional(12.0), color(event));
                widgets::line(
                    painter,
                    rect.left_center() + vec2(63.0, 0.0),
                    Align2::LEFT_CENTER,
                    &text,
                    style,
                    rect.width() - 68.0,
                );
                clicked = clicked.or(response.clicked().then_some(index));
                response.on_hover_ui(|ui| details(ui, scenario, event));
            }
        },
    );
    clicked
}

/// An event in full, with its rolls.
pub fn details(ui: &mut Ui, scenario: &Scenario, event: &Event) {
    const MOST_ROLLS: usize = 12;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(
        egui::RichText::new(format!("{}: {}", scenario.actors[event.actor].name, narrate(event, scenario)))
            .color(theme::palette().strong),
    );
    ui.label(theme::caption(format!("Took {} moves, and ended at {}", event.moves, seconds(event.at_moves))));
    for roll in event.rolls.iter().take(MOST_ROLLS) {
        let digits = |number: f64| if number.abs() < 10.0 { format!("{number:.3}") } else { format!("{number:.0}") };
        let test = roll
            .under
            .map(|under| format!(", needs under {}: {}", digits(under), if roll.value < under { "yes" } else { "no" }));
        ui.label(
            theme::caption(format!(
                "{}: {}{}",
                widgets::capitalised(roll.name),
                digits(roll.value),
                test.unwrap_or_default()
            ))
            .color(theme::palette().text),
        );
    }
    if event.rolls.len() > MOST_ROLLS {
        ui.label(theme::caption(format!("and {} more rolls", event.rolls.len() - MOST_ROLLS)));
    }
}
