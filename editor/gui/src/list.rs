//! The searchable list of records, grouped by kind.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align2, Color32, Key, Popup, ScrollArea, TextEdit, Ui, vec2};
use proofhouse_project::{Edit, Group, Kind, Layer, Project, RecordKey, Resolved, Target, Template};

use crate::commands::Command;
use crate::manual::HelpTopic;
use crate::search::{Match, Query};
use crate::session::{Action, Selection, View};
use crate::shared::records;
use crate::theme;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct List {
    pub wants_focus: bool,
    pub search: String,
    /// Whether a match has been chosen since the search last changed.
    has_walked: bool,
    /// Whether the records of the bases are left out.
    shows_only_own: bool,
    /// The search that was last ranked, and the places among `items` of what it found.
    found: Option<(String, Vec<usize>)>,
    /// For the project's revision in `revision`.
    items: Vec<Item>,
    revision: Option<u64>,
    /// The numbers of entries in all files, and of checked records in the project's own.
    entries: usize,
    checked: usize,
    /// The groups that the designer has folded or unfolded.
    folds: HashMap<Group, bool>,
    followed: Option<RecordKey>,
}

struct Item {
    key: RecordKey,
    record: Arc<Resolved>,
    group: Group,
    name: String,
    words: String,
    /// Why it is not an ordinary record of the project.
    tag: Option<&'static str>,
}

enum Row<'a> {
    Heading(Group, usize, bool),
    Item(&'a Item),
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        if self.revision.replace(view.project.revision()) != Some(view.project.revision()) {
            self.follow_edits(view.project);
            self.found = None;
        }
        let (input, new) = ui
            .horizontal(|ui| {
                let input = TextEdit::singleline(&mut self.search).hint_text("Search").margin(vec2(8.0, 4.0));
                (ui.add(input.desired_width(ui.available_width() - 58.0)), ui.button("New"))
            })
            .inner;
        Popup::menu(&new).show(|ui| templates(ui, view));
        if has_bases(view.project) {
            widgets::choose(ui, &mut self.shows_only_own, &[(false, "All records"), (true, "Only mine")]);
        }
        if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_focus) {
            input.request_focus();
            widgets::select_all(ui, input.id, &self.search);
        }
        self.has_walked &= !input.changed();
        view.offer_help(ui, ui.max_rect(), || Some(HelpTopic::link("editor.md#records")));

        let selected = view.selected_key();
        let has_moved = std::mem::replace(&mut self.followed, selected) != selected;
        if let Some(item) = self.items.iter().find(|item| has_moved && Some(item.key) == selected) {
            self.folds.insert(item.group, true);
        }
        let only_own = (self.shows_only_own && has_bases(view.project)).then_some(view.project);
        self.found.take_if(|(search, _)| *search != self.search);
        let (_, places) =
            self.found.get_or_insert_with(|| (self.search.clone(), best_first(&self.items, &self.search)));
        let found = places.iter().map(|place| &self.items[*place]);
        let rows = rows(found, !self.search.trim().is_empty(), &self.folds, only_own);
        let found = || rows.iter().filter_map(|row| if let Row::Item(item) = row { Some(item.key) } else { None });
        let pressed = |key| (input.has_focus() || input.lost_focus()) && ui.input(|input| input.key_pressed(key));
        let next = if pressed(Key::ArrowDown) {
            found().skip_while(|key| Some(*key) != selected).nth(1).or_else(|| found().next())
        } else if pressed(Key::ArrowUp) {
            found().take_while(|key| Some(*key) != selected).last()
        } else if pressed(Key::Enter) {
            found().find(|key| self.has_walked && Some(*key) == selected).or_else(|| found().next())
        } else {
            None
        };
        self.has_walked |= next.is_some();
        if let Some(key) = next {
            view.ask(Action::Select(Selection::Record(key), None));
        }
        if rows.is_empty() {
            return widgets::empty(ui, "Nothing matches.", |ui| {
                if ui.button("Clear the search").clicked() {
                    self.search.clear();
                    self.shows_only_own = false;
                }
            });
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).animated(false).show_rows(
            ui,
            theme::ROW_HEIGHT,
            rows.len(),
            |ui, shown| {
                if let Some(index) = rows
                    .iter()
                    .position(|row| has_moved && matches!(row, Row::Item(item) if Some(item.key) == selected))
                {
                    let top = ui.cursor().top() + (index as f32 - shown.start as f32) * theme::ROW_HEIGHT;
                    ui.scroll_to_rect(
                        egui::Rect::from_x_y_ranges(
                            ui.max_rect().x_range(),
                            top - theme::ROW_HEIGHT..=top + 2.0 * theme::ROW_HEIGHT,
                        ),
                        None,
                    );
                }
                for row in &rows[shown] {
                    match row {
                        Row::Heading(group, count, is_open) => {
                            if heading(ui, *group, *count, *is_open) {
                                self.folds.insert(*group, !is_open);
                            }
                        }
                        Row::Item(item) => item_row(ui, view, item),
                    }
                }
            },
        );
    }
}

