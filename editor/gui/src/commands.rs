//! One table of commands, which feeds the menus, the palette, the shortcuts and the tooltips.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::tab::DesignPage;
use crate::tab::Tab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    ToggleStartPage,
    NewProject,
    Open,
    OpenStarter,
    StartMod,
    SetUp,
    Upgrade,
    FixAll,
    Save,
    SaveElsewhere,
    Export,
    Import,
    ExportBundle,
    ExportReview,
    SaveReplay,
    OpenReplay,
    Quit,
    Undo,
    Redo,
    NewRecord,
    ApplyFix,
    Rename,
    Duplicate,
    Inherit,
    Delete,
    Palette,
    Search,
    Back,
    Forward,
    NextProblem,
    PreviousProblem,
    GoToField,
    FocusForm,
    FocusRange,
    ToggleKeys,
    ToggleTable,
    ToggleJson,
    ToggleForm,
    ToggleTheme,
    /// In steps of a tenth. Zero goes back to the usual size.
    Zoom(i8),
    Attack,
    NextSlot,
    Show(Tab),
    ShowDesign(DesignPage),
    /// So many of the range's views to the right.
    StepView(isize),
    /// For whatever has the focus, or is under the pointer.
    Help,
    Manual,
    Tutorial,
    Shortcuts,
}

