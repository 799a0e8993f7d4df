//! Everything that is measured of a thing: each fire mode and technique, both grips, and the encounters.

use proofhouse_rules::{
    DamageType, Gear, Grip, GripChoice, Kit, MOVES_PER_SECOND, SecondaryKind, Simulation, Trial, WeaponSets,
};
use rayon::prelude::*;

use super::figure_change::Figure;
use crate::arena::Tried;
use crate::design::Entrant;
use crate::statistics::{Looks, Sample};
use crate::{Arena, Attack, Axis, Build, Encounter, Metric, Probe, ShotMode, Study, Subject, mending_table};

const LANE_LOOKS: Looks = Looks(&[100, 400, 2000]);
const ARENA_LOOKS: Looks = Looks(&[16, 64, 320]);
const METRICS: [Metric; 3] = [Metric::TimeToKill, Metric::HitChance, Metric::DamagePerSecond];

/// A way to get some figures. The two sides of a comparison are matched by its key.
pub(super) struct Gauge {
    pub key: String,
    source: Source,
}

enum Source {
    /// Its figures are named with the key before them.
    Lane(Box<Study>, GripChoice, &'static [Metric]),
    /// Its one figure is named by the key.
    Arena(Tried, Axis),
    /// Each team's share of wins.
    Fight(Box<Simulation>),
    Exact(Vec<Figure>),
}

impl Gauge {
    fn exact(figures: Vec<Figure>) -> Self {
        Self { key: "exact".into(), source: Source::Exact(figures) }
    }

    fn in_arena(build: &Build, axis: Axis, prefix: &str) -> Self {
        Self {
            key: format!("{prefix}{}", axis.title().to_lowercase()),
            source: Source::Arena(Tried::new(build.clone()), axis),
        }
    }

    pub fn of_fight(simulation: Simulation) -> Self {
        Self { key: "fight".into(), source: Source::Fight(Box::new(simulation)) }
    }

    pub fn looks(&self) -> Looks {
        if matches!(self.source, Source::Lane(..) | Source::Fight(_)) { LANE_LOOKS } else { ARENA_LOOKS }
    }

    pub fn figure_count(&self) -> usize {
        match &self.source {
            Source::Lane(_, _, metrics) => metrics.len(),
            Source::Fight(simulation) => simulation.teams().len(),
            Source::Arena(..) => 1,
            Source::Exact(_) => 0,
        }
    }

