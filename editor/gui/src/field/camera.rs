//! Panning and zooming, and the way between metres and the screen.

use egui::{Pos2, Rect, Response, Ui, vec2};
use proofhouse_rules::{Order, Point, Scenario};

#[derive(Default)]
pub struct Camera {
    /// The place in the middle, and points to the metre. None until it has been fitted.
    middle_and_scale: Option<(Point, f64)>,
    /// Where the actors started, when it last looked.
    starts: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Projection {
    pub rect: Rect,
    middle: Point,
    pub scale: f64,
}

impl Projection {
    pub fn to_screen(self, place: Point) -> Pos2 {
        self.rect.center()
            + vec2(
                ((place.x_m - self.middle.x_m) * self.scale) as f32,
                ((self.middle.y_m - place.y_m) * self.scale) as f32,
            )
    }

    pub fn to_field(self, at: Pos2) -> Point {
        let offset = at - self.rect.center();
        Point::new(
            self.middle.x_m + f64::from(offset.x) / self.scale,
            self.middle.y_m - f64::from(offset.y) / self.scale,
        )
    }

    pub fn length(self, metres: f64) -> f32 {
        (metres * self.scale) as f32
    }
}

impl Camera {
    pub fn projection(&mut self, rect: Rect, scenario: &Scenario, is_dragging: bool) -> Projection {
        // An actor who is moved out of sight in the form must not be lost. One who is dragged stays under the pointer.
        let starts: Vec<_> = scenario.actors.iter().map(|actor| actor.at).collect();
        self.middle_and_scale.take_if(|(middle, scale)| {
            let is_lost =
                |start: &Point| !rect.contains(Projection { rect, middle: *middle, scale: *scale }.to_screen(*start));
            !is_dragging && starts.iter().any(|start| !self.starts.contains(start) && is_lost(start))
        });
        self.starts = starts;
        let (middle, scale) = *self.middle_and_scale.get_or_insert_with(|| fit(rect, scenario));
        Projection { rect, middle, scale }
    }

    /// The wheel zooms about the pointer. Dragging pans, unless a tool has the drag.
    pub fn steer(&mut self, ui: &Ui, response: &Response, may_pan: bool) {
        let Some((middle, scale)) = &mut self.middle_and_scale else { return };
        if response.dragged() && (may_pan || !response.dragged_by(egui::PointerButton::Primary)) {
            let by = response.drag_delta();
            *middle = Point::new(middle.x_m - f64::from(by.x) / *scale, middle.y_m + f64::from(by.y) / *scale);
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input_mut(|input| {
                input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta).y / 300.0).exp()
            });
            let anchor = Projection { rect: response.rect, middle: *middle, scale: *scale }.to_field(pointer);
            let zoomed = (*scale * f64::from(factor)).clamp(1.0, 120.0);
            let toward = |middle_m: f64, anchor_m: f64| anchor_m + (middle_m - anchor_m) * *scale / zoomed;
            *middle = Point::new(toward(middle.x_m, anchor.x_m), toward(middle.y_m, anchor.y_m));
            *scale = zoomed;
        }
    }
}

fn fit(rect: Rect, scenario: &Scenario) -> (Point, f64) {
    let stops = scenario
        .actors
        .iter()
        .flat_map(|actor| &actor.orders)
        .filter_map(|order| if let Order::Move { to } = order { Some(*to) } else { None });
    let ends = scenario.walls.iter().chain(&scenario.cover).flat_map(|barrier| [barrier.from, barrier.to]);
    let places: Vec<_> = scenario
        .actors
        .iter()
        .map(|actor| actor.at)
        .chain(stops)
        .chain(ends)
        .map(|place| egui::pos2(place.x_m as f32, place.y_m as f32))
        .collect();
    let bounds = if places.is_empty() { Rect::ZERO } else { Rect::from_points(&places) };
    // Bodies stick out by their radius, and names by their length.
    let room = (rect.size() - vec2(140.0, 40.0)) / bounds.expand(0.6).size().max(vec2(8.0, 4.0));
    (Point::new(bounds.center().x.into(), bounds.center().y.into()), f64::from(room.min_elem().clamp(1.0, 40.0)))
}
