//! A finding, shown where its mistake is.

use egui::Ui;
use proofhouse_project::{Edit, Finding, Lint};

use crate::manual::HelpTopic;
use crate::session::{Action, View};
use crate::{theme, widgets};

/// A finding's help, its fix and why it matters, on one small line.
pub fn advice(ui: &mut Ui, view: &View<'_>, finding: &Finding) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_wrapped(|ui| {
        if let Some(help) = &finding.help {
            ui.label(widgets::with_code(help, theme::small(), theme::palette().text));
        }
        if let (Some(fix), Some(key), Some(pointer)) = (&finding.fix, finding.record, &finding.pointer)
            && widgets::link(ui, &fix.label).clicked()
        {
            view.edit(Edit::Repair { key, pointer: pointer.clone(), repair: fix.repair.clone() });
        }
        if let Some(lint) = Lint::named(finding.code) {
            egui::Popup::from_toggle_button_response(&widgets::link(ui, "Why?")).width(320.0).show(|ui| {
                ui.label(theme::caption(lint.code));
                ui.label(widgets::with_code(lint.why, theme::body(), theme::palette().text));
                if widgets::link(ui, "See an example in the manual").clicked() {
                    view.ask(Action::Help(HelpTopic::finding(lint.code)));
                }
            });
        }
    });
}

pub fn finding_banner(ui: &mut Ui, view: &View<'_>, finding: &Finding) {
    let shown = ui.scope(|ui| widgets::banner(ui, finding.severity, &finding.message, |ui| advice(ui, view, finding)));
    view.offer_help(ui, shown.response.rect, || Some(HelpTopic::finding(finding.code)));
}
