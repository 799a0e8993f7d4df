//! Figures that open into their formulas. The working is the calculation's own.

use egui::{Align2, Color32, Popup, PopupCloseBehavior, Response, ScrollArea, Ui, vec2};
use proofhouse_balance::{Aspect, Estimate, Evidence, Metric};
use proofhouse_rules::{Figure, Multiplier};

use super::trust::{self, Trust};
use crate::theme;
use crate::widgets::{self, short};

pub struct Tile {
    title: &'static str,
    aspect: Aspect,
    text: String,
    figure: Figure,
    /// The one-hand multiplier in it, if that carries a penalty.
    penalty: Option<Multiplier>,
    is_derived: bool,
}

impl Tile {
    pub fn new(aspect: Aspect, figure: &Figure, unit: &str) -> Self {
        let value = figure.value();
        let text = match unit {
            "s" => proofhouse_balance::seconds(value),
            "%" if value < 0.01 => "under 0.01%".into(),
            "%" => format!("{}%", short(value)),
            _ => {
                widgets::amount(if value.abs() >= 100.0 { value.round() } else { (value * 10.0).round() / 10.0 }, unit)
            }
        };
        Self { title: aspect.title(), aspect, text, figure: figure.clone(), penalty: None, is_derived: false }
    }

    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    pub fn in_one_hand(self, multiplier: Option<Multiplier>) -> Self {
        let penalty = multiplier.filter(|multiplier| multiplier.value != 1.0);
        Self { penalty, is_derived: penalty.is_some_and(|multiplier| multiplier.derived), ..self }
    }

    pub fn derived(self, is_derived: bool) -> Self {
        Self { is_derived, ..self }
    }

    /// The game has no one-hand penalties.
    fn evidence(&self, trust: &Trust<'_>) -> Evidence {
        if self.penalty.is_some() { Evidence::Own } else { self.aspect.evidence(trust.rules) }
    }

    fn explain(&self, ui: &mut Ui, trust: &Trust<'_>) {
        trust.explain(ui, self.aspect, self.evidence(trust));
        if self.is_derived {
            let text = "* This rests on a value that the rules derived, because the record gives none.";
            ui.label(theme::caption(text).color(theme::palette().penalised));
        }
        working(ui, self.title, &self.figure);
    }
}

pub fn tiles(ui: &mut Ui, tiles: &[Tile], trust: &Trust<'_>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let width = widgets::equal_width(ui, tiles.len(), 0.0);
        for tile in tiles {
            let text = format!("{}{}", tile.text, if tile.is_derived { "*" } else { "" });
            let response = widgets::clickable(ui, vec2(width, 36.0), &format!("{} {text}", tile.title));
            widgets::backdrop(ui, &response, Color32::TRANSPARENT, false);
            let at = response.rect.left_top() + vec2(6.0, 9.0);
            let color = if tile.penalty.is_some() { theme::palette().penalised } else { theme::palette().strong };
            let title = format!("{}{}", tile.title, trust.omission_mark(tile.aspect));
            let painter = ui.painter();
            widgets::line(
                painter,
                at,
                Align2::LEFT_CENTER,
                &title,
                (theme::small(), theme::palette().muted),
                width - 6.0,
            );
            let style = (theme::semibold(13.0), color);
            let place = widgets::line(painter, at + vec2(0.0, 16.0), Align2::LEFT_CENTER, &text, style, width - 6.0);
            trust::paint_tick(painter, place.right_center(), tile.evidence(trust));
            explain(&response, |ui| tile.explain(ui, trust));
        }
    });
}

/// Figures that only some weapons have, as a line of links.
pub fn small_tiles(ui: &mut Ui, tiles: &[Tile], trust: &Trust<'_>) {
    if tiles.is_empty() {
        return;
    }
    let layout = egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 14.0), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(14.0, 2.0);
        ui.add_space(6.0);
        for tile in tiles {
            let text = format!("{}{} {}", tile.title, trust.omission_mark(tile.aspect), tile.text);
            explain(&widgets::link(ui, &text), |ui| tile.explain(ui, trust));
        }
    });
}

