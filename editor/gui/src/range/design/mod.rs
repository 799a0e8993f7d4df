//! The Design view: whether a weapon earns its place, the map of the arsenal, and the search for broken combinations.

mod axis_row;
mod combos;
mod map;
mod verdict;

use egui::Ui;
use proofhouse_balance::{Arena, Axis, Bench, Build};

use super::practice::Practice;
use crate::field::StagedFight;
use crate::session::View;
use crate::tab::DesignPage;
use crate::widgets;

#[derive(Default)]
pub struct DesignView {
    pub page: DesignPage,
    pub verdict: verdict::VerdictPage,
    pub map: map::MapPage,
    pub combos: combos::CombosPage,
}

impl DesignView {
    /// Returns a fight to watch.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice, floor: f32) -> Option<StagedFight> {
        let pages = [(DesignPage::Verdict, "Verdict"), (DesignPage::Map, "Map"), (DesignPage::Combos, "Combinations")];
        ui.horizontal(|ui| {
            widgets::choose(ui, &mut self.page, &pages);
            match self.page {
                DesignPage::Verdict => self.verdict.subject_picker(ui, view, lane),
                DesignPage::Map => self.map.status(ui),
                DesignPage::Combos => self.combos.controls(ui, view),
            }
        });
        match self.page {
            DesignPage::Verdict => self.verdict.show(ui, view, floor),
            DesignPage::Map => self.map.show(ui, view, floor),
            DesignPage::Combos => self.combos.show(ui, view),
        }
    }
}

/// A typical trial of the fight behind a figure. `subject` is what the wielder has, in words.
fn fight_behind(bench: &Bench, build: &Build, axis: Axis, subject: &str) -> Option<StagedFight> {
    let (simulation, trial) = Arena::uncached(bench).typical_fight(build, axis)?;
    let shown = axis.shown_by()?;
    Some(StagedFight { title: format!("{} with the {subject}. {}", shown.title(), shown.method()), simulation, trial })
}
