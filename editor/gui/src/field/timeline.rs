//! The clock, and a lane of events for each actor.

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use proofhouse_balance::seconds;
use proofhouse_rules::{Event, Happening, MOVES_PER_SECOND};

use super::run::Run;
use crate::commands::Command;
use crate::session::View;
use crate::shared::event_log;
use crate::shared::mark::Mark;
use crate::theme;
use crate::widgets::{self, Icon};

const NAME_WIDTH: f32 = 84.0;
const MOST_HEIGHT: f32 = 120.0;

#[derive(Default)]
pub struct Clock {
    moves: f64,
    is_playing: bool,
    is_fast: bool,
    /// The index of the selected event.
    pub event: Option<usize>,
}

impl Clock {
    pub fn playing() -> Self {
        Self { is_playing: true, ..Self::default() }
    }

    pub fn moves(&self) -> u32 {
        self.moves as u32
    }

    pub fn exact_moves(&self) -> f64 {
        self.moves
    }

    pub fn tick(&mut self, ui: &Ui, run: &Run, toggles: bool) {
        let end = f64::from(run.whole.outcome.moves);
        if toggles {
            self.toggle(end);
        }
        if self.is_playing {
            self.moves += f64::from(ui.input(|input| input.stable_dt.min(0.1)))
                * f64::from(MOVES_PER_SECOND)
                * if self.is_fast { 4.0 } else { 1.0 };
            self.is_playing = self.moves < end;
            ui.request_repaint();
        }
        self.moves = self.moves.min(end);
        self.event = self.event.filter(|index| *index < run.whole.events.len());
    }

    fn toggle(&mut self, end: f64) {
        (self.is_playing, self.event) = (!self.is_playing, None);
        if self.is_playing && self.moves >= end {
            self.moves = 0.0;
        }
    }

    fn select(&mut self, run: &Run, index: usize) {
        if let Some(event) = run.whole.events.get(index) {
            (self.moves, self.is_playing, self.event) = (event.at_moves.into(), false, Some(index));
        }
    }
}

fn lane_height(run: &Run) -> f32 {
    (MOST_HEIGHT / run.simulation.scenario().actors.len().max(1) as f32).min(16.0)
}

/// With the buttons above it and the tabs below.
pub fn height(run: &Run) -> f32 {
    lane_height(run) * run.simulation.scenario().actors.len() as f32 + 80.0
}

/// Returns whether an event was selected.
pub fn show(ui: &mut Ui, view: &View<'_>, run: &Run, clock: &mut Clock) -> bool {
    let before = clock.event;
    ui.horizontal(|ui| transport(ui, view, run, clock));
    let (actors, events, lane) = (&run.simulation.scenario().actors, &run.whole.events, lane_height(run));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), lane * actors.len() as f32), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Timeline"));
    let (track, end) =
        (rect.with_min_x(rect.left() + NAME_WIDTH).shrink2(vec2(5.0, 0.0)), run.whole.outcome.moves.max(1) as f32);
    let place = |moves: f32, actor: usize| {
        pos2(track.left() + track.width() * moves / end, rect.top() + lane * (actor as f32 + 0.5))
    };
    let painter = ui.painter();
    painter.rect_filled(track.expand2(vec2(5.0, 1.0)), theme::CORNER, theme::palette().panel);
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
    let at = |event: &Event| place(event.at_moves as f32, event.actor);
    for event in events.iter().filter(|event| event.moves > 0) {
        let bar = Rect::from_two_pos(place(event.at_moves.saturating_sub(event.moves) as f32, event.actor), at(event))
            .expand2(vec2(-0.4, lane * 0.14));
        let strength =
            if matches!(event.what, Happening::Reloaded { .. } | Happening::Mended { .. }) { 0.7 } else { 0.28 };
        painter.rect_filled(bar, 1.0, run.team_color(event.actor).gamma_multiply(strength));
    }
    for event in events {
        match (Mark::of_event(event), &event.what) {
            (Some(mark), _) => mark.paint(painter, at(event), (lane * 0.22).max(1.5)),
            (
                _,
                Happening::Down { .. }
                | Happening::Refused { .. }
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
    painter.vline(place(clock.moves as f32, 0).x, rect.y_range().expand(2.0), (1.5, theme::palette().strong));
    clock
        .event
        .and_then(|index| events.get(index))
        .into_iter()
        .for_each(|event| _ = painter.circle_stroke(at(event), 6.0, (1.5, theme::palette().accent)));

    if let Some(pointer) = response.interact_pointer_pos() {
        // Of events in one place, an attack is the one that is meant.
        let rank =
            |event: &Event| at(event).distance(pointer) + if Mark::of_event(event).is_some() { 0.0 } else { 3.0 };
        let nearest = events.iter().enumerate().min_by(|one, other| rank(one.1).total_cmp(&rank(other.1)));
        match nearest.filter(|(_, event)| response.clicked() && rank(event) < 9.0) {
            Some((index, _)) => clock.select(run, index),
            None => {
                (clock.moves, clock.is_playing, clock.event) =
                    ((((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * end).into(), false, None)
            }
        }
        ui.request_repaint();
    }
    clock.event.is_some() && clock.event != before
}

fn transport(ui: &mut Ui, view: &View<'_>, run: &Run, clock: &mut Clock) {
    let (outcome, events) = (&run.whole.outcome, &run.whole.events);
    ui.spacing_mut().item_spacing.x = 4.0;
    let (icon, name) = if clock.is_playing { (Icon::PAUSE, "Pause") } else { (Icon::PLAY, "Play") };
    let play = widgets::clickable(ui, vec2(40.0, theme::CONTROL_HEIGHT), name)
        .on_hover_text(format!("{name} ({})", Command::Attack.keys(ui)));
    ui.painter().rect_filled(play.rect, theme::CORNER, theme::palette().accent);
    icon.paint(ui.painter(), play.rect.center(), theme::palette().range);
    if play.clicked() {
        clock.toggle(outcome.moves.into());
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
    let ending = outcome.winner.map_or("nobody wins".into(), |team| format!("{} wins", run.simulation.teams()[team]));
    ui.label(theme::caption(format!("Run {}: {ending} at {}", run.trial.number + 1, seconds(outcome.moves))));
    widgets::right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        for (text, command) in [("Open replay…", Command::OpenReplay), ("Save replay…", Command::SaveReplay)] {
            if widgets::link(ui, text).clicked() {
                view.ask(crate::session::Action::Run(command));
            }
        }
    });
}
