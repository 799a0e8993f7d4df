//! Questions that must be answered before going on.

mod conflicts;
mod import;
mod palette;
mod path;
mod record;
mod setup;

use egui::{Align2, Id, Key, Modal, ScrollArea, Ui, vec2};
pub use palette::Palette;
pub use path::{PathForm, Purpose};
use proofhouse_balance::Import;
use proofhouse_project::{Conflict, Project, Severity};
pub use record::{Delete, Rename};
pub use setup::{NewMod, SetupForm};

use crate::app::Abandoned;
use crate::commands::Command;
use crate::session::Action;
use crate::{theme, widgets};

pub enum Dialog {
    Path(PathForm),
    /// Unsaved work stands in the way of leaving.
    Unsaved,
    Conflicts(Vec<Conflict>),
    Recovery(Abandoned),
    Rename(Rename),
    Delete(Delete),
    Import(Import),
    Setup(SetupForm),
    NewMod(NewMod),
    Palette(Palette),
    SaveFailed(String),
    Failed {
        title: &'static str,
        cause: String,
    },
}

pub enum Answer {
    Cancel,
    /// Do what the dialog is for, with what it holds.
    Confirm,
    Discard,
    Act(Action),
}

impl Dialog {
    pub fn path(purpose: Purpose, path: String) -> Self {
        Self::Path(PathForm::new(purpose, path))
    }

    /// Shows why its answer could not be carried out.
    pub fn complain(&mut self, cause: String) {
        if let Self::Path(PathForm { error, .. })
        | Self::Setup(SetupForm { error, .. })
        | Self::NewMod(NewMod { error, .. }) = self
        {
            *error = Some(cause);
        }
    }

    pub fn show(&mut self, context: &egui::Context, project: &Project) -> Option<Answer> {
        let is_palette = matches!(self, Self::Palette(_));
        let (across, down) = if is_palette { (8, 8) } else { (20, 18) };
        let frame =
            theme::panel(theme::palette().card, across, down).corner_radius(8.0).stroke((1.0, theme::palette().hover));
        // Hung from the top, a dialog stays in place as its contents grow.
        let (id, top) = (Id::unique(("dialog", std::mem::discriminant(self))), 0.12 * context.content_rect().height());
        let modal = Modal::new(id).area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)));
        let modal = modal.frame(frame).show(context, |ui| {
            ui.set_width(if matches!(self, Self::Conflicts(_) | Self::Import(_)) { 620.0 } else { 520.0 });
            ui.spacing_mut().item_spacing.y = 8.0;
            self.contents(ui, project)
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }

    fn contents(&mut self, ui: &mut Ui, project: &Project) -> Option<Answer> {
        let either = |ui: &mut Ui, confirm: &str, discard: &str| {
            let confirmed = widgets::primary(ui, confirm).clicked().then_some(Answer::Confirm);
            confirmed.or(ui.button(discard).clicked().then_some(Answer::Discard))
        };
        match self {
            Self::Path(form) => form.show(ui),
            Self::Conflicts(conflicts) => conflicts::show(ui, project, conflicts),
            Self::Rename(rename) => rename.show(ui, project),
            Self::Delete(delete) => delete.show(ui, project),
            Self::Import(import) => import::show(ui, import),
            Self::Setup(form) => form.show(ui, project),
            Self::NewMod(form) => form.show(ui),
            Self::Palette(palette) => palette.show(ui),
            Self::Unsaved => {
                introduce(ui, "Save your changes first?", "Some files have changes that are not on disk.");
                buttons(ui, "Cancel", |ui| either(ui, "Save and go on", "Discard the changes"))
            }
            Self::Recovery(Abandoned { unsaved, is_partial, .. }) => {
                let place = unsaved.root.as_ref().map_or("the starter set".into(), |root| root.display().to_string());
                introduce(
                    ui,
                    "Bring back your unsaved edits?",
                    &format!("Proofhouse stopped while {place} had edits that were not saved, in:"),
                );
                listing(ui, unsaved.file_names().count(), |ui, place| {
                    _ = ui.label(theme::muted(unsaved.file_names().nth(place).unwrap_or_default()))
                });
                let warning = "The copy of your edits was cut off. Edits in any file that is not listed here are lost.";
                if *is_partial {
                    widgets::banner(ui, Severity::Warning, warning, |_| {});
                }
                buttons(ui, "Not now", |ui| either(ui, "Bring them back", "Discard them"))
            }
            Self::SaveFailed(cause) => {
                introduce(ui, "Saving failed", &format!("{cause}. No file is damaged, and your edits are still here."));
                buttons(ui, "Close", |ui| {
                    let again = widgets::primary(ui, "Try again").clicked().then_some(Command::Save);
                    let command =
                        again.or(ui.button("Save to another folder…").clicked().then_some(Command::SaveElsewhere));
                    command.map(|command| Answer::Act(Action::Run(command)))
                })
            }
            Self::Failed { title, cause } => {
                introduce(ui, title, cause);
                buttons(ui, "Close", |_| None)
            }
        }
    }
}

fn introduce(ui: &mut Ui, title: &str, text: &str) {
    ui.label(theme::heading(title, 16.0));
    ui.label(widgets::with_code(text, theme::body(), theme::palette().text));
}

fn complaint(ui: &mut Ui, error: Option<&String>) {
    error.into_iter().for_each(|error| widgets::banner(ui, Severity::Error, error, |_| {}));
}

/// Rows of one line each, which scroll if they are many.
fn listing(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = (count as f32 * theme::CONTROL_HEIGHT).min(0.24 * ui.content_rect().height());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(ui.next_auto_id()).max_height(height).min_scrolled_height(height);
        area.auto_shrink(false).show_rows(ui, theme::CONTROL_HEIGHT, count, |ui, shown| {
            shown.for_each(|place| _ = ui.horizontal(|ui| row(ui, place)));
        });
    });
}

fn buttons(ui: &mut Ui, cancel: &str, add: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        widgets::right(ui, |ui| add(ui).or(widgets::quiet(ui, cancel).clicked().then_some(Answer::Cancel)))
    })
    .inner
}

/// The main button, which Enter presses too, unless there is a reason why not.
fn submit(ui: &mut Ui, verb: &str, obstacle: Option<&str>) -> bool {
    let button = ui.add_enabled_ui(obstacle.is_none(), |ui| widgets::primary(ui, verb)).inner;
    let is_pressed = button.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked();
    is_pressed || obstacle.is_none() && ui.input(|input| input.key_pressed(Key::Enter))
}
