//! The characters and the gun that the arena adds to a catalog. No record can have their ids.

use proofhouse_project::cast;
use proofhouse_rules::DamageType::{self, Acid, Bash, Bullet, Cold, Cut, Electric, Heat, Stab};
use proofhouse_rules::{Catalog, Character, Damage, Item};

/// He cannot be put down.
pub(super) const DUMMY: &str = " dummy";
pub(super) const ARMOURED: &str = " armoured";
/// He lasts long enough for a state to matter, and has some armour and dodging for it to take away.
pub(super) const TOUGH: &str = " tough";
/// It deals every type of damage, so that it makes use of any state.
pub(super) const ALLYS_GUN: &str = " ally's gun";

const DAMAGE_TYPES: [DamageType; 8] = [Bash, Cut, Stab, Bullet, Acid, Heat, Cold, Electric];

pub(super) fn added_to(catalog: &Catalog) -> Catalog {
    let bare = catalog.characters.get(cast::TARGET).map(|bare| Character::clone(bare)).unwrap_or_default();
    let with_armour = |points: f64| {
        let mut character = bare.clone();
        character.natural_armor = DAMAGE_TYPES.map(|kind| (kind, points)).into();
        character
    };
    let mut dummy = bare.clone();
    dummy.hit_points = Some(u32::MAX);
    let mut tough = with_armour(2.0);
    tough.hit_points = Some(400);
    tough.dexterity = 16.0;

    let mut catalog = catalog.clone();
    let characters = [(DUMMY, dummy), (ARMOURED, with_armour(16.0)), (TOUGH, tough)];
    catalog.characters.extend(characters.map(|(id, character)| (id.into(), character.into())));
    let allys_gun = catalog.items.get(cast::THREATS[3]).map(|pistol| with_every_damage_type(pistol));
    catalog.items.extend(allys_gun.map(|gun| (ALLYS_GUN.into(), gun.into())));
    catalog
}

fn with_every_damage_type(pistol: &Item) -> Item {
    let part = |kind| {
        let mut part = Damage::default();
        part.kind = kind;
        part.amount = 5.0;
        part
    };
    let mut item = pistol.clone();
    item.id = ALLYS_GUN.into();
    if let Some(gun) = &mut item.gun {
        gun.damage = DAMAGE_TYPES.map(part).into();
    }
    item
}
