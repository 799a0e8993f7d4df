//! The manual's window, which floats over the editor or is docked beside it.

mod page;

use egui::{Align2, Id, Key, Modifiers, Order, Panel, ScrollArea, TextEdit, Ui, pos2, vec2};

use crate::manual::{self, HelpTopic, Hit, Location};
use crate::theme;
use crate::widgets::{self, Icon};

const USUAL_WIDTH: f32 = 560.0;
const LEAST_DOCKED_WIDTH: f32 = 240.0;

#[derive(Default)]
pub struct HelpWindow {
    /// None while it is closed.
    pub(crate) location: Option<Location>,
    earlier: Vec<Location>,
    must_scroll: bool,
    pub is_docked: bool,
    /// The width that the editor can spare for it.
    dock_room: f32,
    /// Whether it is to move to the left edge or to the right, away from what was asked about.
    moves_left: Option<bool>,
    typed: String,
    /// While there are any, they show in place of the page.
    hits: Option<Vec<Hit>>,
    cursor: usize,
    wants_focus: bool,
    /// Whether one of its controls had the keyboard at the end of the last frame.
    pub had_focus: bool,
    /// The editor's control that had the keyboard before, and gets it back.
    lender: Option<Id>,
}

impl HelpWindow {
    pub fn open(&mut self, context: &egui::Context, topic: &HelpTopic) {
        let subject = widgets::focused(context).map(|control| control.rect.center()).or(context.pointer_hover_pos());
        if self.location.is_none() {
            self.moves_left = subject.map(|point| point.x > context.content_rect().center().x);
        }
        self.go_to(topic.location().unwrap_or_default());
        self.lender = context.memory(|memory| memory.focused()).filter(|_| !self.had_focus);
        self.wants_focus = true;
    }

    pub fn close(&mut self, context: &egui::Context) {
        self.location = None;
        if let Some(lender) = self.lender.take().filter(|_| self.had_focus) {
            context.memory_mut(|memory| memory.request_focus(lender));
        }
        self.had_focus = false;
    }

    fn go_to(&mut self, location: Location) {
        self.earlier.extend(self.location.replace(location).filter(|before| *before != location));
        self.must_scroll = true;
        self.hits = None;
    }

