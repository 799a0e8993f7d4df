//! Turning what was played by hand into a scenario of the project.

use proofhouse_balance::{HandPlay, orders_as_json};
use proofhouse_project::{Edit, Kind, Resolved};
use serde_json::json;

use crate::session::{Action, View};

/// Adds a copy of the scenario's record with the played orders, and returns its id.
pub fn keep(view: &View<'_>, play: &HandPlay, original: &Resolved) -> String {
    let stem = original.id().split("_played").next().unwrap_or_default();
    let suffixes = std::iter::once(String::new()).chain((2..).map(|number| format!("_{number}")));
    let mut ids = suffixes.map(|suffix| format!("{stem}_played{suffix}"));
    let id = ids.find(|id| view.project.find(Kind::Scenario, id).is_none()).unwrap_or_default();

    let mut record = original.record.value.clone();
    record["id"] = json!(id);
    record["name"] = json!(format!("{}, played", original.name().trim_end_matches(", played")));
    // The actors may be inherited, and the copy needs its own to give them other orders.
    record["actors"] = original.get("actors").cloned().unwrap_or_default();
    let scenario = play.played_scenario();
    for (index, actor) in scenario.actors.iter().enumerate().filter(|(index, _)| play.has_controlled(*index)) {
        if let Some(written) = record["actors"].get_mut(index).filter(|written| written.is_object()) {
            written["orders"] = orders_as_json(&actor.orders);
        }
    }

    let mut message = format!("Kept as the scenario `{id}`.");
    if !play.is_reproduced(&view.bench.catalog, &view.bench.rules) {
        message += " It has the edited definitions from its start, so it goes differently from what was played.";
    }
    view.ask(Action::EditAndTell(vec![Edit::Add { file: "scenarios", record }], message));
    id
}
