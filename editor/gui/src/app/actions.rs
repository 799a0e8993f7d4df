//! Carries out what the panels, the menus and the keys ask for.

use proofhouse_project::{Edit, Gesture, RecordKey, Severity};

use super::files::AfterSavePrompt;
use super::{App, layout};
use crate::commands::Command;
use crate::dialogs::{self, Dialog, Palette, Purpose};
use crate::editor::Page;
use crate::manual::{self, HelpTopic};
use crate::session::{Action, Place, Selection};
use crate::settings::Settings;
use crate::tab::Tab;
use crate::{problems, theme, widgets};

impl App {
    pub(crate) fn act(&mut self, context: &egui::Context, action: Action) {
        let open = &mut self.open;
        match action {
            Action::Edit(edits, gesture) => {
                self.edit(&edits, gesture);
            }
            Action::EditAndTell(edits, text) => self.edit_and_tell(context, &edits, &text),
            Action::Select(selection, place) => self.go_to(selection, place),
            Action::Follow(key) => open.select(Some(Selection::Record(key)), None),
            Action::Run(command) => self.run(context, command),
            Action::OpenRecent(recent) => {
                self.ask_then_leave(context, AfterSavePrompt::Open(recent.folder.clone(), recent.options()))
            }
            Action::Tell(severity, text) => self.notice = Some((severity, text)),
            Action::Compare(ids) => {
                open.panels.range.compare.pin_only(&open.project, ids);
                self.run(context, Command::Show(Tab::Compare));
            }
            Action::Help(topic) => self.help.open(context, &topic),
            Action::UseRules(id) => {
                open.rules_id = id;
                open.refresh_bench();
            }
            Action::UseSeed(seed) => {
                open.bench.seed = seed;
                open.bench_stamp += 1;
            }
        }
    }

    pub(super) fn make_ids_follow_names(&mut self) {
        if self.open.project.make_ids_follow_names() {
            self.open.refresh_bench();
        }
    }

    fn go_to(&mut self, selection: Selection, place: Option<Place>) {
        self.settings.shows_table = false;
        self.settings.is_form_hidden &= place.is_none();
        self.open.select(Some(selection), place);
    }

    /// Returns whether the edits were made.
    fn edit(&mut self, edits: &[Edit], gesture: Option<Gesture>) -> bool {
        let subject = match self.open.project.apply_all(edits, gesture) {
            Ok(subject) => subject,
            Err(cause) => {
                self.notice = Some((Severity::Error, cause.to_string()));
                return false;
            }
        };
        self.notice = None;
        if let (Some(key), Some(Selection::Record(_)) | None) = (subject, self.open.selection) {
            self.open.selection = Some(Selection::Record(key));
        }
        if let (
            [Edit::Create(_) | Edit::Add { .. } | Edit::Duplicate(_) | Edit::Inherit(_) | Edit::Override(_)],
            Some(key),
        ) = (edits, subject)
        {
            // An override keeps its name, which must not be left ready to be typed over.
            let name = Some(Place::Pointer("/name".into())).filter(|_| !matches!(edits, [Edit::Override(_)]));
            self.go_to(Selection::Record(key), name);
            self.open.panels.editor.page = Page::Form;
            self.open.panels.list.search.clear();
            self.notice =
                Some((Severity::Note, format!("Added to {}.", self.open.project.documents()[key.document].name)));
        }
        self.open.refresh_bench();
        true
    }

    fn edit_and_tell(&mut self, context: &egui::Context, edits: &[Edit], text: &str) {
        if !self.edit(edits, None) {
            return;
        }
        if let [Edit::Delete(key)] = edits {
            let nearest = [key.entry, key.entry.saturating_sub(1)].map(|entry| RecordKey { entry, ..*key });
            self.open.selection =
                nearest.into_iter().find(|key| self.open.project.entry(*key).is_some()).map(Selection::Record);
        }
        self.notice = Some((Severity::Note, format!("{text}. {} takes it back.", Command::Undo.keys(context))));
    }

