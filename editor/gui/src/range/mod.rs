//! The test range. It follows the selection, and only draws what the rules report.

mod body;
mod breakdown;
mod canvas;
mod changes;
mod compare;
mod condition;
mod curves;
mod design;
mod endurance;
mod fault;
mod goal_list;
mod goals;
mod grips;
mod gun_tiles;
mod hands;
mod lane;
mod melee;
mod melee_canvas;
mod mending;
mod pattern;
mod practice;
mod protection;
mod results;
mod rule_effects;
mod selection;
mod setup;
mod shield;

use egui::{ScrollArea, Ui};
use proofhouse_balance::{Attack, Replay, ReplayError, ShotMode};
use proofhouse_project::{Group, Kind, RecordKey, Severity};

use crate::commands::Command;
use crate::field::{Field, StagedFight};
use crate::manual::HelpTopic;
use crate::session::View;
use crate::tab::Tab;
use crate::{theme, widgets};
use practice::Practice;

pub struct Range {
    pub tab: Tab,
    pub lane: Practice,
    pub melee: Practice,
    pub field: Field,
    pub changes: changes::ChangesView,
    pub compare: compare::CompareView,
    pub design: design::DesignView,
    pub goals: goals::GoalsView,
    /// A command for whichever view is showing.
    pub pending: Option<Command>,
    pub shield: shield::ShieldView,
    pub fault: fault::FaultView,
    grips: grips::GripsView,
    /// Whether the Grips view is of the melee weapon, and not of the gun.
    grips_show_melee: bool,
    followed: Option<(RecordKey, String, Group)>,
    loan: Option<selection::Loan>,
    /// Where F5 tries the selection, from a view that has nothing to fire.
    attacking_tab: Tab,
    /// Whether its first control is to take the keyboard.
    pub wants_focus: bool,
}

impl Default for Range {
    fn default() -> Self {
        Self {
            tab: Tab::default(),
            lane: Practice::new(Attack::Shoot(ShotMode::Single), 10.0),
            melee: Practice::new(Attack::Strike(None), 1.0),
            field: Field::default(),
            changes: changes::ChangesView::default(),
            compare: compare::CompareView::default(),
            design: design::DesignView::default(),
            goals: goals::GoalsView::default(),
            pending: None,
            shield: shield::ShieldView::default(),
            fault: fault::FaultView::default(),
            grips: grips::GripsView::default(),
            grips_show_melee: false,
            followed: None,
            loan: None,
            attacking_tab: Tab::Lane,
            wants_focus: false,
        }
    }
}

impl Range {
    pub fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        self.field.watch(replay)?;
        self.tab = Tab::Field;
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        self.follow(view);
        self.changes.tell_of_review(view);
        let command = self.pending.take();
        if command == Some(Command::Attack) && !self.tab.can_attack() {
            self.tab = self.attacking_tab;
        }
        theme::panel(theme::palette().range, 12, 4).show(ui, |ui| self.header(ui, view));
        ui.add_space(-10.0);
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, theme::palette().hairline));
        ui.add_space(1.0);
        let bottom = ui.available_height() - 16.0;
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            theme::panel(theme::palette().range, 12, 8).show(ui, |ui| {
                // Views fill this height if they can, and scroll if they cannot.
                let floor = ui.cursor().top() + bottom;
                if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_focus) {
                    widgets::focus_next_control(ui);
                }
                match self.tab {
                    Tab::Lane => lane::show(ui, view, &mut self.lane, command, floor),
                    Tab::Melee => melee::show(ui, view, &mut self.melee, command, floor),
                    Tab::Grips => self.grips.show(ui, view, [&self.lane, &self.melee], &mut self.grips_show_melee),
                    Tab::Field => self.field.show(ui, view, command, floor),
                    Tab::Shield => self.shield.show(ui, view, floor),
                    Tab::Compare => self.compare.show(ui, view, &mut self.lane, floor),
                    Tab::Goals => {
                        let practice = if self.grips_show_melee { &self.melee } else { &self.lane };
                        self.goals.show(ui, view, practice.probe(), floor)
                    }
                    Tab::Design => {
                        if let Some(fight) = self.design.show(ui, view, &mut self.lane, floor) {
                            self.stage(fight);
                        }
                    }
                    Tab::Changes => self.changes.show(ui, view),
                    Tab::Fault => self.fault.show(ui, view),
                }
            });
            widgets::keep_focus_in_view(ui);
        });
        view.offer_help(ui, ui.max_rect(), || Some(self.help_topic()));
        if let Some(fight) = self.lane.to_watch.take().or(self.melee.to_watch.take()) {
            self.stage(fight);
            ui.request_repaint();
        }
    }

    pub fn help_topic(&self) -> HelpTopic {
        HelpTopic::link(if self.tab == Tab::Design { self.design.page.manual_link() } else { self.tab.manual_link() })
    }

    fn stage(&mut self, fight: StagedFight) {
        self.field.stage(fight, self.tab);
        self.tab = Tab::Field;
    }

    fn header(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.horizontal(|ui| {
            let tabs = Tab::ALL.map(|tab| (tab, tab.title()));
            ui.spacing_mut().item_spacing.x = 4.0;
            widgets::tabs(ui, &mut self.tab, &tabs);
            let mut findings = view.selected_key().into_iter().flat_map(|key| view.project.findings_of(key));
            let warning = match view.selected() {
                Some(record) if record.record.is_broken() => Some("Showing the last text that parsed"),
                Some(record) if record.record.is_template => Some("A template cannot be tried"),
                Some(record) if matches!(record.kind, Kind::Goal | Kind::ModInfo | Kind::ItemGroup | Kind::Recipe) => {
                    None
                }
                _ => {
                    findings.any(|finding| finding.severity == Severity::Error).then_some("Errors may skew the figures")
                }
            };
            let rules = format!("Rules: {}", view.name_of(Kind::RuleSet, view.rules_id));
            let (text, color) =
                warning.map_or((&*rules, theme::palette().muted), |warning| (warning, theme::palette().warning));
            widgets::right(ui, |ui| {
                // With no room, the rule set is left out: the status bar names it too.
                if widgets::text_width(ui, text, theme::small()) < ui.available_width() {
                    ui.label(theme::caption(text).color(color));
                } else if warning.is_some() {
                    widgets::icon(ui, widgets::Icon::of_severity(Severity::Warning), color).on_hover_text(text);
                }
            });
        });
    }
}
