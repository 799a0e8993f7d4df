//! One table of commands, which feeds the menus, the shortcuts and the tooltips.

use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenStarter,
    Save,
    SaveReplay,
    OpenReplay,
    Quit,
    Undo,
    Redo,
    Duplicate,
    Delete,
    Search,
    ToggleJson,
    ToggleForm,
    NextProblem,
    Attack,
    NextSlot,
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

pub const MENUS: [&str; 4] = ["File", "Edit", "View", "Range"];

pub const TABLE: [Entry; 16] = [
    entry(Command::Open, "File", "Open a folder…", Some((CTRL, Key::O))),
    entry(Command::OpenStarter, "File", "Open the starter set", None),
    entry(Command::Save, "File", "Save", Some((CTRL, Key::S))),
    entry(Command::SaveReplay, "File", "Save a replay…", None),
    entry(Command::OpenReplay, "File", "Open a replay…", None),
    entry(Command::Quit, "File", "Quit", Some((CTRL, Key::Q))),
    entry(Command::Undo, "Edit", "Undo", Some((CTRL, Key::Z))),
    entry(Command::Redo, "Edit", "Redo", Some((CTRL.plus(Modifiers::SHIFT), Key::Z))),
    entry(Command::Duplicate, "Edit", "Duplicate the record", Some((CTRL, Key::D))),
    entry(Command::Delete, "Edit", "Delete the record", None),
    entry(Command::Search, "View", "Search the records", Some((CTRL, Key::F))),
    entry(Command::ToggleJson, "View", "Switch between form and JSON", Some((CTRL, Key::J))),
    entry(Command::ToggleForm, "View", "Hide or show the form", Some((CTRL, Key::B))),
    entry(Command::NextProblem, "View", "Go to the next problem", Some((Modifiers::NONE, Key::F8))),
    entry(Command::Attack, "Range", "Fire, swing or play", Some((Modifiers::NONE, Key::F5))),
    entry(Command::NextSlot, "Range", "Make the next slot active", Some((Modifiers::NONE, Key::F6))),
];

impl Command {
    /// Takes the command whose keys were just pressed, before any text box sees them.
    pub fn pressed(context: &egui::Context) -> Option<Self> {
        let mut shortcuts: Vec<_> = TABLE.iter().filter_map(|entry| Some((entry.shortcut?, entry.command))).collect();
        shortcuts.push((KeyboardShortcut::new(CTRL, Key::Y), Self::Redo));
        // A shortcut also matches with Shift held, so those that need it go first.
        shortcuts.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
        context.input_mut(|input| {
            shortcuts.into_iter().find(|(shortcut, _)| input.consume_shortcut(shortcut)).map(|(_, command)| command)
        })
    }

    pub fn keys(self, context: &egui::Context) -> String {
        let shortcut = TABLE.iter().find(|entry| entry.command == self).and_then(|entry| entry.shortcut);
        shortcut.map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default()
    }
}
