//! Events in words, for logs in the window and on the command line.

use proofhouse_project::in_words;
use proofhouse_rules::{
    DeliveryKind, Event, Flight, Happening, Impact, Landing, MOVES_PER_SECOND, Reload, Scenario, TriggerKind,
};

/// Moves as seconds, such as `1.25 s`.
pub fn seconds(moves: impl Into<f64>) -> String {
    format!("{:.2} s", moves.into() / f64::from(MOVES_PER_SECOND))
}

/// What happened, without who did it or when.
pub fn narrate(event: &Event, scenario: &Scenario) -> String {
    let name = |actor: usize| scenario.actors.get(actor).map_or("", |actor| actor.name.as_str());
    // With one other actor there is no need to say who was hit.
    let wound = |impact: &Impact| describe(impact, (scenario.actors.len() > 2).then(|| name(impact.victim)));
    let landing = |flight: &Flight| match &flight.landing {
        Landing::Target(impact) => format!("hit {}", wound(impact)),
        Landing::Stray(impact) => format!("strayed into {}", wound(impact)),
        Landing::Friend(impact) => format!("friendly fire, hit {}", wound(impact)),
        Landing::Wall => "hit a wall".into(),
        Landing::Cover => "stopped by cover".into(),
        _ if flight.target_radius_m == 0.0 || flight.delivery == DeliveryKind::Returning => {
            "came to the end of its way".into()
        }
        _ => match flight.right_m.hypot(flight.up_m) - flight.target_radius_m {
            miss_m if miss_m > 0.0 => format!("missed by {miss_m:.2} m"),
            _ => "came down".into(),
        },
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
        Happening::Arrived { what, flights, .. } => format!("The {what} {}", landings(flights)),
        Happening::Squeezed { .. } => "Squeezed".into(),
        Happening::UsedSecondary { name, .. } => name.clone(),
        Happening::SetOff { affix, .. } => format!("Affix: {affix}"),
        Happening::Burst { radius_m, .. } => format!("A blast of {radius_m:.1} m"),
        Happening::Spread { radius_m, for_moves, .. } => {
            format!("A hazard of {radius_m:.1} m, for {}", seconds(*for_moves))
        }
        Happening::Deployed { device, at, .. } => format!("A {} is at {:.1}, {:.1}", device.name(), at.x_m, at.y_m),
        Happening::Harmed { cause, impact, .. } if impact.victim == event.actor => {
            format!("{}: lost {} of his own", in_words(cause), impact.dealt)
        }
        Happening::Harmed { cause, impact, .. } => format!("{}: hit {}", in_words(cause), wound(impact)),
        Happening::Shoved { from, to, .. } => format!("Moved {:.1} m by force", from.distance_m(*to)),
        Happening::Pinned { for_moves, .. } => format!("Pinned for {}", seconds(*for_moves)),
        Happening::BuiltUp { state, stacks, needed, .. } if stacks < needed => {
            format!("{state} builds up: {stacks} of {needed}")
        }
        Happening::BuiltUp { state, .. } => format!("Now {}", state.to_lowercase()),
        Happening::Refilled { rounds: count, cause, .. } => format!("{cause}: {}", rounds(*count)),
        Happening::Misfired { cause, .. } => format!("Misfired: {cause}"),
        Happening::Faulted { fault, .. } => format!("Fault: {fault}"),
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
            format!("{}: {outcome}", technique.as_deref().unwrap_or("Swung"))
        }
        Happening::Threw { item, flight, .. } => format!("Threw the {item}: {}", landing(flight)),
        Happening::Spat { impact, .. } => format!("Spat acid: hit {}", wound(impact)),
        Happening::Moved { to, .. } => format!("Moved to {:.1}, {:.1}", to.x_m, to.y_m),
        Happening::Reacted { target, .. } => format!("Reacted to {}", name(*target)),
        Happening::Changed { summary, .. } => summary.clone(),
        Happening::WoreOut { item, destroyed: true, .. } => format!("The {item} is destroyed"),
        Happening::WoreOut { item, wear, .. } => format!("The {item} is worn to level {wear}"),
        Happening::ArmBroken { part, .. } => format!("The {} is broken", part.name()),
        Happening::Down { replaced: true, .. } => "Down, and replaced by a fresh one".into(),
        Happening::Down { .. } => "Down".into(),
        Happening::Refused { why, .. } => format!("Refused: {why}"),
        happening => format!("{happening:?}"),
    }
}

fn describe(impact: &Impact, victim: Option<&str>) -> String {
    let whose = victim.map_or("the".into(), |name| format!("{name}'s"));
    if impact.incoming == 0.0 {
        // The shot carries no hit of its own, and what it does carry has its own event.
        return format!("{whose} {}", impact.part.name());
    }
    let block = impact
        .block
        .iter()
        .map(|block| format!("{} {} {:.0}", block.item, if block.parry { "parried" } else { "blocked" }, block.points));
    let layers: Vec<_> = block
        .chain(impact.absorbed.iter().map(|layer| format!("{} absorbed {:.0}", layer.item, layer.points)))
        .collect();
    let detail = if layers.is_empty() { String::new() } else { format!(" ({})", layers.join(", ")) };
    format!("{whose} {} for {}{detail}", impact.part.name(), impact.dealt)
}
