//! What the window shows before a project is chosen.

use egui::{Align2, CentralPanel, Key, ScrollArea, Ui, vec2};

use crate::commands::Command;
use crate::session::Action;
use crate::settings::Recent;
use crate::theme;
use crate::widgets::{self, Icon};

const WIDTH: f32 = 720.0;
const HEIGHT: f32 = 470.0;
const CARD_HEIGHT: f32 = 78.0;

const WAYS_IN: [(Command, Icon, &str, &str); 4] = [
    (
        Command::OpenStarter,
        Icon::PLAY,
        "Try the starter set",
        "Guns, shields and fights that are ready to edit and fire. Nothing is written until you save.",
    ),
    (
        Command::NewProject,
        Icon::ADD,
        "New project",
        "Weapons for a game of your own, from the starter set or from nothing.",
    ),
    (
        Command::StartMod,
        Icon::MARK,
        "Start a mod",
        "For Cataclysm: DDA 0.F, 0.H or 0.I, with the whole game beneath it to copy from.",
    ),
    (Command::Open, Icon::JUMP, "Open a folder", "A project, a mod or a game's data folder. Opening changes no file."),
];

/// `open_name` is that of the project to go back to, if one is open.
pub fn show(ui: &mut Ui, recent: &[Recent], open_name: Option<&str>, has_keyboard: bool) -> Option<Action> {
    let mut chosen = None;
    CentralPanel::default().frame(theme::panel(theme::palette().range, 0, 0)).show(ui, |ui| {
        let margin =
            vec2((ui.available_width() - WIDTH) / 2.0, (ui.available_height() - HEIGHT) / 2.4).max(vec2(16.0, 16.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(margin.y);
            ui.horizontal_top(|ui| {
                ui.add_space(margin.x);
                ui.vertical(|ui| {
                    ui.set_width(WIDTH.min(ui.available_width() - margin.x));
                    chosen = contents(ui, recent, open_name, has_keyboard);
                });
            });
            widgets::keep_focus_in_view(ui);
        });
    });
    let is_dismissed = has_keyboard && ui.input(|input| input.key_pressed(Key::Escape));
    chosen.or(is_dismissed.then_some(Action::Run(Command::ToggleStartPage)))
}

fn contents(ui: &mut Ui, recent: &[Recent], open_name: Option<&str>, has_keyboard: bool) -> Option<Action> {
    let mut command = None;
    ui.label(theme::heading("Proofhouse", 28.0));
    ui.label(theme::muted("Edit a weapon, see its mistakes as you type, and fire it on a range that runs the rules."));
    ui.add_space(14.0);
    for pair in WAYS_IN.chunks(2) {
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, 2, 0.0);
            for (way_in, icon, title, text) in pair {
                let card = card(ui, width, *icon, title, text);
                if has_keyboard && ui.memory(|memory| memory.focused().is_none()) {
                    card.request_focus();
                }
                command = command.or(card.clicked().then_some(*way_in));
            }
        });
        ui.add_space(2.0);
    }
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        let back = open_name.map(|name| (format!("Back to {name}"), Command::ToggleStartPage));
        let learning =
            [("Take the ten-minute tutorial".into(), Command::Tutorial), ("Read the manual".into(), Command::Manual)];
        for (text, offered) in learning.into_iter().chain(back) {
            command = command.or(ui.button(text).clicked().then_some(offered));
        }
    });
    ui.add_space(14.0);
    let reopened = recent_projects(ui, recent);
    command.map(Action::Run).or(reopened.cloned().map(Action::OpenRecent))
}

fn card(ui: &mut Ui, width: f32, icon: Icon, title: &str, text: &str) -> egui::Response {
    let palette = theme::palette();
    let response = widgets::clickable(ui, vec2(width, CARD_HEIGHT), title);
    widgets::backdrop(ui, &response, palette.panel, false);
    let painter = ui.painter();
    let corner = response.rect.left_top() + vec2(42.0, 13.0);
    icon.paint(painter, corner + vec2(-20.0, 9.0), palette.accent);
    widgets::line(painter, corner, Align2::LEFT_TOP, title, (theme::semibold(14.0), palette.strong), width - 54.0);
    let text = painter.layout(text.into(), egui::FontId::proportional(12.0), palette.text, width - 54.0);
    painter.galley(corner + vec2(0.0, 22.0), text, palette.text);
    response
}

fn recent_projects<'a>(ui: &mut Ui, recent: &'a [Recent]) -> Option<&'a Recent> {
    ui.label(theme::heading("Recent projects", 13.0));
    if recent.is_empty() {
        ui.label(theme::muted("The projects that you open will be listed here."));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut chosen = None;
    for project in recent {
        let name = project.folder.file_name().unwrap_or_default().to_string_lossy();
        if widgets::list_row(ui, Icon::LINES, &name, &project.folder.display().to_string(), false).clicked() {
            chosen = Some(project);
        }
    }
    chosen
}
