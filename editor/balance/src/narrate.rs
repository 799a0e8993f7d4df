//! Events in words, for logs in the window and on the command line.

use proofhouse_project::in_words;
use proofhouse_rules::events::{Arrival, Event, Flight, Happening, Harm, Impact, Landing, Misfire, Refill, Wielding};
use proofhouse_rules::{
    Change, DeliveryKind, Denial, Duty, Grip, MOVES_PER_SECOND, Named, Reload, Scenario, TriggerKind,
};

use crate::wording::{actor_name, explain_in};

/// Moves as seconds, such as `1.25 s`.
pub fn seconds(moves: impl Into<f64>) -> String {
    format!("{:.2} s", moves.into() / f64::from(MOVES_PER_SECOND))
}

/// What happened, without who did it or when.
pub fn narrate(event: &Event, scenario: &Scenario) -> String {
    let name = |actor| actor_name(scenario, actor);
    // With one other actor there is no need to say who was hit.
    let wound = |impact: &Impact| describe(impact, (scenario.actors.len() > 2).then(|| name(impact.victim)));
    let landing = |flight: &Flight| match &flight.landing {
        Landing::Target(impact) => format!("hit {}", wound(impact)),
        Landing::Stray(impact) => format!("strayed into {}", wound(impact)),
        Landing::Friend(impact) => format!("friendly fire, hit {}", wound(impact)),
        Landing::Wall => "hit a wall".into(),
        Landing::Cover => "hit cover".into(),
        Landing::Device => "hit the device".into(),
        _ if flight.delivery == DeliveryKind::Returning => "turned back".into(),
        _ if flight.target_radius_m > 0.0 => format!("missed, {}", offset_in_words(flight)),
        _ if flight.delivery == DeliveryKind::Projectile => "came down".into(),
        _ => "came to the end of its way".into(),
    };
    let landings = |flights: &[Flight]| {
        let hits: Vec<_> = flights.iter().filter(|flight| flight.landing.impact().is_some()).collect();
        let friends = flights.iter().filter(|flight| matches!(flight.landing, Landing::Friend(_))).count();
        let friendly = if friends > 0 { format!(", {friends} of them a friend") } else { String::new() };
        let damage: u64 =
            hits.iter().filter_map(|hit| hit.landing.impact()).map(|impact| u64::from(impact.dealt)).sum();
        match (flights, &hits[..]) {
            ([first, _, ..], _) if first.delivery == DeliveryKind::Pellets => {
                format!("{} of {} pellets hit for {damage}{friendly}", hits.len(), flights.len())
            }
            ([first, ..], []) if first.width_m > 0.0 => "swept its ground".into(),
            (_, [only]) => landing(only),
            ([.., last], []) => landing(last),
            _ => format!("hit {} for {damage}{friendly}", hits.len()),
        }
    };
    let rounds = |count: u32| format!("{count} {}", if count == 1 { "round" } else { "rounds" });
    match &event.what {
        Happening::Aimed { .. } => "Aimed".into(),
        Happening::Recovered => "Recovered from the miss".into(),
        Happening::WoundUp { trigger: TriggerKind::Charge, share, .. } => format!("Charged to {:.0}%", 100.0 * share),
        Happening::WoundUp { .. } => "Spun up".into(),
        Happening::Interrupted => "Lost the charge to a wound".into(),
        Happening::Fired { delivery: DeliveryKind::Deployed, .. } => "Readied a device".into(),
        Happening::Fired { flights, .. } if flights.is_empty() => "Fired".into(),
        Happening::Fired { flights, .. } => format!("Fired: {}", landings(flights)),
        Happening::Arrived { what, flights, .. } => format!("The {} {}", arrival_name(*what), landings(flights)),
        Happening::Squeezed { .. } => "Squeezed".into(),
        Happening::UsedSecondary { name, .. } => name.clone(),
        Happening::SetOff { affix, .. } => format!("Affix: {}", affix.name),
        Happening::Burst { radius_m: 0.0, .. } => "It burst".into(),
        Happening::Burst { radius_m, .. } => format!("A blast of {radius_m:.1} m"),
        Happening::Spread { radius_m, for_moves, .. } => {
            format!("A hazard of {radius_m:.1} m, for {}", seconds(*for_moves))
        }
        Happening::Deployed { device, at, .. } => format!("A {} is at {:.1}, {:.1}", device.name(), at.x_m, at.y_m),
        Happening::DeviceHit { device, destroyed: true, .. } => format!("Destroyed the {}", device.name()),
        Happening::DeviceHit { device, dealt, .. } => format!("Damaged the {} by {dealt}", device.name()),
        Happening::Harmed { cause, impact, .. } if impact.victim == event.actor => {
            format!("{}: took {} damage", in_words(harm_name(cause)), impact.dealt)
        }
        Happening::Harmed { cause, impact, .. } => format!("{}: hit {}", in_words(harm_name(cause)), wound(impact)),
        Happening::Shoved { from, to, .. } => format!("Moved {:.1} m by force", from.distance_m(*to)),
        Happening::Pinned { for_moves, .. } => format!("Pinned for {}", seconds(*for_moves)),
        Happening::BuiltUp { state, stacks, needed, .. } if stacks < needed => {
            format!("{} builds up: {stacks} of {needed}", state.name)
        }
        Happening::BuiltUp { state, .. } => format!("Now {}", state.name.to_lowercase()),
        Happening::Refilled { rounds: count, cause, .. } => format!("{}: {}", refill_name(*cause), rounds(*count)),
        Happening::Misfired { cause, .. } => format!("Misfired: {}", misfire_name(*cause)),
        Happening::Faulted { fault, .. } => format!("Fault: {}", fault.name),
        Happening::MendFailed { fault, .. } => format!("Failed to clear: {}", fault.name),
        Happening::Mended { method, .. } => format!("Mended: {method}"),
        Happening::Reloaded { rounds: count, verb, .. } if *verb == Reload::default().name => {
            format!("Loaded {}", rounds(*count))
        }
        Happening::Reloaded { rounds: 0, verb, .. } => verb.clone(),
        Happening::Reloaded { rounds: count, verb, .. } => format!("{verb}: {}", rounds(*count)),
        Happening::Struck { technique, critical, impact, .. } => {
            let outcome = impact.as_ref().map_or("missed".into(), |impact| {
                format!("{} {}", if *critical { "critical on" } else { "hit" }, wound(impact))
            });
            format!("{}: {outcome}", technique.as_ref().map_or("Swung", |technique| &technique.name))
        }
        Happening::Threw { item, flight, .. } => format!("Threw the {}: {}", item.name, landing(flight)),
        Happening::Spat { impact, .. } => format!("Spat acid: hit {}", wound(impact)),
        Happening::Moved { to, .. } => format!("Moved to {:.1}, {:.1}", to.x_m, to.y_m),
        Happening::Reacted { target, .. } => format!("Reacted to {}", name(*target)),
        Happening::ChangedPosture { posture, .. } => format!("Now {}", posture.name()),
        Happening::Changed { change, item, wielded, .. } => describe_change(change, item.as_ref(), wielded.as_ref()),
        Happening::WoreOut { item, destroyed: true, .. } => format!("The {} is destroyed", item.name),
        Happening::WoreOut { item, wear, .. } => format!("The {} is worn to level {wear}", item.name),
        Happening::ArmBroken { part, .. } => format!("The {} is broken", part.name()),
        Happening::Down { replaced: true, .. } => "Down, and replaced by a fresh one".into(),
        Happening::Down { .. } => "Down".into(),
        Happening::Denied { why: why @ (Denial::FriendInTheWay(_) | Denial::TooCloseToFire(_)), .. } => {
            format!("Holds fire: {}", explain_in(why, scenario))
        }
        Happening::Denied { why, .. } => format!("Refused: {}", explain_in(why, scenario)),
        happening => format!("{happening:?}"),
    }
}

