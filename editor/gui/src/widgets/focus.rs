//! Showing and moving the keyboard's focus.

use egui::{Event, FocusDirection, Id, Key, Response, StrokeKind, Ui};

use crate::theme;

pub fn focused(context: &egui::Context) -> Option<Response> {
    context.read_response(context.memory(|memory| memory.focused())?)
}

/// Gives the focus to the first control that is added after this.
pub fn focus_next_control(context: &egui::Context) {
    drop_focus(context);
    context.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
}

/// A dialog keeps the focus from everything else until the frame after it has closed.
pub fn can_take_focus(context: &egui::Context) -> bool {
    context.memory(|memory| memory.top_modal_layer().is_none())
}

pub fn drop_focus(context: &egui::Context) {
    context.memory_mut(|memory| memory.stop_text_input());
}

/// Enter takes the focus from a text box. Tab then goes on from that box, and not from the top of the window.
pub fn resume_focus_on_tab(context: &egui::Context) {
    let key = Id::unique("the control that last had the focus");
    let move_key = Id::unique("the move of the focus that waits for the next frame");
    let (is_tab, is_click) = context.input(|input| (input.key_pressed(Key::Tab), input.pointer.any_pressed()));
    if let Some(direction) = context.data_mut(|data| data.remove_temp::<FocusDirection>(move_key)) {
        context.memory_mut(|memory| memory.move_focus(direction));
    }
    match context.memory(|memory| memory.focused()) {
        Some(focus) => context.data_mut(|data| _ = data.insert_temp(key, focus)),
        None if is_click => context.data_mut(|data| data.remove::<Id>(key)),
        None => {
            let last = context.data(|data| data.get_temp::<Id>(key));
            let Some(last) = last.filter(|last| is_tab && context.read_response(*last).is_some()) else { return };
            // A number's box takes the focus straight back, unless it had it for a whole frame.
            let is_backwards = context.input(|input| input.modifiers.shift);
            let direction = if is_backwards { FocusDirection::Previous } else { FocusDirection::Next };
            context.data_mut(|data| data.insert_temp(move_key, direction));
            context.memory_mut(|memory| memory.request_focus(last));
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            context.request_repaint();
        }
    }
}

/// Scrolls to a control that has just gained the focus. It goes last inside a scroll area.
pub fn keep_focus_in_view(ui: &Ui) {
    let Some(control) = focused(ui).filter(Response::gained_focus) else { return };
    let is_inside = control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center());
    if is_inside && !ui.clip_rect().contains_rect(control.rect) && is_keyboard_in_use(ui) {
        ui.scroll_to_rect(control.rect.expand2(egui::vec2(0.0, theme::ROW_HEIGHT)), None);
    }
}

/// Whether a key was pressed more lately than a button of the pointer.
fn is_keyboard_in_use(context: &egui::Context) -> bool {
    let latest = context.input(|input| {
        input.raw.events.iter().rev().find_map(|event| match event {
            Event::Key { pressed: true, .. } => Some(true),
            Event::PointerButton { pressed: true, .. } => Some(false),
            _ => None,
        })
    });
    context.data_mut(|data| {
        let is_in_use = data.get_temp_mut_or_default(Id::unique("is the keyboard in use"));
        *is_in_use = latest.unwrap_or(*is_in_use);
        *is_in_use
    })
}

/// One ring serves every kind of control. It goes last in a frame.
pub fn paint_focus_ring(context: &egui::Context) {
    let is_wanted = is_keyboard_in_use(context);
    let Some(control) = focused(context).filter(|control| is_wanted && control.interact_rect.is_positive()) else {
        return;
    };
    let painter = context.layer_painter(control.layer_id);
    painter.rect_stroke(control.interact_rect, theme::CORNER, (1.5, theme::palette().focus), StrokeKind::Outside);
}
