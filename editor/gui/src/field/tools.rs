//! Arranging a scenario with the mouse. Every change is an ordinary edit of its record.

use egui::{Align2, Key, Painter, PointerButton, Pos2, Response, Ui, vec2};
use proofhouse_project::{Edit, RecordKey, cast, json_number};
use proofhouse_rules::{Order, Playback, Point, Scenario};
use serde_json::{Value, json};

use super::camera::Frame;
use super::map;
use super::map_item::MapItem;
use super::timeline::Clock;
use crate::session::{Action, Place, Selection, View};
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

/// To the nearest half metre.
fn snapped(place: Point) -> Point {
    Point::new((place.x_m * 2.0).round() / 2.0, (place.y_m * 2.0).round() / 2.0)
}

fn point(place: Point) -> Value {
    let place = snapped(place);
    json!([json_number(place.x_m), json_number(place.y_m)])
}

impl Tools {
    pub fn bar(&mut self, ui: &mut Ui) {
        widgets::choose(ui, &mut self.tool, &TOOLS);
    }

    /// Returns whether a tool has the drag.
    #[expect(clippy::too_many_arguments, reason = "each is a different thing that a click needs")]
    pub fn handle(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        frame: &Frame,
        (key, scenario): (RecordKey, &Scenario),
        now: &Playback,
        clock: &mut Clock,
    ) -> bool {
        self.selected = self.selected.filter(|thing| exists(*thing, scenario));
        let editor = Editor { view, key, scenario };
        let is_free = ui.memory(|memory| memory.focused().is_none_or(|id| id == response.id));
        if is_free
            && response.hovered()
            && ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace))
        {
            self.selected
                .take()
                .into_iter()
                .for_each(|thing| view.edit(Edit::Remove { key, pointer: thing.pointer() }));
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.tool, self.drag) = (Tool::Select, None);
        }
        let Some(pointer) = response.interact_pointer_pos() else { return false };
        let here = frame.to_field(pointer);
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let grabbed = under(origin, frame, scenario, now).filter(|_| self.tool == Tool::Select);
            self.drag = match &grabbed {
                Some((_, handles)) => Some((frame.to_field(origin), handles.clone())),
                None => matches!(self.tool, Tool::Wall | Tool::Cover | Tool::Watch)
                    .then(|| (frame.to_field(origin), Vec::new())),
            };
            if let Some((thing, _)) = grabbed {
                (self.selected, *clock) = (Some(thing), Clock::default());
            }
        }
        if let Some((start, handles)) = self.drag.as_ref().filter(|(_, handles)| !handles.is_empty()) {
            let moved =
                |from: &Point| point(Point::new(from.x_m + here.x_m - start.x_m, from.y_m + here.y_m - start.y_m));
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
            self.click(&editor, here, under(pointer, frame, scenario, now).map(|(thing, _)| thing));
        }
        has_drag
    }

    fn finish_drag(&mut self, editor: &Editor<'_>, start: Point, end: Point) {
        let (scenario, ends) = (editor.scenario, json!({ "from": point(start), "to": point(end) }));
        match (self.tool, self.selected.and_then(MapItem::actor)) {
            (Tool::Wall | Tool::Cover, _) if snapped(start) == snapped(end) => {}
            (Tool::Wall, _) => self.selected = Some(editor.add("/walls", ends, MapItem::Wall(scenario.walls.len()))),
            (Tool::Cover, _) => self.selected = Some(editor.add("/cover", ends, MapItem::Cover(scenario.cover.len()))),
            (Tool::Watch, Some(actor)) => {
                let (bearing, arc) = swept(last_stop(scenario, actor), start, end);
                editor.order(
                    actor,
                    json!({ "do": "overwatch", "bearing_degrees": bearing as i64, "arc_degrees": arc as i64 }),
                );
            }
            _ => {}
        }
    }

    fn click(&mut self, editor: &Editor<'_>, here: Point, thing: Option<MapItem>) {
        let (actors, chosen) = (&editor.scenario.actors, self.selected.and_then(MapItem::actor));
        match (self.tool, chosen, thing) {
            (Tool::Actor, _, None) => self.selected = Some(editor.add_actor(here)),
            (Tool::Attack, Some(actor), Some(MapItem::Actor(target))) if target != actor => {
                editor.order(actor, json!({ "do": "engage", "target": actors[target].name }))
            }
            (Tool::Move, Some(actor), None | Some(MapItem::Cover(_) | MapItem::Stop(..))) => {
                editor.order(actor, json!({ "do": "move", "to": point(here) }))
            }
            (Tool::Select, _, None) => self.selected = None,
            (.., Some(thing)) => {
                self.selected = Some(thing);
                editor.reveal(thing);
            }
            _ => {}
        }
    }

    /// What the drag under way will make, and a line on what the tool does.
    pub fn preview(&self, painter: &Painter, response: &Response, frame: &Frame, scenario: &Scenario) {
        let actor = self.selected.and_then(MapItem::actor).filter(|actor| *actor < scenario.actors.len());
        if let Some(((start, _), end)) =
            self.drag.as_ref().zip(response.interact_pointer_pos().map(|at| frame.to_field(at)))
        {
            match (self.tool, actor) {
                (Tool::Wall | Tool::Cover, _) => {
                    _ = painter.line_segment(
                        [*start, end].map(|end| frame.to_screen(snapped(end))),
                        (4.0, theme::palette().accent),
                    )
                }
                (Tool::Watch, Some(actor)) => map::sector(
                    painter,
                    frame,
                    last_stop(scenario, actor),
                    swept(last_stop(scenario, actor), *start, end),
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
                frame.rect.left_bottom() + vec2(8.0, -6.0),
                Align2::LEFT_BOTTOM,
                hint,
                theme::small(),
                theme::palette().muted,
            );
        }
    }
}

