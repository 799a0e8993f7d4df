//! Everyone's state at the instant on show.

use egui::{ScrollArea, Ui};
use proofhouse_balance::{Snapshot, seconds};
use proofhouse_rules::{ActorState, BodyPart, Whereabouts};

use super::map_item::MapItem;
use super::run::Run;
use crate::shared::event_log;
use crate::{theme, widgets};

const COLUMNS: [(&str, f32); 6] = [
    ("Actor", 1.5),
    ("Head or torso", 1.1),
    ("Rounds", 0.95),
    ("Load", 1.4),
    ("Step", 0.75),
    ("Doing, faults and states", 2.3),
];

pub fn show(ui: &mut Ui, run: &Run, now: &Snapshot, selected: &mut Option<MapItem>) {
    widgets::table_head(ui, &COLUMNS);
    ScrollArea::vertical().id_salt("actors").auto_shrink(false).min_scrolled_height(40.0).show(ui, |ui| {
        for (index, (actor, state)) in run.simulation.scenario().actors.iter().zip(&now.actors).enumerate() {
            let held = state.loadout.active_item().map(|item_id| item_id.index());
            let gun = held
                .filter(|held| state.loadout.possessions()[*held].gear.capacity() > 0)
                .map(|held| &state.things[held]);
            let rounds = gun.map_or("–".into(), |gun| {
                format!("{} + {}", gun.rounds, gun.spare_rounds.map_or("∞".into(), |spare| spare.to_string()))
            });
            let capacity_g = state.loadout.capacity_g();
            let impairments = impairments(state);
            let cells = [
                (
                    actor.name.clone(),
                    if *selected == Some(MapItem::Actor(index)) {
                        theme::palette().strong
                    } else {
                        run.team_color(index)
                    },
                ),
                if state.down {
                    ("Down".into(), theme::palette().error)
                } else {
                    (format!("{} of {}", state.health.vital(), state.health.full()), theme::palette().text)
                },
                (rounds, theme::palette().text),
                (
                    format!("{:.1} of {:.0} kg", state.load_g / 1000.0, capacity_g / 1000.0),
                    if state.load_g > capacity_g { theme::palette().warning } else { theme::palette().text },
                ),
                (seconds(state.step_moves), theme::palette().text),
                if impairments.is_empty() {
                    ("None".into(), theme::palette().muted)
                } else {
                    (impairments.join(", "), theme::palette().warning)
                },
            ];
            let cells: Vec<_> =
                cells.into_iter().zip(COLUMNS).map(|((text, color), (_, share))| (text, color, share)).collect();
            let response = widgets::table_row(ui, &cells, &egui::FontId::proportional(12.0));
            if response.on_hover_ui(|ui| describe(ui, state, &impairments)).clicked() {
                *selected = Some(MapItem::Actor(index));
            }
        }
    });
}

fn impairments(state: &ActorState) -> Vec<String> {
    let mut impairments = Vec::new();
    if state.reloading_since_moves.is_some() && !state.down {
        impairments.push("reloading".into());
    }
    for (hand, _) in state.loadout.slots().iter().enumerate().filter(|(_, slot)| slot.broken) {
        // Slots alternate right and left.
        impairments.push(format!("broken {} arm", if hand.is_multiple_of(2) { "right" } else { "left" }));
    }
    for (possession, condition) in state.loadout.possessions().iter().zip(&state.things) {
        if possession.whereabouts == Whereabouts::Gone {
            continue;
        }
        impairments.extend(condition.faults.iter().cloned());
        if condition.wear > 0 {
            impairments.push(format!("{} wear {}", possession.gear.item().name, condition.wear));
        }
    }
    impairments.extend(event_log::states(state));
    impairments
}

fn describe(ui: &mut Ui, state: &ActorState, impairments: &[String]) {
    ui.label(theme::heading(state.loadout.label().unwrap_or("Nothing in hand".into()), 13.0));
    let parts = [BodyPart::Head, BodyPart::Torso, BodyPart::ArmL, BodyPart::ArmR, BodyPart::LegL, BodyPart::LegR];
    ui.label(widgets::capitalised(
        &parts.map(|part| format!("{} {}", part.name(), state.health.left(part))).join(", "),
    ));
    for impairment in impairments.iter() {
        ui.label(theme::caption(impairment).color(theme::palette().warning));
    }
}
