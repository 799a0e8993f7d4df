//! Draws the field at one instant.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use proofhouse_balance::Snapshot;
use proofhouse_rules::{Order, Point, Posture};

use super::camera::Projection;
use super::clock::Clock;
use super::map_item::{self, MapItem};
use super::run::Run;
use crate::shared::effects::EffectPainter;
use crate::shared::mark::Mark;
use crate::theme;

/// How long a shot's line stays on the map.
const TRAIL_MOVES: f64 = 70.0;
const SECTOR_REACH_M: f64 = 25.0;

pub struct Map<'a> {
    pub painter: Painter,
    pub projection: Projection,
    pub run: &'a Run,
    pub now: &'a Snapshot,
    pub clock: &'a Clock,
    pub selected: Option<MapItem>,
}

pub fn actor_radius(projection: &Projection) -> f32 {
    projection.length(0.5).clamp(5.0, 22.0)
}

pub fn sector(
    painter: &Painter,
    projection: &Projection,
    at: Point,
    (bearing_degrees, arc_degrees): (f64, f64),
    color: Color32,
) {
    let middle = projection.to_screen(at);
    let edge = |step: i32| {
        middle
            + projection.length(SECTOR_REACH_M)
                * Vec2::angled(-(bearing_degrees + arc_degrees * f64::from(step) / 24.0).to_radians() as f32)
    };
    let mut fan = egui::Mesh::default();
    fan.colored_vertex(middle, color.gamma_multiply(0.22));
    for step in -12..=12 {
        fan.colored_vertex(edge(step), Color32::TRANSPARENT);
    }
    for index in 1..25 {
        fan.add_triangle(0, index, index + 1);
    }
    painter.add(fan);
    painter.add(Shape::line(vec![edge(-12), middle, edge(12)], Stroke::new(1.0, color.gamma_multiply(0.35))));
}

pub fn legend(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (mark, name) in Mark::ALL.into_iter().rev() {
        ui.label(theme::caption(name));
        let (rect, _) = ui.allocate_exact_size(vec2(14.0, 12.0), egui::Sense::hover());
        mark.paint(ui.painter(), rect.right_center() - vec2(4.0, 0.0), 3.0);
    }
}