    pub fn read(&self, arena: &Arena, trials: u64) -> Vec<Figure> {
        match &self.source {
            Source::Exact(figures) => figures.clone(),
            Source::Fight(simulation) => win_rates(simulation, arena.bench().seed, trials),
            Source::Arena(tried, axis) => {
                let unit = axis.unit();
                let sampled = Some(tried.reading(arena, *axis, trials));
                vec![Figure { name: self.key.clone(), unit, sampled, kills: None, is_better_low: Some(false) }]
            }
            Source::Lane(study, grip, metrics) => {
                let measurement = study.sample(0..trials, *grip);
                let figure = |metric: &Metric| Figure {
                    name: format!("{}{}", self.key, metric.title().to_lowercase()),
                    unit: metric.unit(),
                    sampled: metric.value(&measurement).and(measurement.sampled(*metric)),
                    kills: measurement.sampled_kills().filter(|_| metric.is_better_low()),
                    is_better_low: Some(metric.is_better_low()),
                };
                metrics.iter().map(figure).collect()
            }
        }
    }
}

fn win_rates(simulation: &Simulation, seed: u64, trials: u64) -> Vec<Figure> {
    let winners: Vec<_> =
        (0..trials).into_par_iter().map(|number| simulation.run(Trial::new(seed, number)).winner).collect();
    let figure = |(team, name): (usize, &String)| {
        let wins = winners.iter().map(|winner| (if *winner == Some(team) { 100.0 } else { 0.0 }, 1.0));
        let sampled = Sample(wins.collect()).ratio(winners.len());
        Figure { name: format!("{name} wins"), unit: "%", sampled, kills: None, is_better_low: None }
    };
    simulation.teams().iter().enumerate().map(figure).collect()
}

fn probe_of(arena: &Arena, kit: &Kit) -> Probe {
    let mut probe = Probe::usual(arena.bench(), &kit.item);
    probe.lane.weapon = Some(kit.clone());
    probe
}

fn on_lane(arena: &Arena, kit: &Kit, key: &str, attack: Option<Attack>) -> Gauge {
    let mut study = probe_of(arena, kit).study(arena.bench());
    study.attack = attack.unwrap_or(study.attack);
    Gauge { key: key.into(), source: Source::Lane(study.into(), GripChoice::Auto, &METRICS) }
}

fn in_encounters(build: &Build, encounters: &[Encounter], prefix: &str) -> Vec<Gauge> {
    encounters.iter().map(|encounter| Gauge::in_arena(build, Axis::In(*encounter), prefix)).collect()
}

fn is_protection(gear: &Gear) -> bool {
    gear.item().gun.is_none()
        && gear.item().armor.is_some()
        && (gear.item().shield.is_some() || gear.item().melee_damage.is_empty())
}

pub(super) fn of_item(arena: &Arena, kit: &Kit, is_weapon: bool) -> Vec<Gauge> {
    let Some(gear) = arena.gear(kit) else { return Vec::new() };
    let mut gauges = if is_weapon { of_weapon(arena, kit, &gear) } else { of_protection(arena, kit, &gear) };
    let affixed = Entrant::new(arena, &Subject::Item(kit.clone())).filter(|_| gear.item().design().is_some());
    gauges.extend(affixed.map(|entrant| Gauge::in_arena(entrant.affixed_build(), Axis::WithAffixes, "")));
    gauges
}

fn of_weapon(arena: &Arena, kit: &Kit, gear: &Gear) -> Vec<Gauge> {
    let probe = probe_of(arena, kit);
    let hands = probe.hands(arena.bench());
    let in_grip = |key: &str, grip| Gauge {
        key: key.into(),
        source: Source::Lane(probe.study(arena.bench()).into(), grip, &[Metric::DamagePerSecond]),
    };
    let mut gauges = vec![
        on_lane(arena, kit, "", None),
        in_grip("one-hand ", GripChoice::OneHand),
        in_grip("two-hand ", GripChoice::TwoHands),
    ];
    let mut exact = Vec::new();
    if let Ok(gun) = hands.gun_figures() {
        let bursts = gear.fire_modes().into_iter().rev().filter(|rounds| *rounds > 1);
        for (place, rounds) in bursts.enumerate() {
            let name = if place == 0 { "burst".into() } else { format!("shorter burst {place}") };
            exact.push(Figure::exact(format!("{name}: rounds"), rounds.into(), ""));
            gauges.push(on_lane(arena, kit, &format!("{name}: "), Some(Attack::Shoot(ShotMode::BurstOf(rounds)))));
        }
        let is_aiming = gear.secondary().is_some_and(|secondary| secondary.kind == SecondaryKind::OpticLink);
        let secondary_key = if is_aiming { "precise aim: " } else { "secondary: " };
        gauges.push(on_lane(arena, kit, secondary_key, Some(Attack::Shoot(ShotMode::Secondary))));
        exact.extend([
            Figure::exact("range", gun.range_m.value(), " m"),
            Figure::exact("capacity", gear.capacity().into(), ""),
            Figure::exact("reload time", gun.load_moves(gear.capacity()).value() / f64::from(MOVES_PER_SECOND), " s"),
        ]);
    } else {
        for technique in hands.attack_techniques() {
            gauges.push(on_lane(
                arena,
                kit,
                &format!("{}: ", technique.id),
                Some(Attack::Strike(Some(technique.id.clone()))),
            ));
        }
    }
    let build = Build::holding(vec![kit.clone()]);
    gauges.push(Gauge::exact(exact));
    gauges.extend(in_encounters(&build, &Encounter::STANDARD, ""));
    gauges.push(Gauge::in_arena(&build, Axis::HoldsBack, ""));
    gauges.extend(gear.item().gun.is_none().then(|| Gauge::in_arena(&build, Axis::Stands(0), "")));
    gauges
}

fn of_protection(arena: &Arena, kit: &Kit, gear: &Gear) -> Vec<Gauge> {
    let Some(protection) = gear.protections().iter().max_by_key(|protection| protection.parts().len()) else {
        return Vec::new();
    };
    let mut gauges = vec![Gauge::exact(vec![
        Figure::exact("melee coverage", protection.melee_coverage(), "%"),
        Figure::exact("ranged coverage", protection.ranged_coverage(), "%"),
        Figure::exact("bash absorbed", protection.resistance(DamageType::Bash), ""),
        Figure::exact("cut absorbed", protection.resistance(DamageType::Cut), ""),
        Figure::exact("stab absorbed", protection.resistance(DamageType::Stab), ""),
        Figure::exact("bullet absorbed", protection.resistance(DamageType::Bullet), ""),
        Figure::exact("acid absorbed", protection.resistance(DamageType::Acid), ""),
        Figure::exact("heat absorbed", protection.resistance(DamageType::Heat), ""),
        Figure::exact("cold absorbed", protection.resistance(DamageType::Cold), ""),
        Figure::exact("electricity absorbed", protection.resistance(DamageType::Electric), ""),
        Figure::exact("melee accuracy lost", probe_of(arena, kit).hands(arena.bench()).shield_penalty().value(), ""),
    ])];
    if gear.item().shield.is_some() {
        let build = Build::of(&arena.bench().catalog, kit.clone());
        let axes = Axis::THREATS.into_iter().chain([Axis::In(Encounter::CloseRush)]);
        gauges.extend(axes.map(|axis| Gauge::in_arena(&build, axis, "")));
    }
    gauges
}

/// Of an item that has the affix in a socket.
pub(super) fn of_affix(arena: &Arena, kit: &Kit) -> Vec<Gauge> {
    let build = Build::of(&arena.bench().catalog, kit.clone());
    let mut gauges = in_encounters(&build, &[&Encounter::STANDARD[..], &Encounter::FOR_AFFIXES].concat(), "");
    gauges.push(Gauge::in_arena(&build, Axis::HoldsBack, ""));
    gauges
}

/// Of an item that starts with the fault.
pub(super) fn of_fault(arena: &Arena, kit: &Kit, fault_id: &str) -> Vec<Gauge> {
    let bench = arena.bench();
    let (Some(gear), Some(fault)) = (arena.gear(kit), bench.catalog.faults.get(fault_id)) else { return Vec::new() };
    let mut gauges =
        if is_protection(&gear) { of_protection(arena, kit, &gear) } else { vec![on_lane(arena, kit, "", None)] };
    let rows = mending_table(bench, fault);
    let row = rows.iter().find(|row| row.item.as_ref().is_some_and(|(id, _)| *id == kit.item)).or(rows.first());
    // The default wielder has the middle one of the skills.
    let times = row.into_iter().flat_map(|row| [Grip::TwoHands, Grip::OneHand].into_iter().zip(&row.moves[1]));
    let figure = |(grip, moves): (Grip, &Result<proofhouse_rules::Figure, _>)| {
        let name = if grip == Grip::OneHand { "one-hand mending time" } else { "mending time" };
        Some(Figure::exact(name, moves.as_ref().ok()?.value() / f64::from(MOVES_PER_SECOND), " s"))
    };
    gauges.push(Gauge { key: "mending".into(), source: Source::Exact(times.filter_map(figure).collect()) });
    gauges
}

pub(super) fn of_loadout(sets: &WeaponSets) -> Vec<Gauge> {
    let build = Build { second_set: sets.second_set.clone(), ..Build::holding(sets.holds.clone()) };
    let mut gauges = in_encounters(&build, &Encounter::STANDARD, "");
    if !sets.second_set.is_empty() {
        let swapped = Build { opening: crate::arena::Opening::SecondSet, ..build };
        gauges.extend(in_encounters(&swapped, &Encounter::STANDARD, "second set: "));
    }
    gauges
}
