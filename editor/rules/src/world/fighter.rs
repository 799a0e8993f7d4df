//! One actor's changing state.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::NEVER;
use super::stance::Stance;
use crate::acts::Act;
use crate::acts::heat::Heat;
use crate::acts::melee::Swing;
use crate::acts::pull::Burst;
use crate::definitions::facts::Flag;
use crate::dice::Dice;
use crate::gear::FaultSet;
use crate::handling::UNAIMED;
use crate::hits::states::Afflictions;
use crate::parts::Weapon;
use crate::parts::delivery::tether::Hold;
use crate::parts::payload::next_shot::NextShot;
use crate::parts::secondary::lock_on::Lock;
use crate::{
    ActorId, Character, Command, Denial, DeviceId, Gear, Health, HealthModel, HitLocation, ItemId, Kit, Point, Posture,
    RuleSet, Tally, TeamId, Whereabouts,
};

#[derive(Clone)]
pub(crate) struct Fighter {
    pub(crate) team: TeamId,
    pub(crate) stance: Arc<Stance>,
    /// One for each possession.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) body: Body,
    pub(crate) afflictions: Afflictions,
    pub(crate) schedule: Schedule,
    pub(crate) order: OrderState,
    pub(crate) gunnery: Gunnery,
    /// The tether that has taken hold.
    pub(crate) tether: Option<Hold>,
    /// The melee attack that is under way.
    pub(crate) swing: Option<Swing>,
    pub(crate) tally: Tally,
    pub(crate) dice: Dice,
}

/// The changing state of one possession.
#[derive(Clone, Copy)]
pub(crate) struct Condition {
    pub(crate) rounds: u32,
    pub(crate) spare_rounds: Option<u32>,
    pub(crate) faults: FaultSet,
    pub(crate) wear: u8,
    pub(crate) dirt: u32,
    pub(crate) form: usize,
    /// The quick reloads since the last slow one, for a gun that reloads by cycling.
    pub(crate) quick_cycles: u32,
    pub(crate) heat: Heat,
    /// What is left of the energy that it draws from outside, unless that is endless.
    pub(crate) energy_kj: Option<f64>,
    /// Whether a jam has been cleared since its last round.
    pub(crate) is_just_cleared: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) health: Health,
    pub(crate) down_at: Option<u32>,
    pub(crate) is_removed: bool,
    pub(crate) at: Point,
    /// A unit vector.
    pub(crate) facing: Point,
    pub(crate) posture: Posture,
    pub(crate) pinned_until: u32,
    pub(crate) stepped_at: Option<u32>,
    /// The last turn in which it dodged, and blocked. There is one of each to a turn.
    pub(crate) dodged_in: Option<u32>,
    pub(crate) blocked_in: Option<u32>,
    /// When a double last stepped in for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) replaced_at: Option<u32>,
    /// The last enemy to attack it, and when.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) attacked: Option<(ActorId, u32)>,
}

/// What is under way, from `began_at` until `ready_at`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Schedule {
    pub(crate) act: Act,
    pub(crate) began_at: u32,
    pub(crate) ready_at: u32,
    /// A stun delays any act. This keeps it from being shaken off by cutting a wait short.
    pub(crate) stunned_until: u32,
    pub(crate) interrupt_at: u32,
    /// The time to recover from a missed melee attack, paid before the next act.
    pub(crate) recovery_moves: u32,
}

/// How far along the present order is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct OrderState {
    pub(crate) number: Option<usize>,
    /// What the world carries through by itself.
    pub(crate) command: Option<Box<Command>>,
    pub(crate) pulls: u32,
    pub(crate) attacks: u32,
    /// Whether aiming is done for the next pull.
    pub(crate) has_aimed: bool,
    /// The share of a charge that is held for the next pull, once winding up is done.
    pub(crate) charge: Option<f64>,
    /// Whether rounds have been put in since the last pull.
    pub(crate) has_reloaded: bool,
    /// Whom an overwatch reaction is under way against.
    pub(crate) reacting_to: Option<ActorId>,
}

/// What belongs to the wielder, and so carries over from gun to gun and from order to order.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Gunnery {
    pub(crate) recoil: f64,
    pub(crate) aiming_at: Option<ActorId>,
    /// Present if the aim is on one of that actor's devices, and not on him.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) aimed_device: Option<DeviceId>,
    pub(crate) burst: Option<Burst>,
    /// Until when the barrels of a spin-up trigger still turn.
    pub(crate) spins_until: u32,
    pub(crate) lock: Option<Lock>,
    pub(crate) next_shot: NextShot,
}

impl Condition {
    pub(crate) fn new(gear: &Gear) -> Self {
        // A bow is nocked as part of each shot, so it starts with nothing on the string.
        let usual_rounds = if gear.has(Flag::LoadsToFire) { 0 } else { gear.capacity() };
        Self {
            rounds: gear.kit().loaded_rounds.unwrap_or(usual_rounds).min(gear.capacity()),
            spare_rounds: gear.spare_rounds,
            faults: gear.fault_list().starting,
            wear: gear.starting_wear(),
            dirt: gear.kit().dirt.min(Kit::MOST_DIRT),
            form: 0,
            quick_cycles: 0,
            heat: Heat::default(),
            energy_kj: gear.kit().energy_kj,
            is_just_cleared: false,
        }
    }

