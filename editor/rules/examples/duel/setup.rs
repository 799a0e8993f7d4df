//! The two duellists: their weapons, and the opponent's mind.

use std::sync::Arc;

use proofhouse_rules::{
    Actor, ActorId, ActorView, AimLevel, Bundle, Change, Character, Command, Controller, Denial, Engage, Fight, Firing,
    Item, Kit, Loadout, MOVES_PER_SECOND, Point, Posture, Progress, Terrain, Trial, World,
};
use serde::{Deserialize, Serialize};

use crate::words;

pub const PLAYER_NAME: &str = "You";
const OPPONENT_NAME: &str = "Your opponent";
const CHARACTER_ID: &str = "duel_example_duellist";
const DISTANCE_M: f64 = 14.0;

/// Fights as [`Engage`] does, and draws its other weapon when the first is of no more use.
#[derive(Serialize, Deserialize)]
pub struct Opponent {
    engage: Engage,
    has_swapped: bool,
}

impl Opponent {
    fn new() -> Self {
        let mut firing = Firing::default();
        firing.aim = AimLevel::Precise;
        Self { engage: Engage::new(None, &firing), has_swapped: false }
    }
}

impl Controller for Opponent {
    fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
        match self.engage.act(world, actor) {
            Err(_) if !self.has_swapped => {
                self.has_swapped = true;
                world.command(actor, &Command::Change(Change::Swap))
            }
            Err(_) => world.command(actor, &Command::Wait { moves: MOVES_PER_SECOND }),
            progress => progress,
        }
    }
}

/// `weapon_ids` are the player's and the opponent's, if given. The opponent's is otherwise the same as the player's.
pub fn new_fight(bundle: &Bundle, weapon_ids: &[String], seed: u64) -> Result<Fight<Opponent>, String> {
    let player_weapon_id = weapon_ids.first().or_else(|| default_gun_id(bundle));
    let player_weapon_id = player_weapon_id.ok_or("The bundle has no gun fit for a duel. Name a weapon by its id.")?;
    let opponent_weapon_id = weapon_ids.get(1).unwrap_or(player_weapon_id);
    let player = duellist(bundle, PLAYER_NAME, player_weapon_id, 0.0)?;
    let mut opponent = duellist(bundle, OPPONENT_NAME, opponent_weapon_id, DISTANCE_M)?;
    // This makes up for the player's going first whenever both are ready at once.
    opponent.posture = Posture::Crouched;

    let world = World::new(bundle.catalog.clone(), &bundle.rules, Terrain::default(), Trial::new(seed, 0));
    let mut fight = Fight::new(world);
    fight.spawn(&player, None).map_err(|error| error.to_string())?;
    fight.spawn(&opponent, Some(Opponent::new())).map_err(|error| error.to_string())?;
    Ok(fight)
}

/// The player and the opponent.
pub fn duellists(world: &World) -> Result<(ActorView<'_>, ActorView<'_>), String> {
    let duellists = world.actor_named(PLAYER_NAME).zip(world.actor_named(OPPONENT_NAME));
    duellists.ok_or_else(|| "That fight is not a duel.".into())
}

/// Both sides are this character, who is tough enough for a duel to last several shots.
fn character() -> Character {
    let mut character = Character::default();
    character.skill = 4.0;
    character.hit_points = Some(120);
    character
}

/// An actor names its character by id, so the game's own must be in the catalog.
pub fn add_character(bundle: &mut Bundle) {
    Arc::make_mut(&mut bundle.catalog).characters.insert(CHARACTER_ID.into(), character().into());
}

fn duellist(bundle: &Bundle, name: &str, weapon_id: &str, x_m: f64) -> Result<Actor, String> {
    let loadout = holding(bundle, weapon_id).map_err(|denial| words::denial(&denial))?;
    if loadout.active_item().is_none() {
        return Err(format!("The item \"{weapon_id}\" cannot be held as a weapon."));
    }
    let mut actor = Actor::new(name, name, Point::new(x_m, 0.0));
    actor.character = Some(CHARACTER_ID.into());
    actor.holds.push(Kit::new(weapon_id));
    if let Some(melee_weapon_id) = melee_weapon_id(bundle).filter(|id| *id != weapon_id) {
        actor.second_set.push(Kit::new(melee_weapon_id));
    }
    Ok(actor)
}

fn holding(bundle: &Bundle, item_id: &str) -> Result<Loadout, Denial> {
    let mut loadout = Loadout::new(&bundle.catalog, &bundle.rules, &character());
    loadout.change(&bundle.catalog, &Change::Take(Kit::new(item_id)))?;
    Ok(loadout)
}

/// The lightest gun that reaches the opponent. Those with a choice of single shots and bursts come first.
fn default_gun_id(bundle: &Bundle) -> Option<&String> {
    let is_usable = |item: &Item| {
        let figures = holding(bundle, &item.id).and_then(|loadout| loadout.gun_figures());
        figures.is_ok_and(|gun| gun.denial.is_none() && gun.range_m.value() >= DISTANCE_M && gun.damage.value() > 0.0)
    };
    let lacks_modes = |item: &Item| item.gun.as_ref().is_none_or(|gun| gun.modes.len() < 2);
    let guns = bundle.catalog.items.values().filter(|item| item.gun.is_some() && is_usable(item));
    guns.min_by_key(|item| (lacks_modes(item), item.weight_g as u64)).map(|item| &item.id)
}

/// The melee weapon that does the most damage for its time.
fn melee_weapon_id(bundle: &Bundle) -> Option<&String> {
    let damage_per_move = |item: &Item| {
        let melee = holding(bundle, &item.id).ok()?.melee_figures(None).ok()?;
        let damage: f64 = item.melee_damage.iter().map(|damage| damage.amount).sum();
        melee.denial.is_none().then(|| damage / melee.moves.value())
    };
    let weapons = bundle.catalog.items.values().filter(|item| item.gun.is_none() && !item.melee_damage.is_empty());
    let rated = weapons.filter_map(|item| Some((&item.id, damage_per_move(item)?)));
    rated.max_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(id, _)| id)
}
