//! What an exploding round does to everyone around: its blast, then its fragments.

use super::flight::Bullet;
use super::impact::{self, Attack, Hit, Source};
use super::shot::Shot;
use crate::dice::Stream;
use crate::events::{Happening, Harm, Impact};
use crate::handling::MAX_RANGE_M;
use crate::parts::device;
use crate::world::ledger;
use crate::{ActorId, Blast, BodyPart, Damage, DamageType, DeliveryKind, Point, World};

/// A body that more fragments meet has only so many rolled, each standing for several.
const MOST_FRAGMENTS_ROLLED: u32 = 50;
/// No fragment meets a body more squarely than this share of its radius.
const SQUAREST_FRAGMENT: f64 = 0.05;
/// The parts of a person that a blast strikes, each with the most that it multiplies the force by, and the share of
/// its armour that counts.
const BLASTED_PARTS: [(BodyPart, f64, f64); 6] = [
    (BodyPart::Torso, 3.0, 0.5),
    (BodyPart::Head, 3.0, 0.5),
    (BodyPart::LegL, 3.5, 0.4),
    (BodyPart::LegR, 3.5, 0.4),
    (BodyPart::ArmL, 3.5, 0.4),
    (BodyPart::ArmR, 3.5, 0.4),
];

/// Sets a blast off at a place. `shot` is whose doing it is, and `from` the side that it strikes someone at that place from.
pub(crate) fn explode(world: &mut World, shot: &Shot, blast: &Blast, at: Point, from: Point) {
    world.note(shot.shooter, || Happening::Burst { at, radius_m: blast.radius_m.value() });
    let reach_m = if blast.fragments.value() > 0.0 { MAX_RANGE_M } else { blast.radius_m.value() };
    device::damage_within(world, shot, at, blast.radius_m.value(), blast.force.value());
    for victim in world.caught_in(at, reach_m) {
        // The game counts in whole tiles.
        let distance_m = at.distance_m(world.place_of(victim)).round();
        let source =
            Source { weapon: Some(shot.weapon.item_id()), ..Source::bare(if distance_m < 1.0 { from } else { at }) };
        for strike in [strike_with_blast, strike_with_fragments] {
            // A double steps in only once the round that downed his predecessor has done all that it does.
            if world.fighters[victim].body.replaced_at != Some(world.now) {
                strike(world, shot, blast, victim, distance_m, source);
            }
        }
    }
}

fn strike_with_blast(world: &mut World, shot: &Shot, blast: &Blast, victim: ActorId, distance_m: f64, source: Source) {
    if distance_m > blast.radius_m.value() {
        return;
    }
    let dice = &mut world.fighters[shot.shooter].dice;
    // At each metre, the way so far counts as up to a fifth longer.
    let way_m = (0..distance_m as u32).fold(0.0, |way_m, _| way_m * dice.between(Stream::Damage, 1.0, 1.2) + 1.0);
    let force = blast.force_at(way_m);
    if force < 1.0 {
        return;
    }
    let is_monster = world.fighters[victim].stance.loadout.character().is_monster;
    for (part, most_factor, armor_factor) in
        BLASTED_PARTS.into_iter().take(if is_monster { 1 } else { BLASTED_PARTS.len() })
    {
        let factor = world.fighters[shot.shooter].dice.between(Stream::Damage, 2.0, most_factor);
        // A monster's armour comes off before the factor, and a person's after it.
        let (amount, multiplier) = if is_monster { (force, factor) } else { (force * factor, 1.0) };
        let damage = Damage { armor_factor, multiplier, ..Damage::new(DamageType::Bash, amount) };
        let hit = Hit::new(Attack::Projectile, part, std::iter::once(damage), source);
        let impact = impact::hurt_and_note(world, shot.shooter, victim, hit, || Harm::Blast);
        ledger::count_impact(world, shot, &impact);
        if impact.downs {
            return;
        }
    }
}

fn strike_with_fragments(
    world: &mut World,
    shot: &Shot,
    blast: &Blast,
    victim: ActorId,
    distance_m: f64,
    source: Source,
) {
    let fighter = &world.fighters[victim];
    let Some((speed, points)) = blast.fragment_at(distance_m).filter(|_| fighter.is_up()) else { return };
    let widest_miss = 1.0 / fighter.radius_m(world.rules());
    let hit_share = ((1.0 - SQUAREST_FRAGMENT) / (widest_miss - SQUAREST_FRAGMENT)).clamp(0.0, 1.0);
    let count =
        world.fighters[shot.shooter].dice.count_around(Stream::Stray, blast.fragments_at(distance_m) * hit_share);
    let rolled = count.min(MOST_FRAGMENTS_ROLLED);
    let damage =
        [Damage { multiplier: f64::from(count) / f64::from(rolled.max(1)), ..Damage::new(DamageType::Bullet, points) }];
    let fragment = Bullet {
        shooter: shot.shooter,
        target: shot.target,
        damage: &damage,
        share: 1.0,
        damage_roll: None,
        attack: Attack::Projectile,
        delivery: DeliveryKind::Ray,
        source,
        range_m: distance_m,
        speed: speed as u32,
        is_graded: true,
        is_wide: false,
    };
    let note_place = world.log.next_note_place();
    let mut by_part: Vec<Impact> = Vec::new();
    for _ in 0..rolled {
        let missed_by = world.fighters[shot.shooter].dice.between(Stream::Stray, SQUAREST_FRAGMENT, 1.0);
        let landing = fragment.land(world, victim, missed_by, 1.0);
        let Some(impact) = landing.as_ref().and_then(|landing| landing.impact()) else { continue };
        ledger::count_impact(world, shot, impact);
        if world.log.is_recording() {
            add_to_its_part(&mut by_part, impact.clone());
        }
        if impact.downs {
            break;
        }
    }
    let is_friend = !world.are_enemies(shot.shooter, victim);
    for impact in by_part.into_iter().rev() {
        world.note_at(note_place, shot.shooter, || Happening::Harmed { cause: Harm::Fragments, impact, is_friend });
    }
}

/// One event for each part is enough for a reader.
fn add_to_its_part(by_part: &mut Vec<Impact>, impact: Impact) {
    let Some(sum) = by_part.iter_mut().find(|sum| sum.part == impact.part) else { return by_part.push(impact) };
    sum.incoming += impact.incoming;
    sum.dealt = sum.dealt.saturating_add(impact.dealt);
    sum.downs |= impact.downs;
    for entry in impact.absorbed {
        sum.add_absorbed(entry);
    }
}