    #[inline]
    pub(crate) fn has_energy_for(&self, weapon: &Weapon) -> bool {
        self.energy_kj.is_none_or(|energy_kj| energy_kj >= weapon.figures.firearm().outside_energy_kj)
    }

    /// Whether it has the rounds and the energy for a shot.
    #[inline]
    pub(crate) fn can_feed(&self, weapon: &Weapon) -> bool {
        self.rounds >= weapon.figures.rounds_per_shot() && self.has_energy_for(weapon)
    }
}

impl Body {
    pub(crate) fn new(character: &Character, rules: &RuleSet, at: Point, posture: Posture) -> Self {
        Self {
            health: full_health(character, rules),
            down_at: None,
            is_removed: false,
            at,
            facing: Point::new(1.0, 0.0),
            posture,
            pinned_until: 0,
            stepped_at: None,
            dodged_in: None,
            blocked_in: None,
            replaced_at: None,
            attacked: None,
        }
    }
}

pub(crate) fn full_health(character: &Character, rules: &RuleSet) -> Health {
    let by_part = rules.part_hit_points + rules.hit_points_per_strength * character.strength;
    let is_pooled = character.hit_points.is_some() || rules.health == HealthModel::Pool;
    Health::new(character.hit_points.unwrap_or(by_part as u32).max(1), is_pooled)
}

impl Schedule {
    #[inline]
    pub(crate) fn due_at(&self) -> u32 {
        if self.interrupt_at < self.ready_at && self.act.is_waiting() {
            self.ready_at.min(self.interrupt_at.max(self.stunned_until))
        } else {
            self.ready_at
        }
    }

    pub(crate) fn stun(&mut self, now: u32, moves: u32) {
        self.ready_at = self.ready_at.saturating_add(moves);
        self.stunned_until = self.stunned_until.max(now).saturating_add(moves);
    }
}

impl Fighter {
    pub(crate) fn new(team: TeamId, stance: Arc<Stance>, body: Body, dice: Dice, now: u32) -> Self {
        Self {
            team,
            conditions: stance.loadout.possessions().iter().map(|item| Condition::new(&item.gear)).collect(),
            stance,
            body,
            afflictions: Afflictions::default(),
            schedule: Schedule {
                act: Act::Free,
                began_at: now,
                ready_at: now,
                stunned_until: 0,
                interrupt_at: NEVER,
                recovery_moves: 0,
            },
            order: OrderState::default(),
            gunnery: Gunnery {
                recoil: UNAIMED,
                aiming_at: None,
                aimed_device: None,
                burst: None,
                spins_until: 0,
                lock: None,
                next_shot: NextShot::default(),
            },
            tether: None,
            swing: None,
            tally: Tally::default(),
            dice,
        }
    }

    pub(crate) fn is_up(&self) -> bool {
        self.body.down_at.is_none() && !self.body.is_removed
    }

    pub(crate) fn is_removed(&self) -> bool {
        self.body.is_removed
    }

    /// When it will be done with what keeps it from taking a command, if anything does.
    #[inline]
    pub(crate) fn busy_until(&self, now: u32) -> Option<u32> {
        let schedule = &self.schedule;
        match schedule.act {
            Act::Free if schedule.ready_at <= now && self.gunnery.burst.is_none() && schedule.recovery_moves == 0 => {
                None
            }
            _ if schedule.act.is_waiting() => Some(schedule.stunned_until).filter(|until| *until > now),
            _ => Some(schedule.ready_at),
        }
    }

    /// Takes on a new stance, with a fresh condition for anything new in it.
    pub(crate) fn adopt(&mut self, stance: Arc<Stance>) {
        let new_items = stance.loadout.possessions().iter().skip(self.conditions.len());
        self.conditions.extend(new_items.map(|item| Condition::new(&item.gear)));
        self.stance = stance;
    }

    pub(crate) fn weapon_wear(&self) -> u8 {
        self.stance.active_item.map_or(0, |item_id| self.conditions[item_id].wear)
    }

    /// The gun in the active slot, and its condition.
    #[inline]
    pub(crate) fn held_gun(&self) -> Option<(&Arc<Weapon>, &Condition)> {
        let condition = &self.conditions[self.stance.active_item?];
        Some((self.stance.weapon(condition.wear).ok()?, condition))
    }

    /// The same, or why there is none.
    #[inline]
    pub(crate) fn gun(&self) -> Result<(&Arc<Weapon>, &Condition), Denial> {
        match self.held_gun() {
            Some(gun) => Ok(gun),
            None => Err(self.why_no_usable_gun()),
        }
    }

    /// It is apart from its callers, so that they are small enough to be inlined.
    #[cold]
    fn why_no_usable_gun(&self) -> Denial {
        let denial = match self.held_gun() {
            Some((weapon, _)) => weapon.figures.denial.as_ref(),
            None => self.stance.weapon(0).err(),
        };
        denial.cloned().unwrap_or(Denial::EmptyHand)
    }

