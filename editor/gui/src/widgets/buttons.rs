//! Things to click.

use egui::{Align, Align2, Button, Color32, Layout, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::icons::Icon;
use super::text::{line, text_width};
use crate::theme;

/// Takes a place that can be clicked, and gives it a name for screen readers.
pub fn clickable(ui: &mut Ui, size: egui::Vec2, name: &str) -> Response {
    named_place(ui, size, name, Sense::click())
}

/// Like [`clickable`], but known by its name and not its place, so that it keeps the focus as things come and go before it.
pub fn steady_clickable(ui: &mut Ui, size: egui::Vec2, name: &str) -> Response {
    let (_, rect) = ui.allocate_space(size);
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response
}

/// Like [`clickable`], but Tab passes over it, since the arrows move through its list from a search box.
pub fn list_entry(ui: &mut Ui, size: egui::Vec2, name: &str) -> Response {
    named_place(ui, size, name, Sense::CLICK)
}

fn named_place(ui: &mut Ui, size: egui::Vec2, name: &str, sense: Sense) -> Response {
    let response = ui.allocate_response(size, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response
}

/// Fills a place as befits its state.
pub fn backdrop(ui: &Ui, response: &Response, rest: Color32, is_selected: bool) {
    let is_lit = response.hovered() && ui.is_enabled() || response.has_focus();
    let fill = if is_selected {
        theme::palette().selected
    } else if is_lit {
        theme::palette().hover
    } else {
        rest
    };
    ui.painter().rect_filled(response.rect, theme::CORNER, fill);
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let response = clickable(ui, vec2(22.0, theme::CONTROL_HEIGHT), name);
    backdrop(ui, &response, Color32::TRANSPARENT, false);
    icon.paint(
        ui.painter(),
        response.rect.center(),
        if response.hovered() { theme::palette().strong } else { theme::palette().muted },
    );
    response.on_hover_text(name)
}

/// The one main action of a view.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(
        Button::new(RichText::new(text).font(theme::semibold(13.0)).color(theme::palette().range))
            .fill(theme::palette().accent),
    )
}

/// A button with no fill until it is hovered.
pub fn quiet(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(theme::muted(text)).frame_when_inactive(false))
}

/// A small button that reads as a link.
pub fn link(ui: &mut Ui, text: &str) -> Response {
    let response = clickable(ui, vec2(text_width(ui, text, theme::small()), 14.0), text)
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    let color =
        if response.hovered() || response.has_focus() { theme::palette().strong } else { theme::palette().accent };
    line(ui.painter(), response.rect.left_center(), Align2::LEFT_CENTER, text, (theme::small(), color), f32::INFINITY);
    response
}

/// A link with an arrow, which opens a menu.
pub fn menu_link(ui: &mut Ui, text: &str) -> Response {
    let response = link(ui, text);
    Icon::DOWN.paint(ui.painter(), response.rect.right_center() + vec2(8.0, 0.0), theme::palette().accent);
    ui.add_space(8.0);
    response
}

/// A checkbox with an outline, since its fill alone is lost on a popup.
pub fn checkbox<'a>(is_on: &'a mut bool, text: &'a str) -> impl egui::Widget + 'a {
    move |ui: &mut Ui| {
        let outlined = ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, theme::palette().muted);
            ui.checkbox(is_on, text)
        });
        outlined.inner
    }
}

/// A button that is disabled, and says why, if there is a reason.
pub fn button_with_obstacle(ui: &mut Ui, reason: Option<&str>, text: &str) -> Response {
    ui.add_enabled(reason.is_none(), Button::new(text)).on_disabled_hover_text(reason.unwrap_or_default())
}

/// A few choices side by side. Returns the one that was clicked.
pub fn segments<T: PartialEq + Clone>(ui: &mut Ui, current: Option<&T>, choices: &[(T, &str)]) -> Option<T> {
    let widths: Vec<_> = choices.iter().map(|(_, text)| text_width(ui, text, theme::body()) + 16.0).collect();
    let (whole, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), theme::CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect_filled(whole, theme::CORNER, theme::palette().field);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(whole).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut clicked = None;
    for ((value, text), width) in choices.iter().zip(widths) {
        let response = clickable(&mut ui, vec2(width, theme::CONTROL_HEIGHT), text);
        let is_current = current == Some(value);
        backdrop(&ui, &response, Color32::TRANSPARENT, is_current);
        let color = if is_current { theme::palette().strong } else { theme::palette().muted };
        line(ui.painter(), response.rect.center(), Align2::CENTER_CENTER, text, (theme::body(), color), width);
        if response.clicked() {
            clicked = Some(value.clone());
        }
    }
    clicked
}

pub fn choose<T: PartialEq + Clone>(ui: &mut Ui, current: &mut T, choices: &[(T, &str)]) {
    if let Some(chosen) = segments(ui, Some(current), choices) {
        *current = chosen;
    }
}

/// Tabs with the current one underlined.
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, choices: &[(T, &str)]) {
    for (value, text) in choices {
        let response = clickable(ui, vec2(text_width(ui, text, theme::semibold(13.0)) + 10.0, theme::ROW_HEIGHT), text);
        if response.clicked() {
            *current = *value;
        }
        let color = if current == value || response.hovered() || response.has_focus() {
            theme::palette().strong
        } else {
            theme::palette().muted
        };
        line(
            ui.painter(),
            response.rect.center(),
            Align2::CENTER_CENTER,
            text,
            (theme::semibold(13.0), color),
            f32::INFINITY,
        );
        if current == value {
            ui.painter().hline(response.rect.x_range(), response.rect.bottom() - 1.0, (2.0, theme::palette().accent));
        }
    }
}

/// A rounded label with a cross. Returns the responses of the label and of the cross.
pub fn chip(ui: &mut Ui, text: &str, color: Color32) -> (Response, Response) {
    let width = (text_width(ui, text, theme::body()) + 30.0).min(ui.max_rect().width());
    let body = clickable(ui, vec2(width, theme::CONTROL_HEIGHT), text);
    let cross = ui.interact(body.rect.with_min_x(body.rect.right() - 22.0), body.id.with("remove"), Sense::click());
    cross.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), format!("Remove {text}")));
    ui.painter().rect_filled(
        body.rect,
        12.0,
        if body.hovered() { theme::palette().hover } else { theme::palette().field },
    );
    line(
        ui.painter(),
        body.rect.left_center() + vec2(9.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        (theme::body(), color),
        width - 29.0,
    );
    Icon::CLOSE.paint(
        ui.painter(),
        cross.rect.center(),
        if cross.hovered() { theme::palette().strong } else { theme::palette().muted },
    );
    (body, cross)
}
