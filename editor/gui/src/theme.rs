//! Every colour, size and font, named by its role.

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, RichText, Stroke, TextStyle,
    vec2,
};
use proofhouse_project::Severity;

pub const RANGE: Color32 = Color32::from_rgb(0x0F, 0x11, 0x15);
pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x1A, 0x20);
pub const CARD: Color32 = Color32::from_rgb(0x1C, 0x20, 0x27);
pub const FIELD: Color32 = Color32::from_rgb(0x26, 0x2B, 0x34);
pub const HOVER: Color32 = Color32::from_rgb(0x30, 0x36, 0x41);
pub const HAIRLINE: Color32 = Color32::from_rgb(0x2C, 0x31, 0x3B);
pub const GRID: Color32 = Color32::from_rgb(0x21, 0x25, 0x2D);
pub const SELECTED: Color32 = Color32::from_rgb(0x24, 0x38, 0x56);

pub const STRONG: Color32 = Color32::from_rgb(0xF2, 0xF4, 0xF8);
pub const TEXT: Color32 = Color32::from_rgb(0xC9, 0xCE, 0xD8);
pub const MUTED: Color32 = Color32::from_rgb(0x92, 0x9A, 0xA9);
pub const ACCENT: Color32 = Color32::from_rgb(0x6C, 0xA8, 0xFF);
pub const ERROR: Color32 = Color32::from_rgb(0xFF, 0x7B, 0x72);
pub const WARNING: Color32 = Color32::from_rgb(0xF2, 0xB8, 0x4B);
pub const GOOD: Color32 = Color32::from_rgb(0x5F, 0xCF, 0x95);
/// A grip in one hand that carries a penalty.
pub const PENALISED: Color32 = Color32::from_rgb(0xF5, 0xD9, 0x4E);
/// What a shield, a block or cover stopped.
pub const STOPPED: Color32 = Color32::from_rgb(0xC3, 0xA1, 0xFF);
pub const TEAMS: [Color32; 4] = [ACCENT, Color32::from_rgb(0xFF, 0x9B, 0x6B), GOOD, STOPPED];

pub const CONTROL_HEIGHT: f32 = 24.0;
pub const ROW_HEIGHT: f32 = 26.0;
pub const CORNER: CornerRadius = CornerRadius::same(4);
const SEMIBOLD: &str = "semibold";

pub fn severity_color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
        Severity::Note => ACCENT,
    }
}

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn mono() -> FontId {
    FontId::monospace(12.0)
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).font(small()).color(MUTED)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(semibold(size)).color(STRONG)
}

pub fn panel(fill: Color32, across: i8, down: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(across, down))
}

pub fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = [fonts.families[&FontFamily::Proportional].clone(), vec!["Hack".into()]].concat();
    let faces: [(&str, FontFamily, &[u8]); 2] = [
        ("Inter", FontFamily::Proportional, include_bytes!("../fonts/Inter-Regular.otf")),
        ("Inter SemiBold", FontFamily::Name(SEMIBOLD.into()), include_bytes!("../fonts/Inter-SemiBold.otf")),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(restyle);
}

fn restyle(style: &mut egui::Style) {
    let text_styles = [
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Small, small()),
        (TextStyle::Monospace, mono()),
    ];
    style.text_styles.extend(text_styles);
    style.drag_value_text_style = TextStyle::Monospace;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(24.0, CONTROL_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 340.0;
    spacing.icon_width = 16.0;
    spacing.scroll = egui::style::ScrollStyle { bar_width: 6.0, ..egui::style::ScrollStyle::thin() };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, PANEL);
    visuals.text_edit_bg_color = Some(FIELD);
    visuals.weak_text_color = Some(MUTED);
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(8), CornerRadius::same(8));
    (visuals.hyperlink_color, visuals.error_fg_color, visuals.warn_fg_color) = (ACCENT, ERROR, WARNING);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, ACCENT));
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, FIELD, TEXT),
        (&mut widgets.hovered, HOVER, STRONG),
        (&mut widgets.active, SELECTED, STRONG),
        (&mut widgets.open, HOVER, STRONG),
    ];
    for (state, fill, text) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.5, text), CORNER, 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, HAIRLINE);
}
