//! One actor's changing state during a trial.

use std::sync::Arc;

use super::shot::Shot;
use super::stance::Stance;
use super::states::Affliction;
use super::timeline::Act;
use super::{ActorState, Stacks, Tally, ThingState};
use crate::definitions::facts::Flag;
use crate::dice::Dice;
use crate::gear::FaultSet;
use crate::handling::UNAIMED;
use crate::{Gear, Health, Point, Posture, RuleSet, Whereabouts};

/// The changing state of one possession.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) rounds: u32,
    pub(super) spare_rounds: Option<u32>,
    pub(super) faults: FaultSet,
    pub(super) wear: u8,
    pub(super) dirt: u32,
    pub(super) form: usize,
    /// The quick cycles since the last slow one.
    pub(super) cycles: u32,
}

impl Condition {
    fn new(gear: &Gear) -> Self {
        // A bow is nocked as part of each shot, so it starts with nothing on the string.
        let rounds = if gear.has(Flag::LoadsToFire) { 0 } else { gear.capacity() };
        let faults = gear.action().map_or(0, |action| action.starting_faults);
        Self { rounds, spare_rounds: gear.spare_rounds, faults, wear: 0, dirt: 0, form: 0, cycles: 0 }
    }
}

/// How far along the current order is.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) started_at: u32,
    pub(super) pulls: u32,
    pub(super) attacks: u32,
    pub(super) aimed: bool,
    /// The share of a charge that is held for the next pull, once winding up is done.
    pub(super) charge: Option<f64>,
    /// Whether a charge is to be released early.
    pub(super) releases: bool,
    /// Whether rounds have been put in since the last pull.
    pub(super) is_loading: bool,
    /// Whether this slot has had its pull, for a pair that alternates.
    pub(super) may_switch: bool,
    /// Whom an overwatch reaction is under way against.
    pub(super) reacting_to: Option<usize>,
}

/// A burst that is under way.
#[derive(Clone, Default)]
pub(super) struct Burst {
    pub(super) target: usize,
    pub(super) rounds_left: u32,
    /// The kick that skill has put off until the burst is over.
    pub(super) delayed_recoil: f64,
    pub(super) charge: f64,
    /// What the last round was aimed at, and its error.
    pub(super) line: Option<(Point, [f64; 2])>,
    pub(super) rounds_on_target: u32,
    /// The tether that has taken hold.
    pub(super) held: Option<Shot>,
}

#[derive(Clone)]
pub(super) struct Fighter {
    pub(super) stance: Arc<Stance>,
    pub(super) conditions: Vec<Condition>,
    pub(super) health: Health,
    pub(super) down_at: Option<u32>,
    pub(super) at: Point,
    /// A unit vector.
    pub(super) facing: Point,
    pub(super) posture: Posture,
    pub(super) recoil: f64,
    pub(super) aiming_at: Option<usize>,
    pub(super) order: usize,
    pub(super) progress: Progress,
    pub(super) burst: Burst,
    /// What is under way, from `began_at` until `ready_at`.
    pub(super) act: Act,
    pub(super) began_at: u32,
    pub(super) ready_at: u32,
    /// The time to recover from a missed blow, paid before the next act.
    pub(super) recovery_moves: u32,
    /// The last turn in which this fighter dodged, and blocked; there is one of each to a turn.
    pub(super) dodged_in: Option<u32>,
    pub(super) blocked_in: Option<u32>,
    pub(super) afflictions: Vec<Affliction>,
    pub(super) pinned_until: u32,
    pub(super) spins_until: u32,
    pub(super) stepped_at: Option<u32>,
    /// The thing that has locked on, and to whom.
    pub(super) lock: Option<(usize, usize)>,
    /// What affixes multiply the next shot's damage by, and the next pull's times.
    pub(super) boost: f64,
    pub(super) pace: f64,
    pub(super) tally: Tally,
    pub(super) dice: Dice,
}

impl Fighter {
    pub(super) fn new(
        stance: Arc<Stance>,
        rules: &RuleSet,
        at: Point,
        facing: Point,
        posture: Posture,
        dice: Dice,
    ) -> Self {
        let character = stance.loadout.character();
        let by_part = rules.part_hit_points + rules.hit_points_per_strength * character.strength;
        Self {
            conditions: stance.loadout.possessions().iter().map(|thing| Condition::new(&thing.gear)).collect(),
            health: Health::new(character.hit_points.unwrap_or(by_part as u32).max(1), character.hit_points.is_some()),
            stance,
            down_at: None,
            at,
            facing,
            posture,
            recoil: UNAIMED,
            aiming_at: None,
            order: 0,
            progress: Progress::default(),
            burst: Burst::default(),
            act: Act::Wait,
            began_at: 0,
            ready_at: 0,
            recovery_moves: 0,
            dodged_in: None,
            blocked_in: None,
            afflictions: Vec::new(),
            pinned_until: 0,
            spins_until: 0,
            stepped_at: None,
            lock: None,
            boost: 1.0,
            pace: 1.0,
            tally: Tally::default(),
            dice,
        }
    }

