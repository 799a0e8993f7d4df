//! Who is in the world: spawning and removing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::fighter::{Body, Fighter};
use super::stance::Stance;
use super::{NEVER, World};
use crate::acts::Act;
use crate::dice::{Dice, name_key};
use crate::{Actor, ActorId, Catalog, Change, Character, Denial, Loadout, Point, RuleSet, SetupError, TeamId, Trial};

/// What stays the same about each actor. Trials of one scenario share it.
#[derive(Clone, Default)]
pub(crate) struct Roster {
    pub(super) teams: Vec<String>,
    /// By actor id.
    pub(super) profiles: Vec<Profile>,
    ids_by_name: BTreeMap<String, ActorId>,
    /// The latest outfits, each with the stance that it came to. Actors who are alike share the figures that it keeps.
    outfits: VecDeque<(Actor, Arc<Stance>)>,
}

const MOST_OUTFITS_KEPT: usize = 32;

#[derive(Clone)]
pub(super) struct Profile {
    pub(super) name: String,
    /// What this actor's dice are seeded with, besides the trial.
    pub(super) dice_key: u64,
    pub(super) double: Option<Double>,
}

/// Who steps in when a practice target goes down.
#[derive(Clone)]
pub(crate) struct Double {
    pub(crate) stance: Arc<Stance>,
    pub(crate) at: Point,
}

impl Roster {
    pub(super) fn of_teams(teams: Vec<String>) -> Self {
        Self { teams, ..Self::default() }
    }

    pub(super) fn latest_named(&self, name: &str) -> Option<ActorId> {
        self.ids_by_name.get(name).copied()
    }

    pub(crate) fn double_of(&self, actor: ActorId) -> Option<&Double> {
        self.profiles[actor.index()].double.as_ref()
    }

    pub(super) fn add(&mut self, profile: Profile) {
        self.ids_by_name.insert(profile.name.clone(), ActorId(self.profiles.len()));
        self.profiles.push(profile);
    }

    fn team_named(&mut self, name: &str) -> TeamId {
        if let Some(index) = self.teams.iter().position(|team| team == name) {
            return TeamId(index);
        }
        self.teams.push(name.to_owned());
        TeamId(self.teams.len() - 1)
    }
}

impl World {
    /// Adds an actor, who needs an order at once. Its `orders` are not read: give them to a
    /// [`Script`](crate::Script). Gear that it cannot take is left out, and reported as an event.
    ///
    /// # Errors
    /// If its character or loadout is unknown, its place is not a number, or an actor of that name is there already.
    pub fn spawn(&mut self, actor: &Actor) -> Result<ActorId, SetupError> {
        let id = self.add_actor(actor)?;
        self.fighters.update_crowd();
        self.face_first_way(id, actor);
        Ok(id)
    }

    /// Adds several actors at once, so that each can start facing an enemy who comes later in the list.
    ///
    /// # Errors
    /// As for [`World::spawn`]. Nobody is added then.
    pub fn spawn_all(&mut self, actors: &[Actor]) -> Result<Vec<ActorId>, SetupError> {
        let mut world = self.clone();
        let ids: Vec<_> = actors.iter().map(|actor| world.add_actor(actor)).collect::<Result<_, _>>()?;
        for (id, actor) in ids.iter().zip(actors) {
            world.fighters.update_crowd();
            world.face_first_way(*id, actor);
        }
        *self = world;
        Ok(ids)
    }