fn has_bases(project: &Project) -> bool {
    project.folders().nth(1).is_some()
}

fn templates(ui: &mut Ui, view: &View<'_>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let suited: Vec<_> = view.project.templates().collect();
    let offer = |ui: &mut Ui, templates: &[&Template]| {
        for template in templates {
            if ui.button(template.label()).clicked() {
                view.edit(Edit::Create((*template).clone()));
            }
        }
    };
    let (plain, archetypes) = suited.split_at(suited.partition_point(|template| template.family.is_none()));
    if !archetypes.is_empty() {
        ui.menu_button("Weapon from an archetype", |ui| {
            for family in archetypes.chunk_by(|left, right| left.family == right.family) {
                ui.menu_button(family[0].family.as_deref().unwrap_or_default(), |ui| offer(ui, family));
            }
        });
    }
    let (of_range, of_game): (Vec<_>, Vec<_>) =
        plain.iter().partition(|template| template.kind().is_some_and(Kind::is_ours));
    offer(ui, &of_game);
    // A mod has more kinds of record of its own, and one menu of them all would not fit a small screen.
    if view.project.target() == Target::Native {
        offer(ui, &of_range);
    } else {
        ui.menu_button("For the range", |ui| offer(ui, &of_range));
    }
}

impl Item {
    /// A mark of design leaves a record among the project's own.
    fn rank(&self) -> (Group, Option<&str>, &str) {
        (
            self.group,
            self.tag.filter(|tag| !["prototype", "named", "new", "override", "addition"].contains(tag)),
            &self.words,
        )
    }

    fn new(project: &Project, key: RecordKey, record: &Arc<Resolved>) -> Self {
        let tag = match project.documents()[key.document].layer {
            _ if record.record.is_template => Some("template"),
            Layer::BuiltIn => Some("built in"),
            Layer::Base(_) => Some("base"),
            Layer::Project if record.get("design").is_some_and(|design| design["prototype"] == true) => {
                Some("prototype")
            }
            Layer::Project if record.get("named").is_some_and(|named| named == true) => Some("named"),
            Layer::Project if record.overrides_base() && record.kind == Kind::ItemGroup => Some("addition"),
            Layer::Project if record.overrides_base() => Some("override"),
            Layer::Project => has_bases(project).then_some("new"),
        };
        let name = Some(record.name()).filter(|name| !name.is_empty()).unwrap_or("(no id)").to_owned();
        Self { key, record: Arc::clone(record), group: record.group(), name, words: records::search_words(record), tag }
    }
}

impl List {
    /// After an edit of values only the edited items are made anew, which keeps a whole game quick.
    fn follow_edits(&mut self, project: &Project) {
        let count = project.documents().iter().map(|document| document.entries.len()).sum();
        let mut has_same_records = self.entries == count;
        self.entries = count;
        let mut is_sorted = true;
        for item in &mut self.items {
            match project.resolved(item.key) {
                Some(record) if Arc::ptr_eq(record, &item.record) => {}
                // A record that stops parsing keeps the name and group that it had.
                Some(record) if record.record.is_broken() => {}
                Some(record) if (record.kind, record.id()) == (item.record.kind, item.record.id()) => {
                    let new = Item::new(project, item.key, record);
                    is_sorted &= new.rank() == item.rank();
                    *item = new;
                }
                _ => has_same_records = false,
            }
        }
        let documents = project.documents().iter().enumerate().filter(|(_, document)| document.layer == Layer::Project);
        let keys = documents.flat_map(|(index, document)| {
            (0..document.entries.len()).map(move |entry| RecordKey { document: index, entry })
        });
        let checked = keys.filter(|key| project.resolved(*key).is_some_and(|record| record.kind.is_checked())).count();
        has_same_records &= self.checked == checked;
        self.checked = checked;
        if !has_same_records {
            self.items = records::listed(project).map(|(key, record)| Item::new(project, key, record)).collect();
            is_sorted = false;
        }
        if !is_sorted {
            self.items.sort_by(|left, right| left.rank().cmp(&right.rank()));
        }
    }
}

/// The places of the items that match. Each group stays together, in the place of its best match.
fn best_first(items: &[Item], search: &str) -> Vec<usize> {
    let query = Query::new(search);
    // This runs after every edit, and ranking a whole game would take longer than checking the edit does.
    if query.is_empty() {
        return (0..items.len()).collect();
    }
    // A whole name is as good as a whole id, or an ammo type would come before the gun that shares its name.
    let rank = |item: &Item| query.rank(&item.name, item.record.id()).unwrap_or(Match::Anywhere).max(Match::Label);
    let matching = items.iter().enumerate().filter(|(_, item)| query.words().all(|word| item.words.contains(word)));
    let mut ranked: Vec<_> = matching.map(|(place, item)| (item.group, rank(item), place)).collect();
    ranked.sort_unstable();
    let mut groups: Vec<_> = ranked.chunk_by(|left, right| left.0 == right.0).collect();
    groups.sort_by_key(|members| members[0].1);
    groups.concat().into_iter().map(|(.., place)| place).collect()
}