    pub(crate) fn run(&mut self, context: &egui::Context, command: Command) {
        if !matches!(command, Command::Undo | Command::Redo) {
            self.make_ids_follow_names();
        }
        let open = &mut self.open;
        let settings = &mut self.settings;
        let key = open.selected_key();
        match command {
            Command::ToggleStartPage => self.shows_start_page ^= true,
            Command::NewProject => self.ask_then_leave(context, AfterSavePrompt::NewProject),
            Command::Open => self.ask_then_leave(context, AfterSavePrompt::AskWhere),
            Command::OpenStarter => self.ask_then_leave(context, AfterSavePrompt::Starter),
            Command::StartMod => self.ask_then_leave(context, AfterSavePrompt::StartMod),
            Command::Quit => self.ask_then_leave(context, AfterSavePrompt::Quit),
            Command::Save => self.save(context),
            Command::SaveElsewhere => self.dialog = Some(Dialog::path(Purpose::SaveInto, String::new())),
            Command::SetUp => self.dialog = Some(Dialog::Setup(dialogs::SetupForm::new(&open.project))),
            Command::Upgrade => self.dialog = Some(Dialog::Upgrade(dialogs::UpgradeForm::new(&open.project))),
            Command::FixAll => self.dialog = Some(Dialog::Fixes(dialogs::Fixes::new(&open.project))),
            Command::Export => {
                let path = format!(
                    "{}{}.csv",
                    self.folder_text(),
                    self.open.panels.table.category().title().to_lowercase().replace(' ', "_")
                );
                self.settings.shows_table = true;
                self.dialog = Some(Dialog::path(Purpose::Export, path));
            }
            Command::Import => self.dialog = Some(Dialog::path(Purpose::Import, self.folder_text())),
            Command::ExportBundle => {
                self.dialog =
                    Some(Dialog::path(Purpose::ExportBundle, format!("{}content.bundle", self.folder_text())));
            }
            Command::ExportReview => {
                self.run(context, Command::Show(Tab::Changes));
                self.dialog = Some(Dialog::path(Purpose::ExportReview, format!("{}review.html", self.folder_text())));
            }
            Command::SaveReplay => self.ask_where_for_replay(),
            Command::OpenReplay => self.dialog = Some(Dialog::path(Purpose::OpenReplay, self.folder_text())),
            Command::Undo | Command::Redo => self.undo_or_redo(context, command == Command::Redo),
            Command::Duplicate => {
                self.edit(key.map(Edit::Duplicate).as_slice(), None);
            }
            Command::Inherit => {
                self.edit(key.map(Edit::Inherit).as_slice(), None);
            }
            Command::Rename => self.dialog = key.map(|key| Dialog::Rename(dialogs::Rename::new(&open.project, key))),
            Command::Delete => match key.map(|key| dialogs::Delete::new(&open.project, key)) {
                Some(delete) if delete.is_harmless() => self.act(context, delete.action()),
                delete => self.dialog = delete.map(Dialog::Delete),
            },
            Command::Palette => self.dialog = Some(Dialog::Palette(Palette::of_everything(&open.view(), settings))),
            Command::GoToField => self.dialog = Some(Dialog::Palette(Palette::of_fields(&open.view()))),
            Command::NewRecord => self.dialog = Some(Dialog::Palette(Palette::of_templates(&open.view()))),
            Command::FocusForm => {
                settings.shows_table = false;
                settings.is_form_hidden = false;
                open.panels.editor.wants_focus = true;
            }
            Command::FocusRange => {
                open.panels.range.wants_focus = true;
                self.show_range(context);
            }
            Command::ApplyFix => self.apply_fix(context),
            Command::ToggleKeys => settings.shows_keys ^= true,
            Command::Help => self.help.open(context, &open.panels.help_topic(settings)),
            Command::Manual => self.help.open(context, &HelpTopic::link(manual::CONTENTS)),
            Command::Shortcuts => self.help.open(context, &HelpTopic::link("editor.md#keys")),
            Command::Tutorial => {
                self.shows_start_page = false;
                self.help.is_docked = true;
                self.help.open(context, &HelpTopic::link("tutorial.md"));
            }
            Command::Back | Command::Forward => {
                if let Some(key) = open.navigation.step(&open.project, command == Command::Forward) {
                    self.go_to(Selection::Record(key), None);
                }
            }
            Command::Search if settings.shows_table => open.panels.table.wants_filter = true,
            Command::Search => {
                settings.is_form_hidden &= !layout::takes_turns(context);
                open.panels.list.wants_focus = true;
            }
            Command::ToggleTable => {
                settings.shows_table ^= true;
                open.panels.table.wants_selection = settings.shows_table;
                // The table takes the keys that no control has.
                widgets::drop_focus(context);
            }
            Command::ToggleJson => {
                open.panels.editor.page = if open.panels.editor.page == Page::Json { Page::Form } else { Page::Json }
            }
            Command::ToggleForm => settings.is_form_hidden ^= true,
            Command::ToggleTheme => {
                settings.is_light ^= true;
                theme::choose(context, settings.is_light);
            }
            Command::Zoom(steps) => {
                let zoom = if steps == 0 { 1.0 } else { ((10.0 * settings.zoom).round() + f32::from(steps)) / 10.0 };
                settings.zoom = zoom.clamp(*Settings::ZOOM.start(), *Settings::ZOOM.end());
                context.set_zoom_factor(settings.zoom);
                self.notice = Some((Severity::Note, format!("Zoom {:.0}%", 100.0 * settings.zoom)));
            }
            Command::NextProblem | Command::PreviousProblem => {
                let finding = open.panels.problems.step(&open.project, command == Command::NextProblem);
                if let Some((selection, place)) = finding.map(problems::destination) {
                    self.go_to(selection, Some(place));
                }
            }
            Command::Show(tab) => {
                open.panels.range.tab = tab;
                self.show_range(context);
            }
            Command::StepView(steps) => {
                let tab = open.panels.range.tab.neighbour(steps);
                self.run(context, Command::Show(tab));
            }
            Command::ShowDesign(page) => {
                open.panels.range.design.page = page;
                self.run(context, Command::Show(Tab::Design));
            }
            Command::Attack | Command::NextSlot => {
                open.panels.range.pending = Some(command);
                self.show_range(context);
            }
        }
    }

