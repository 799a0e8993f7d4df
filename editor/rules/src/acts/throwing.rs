//! Throwing and spitting.

use std::sync::Arc;

use super::melee::REACH_M;
use super::{Act, firing};
use crate::dice::Stream;
use crate::events::{Happening, Landing, RollKind};
use crate::handling::MAX_RANGE_M;
use crate::hits::defence;
use crate::hits::flight::Bullet;
use crate::hits::impact::{self, Attack, Hit, Source};
use crate::hits::line::Line;
use crate::{ActorId, Damage, DamageType, DeliveryKind, Denial, Progress, World};

pub(super) fn begin_throw(world: &mut World, actor: ActorId, target: ActorId) -> Result<Progress, Denial> {
    world.check_visible_target(actor, target)?;
    world.check_range(actor, target, MAX_RANGE_M)?;
    let throwing = world.fighters[actor].stance.loadout.throw_figures()?;
    if let Some(denial) = throwing.denial {
        return Err(denial);
    }
    firing::turn_to(world, actor, target);
    Ok(world.begin(actor, Act::Throw { target }, throwing.moves.moves()))
}

pub(super) fn complete_throw(world: &mut World, actor: ActorId, target: ActorId) {
    let Ok(throwing) = world.fighters[actor].stance.loadout.throw_figures() else { return };
    let distance_m = world.distance_m(actor, target);
    let widest_error = throwing.widest_error(world.fighters[target].stance.dodge, distance_m).value();
    let aim = world.place_of(target);
    let fighter = &mut world.fighters[actor];
    let from = fighter.body.at;
    let error_arcminutes = fighter.dice.bell(Stream::Error, widest_error);
    let line = Line::new(from, aim, fighter.dice.scatter(error_arcminutes));
    let gear = Arc::clone(&fighter.stance.loadout.possessions[throwing.item_id].gear);
    fighter.adopt(fighter.stance.without(throwing.item_id));
    fighter.tally.blows += 1;
    world.log.add_roll(RollKind::Error, error_arcminutes, None);
    let bullet = Bullet {
        shooter: actor,
        target,
        damage: &throwing.hit,
        share: 1.0,
        damage_roll: None,
        attack: Attack::Projectile,
        delivery: DeliveryKind::Ray,
        source: Source::bare(from),
        // It is thrown to land at the target, so a miss does not carry much further.
        range_m: (distance_m + REACH_M).min(MAX_RANGE_M),
        speed: throwing.speed,
        is_graded: true,
        is_wide: false,
    };
    world.notice_attack(actor, target);
    let flight = bullet.fly(world, &line);
    if let Landing::Target(impact) = &flight.landing {
        world.fighters[actor].tally.count_landed_blow(impact);
    }
    if let Some(impact) = flight.landing.impact() {
        defence::after_meeting(world, actor, impact);
    }
    world.record(actor, || Happening::Threw { target, item: gear.named(), flight });
}

pub(super) fn begin_spit(world: &mut World, actor: ActorId, target: ActorId) -> Result<Progress, Denial> {
    world.check_visible_target(actor, target)?;
    world.check_range(actor, target, MAX_RANGE_M)?;
    firing::turn_to(world, actor, target);
    Ok(world.begin(actor, Act::Spit { target }, world.rules().spit_moves))
}

pub(super) fn complete_spit(world: &mut World, actor: ActorId, target: ActorId) {
    if !world.fighters[target].is_up() {
        return;
    }
    let rules = &world.setting.rules;
    let fighter = &mut world.fighters[actor];
    fighter.tally.blows += 1;
    let missed_by = fighter.dice.unit(Stream::Error);
    let part = rules.formulas().roll_part_shot(missed_by, &mut fighter.dice);
    let acid = std::iter::once(Damage::new(DamageType::Acid, rules.spit_damage));
    let hit = Hit::new(Attack::Liquid, part, acid, Source::bare(fighter.body.at));
    let impact = impact::hurt(world, actor, target, hit);
    world.fighters[actor].tally.count_landed_blow(&impact);
    world.record(actor, || Happening::Spat { impact });
}
