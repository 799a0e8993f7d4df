//! The instant on show, and the event that is selected.

use egui::Ui;
use proofhouse_rules::MOVES_PER_SECOND;

use super::run::Run;

#[derive(Default)]
pub struct Clock {
    moves: f64,
    pub is_playing: bool,
    pub is_fast: bool,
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
        let end_moves = f64::from(run.recording.end_moves());
        if toggles {
            self.toggle(end_moves);
        }
        if self.is_playing {
            let frame_seconds = f64::from(ui.input(|input| input.stable_dt.min(0.1)));
            let speed = if self.is_fast { 4.0 } else { 1.0 };
            self.moves += frame_seconds * f64::from(MOVES_PER_SECOND) * speed;
            self.is_playing = self.moves < end_moves;
            ui.request_repaint();
        }
        self.moves = self.moves.min(end_moves);
        self.event = self.event.filter(|index| *index < run.recording.events.len());
    }

    pub fn toggle(&mut self, end_moves: f64) {
        self.is_playing = !self.is_playing;
        self.event = None;
        if self.is_playing && self.moves >= end_moves {
            self.moves = 0.0;
        }
    }

    /// Plays on from an instant.
    pub fn resume_from(&mut self, moves: u32) {
        self.pause_at(moves.into());
        self.is_playing = true;
    }

    pub fn pause_at(&mut self, moves: f64) {
        self.moves = moves;
        self.is_playing = false;
        self.event = None;
    }

    pub fn select(&mut self, run: &Run, index: usize) {
        if let Some(event) = run.recording.events.get(index) {
            self.pause_at(event.at_moves.into());
            self.event = Some(index);
        }
    }
}