    fn show_range(&mut self, context: &egui::Context) {
        self.settings.shows_table = false;
        self.settings.is_form_hidden |= layout::takes_turns(context);
    }

    fn apply_fix(&mut self, context: &egui::Context) {
        let project = &self.open.project;
        let finding = self.open.panels.problems.to_fix(project, self.open.selection);
        match finding.and_then(|finding| Some((project.repair_of(finding)?, finding.fix.as_ref()?.label.clone()))) {
            Some((edit, label)) => {
                // A box that is being typed in would go on showing its own text.
                widgets::drop_focus(context);
                self.edit_and_tell(context, &[edit], &format!("Applied the fix “{label}”"));
            }
            None => {
                let text = format!(
                    "No fix is on offer here. {} goes to the next problem.",
                    Command::NextProblem.keys(context)
                );
                self.notice = Some((Severity::Note, text));
            }
        }
    }

    fn undo_or_redo(&mut self, context: &egui::Context, is_redo: bool) {
        let open = &mut self.open;
        let key = open.selected_key();
        let subject = if is_redo { open.project.redo() } else { open.project.undo() };
        let kept = open.selection.filter(|_| key.is_none_or(|key| open.project.entry(key).is_some()));
        open.selection = match subject {
            Some(subject) if key.is_some() || kept.is_none() => Some(Selection::Record(subject)),
            _ => kept,
        };
        open.refresh_bench();
        self.notice = None;
        // A box that is being typed in would go on showing its own text.
        if let Some(id) = self.focus.filter(|_| open.panels.editor.page != Page::Json) {
            context.memory_mut(|memory| memory.surrender_focus(id));
        }
    }
}
