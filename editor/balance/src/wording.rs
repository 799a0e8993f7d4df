//! The engine's reasons in words. `rules` gives ids and enums, and leaves the sentences to whoever uses it.

use proofhouse_rules::events::RollKind;
use proofhouse_rules::{
    ActorId, Denial, Duty, Grip, HandProblem, KitProblem, Misfit, Scenario, ShieldProblem, TechniqueNeed, WearSlot,
};

use crate::seconds;

/// A sentence with no full stop, for a denial that names no actor: one about a loadout, a weapon or a fault.
pub fn explain(denial: &Denial) -> String {
    explain_with_names(denial, |_| "That actor")
}

/// A sentence with no full stop, for a denial in a fight.
pub fn explain_in(denial: &Denial, scenario: &Scenario) -> String {
    explain_with_names(denial, |actor| actor_name(scenario, actor))
}

pub(crate) fn actor_name(scenario: &Scenario, actor: ActorId) -> &str {
    scenario.actors.get(actor.index()).map_or("", |actor| actor.name.as_str())
}

fn explain_with_names<'a>(denial: &Denial, name_of: impl Fn(ActorId) -> &'a str) -> String {
    match denial {
        Denial::EmptyHand => "The active hand is empty; take an item or switch hands first".into(),
        Denial::NotAGun(item) => format!("The {} is not a gun", item.name),
        Denial::TooHeavy { item, grip, weight_g, limit_g, .. } => format!(
            "The {} weighs {:.1} kg, and {} can hold {:.1} kg at this strength",
            item.name,
            weight_g / 1000.0,
            if *grip == Grip::OneHand { "one hand" } else { "two hands" },
            limit_g / 1000.0
        ),
        Denial::TooWeak { item, needed_strength, .. } => format!("The {} needs strength {needed_strength}", item.name),
        Denial::AlwaysTwoHands(item) => format!("The {} cannot be used in one hand", item.name),
        Denial::FiresWithTwoHands(gun) => format!("The {} needs two hands to fire", gun.name),
        Denial::NoFreeHand => "No hand is free; put something down or stow it first".into(),
        Denial::NoSuchHand(hand) => format!("There is no hand {}", hand.saturating_add(1)),
        Denial::HandUnavailable(problem) => format!("That hand {}", hand_problem(problem)),
        Denial::NotCarried(id) => format!("The wielder does not have {id}"),
        Denial::NotWearable(item) => format!("The {} cannot be worn", item.name),
        Denial::NoPocket(item) => format!("The {} has no pocket", item.name),
        Denial::NotAShield(item) => format!("The {} is not a shield", item.name),
        Denial::WrongShieldMode { item, mode, why, .. } => {
            format!("The {} cannot be {}: {}", item.name, mode.name(), shield_problem(*why))
        }
        Denial::SecondShield(shield) => format!("Only one shield can be in use, and the {} already is", shield.name),
        Denial::WearConflict { item, other, slot, .. } => {
            format!("The {} and the {} both need {}", item.name, other.name, wear_slot(*slot))
        }
        Denial::OutOfUse(shield) => {
            format!("The {} is only being carried; change its shield mode to use it", shield.name)
        }
        Denial::OnlyBashes(shield) => format!("The {} is strapped on, so it can only bash", shield.name),
        Denial::UnknownTechnique(id) => format!("Neither the wielder nor the weapon has the technique {id}"),
        Denial::TechniqueNeeds { technique, need, .. } => format!("{} needs {}", technique.name, technique_need(need)),
        Denial::CannotLoad(gun) => format!(
            "The {} has no magazine or chamber that takes any known ammo; check its ammo types and pockets",
            gun.name
        ),
        Denial::Empty(gun) => format!("The {} is empty; reload it first", gun.name),
        Denial::Full(gun) => format!("The {} is already full", gun.name),
        Denial::NoSpareRounds(gun) => format!("No spare rounds are left for the {}", gun.name),
        Denial::NoEnergy(gun) => format!("The {} has no energy left", gun.name),
        Denial::NeedsShot(gun) => {
            format!("The {} has a choke, so it fires only shot; load ammo with pellets", gun.name)
        }
        Denial::Unskilled { item, skill, level, .. } => format!("The {} needs {skill} skill {level}", item.name),
        Denial::NoBurst(gun) => format!("The {} has no burst mode", gun.name),
        Denial::NoOtherForm(gun) => format!("The {} has no other form", gun.name),
        Denial::NothingToDetonate(gun) => {
            format!("The {} has no projectile or device on the field to detonate", gun.name)
        }
        Denial::TooHurt(gun) => format!("The wielder has too few hit points to pay for reloading the {}", gun.name),
        Denial::FillsASet(item) => {
            format!("The {} takes a whole set to itself, so nothing else can be held with it", item.name)
        }
        Denial::SetIsFull => "A set holds two things at most".into(),
        Denial::NoSecondSet => "There is nothing in the second set".into(),
        Denial::NoOtherGun => "The next hand holds no gun that can fire".into(),
        Denial::Faulted(fault) => format!("The fault \u{201c}{}\u{201d} must be mended first", fault.name),
        Denial::NothingToMend(gun) => format!("The {} has no fault to mend", gun.name),
        Denial::NoMendingMethod(fault) => format!("The fault \u{201c}{}\u{201d} has no mending method", fault.name),
        Denial::MendNeedsSkill { fault, skill, level, .. } => {
            format!("Mending \u{201c}{}\u{201d} needs {skill} {level}", fault.name)
        }
        Denial::EndlessMend(fault) => {
            format!("Mending \u{201c}{}\u{201d} only ever turns it into other faults", fault.name)
        }
        Denial::OutOfRange { distance_m, range_m, .. } => {
            format!("The target is {distance_m:.1} m away, and the attack reaches only {range_m} m; move closer")
        }
        Denial::TooDark { sight_m, .. } => {
            format!("It is too dark to see past {sight_m:.1} m; move closer or use a light")
        }
        Denial::WallInTheWay => "A wall is in the way".into(),
        Denial::NoEnemy => "No enemy is left standing".into(),
        Denial::NeedsTarget => "That order needs another actor as its target".into(),
        Denial::AlreadyDown(actor) => format!("{} is already down", name_of(*actor)),
        Denial::NotDown(actor) => format!("{} is not down", name_of(*actor)),
        Denial::NoSuchName(name) => format!("No other actor is called {name}"),
        Denial::NoSuchActor(_) => "That actor is not in the fight".into(),
        Denial::Busy { until_moves, .. } => format!("The actor is busy until {}", seconds(*until_moves)),
        Denial::NotAPlace => "That place or bearing is not a number".into(),
        Denial::OnlyStaged => "An actor cannot make that change; only the scenario or the game can".into(),
        Denial::EndlessCommands => "The actor was given too many orders in a row that take no time".into(),
        Denial::NoWayThere => "Walls block every route to that place".into(),
        Denial::FriendInTheWay(friend) => {
            format!("{} would likely be hit, and no place nearby gives a clear shot", name_of(*friend))
        }
        Denial::TooCloseToFire(gun) => {
            format!("The {} would hurt its own wielder, who cannot get further away", gun.name)
        }
        Denial::NoDevice => "There is no device to shoot at".into(),
        Denial::Kit(problem) => explain_kit_problem(problem),
        unknown => format!("{unknown:?}"),
    }
}

