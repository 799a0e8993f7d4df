//! The edits of a scenario's record that the tools make.

use proofhouse_project::{Edit, RecordKey, cast, json_number};
use proofhouse_rules::{Point, Scenario};
use serde_json::{Value, json};

use super::map_item::MapItem;
use crate::session::{Action, Place, Selection, View};

/// To the nearest half metre.
pub fn snapped(place: Point) -> Point {
    Point::new((place.x_m * 2.0).round() / 2.0, (place.y_m * 2.0).round() / 2.0)
}

pub fn point_to_json(place: Point) -> Value {
    let place = snapped(place);
    json!([json_number(place.x_m), json_number(place.y_m)])
}

pub struct ScenarioEditor<'a> {
    pub view: &'a View<'a>,
    pub key: RecordKey,
    pub scenario: &'a Scenario,
}

impl ScenarioEditor<'_> {
    pub fn reveal(&self, item: MapItem) {
        self.view.ask(Action::Select(Selection::Record(self.key), Some(Place::Pointer(item.pointer()))));
    }

    pub fn add(&self, list: &str, value: Value, item: MapItem) -> MapItem {
        self.view.edit(Edit::Set { key: self.key, pointer: format!("{list}/-"), value });
        self.reveal(item);
        item
    }

    fn written(&self, pointer: &str) -> Option<Value> {
        self.view.project.resolved(self.key)?.get("actors")?.pointer(pointer).cloned()
    }

    pub fn add_actor(&self, at: Point) -> MapItem {
        let actors = &self.scenario.actors;
        let nearest = (0..actors.len())
            .min_by(|left, right| at.distance_m(actors[*left].at).total_cmp(&at.distance_m(actors[*right].at)));
        let model = nearest.and_then(|index| self.written(&format!("/{index}"))).filter(Value::is_object);
        let mut actor = model.unwrap_or_else(|| json!({ "name": "", "team": "blue", "character": cast::WIELDER }));
        let stem = nearest.map_or("Actor", |index| {
            actors[index].name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ')
        });
        actor["name"] = (2..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| actors.iter().all(|existing| existing.name != *name))
            .into();
        actor["at"] = point_to_json(at);
        actor["orders"] = json!([{ "do": "engage" }]);
        self.add("/actors", actor, MapItem::Actor(actors.len()))
    }

    /// A standing order never ends, so a new order goes before it, and a new sector replaces the old.
    pub fn order(&self, actor: usize, order: Value) {
        let mut orders =
            self.written(&format!("/{actor}/orders")).and_then(|orders| orders.as_array().cloned()).unwrap_or_default();
        let is_watch = |order: &Value| order["do"] == "overwatch";
        let is_standing = |order: &Value| order["do"] == "engage" && order.get("target").is_none() || is_watch(order);
        let place = orders.iter().rposition(|existing| !is_standing(existing)).map_or(0, |last| last + 1);
        match orders[place..].iter_mut().find(|existing| is_watch(existing) && is_watch(&order)) {
            Some(old) => {
                for key in ["bearing_degrees", "arc_degrees"] {
                    old[key] = order[key].clone();
                }
            }
            None => orders.insert(place, order),
        }
        self.view.edit(Edit::Set { key: self.key, pointer: format!("/actors/{actor}/orders"), value: orders.into() });
        self.reveal(MapItem::Actor(actor));
    }
}
