//! The clock, and a lane of events for each actor.

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use proofhouse_balance::seconds;
use proofhouse_rules::MOVES_PER_SECOND;
use proofhouse_rules::events::{Event, Happening};

use super::clock::Clock;
use super::run::Run;
use crate::commands::Command;
use crate::session::{Action, View};
use crate::shared::event_log;
use crate::shared::mark::Mark;
use crate::theme;
use crate::widgets::{self, Icon};

const NAME_WIDTH: f32 = 84.0;
const MOST_HEIGHT: f32 = 120.0;
const RELOAD_STRENGTH: f32 = 0.7;
const AXIS_HEIGHT: f32 = 14.0;

fn lane_height(run: &Run) -> f32 {
    (MOST_HEIGHT / run.simulation.scenario().actors.len().max(1) as f32).min(16.0)
}

/// With the buttons above it and the tabs below.
pub fn height(run: &Run) -> f32 {
    lane_height(run) * run.simulation.scenario().actors.len() as f32 + AXIS_HEIGHT + 80.0
}

/// Returns whether an event was selected. `differing_event` is where a replay parts from today's engine.
pub fn show(ui: &mut Ui, view: &View<'_>, run: &Run, clock: &mut Clock, differing_event: Option<usize>) -> bool {
    let before = clock.event;
    ui.horizontal(|ui| transport(ui, view, run, clock));
    let actors = &run.simulation.scenario().actors;
    let events = &run.recording.events;
    let lane = lane_height(run);
    let size = vec2(ui.available_width(), lane * actors.len() as f32 + AXIS_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let rect = rect.with_max_y(rect.bottom() - AXIS_HEIGHT);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Timeline"));
    let track = rect.with_min_x(rect.left() + NAME_WIDTH).shrink2(vec2(5.0, 0.0));
    let end_moves = run.recording.end_moves().max(1) as f32;
    let place = |moves: f32, actor: usize| {
        pos2(track.left() + track.width() * moves / end_moves, rect.top() + lane * (actor as f32 + 0.5))
    };
    let painter = ui.painter();
    painter.rect_filled(track.expand2(vec2(5.0, 1.0)), theme::CORNER, theme::palette().panel);
    paint_time_axis(painter, track, end_moves);
    if let Some(event) = differing_event.and_then(|index| events.get(index)) {
        let differing = track.with_min_x(place(event.at_moves as f32, 0).x);
        painter.rect_filled(differing, 0.0, theme::palette().warning.gamma_multiply(0.12));
        painter.vline(differing.left(), rect.y_range().expand(2.0), (1.5, theme::palette().warning));
    }
    for (index, actor) in actors.iter().enumerate().filter(|_| lane >= 10.0) {
        widgets::line(
            painter,
            pos2(rect.left(), place(0.0, index).y),
            Align2::LEFT_CENTER,
            &actor.name,
            (theme::small(), run.team_color(index)),
            NAME_WIDTH - 4.0,
        );
    }
    let at = |event: &Event| place(event.at_moves as f32, event.actor.index());
    for event in events.iter().filter(|event| event.moves > 0) {
        let bar = Rect::from_two_pos(
            place(event.at_moves.saturating_sub(event.moves) as f32, event.actor.index()),
            at(event),
        )
        .expand2(vec2(-0.4, lane * 0.14));
        let strength = if matches!(event.what, Happening::Reloaded { .. } | Happening::Mended { .. }) {
            RELOAD_STRENGTH
        } else {
            0.28
        };
        painter.rect_filled(bar, 1.0, run.team_color(event.actor.index()).gamma_multiply(strength));
    }
    for (actor, [from, to]) in &run.unfinished_reloads() {
        let bar =
            Rect::from_two_pos(place(*from as f32, *actor), place(*to as f32, *actor)).expand2(vec2(-0.4, lane * 0.14));
        painter.rect_filled(bar, 1.0, run.team_color(*actor).gamma_multiply(RELOAD_STRENGTH));
        if response.hover_pos().is_some_and(|pointer| bar.expand(4.0).contains(pointer)) {
            response.clone().on_hover_text_at_pointer("Reloading, which was never finished");
        }
    }
    for event in events {
        match (Mark::of_event(event), &event.what) {
            (Some(mark), _) => mark.paint(painter, at(event), (lane * 0.22).max(1.5)),
            (
                _,
                Happening::Down { .. }
                | Happening::Denied { .. }
                | Happening::Reacted { .. }
                | Happening::Misfired { .. },
            ) => {
                painter.vline(
                    at(event).x,
                    at(event).y - lane * 0.42..=at(event).y + lane * 0.42,
                    (2.0, event_log::color(event)),
                );
            }
            _ => {}
        }
    }
    painter.vline(place(clock.exact_moves() as f32, 0).x, rect.y_range().expand(2.0), (1.5, theme::palette().strong));
    if let Some(event) = clock.event.and_then(|index| events.get(index)) {
        painter.circle_stroke(at(event), 6.0, (1.5, theme::palette().accent));
    }

    if let Some(pointer) = response.hover_pos() {
        let near = events.iter().filter(|event| at(event).distance(pointer) < 6.0);
        if let Some(event) = near.min_by_key(|event| at(event).distance(pointer) as u32) {
            response.clone().on_hover_text_at_pointer(proofhouse_balance::narrate(event, run.simulation.scenario()));
        }
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        // Of events in one place, an attack is the one that is meant.
        let rank =
            |event: &Event| at(event).distance(pointer) + if Mark::of_event(event).is_some() { 0.0 } else { 3.0 };
        let nearest = events.iter().enumerate().min_by(|(_, left), (_, right)| rank(left).total_cmp(&rank(right)));
        match nearest.filter(|(_, event)| response.clicked() && rank(event) < 9.0) {
            Some((index, _)) => clock.select(run, index),
            None => {
                let share = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
                clock.pause_at((share * end_moves).into());
            }
        }
        ui.request_repaint();
    }
    clock.event.is_some() && clock.event != before
}

/// Lines across the track at round times, with their seconds under it.
fn paint_time_axis(painter: &egui::Painter, track: Rect, end_moves: f32) {
    let end_seconds = f64::from(end_moves) / f64::from(MOVES_PER_SECOND);
    let step_seconds = widgets::round_step(end_seconds, f64::from(track.width() / 60.0));
    let style = || (theme::small(), theme::palette().muted);
    let label_y = track.bottom() + 3.0;
    widgets::line(
        painter,
        pos2(track.left() - NAME_WIDTH - 5.0, label_y),
        Align2::LEFT_TOP,
        "Time",
        style(),
        NAME_WIDTH,
    );
    for step in 0..=(end_seconds / step_seconds) as u32 {
        let seconds = f64::from(step) * step_seconds;
        let x = track.left() + track.width() * (seconds / end_seconds) as f32;
        painter.vline(x, track.top()..=label_y, (1.0, theme::palette().hover));
        let anchor = if x > track.right() - 12.0 { Align2::RIGHT_TOP } else { Align2::CENTER_TOP };
        widgets::line(painter, pos2(x, label_y), anchor, &widgets::amount(seconds, "s"), style(), 60.0);
    }
}

fn transport(ui: &mut Ui, view: &View<'_>, run: &Run, clock: &mut Clock) {
    let outcome = run.recording.outcome();
    let events = &run.recording.events;
    ui.spacing_mut().item_spacing.x = 4.0;
    let (icon, name) = if clock.is_playing { (Icon::PAUSE, "Pause") } else { (Icon::PLAY, "Play") };
    let play = widgets::clickable(ui, vec2(40.0, theme::CONTROL_HEIGHT), name)
        .on_hover_text(format!("{name} ({})", Command::Attack.keys(ui)));
    ui.painter().rect_filled(play.rect, theme::CORNER, theme::palette().accent);
    icon.paint(ui.painter(), play.rect.center(), theme::palette().range);
    if play.clicked() {
        clock.toggle(run.recording.end_moves().into());
    }
    let past = events.partition_point(|event| event.at_moves <= clock.moves());
    if widgets::icon_button(ui, Icon::PREVIOUS, "Step back").clicked() {
        match clock.event.unwrap_or(past).checked_sub(1) {
            Some(index) => clock.select(run, index),
            None => *clock = Clock::default(),
        }
    }
    if widgets::icon_button(ui, Icon::NEXT, "Step forward").clicked() {
        clock.select(run, clock.event.map_or(past, |index| index + 1));
    }
    widgets::choose(ui, &mut clock.is_fast, &[(false, "1×"), (true, "4×")]);
    ui.add_space(4.0);
    ui.label(egui::RichText::new(seconds(clock.moves())).font(theme::mono()).color(theme::palette().strong));
    let (ending, at_moves) = match outcome.winner {
        _ if run.is_waiting => ("your turn".into(), run.recording.end_moves()),
        Some(team) => (format!("{} wins", run.simulation.teams()[team]), outcome.moves),
        None if outcome.is_draw => ("a draw".into(), outcome.moves),
        None => ("undecided".into(), outcome.moves),
    };
    let is_your_turn = run.is_waiting && clock.moves() >= at_moves;
    let when = if is_your_turn { String::new() } else { format!(" at {}", seconds(at_moves)) };
    ui.label(theme::caption(format!("Run {}: {ending}{when}", run.trial.number + 1)));
    // A replay is of a scenario's record, which a fight played by hand has only once it is kept.
    if run.is_by_hand {
        return;
    }
    widgets::right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        for (text, command) in [("Open replay…", Command::OpenReplay), ("Save replay…", Command::SaveReplay)] {
            if widgets::link(ui, text).clicked() {
                view.ask(Action::Run(command));
            }
        }
    });
}
