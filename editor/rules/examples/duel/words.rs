//! The game's own words for what the engine gives as ids, enums and numbers.

use proofhouse_rules::events::{Event, Happening, Harm, Impact, Wielding};
use proofhouse_rules::{ActorId, ActorView, Denial, Forecast, Grip, KitProblem, MOVES_PER_SECOND, Posture, World};

use crate::setup::PLAYER_NAME;

/// Names come from content, which must not be able to send commands to the terminal.
pub fn printable(line: &str) -> String {
    line.chars().filter(|character| !character.is_control()).collect()
}

pub fn ending(player: ActorView<'_>, opponent: ActorView<'_>) -> Option<String> {
    let result = match (player.is_down(), opponent.is_down()) {
        (false, false) => return None,
        (false, true) => "You win!",
        (true, false) => "You are down, and have lost.",
        (true, true) => "You are both down.",
    };
    Some(format!("{result} The duel is over: load a save, or quit."))
}

pub fn score(player: ActorView<'_>, opponent: ActorView<'_>) -> String {
    let player_points = player.health().vital();
    let opponent_points = opponent.health().vital();
    format!("Health {player_points} against {opponent_points}, {:.1} m apart.", player.distance_m(opponent))
}

pub fn condition(actor: ActorView<'_>) -> String {
    let health = actor.health();
    let mut facts = vec![
        if actor.is_down() { "down" } else { actor.posture().name() }.to_owned(),
        format!("health {}/{}", health.vital(), health.full()),
        actor.loadout().label().unwrap_or_else(|| "empty hands".into()),
    ];
    if let Ok(gun) = actor.gun() {
        if gun.rounds_per_shot() > 0 {
            facts.push(format!("{}/{} rounds", gun.rounds(), gun.gear().capacity()));
        }
        if let Some(fault) = gun.fault() {
            facts.push(format!("fault: {}", fault.name));
        }
    }
    facts.extend(actor.loadout().second_set().map(|spare| format!("{} in reserve", spare.gear.item().name)));
    format!("{}: {}.", actor.name(), facts.join(", "))
}

pub fn forecast(forecast: &Forecast) -> String {
    let time = forecast.moves.map_or("no end".into(), seconds);
    match forecast.hit_chance {
        Some(chance) => format!("{time}, {:.0}% to hit", 100.0 * chance),
        None => time,
    }
}

/// A line for each event that a player would care about.
pub fn story(world: &World, events: &[Event]) -> Vec<String> {
    let is_step = |event: &Event| matches!(event.what, Happening::Moved { .. });
    let mut lines = Vec::new();
    for (index, event) in events.iter().enumerate() {
        // A walk is told once, at its last step, and aiming only while no shot has come of it.
        let next_event = events[index + 1..].iter().find(|later| later.actor == event.actor);
        let is_aiming = matches!(event.what, Happening::Aimed { .. });
        if next_event.is_some_and(|next_event| is_aiming || is_step(event) && is_step(next_event)) {
            continue;
        }
        if let Some(deed) = deed(world, event) {
            lines.push(format!("{:>8}  {} {deed}", seconds(event.at_moves), name(world, event.actor)));
        }
    }
    lines
}