    /// `room` is the width that the editor can spare. `hears_escape` is whether Escape is meant for the manual, and
    /// not for a dialog or a control of the editor. It comes before the editor's panels, which get what is left.
    pub fn show(&mut self, ui: &mut Ui, room: f32, hears_escape: bool) {
        self.dock_room = room;
        let is_beside_editor = self.is_docked && self.can_dock();
        if hears_escape && (self.had_focus || !is_beside_editor) && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.close(ui);
        }
        if self.location.is_none() {
            return;
        }
        if is_beside_editor {
            let panel = Panel::left("docked manual").frame(theme::panel(theme::palette().card, 10, 6));
            let panel = panel.default_size(USUAL_WIDTH).size_range(LEAST_DOCKED_WIDTH..=room);
            panel.show(ui, |ui| self.contents(ui));
        } else {
            self.window(ui).show(ui, |ui| self.contents(ui));
        }
    }

    fn can_dock(&self) -> bool {
        self.dock_room >= LEAST_DOCKED_WIDTH
    }

    fn window(&mut self, context: &egui::Context) -> egui::Window<'static> {
        let screen = context.content_rect();
        let size = vec2(USUAL_WIDTH.min(screen.width() - 48.0), screen.height() - 110.0);
        let frame =
            theme::panel(theme::palette().card, 12, 10).corner_radius(8.0).stroke((1.0, theme::palette().muted));
        let place = |is_left: bool| pos2(if is_left { 10.0 } else { screen.right() - size.x - 10.0 }, 40.0);
        let window = egui::Window::new("Manual")
            .id(Id::unique("manual"))
            .order(Order::Middle)
            .title_bar(false)
            .frame(frame.shadow(egui::Visuals::dark().window_shadow))
            .default_pos(place(false))
            .default_size(size)
            .min_size(vec2(300.0, 200.0));
        match self.moves_left.take() {
            Some(is_left) => window.current_pos(place(is_left)),
            None => window,
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| self.buttons(ui));
        self.search_box(ui);
        match self.location {
            Some(_) if self.hits.is_some() => self.results(ui),
            Some(location) => self.page(ui, location),
            None => return,
        }
        let is_inside = |control: egui::Response| {
            control.layer_id == ui.layer_id() && ui.max_rect().x_range().contains(control.rect.center().x)
        };
        self.had_focus = widgets::focused(ui).is_some_and(is_inside);
    }

    fn buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::heading("Manual", 14.0));
        let back =
            ui.add_enabled_ui(!self.earlier.is_empty(), |ui| widgets::icon_button(ui, Icon::LEFT, "Previous page"));
        if back.inner.on_disabled_hover_text("This is the first page that you opened").clicked() {
            self.location = self.earlier.pop();
            self.must_scroll = true;
            self.hits = None;
        }
        if widgets::quiet(ui, "Contents").clicked() {
            self.go_to(Location::default());
        }
        widgets::right(ui, |ui| {
            if widgets::icon_button(ui, Icon::CLOSE, "Close the manual").clicked() {
                self.close(ui);
            }
            if self.can_dock() && widgets::quiet(ui, if self.is_docked { "Float" } else { "Dock" }).clicked() {
                self.is_docked ^= true;
                self.must_scroll = true;
            }
        });
    }

    fn search_box(&mut self, ui: &mut Ui) {
        let input = TextEdit::singleline(&mut self.typed).hint_text("Search the manual").margin(vec2(8.0, 4.0));
        let input = ui.add(input.return_key(None).desired_width(f32::INFINITY));
        if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_focus) {
            input.request_focus();
            widgets::select_all(ui, input.id, &self.typed);
        }
        let is_entered = input.has_focus() && self.hits.is_none() && self.takes(ui, Key::Enter);
        if input.changed() || is_entered {
            self.hits = (!self.typed.trim().is_empty()).then(|| manual::search(&self.typed));
            self.cursor = 0;
        }
    }

    /// Whether a key was pressed for the manual.
    fn takes(&self, ui: &Ui, key: Key) -> bool {
        self.had_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
    }

    fn results(&mut self, ui: &mut Ui) {
        let [down, up] = [Key::ArrowDown, Key::ArrowUp].map(|key| self.takes(ui, key));
        let enter = ui.text_edit_focused() && self.takes(ui, Key::Enter);
        let hits = self.hits.as_deref().unwrap_or_default();
        self.cursor = (self.cursor + usize::from(down)).saturating_sub(up.into()).min(hits.len().saturating_sub(1));
        let mut chosen = hits.get(self.cursor).filter(|_| enter).map(|hit| hit.location);
        ScrollArea::vertical().id_salt(("hits", &self.typed)).auto_shrink(false).show(ui, |ui| {
            if hits.is_empty() {
                ui.label(theme::muted("Nothing in the manual has these words. Try others, or look in the glossary."));
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, hit) in hits.iter().enumerate() {
                let row = hit_row(ui, hit, index == self.cursor);
                if index == self.cursor && (down || up) {
                    row.scroll_to_me(None);
                }
                chosen = chosen.or(row.clicked().then_some(hit.location));
            }
        });
        if let Some(location) = chosen {
            self.go_to(location);
        }
    }

    fn page(&mut self, ui: &mut Ui, location: Location) {
        let screenful = 0.85 * ui.available_height();
        let steps =
            [(Key::ArrowDown, -48.0), (Key::ArrowUp, 48.0), (Key::PageDown, -screenful), (Key::PageUp, screenful)];
        let scroll: f32 = steps.iter().filter(|(key, _)| self.takes(ui, *key)).map(|(_, step)| step).sum();
        // A new window is first laid out unseen, and a scroll made then would be lost.
        let must_scroll = !ui.is_sizing_pass() && std::mem::take(&mut self.must_scroll);
        let area = ScrollArea::vertical().id_salt(location.page).auto_shrink(false).animated(false);
        let shown = area.show(ui, |ui| {
            if scroll != 0.0 {
                ui.scroll_with_delta(vec2(0.0, scroll));
            }
            let link = page::show(ui, location, must_scroll);
            widgets::keep_focus_in_view(ui);
            link
        });
        if let Some(destination) = shown.inner.and_then(|link| Location::of_link(link, location.page)) {
            self.go_to(destination);
        }
    }
}

fn hit_row(ui: &mut Ui, hit: &Hit, is_current: bool) -> egui::Response {
    let width = ui.available_width() - 16.0;
    let excerpt = ui.painter().layout(hit.excerpt.clone(), theme::small(), theme::palette().text, width);
    let response = widgets::list_entry(ui, vec2(ui.available_width(), excerpt.size().y + 28.0), &hit.title);
    widgets::backdrop(ui, &response, egui::Color32::TRANSPARENT, is_current);
    let corner = response.rect.left_top() + vec2(8.0, 5.0);
    let style = (theme::semibold(13.0), theme::palette().strong);
    widgets::line(ui.painter(), corner, Align2::LEFT_TOP, &hit.title, style, width);
    ui.painter().galley(corner + vec2(0.0, 18.0), excerpt, theme::palette().text);
    response
}
