//! Choosing one of many, with a search box.

use egui::{Align2, Color32, Key, Modifiers, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui, vec2};
use proofhouse_project::{Kind, Project, Resolved};

use super::buttons::{backdrop, clickable, list_entry};
use super::icons::Icon;
use super::text::{line, text_width};
use crate::search::{Match, Query};
use crate::theme;

#[derive(Clone, Debug)]
pub struct Choice {
    pub id: String,
    pub label: String,
}

impl Choice {
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into() }
    }
}

/// The records of a kind that pass a test, by name. The range's own props come last.
pub fn record_choices(project: &Project, kind: Kind, is_wanted: impl Fn(&Resolved) -> bool) -> Vec<Choice> {
    let mut records: Vec<_> =
        project.all(kind, false).into_iter().map(|(_, record)| record).filter(|record| is_wanted(record)).collect();
    records.sort_by_cached_key(|record| (record.is_built_in && kind == Kind::Item, record.name().to_lowercase()));
    records.into_iter().map(|record| Choice::new(record.id(), record.name())).collect()
}

/// The button of a picker: an optional caption, the current choice, and an arrow.
pub fn dropdown(ui: &mut Ui, name: &str, caption: &str, (text, color): (&str, Color32), width: f32) -> Response {
    let response = clickable(ui, vec2(width, theme::CONTROL_HEIGHT), name);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(text));
    backdrop(ui, &response, theme::palette().field, false);
    let rect = response.rect;
    let painter = ui.painter();
    let mut at = rect.left_center() + vec2(8.0, 0.0);
    if !caption.is_empty() {
        at.x = line(
            painter,
            at + vec2(0.0, 0.5),
            Align2::LEFT_CENTER,
            caption,
            (theme::small(), theme::palette().muted),
            width,
        )
        .right()
            + 6.0;
    }
    let room = rect.right() - at.x - 19.0;
    line(painter, at, Align2::LEFT_CENTER, text, (theme::body(), color), room);
    Icon::DOWN.paint(painter, rect.right_center() - vec2(11.0, 0.0), theme::palette().muted);
    if text_width(ui, text, theme::body()) > room { response.on_hover_text(text) } else { response }
}

/// Opens under a button, and returns the id that was chosen.
pub fn pick(button: &Response, choices: impl FnOnce() -> Vec<Choice>) -> Option<String> {
    popup(button, choices, false)
}

/// Like [`pick`], but what was typed can be chosen too.
pub fn pick_or_type(button: &Response, choices: impl FnOnce() -> Vec<Choice>) -> Option<String> {
    popup(button, choices, true)
}

fn popup(button: &Response, choices: impl FnOnce() -> Vec<Choice>, takes_any: bool) -> Option<String> {
    let popup =
        Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(2.0);
    let was_entered = button.ctx.input(|input| input.key_pressed(Key::Enter));
    let chosen = popup.show(|ui| pick_list(ui, choices(), takes_any))?.inner;
    // Whoever picks by keyboard goes on from the picker, and not from the top of the window.
    if chosen.is_some() && was_entered {
        button.request_focus();
    }
    chosen
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    cursor: usize,
    last_pass: u64,
}

/// The inside of a picker, for use in a menu.
pub fn pick_list(ui: &mut Ui, choices: Vec<Choice>, takes_any: bool) -> Option<String> {
    const WIDTH: f32 = 300.0;
    ui.set_width(WIDTH);
    let id = ui.make_persistent_id("search");
    let pass = ui.cumulative_pass_nr();
    let mut search =
        ui.data(|data| data.get_temp::<Search>(id)).filter(|search| search.last_pass + 1 >= pass).unwrap_or_default();
    let height = (choices.len() + usize::from(takes_any)).clamp(1, 11) as f32 * theme::CONTROL_HEIGHT;
    let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    // The Enter that opened the picker must not choose from it too.
    let enter = enter && search.last_pass > 0;
    let hint = if takes_any { "Search, or type a new one" } else { "Search the choices" };
    let input = ui.add(
        TextEdit::singleline(&mut search.text).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(8.0, 4.0)),
    );
    input.request_focus();

    let typed = search.text.trim();
    let query = Query::new(typed);
    let mut ranked: Vec<_> =
        choices.into_iter().filter_map(|choice| Some((query.rank(&choice.label, &choice.id)?, choice))).collect();
    // Of several with one name, the one with the shortest id is the plain one.
    ranked.sort_by_key(|(rank, choice)| (*rank, if *rank == Match::Label { choice.id.len() } else { 0 }));
    let mut choices: Vec<_> = ranked.into_iter().map(|(_, choice)| choice).collect();
    if takes_any && !typed.is_empty() && choices.iter().all(|choice| choice.id != typed) {
        choices.push(Choice::new(typed, format!("Use “{typed}”")));
    }
    let moved = (search.cursor + usize::from(down)).saturating_sub(up.into());
    search.cursor = if input.changed() { 0 } else { moved.min(choices.len().saturating_sub(1)) };
    let mut chosen = choices.get(search.cursor).filter(|_| enter).map(|choice| choice.id.clone());

    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    if down || up || input.changed() {
        area = area.vertical_scroll_offset((search.cursor as f32 * theme::CONTROL_HEIGHT - height / 2.0).max(0.0));
    }
    area.show_rows(ui, theme::CONTROL_HEIGHT, choices.len(), |ui, shown| {
        for (index, choice) in choices.iter().enumerate().take(shown.end).skip(shown.start) {
            let response = list_entry(ui, vec2(ui.available_width(), theme::CONTROL_HEIGHT), &choice.label);
            backdrop(ui, &response, Color32::TRANSPARENT, index == search.cursor);
            let rect = response.rect.shrink2(vec2(8.0, 0.0));
            let label = line(
                ui.painter(),
                rect.left_center(),
                Align2::LEFT_CENTER,
                &choice.label,
                (theme::body(), theme::palette().text),
                rect.width(),
            );
            let room = rect.right() - label.right() - 10.0;
            if room > 40.0 && !choice.id.eq_ignore_ascii_case(&choice.label.replace([' ', '-'], "_")) {
                line(
                    ui.painter(),
                    rect.right_center(),
                    Align2::RIGHT_CENTER,
                    &choice.id,
                    (theme::small(), theme::palette().muted),
                    room,
                );
            }
            if chosen.is_none() && response.clicked() {
                chosen = Some(choice.id.clone());
            }
        }
        if choices.is_empty() {
            ui.label(theme::muted(if query.is_empty() {
                "Nothing suits. New in the list makes one."
            } else {
                "Nothing matches."
            }));
        }
    });
    search.last_pass = pass;
    ui.data_mut(|data| data.insert_temp(id, search));
    if chosen.is_some() {
        ui.close();
    }
    chosen
}