    pub(super) fn is_up(&self) -> bool {
        self.down_at.is_none()
    }

    /// Takes on a new stance, with a fresh condition for anything new in it.
    pub(super) fn adopt(&mut self, stance: Arc<Stance>) {
        let known = self.conditions.len();
        self.conditions
            .extend(stance.loadout.possessions().iter().skip(known).map(|thing| Condition::new(&thing.gear)));
        self.stance = stance;
    }

    pub(super) fn weapon_wear(&self) -> u8 {
        self.stance.weapon.map_or(0, |weapon| self.conditions[weapon].wear)
    }

    /// The weight of everything carried, each round included (rule F8).
    pub(super) fn load_g(&self) -> f64 {
        let things = self.stance.loadout.possessions().iter().zip(&self.conditions);
        let carried = things.filter(|(thing, _)| thing.whereabouts != Whereabouts::Gone);
        carried
            .map(|(thing, state)| {
                thing.gear.weight_with_g(state.rounds.saturating_add(state.spare_rounds.unwrap_or(0)))
            })
            // An empty `sum` is a negative zero, which would be shown with its sign.
            .fold(0.0, |load_g, weight_g| load_g + weight_g)
    }

    fn load_share(&self) -> f64 {
        self.load_g() / self.stance.loadout.capacity_g()
    }

    pub(super) fn step_moves(&self, rules: &RuleSet) -> f64 {
        self.stance.step_moves * rules.step_time_factor(self.load_share()) * self.step_multiplier()
    }

    /// How long something takes this fighter. Only the game's load rule slows more than steps.
    pub(super) fn slowed(&self, rules: &RuleSet, moves: u32) -> u32 {
        if !rules.game_load {
            return moves;
        }
        let speed = (100.0 - (25.0 * (self.load_share() - 1.0)).floor().max(0.0)).max(25.0);
        (f64::from(moves) * 100.0 / speed).round() as u32
    }

    /// The radius of the disc that a body shows a shot (rule F1).
    pub(super) fn radius_m(&self, rules: &RuleSet) -> f64 {
        self.stance.loadout.character().size.radius_m() * self.posture.size_factor(rules)
    }

    /// The same, for a shot that is aimed at it and so can be dodged (rule F4).
    pub(super) fn target_radius_m(&self, rules: &RuleSet) -> f64 {
        let moving = match self.act {
            Act::Step { .. } => rules.moving_size_factor(rules.step_time_factor(self.load_share())),
            _ => 1.0,
        };
        let dodging = rules.agility_size_factor(self.stance.loadout.character().dexterity) * moving;
        self.radius_m(rules) * if self.is_revealed() { dodging.max(1.0) } else { dodging }
    }

    pub(super) fn state(&self, rules: &RuleSet, now: u32) -> ActorState {
        let things = self.stance.loadout.possessions().iter().zip(&self.conditions).map(|(thing, state)| ThingState {
            rounds: state.rounds,
            spare_rounds: state.spare_rounds,
            faults: thing
                .gear
                .action()
                .into_iter()
                .flat_map(|action| action.faults_in(state.faults))
                .map(|fault| fault.name.clone())
                .collect(),
            wear: state.wear,
            dirt: state.dirt,
            form: state.form,
        });
        let at = match self.act {
            Act::Step { to } if self.ready_at > self.began_at => {
                let along = f64::from(now.saturating_sub(self.began_at)) / f64::from(self.ready_at - self.began_at);
                self.at.plus(to.minus(self.at).times(along.min(1.0)))
            }
            _ => self.at,
        };
        ActorState {
            loadout: self.stance.loadout.clone(),
            things: things.collect(),
            health: self.health,
            down: !self.is_up(),
            at,
            facing_degrees: Point::default().bearing_degrees(self.facing),
            posture: self.posture,
            target_radius_m: self.target_radius_m(rules),
            recoil: self.recoil,
            load_g: self.load_g(),
            states: self
                .afflictions
                .iter()
                .map(|own| Stacks { state: own.state.name.clone(), stacks: own.stacks, needed: own.state.stacks })
                .collect(),
            pinned: self.pinned_until > now,
            step_moves: self.slowed(rules, self.step_moves(rules).round() as u32),
        }
    }
}
