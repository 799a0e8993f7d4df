//! Arranging a scenario with the mouse. Every change is an ordinary edit of its record.

use egui::{Align2, Key, Painter, PointerButton, Pos2, Response, Ui, vec2};
use proofhouse_balance::Snapshot;
use proofhouse_project::{Edit, RecordKey};
use proofhouse_rules::{Order, Point, Scenario};
use serde_json::json;

use super::camera::Projection;
use super::clock::Clock;
use super::map;
use super::map_item::{self, MapItem};
use super::scenario_editor::{ScenarioEditor, point_to_json, snapped};
use crate::session::View;
use crate::{theme, widgets};

/// How near the pointer must be to pick something up.
const GRAB_POINTS: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Select,
    Actor,
    Wall,
    Cover,
    Move,
    Attack,
    Watch,
}

const TOOLS: [(Tool, &str); 7] = [
    (Tool::Select, "Select"),
    (Tool::Actor, "Actor"),
    (Tool::Wall, "Wall"),
    (Tool::Cover, "Cover"),
    (Tool::Move, "Move"),
    (Tool::Attack, "Attack"),
    (Tool::Watch, "Watch"),
];

#[derive(Default)]
pub struct Tools {
    pub selected: Option<MapItem>,
    tool: Tool,
    /// Where the drag began, and the points that it moves, each with where that was then.
    drag: Option<(Point, Vec<(String, Point)>)>,
}

impl Tools {
    pub fn bar(&mut self, ui: &mut Ui) {
        widgets::choose(ui, &mut self.tool, &TOOLS);
    }

    /// Returns whether a tool has the drag.
    #[expect(clippy::too_many_arguments, reason = "each is a different input that a click needs")]
    pub fn handle(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: &Projection,
        (key, scenario): (RecordKey, &Scenario),
        now: &Snapshot,
        clock: &mut Clock,
    ) -> bool {
        self.selected = self.selected.filter(|item| map_item::exists(*item, scenario));
        let editor = ScenarioEditor { view, key, scenario };
        let is_free = ui.memory(|memory| memory.focused().is_none_or(|id| id == response.id));
        let is_delete_pressed = ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace));
        if is_free
            && response.hovered()
            && is_delete_pressed
            && let Some(item) = self.selected.take()
        {
            view.edit(Edit::Remove { key, pointer: item.pointer() });
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.tool = Tool::Select;
            self.drag = None;
        }
        let Some(pointer) = response.interact_pointer_pos() else { return false };
        let here = projection.to_field(pointer);
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let grabbed = item_under(origin, projection, scenario, now).filter(|_| self.tool == Tool::Select);
            self.drag = match &grabbed {
                Some((_, handles)) => Some((projection.to_field(origin), handles.clone())),
                None => matches!(self.tool, Tool::Wall | Tool::Cover | Tool::Watch)
                    .then(|| (projection.to_field(origin), Vec::new())),
            };
            if let Some((item, _)) = grabbed {
                self.selected = Some(item);
                *clock = Clock::default();
            }
        }
        if let Some((start, handles)) = self.drag.as_ref().filter(|(_, handles)| !handles.is_empty()) {
            let moved = |from: &Point| {
                point_to_json(Point::new(from.x_m + here.x_m - start.x_m, from.y_m + here.y_m - start.y_m))
            };
            view.edit_in(
                response.id,
                handles
                    .iter()
                    .map(|(pointer, from)| Edit::Set { key, pointer: pointer.clone(), value: moved(from) })
                    .collect(),
            );
        }
        let has_drag = self.drag.is_some();
        if let Some((start, _)) = self.drag.take_if(|_| response.drag_stopped()) {
            self.finish_drag(&editor, start, here);
        }
        if response.clicked() {
            self.click(&editor, here, item_under(pointer, projection, scenario, now).map(|(item, _)| item));
        }
        has_drag
    }

    fn finish_drag(&mut self, editor: &ScenarioEditor<'_>, start: Point, end: Point) {
        let scenario = editor.scenario;
        let ends = json!({ "from": point_to_json(start), "to": point_to_json(end) });
        match (self.tool, self.selected.and_then(MapItem::actor)) {
            (Tool::Wall | Tool::Cover, _) if snapped(start) == snapped(end) => {}
            (Tool::Wall, _) => self.selected = Some(editor.add("/walls", ends, MapItem::Wall(scenario.walls.len()))),
            (Tool::Cover, _) => self.selected = Some(editor.add("/cover", ends, MapItem::Cover(scenario.cover.len()))),
            (Tool::Watch, Some(actor)) => {
                let (bearing, arc) = swept_sector(last_stop(scenario, actor), start, end);
                editor.order(
                    actor,
                    json!({ "do": "overwatch", "bearing_degrees": bearing as i64, "arc_degrees": arc as i64 }),
                );
            }
            _ => {}
        }
    }

    fn click(&mut self, editor: &ScenarioEditor<'_>, here: Point, item: Option<MapItem>) {
        let actors = &editor.scenario.actors;
        let chosen = self.selected.and_then(MapItem::actor);
        match (self.tool, chosen, item) {
            (Tool::Actor, _, None) => self.selected = Some(editor.add_actor(here)),
            (Tool::Attack, Some(actor), Some(MapItem::Actor(target))) if target != actor => {
                editor.order(actor, json!({ "do": "engage", "target": actors[target].name }))
            }
            (Tool::Move, Some(actor), None | Some(MapItem::Cover(_) | MapItem::Stop(..))) => {
                editor.order(actor, json!({ "do": "move", "to": point_to_json(here) }))
            }
            (Tool::Select, _, None) => self.selected = None,
            (.., Some(item)) => {
                self.selected = Some(item);
                editor.reveal(item);
            }
            _ => {}
        }
    }

    /// What the drag under way will make, and a line on what the tool does.
    pub fn preview(&self, painter: &Painter, response: &Response, projection: &Projection, scenario: &Scenario) {
        let actor = self.selected.and_then(MapItem::actor).filter(|actor| *actor < scenario.actors.len());
        if let Some(((start, _), end)) =
            self.drag.as_ref().zip(response.interact_pointer_pos().map(|at| projection.to_field(at)))
        {
            match (self.tool, actor) {
                (Tool::Wall | Tool::Cover, _) => {
                    painter.line_segment(
                        [*start, end].map(|end| projection.to_screen(snapped(end))),
                        (4.0, theme::palette().accent),
                    );
                }
                (Tool::Watch, Some(actor)) => map::sector(
                    painter,
                    projection,
                    last_stop(scenario, actor),
                    swept_sector(last_stop(scenario, actor), *start, end),
                    theme::palette().accent,
                ),
                _ => {}
            }
        }
        let hint = match (self.tool, actor) {
            (Tool::Select, _) if self.selected.is_some() => "Drag to move it. Delete removes it.",
            (Tool::Select, _) => "Drag things to move them, or the ground to pan. The wheel zooms.",
            (Tool::Actor, _) => "Click to add someone like the nearest actor.",
            (Tool::Wall | Tool::Cover, _) => "Drag from one end to the other.",
            (_, None) => "Click an actor to give orders to.",
            (Tool::Move, _) => "Click where to walk.",
            (Tool::Attack, _) => "Click whom to engage.",
            (Tool::Watch, _) => "Drag from one edge of the sector to the other.",
        };
        if response.hovered() || self.tool != Tool::Select {
            painter.text(
                projection.rect.left_bottom() + vec2(8.0, -6.0),
                Align2::LEFT_BOTTOM,
                hint,
                theme::small(),
                theme::palette().muted,
            );
        }
    }
}

