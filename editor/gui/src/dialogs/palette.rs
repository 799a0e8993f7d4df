//! One box that finds any command, recent project, record, field or template by a few of its letters.

use std::cmp::Reverse;

use egui::{Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::answer::Answer;
use super::palette_entries::{self, Entry};
use crate::search::{Match, Query};
use crate::session::{Action, View};
use crate::settings::Settings;
use crate::{theme, widgets};

const MOST_FOUND: usize = 80;
const MOST_ROWS: usize = 12;

pub struct Palette {
    hint: &'static str,
    typed: String,
    entries: Vec<Entry>,
    /// Places among the entries, the best first.
    found: Vec<usize>,
    cursor: usize,
}

impl Palette {
    pub fn of_everything(view: &View<'_>, settings: &Settings) -> Self {
        let mut entries = palette_entries::commands(view, settings);
        entries.extend(palette_entries::fields(view));
        entries.extend(palette_entries::records(view));
        Self::new("Type a command, a record or a field", entries)
    }

    pub fn of_fields(view: &View<'_>) -> Self {
        Self::new("Type a field's label or its JSON key", palette_entries::fields(view))
    }

    pub fn of_templates(view: &View<'_>) -> Self {
        Self::new("Type what to make, such as a gun or a shield", palette_entries::templates(view))
    }

    fn new(hint: &'static str, entries: Vec<Entry>) -> Self {
        Self { hint, typed: String::new(), found: (0..entries.len().min(MOST_FOUND)).collect(), entries, cursor: 0 }
    }

    fn search(&mut self) {
        let query = Query::new(&self.typed);
        let words = query.words().collect::<Vec<_>>().join(" ");
        let pattern = Pattern::new(&words, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::default();
        let mut buffer = Vec::new();
        let rank = |(place, entry): (usize, &Entry)| {
            let score = pattern.score(Utf32Str::new(&entry.words, &mut buffer), &mut matcher)?;
            let closeness = query.rank(&entry.label, &entry.key);
            let is_record = matches!(entry.action, Action::Select(_, None));
            // Among whole matches, commands and the selection's fields come before records, and an id before a name.
            let is_whole = closeness.is_some_and(|rank| rank <= Match::Label);
            let whole_rank = is_whole.then_some((is_record, entry.key != self.typed.trim()));
            let length = if is_record && !query.is_empty() { entry.label.len() } else { 0 };
            let closeness = closeness.map(|rank| rank.max(Match::Label));
            Some((closeness.is_none(), closeness, whole_rank, Reverse(if is_whole { 0 } else { score }), length, place))
        };
        let mut ranked: Vec<_> = self.entries.iter().enumerate().filter_map(rank).collect();
        ranked.sort_unstable();
        self.found = ranked.into_iter().take(MOST_FOUND).map(|(.., place)| place).collect();
        self.cursor = 0;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let input = TextEdit::singleline(&mut self.typed).hint_text(self.hint).margin(vec2(10.0, 8.0));
        let input = ui.add(input.desired_width(f32::INFINITY));
        input.request_focus();
        if input.changed() {
            self.search();
        }
        self.cursor =
            (self.cursor + usize::from(down)).saturating_sub(up.into()).min(self.found.len().saturating_sub(1));
        let mut chosen = self.found.get(self.cursor).copied().filter(|_| enter);
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = self.found.len().min(MOST_ROWS) as f32;
        let height = (rows * theme::CONTROL_HEIGHT).min(0.6 * ui.content_rect().height());
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).animated(false).show(ui, |ui| {
            for (index, place) in self.found.iter().enumerate() {
                let entry = &self.entries[*place];
                let aside =
                    if let Action::Run(command) = entry.action { command.keys(ui) } else { entry.aside.clone() };
                let row = widgets::list_row(ui, entry.icon, &entry.label, &aside, index == self.cursor);
                if index == self.cursor && (down || up || input.changed()) {
                    row.scroll_to_me(None);
                }
                chosen = chosen.or(row.clicked().then_some(*place));
            }
        });
        if self.found.is_empty() {
            ui.label(theme::muted("Nothing matches. Try fewer letters."));
        }
        chosen.map(|place| Answer::Act(self.entries.swap_remove(place).action))
    }
}