impl Map<'_> {
    /// `heat` counts, by square metre, where missed shots came to rest.
    pub fn paint(&self, heat: Option<&BTreeMap<(i32, i32), u32>>) {
        let painter = &self.painter;
        let projection = &self.projection;
        let scenario = self.run.simulation.scenario();
        painter.rect_filled(
            projection.rect,
            theme::CORNER,
            if scenario.dark { theme::palette().night } else { theme::palette().panel },
        );
        self.grid();
        for lamp in &scenario.lamps {
            painter.circle_filled(
                projection.to_screen(lamp.at),
                projection.length(lamp.radius_m),
                theme::palette().warning.gamma_multiply(0.1),
            );
        }
        let most = heat.and_then(|heat| heat.values().max()).map_or(1.0, |most| *most as f32);
        for ((x, y), count) in heat.into_iter().flatten() {
            let corner = |step: i32| {
                projection.to_screen(Point::new(f64::from(*x) + f64::from(step), f64::from(*y) + f64::from(step)))
            };
            painter.rect_filled(
                Rect::from_two_pos(corner(0), corner(1)),
                0.0,
                theme::palette().warning.gamma_multiply(0.08 + 0.8 * (*count as f32 / most).sqrt()),
            );
        }
        // What is played by hand has no route to show: its orders are only a record of what has been done.
        for actor in (0..scenario.actors.len()).filter(|_| !self.run.is_by_hand) {
            self.orders(actor);
        }
        for (item, barrier) in map_item::barriers(scenario) {
            let ends = [barrier.from, barrier.to].map(|end| projection.to_screen(end));
            let is_selected = self.selected == Some(item);
            if let MapItem::Wall(_) = item {
                let color = if is_selected { theme::palette().strong } else { theme::palette().muted };
                painter.line_segment(ends, (4.0, color));
            } else {
                let color =
                    if is_selected { theme::palette().strong } else { theme::palette().stopped.gamma_multiply(0.7) };
                painter.extend(Shape::dashed_line(&ends, Stroke::new(4.0, color), 5.0, 3.0));
            }
            if is_selected {
                for end in ends {
                    painter.circle(end, 4.5, theme::palette().range, (1.5, theme::palette().accent));
                }
            }
        }
        for actor in 0..scenario.actors.len() {
            self.actor(actor);
        }
        self.shots();
        self.names();
    }

    fn grid(&self) {
        let painter = &self.painter;
        let projection = &self.projection;
        let rect = self.projection.rect;
        let step = [1.0, 5.0, 10.0].into_iter().find(|step| projection.length(*step) >= 16.0).unwrap_or(50.0);
        let low = projection.to_field(rect.left_bottom());
        let high = projection.to_field(rect.right_top());
        let lines = |from: f64, to: f64| {
            ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |index| index as f64 * step)
        };
        for x_m in lines(low.x_m, high.x_m) {
            painter.vline(projection.to_screen(Point::new(x_m, 0.0)).x, rect.y_range(), (1.0, theme::palette().grid));
        }
        for y_m in lines(low.y_m, high.y_m) {
            painter.hline(rect.x_range(), projection.to_screen(Point::new(0.0, y_m)).y, (1.0, theme::palette().grid));
        }
        painter.text(
            rect.right_bottom() - vec2(8.0, 6.0),
            Align2::RIGHT_BOTTOM,
            format!("{step} m squares"),
            theme::small(),
            theme::palette().muted,
        );
    }

    /// An actor's route, sectors and named targets.
    fn orders(&self, index: usize) {
        let painter = &self.painter;
        let projection = &self.projection;
        let actors = &self.run.simulation.scenario().actors;
        let is_selected = self.selected.and_then(MapItem::actor) == Some(index);
        let color = self.run.team_color(index).gamma_multiply(if is_selected { 1.0 } else { 0.55 });
        let mut at = actors[index].at;
        for order in &actors[index].orders {
            match order {
                Order::Move { to } => {
                    painter.extend(Shape::dashed_line(
                        &[projection.to_screen(at), projection.to_screen(*to)],
                        Stroke::new(1.2, color),
                        4.0,
                        4.0,
                    ));
                    painter.circle_stroke(projection.to_screen(*to), 3.5, (1.5, color));
                    at = *to;
                }
                Order::Overwatch(watch) => {
                    sector(painter, projection, at, (watch.bearing_degrees, watch.arc_degrees), color)
                }
                Order::Engage(firing) | Order::Fire(firing) if is_selected => {
                    let target = actors.iter().find(|actor| Some(&actor.name) == firing.target.as_ref());
                    if let Some(target) = target {
                        let ends = [projection.to_screen(at), projection.to_screen(target.at)];
                        painter.extend(Shape::dotted_line(&ends, color, 6.0, 1.0));
                    }
                }
                _ => {}
            }
        }
    }

    fn place_of(&self, actor: usize) -> Pos2 {
        self.projection.to_screen(self.now.actors[actor].at)
    }

    fn actor(&self, index: usize) {
        let painter = &self.painter;
        let state = &self.now.actors[index];
        let at = self.place_of(index);
        let color = self.run.team_color(index);
        let full_radius = actor_radius(&self.projection);
        let radius = full_radius * if state.posture == Posture::Standing { 1.0 } else { 0.75 };
        if self.selected.and_then(MapItem::actor) == Some(index) {
            painter.circle_stroke(at, full_radius + 4.0, (1.5, theme::palette().strong));
        }
        if state.down {
            for side in [1.0, -1.0].iter() {
                painter.line_segment(
                    [at + radius * vec2(-0.8, 0.8 * side), at + radius * vec2(0.8, -0.8 * side)],
                    (2.5, color),
                );
            }
        } else {
            let facing = -(state.facing_degrees as f32).to_radians();
            painter.circle(at, radius, theme::palette().panel.lerp_to_gamma(color, 0.35), (1.5, color));
            painter.line_segment([at, at + (radius + 5.0) * Vec2::angled(facing)], (2.0, color));
            if state
                .loadout
                .possessions()
                .iter()
                .filter_map(|possession| possession.shield_mode())
                .any(|mode| mode.is_in_use())
            {
                painter.add(Shape::line(
                    (-4..=4).map(|step| at + (radius + 3.0) * Vec2::angled(facing + step as f32 * 0.26)).collect(),
                    Stroke::new(2.0, theme::palette().stopped),
                ));
            }
            let share = state.health.vital() as f32 / state.health.full().max(1) as f32;
            if share < 1.0 {
                let bar = Rect::from_center_size(at - vec2(0.0, full_radius + 6.0), vec2(22.0, 3.0));
                painter.rect_filled(bar, 1.0, theme::palette().hover);
                painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 1.0, theme::palette().good);
            }
        }
    }

    /// Each name goes on the first side where it fits the map and hides no actor and no other name, starting away
    /// from the crowd.
    fn names(&self) {
        let radius = actor_radius(&self.projection);
        let places: Vec<_> = (0..self.now.actors.len()).map(|index| self.place_of(index)).collect();
        let crowd_x = places.iter().map(|at| at.x).sum::<f32>() / places.len() as f32;
        let mut taken: Vec<_> =
            places.iter().map(|at| Rect::from_center_size(*at, Vec2::splat(2.0 * radius))).collect();
        for (at, actor) in places.iter().zip(&self.run.simulation.scenario().actors) {
            let galley = self.painter.layout_no_wrap(actor.name.clone(), theme::small(), theme::palette().text);
            let mut sides = [
                (Align2::LEFT_CENTER, vec2(1.0, 0.0)),
                (Align2::RIGHT_CENTER, vec2(-1.0, 0.0)),
                (Align2::CENTER_BOTTOM, vec2(0.0, -1.3)),
                (Align2::CENTER_TOP, vec2(0.0, 1.0)),
            ];
            if at.x < crowd_x {
                sides.swap(0, 1);
            }
            let rects = sides.map(|(anchor, offset)| anchor.anchor_size(*at + offset * (radius + 6.0), galley.size()));
            let overlaps = |rect: &Rect| taken.iter().filter(|other| other.intersects(*rect)).count();
            let is_cut_off = |rect: &Rect| !self.projection.rect.contains_rect(*rect);
            let rect = rects.into_iter().min_by_key(|rect| (is_cut_off(rect), overlaps(rect))).unwrap_or(rects[0]);
            self.painter.rect_filled(rect, 2.0, theme::palette().panel.gamma_multiply(0.8));
            self.painter.galley(rect.min, galley, theme::palette().text);
            taken.push(rect);
        }
    }

    fn shots(&self) {
        let effects = EffectPainter {
            painter: &self.painter,
            place: &|at| self.projection.to_screen(at),
            points_per_m: self.projection.length(1.0),
        };
        for object in self.now.objects.iter() {
            effects.object(object, self.run.team_color(object.owner));
        }
        let events = &self.run.recording.events;
        let count_up_to = |moves: f64| events.partition_point(|event| f64::from(event.at_moves) <= moves);
        let recent = count_up_to(self.clock.exact_moves() - TRAIL_MOVES)..count_up_to(self.clock.exact_moves());
        let selected = self.clock.event.filter(|index| *index < events.len() && !recent.contains(index));
        for index in recent.chain(selected) {
            let event = &events[index];
            let age = (self.clock.exact_moves() - f64::from(event.at_moves)) / TRAIL_MOVES;
            let is_selected = self.clock.event == Some(index);
            let strength = if is_selected { 1.0 } else { 1.0 - 0.75 * age as f32 };
            effects.event(event, strength, 1.0);
            let flights = event.what.flights();
            for flight in flights.iter().filter(|flight| flight.width_m == 0.0) {
                Mark::of_flight(flight).paint(&self.painter, self.projection.to_screen(flight.to), 3.5);
            }
            if let (Some(impact), Some(mark), []) = (event.what.impacts().next(), Mark::of_event(event), flights) {
                let along =
                    if matches!(event.what, proofhouse_rules::events::Happening::Harmed { .. }) { 1.0 } else { 0.6 };
                mark.paint(
                    &self.painter,
                    self.place_of(event.actor.index()).lerp(self.place_of(impact.victim.index()), along),
                    4.0,
                );
            }
        }
    }
}
