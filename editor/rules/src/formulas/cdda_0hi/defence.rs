//! What shields, blocks and armour take off a hit, and how they wear.

use super::{Cdda0hi, blocking};
use crate::definitions::facts::Flag;
use crate::dice::Stream;
use crate::hits::defence::Defence;
use crate::loadout::Guard;
use crate::{Damage, DamageType, Gear, ItemId, Protection, SubPart};

/// A block comes first, since it may move the hit to an arm. A held shield that blocks does not also absorb (rule S4).
pub(super) fn defend(release: &Cdda0hi, defence: &mut Defence) {
    let held_blocker = if defence.can_block() { blocking::block(release, defence) } else { None };
    if defence.guards().is_empty() {
        return;
    }
    for place in 0..defence.hit.parts().len() {
        meet_armor(release, defence, place, held_blocker);
    }
    defence.sum_up_absorbed();
}

/// One type of damage meets one sub-part of each sort, and one roll of coverage serves everything that is worn there.
fn meet_armor(release: &Cdda0hi, defence: &mut Defence, place: usize, held_blocker: Option<ItemId>) {
    let part = defence.hit.part;
    let sub_parts = [false, true].map(|is_secondary| {
        let of_sort = SubPart::of(part).filter(move |sub_part| sub_part.is_secondary() == is_secondary);
        defence.dice().pick(Stream::Part, of_sort.map(|sub_part| (sub_part, sub_part.share_percent())))
    });
    let roll = defence.dice().unit(Stream::Armor);
    for guard in defence.guards().iter().filter(|guard| Some(guard.item_id) != held_blocker) {
        for sub_part in sub_parts.into_iter().flatten() {
            let damage = defence.hit.parts()[place];
            if let Some(protection) = guard.protection_at(sub_part)
                && damage.amount > 0.0
                && defence.is_in_the_way(guard)
                && !defence.is_destroyed(guard)
                && defence.is_covered(guard, coverage_against(protection, damage.kind), roll)
            {
                absorb(release, defence, guard, protection, place);
            }
        }
    }
}

/// The type of damage decides, and not how it arrives: an arrow's stab meets the coverage against melee.
fn coverage_against(protection: &Protection, kind: DamageType) -> f64 {
    match kind {
        DamageType::Bash | DamageType::Cut | DamageType::Stab => protection.melee_coverage(),
        DamageType::Bullet => protection.ranged_coverage(),
        _ => protection.coverage(),
    }
}

fn absorb(release: &Cdda0hi, defence: &mut Defence, guard: &Guard, protection: &Protection, place: usize) {
    let damage = defence.hit.parts()[place];
    let points_before = defence.hit.points();
    let mut resistance = 0.0;
    for layer in &protection.layers {
        if layer.chance >= 1.0 || defence.dice().unit(Stream::Armor) < layer.chance {
            resistance += layer.resistance(damage.kind);
        }
    }
    let resistance = resistance * soundness(defence.wear_of(guard));
    let absorbed = if defence.sheds_hit(guard) { damage.amount } else { damage.absorbed_by(resistance) };
    defence.hit.parts()[place].amount -= absorbed;
    defence.note_absorbed(guard, points_before);
    wear_by_hit(release, defence, guard, protection, damage, damage.amount - absorbed);
}

/// The share of its resistance that armour has at a damage level.
fn soundness(wear: u8) -> f64 {
    1.0 - f64::from(wear) / 8.0
}

/// Rolls whether `damage`, of which `points_left` got past, takes an item down a damage level.
pub(super) fn wear_by_hit(
    release: &Cdda0hi,
    defence: &mut Defence,
    guard: &Guard,
    protection: &Protection,
    damage: Damage,
    points_left: f64,
) {
    if !damage.kind.is_physical() || defence.is_destroyed(guard) {
        return;
    }
    let gear = defence.gear_of(guard);
    let resistance = protection.resistance(damage.kind) * soundness(defence.wear_of(guard));
    let parts_covered = guard.parts_covered.max(1) as f64;
    let chance = match release {
        Cdda0hi::H => wear_chance_0h(gear, resistance, points_left) / parts_covered,
        Cdda0hi::I => wear_chance_0i(gear, resistance, damage.amount, parts_covered),
    };
    if defence.dice().unit(Stream::Wear) < chance {
        defence.wear_out(guard, 1);
    }
}

fn wear_chance_0h(gear: &Gear, resistance: f64, points_left: f64) -> f64 {
    if points_left <= resistance {
        return if gear.has(Flag::Sturdy) { 0.0 } else { 1.0 / 200.0 };
    }
    let strain = 0.1 + 0.11 * points_left / (resistance + 2.0);
    // The game leaves armour whole under a hit that far outdoes it.
    if strain >= 1.0 { 0.0 } else { 1.0 - 1.0 / (1.0 / (1.0 - strain)).floor() }
}

fn wear_chance_0i(gear: &Gear, resistance: f64, points: f64, parts_covered: f64) -> f64 {
    if gear.has(Flag::Fragile) {
        return 0.8 / (1.0 + libm::exp((2.0 * resistance / 3.0 - points) / 10.0));
    }
    let toughness = (4.0 * resistance / 3.0).max(10.0);
    if gear.has(Flag::Sturdy) && points < toughness {
        return 0.0;
    }
    0.8 / (1.0 + libm::exp(toughness - points)) / parts_covered
}
