//! Why a target outlasts the trials of a lane.

use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{Denial, HealthModel, Outcome, RuleSet, Simulation, Trial};

use crate::{Lane, events_of, explain_in};

/// How the trials that ended with a target still standing came to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Survivals {
    /// For each [`Ending`], how many there were and the number of the first.
    endings: [Option<(u64, u64)>; 3],
}

#[derive(Clone, Copy)]
enum Ending {
    WielderDown,
    Refused,
    LimitReached,
}

const ENDINGS: [Ending; 3] = [Ending::WielderDown, Ending::Refused, Ending::LimitReached];

impl Survivals {
    /// Of one trial that a target outlasted.
    pub fn of(number: u64, outcome: &Outcome) -> Self {
        let ending = match outcome.down_at_moves[Lane::WIELDER] {
            Some(_) => Ending::WielderDown,
            None if outcome.tallies[Lane::WIELDER].refusals > 0 => Ending::Refused,
            None => Ending::LimitReached,
        };
        let mut survivals = Self::default();
        survivals.endings[ending as usize] = Some((1, number));
        survivals
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (own, others) in self.endings.iter_mut().zip(other.endings) {
            let both = own.zip(others).map(|(own, others)| (own.0 + others.0, own.1.min(others.1)));
            *own = both.or(*own).or(others);
        }
        self
    }

    pub fn count(self) -> u64 {
        self.endings.iter().flatten().map(|(count, _)| count).sum()
    }

    /// The commonest cause, as a sentence with no full stop. It is read from the first trial that ended so.
    pub fn cause(self, simulation: &Simulation, seed: u64) -> Option<String> {
        let endings = ENDINGS.into_iter().filter_map(|ending| Some((ending, self.endings[ending as usize]?)));
        let (ending, (_, number)) = endings.max_by_key(|(_, (count, _))| *count)?;
        let events = events_of(simulation, Trial::new(seed, number));
        let rules = simulation.start(Trial::default()).world().rules().clone();
        Some(match ending {
            Ending::WielderDown => why_wielder_fell(&events).into(),
            Ending::Refused => why_refused(&events, simulation).unwrap_or_else(|| why_too_slow(&events, &rules)),
            Ending::LimitReached => why_too_slow(&events, &rules),
        })
    }
}

fn why_wielder_fell(events: &[Event]) -> &'static str {
    let downs_wielder =
        |event: &&Event| event.what.impacts().any(|impact| impact.downs && impact.victim.index() == Lane::WIELDER);
    match events.iter().find(downs_wielder) {
        Some(event) if event.actor.index() != Lane::WIELDER => "The target reaches the wielder, and downs them first",
        _ => "The weapon downs its own wielder first",
    }
}

/// None if the wielder went on attacking after his last refusal.
fn why_refused(events: &[Event], simulation: &Simulation) -> Option<String> {
    let is_attack = |what: &Happening| matches!(what, Happening::Fired { .. } | Happening::Struck { .. });
    let of_wielder = events.iter().rev().filter(|event| event.actor.index() == Lane::WIELDER);
    let mut since_last_attack = of_wielder.map(|event| &event.what).take_while(|what| !is_attack(what));
    let why = since_last_attack.find_map(|what| match what {
        Happening::Denied { order: Some(_), why, .. } => Some(why),
        _ => None,
    })?;
    let was_shoved = events.iter().any(|event| matches!(event.what, Happening::Shoved { .. }));
    Some(match why {
        Denial::OutOfRange { .. } if was_shoved => {
            "It throws the target out of its own range, and the wielder does not follow".into()
        }
        why => explain_in(why, simulation.scenario()),
    })
}

fn why_too_slow(events: &[Event], rules: &RuleSet) -> String {
    let of_wielder = || events.iter().filter(|event| event.actor.index() == Lane::WIELDER).map(|event| &event.what);
    let attacks =
        of_wielder().filter(|what| matches!(what, Happening::Fired { .. } | Happening::Struck { .. })).count();
    let hits: Vec<_> =
        of_wielder().flat_map(Happening::impacts).filter(|hit| hit.victim.index() != Lane::WIELDER).collect();
    let incoming: f64 = hits.iter().map(|hit| hit.incoming).sum();
    let dealt: f64 = hits.iter().map(|hit| f64::from(hit.dealt)).sum();
    let on_limbs: f64 = hits.iter().filter(|hit| hit.part.is_limb()).map(|hit| f64::from(hit.dealt)).sum();
    let wasted_share = if rules.health == HealthModel::Pool { 0.0 } else { 1.0 - rules.limb_transfer };
    let is_reloading_in_vain =
        of_wielder().filter(|what| matches!(what, Happening::Reloaded { rounds: 0, .. })).count() > attacks;
    let cause = match hits.len() {
        _ if is_reloading_in_vain => return "It runs empty, and reloading puts no rounds in it".into(),
        0 => "It hardly ever hits",
        _ if incoming == 0.0 => return "Its hits do no damage".into(),
        _ if dealt < incoming / 2.0 => "Armour stops most of its damage",
        hits if 4 * hits < attacks => "It hits too seldom",
        _ if wasted_share * on_limbs > dealt / 2.0 => "Most of its damage is spent on limbs",
        _ => "It does too little damage",
    };
    // Attacks are counted afresh for each of a crowd, and whenever a moving target comes back into range.
    if attacks > Lane::MOST_ATTACKS as usize {
        return format!("{cause}, and a trial gives up after {} s", Lane::MOST_SECONDS);
    }
    format!("{cause}, and a trial gives up after {} attacks or {} s", Lane::MOST_ATTACKS, Lane::MOST_SECONDS)
}
