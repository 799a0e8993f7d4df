//! What was played by hand, as a scenario's orders.

use proofhouse_project::json_number;
use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorId, Command, Firing, Order, Scenario, Striking, Volley};
use serde_json::{Map, Value, json};

use crate::wording::actor_name;

/// The order that does what a command does. None for a command that only controllers have a use for.
pub(super) fn order_for(command: &Command, scenario: &Scenario) -> Option<Order> {
    let name = |actor: &ActorId| actor_name(scenario, *actor).to_owned();
    let firing_at = |target: Option<&ActorId>| target.map(name).map(Firing::at).unwrap_or_default();
    let striking = |target: &ActorId, technique: Option<&String>| {
        let mut striking = Striking::default();
        striking.target = Some(name(target));
        striking.technique = technique.cloned();
        striking
    };
    Some(match command {
        Command::Fire(gunfire) => {
            let mut firing = firing_at(Some(&gunfire.target));
            firing.aim = gunfire.aim;
            firing.most_aim_moves = gunfire.most_aim_moves;
            firing.volley = if gunfire.is_burst { Volley::Burst } else { Volley::Single };
            firing.at_devices = gunfire.device.is_some();
            if gunfire.releases_charge { Order::Secondary(firing) } else { Order::Fire(firing) }
        }
        Command::Secondary { target } => Order::Secondary(firing_at(target.as_ref())),
        Command::Strike { target, technique } => Order::Strike(striking(target, technique.as_ref())),
        Command::Throw { target } => Order::Throw(striking(target, None)),
        Command::Spit { target } => Order::Spit(striking(target, None)),
        Command::Reload => Order::Reload,
        Command::Mend => Order::Mend,
        Command::Move { to } => Order::Move { to: *to },
        Command::Posture(posture) => Order::Posture { posture: *posture },
        Command::Change(change) => Order::Change(change.clone()),
        Command::Loot { body, item } => Order::Loot { target: name(body), item: item.clone() },
        Command::Wait { moves } => Order::Wait { moves: *moves },
        _ => return None,
    })
}

/// Adds an order. A break-off replaces the orders that it would keep from ever being started.
pub(super) fn append(orders: &mut Vec<Order>, order: Order) {
    let Order::BreakOff { at_moves } = order else { return orders.push(order) };
    let is_too_late = |order: &Order| matches!(order, Order::BreakOff { at_moves: later } if *later >= at_moves);
    orders.truncate(orders.iter().position(is_too_late).unwrap_or(orders.len()));
    if at_moves == 0 {
        orders.clear();
    } else {
        orders.push(order);
    }
}

/// A script numbers its orders and a player does not, which is the one way in which their events may differ.
pub(super) fn is_same_event(first: &Event, second: &Event) -> bool {
    match (&first.what, &second.what) {
        (Happening::Denied { why, .. }, Happening::Denied { why: second_why, .. }) => {
            why == second_why && first.at_moves == second.at_moves
        }
        _ => first == second,
    }
}

/// Orders as a designer would write them, with no key that has its default.
pub fn orders_as_json(orders: &[Order]) -> Value {
    orders.iter().map(order_as_json).collect()
}

fn order_as_json(order: &Order) -> Value {
    let Value::Object(mut keys) = json!(order) else { return Value::Null };
    for key in keys.keys().cloned().collect::<Vec<_>>() {
        let mut shorter: Map<_, _> = keys.clone();
        shorter.shift_remove(&key);
        if serde_json::from_value::<Order>(Value::Object(shorter.clone())).is_ok_and(|read| read == *order) {
            keys = shorter;
        }
    }
    if let Order::Move { to } = order {
        keys["to"] = json!([json_number(to.x_m), json_number(to.y_m)]);
    }
    Value::Object(keys)
}
