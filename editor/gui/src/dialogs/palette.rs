//! One box that finds any command, recent project or record by a few of its letters.

use std::cmp::Reverse;

use egui::{Key, Modifiers, TextEdit, Ui, vec2};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::answer::Answer;
use crate::commands::{Command, TABLE};
use crate::session::{Action, Selection, View};
use crate::settings::Settings;
use crate::shared::records;
use crate::theme;
use crate::widgets::{self, Icon};

const MOST_SHOWN: usize = 12;

pub struct Palette {
    typed: String,
    entries: Vec<Entry>,
    /// Places among the entries, the best first.
    found: Vec<usize>,
    cursor: usize,
}

struct Entry {
    icon: Icon,
    label: String,
    /// What is searched.
    words: String,
    aside: String,
    action: Action,
}

impl Palette {
    pub fn new(view: &View<'_>, settings: &Settings) -> Self {
        let entry =
            |icon, label: String, aside: String, action| Entry { icon, words: label.clone(), label, aside, action };
        let commands = TABLE
            .iter()
            .filter(|listed| listed.command != Command::Palette && view.obstacle_to(listed.command).is_none());
        let commands =
            commands.map(|listed| entry(Icon::RIGHT, listed.label.into(), String::new(), Action::Run(listed.command)));
        let recent =
            settings.recent.iter().filter(|recent| Some(&*recent.folder) != view.project.root()).map(|recent| {
                let name = recent.folder.file_name().unwrap_or_default().to_string_lossy();
                entry(
                    Icon::JUMP,
                    format!("Open {name}"),
                    recent.folder.display().to_string(),
                    Action::OpenRecent(recent.clone()),
                )
            });
        let records = records::listed(view.project).map(|(key, record)| Entry {
            icon: Icon::of_group(record.group()),
            label: record.name().into(),
            words: records::search_words(record),
            aside: record.id().into(),
            action: Action::Select(Selection::Record(key), None),
        });
        let entries: Vec<_> = commands.chain(recent).chain(records).collect();
        Self { typed: String::new(), found: (0..entries.len().min(MOST_SHOWN)).collect(), entries, cursor: 0 }
    }

    fn search(&mut self) {
        let pattern = Pattern::new(&self.typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::default();
        let mut buffer = Vec::new();
        let rank = |(place, entry): (usize, &Entry)| {
            let score = pattern.score(Utf32Str::new(&entry.words, &mut buffer), &mut matcher)?;
            // Of equal matches, a command comes first, and then the record with the least left over.
            let length = if matches!(entry.action, Action::Select(..)) { entry.label.len() } else { 0 };
            let is_its_id = entry.aside == self.typed.trim() && matches!(entry.action, Action::Select(..));
            Some((!is_its_id, Reverse(score), length, place))
        };
        let mut ranked: Vec<_> = self.entries.iter().enumerate().filter_map(rank).collect();
        ranked.sort_unstable();
        self.found = ranked.into_iter().take(MOST_SHOWN).map(|(.., place)| place).collect();
        self.cursor = 0;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let input =
            TextEdit::singleline(&mut self.typed).hint_text("Type a command or a record").margin(vec2(10.0, 8.0));
        let input = ui.add(input.desired_width(f32::INFINITY));
        input.request_focus();
        if input.changed() {
            self.search();
        }
        self.cursor =
            (self.cursor + usize::from(down)).saturating_sub(up.into()).min(self.found.len().saturating_sub(1));
        let mut chosen = self.found.get(self.cursor).copied().filter(|_| enter);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (row, place) in self.found.iter().enumerate() {
            let entry = &self.entries[*place];
            let aside = if let Action::Run(command) = entry.action { command.keys(ui) } else { entry.aside.clone() };
            if widgets::list_row(ui, entry.icon, &entry.label, &aside, row == self.cursor).clicked() {
                chosen = Some(*place);
            }
        }
        if self.found.is_empty() {
            ui.label(theme::muted("Nothing matches. Try fewer letters."));
        }
        chosen.map(|place| Answer::Act(self.entries.swap_remove(place).action))
    }
}