struct Editor<'a> {
    view: &'a View<'a>,
    key: RecordKey,
    scenario: &'a Scenario,
}

impl Editor<'_> {
    fn reveal(&self, thing: MapItem) {
        self.view.ask(Action::Select(Selection::Record(self.key), Some(Place::Pointer(thing.pointer()))));
    }

    fn add(&self, list: &str, value: Value, thing: MapItem) -> MapItem {
        self.view.edit(Edit::Set { key: self.key, pointer: format!("{list}/-"), value });
        self.reveal(thing);
        thing
    }

    fn written(&self, pointer: &str) -> Option<Value> {
        self.view.project.resolved(self.key)?.get("actors")?.pointer(pointer).cloned()
    }

    fn add_actor(&self, at: Point) -> MapItem {
        let actors = &self.scenario.actors;
        let nearest = (0..actors.len())
            .min_by(|one, other| at.distance_m(actors[*one].at).total_cmp(&at.distance_m(actors[*other].at)));
        let model = nearest.and_then(|index| self.written(&format!("/{index}"))).filter(Value::is_object);
        let mut actor = model.unwrap_or_else(|| json!({ "name": "", "team": "blue", "character": cast::WIELDER }));
        let stem = nearest.map_or("Actor", |index| {
            actors[index].name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ')
        });
        actor["name"] = (2..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| actors.iter().all(|other| other.name != *name))
            .into();
        (actor["at"], actor["orders"]) = (point(at), json!([{ "do": "engage" }]));
        self.add("/actors", actor, MapItem::Actor(actors.len()))
    }

    /// A standing order never ends, so a new order goes before it, and a new sector replaces the old.
    fn order(&self, actor: usize, order: Value) {
        let mut orders =
            self.written(&format!("/{actor}/orders")).and_then(|orders| orders.as_array().cloned()).unwrap_or_default();
        let is_watch = |order: &Value| order["do"] == "overwatch";
        let is_standing = |order: &Value| order["do"] == "engage" && order.get("target").is_none() || is_watch(order);
        let place = orders.iter().rposition(|own| !is_standing(own)).map_or(0, |last| last + 1);
        match orders[place..].iter_mut().find(|own| is_watch(own) && is_watch(&order)) {
            Some(old) => ["bearing_degrees", "arc_degrees"].into_iter().for_each(|key| old[key] = order[key].clone()),
            None => orders.insert(place, order),
        }
        self.view.edit(Edit::Set { key: self.key, pointer: format!("/actors/{actor}/orders"), value: orders.into() });
        self.reveal(MapItem::Actor(actor));
    }
}

fn exists(thing: MapItem, scenario: &Scenario) -> bool {
    match thing {
        MapItem::Actor(actor) => actor < scenario.actors.len(),
        MapItem::Stop(actor, order) => scenario.actors.get(actor).is_some_and(|actor| order < actor.orders.len()),
        MapItem::Wall(wall) => wall < scenario.walls.len(),
        MapItem::Cover(cover) => cover < scenario.cover.len(),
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
fn swept(from: Point, one: Point, other: Point) -> (f64, f64) {
    let first = from.bearing_degrees(one);
    let turn = (from.bearing_degrees(other) - first + 540.0) % 360.0 - 180.0;
    ((first + turn / 2.0).round(), turn.abs().round().max(5.0))
}

/// What is under the pointer, and the points that dragging it there would move.
fn under(pointer: Pos2, frame: &Frame, scenario: &Scenario, now: &Playback) -> Option<(MapItem, Vec<(String, Point)>)> {
    let is_near = |place: Point, reach: f32| frame.to_screen(place).distance(pointer) <= reach;
    let handle = |thing: MapItem, key: &str, place: Point| (format!("{}/{key}", thing.pointer()), place);
    let actor = (0..scenario.actors.len())
        .rfind(|index| is_near(now.actors[*index].at, map::actor_radius(frame).max(GRAB_POINTS) + 2.0));
    let actor = actor
        .map(|index| (MapItem::Actor(index), vec![handle(MapItem::Actor(index), "at", scenario.actors[index].at)]));
    let mut orders = scenario.actors.iter().enumerate().flat_map(|(actor, own)| {
        own.orders.iter().enumerate().map(move |(order, own)| (MapItem::Stop(actor, order), own))
    });
    let stop = orders.find_map(|(thing, order)| match order {
        Order::Move { to } if is_near(*to, GRAB_POINTS) => Some((thing, vec![handle(thing, "to", *to)])),
        _ => None,
    });
    let walls = scenario.walls.iter().enumerate().map(|(index, wall)| (MapItem::Wall(index), wall));
    let barrier = walls
        .chain(scenario.cover.iter().enumerate().map(|(index, cover)| (MapItem::Cover(index), cover)))
        .find_map(|(thing, barrier)| {
            let (from, along) =
                (frame.to_screen(barrier.from), frame.to_screen(barrier.to) - frame.to_screen(barrier.from));
            let nearest = from + along * ((pointer - from).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            let ends = vec![handle(thing, "from", barrier.from), handle(thing, "to", barrier.to)];
            let end = ends.iter().find(|(_, end)| is_near(*end, GRAB_POINTS)).cloned();
            (nearest.distance(pointer) <= GRAB_POINTS).then(|| (thing, end.map_or(ends, |end| vec![end])))
        });
    actor.or(stop).or(barrier)
}
