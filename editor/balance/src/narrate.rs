//! Events in words, for logs in the window and on the command line.

use proofhouse_rules::{Event, Flight, Happening, Impact, Landing, MOVES_PER_SECOND, Scenario};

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
        _ => format!("missed by {:.2} m", (flight.right_m.hypot(flight.up_m) - flight.target_radius_m).max(0.0)),
    };
    match &event.what {
        Happening::Aimed { .. } => "Aimed".into(),
        Happening::Recovered => "Recovered from the miss".into(),
        Happening::Fired { flights, .. } => match &flights[..] {
            [only] => format!("Fired: {}", landing(only)),
            pellets => {
                let hits: Vec<_> = pellets.iter().filter_map(|flight| flight.landing.impact()).collect();
                let friends = pellets.iter().filter(|flight| matches!(flight.landing, Landing::Friend(_))).count();
                let friendly = if friends > 0 { format!(", {friends} of them a friend") } else { String::new() };
                let damage: u64 = hits.iter().map(|hit| u64::from(hit.dealt)).sum();
                format!("Fired: {} of {} pellets hit for {damage}{friendly}", hits.len(), pellets.len())
            }
        },
        Happening::Misfired { cause, .. } => format!("Misfired: {cause}"),
        Happening::Faulted { fault, .. } => format!("Fault: {fault}"),
        Happening::Mended { method, .. } => format!("Mended: {method}"),
        Happening::Reloaded { rounds, .. } => {
            format!("Loaded {rounds} {}", if *rounds == 1 { "round" } else { "rounds" })
        }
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
        other => format!("{other:?}"),
    }
}

fn describe(impact: &Impact, victim: Option<&str>) -> String {
    let whose = victim.map_or("the".into(), |name| format!("{name}'s"));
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