fn rows<'a>(
    found: impl Iterator<Item = &'a Item>,
    is_searching: bool,
    folds: &HashMap<Group, bool>,
    only_own: Option<&Project>,
) -> Vec<Row<'a>> {
    let is_own =
        |item: &&Item| only_own.is_none_or(|project| project.documents()[item.key.document].layer == Layer::Project);
    let found: Vec<_> = found.filter(is_own).collect();
    let mut rows = Vec::new();
    for members in found.chunk_by(|left, right| left.group == right.group) {
        let group = members[0].group;
        let is_open = is_searching
            || folds
                .get(&group)
                .copied()
                .unwrap_or((group <= Group::Shields || only_own.is_some()) && members.len() < 30);
        rows.push(Row::Heading(group, members.iter().filter(|item| item.tag != Some("template")).count(), is_open));
        if is_open {
            rows.extend(members.iter().map(|item| Row::Item(item)));
        }
    }
    rows
}

/// Returns whether it was clicked.
fn heading(ui: &mut Ui, group: Group, count: usize, is_open: bool) -> bool {
    let response = widgets::list_entry(ui, vec2(ui.available_width(), theme::ROW_HEIGHT), group.title());
    widgets::backdrop(ui, &response, Color32::TRANSPARENT, false);
    let rect = response.rect;
    let painter = ui.painter();
    Icon::fold(is_open).paint(painter, rect.left_center() + vec2(9.0, 0.0), theme::palette().muted);
    widgets::line(
        painter,
        rect.left_center() + vec2(20.0, 0.0),
        Align2::LEFT_CENTER,
        group.title(),
        (theme::semibold(12.0), theme::palette().text),
        rect.width() - 56.0,
    );
    widgets::line(
        painter,
        rect.right_center() - vec2(8.0, 0.0),
        Align2::RIGHT_CENTER,
        &count.to_string(),
        (theme::small(), theme::palette().muted),
        40.0,
    );
    response.clicked()
}

fn item_row(ui: &mut Ui, view: &View<'_>, item: &Item) {
    let is_selected = view.selected_key() == Some(item.key);
    let response = ui
        .push_id(item.key, |ui| widgets::list_entry(ui, vec2(ui.available_width(), theme::ROW_HEIGHT), &item.name))
        .inner;
    widgets::backdrop(ui, &response, Color32::TRANSPARENT, is_selected);
    let rect = response.rect;
    let painter = ui.painter();
    Icon::of_group(item.group).paint(
        painter,
        rect.left_center() + vec2(22.0, 0.0),
        if is_selected { theme::palette().accent } else { theme::palette().muted },
    );
    let mut end = rect.right_center() - vec2(8.0, 0.0);
    let findings = view.project.findings_of(item.key);
    if let Some(severity) = findings.iter().map(|finding| finding.severity).max() {
        let color = theme::severity_color(severity);
        let count = findings.len();
        end.x = widgets::line(painter, end, Align2::RIGHT_CENTER, &count.to_string(), (theme::small(), color), 30.0)
            .left()
            - 20.0;
        Icon::of_severity(severity).paint(painter, end + vec2(10.0, 0.0), color);
    }
    if view.project.is_unsaved(item.key) {
        painter.circle_filled(end - vec2(4.0, 0.0), 3.0, theme::palette().strong);
        end.x -= 12.0;
    }
    if let Some(tag) = item.tag {
        end.x = widgets::line(painter, end, Align2::RIGHT_CENTER, tag, (theme::small(), theme::palette().muted), 60.0)
            .left()
            - 4.0;
    }
    let start = rect.left_center() + vec2(36.0, 0.0);
    let color = if is_selected { theme::palette().strong } else { theme::palette().text };
    widgets::line(painter, start, Align2::LEFT_CENTER, &item.name, (theme::body(), color), end.x - start.x);
    if response.clicked() || response.secondary_clicked() {
        view.ask(Action::Select(Selection::Record(item.key), None));
    }
    response.context_menu(|ui| {
        for (command, label) in [
            (Command::Rename, "Rename the id…"),
            (Command::Duplicate, "Duplicate"),
            (Command::Inherit, "Make my own copy"),
            (Command::Delete, "Delete"),
        ] {
            if widgets::button_with_obstacle(ui, view.obstacle_to(command), label).clicked() {
                view.ask(Action::Run(command));
            }
        }
    });
    response.on_hover_ui(|ui| {
        let id = view.project.resolved(item.key).map_or("", |record| record.id());
        ui.label(&item.name);
        ui.label(theme::caption(format!("{id} in {}", view.project.documents()[item.key.document].name)));
    });
}