/// How far from the target's middle a shot passed, in the direction in which it was furthest off.
fn offset_in_words(flight: &Flight) -> String {
    match flight.right_m.abs() > flight.up_m.abs() {
        true => format!("{:.2} m {}", flight.right_m.abs(), if flight.right_m > 0.0 { "right" } else { "left" }),
        false => format!("{:.2} m {}", flight.up_m.abs(), if flight.up_m > 0.0 { "high" } else { "low" }),
    }
}

fn describe(impact: &Impact, victim: Option<&str>) -> String {
    let whose = victim.map_or("the".into(), |name| format!("{name}'s"));
    if impact.incoming == 0.0 {
        // The shot carries no hit of its own, and what it does carry has its own event.
        return format!("{whose} {}", impact.part.name());
    }
    let block = impact.block.iter().map(|block| {
        format!("{} {} {:.0}", block.item.name, if block.parry { "parried" } else { "blocked" }, block.points)
    });
    let layers: Vec<_> = block
        .chain(impact.absorbed.iter().map(|layer| format!("{} absorbed {:.0}", layer.item.name, layer.points)))
        .collect();
    let detail = if layers.is_empty() { String::new() } else { format!(" ({})", layers.join(", ")) };
    format!("{whose} {} for {}{detail}", impact.part.name(), impact.dealt)
}