/// A small link that shows a figure and opens into its formula.
pub fn inline(ui: &mut Ui, text: &str, figure: &Figure) {
    explain(&widgets::link(ui, text), |ui| working(ui, "It", figure));
}

/// Opens under what was clicked.
pub fn explain(response: &Response, contents: impl FnOnce(&mut Ui)) {
    response.clone().on_hover_cursor(egui::CursorIcon::PointingHand);
    Popup::from_toggle_button_response(response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .frame(popup_frame())
        .show(|ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().max_height(330.0).show(ui, contents);
        });
}

fn popup_frame() -> egui::Frame {
    theme::panel(theme::palette().card, 12, 8)
        .corner_radius(8.0)
        .stroke((1.0, theme::palette().hover))
        .shadow(egui::Visuals::dark().popup_shadow)
}

pub fn working(ui: &mut Ui, title: &str, figure: &Figure) {
    let steps = figure.steps();
    if steps.is_empty() {
        ui.label(format!("{title} is {}, with nothing to work out.", short(figure.value())));
    }
    for step in steps {
        show_step(
            ui,
            &format!("{} = {}", widgets::capitalised(step.name), widgets::amount(step.value, step.unit)),
            &step.formula,
            &step.filled,
        );
    }
}

pub fn show_step(ui: &mut Ui, result: &str, formula: &str, filled: &str) {
    ui.add_space(4.0);
    ui.label(theme::heading(result.trim_end(), 13.0));
    ui.label(theme::muted(formula));
    ui.label(egui::RichText::new(filled).font(theme::mono()));
    ui.add_space(4.0);
}

pub fn margin(estimate: Option<Estimate>) -> String {
    estimate.map(Estimate::interval_text).unwrap_or_default()
}

/// A large figure with an aside such as its margin, and a line of small coloured parts under it.
pub fn headline(
    ui: &mut Ui,
    width: f32,
    title: &str,
    (text, aside): (&str, &str),
    footer: &[(String, Color32)],
) -> Response {
    let response =
        widgets::clickable(ui, vec2(width, if footer.is_empty() { 54.0 } else { 70.0 }), &format!("{title} {text}"));
    widgets::backdrop(ui, &response, theme::palette().card, false);
    let rect = response.rect.shrink2(vec2(10.0, 0.0));
    let painter = ui.painter();
    widgets::line(
        painter,
        rect.left_top() + vec2(0.0, 13.0),
        Align2::LEFT_CENTER,
        title,
        (theme::small(), theme::palette().muted),
        rect.width(),
    );
    let figure = widgets::line(
        painter,
        rect.left_top() + vec2(0.0, 35.0),
        Align2::LEFT_CENTER,
        text,
        (theme::semibold(24.0), theme::palette().strong),
        rect.width(),
    );
    // Half an interval would mislead, so one that does not fit is left to the tooltip.
    let has_room = widgets::text_width(ui, aside, theme::small()) < rect.right() - figure.right();
    if !has_room {
        response.clone().on_hover_text(aside);
    }
    widgets::line(
        painter,
        figure.right_center() + vec2(6.0, 4.0),
        Align2::LEFT_CENTER,
        if has_room { aside } else { "" },
        (theme::small(), theme::palette().muted),
        rect.right() - figure.right(),
    );
    let mut at = rect.left_bottom() - vec2(0.0, 12.0);
    for (text, color) in footer {
        at.x =
            widgets::line(painter, at, Align2::LEFT_CENTER, text, (theme::small(), *color), rect.right() - at.x + 6.0)
                .right()
                + 10.0;
    }
    response
}

/// The menu under a button that chooses a result.
pub fn metric_menu(button: &Response, chosen: &mut Metric) {
    Popup::menu(button).show(|ui| {
        for metric in Metric::ALL {
            ui.selectable_value(chosen, metric, metric.title());
        }
    });
}
