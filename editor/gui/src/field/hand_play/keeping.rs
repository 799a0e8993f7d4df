//! Turning what was played by hand into a scenario of the project.

use proofhouse_balance::{HandPlay, orders_as_json};
use proofhouse_project::{Edit, Kind, Resolved};
use serde_json::json;

use crate::session::{Action, View};

/// Adds a copy of the scenario's record with the played orders, and returns its id.
pub fn keep(view: &View<'_>, play: &HandPlay, original: &Resolved) -> String {
    let stem = original.id().split("_played").next().unwrap_or_default();
    let id_for = |number: usize| if number == 1 { format!("{stem}_played") } else { format!("{stem}_played_{number}") };
    let number = (1..).find(|number| view.project.find(Kind::Scenario, &id_for(*number)).is_none()).unwrap_or_default();
    let id = id_for(number);
    let first_name = original.name().split(", played").next().unwrap_or_default();
    let name = if number == 1 { format!("{first_name}, played") } else { format!("{first_name}, played {number}") };

    let mut record = original.record.value().clone();
    record["id"] = json!(id);
    record["name"] = json!(name);
    // The actors may be inherited, and the copy needs its own to give them other orders.
    record["actors"] = original.get("actors").cloned().unwrap_or_default();
    let scenario = play.played_scenario();
    for (index, actor) in scenario.actors.iter().enumerate().filter(|(index, _)| play.has_controlled(*index)) {
        if let Some(written) = record["actors"].get_mut(index).filter(|written| written.is_object()) {
            written["orders"] = orders_as_json(&actor.orders);
        }
    }

    let mut message = format!("Kept as the scenario “{name}”");
    if !play.is_reproduced(&view.bench.catalog, &view.bench.rules) {
        message += ". It has the edited definitions from its start, so it goes differently from what was played";
    }
    view.ask(Action::EditAndTell(vec![Edit::Add { file: "scenarios", record }], message));
    id
}
