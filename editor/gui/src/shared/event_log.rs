//! Events as a list, with their colours and their rolls.

use egui::{Align2, Color32, ScrollArea, Ui, vec2};
use proofhouse_balance::{narrate, seconds};
use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorState, Scenario, Stacks};

use super::mark::Mark;
use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 19.0;

/// What someone is in, or is building up to.
pub fn states(actor: &ActorState) -> Vec<String> {
    let word = |stacks: &Stacks| {
        if stacks.stacks < stacks.needed {
            format!("{} {} of {}", stacks.state, stacks.stacks, stacks.needed)
        } else {
            stacks.state.clone()
        }
    };
    let mut words: Vec<_> = actor.states.iter().map(word).collect();
    if actor.pinned {
        words.push("Pinned".into());
    }
    words
}

pub fn color(event: &Event) -> Color32 {
    match event.what {
        Happening::Denied { .. } => theme::palette().error,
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
                let actor_prefix = if names_everyone || event.actor.index() > 0 {
                    format!("{}: ", scenario.actors[event.actor.index()].name)
                } else {
                    String::new()
                };
                let text = format!("{actor_prefix}{}", narrate(event, scenario));
                let response = widgets::clickable(ui, vec2(ui.available_width(), ROW_HEIGHT), &text);
                widgets::backdrop(ui, &response, Color32::TRANSPARENT, selected == Some(index));
                let rect = response.rect;
                let painter = ui.painter();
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
                if let Some(mark) = Mark::of_event(event) {
                    mark.paint(painter, rect.left_center() + vec2(54.0, 0.0), 3.0);
                }
                let style = (egui::FontId::proportional(12.0), color(event));
                widgets::line(
                    painter,
                    rect.left_center() + vec2(63.0, 0.0),
                    Align2::LEFT_CENTER,
                    &text,
                    style,
                    rect.width() - 68.0,
                );
                if response.clicked() {
                    clicked = Some(index);
                }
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
        egui::RichText::new(format!("{}: {}", scenario.actors[event.actor.index()].name, narrate(event, scenario)))
            .color(theme::palette().strong),
    );
    ui.label(theme::caption(format!(
        "Took {}, and ended at {}",
        crate::widgets::amount(event.moves.into(), "moves"),
        seconds(event.at_moves)
    )));
    for roll in event.rolls.iter().take(MOST_ROLLS) {
        let digits = |number: f64| if number.abs() < 10.0 { format!("{number:.3}") } else { format!("{number:.0}") };
        let mut text = format!("{}: {}", proofhouse_balance::roll_name(roll.kind), digits(roll.value));
        if let Some(under) = roll.under {
            let verdict = if roll.value < under { "yes" } else { "no" };
            text += &format!(", needs under {}: {verdict}", digits(under));
        }
        ui.label(theme::caption(text).color(theme::palette().text));
    }
    if event.rolls.len() > MOST_ROLLS {
        ui.label(theme::caption(format!("and {} more rolls", event.rolls.len() - MOST_ROLLS)));
    }
}
