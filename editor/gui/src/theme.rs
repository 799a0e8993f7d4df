//! Every colour, size and font, named by its role.

use std::cell::Cell;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, RichText, Stroke, TextStyle,
    vec2,
};
use proofhouse_project::Severity;

pub struct Palette {
    pub range: Color32,
    pub panel: Color32,
    pub card: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub hairline: Color32,
    pub grid: Color32,
    pub selected: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// The ring round the control that has the keyboard.
    pub focus: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
    /// A grip in one hand that carries a penalty.
    pub penalised: Color32,
    /// What a shield, a block or cover stopped.
    pub stopped: Color32,
    /// For teams, and for things that are compared.
    pub series: [Color32; 4],
    /// The ground of a scenario in the dark.
    pub night: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    range: rgb(0x0F1115),
    panel: rgb(0x171A20),
    card: rgb(0x1C2027),
    field: rgb(0x262B34),
    hover: rgb(0x303641),
    hairline: rgb(0x2C313B),
    grid: rgb(0x21252D),
    selected: rgb(0x243856),
    strong: rgb(0xF2F4F8),
    text: rgb(0xC9CED8),
    muted: rgb(0x929AA9),
    accent: rgb(0x6CA8FF),
    focus: rgb(0xB5D3FF),
    error: rgb(0xFF7B72),
    warning: rgb(0xF2B84B),
    good: rgb(0x5FCF95),
    penalised: rgb(0xF5D94E),
    stopped: rgb(0xC3A1FF),
    series: [rgb(0x6CA8FF), rgb(0xFF9B6B), rgb(0x5FCF95), rgb(0xC3A1FF)],
    night: rgb(0x000000),
};

const LIGHT: Palette = Palette {
    range: rgb(0xFFFFFF),
    panel: rgb(0xF3F4F7),
    card: rgb(0xF8F9FB),
    field: rgb(0xE4E7ED),
    hover: rgb(0xD6DAE3),
    hairline: rgb(0xD3D7DF),
    grid: rgb(0xE6E8EE),
    selected: rgb(0xD2E3FC),
    strong: rgb(0x11151C),
    text: rgb(0x2E3542),
    muted: rgb(0x555E6E),
    accent: rgb(0x1558C0),
    focus: rgb(0x0B3A85),
    error: rgb(0xB3261E),
    warning: rgb(0x854F00),
    good: rgb(0x12693D),
    penalised: rgb(0x735C00),
    stopped: rgb(0x6B3FC4),
    series: [rgb(0x1558C0), rgb(0xA8410C), rgb(0x12693D), rgb(0x6B3FC4)],
    night: rgb(0xC9CDD6),
};

thread_local! {
    /// A window is drawn on one thread, and its tests each on their own.
    static IS_LIGHT: Cell<bool> = const { Cell::new(false) };
}

pub fn palette() -> &'static Palette {
    if IS_LIGHT.get() { &LIGHT } else { &DARK }
}

pub const CONTROL_HEIGHT: f32 = 24.0;
pub const ROW_HEIGHT: f32 = 26.0;
pub const CORNER: CornerRadius = CornerRadius::same(4);
const SEMIBOLD: &str = "semibold";

pub fn severity_color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => palette().error,
        Severity::Warning => palette().warning,
        Severity::Note => palette().accent,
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
    RichText::new(text).font(small()).color(palette().muted)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(palette().muted)
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(semibold(size)).color(palette().strong)
}

pub fn panel(fill: Color32, across: i8, down: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(across, down))
}

pub fn install(context: &egui::Context, is_light: bool) {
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
    choose(context, is_light);
}

pub fn choose(context: &egui::Context, is_light: bool) {
    IS_LIGHT.set(is_light);
    context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
    context.all_styles_mut(restyle);
}

fn restyle(style: &mut egui::Style) {
    let palette = palette();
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
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.card;
    visuals.extreme_bg_color = palette.panel;
    visuals.text_edit_bg_color = Some(palette.field);
    visuals.weak_text_color = Some(palette.muted);
    visuals.window_stroke = Stroke::new(1.0, palette.hover);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.hyperlink_color = palette.accent;
    visuals.error_fg_color = palette.error;
    visuals.warn_fg_color = palette.warning;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.field, palette.text),
        (&mut widgets.hovered, palette.hover, palette.strong),
        (&mut widgets.active, palette.selected, palette.strong),
        (&mut widgets.open, palette.hover, palette.strong),
    ];
    for (state, fill, text) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.5, text);
        state.corner_radius = CORNER;
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.hairline);
}

/// For telling any number of things apart. The turn round the colour wheel is from 0 to 1.
pub fn hue(turn: f32) -> Color32 {
    egui::ecolor::Hsva::new(turn, 0.8, 0.75, 1.0).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_of_text_can_be_read_on_every_surface() {
        let luminance = |color: Color32| {
            let linear = egui::Rgba::from(color);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        for palette in [&DARK, &LIGHT] {
            let texts =
                [palette.strong, palette.text, palette.muted, palette.error, palette.warning, palette.penalised]
                    .into_iter()
                    .chain(palette.series);
            for (text, surface) in texts.flat_map(|text| {
                [palette.range, palette.panel, palette.card, palette.field].map(|surface| (text, surface))
            }) {
                let ratio = luminance(text) / luminance(surface);
                assert!(ratio.max(ratio.recip()) >= 4.5, "{text:?} on {surface:?}");
            }
        }
    }
}