pub struct Entry {
    pub command: Command,
    pub menu: &'static str,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

const fn entry(command: Command, menu: &'static str, label: &'static str, keys: Option<(Modifiers, Key)>) -> Entry {
    let shortcut = match keys {
        Some((modifiers, key)) => Some(KeyboardShortcut::new(modifiers, key)),
        None => None,
    };
    Entry { command, menu, label, shortcut }
}

const CTRL: Modifiers = Modifiers::COMMAND;

pub const MENUS: [&str; 6] = ["File", "Edit", "Go", "View", "Range", "Help"];

pub const TABLE: &[Entry] = &[
    entry(Command::ToggleStartPage, "File", "Start page", None),
    entry(Command::NewProject, "File", "New project…", None),
    entry(Command::StartMod, "File", "Start a mod…", None),
    entry(Command::Open, "File", "Open a folder…", Some((CTRL, Key::O))),
    entry(Command::OpenStarter, "File", "Open the starter set", None),
    entry(Command::Upgrade, "File", "Upgrade the mod…", None),
    entry(Command::SetUp, "File", "Project settings…", Some((CTRL, Key::Comma))),
    entry(Command::Save, "File", "Save", Some((CTRL, Key::S))),
    entry(Command::SaveElsewhere, "File", "Save to another folder…", None),
    entry(Command::Export, "File", "Export the table as CSV…", None),
    entry(Command::Import, "File", "Import CSV…", None),
    entry(Command::ExportBundle, "File", "Export bundle…", None),
    entry(Command::ExportReview, "File", "Export a review of the changes…", None),
    entry(Command::SaveReplay, "File", "Save a replay…", None),
    entry(Command::OpenReplay, "File", "Open a replay…", None),
    entry(Command::Quit, "File", "Quit", Some((CTRL, Key::Q))),
    entry(Command::Undo, "Edit", "Undo", Some((CTRL, Key::Z))),
    entry(Command::Redo, "Edit", "Redo", Some((CTRL.plus(Modifiers::SHIFT), Key::Z))),
    entry(Command::NewRecord, "Edit", "New record…", Some((CTRL, Key::N))),
    entry(Command::Rename, "Edit", "Rename the record's id…", Some((Modifiers::NONE, Key::F2))),
    entry(Command::Duplicate, "Edit", "Duplicate the record", Some((CTRL, Key::D))),
    entry(Command::Inherit, "Edit", "Make my own copy of the record", None),
    entry(Command::Delete, "Edit", "Delete the record", None),
    entry(Command::ApplyFix, "Edit", "Apply the fix of this problem", Some((CTRL, Key::Period))),
    entry(Command::FixAll, "Edit", "Fix all problems…", None),
    entry(Command::Palette, "Go", "Find a command or record…", Some((CTRL, Key::K))),
    entry(Command::Search, "Go", "Search the records", Some((CTRL, Key::F))),
    entry(Command::GoToField, "Go", "Go to a field…", Some((CTRL, Key::G))),
    entry(Command::FocusForm, "Go", "Go to the form", Some((CTRL, Key::E))),
    entry(Command::FocusRange, "Go", "Go to the range", Some((CTRL, Key::R))),
    entry(Command::Back, "Go", "Go back", Some((Modifiers::ALT, Key::ArrowLeft))),
    entry(Command::Forward, "Go", "Go forward", Some((Modifiers::ALT, Key::ArrowRight))),
    entry(Command::NextProblem, "Go", "Go to the next problem", Some((Modifiers::NONE, Key::F8))),
    entry(Command::PreviousProblem, "Go", "Go to the previous problem", Some((Modifiers::SHIFT, Key::F8))),
    entry(Command::ToggleTable, "View", "Switch between record and table", Some((CTRL, Key::T))),
    entry(Command::ToggleJson, "View", "Switch between form and JSON", Some((CTRL, Key::J))),
    entry(Command::ToggleForm, "View", "Hide or show the form", Some((CTRL, Key::B))),
    entry(Command::ToggleKeys, "View", "Show or hide JSON keys", None),
    entry(Command::ToggleTheme, "View", "Switch between the light and the dark theme", None),
    entry(Command::Zoom(1), "View", "Zoom in", Some((CTRL, Key::Plus))),
    entry(Command::Zoom(-1), "View", "Zoom out", Some((CTRL, Key::Minus))),
    entry(Command::Zoom(0), "View", "Zoom to the usual size", Some((CTRL, Key::Num0))),
    entry(Command::Attack, "Range", "Fire, swing or play", Some((Modifiers::NONE, Key::F5))),
    entry(Command::NextSlot, "Range", "Make the next slot active", Some((Modifiers::NONE, Key::F6))),
    entry(Command::StepView(1), "Range", "Show the next view", Some((CTRL, Key::PageDown))),
    entry(Command::StepView(-1), "Range", "Show the previous view", Some((CTRL, Key::PageUp))),
    entry(Command::Show(Tab::Lane), "Range", "Show the lane", None),
    entry(Command::Show(Tab::Field), "Range", "Show the field", None),
    entry(Command::Show(Tab::Compare), "Range", "Compare weapons or shields", None),
    entry(Command::Show(Tab::Goals), "Range", "Sweep a field, or solve for a goal", None),
    entry(Command::ShowDesign(DesignPage::Verdict), "Range", "Does it earn its place?", None),
    entry(Command::ShowDesign(DesignPage::Map), "Range", "Show the map of the arsenal", None),
    entry(Command::ShowDesign(DesignPage::Combos), "Range", "Search for broken combinations", None),
    entry(Command::Show(Tab::Changes), "Range", "Show what the changes do", None),
    entry(Command::Help, "Help", "Help on this", Some((Modifiers::NONE, Key::F1))),
    entry(Command::Manual, "Help", "Manual", None),
    entry(Command::Tutorial, "Help", "Tutorial", None),
    entry(Command::Shortcuts, "Help", "Keyboard shortcuts", None),
];

/// Keys that people bring from other programs.
const EXTRA_SHORTCUTS: [(Key, Command); 3] =
    [(Key::Y, Command::Redo), (Key::P, Command::Palette), (Key::Equals, Command::Zoom(1))];

impl Command {
    /// Takes the command whose keys were just pressed, before any text box sees them.
    pub fn pressed(context: &egui::Context) -> Option<Self> {
        let mut shortcuts: Vec<_> = TABLE.iter().filter_map(|entry| Some((entry.shortcut?, entry.command))).collect();
        shortcuts.extend(EXTRA_SHORTCUTS.map(|(key, command)| (KeyboardShortcut::new(CTRL, key), command)));
        // A shortcut also matches with Shift held, so those that need it go first.
        shortcuts.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
        context.input_mut(|input| {
            let by_keys = shortcuts.into_iter().find(|(shortcut, _)| input.consume_shortcut(shortcut));
            let buttons = [(egui::PointerButton::Extra1, Self::Back), (egui::PointerButton::Extra2, Self::Forward)];
            let by_mouse = buttons.into_iter().find(|(button, _)| input.pointer.button_pressed(*button));
            by_keys.map(|(_, command)| command).or(by_mouse.map(|(_, command)| command))
        })
    }

    pub fn keys(self, context: &egui::Context) -> String {
        let shortcut = TABLE.iter().find(|entry| entry.command == self).and_then(|entry| entry.shortcut);
        shortcut.map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default()
    }
}