/// In the past tense, which is the same for "you" and "your opponent".
fn deed(world: &World, event: &Event) -> Option<String> {
    let wounds: Vec<_> = event.what.impacts().map(|impact| wound(world, impact)).collect();
    let result = if wounds.is_empty() { "a miss".into() } else { wounds.join(", ") };
    Some(match &event.what {
        Happening::Fired { flights, .. } if flights.is_empty() => "fired.".into(),
        Happening::Fired { .. } => format!("fired: {result}."),
        Happening::Arrived { .. } if !wounds.is_empty() => format!("hit {result}."),
        Happening::Arrived { .. } => "missed.".into(),
        Happening::Struck { critical: true, .. } => format!("struck hard: {result}."),
        Happening::Struck { .. } => format!("struck: {result}."),
        Happening::Harmed { cause: Harm::State(state), .. } => format!("hurt {result} ({}).", state.name),
        Happening::Harmed { .. } => format!("hurt {result}."),
        Happening::UsedSecondary { name, .. } if wounds.is_empty() => format!("used \"{name}\"."),
        Happening::UsedSecondary { name, .. } => format!("used \"{name}\": {result}."),
        Happening::Aimed { .. } => "took aim.".into(),
        Happening::Interrupted => "flinched, and had to start over.".into(),
        Happening::Burst { .. } => "set off a blast.".into(),
        Happening::Deployed { device, .. } => format!("put down a {}.", device.name()),
        Happening::Shoved { from, to, .. } => format!("got shoved {:.1} m.", from.distance_m(*to)),
        Happening::Pinned { for_moves, .. } => format!("got pinned for {}.", seconds(*for_moves)),
        Happening::Misfired { gun, .. } => format!("pulled the trigger, but the {} misfired.", gun.name),
        Happening::Faulted { fault, .. } => format!("got a fault: {}.", fault.name),
        Happening::Mended { fault, .. } => format!("cleared the fault: {}.", fault.name),
        Happening::Reloaded { gun, .. } => format!("reloaded the {}.", gun.name),
        Happening::Moved { .. } => "walked.".into(),
        Happening::ChangedPosture { posture: Posture::Standing, .. } => "stood up.".into(),
        Happening::ChangedPosture { .. } => "crouched.".into(),
        Happening::Changed { wielded: Some(Wielding { item, grip, .. }), .. } => {
            let hands = if *grip == Some(Grip::TwoHands) { "both hands" } else { "one hand" };
            format!("took the {} in {hands}.", item.name)
        }
        Happening::ArmBroken { part, .. } => format!("lost the use of the {}.", part.name()),
        Happening::Down { .. } => "went down.".into(),
        Happening::Denied { why, .. } => format!("had to stop. {}", denial(why)),
        _ => return None,
    })
}

fn wound(world: &World, impact: &Impact) -> String {
    let whose = if name(world, impact.victim) == PLAYER_NAME { "your" } else { "the opponent's" };
    let parry = if impact.block.is_some() { " through a parry" } else { "" };
    format!("{whose} {} for {}{parry}", impact.part.name(), impact.dealt)
}

pub fn denial(denial: &Denial) -> String {
    match denial {
        Denial::EmptyHand => "That needs a weapon in hand.".into(),
        Denial::NotAGun(item) => format!("The {} is not a gun.", item.name),
        Denial::TooHeavy { item, .. } | Denial::TooWeak { item, .. } => format!("The {} is too heavy.", item.name),
        Denial::AlwaysTwoHands(item) | Denial::FiresWithTwoHands(item) => {
            format!("The {} needs both hands.", item.name)
        }
        Denial::NoFreeHand | Denial::HandUnavailable(_) => "There is no hand free for that.".into(),
        Denial::Empty(gun) => format!("The {} is empty: reload.", gun.name),
        Denial::Full(gun) => format!("The {} is full.", gun.name),
        Denial::CannotLoad(gun) | Denial::NoSpareRounds(gun) => {
            format!("There is nothing to load the {} with.", gun.name)
        }
        Denial::NoBurst(gun) => format!("The {} fires no bursts.", gun.name),
        Denial::NoOtherForm(gun) => format!("The {} has no other mode.", gun.name),
        Denial::NothingToDetonate(_) => "There is nothing to detonate.".into(),
        Denial::TooHurt(gun) => format!("Reloading the {} would be fatal.", gun.name),
        Denial::NoSecondSet => "There is no other weapon to draw.".into(),
        Denial::Faulted(fault) => format!("The gun has a fault ({}): mend it.", fault.name),
        Denial::NothingToMend(gun) => format!("Nothing is wrong with the {}.", gun.name),
        Denial::NoMendingMethod(fault) | Denial::EndlessMend(fault) | Denial::MendNeedsSkill { fault, .. } => {
            format!("The fault ({}) cannot be mended here.", fault.name)
        }
        Denial::OutOfRange { distance_m, range_m, .. } => {
            format!("Too far: {distance_m:.1} m, and it reaches {range_m:.1} m.")
        }
        Denial::AlreadyDown(_) => "The duel is over.".into(),
        Denial::Kit(KitProblem::UnknownItem(id)) => format!("The bundle has no item with the id \"{id}\"."),
        _ => "The rules do not allow that.".into(),
    }
}

fn name(world: &World, actor: ActorId) -> &str {
    world.name_of(actor).unwrap_or_default()
}

fn seconds(moves: u32) -> String {
    format!("{:.1} s", f64::from(moves) / f64::from(MOVES_PER_SECOND))
}
