//! Says of each figure whether it was checked against the game, and what it leaves out.

use egui::{Painter, Pos2, Ui, vec2};
use proofhouse_balance::{Aspect, Evidence, Omission, release_name};
use proofhouse_rules::RuleSet;

use crate::theme;
use crate::widgets::{self, Icon};

const OMISSION_MARK: &str = "†";

/// What is known about the figures of one item in one matchup.
pub struct Trust<'a> {
    pub rules: &'a RuleSet,
    pub omissions: Vec<Omission>,
}

impl Trust<'_> {
    fn omissions_from(&self, aspect: Aspect) -> impl Iterator<Item = &Omission> {
        self.omissions.iter().filter(move |omission| omission.aspect == aspect)
    }

    /// The time to kill follows from the damage per second, and so lacks what that lacks.
    fn omissions_behind(&self, aspect: Aspect) -> impl Iterator<Item = &Omission> {
        let of_damage = self.omissions_from(Aspect::DamagePerSecond).filter(move |_| aspect == Aspect::TimeToKill);
        self.omissions_from(aspect).chain(of_damage)
    }

    /// What follows the title of a figure that leaves out something about this very item or monster.
    pub fn omission_mark(&self, aspect: Aspect) -> &'static str {
        if self.omissions_behind(aspect).any(|omission| omission.is_particular) { OMISSION_MARK } else { "" }
    }

    /// For the popup of a figure.
    pub fn explain(&self, ui: &mut Ui, aspect: Aspect, evidence: Evidence) {
        let color = if evidence == Evidence::Checked { theme::palette().good } else { theme::palette().muted };
        ui.label(theme::caption(evidence.sentence(self.rules)).color(color));
        let left_out: Vec<_> = self.omissions_behind(aspect).map(|omission| omission.what.as_str()).collect();
        if !left_out.is_empty() {
            ui.label(
                theme::caption(format!("Not simulated: {}.", left_out.join("; "))).color(theme::palette().warning),
            );
        }
    }

    /// Says what the marks mean, and names what is left out.
    pub fn legend(&self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), egui::Sense::hover());
        let release = release_name(self.rules);
        let text = format!("Checked against Cataclysm {release}. The rest follow formulas: click one to see whose.");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
        Icon::SMALL_CHECK.paint(ui.painter(), rect.left_center() + vec2(9.0, 0.0), theme::palette().good);
        let style = (theme::small(), theme::palette().muted);
        let start = rect.left_center() + vec2(18.0, 0.0);
        widgets::line(ui.painter(), start, egui::Align2::LEFT_CENTER, &text, style, rect.width() - 18.0);
        self.omissions_line(ui);
    }

    pub fn omissions_line(&self, ui: &mut Ui) {
        let mut aspects: Vec<_> = self.omissions.iter().map(|omission| omission.aspect).collect();
        aspects.sort();
        aspects.dedup();
        let in_words = |aspect: Aspect| {
            let list = Omission::listed(self.omissions_from(aspect))?;
            Some(format!("{OMISSION_MARK} {} leaves out {list}.", aspect.title()))
        };
        let sentences: Vec<_> = aspects.into_iter().filter_map(in_words).collect();
        if !sentences.is_empty() {
            ui.add(egui::Label::new(theme::caption(sentences.join(" ")).color(theme::palette().warning)).wrap());
        }
    }
}

/// The tick after a figure of a sort that was checked.
pub fn paint_tick(painter: &Painter, after: Pos2, evidence: Evidence) {
    if evidence == Evidence::Checked {
        Icon::SMALL_CHECK.paint(painter, after + vec2(8.0, 0.0), theme::palette().good);
    }
}
