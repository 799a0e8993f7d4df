//! One actor, as a player or a controller may read it.

use super::fighter::Fighter;
use super::{ActorState, GunView, ThingState, World};
use crate::acts::Act;
use crate::{ActorId, Denial, Health, Loadout, Point, Posture, Tally, TeamId};

/// One actor of a world, as it is now. It borrows the world; [`ActorView::state`] gives a copy to keep.
#[derive(Clone, Copy)]
pub struct ActorView<'a> {
    pub(super) world: &'a World,
    id: ActorId,
    pub(super) fighter: &'a Fighter,
}

impl<'a> ActorView<'a> {
    pub(super) fn new(world: &'a World, id: ActorId, fighter: &'a Fighter) -> Self {
        Self { world, id, fighter }
    }

    /// The world that it is in.
    pub fn world(self) -> &'a World {
        self.world
    }

    /// What commands and events call it.
    pub fn id(self) -> ActorId {
        self.id
    }

    /// The name that it was spawned with.
    pub fn name(self) -> &'a str {
        self.world.name_of(self.id).unwrap_or_default()
    }

    /// Actors of one team are friends.
    pub fn team(self) -> TeamId {
        self.fighter.team
    }

    /// Whether it is out of the fight.
    pub fn is_down(self) -> bool {
        !self.fighter.is_up()
    }

    /// Where the step that it is taking leads, if it is taking one.
    pub fn stepping_to(self) -> Option<Point> {
        if let Act::Step { to } = self.fighter.schedule.act { Some(to) } else { None }
    }

    /// Where the rules have it. That changes when a step is complete; [`ActorState::at`] moves smoothly.
    pub fn at(self) -> Point {
        self.fighter.body.at
    }

    /// How it stands.
    pub fn posture(self) -> Posture {
        self.fighter.body.posture
    }

    /// Its hit points.
    pub fn health(self) -> &'a Health {
        &self.fighter.body.health
    }

    /// What it holds and wears.
    pub fn loadout(self) -> &'a Loadout {
        &self.fighter.stance.loadout
    }

    /// Counts of what it has done.
    pub fn tally(self) -> Tally {
        self.fighter.tally
    }

    /// The gun in the active slot.
    ///
    /// # Errors
    /// If that slot holds no gun.
    #[inline]
    pub fn gun(self) -> Result<GunView<'a>, Denial> {
        let (weapon, condition) = self.fighter.gun()?;
        Ok(GunView::new(self, weapon, condition))
    }

    /// Whether the active slot holds a gun.
    #[inline]
    pub fn has_gun(self) -> bool {
        self.fighter.held_gun().is_some()
    }

    /// Whether it has nothing to do, so that the clock waits for it.
    pub fn needs_order(self) -> bool {
        matches!(self.fighter.schedule.act, Act::Free)
            && self.fighter.is_up()
            && self.fighter.busy_until(self.world.now).is_none()
    }

    /// Whether it idles or watches with no end.
    pub fn is_idle(self) -> bool {
        self.fighter.schedule.due_at() == super::NEVER
    }

    /// The last enemy who fired or struck at it, or hurt it, and when that was.
    pub fn last_attacked(self) -> Option<(ActorId, u32)> {
        self.fighter.body.attacked
    }

    /// Whom it last turned to attack. Turning to another loses the aim.
    pub fn aiming_at(self) -> Option<ActorId> {
        self.fighter.gunnery.aiming_at
    }

    /// Who moved in the sector that it watched, until it fires, turns away or starts another order.
    pub fn reacting_to(self) -> Option<ActorId> {
        self.fighter.order.reacting_to
    }

    /// How often it has pulled the trigger since its order started.
    pub fn pulls_in_order(self) -> u32 {
        self.fighter.order.pulls
    }

    /// How many rounds it has fired, and melee attacks it has made, since its order started.
    pub fn attacks_in_order(self) -> u32 {
        self.fighter.order.attacks
    }

    /// Whether it has reloaded since its last pull, within this order.
    pub fn has_just_reloaded(self) -> bool {
        self.fighter.order.has_reloaded
    }

    /// How long until each of its shots that are in the air has moved on or landed. None if there are none.
    pub fn shots_in_the_air_moves(self) -> Option<u32> {
        self.world.agents.in_the_air_until(self.id).map(|until| until - self.world.now)
    }

    /// Whether another actor is of another team.
    pub fn is_enemy_of(self, other: Self) -> bool {
        self.team() != other.team()
    }

    /// The nearest standing enemy who passes a test. Of two as near, the one who was spawned first.
    #[inline]
    pub fn nearest_enemy(self, is_wanted: impl Fn(Self) -> bool) -> Option<Self> {
        let view = |id: ActorId| Self::new(self.world, id, &self.world.fighters[id]);
        self.world.nearest_enemy(self.id, |id| is_wanted(view(id))).map(view)
    }

    /// The distance to another actor.
    pub fn distance_m(self, other: Self) -> f64 {
        self.at().distance_m(other.at())
    }

    /// Whether it can see another actor of its world.
    ///
    /// # Errors
    /// If a wall is in the way, or it is too dark.
    #[inline]
    pub fn check_sight(self, other: Self) -> Result<(), Denial> {
        self.world.actor(other.id)?;
        self.world.check_sight(self.id, other.id)
    }

    /// Whether another actor of its world is within a distance.
    ///
    /// # Errors
    /// If it is not.
    #[inline]
    pub fn check_range(self, other: Self, range_m: f64) -> Result<(), Denial> {
        self.world.actor(other.id)?;
        self.world.check_range(self.id, other.id, range_m)
    }

    /// A copy of everything about it, for drawing.
    pub fn state(self) -> ActorState {
        let fighter = self.fighter;
        let rules = self.world.rules();
        ActorState {
            loadout: self.loadout().clone(),
            things: self.item_states(),
            health: fighter.body.health,
            down: self.is_down(),
            at: self.place_in_step(),
            facing_degrees: Point::default().bearing_degrees(fighter.body.facing),
            posture: fighter.body.posture,
            target_radius_m: fighter.target_radius_m(rules),
            recoil: fighter.gunnery.recoil,
            load_g: fighter.load_g(),
            states: fighter.afflictions.stacks(),
            reloading_since_moves: matches!(fighter.schedule.act, Act::Reload { .. })
                .then_some(fighter.schedule.began_at),
            pinned: fighter.body.pinned_until > self.world.now,
            step_moves: fighter.slowed(rules, fighter.step_moves(rules).round() as u32),
        }
    }

    fn item_states(self) -> Vec<ThingState> {
        let mut states = Vec::new();
        for (item, condition) in self.loadout().possessions().iter().zip(&self.fighter.conditions) {
            let faults = || item.gear.fault_list().in_set(condition.faults);
            states.push(ThingState {
                rounds: condition.rounds,
                spare_rounds: condition.spare_rounds,
                faults: faults().map(|fault| fault.name.clone()).collect(),
                fault_ids: faults().map(|fault| fault.id.clone()).collect(),
                wear: condition.wear,
                dirt: condition.dirt,
                form: condition.form,
            });
        }
        states
    }

    fn place_in_step(self) -> Point {
        let schedule = &self.fighter.schedule;
        match schedule.act {
            Act::Step { to } if schedule.ready_at > schedule.began_at => {
                let moves_gone = self.world.now.saturating_sub(schedule.began_at);
                let share = f64::from(moves_gone) / f64::from(schedule.ready_at - schedule.began_at);
                self.at().plus(to.minus(self.at()).times(share.min(1.0)))
            }
            _ => self.at(),
        }
    }
}

impl std::fmt::Debug for ActorView<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ActorView").field("id", &self.id).field("name", &self.name()).finish_non_exhaustive()
    }
}
