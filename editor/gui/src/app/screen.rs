//! Keeps a new window within the screen.

use egui::{Vec2, ViewportCommand, vec2};

/// What a desktop keeps for its own bars, and for the window's title.
const RESERVED: Vec2 = vec2(0.0, 80.0);

/// Returns whether the screen's size was known yet.
pub(super) fn fit_window(context: &egui::Context) -> bool {
    let Some(screen) = context.input(|input| input.viewport().monitor_size) else { return false };
    if let Some(size) = smaller_size(context.content_rect().size(), screen) {
        // Only the desktop knows its free space, which maximising takes. The size is for when that is undone.
        context.send_viewport_cmd(ViewportCommand::InnerSize(size));
        context.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
    true
}

fn smaller_size(window: Vec2, screen: Vec2) -> Option<Vec2> {
    Some(window.min(screen - RESERVED)).filter(|size| *size != window && size.min_elem() > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_window_that_would_not_fit_is_made_smaller() {
        let window = vec2(1440.0, 900.0);
        assert_eq!(smaller_size(window, vec2(1920.0, 1080.0)), None);
        assert_eq!(smaller_size(window, vec2(1366.0, 768.0)), Some(vec2(1366.0, 688.0)));
        assert_eq!(smaller_size(window, vec2(1440.0, 900.0)), Some(vec2(1440.0, 820.0)));
        assert_eq!(smaller_size(window, Vec2::ZERO), None);
    }
}
