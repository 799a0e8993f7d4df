//! Melee attacks.

use std::sync::Arc;

use super::{Act, firing};
use crate::dice::Stream;
use crate::events::{Happening, Impact, RollKind};
use crate::handling::UNAIMED;
use crate::hits::defence;
use crate::hits::impact::{self, Attack, Hit, Source};
use crate::hits::shot::Shot;
use crate::hits::wear::wear_by_use;
use crate::parts::payload::Spot;
use crate::parts::{Weapon, affix};
use crate::world::same_move::Setback;
use crate::world::stance::Stance;
use crate::{ActorId, Damage, Denial, MOVES_PER_SECOND, Melee, Occasion, Progress, World};

/// How near a melee attack or a hand can reach: a tile, or one diagonally.
pub(crate) const REACH_M: f64 = 1.5;
/// What a point of accuracy or dodge is worth in the roll, and the roll's standard deviation.
const ROLL_PER_POINT: f64 = 5.0;
const ROLL_DEVIATION: f64 = 25.0;

/// An attack under way. It lands with the figures that it began with, even if an arm breaks meanwhile.
#[derive(Clone)]
pub(crate) struct Swing {
    pub(crate) stance: Arc<Stance>,
    pub(crate) melee: Arc<Melee>,
    pub(crate) wear: u8,
}

/// An attack that has beaten the defence.
struct Blow {
    /// By how much.
    margin: f64,
    critical: bool,
    /// What an affix multiplies its damage by.
    boost: f64,
}

impl Swing {
    pub(crate) fn new(stance: Arc<Stance>, technique: Option<&str>, wear: u8) -> Result<Self, Denial> {
        let melee = stance.melee(technique, wear)?;
        match &melee.denial {
            Some(denial) => Err(denial.clone()),
            None => Ok(Self { stance, melee, wear }),
        }
    }

    /// Present if the weapon has affixes.
    fn stand_in(&self) -> Option<&Arc<Weapon>> {
        self.stance.stand_in(self.stance.active_item?)
    }
}

pub(super) fn begin(
    world: &mut World,
    actor: ActorId,
    target: ActorId,
    technique: Option<&str>,
) -> Result<Progress, Denial> {
    world.check_target(actor, target)?;
    let fighter = &world.fighters[actor];
    let swing = Swing::new(Arc::clone(&fighter.stance), technique, fighter.weapon_wear())?;
    world.check_range(actor, target, REACH_M)?;
    world.check_walls(world.place_of(actor), world.place_of(target))?;
    firing::turn_to(world, actor, target);
    let posture_factor = world.rules().formulas().attack_time_factor(world.fighters[actor].body.posture);
    let mut moves = (swing.melee.moves.value() * posture_factor).round() as u32;
    let fighter = &mut world.fighters[actor];
    if swing.stand_in().is_some() {
        moves = fighter.gunnery.next_shot.paced(moves);
        fighter.gunnery.next_shot.end_pace();
    }
    fighter.swing = Some(swing);
    Ok(world.begin(actor, Act::Strike { target }, moves))
}

pub(super) fn complete(world: &mut World, actor: ActorId, target: ActorId) {
    let fighter = &mut world.fighters[actor];
    // The weapon may have been lost in mid-swing.
    let Some(swing) = fighter.swing.take().filter(|swing| swing.stance.active_item == fighter.stance.active_item)
    else {
        return;
    };
    let melee = &*swing.melee;
    fighter.gunnery.recoil = UNAIMED;
    fighter.order.attacks += 1;
    fighter.tally.blows += 1;
    let mean_roll = ROLL_PER_POINT * melee.accuracy.value();
    let attack_roll = fighter.dice.normal(Stream::Blow, mean_roll, ROLL_DEVIATION);
    let clean_hit_roll = fighter.dice.normal(Stream::Blow, mean_roll, ROLL_DEVIATION);
    let dodge = spend_dodge(world, target);
    let defence = dodge + world.fighters[target].stance.loadout.character().size.melee_penalty();
    world.log.add_roll(RollKind::Defence, defence, Some(attack_roll));

    world.notice_attack(actor, target);
    let affix_shot = swing.stand_in().map(|weapon| Shot::new(actor, target, Arc::clone(weapon), 0));
    let spot = Spot::between(world, actor, target);
    let mut boost = 1.0;
    if let Some(shot) = &affix_shot {
        affix::set_off(world, Occasion::Fire, shot, &Spot { at: spot.from, victim: None, ..spot });
        boost = world.fighters[actor].gunnery.next_shot.take_boost();
    }
    let mut critical = false;
    let mut impact = None;
    let is_in_reach = world.fighters[target].is_up() && world.check_range(actor, target, REACH_M).is_ok();
    if is_in_reach && attack_roll >= defence {
        let critical_chance = melee.critical_chances[usize::from(clean_hit_roll > 1.5 * dodge)];
        critical = world.roll_under(actor, Stream::Part, RollKind::Critical, critical_chance);
        let landed = land(world, actor, target, &swing, Blow { margin: attack_roll - defence, critical, boost });
        if let Some(shot) = &affix_shot {
            affix::set_off_by_hit(world, shot, &spot, landed.downs);
            affix::set_off(world, Occasion::Land, shot, &spot);
        }
        defence::after_meeting(world, actor, &landed);
        if let Some(item_id) = swing.stance.active_item {
            wear_by_use(world, actor, item_id);
        }
        impact = Some(landed);
    } else {
        world.fighters[actor].schedule.recovery_moves = melee.miss_moves;
    }
    world.record(actor, || Happening::Struck { target, technique: melee.technique.clone(), critical, impact });
}

/// What the defender's dodge adds to the defence. As a rule he has one dodge to a second.
fn spend_dodge(world: &mut World, defender: ActorId) -> f64 {
    let turn = Some(world.now / MOVES_PER_SECOND);
    let fighter = &mut world.fighters[defender];
    let has_dodged = std::mem::replace(&mut fighter.body.dodged_in, turn) == turn;
    let is_spent =
        has_dodged && !world.setting.rules.formulas().dodges_without_limit(fighter.stance.loadout.character());
    if is_spent || fighter.afflictions.is_revealed() { 0.0 } else { ROLL_PER_POINT * fighter.stance.dodge }
}

fn land(world: &mut World, actor: ActorId, target: ActorId, swing: &Swing, blow: Blow) -> Impact {
    let Blow { margin, critical, boost } = blow;
    let formulas = world.rules().formulas();
    let part = formulas.roll_part_struck(margin, &mut world.fighters[actor].dice);
    let bare_vitals = critical.then(|| world.fighters[target].stance.loadout.bare_vitals(part));
    let fighter = &mut world.fighters[actor];
    let damage = swing
        .melee
        .roll_blow(bare_vitals, &mut fighter.dice)
        .map(|part| Damage { amount: part.amount * boost, ..part });
    let source = Source { weapon: swing.stance.active_item, ..Source::bare(fighter.body.at) };
    let impact = impact::hurt(world, actor, target, Hit::new(Attack::Melee, part, damage, source));
    world.fighters[actor].tally.count_landed_blow(&impact);
    world.set_back(target, Setback::Stun { moves: swing.melee.stun_moves });
    impact
}