pub fn explain_kit_problem(problem: &KitProblem) -> String {
    match problem {
        KitProblem::UnknownItem(id) => format!("There is no item with the id {id}"),
        KitProblem::UnknownFault(id) => format!("There is no fault with the id {id}"),
        KitProblem::UnknownAffix(id) => format!("There is no affix with the id {id}"),
        KitProblem::DoesNotFit { part, gun, why, .. } => {
            format!("The {} does not fit the {}: {}", part.name, gun.name, misfit(why))
        }
        unknown => format!("{unknown:?}"),
    }
}

/// What a roll decided, with its unit.
pub fn roll_name(kind: RollKind) -> &'static str {
    match kind {
        RollKind::Misfire => "Misfire",
        RollKind::Error => "Error in arcminutes",
        RollKind::DamageFactor => "Damage factor",
        RollKind::Offset => "Offset in metres",
        RollKind::Cover => "Cover",
        RollKind::Bystander => "Bystander",
        RollKind::HitGrade => "Hit grade",
        RollKind::ShieldCoverage => "Shield coverage",
        RollKind::ArmorCoverage => "Armour coverage",
        RollKind::Defence => "Defence against the attack roll",
        RollKind::Critical => "Critical",
        RollKind::Affix => "Affix",
        RollKind::Block => "Block",
        RollKind::Clearing => "Clearing",
        RollKind::Fault => "Fault",
        RollKind::Wear => "Wear",
        _ => "Roll",
    }
}