    /// Takes an actor out, standing or down. Its shots, hazards and devices stay, and its name is free again.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn remove(&mut self, actor: ActorId) -> Result<(), Denial> {
        self.actor(actor)?;
        self.fighters[actor].body.is_removed = true;
        self.take_out_of_action(actor);
        self.decide();
        Ok(())
    }

    /// Ends whatever someone who is down or removed was doing.
    pub(crate) fn take_out_of_action(&mut self, actor: ActorId) {
        let fighter = &mut self.fighters[actor];
        fighter.schedule.act = Act::Free;
        fighter.schedule.ready_at = NEVER;
        fighter.tether = None;
        fighter.swing = None;
        self.standing.retain(|id| *id != actor);
        self.count_teams();
    }

    /// Gives everyone the dice of another trial.
    pub(crate) fn reseed(&mut self, trial: Trial) {
        self.trial = trial;
        for (fighter, profile) in self.fighters.iter_mut().zip(&self.roster.profiles) {
            fighter.dice = Dice::new(trial, profile.dice_key);
        }
    }

    fn add_actor(&mut self, actor: &Actor) -> Result<ActorId, SetupError> {
        if self.actor_named(&actor.name).is_some() {
            return Err(SetupError::SameName(actor.name.clone()));
        }
        if !actor.at.is_finite() || actor.facing_degrees.is_some_and(|degrees| !degrees.is_finite()) {
            return Err(SetupError::NotAPlace(actor.name.clone()));
        }
        let (stance, denials) = self.starting_stance(actor)?;
        let id = ActorId(self.fighters.len());
        let body = Body::new(stance.loadout.character(), self.rules(), actor.at, actor.posture);
        let roster = Arc::make_mut(&mut self.roster);
        // Someone who takes over the name of a removed actor must not roll that one's dice again.
        let reuse_key = if roster.latest_named(&actor.name).is_some() { id.index() as u64 } else { 0 };
        let dice_key = name_key(&actor.name) ^ reuse_key;
        let double = actor.replaced_when_down.then(|| Double { stance: Arc::clone(&stance), at: actor.at });
        roster.add(Profile { name: actor.name.clone(), dice_key, double });
        let team = roster.team_named(&actor.team);
        self.fighters.push(Fighter::new(team, stance, body, Dice::new(self.trial, dice_key), self.now));
        self.standing.push(id);
        self.count_newcomer(team);
        for denial in denials {
            self.deny(id, denial);
        }
        self.log.close_act();
        Ok(id)
    }

    fn starting_stance(&mut self, actor: &Actor) -> Result<(Arc<Stance>, Vec<Denial>), SetupError> {
        let outfit = Actor {
            name: String::new(),
            team: String::new(),
            at: Point::default(),
            facing_degrees: None,
            orders: Vec::new(),
            ..actor.clone()
        };
        if let Some((_, stance)) = self.roster.outfits.iter().find(|(known, _)| *known == outfit) {
            return Ok((Arc::clone(stance), Vec::new()));
        }
        let (loadout, denials) = starting_loadout(self.catalog(), self.rules(), actor)?;
        let stance = Stance::new(loadout);
        if denials.is_empty() {
            let outfits = &mut Arc::make_mut(&mut self.roster).outfits;
            outfits.push_front((outfit, Arc::clone(&stance)));
            outfits.truncate(MOST_OUTFITS_KEPT);
        }
        Ok((stance, denials))
    }

    fn face_first_way(&mut self, id: ActorId, actor: &Actor) {
        self.fighters[id].body.facing = match actor.facing_degrees {
            Some(degrees) => Point::heading(degrees),
            None => actor.at.towards(self.place_of(self.nearest_enemy(id, |_| true).unwrap_or(id))),
        };
    }
}

/// With the denials of whatever had to be left off.
fn starting_loadout(catalog: &Catalog, rules: &RuleSet, actor: &Actor) -> Result<(Loadout, Vec<Denial>), SetupError> {
    let sets = match &actor.loadout {
        Some(id) => Arc::clone(catalog.loadouts.get(id).ok_or_else(|| SetupError::unknown("loadout", id))?),
        None => Arc::default(),
    };
    let mut loadout = Loadout::new(catalog, rules, &character_of(catalog, actor)?);
    let mut denials = loadout.equip(catalog, &[&sets.holds[..], &actor.holds].concat());
    denials.extend(actor.worn_kits.iter().filter_map(|kit| loadout.put_on(catalog, kit).err()));
    let holsters = sets.second_set.iter().chain(&actor.second_set).cloned().map(Change::Holster);
    let changes = holsters.chain(actor.setup.iter().cloned());
    denials.extend(changes.filter_map(|change| loadout.set_up(catalog, &change).err()));
    Ok((loadout, denials))
}

fn character_of(catalog: &Catalog, actor: &Actor) -> Result<Character, SetupError> {
    let mut character = match &actor.character {
        Some(id) => Character::clone(catalog.characters.get(id).ok_or_else(|| SetupError::unknown("character", id))?),
        None => Character::default(),
    };
    character.strength = actor.strength.unwrap_or(character.strength);
    character.dexterity = actor.dexterity.unwrap_or(character.dexterity);
    character.perception = actor.perception.unwrap_or(character.perception);
    character.reflexes = actor.reflexes.unwrap_or(character.reflexes);
    character.skill = actor.skill.unwrap_or(character.skill);
    character.ambidextrous = actor.ambidextrous.unwrap_or(character.ambidextrous);
    character.wears.extend(actor.wears.iter().cloned());
    Ok(character)
}
