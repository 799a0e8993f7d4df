//! What the game does and the rules leave out, by the figure that it would change.

use proofhouse_project::{MonsterOmissions, Project, has_later_formulas, in_words};
use proofhouse_rules::{Gear, Item, Kit, RuleSet};

use crate::{Aspect, Bench};

/// Effects that every family of formulas reads, and those that only the later one does.
const EFFECTS_READ: [&str; 3] = ["BLACKPOWDER", "NO_DAMAGE_SCALING", "RECYCLED"];
const LATER_EFFECTS_READ: [&str; 4] = ["MATCHHEAD", "NON_FOULING", "SHOT", "WIDE"];
/// Effects that change nothing about what a shot does to a body.
const IDLE_EFFECTS: [&str; 14] = [
    "COOKOFF",
    "DRAW_AS_LINE",
    "HEAVY_HIT",
    "JET",
    "LASER",
    "MUZZLE_SMOKE",
    "NEVER_MISFIRES",
    "NOGIB",
    "NO_EMBED",
    "NO_ITEM_DAMAGE",
    "NO_PENETRATE_OBSTACLES",
    "NPC_AVOID",
    "SPECIAL_COOKOFF",
    "TRAIL",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omission {
    /// The figure that it would change.
    pub aspect: Aspect,
    /// In a few words, in lower case.
    pub what: String,
    /// Whether it is something about this item or monster, and not true of all.
    pub is_particular: bool,
}

#[derive(Default)]
struct OmissionList(Vec<Omission>);

impl OmissionList {
    fn add_if(&mut self, applies: bool, aspect: Aspect, what: impl Into<String>) {
        if applies {
            self.0.push(Omission { aspect, what: what.into(), is_particular: true });
        }
    }

    fn add_for_all(&mut self, aspect: Aspect, what: &str) {
        self.0.push(Omission { aspect, what: what.into(), is_particular: false });
    }
}

pub fn gun_omissions(bench: &Bench, gear: &Gear) -> Vec<Omission> {
    let mut list = OmissionList::default();
    let Some(gun) = &gear.item().gun else { return list.0 };
    let is_later = has_later_formulas(&bench.rules);
    let ammo = gear.round().and_then(|round| round.ammo.as_ref());
    let gun_mods = || gear.mods().filter_map(|fitted| fitted.gun_mod.as_ref());
    let any_mod_has = |flag: &str| gear.mods().any(|fitted| fitted.has_flag(flag));

    let mut effects = gun.effects.clone();
    effects.extend(
        ammo.iter().flat_map(|ammo| &ammo.effects).chain(gun_mods().flat_map(|gun_mod| &gun_mod.effects)).cloned(),
    );
    for effect in effects.iter().map(String::as_str) {
        let is_read_later = LATER_EFFECTS_READ.contains(&effect) || bench.catalog.explosions.contains_key(effect);
        let is_left_out =
            !(EFFECTS_READ.contains(&effect) || IDLE_EFFECTS.contains(&effect) || is_later && is_read_later);
        list.add_if(is_left_out, Aspect::ShotDamage, format!("the effect {}", in_words(effect).to_lowercase()));
    }
    if is_later {
        let explodes = effects.iter().any(|effect| bench.catalog.explosions.contains_key(effect));
        list.add_if(explodes, Aspect::Explosion, "fire, smoke, and bodies that screen others from fragments");
        list.add_if(any_mod_has("LASER_SIGHT"), Aspect::Aiming, "a laser dot that fades with daylight and distance");
        list.add_if(gun.energy_kj > 0.0 && gear.ammo_types().is_empty(), Aspect::Energy, "running out of power");
        list.add_for_all(Aspect::Aiming, "cramped places, and targets too small for a fast sight");
        list.add_for_all(Aspect::Stoppages, "a lack of oil, damaged magazines, and faults that make it cycle badly");
    } else {
        let has_barrel = gun.barrel_length_mm > 0.0 || gun_mods().any(|gun_mod| gun_mod.barrel_length_mm > 0.0);
        let has_table = ammo.is_some_and(|ammo| !ammo.damage_by_barrel.is_empty());
        list.add_if(has_barrel && has_table, Aspect::ShotDamage, "barrel length");
        list.add_if(
            gun_mods().any(|gun_mod| gun_mod.field_of_view.is_some()),
            Aspect::Aiming,
            "a sight's field of view",
        );
        list.add_if(gun.energy_kj > 0.0, Aspect::TimeToKill, "energy use");
        list.add_if(gun.overheating.is_some(), Aspect::TimeToKill, "overheating");
    }
    let braces = if is_later { "resting the bipod on anything but the ground" } else { "resting the bipod" };
    list.add_if(any_mod_has("BIPOD"), Aspect::Recoil, braces);
    list.add_if(any_mod_has("CONSUMABLE"), Aspect::Dispersion, "a mod that wears out");
    list.add_if(gear.mods().any(|fitted| fitted.gun.is_some()), Aspect::TimeToKill, "the fitted second gun");
    list.add_if(gear.item().has_flag("NO_RELOAD"), Aspect::Reloading, "that it cannot be reloaded");
    list.add_if(gear.item().has_flag("BACKBLAST"), Aspect::ShotDamage, "backblast");
    list.add_for_all(Aspect::Reloading, "fetching ammo from a pocket");
    list.add_for_all(Aspect::TimeToKill, "stamina, pain, bleeding, and wounds that hinder a limb");
    list.0
}

pub fn melee_omissions(bench: &Bench, item: &Item) -> Vec<Omission> {
    let mut list = OmissionList::default();
    let techniques = item.techniques.iter().filter_map(|id| bench.catalog.techniques.get(id));
    let names: Vec<_> =
        techniques.filter(|technique| !technique.passive).map(|technique| technique.name.as_str()).collect();
    let unchosen = format!("techniques that the game picks by itself ({})", names.join(", "));
    // Under Proofhouse's own rules the designer picks the technique.
    list.add_if(!names.is_empty() && bench.rules.game_hit_grades, Aspect::DamagePerSecond, unchosen);
    list.add_if(item.has_flag("REACH_ATTACK"), Aspect::TimeToKill, "attacks from further than arm's length");
    list.add_if(item.gun.is_some(), Aspect::MeleeDamage, "what a bayonet or another mod adds");
    let left_out =
        if bench.rules.weapon_wear { "the game's faults of a blade" } else { "wear and faults of the weapon" };
    if bench.rules.game_hit_grades || !bench.rules.weapon_wear {
        list.add_for_all(Aspect::MeleeDamage, left_out);
    }
    list.add_for_all(Aspect::AttackTime, "stamina, and weapon proficiencies");
    list.add_for_all(Aspect::TimeToKill, "pain, bleeding, fighting styles, and wounds that hinder a limb");
    list.0
}

/// Of a shield or a piece of armour.
pub fn worn_omissions(project: &Project, rules: &RuleSet, item: &Item) -> Vec<Omission> {
    let mut list = OmissionList::default();
    let record = project.find(proofhouse_project::Kind::Item, &item.id).map(|(_, record)| record);
    let mut pockets =
        record.and_then(|record| record.get("pocket_data")).into_iter().flat_map(proofhouse_project::each);
    let has_pockets = pockets.clone().next().is_some();
    let mut coverings = item.armor.iter().flat_map(|armor| &armor.coverings);
    let has_sub_parts = coverings.any(|covering| !covering.sub_parts.is_empty());
    list.add_if(has_sub_parts && !has_later_formulas(rules), Aspect::Coverage, "sub-parts");
    list.add_if(pockets.any(|pocket| pocket["ablative"] == true), Aspect::Protection, "plates in its pockets");
    list.add_if(item.has_flag("ENERGY_SHIELD"), Aspect::Wear, "the energy shield's own hit points");
    list.add_if(has_pockets, Aspect::Encumbrance, "what is in its pockets");
    list.add_for_all(Aspect::Protection, "the game's faults, enchantments and what is sewn on");
    list.0
}

/// Of an item as it comes, in its chief use.
pub fn item_omissions(project: &Project, bench: &Bench, id: &str) -> Vec<Omission> {
    let Ok(gear) = Gear::from_kit(&bench.catalog, &bench.rules, &Kit::new(id)) else { return Vec::new() };
    match gear.item() {
        item if item.gun.is_some() => gun_omissions(bench, &gear),
        item if item.armor.is_some() => worn_omissions(project, &bench.rules, item),
        item => melee_omissions(bench, item),
    }
}

fn monster_omissions(project: &Project, id: &str) -> MonsterOmissions {
    project.fighter(id).ok().and_then(|record| record.monster_omissions()).unwrap_or_default()
}

/// Of a monster that is attacked. Empty for a character.
pub fn target_omissions(project: &Project, id: &str) -> Vec<Omission> {
    let omissions = monster_omissions(project, id);
    let mut list = OmissionList::default();
    list.add_if(omissions.has_weak_points, Aspect::DamagePerSecond, "the monster's weak points");
    list.add_if(omissions.has_immunities, Aspect::DamagePerSecond, "the monster's immunities");
    list.add_if(omissions.regenerates, Aspect::TimeToKill, "the monster's regeneration");
    list.0
}

/// Of a monster that attacks. Empty for a character.
pub fn attacker_omissions(project: &Project, rules: &RuleSet, id: &str) -> Vec<Omission> {
    let omissions = monster_omissions(project, id);
    let names: Vec<_> = omissions.special_attacks.iter().map(|id| in_words(id).to_lowercase()).collect();
    let mut list = OmissionList::default();
    list.add_if(!names.is_empty(), Aspect::DamagePerSecond, format!("special attacks ({})", names.join(", ")));
    list.add_if(omissions.has_attack_effects, Aspect::DamagePerSecond, "venom and other effects of its attack");
    let is_monster = project.catalog().characters.get(id).is_some_and(|attacker| attacker.is_monster);
    list.add_if(is_monster && !rules.monster_speed, Aspect::DamagePerSecond, "its speed, which this rule set ignores");
    list.0
}

impl Omission {
    /// Those that are particular to an item or a monster, as a list in words. None if there are none.
    pub fn listed<'a>(omissions: impl IntoIterator<Item = &'a Self>) -> Option<String> {
        let particular = omissions.into_iter().filter(|omission| omission.is_particular);
        let names: Vec<_> = particular.map(|omission| omission.what.as_str()).collect();
        (!names.is_empty()).then(|| names.join("; "))
    }
}
