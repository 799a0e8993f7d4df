//! Buttons that ask for an action.

use egui::Ui;
use proofhouse_project::{Edit, Group, Template};

use crate::commands::Command;
use crate::session::{Action, View};
use crate::widgets::{self, Icon};

/// A button for a command, which says why if it is disabled.
pub fn command_icon(ui: &mut Ui, view: &View<'_>, command: Command, icon: Icon, name: &str) {
    let reason = view.obstacle_to(command);
    let button = ui.add_enabled_ui(reason.is_none(), |ui| widgets::icon_button(ui, icon, name)).inner;
    if button.on_disabled_hover_text(reason.unwrap_or_default()).clicked() {
        view.ask(Action::Run(command));
    }
}

/// What an empty view says: that there is nothing to try, with a button that makes something.
pub fn offer_template(ui: &mut Ui, view: &View<'_>, text: &str, group: Option<Group>) {
    widgets::empty(ui, text, |ui| {
        let template = Template::all().iter().find(|template| group.is_none() || template.group() == group);
        if let Some(template) = template
            && widgets::primary(ui, &format!("New {}", template.label().to_lowercase())).clicked()
        {
            view.edit(Edit::Create(template.clone()));
        }
    });
}