fn hand_problem(problem: &HandProblem) -> String {
    match problem {
        HandProblem::BrokenArm => "is on a broken arm".into(),
        HandProblem::Holds(item) => format!("holds the {}", item.name),
        HandProblem::SupportsGrip => "is part of a two-handed grip".into(),
        HandProblem::Occupied(Duty::Wheel) => "is steering".into(),
        HandProblem::Occupied(Duty::Reins) => "holds the reins".into(),
        _ => "is busy".into(),
    }
}

fn shield_problem(problem: ShieldProblem) -> &'static str {
    match problem {
        ShieldProblem::NoGuige => "it has no neck strap (guige)",
        ShieldProblem::HasGuige => "it has a neck strap (guige), so it goes on the back",
        ShieldProblem::NoGrip => "it has straps and no grip",
        ShieldProblem::NoStraps => "it has a grip and no straps",
        _ => "it is not made for that",
    }
}

fn wear_slot(slot: WearSlot) -> String {
    match slot {
        WearSlot::Strapped(part) => format!("the strapped layer of the {}", part.name()),
        WearSlot::Rigid(part) => format!("to be the one rigid piece on the {}", part.name()),
        WearSlot::HangingFront => "to hang on the front".into(),
        WearSlot::HangingBack => "to hang on the back".into(),
        _ => "the same place".into(),
    }
}

fn technique_need(need: &TechniqueNeed) -> String {
    match need {
        TechniqueNeed::TwoHands => "two hands".into(),
        TechniqueNeed::Category(categories) => format!("a weapon of the category {}", categories.join(" or ")),
        TechniqueNeed::Skill { skill, level, .. } => format!("{skill} {level}"),
        _ => "something else".into(),
    }
}

fn misfit(why: &Misfit) -> String {
    match why {
        Misfit::HasAffix => "it has that affix already".into(),
        Misfit::FixedAffixes => "a named weapon's affixes are fixed".into(),
        Misfit::SocketsTaken(0) => "it has no sockets".into(),
        Misfit::SocketsTaken(1) => "its only socket is taken".into(),
        Misfit::SocketsTaken(sockets) => format!("all {sockets} of its sockets are taken"),
        Misfit::WrongAmmoType(ammo_types) if ammo_types.is_empty() => "the gun takes no ammo".into(),
        Misfit::WrongAmmoType(ammo_types) => format!("the gun takes {}", ammo_types.join(" or ")),
        Misfit::NotAGunMod => "it is not a gun mod".into(),
        Misfit::MadeForOthers(targets) => format!("it is made for {}", targets.join(", ")),
        Misfit::NoSlot(location) => format!("the gun has no {location} slot"),
        Misfit::SlotTaken(location) => format!("the {location} slot is taken"),
        unknown => format!("{unknown:?}"),
    }
}
