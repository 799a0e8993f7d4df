//! Colours JSON text, even while it is not valid.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, Stroke, TextFormat};

use crate::theme;

pub fn highlight(text: &str, marks: &[(Range<usize>, Color32)], indent: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut start = 0;
    while start < text.len() {
        let (length, color) = token(&text[start..]);
        let end = start + length;
        let mark = marks.iter().find(|(span, _)| span.start < end && start < span.end);
        let underline = mark.map_or(Stroke::NONE, |(_, color)| Stroke::new(1.5, *color));
        let format =
            TextFormat { font_id: theme::mono(), color, underline, line_height: Some(18.0), ..TextFormat::default() };
        job.append(&text[start..end], if start == 0 { indent } else { 0.0 }, format);
        start = end;
    }
    job
}

/// The length and colour of what a text starts with, even if it is not valid JSON.
fn token(text: &str) -> (usize, Color32) {
    let until = |stops: &dyn Fn(char) -> bool| {
        text.char_indices().skip(1).find(|(_, next)| stops(*next)).map_or(text.len(), |(at, _)| at)
    };
    match text.chars().next() {
        Some('"') => {
            let mut escaped = false;
            let close = text.char_indices().skip(1).find(|(_, next)| {
                let ends = *next == '\n' || *next == '"' && !escaped;
                escaped = *next == '\\' && !escaped;
                ends
            });
            let length = close.map_or(text.len(), |(at, _)| at + 1);
            let is_key = text[length..].trim_start().starts_with(':');
            (
                length,
                if text.starts_with("\"//") {
                    theme::palette().muted
                } else if is_key {
                    theme::palette().accent
                } else {
                    theme::palette().good
                },
            )
        }
        Some('/') => (until(&|next| next == '\n'), theme::palette().muted),
        Some(first) if first.is_alphanumeric() || first == '-' => {
            (until(&|next| !next.is_alphanumeric() && !"+-.".contains(next)), theme::palette().stopped)
        }
        Some(first) if first.is_whitespace() => (until(&|next| !next.is_whitespace()), theme::palette().muted),
        _ => (until(&|_| true), theme::palette().muted),
    }
}
