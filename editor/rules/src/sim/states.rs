//! States: how they build up in a body, what they do there, and how they end.

use std::sync::Arc;

use super::agents::Agent;
use super::fighter::Fighter;
use super::impact::{Attack, Hit, Source};
use super::timeline::Fight;
use crate::{BodyPart, Damage, DamageType, Happening, MOVES_PER_SECOND, Shooting, State};

#[derive(Clone)]
pub(super) struct Affliction {
    pub(super) state: Arc<State>,
    pub(super) stacks: u32,
    until: u32,
    /// When it next does its damage.
    bites_at: u32,
    /// Who gave it, and with which of their things.
    by: (usize, usize),
}

impl Affliction {
    fn is_on(&self) -> bool {
        self.stacks >= self.state.stacks
    }

    fn due(&self) -> u32 {
        if self.is_on() && self.state.damage_per_second > 0.0 { self.bites_at.min(self.until) } else { self.until }
    }
}

impl Fighter {
    fn states(&self) -> impl Iterator<Item = &State> {
        self.afflictions.iter().filter(|own| own.is_on()).map(|own| &*own.state)
    }

    pub(super) fn is_in(&self, id: &str) -> bool {
        self.states().any(|state| state.id == id)
    }

    pub(super) fn is_revealed(&self) -> bool {
        self.states().any(|state| state.revealed)
    }

    pub(super) fn step_multiplier(&self) -> f64 {
        self.states().map(|state| state.step_multiplier).product()
    }

    /// Lets its states work on a hit by someone. Returns whether the hit then ignores armour.
    pub(super) fn weaken(&mut self, who: usize, hit: &mut Hit) -> bool {
        let (source, mut ignores_armor) = (hit.source, false);
        self.afflictions.retain(|own| {
            let state = &own.state;
            let applies = own.is_on()
                && hit.parts().iter().any(|part| state.only_type.is_none_or(|kind| kind == part.kind))
                && !(state.only_other_weapons && (who, source.thing) == (own.by.0, Some(own.by.1)));
            if applies {
                let factor = state.damage_multiplier * if state.critical { source.critical_multiplier } else { 1.0 };
                hit.parts().iter_mut().for_each(|part| part.multiplier *= factor);
                ignores_armor |= state.ignores_armor;
            }
            !(applies && state.spent_by_hit)
        });
        ignores_armor
    }
}

impl Fight<'_> {
    /// Adds stacks of one of the states that a gun can give.
    pub(super) fn afflict(&mut self, body: usize, (who, gun): (usize, &Shooting), id: &str, stacks: u32) {
        let Some(state) = gun.firearm().states.iter().find(|state| state.id == id && self.fighters[body].is_up())
        else {
            return;
        };
        let (now, afflictions) = (self.now, &mut self.fighters[body].afflictions);
        let place = afflictions.iter().position(|own| own.state.id == id).unwrap_or_else(|| {
            afflictions.push(Affliction {
                state: Arc::clone(state),
                stacks: 0,
                until: 0,
                bites_at: 0,
                by: (who, gun.item_id.0),
            });
            afflictions.len() - 1
        });
        let own = &mut afflictions[place];
        let before = own.stacks;
        own.stacks = before.saturating_add(stacks).min(state.stacks.max(1));
        (own.until, own.by) = (now.saturating_add(state.moves), (who, gun.item_id.0));
        if own.stacks != before {
            own.bites_at = now.saturating_add(MOVES_PER_SECOND);
            let stacks = own.stacks;
            self.note(body, || Happening::BuiltUp { state: state.name.clone(), stacks, needed: state.stacks });
        }
        self.plan_states(body);
    }

    fn plan_states(&mut self, body: usize) {
        self.agents.retain(|(_, agent)| !matches!(agent, Agent::States(other) if *other == body));
        if let Some(due) = self.fighters[body].afflictions.iter().map(Affliction::due).min() {
            self.schedule(due.saturating_sub(self.now), Agent::States(body));
        }
    }

    pub(super) fn suffer_states(&mut self, body: usize) {
        let now = self.now;
        for place in 0..self.fighters[body].afflictions.len() {
            let is_biting =
                |own: &&mut Affliction| own.is_on() && own.state.damage_per_second > 0.0 && own.bites_at <= now;
            let (is_up, at) = (self.fighters[body].is_up(), self.fighters[body].at);
            let Some(own) = self.fighters[body].afflictions.get_mut(place).filter(|own| is_up && is_biting(own)) else {
                continue;
            };
            own.bites_at = now.saturating_add(MOVES_PER_SECOND);
            let (state, (who, _)) = (Arc::clone(&own.state), own.by);
            let damage = [Damage::new(DamageType::Other, state.damage_per_second)];
            let impact = self.hurt_and_note(
                who,
                body,
                Hit::new(Attack::Inner, BodyPart::Torso, damage.into_iter(), Source::bare(at)),
                &state.name,
            );
            let is_aimed = self.fighters[who].aiming_at == Some(body);
            self.fighters[who].tally.damage += u64::from(if is_aimed { impact.dealt } else { 0 });
        }
        let fighter = &mut self.fighters[body];
        let is_up = fighter.is_up();
        fighter.afflictions.retain(|own| is_up && own.until > now);
        self.plan_states(body);
    }
}
