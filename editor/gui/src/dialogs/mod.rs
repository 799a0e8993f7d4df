//! Questions that must be answered before going on.

mod answer;
mod conflicts;
mod file_chooser;
mod fixes;
mod import;
mod layout;
mod new_project;
mod palette;
mod palette_entries;
mod path;
mod record;
mod setup;
mod upgrade;

pub use answer::Answer;
use egui::{Align2, Id, Modal, ScrollArea, Ui, vec2};
pub use file_chooser::FileChooser;
pub use fixes::Fixes;
use layout::{buttons, listing, main_button, title_and_text};
pub use new_project::{NewMod, NewProject};
pub use palette::Palette;
pub use path::{PathForm, Purpose};
use proofhouse_balance::Import;
use proofhouse_project::{Conflict, Project, Severity};
pub use record::{Delete, Rename};
pub use setup::SetupForm;
pub use upgrade::UpgradeForm;

use crate::commands::Command;
use crate::recovery::Abandoned;
use crate::session::Action;
use crate::{theme, widgets};

/// In a lower window, a dialog starts at the very top.
const LEAST_ROOMY_HEIGHT: f32 = 600.0;
const NO_FILE_DIALOG: &str =
    "No file dialog opened, so type the path. On Linux the dialog needs a desktop portal or `zenity`.";

pub enum Dialog {
    Path(PathForm),
    /// Unsaved work stands in the way of leaving.
    Unsaved,
    Conflicts(Vec<Conflict>),
    Recovery(Abandoned),
    Rename(Rename),
    Delete(Delete),
    Import(Import),
    Fixes(Fixes),
    Upgrade(UpgradeForm),
    Setup(SetupForm),
    NewMod(NewMod),
    NewProject(NewProject),
    Palette(Palette),
    SaveFailed(String),
    Failed {
        title: &'static str,
        cause: String,
    },
}

impl Dialog {
    pub fn path(purpose: Purpose, path: String) -> Self {
        Self::Path(PathForm::new(purpose, path))
    }

    /// Shows why its answer could not be carried out.
    pub fn show_error(&mut self, cause: String) {
        if let Self::Path(PathForm { error, .. })
        | Self::Setup(SetupForm { error, .. })
        | Self::NewMod(NewMod { error, .. })
        | Self::NewProject(NewProject { error, .. }) = self
        {
            *error = Some(cause);
        }
    }

    pub fn show(&mut self, context: &egui::Context, project: &Project, chooser: &mut FileChooser) -> Option<Answer> {
        let is_palette = matches!(self, Self::Palette(_));
        let (across, down) = if is_palette { (8, 8) } else { (20, 18) };
        let frame =
            theme::panel(theme::palette().card, across, down).corner_radius(8.0).stroke((1.0, theme::palette().hover));
        // Hung from the top, a dialog stays in place as its contents grow.
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let screen = context.content_rect().size();
        let top = if screen.y < LEAST_ROOMY_HEIGHT { 12.0 } else { 0.12 * screen.y };
        let is_wide = matches!(self, Self::Conflicts(_) | Self::Import(_) | Self::Fixes(_) | Self::Upgrade(_));
        let modal = Modal::new(id).area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)));
        let modal = modal.frame(frame).show(context, |ui| {
            ui.set_width(if is_wide { 620.0_f32 } else { 520.0 }.min(screen.x - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            let most_height = screen.y - top - 50.0;
            let area = ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
            let shown = area.show(ui, |ui| {
                let answer = self.contents(ui, project, chooser);
                if chooser.is_missing {
                    widgets::banner(ui, Severity::Warning, NO_FILE_DIALOG, |_| {});
                }
                widgets::keep_focus_in_view(ui);
                answer
            });
            shown.inner
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }

    fn contents(&mut self, ui: &mut Ui, project: &Project, chooser: &mut FileChooser) -> Option<Answer> {
        let either = |ui: &mut Ui, confirm: &str, discard: &str| {
            let confirmed = main_button(ui, confirm).clicked().then_some(Answer::Confirm);
            confirmed.or(ui.button(discard).clicked().then_some(Answer::Discard))
        };
        match self {
            Self::Path(form) => form.show(ui, chooser),
            Self::Conflicts(conflicts) => conflicts::show(ui, project, conflicts),
            Self::Rename(rename) => rename.show(ui, project),
            Self::Delete(delete) => delete.show(ui, project),
            Self::Import(import) => import::show(ui, import),
            Self::Fixes(fixes) => fixes.show(ui),
            Self::Upgrade(form) => form.show(ui, project),
            Self::Setup(form) => form.show(ui, project, chooser),
            Self::NewMod(form) => form.show(ui, chooser),
            Self::NewProject(form) => form.show(ui, chooser),
            Self::Palette(palette) => palette.show(ui),
            Self::Unsaved => {
                title_and_text(ui, "Save your changes first?", "Some files have changes that are not on disk.");
                buttons(ui, "Cancel", |ui| either(ui, "Save and go on", "Discard the changes"))
            }
            Self::Recovery(Abandoned { unsaved, is_partial, .. }) => {
                let place = unsaved.root.as_ref().map_or("the starter set".into(), |root| root.display().to_string());
                title_and_text(
                    ui,
                    "Bring back your unsaved edits?",
                    &format!("Proofhouse stopped while {place} had edits that were not saved, in:"),
                );
                listing(ui, unsaved.file_names().count(), |ui, place| {
                    ui.label(theme::muted(unsaved.file_names().nth(place).unwrap_or_default()));
                });
                let warning = "The copy of your edits was cut off. Edits in any file that is not listed here are lost.";
                if *is_partial {
                    widgets::banner(ui, Severity::Warning, warning, |_| {});
                }
                buttons(ui, "Not now", |ui| either(ui, "Bring them back", "Discard them"))
            }
            Self::SaveFailed(cause) => {
                title_and_text(
                    ui,
                    "Saving failed",
                    &format!("{cause}. No file is damaged, and your edits are still here."),
                );
                buttons(ui, "Close", |ui| {
                    let again = main_button(ui, "Try again").clicked().then_some(Command::Save);
                    let command =
                        again.or(ui.button("Save to another folder…").clicked().then_some(Command::SaveElsewhere));
                    command.map(|command| Answer::Act(Action::Run(command)))
                })
            }
            Self::Failed { title, cause } => {
                title_and_text(ui, title, cause);
                buttons(ui, "Close", |_| None)
            }
        }
    }
}
