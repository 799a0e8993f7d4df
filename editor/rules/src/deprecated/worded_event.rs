//! From the events of a world to the deprecated ones. Their words are in `sim --events`, and must not change.

use super::{Absorbed, Block, Event, Flight, Happening, Impact, Landing, Refusal, Roll};
use crate::events::{self, Arrival, Harm, Misfire, Refill, RollKind, Wielding};
use crate::{Change, DeliveryKind, Duty, Grip, Named, World};

impl Event {
    pub(super) fn worded(event: events::Event, world: &World) -> Self {
        let roll = |roll: events::Roll| Roll { name: roll_name(roll.kind), value: roll.value, under: roll.under };
        Self {
            at_moves: event.at_moves,
            moves: event.moves,
            actor: event.actor.index(),
            what: happening(event.what, world),
            rolls: event.rolls.into_iter().map(roll).collect(),
        }
    }
}

fn happening(what: events::Happening, world: &World) -> Happening {
    use events::Happening as New;
    let all = |flights: Vec<events::Flight>| flights.into_iter().map(flight).collect();
    match what {
        New::Aimed { recoil } => Happening::Aimed { recoil },
        New::WoundUp { trigger, share } => Happening::WoundUp { trigger, share },
        New::Interrupted => Happening::Interrupted,
        New::Fired { target, delivery, flights, .. } => {
            Happening::Fired { target: target.index(), delivery, flights: all(flights) }
        }
        New::Arrived { what, flights } => Happening::Arrived { what: arrival_name(what), flights: all(flights) },
        New::Squeezed { target, from, to } => Happening::Squeezed { target: target.index(), from, to },
        New::UsedSecondary { name, flights, .. } => Happening::UsedSecondary { name, flights: all(flights) },
        New::SetOff { affix } => Happening::SetOff { affix: affix.name },
        New::Burst { at, radius_m } => Happening::Burst { at, radius_m },
        New::Spread { at, radius_m, for_moves } => Happening::Spread { at, radius_m, for_moves },
        New::Deployed { device, at } => Happening::Deployed { device, at },
        New::Harmed { cause, impact: wound, is_friend } => {
            Happening::Harmed { cause: harm_name(cause), impact: impact(wound), is_friend }
        }
        New::DeviceHit { device, at, dealt, destroyed } => Happening::DeviceHit { device, at, dealt, destroyed },
        New::Shoved { from, to } => Happening::Shoved { from, to },
        New::Pinned { for_moves } => Happening::Pinned { for_moves },
        New::BuiltUp { state, stacks, needed } => Happening::BuiltUp { state: state.name, stacks, needed },
        New::Refilled { rounds, cause, .. } => Happening::Refilled { rounds, cause: refill_name(cause) },
        New::Misfired { cause, .. } => Happening::Misfired { cause: misfire_name(cause) },
        New::Faulted { fault, .. } => Happening::Faulted { fault: fault.name },
        New::Mended { fault, method, .. } => Happening::Mended { fault: fault.name, method },
        New::MendFailed { fault, .. } => Happening::MendFailed { fault: fault.name },
        New::Reloaded { rounds, verb, kind, .. } => Happening::Reloaded { rounds, verb, kind },
        New::Struck { target, technique, critical, impact: wound } => Happening::Struck {
            target: target.index(),
            technique: technique.map(|technique| technique.name),
            critical,
            impact: wound.map(impact),
        },
        New::Recovered => Happening::Recovered,
        New::Threw { target, item, flight: throw } => {
            Happening::Threw { target: target.index(), item: item.name, flight: flight(throw) }
        }
        New::Spat { impact: wound } => Happening::Spat { impact: impact(wound) },
        New::Moved { from, to } => Happening::Moved { from, to },
        New::Reacted { target } => Happening::Reacted { target: target.index() },
        New::ChangedPosture { posture } => Happening::Changed { summary: format!("Now {}", posture.name()) },
        New::Changed { change, item, wielded } => {
            Happening::Changed { summary: change_summary(&change, item, wielded) }
        }
        New::WoreOut { item, wear, destroyed } => Happening::WoreOut { item: item.name, wear, destroyed },
        New::ArmBroken { part } => Happening::ArmBroken { part },
        New::Down { replaced } => Happening::Down { replaced },
        New::Denied { order, why } => {
            let why = Refusal::from_denial(&why, |actor| world.name_of(actor).unwrap_or_default().to_owned());
            Happening::Refused { order, why }
        }
    }
}

