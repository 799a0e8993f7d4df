//! States: how they build up in a body, what they do there, and how they end.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::impact::{self, Hit};
use crate::events::{Happening, Harm};
use crate::parts::Weapon;
use crate::world::agents::Agent;
use crate::{ActorId, Catalog, ItemId, MOVES_PER_SECOND, Stacks, State, World};

/// Enough to bring any state on at once.
pub(crate) const ALL_STACKS: u32 = u32::MAX;

/// The states that are on in one body, or building up.
#[derive(Clone, Default)]
pub(crate) struct Afflictions(Vec<Affliction>);

#[derive(Clone)]
struct Affliction {
    state: Arc<State>,
    course: Course,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedAffliction {
    state_id: String,
    course: Course,
}

/// How far one state has come.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Course {
    stacks: u32,
    until: u32,
    next_damage_at: u32,
    giver: ActorId,
    giver_gun: ItemId,
}

impl Affliction {
    fn is_on(&self) -> bool {
        self.course.stacks >= self.state.stacks
    }

    fn is_hurting(&self) -> bool {
        self.is_on() && self.state.damage_per_second > 0.0
    }

    fn due_at(&self) -> u32 {
        if self.is_hurting() { self.course.next_damage_at.min(self.course.until) } else { self.course.until }
    }
}

impl Afflictions {
    pub(crate) fn is_in(&self, state_id: &str) -> bool {
        self.states().any(|state| state.id == state_id)
    }

    pub(crate) fn is_revealed(&self) -> bool {
        self.states().any(|state| state.revealed)
    }

    pub(crate) fn step_multiplier(&self) -> f64 {
        self.states().map(|state| state.step_multiplier).product()
    }

    pub(crate) fn stacks(&self) -> Vec<Stacks> {
        let stacks = |Affliction { state, course }: &Affliction| Stacks {
            state: state.name.clone(),
            state_id: state.id.clone(),
            stacks: course.stacks,
            needed: state.stacks,
        };
        self.0.iter().map(stacks).collect()
    }

    pub(crate) fn to_saved(&self) -> Vec<SavedAffliction> {
        let saved =
            |Affliction { state, course }: &Affliction| SavedAffliction { state_id: state.id.clone(), course: *course };
        self.0.iter().map(saved).collect()
    }

    /// Lets the states work on a hit. Returns whether the hit then ignores armour.
    #[inline]
    pub(super) fn weaken(&mut self, attacker: ActorId, hit: &mut Hit) -> bool {
        let source = hit.source;
        let mut ignores_armor = false;
        self.0.retain(|affliction| {
            let Affliction { state, course } = affliction;
            let has_type = hit.parts().iter().any(|part| state.only_type.is_none_or(|kind| kind == part.kind));
            let is_same_weapon = attacker == course.giver && source.weapon == Some(course.giver_gun);
            if !affliction.is_on() || !has_type || (state.only_other_weapons && is_same_weapon) {
                return true;
            }
            let factor = state.damage_multiplier * if state.critical { source.critical_multiplier } else { 1.0 };
            for part in hit.parts() {
                part.multiplier *= factor;
            }
            ignores_armor |= state.ignores_armor;
            !state.spent_by_hit
        });
        ignores_armor
    }

    fn states(&self) -> impl Iterator<Item = &State> {
        self.0.iter().filter(|affliction| affliction.is_on()).map(|affliction| &*affliction.state)
    }
}

impl SavedAffliction {
    /// A state that the content no longer has is over.
    pub(crate) fn restore_all(saved: Vec<Self>, catalog: &Catalog) -> Afflictions {
        let restore =
            |Self { state_id, course }| Some(Affliction { state: catalog.states.get(&state_id)?.clone(), course });
        Afflictions(saved.into_iter().filter_map(restore).collect())
    }
}

/// Adds stacks of one of the states that a gun can give.
pub(crate) fn afflict(world: &mut World, body: ActorId, giver: ActorId, weapon: &Weapon, state_id: &str, stacks: u32) {
    let Some(state) = weapon.figures.firearm().states.iter().find(|state| state.id == state_id) else { return };
    if !world.fighters[body].is_up() {
        return;
    }
    let now = world.now;
    let afflictions = &mut world.fighters[body].afflictions.0;
    let place = afflictions.iter().position(|affliction| affliction.state.id == state_id);
    let before = place.map(|place| afflictions[place].course);
    let stacks_before = before.map_or(0, |course| course.stacks);
    let stacks = stacks_before.saturating_add(stacks).min(state.stacks.max(1));
    let has_grown = stacks != stacks_before;
    let course = Course {
        stacks,
        until: now.saturating_add(state.moves),
        next_damage_at: if has_grown {
            now.saturating_add(MOVES_PER_SECOND)
        } else {
            before.map_or(0, |course| course.next_damage_at)
        },
        giver,
        giver_gun: weapon.item_id(),
    };
    match place {
        Some(place) => afflictions[place].course = course,
        None => afflictions.push(Affliction { state: Arc::clone(state), course }),
    }
    if has_grown {
        world.note(body, || Happening::BuiltUp { state: state.named(), stacks, needed: state.stacks });
    }
    schedule_next(world, body);
}

/// Deals the damage that is due, and ends the states whose time is up.
pub(crate) fn suffer(world: &mut World, body: ActorId) {
    let now = world.now;
    for place in 0..world.fighters[body].afflictions.0.len() {
        let fighter = &mut world.fighters[body];
        let is_up = fighter.is_up();
        // A double who steps in has none of the states.
        let Some(affliction) = fighter.afflictions.0.get_mut(place) else { break };
        if !is_up || !affliction.is_hurting() || affliction.course.next_damage_at > now {
            continue;
        }
        affliction.course.next_damage_at = now.saturating_add(MOVES_PER_SECOND);
        let state = Arc::clone(&affliction.state);
        let giver = affliction.course.giver;
        let impact =
            impact::hurt_from_within(world, giver, body, state.damage_per_second, || Harm::State(state.named()));
        let giver = &mut world.fighters[giver];
        if giver.gunnery.aiming_at == Some(body) {
            giver.tally.damage += u64::from(impact.dealt);
        }
    }
    let fighter = &mut world.fighters[body];
    let is_up = fighter.is_up();
    fighter.afflictions.0.retain(|affliction| is_up && affliction.course.until > now);
    schedule_next(world, body);
}

fn schedule_next(world: &mut World, body: ActorId) {
    world.agents.0.retain(|scheduled| !matches!(scheduled.agent, Agent::States(actor) if actor == body));
    if let Some(due_at) = world.fighters[body].afflictions.0.iter().map(Affliction::due_at).min() {
        world.schedule(due_at.saturating_sub(world.now), Agent::States(body));
    }
}