fn describe_change(change: &Change, item: Option<&Named>, wielded: Option<&Wielding>) -> String {
    let item_name = item.map_or("", |item| &item.name);
    let deed = match change {
        Change::Swap => "Swapped sets".into(),
        Change::SelectSlot { .. } | Change::NextSlot => "Changed slot".into(),
        Change::Grip { .. } => "Changed grip".into(),
        Change::Take(_) => format!("Took the {item_name}"),
        Change::Holster(_) => format!("Put the {item_name} in the second set"),
        Change::Wear { .. } => format!("Put on the {item_name}"),
        Change::Drop { .. } => format!("Put down the {item_name}"),
        Change::Stow { .. } => format!("Stowed the {item_name}"),
        Change::ShieldMode { mode, .. } => format!("The {item_name} is {}", mode.name()),
        Change::Restore { .. } => "Freed a hand".into(),
        Change::BreakArm { .. } => "Broke an arm".into(),
        Change::Occupy { duty: Duty::Wheel, .. } => "Took the wheel".into(),
        Change::Occupy { duty: Duty::Reins, .. } => "Took the reins".into(),
        _ => "Changed gear".into(),
    };
    let Some(Wielding { item, grip, off_hand, .. }) = wielded else { return deed };
    let markers = match (grip, off_hand) {
        (None, _) => "",
        (Some(Grip::OneHand), false) => " (1H)",
        (Some(Grip::OneHand), true) => " (1H) (OFF)",
        (Some(_), false) => " (2H)",
        (Some(_), true) => " (2H) (OFF)",
    };
    format!("{deed}; wielding the {}{markers}", item.name)
}

fn arrival_name(arrival: Arrival) -> &'static str {
    match arrival {
        Arrival::Device(device) => device.name(),
        Arrival::Shot(DeliveryKind::Returning) => "returning weapon",
        Arrival::Shot(delivery) => delivery.name(),
        Arrival::Echo => "echo",
        _ => "shot",
    }
}

fn harm_name(harm: &Harm) -> &str {
    match harm {
        Harm::State(state) => &state.name,
        Harm::Reload { verb, .. } => verb,
        Harm::Affix => "affix",
        Harm::Blast => "blast",
        Harm::Fragments => "fragments",
        Harm::Hazard => "hazard",
        Harm::Tether => "tether",
        _ => "harm",
    }
}

fn refill_name(refill: Refill) -> &'static str {
    match refill {
        Refill::Caught => "Caught it",
        Refill::Regrew => "Regrew",
        _ => "Refilled",
    }
}

fn misfire_name(misfire: Misfire) -> &'static str {
    match misfire {
        Misfire::Fouling => "fouling",
        Misfire::DudRound => "dud round",
        Misfire::Jam => "jam",
        Misfire::HeatLock => "too hot, and locked until it cools",
        Misfire::HeatVent => "too hot, and vented",
        Misfire::HeatMelt => "too hot, and melted",
        Misfire::HeatExplosion => "too hot, and blew up",
        _ => "malfunction",
    }
}