fn flight(flight: events::Flight) -> Flight {
    let events::Flight { from, to, right_m, up_m, target_radius_m, delivery, width_m, damage, landing } = flight;
    let landing = match landing {
        events::Landing::Target(wound) => Landing::Target(impact(wound)),
        events::Landing::Stray(wound) => Landing::Stray(impact(wound)),
        events::Landing::Friend(wound) => Landing::Friend(impact(wound)),
        events::Landing::Wall => Landing::Wall,
        events::Landing::Cover | events::Landing::Device => Landing::Cover,
        events::Landing::Ground => Landing::Ground,
    };
    Flight { from, to, right_m, up_m, target_radius_m, delivery, width_m, damage, landing }
}

fn impact(impact: events::Impact) -> Impact {
    let events::Impact { victim, part, incoming, block, absorbed, dealt, downs, .. } = impact;
    let block = block.map(|events::Block { item, parry, points }| Block { item: item.name, parry, points });
    let layer = |events::Absorbed { item, shield, points }| Absorbed { item: item.name, shield, points };
    let absorbed = absorbed.into_iter().map(layer).collect();
    Impact { victim: victim.index(), part, incoming, block, absorbed, dealt, downs }
}

fn change_summary(change: &Change, item: Option<Named>, wielded: Option<Wielding>) -> String {
    let item = item.map(|item| item.name).unwrap_or_default();
    let deed = match change {
        Change::Take(_) => format!("Took the {item}"),
        Change::Holster(_) => format!("Put the {item} in the second set"),
        Change::Swap => "Swapped sets".into(),
        Change::Wear { .. } => format!("Put on the {item}"),
        Change::Drop { .. } => format!("Put down the {item}"),
        Change::Stow { .. } => format!("Stowed the {item}"),
        Change::SelectSlot { .. } | Change::NextSlot => "Changed slot".into(),
        Change::Grip { .. } => "Changed grip".into(),
        Change::ShieldMode { mode, .. } => format!("The {item} is {}", mode.name()),
        Change::BreakArm { .. } => "Broke an arm".into(),
        Change::Occupy { duty: Duty::Wheel, .. } => "Took the wheel".into(),
        Change::Occupy { duty: Duty::Reins, .. } => "Took the reins".into(),
        Change::Restore { .. } => "Freed a hand".into(),
    };
    let Some(wielded) = wielded else { return deed };
    let grip = match wielded.grip {
        Some(Grip::TwoHands) => " (2H)",
        Some(Grip::OneHand) => " (1H)",
        None => "",
    };
    let off_hand = if wielded.grip.is_some() && wielded.off_hand { " (OFF)" } else { "" };
    format!("{deed}; wielding the {}{grip}{off_hand}", wielded.item.name)
}

fn roll_name(kind: RollKind) -> &'static str {
    match kind {
        RollKind::Misfire => "misfire",
        RollKind::Error => "error in arcminutes",
        RollKind::DamageFactor => "damage factor",
        RollKind::Offset => "offset in metres",
        RollKind::Cover => "cover",
        RollKind::Bystander => "bystander",
        RollKind::HitGrade => "hit grade",
        RollKind::ShieldCoverage => "shield coverage",
        RollKind::ArmorCoverage => "armour coverage",
        RollKind::Defence => "defence against the attack roll",
        RollKind::Critical => "critical",
        RollKind::Affix => "affix",
        RollKind::Block => "block",
        RollKind::Clearing => "clearing",
        RollKind::Fault => "fault",
        RollKind::Wear => "wear",
    }
}

fn arrival_name(arrival: Arrival) -> &'static str {
    match arrival {
        Arrival::Shot(DeliveryKind::Returning) => "returning weapon",
        Arrival::Shot(delivery) => delivery.name(),
        Arrival::Echo => "echo",
        Arrival::Device(device) => device.name(),
    }
}

fn harm_name(harm: Harm) -> String {
    match harm {
        Harm::Affix => "affix".into(),
        Harm::Blast => "blast".into(),
        Harm::Fragments => "fragments".into(),
        Harm::Hazard => "hazard".into(),
        Harm::Tether => "tether".into(),
        Harm::State(state) => state.name,
        Harm::Reload { verb, .. } => verb,
    }
}

fn refill_name(refill: Refill) -> &'static str {
    match refill {
        Refill::Effect => "Refilled",
        Refill::Caught => "Caught it",
        Refill::Regrew => "Regrew",
    }
}

fn misfire_name(misfire: Misfire) -> &'static str {
    match misfire {
        Misfire::Malfunction => "malfunction",
        Misfire::Fouling => "fouling",
        Misfire::DudRound => "dud round",
        Misfire::Jam => "jam",
        Misfire::HeatLock => "heat lock",
        Misfire::HeatVent => "heat vent",
        Misfire::HeatMelt => "heat melt",
        Misfire::HeatExplosion => "heat explosion",
    }
}