    /// The same, if it can be fired as it is held.
    #[inline]
    pub(crate) fn usable_gun(&self) -> Result<(&Arc<Weapon>, &Condition), Denial> {
        match self.held_gun() {
            Some(gun) if gun.0.figures.denial.is_none() => Ok(gun),
            _ => Err(self.why_no_usable_gun()),
        }
    }

    pub(crate) fn lose_aim(&mut self) {
        self.gunnery.recoil = UNAIMED;
        self.order.has_aimed = false;
    }

    /// The weight of everything carried, each round included (rule F8).
    pub(crate) fn load_g(&self) -> f64 {
        let mut load_g = 0.0;
        for (item, condition) in self.stance.loadout.possessions().iter().zip(&self.conditions) {
            if item.whereabouts != Whereabouts::Gone {
                load_g += item.gear.weight_with_g(condition.rounds.saturating_add(condition.spare_rounds.unwrap_or(0)));
            }
        }
        load_g
    }

    fn load_share(&self) -> f64 {
        self.load_g() / self.stance.loadout.capacity_g()
    }

    pub(crate) fn step_moves(&self, rules: &RuleSet) -> f64 {
        self.stance.step_moves
            * rules.step_time_factor(self.load_share())
            * self.afflictions.step_multiplier()
            * self.body.posture.step_time_factor(rules)
    }

    /// How long something takes this fighter. Only the game's load rule slows more than steps.
    pub(crate) fn slowed(&self, rules: &RuleSet, moves: u32) -> u32 {
        let mut speed = self.stance.speed;
        if rules.game_load {
            let percent = (100.0 - (25.0 * (self.load_share() - 1.0)).floor().max(0.0)).max(25.0);
            speed = speed * percent / 100.0;
        }
        if speed == Character::USUAL_SPEED {
            return moves;
        }
        (f64::from(moves) * Character::USUAL_SPEED / speed).round() as u32
    }

    /// How long an act takes this fighter, with load and the pace that an affix has set.
    #[inline]
    pub(super) fn moves_of(&self, rules: &RuleSet, act: &Act, base_moves: u32) -> u32 {
        match act {
            Act::Free | Act::Wait | Act::Recover | Act::Watch(_) => base_moves,
            Act::Change(_) | Act::Round => self.slowed(rules, base_moves),
            // What can repeat takes some time, so that the clock always moves on.
            Act::Aim { .. } | Act::WindUp { .. } | Act::Pull { .. } => {
                self.slowed(rules, self.gunnery.next_shot.paced(base_moves)).max(1)
            }
            _ => self.slowed(rules, base_moves).max(1),
        }
    }

    /// Whether a shot meets a human outline, and not a disc (rule F11).
    #[inline]
    pub(crate) fn has_outline(&self, rules: &RuleSet) -> bool {
        rules.hit_location == HitLocation::Silhouette && !self.stance.loadout.character().is_monster
    }

    /// Notes an enemy's attack, which ends a watch that was meant to end so.
    #[inline]
    pub(crate) fn notice_attack(&mut self, attacker: ActorId, now: u32) {
        self.body.attacked = Some((attacker, now));
        if matches!(self.schedule.act, Act::Watch(sector) if sector.ends_when_attacked) {
            self.schedule.ready_at = self.schedule.ready_at.min(now.max(self.schedule.stunned_until));
        }
    }

    /// The radius of the disc that a body shows a shot (rule F1).
    pub(crate) fn radius_m(&self, rules: &RuleSet) -> f64 {
        self.stance.loadout.character().size.radius_m() * self.body.posture.size_factor(rules)
    }

    /// The same, for a shot that is aimed at it and so can be dodged (rule F4).
    pub(crate) fn target_radius_m(&self, rules: &RuleSet) -> f64 {
        self.radius_to_shot_m(rules, false)
    }

    /// The same, given whether the shot is wide enough for being hard to shoot to be of no help.
    #[inline]
    pub(crate) fn radius_to_shot_m(&self, rules: &RuleSet, is_wide: bool) -> f64 {
        let character = self.stance.loadout.character();
        let size =
            if character.is_hard_to_shoot { rules.formulas().size_to_shot(character, is_wide) } else { character.size };
        let moving = match self.schedule.act {
            Act::Step { .. } => rules.moving_size_factor(rules.step_time_factor(self.load_share())),
            _ => 1.0,
        };
        let dodging = rules.agility_size_factor(character.dexterity) * moving;
        size.radius_m()
            * self.body.posture.size_factor(rules)
            * if self.afflictions.is_revealed() { dodging.max(1.0) } else { dodging }
    }
}

impl Index<ItemId> for Vec<Condition> {
    type Output = Condition;

    fn index(&self, id: ItemId) -> &Condition {
        &self.as_slice()[id.index()]
    }
}

impl IndexMut<ItemId> for Vec<Condition> {
    fn index_mut(&mut self, id: ItemId) -> &mut Condition {
        &mut self.as_mut_slice()[id.index()]
    }
}