fn last_stop(scenario: &Scenario, actor: usize) -> Point {
    let actor = &scenario.actors[actor];
    actor
        .orders
        .iter()
        .rev()
        .find_map(|order| if let Order::Move { to } = order { Some(*to) } else { None })
        .unwrap_or(actor.at)
}

/// The bearing and width of the sector between two places, the short way round.
fn swept_sector(from: Point, start: Point, end: Point) -> (f64, f64) {
    let first = from.bearing_degrees(start);
    let turn = (from.bearing_degrees(end) - first + 540.0) % 360.0 - 180.0;
    ((first + turn / 2.0).round(), turn.abs().round().max(5.0))
}

/// What is under the pointer, and the points that dragging it there would move.
fn item_under(
    pointer: Pos2,
    projection: &Projection,
    scenario: &Scenario,
    now: &Snapshot,
) -> Option<(MapItem, Vec<(String, Point)>)> {
    let is_near = |place: Point, reach: f32| projection.to_screen(place).distance(pointer) <= reach;
    let handle = |item: MapItem, key: &str, place: Point| (format!("{}/{key}", item.pointer()), place);
    let actor_reach = map::actor_radius(projection).max(GRAB_POINTS) + 2.0;
    if let Some(index) = (0..scenario.actors.len()).rfind(|index| is_near(now.actors[*index].at, actor_reach)) {
        let item = MapItem::Actor(index);
        return Some((item, vec![handle(item, "at", scenario.actors[index].at)]));
    }
    for (actor_index, actor) in scenario.actors.iter().enumerate() {
        for (order_index, order) in actor.orders.iter().enumerate() {
            if let Order::Move { to } = order
                && is_near(*to, GRAB_POINTS)
            {
                let item = MapItem::Stop(actor_index, order_index);
                return Some((item, vec![handle(item, "to", *to)]));
            }
        }
    }
    for (item, barrier) in map_item::barriers(scenario) {
        let from = projection.to_screen(barrier.from);
        let along = projection.to_screen(barrier.to) - from;
        let nearest = from + along * ((pointer - from).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
        if nearest.distance(pointer) <= GRAB_POINTS {
            let ends = vec![handle(item, "from", barrier.from), handle(item, "to", barrier.to)];
            let grabbed_end = ends.iter().find(|(_, end)| is_near(*end, GRAB_POINTS)).cloned();
            return Some((item, grabbed_end.map_or(ends, |end| vec![end])));
        }
    }
    None
}
