//! The figures that the Lane shows of a gun.

use proofhouse_balance::Aspect;
use proofhouse_rules::{AimLevel, Gear, Grip, Loadout, Shooting};

use crate::shared::figures::Tile;

pub fn active_gear(loadout: &Loadout) -> Option<&Gear> {
    Some(&loadout.possession(loadout.active_item()?)?.gear)
}

/// Those that every gun has.
pub fn usual(gun: &Shooting, gear: &Gear, aim: AimLevel) -> Vec<Tile> {
    let one_hand = Some(gear.one_hand()).filter(|_| gun.grip == Grip::OneHand);
    let is_cycle_derived = gun.cycle_moves.value() > 0.0 && gear.action().is_some_and(|action| action.is_derived());
    vec![
        Tile::new(Aspect::ShotDamage, &gun.damage, ""),
        Tile::new(Aspect::Range, &gun.range_m, "m"),
        Tile::new(Aspect::Dispersion, &gun.dispersion, "")
            .in_one_hand(one_hand.map(|multipliers| multipliers.dispersion)),
        Tile::new(Aspect::Recoil, &gun.kick, "").in_one_hand(one_hand.map(|multipliers| multipliers.recoil)),
        Tile::new(Aspect::Aiming, &gun.aim_moves(aim), "s"),
        Tile::new(Aspect::Trigger, &gun.pull_moves, "s"),
        if gun.wind_up_moves.value() > 0.0 {
            Tile::new(Aspect::WindUp, &gun.wind_up_moves, "s")
        } else {
            Tile::new(Aspect::Cycling, &gun.cycle_moves, "s").derived(is_cycle_derived)
        },
        Tile::new(Aspect::Reloading, &gun.load_moves(gear.capacity()), "s")
            .titled("Full reload")
            .in_one_hand(one_hand.map(|multipliers| multipliers.reload)),
    ]
}

/// Those that only some guns have, under some rules.
pub fn occasional(gun: &Shooting) -> Vec<Tile> {
    let mut figures = vec![
        (Aspect::Pellets, "Each pellet", gun.pellet_damage(), ""),
        (Aspect::Stoppages, "Jams", Some(gun.jam_percent.clone()), "%"),
        (Aspect::Energy, "Energy", Some(gun.energy_kj.clone()), "kJ"),
        (Aspect::Heat, "Overheats after", gun.rounds_to_overheat(), "rounds"),
        (Aspect::Heat, "Cools a round in", gun.cooling_moves(), "s"),
    ];
    for blast in gun.blasts() {
        figures.extend([
            (Aspect::Explosion, "Blast force", Some(blast.force), ""),
            (Aspect::Explosion, "Blast radius", Some(blast.radius_m), "m"),
            (Aspect::Explosion, "Fragments", Some(blast.fragments), ""),
            (Aspect::Explosion, "Each fragment", Some(blast.fragment_damage), ""),
        ]);
    }
    let mut tiles = Vec::new();
    for (aspect, title, figure, unit) in figures {
        let figure = figure.filter(|figure| figure.value() > 0.0);
        tiles.extend(figure.map(|figure| Tile::new(aspect, &figure, unit).titled(title)));
    }
    tiles
}
