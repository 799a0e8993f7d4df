//! A world's state without its definitions: what a save holds, and what carries over to edited content.
//!
//! Whatever was worked out from definitions is stored as the recipe for it: a loadout as its kits, and a shot's gun as
//! the loadout that it was fired from. These types are a stored format. A new field needs `#[serde(default)]`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agents::{Activity, Agent, Agents, Scheduled};
use super::fighter::{Body, Condition, Fighter, Gunnery, OrderState, Schedule};
use super::ledger::{EntryId, Ledger};
use super::result::Decision;
use super::roster::{Double, Profile, Roster};
use super::stance::Stance;
use super::{Tally, World};
use crate::acts::heat::Heat;
use crate::acts::melee::Swing;
use crate::dice::Dice;
use crate::hits::shot::Shot;
use crate::hits::states::SavedAffliction;
use crate::loadout::SavedLoadout;
use crate::parts::Weapon;
use crate::parts::delivery::tether::Hold;
use crate::{ActorId, Catalog, DeviceId, Gear, ItemId, KitProblem, Point, RuleSet, TeamId, Terrain, Trial};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedWorld {
    terrain: Terrain,
    seed: u64,
    trial_number: u64,
    now: u32,
    teams: Vec<String>,
    actors: Vec<SavedActor>,
    /// The guns that the shots below were fired from.
    weapons: Vec<SavedWeapon>,
    agents: Vec<Scheduled<SavedShot>>,
    ledger: Ledger,
    is_win_reported: bool,
    #[serde(default)]
    decision: Option<Decision>,
    #[serde(default)]
    devices_placed: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedActor {
    name: String,
    team: TeamId,
    dice_key: u64,
    double: Option<(SavedLoadout, Point)>,
    loadout: SavedLoadout,
    conditions: Vec<SavedCondition>,
    body: Body,
    afflictions: Vec<SavedAffliction>,
    schedule: Schedule,
    order: OrderState,
    gunnery: Gunnery,
    tether: Option<Hold<SavedShot>>,
    swing: Option<SavedSwing>,
    tally: Tally,
    dice: Dice,
}

#[derive(Serialize, Deserialize)]
struct SavedCondition {
    rounds: u32,
    spare_rounds: Option<u32>,
    fault_ids: Vec<String>,
    wear: u8,
    dirt: u32,
    form: usize,
    quick_cycles: u32,
    #[serde(default)]
    heat: Heat,
    #[serde(default)]
    energy_kj: Option<f64>,
    #[serde(default)]
    is_just_cleared: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedSwing {
    loadout: SavedLoadout,
    technique: Option<String>,
    wear: u8,
}

#[derive(Serialize, Deserialize)]
struct SavedWeapon {
    loadout: SavedLoadout,
    wear: u8,
    /// Present if it only stands in for this melee weapon or shield.
    #[serde(default)]
    stands_in_for: Option<ItemId>,
}

#[derive(Serialize, Deserialize)]
struct SavedShot {
    shooter: ActorId,
    target: ActorId,
    /// Its place in the world's `weapons`.
    weapon: usize,
    form: usize,
    power: f64,
    lineage: u16,
    entry: Option<EntryId>,
    #[serde(default)]
    damage_roll: Option<f64>,
    #[serde(default)]
    device: Option<DeviceId>,
}

impl World {
    /// The same fight on other definitions or rules, as after an edit or a patch. Everyone keeps their place, wounds
    /// and ammunition, and acts under way keep their time. Characters stay as they were when they were spawned.
    /// Events not yet taken are left behind.
    ///
    /// # Errors
    /// If somebody's gear can no longer be put together.
    pub fn with_content(&self, catalog: Arc<Catalog>, rules: &RuleSet) -> Result<Self, KitProblem> {
        let mut world = SavedWorld::of(self).restore(catalog, rules)?;
        world.record_events(self.log.is_recording());
        Ok(world)
    }
}

impl SavedWorld {
    pub(crate) fn of(world: &World) -> Self {
        let mut weapons = WeaponList::default();
        let fighters = world.fighters.iter().zip(&world.roster.profiles);
        let actors = fighters.map(|(fighter, profile)| SavedActor::of(fighter, profile, &mut weapons)).collect();
        let mut agents = Vec::new();
        for Scheduled { due_at, agent } in &world.agents.0 {
            let agent = match agent {
                Agent::Shot(shot, activity) => Agent::Shot(weapons.save_shot(shot), activity.clone()),
                Agent::States(actor) => Agent::States(*actor),
                Agent::Growth(actor, gun) => Agent::Growth(*actor, *gun),
            };
            agents.push(Scheduled { due_at: *due_at, agent });
        }
        let saved_weapon = |weapon: &Arc<Weapon>| SavedWeapon {
            loadout: weapon.loadout.to_saved(),
            wear: weapon.wear,
            stands_in_for: weapon.is_stand_in.then(|| weapon.item_id()),
        };
        Self {
            terrain: world.terrain().clone(),
            seed: world.trial.seed,
            trial_number: world.trial.number,
            now: world.now,
            teams: world.roster.teams.clone(),
            actors,
            weapons: weapons.0.iter().map(saved_weapon).collect(),
            agents,
            ledger: world.ledger.clone(),
            is_win_reported: world.standings.is_reported,
            decision: world.standings.decision,
            devices_placed: world.devices_placed,
        }
    }

    pub(crate) fn restore(self, catalog: Arc<Catalog>, rules: &RuleSet) -> Result<World, KitProblem> {
        let mut world = World::new(Arc::clone(&catalog), rules, self.terrain, Trial::new(self.seed, self.trial_number));
        let mut content = Content { catalog: &catalog, rules, weapons: Vec::new() };
        for saved in &self.weapons {
            let stance = content.stance(&saved.loadout)?;
            let weapon = match saved.stands_in_for {
                Some(item_id) => stance.stand_in(item_id).cloned(),
                None => stance.weapon(saved.wear).ok().cloned(),
            };
            content.weapons.push(weapon);
        }
        let mut roster = Roster::of_teams(self.teams);
        for saved in self.actors {
            let (fighter, profile) = saved.restore(&content)?;
            if fighter.is_up() {
                world.standing.push(ActorId(world.fighters.len()));
            }
            world.fighters.push(fighter);
            roster.add(profile);
        }
        world.roster = Arc::new(roster);
        world.agents = Agents(self.agents.into_iter().filter_map(|scheduled| content.agent(scheduled)).collect());
        world.ledger = self.ledger;
        world.now = self.now;
        world.devices_placed = self.devices_placed;
        number_devices(&mut world);
        world.standings.decision = self.decision;
        world.standings.is_reported = self.is_win_reported;
        world.count_teams();
        world.decide();
        Ok(world)
    }
}

/// A save that has no ids for its devices is read with the same one for all.
fn number_devices(world: &mut World) {
    for scheduled in &mut world.agents.0 {
        if let Agent::Shot(_, Activity::Device(placed)) = &mut scheduled.agent
            && placed.id == DeviceId::default()
        {
            world.devices_placed += 1;
            placed.id = DeviceId(world.devices_placed);
        }
    }
}

impl SavedActor {
    fn of(fighter: &Fighter, profile: &Profile, weapons: &mut WeaponList) -> Self {
        let items = fighter.stance.loadout.possessions().iter().zip(&fighter.conditions);
        Self {
            name: profile.name.clone(),
            team: fighter.team,
            dice_key: profile.dice_key,
            double: profile.double.as_ref().map(|double| (double.stance.loadout.to_saved(), double.at)),
            loadout: fighter.stance.loadout.to_saved(),
            conditions: items.map(|(item, condition)| SavedCondition::of(condition, &item.gear)).collect(),
            body: fighter.body,
            afflictions: fighter.afflictions.to_saved(),
            schedule: fighter.schedule.clone(),
            order: fighter.order.clone(),
            gunnery: fighter.gunnery,
            tether: fighter.tether.as_ref().map(|hold| hold.with_shot(weapons.save_shot(&hold.shot))),
            swing: fighter.swing.as_ref().map(|swing| SavedSwing {
                loadout: swing.stance.loadout.to_saved(),
                technique: swing.melee.technique.as_ref().map(|technique| technique.id.clone()),
                wear: swing.wear,
            }),
            tally: fighter.tally,
            dice: fighter.dice.clone(),
        }
    }

    fn restore(self, content: &Content<'_>) -> Result<(Fighter, Profile), KitProblem> {
        let stance = content.stance(&self.loadout)?;
        let items = stance.loadout.possessions().iter().zip(&self.conditions);
        let conditions = items.map(|(item, condition)| condition.restore(&item.gear)).collect();
        let double = match &self.double {
            Some((loadout, at)) => Some(Double { stance: content.stance(loadout)?, at: *at }),
            None => None,
        };
        let swing = match &self.swing {
            Some(swing) => Swing::new(content.stance(&swing.loadout)?, swing.technique.as_deref(), swing.wear).ok(),
            None => None,
        };
        let fighter = Fighter {
            team: self.team,
            stance,
            conditions,
            body: self.body,
            afflictions: SavedAffliction::restore_all(self.afflictions, content.catalog),
            schedule: self.schedule,
            order: self.order,
            gunnery: self.gunnery,
            tether: self.tether.and_then(|hold| Some(hold.with_shot(content.shot(&hold.shot)?))),
            swing,
            tally: self.tally,
            dice: self.dice,
        };
        Ok((fighter, Profile { name: self.name, dice_key: self.dice_key, double }))
    }
}

impl SavedCondition {
    fn of(condition: &Condition, gear: &Gear) -> Self {
        Self {
            rounds: condition.rounds,
            spare_rounds: condition.spare_rounds,
            fault_ids: gear.fault_list().ids(condition.faults),
            wear: condition.wear,
            dirt: condition.dirt,
            form: condition.form,
            quick_cycles: condition.quick_cycles,
            heat: condition.heat,
            energy_kj: condition.energy_kj,
            is_just_cleared: condition.is_just_cleared,
        }
    }

    /// An edit may have left the gun with less room, fewer forms or other faults.
    fn restore(&self, gear: &Gear) -> Condition {
        Condition {
            rounds: self.rounds.min(gear.capacity()),
            spare_rounds: self.spare_rounds,
            faults: gear.fault_list().set_of(&self.fault_ids),
            wear: self.wear,
            dirt: self.dirt,
            form: self.form.min(gear.forms().len().saturating_sub(1)),
            quick_cycles: self.quick_cycles,
            heat: self.heat,
            energy_kj: self.energy_kj,
            is_just_cleared: self.is_just_cleared,
        }
    }
}

/// The guns that shots have been fired from, each once.
#[derive(Default)]
struct WeaponList(Vec<Arc<Weapon>>);

impl WeaponList {
    fn save_shot(&mut self, shot: &Shot) -> SavedShot {
        let weapon = self.0.iter().position(|weapon| Arc::ptr_eq(weapon, &shot.weapon)).unwrap_or_else(|| {
            self.0.push(Arc::clone(&shot.weapon));
            self.0.len() - 1
        });
        let Shot { shooter, target, form, power, lineage, entry, damage_roll, device, .. } = *shot;
        SavedShot { shooter, target, weapon, form, power, lineage, entry, damage_roll, device }
    }
}

/// What recipes are worked out from.
struct Content<'a> {
    catalog: &'a Catalog,
    rules: &'a RuleSet,
    /// None for an item that is no longer a gun. Its shots are dropped.
    weapons: Vec<Option<Arc<Weapon>>>,
}

impl Content<'_> {
    fn stance(&self, loadout: &SavedLoadout) -> Result<Arc<Stance>, KitProblem> {
        loadout.restore(self.catalog, self.rules).map(Stance::new)
    }

    fn shot(&self, saved: &SavedShot) -> Option<Shot> {
        let weapon = self.weapons.get(saved.weapon)?.clone()?;
        let form = saved.form.min(weapon.forms.len() - 1);
        let SavedShot { shooter, target, power, lineage, entry, damage_roll, device, .. } = *saved;
        Some(Shot { shooter, target, weapon, form, power, lineage, entry, damage_roll, device })
    }

    fn agent(&self, scheduled: Scheduled<SavedShot>) -> Option<Scheduled> {
        let agent = match scheduled.agent {
            Agent::Shot(shot, activity) => Agent::Shot(self.shot(&shot)?, activity),
            Agent::States(actor) => Agent::States(actor),
            Agent::Growth(actor, gun) => Agent::Growth(actor, gun),
        };
        Some(Scheduled { due_at: scheduled.due_at, agent })
    }
}
