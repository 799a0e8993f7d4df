//! One item with and without a fault, and how soon it gets that fault.

use std::ops::ControlFlow;

use proofhouse_project::cast;
use proofhouse_rules::events::Happening;
use proofhouse_rules::{Change, DamageType, Firing, Item, Kit, Order, Scenario, Simulation, Trial};
use rayon::prelude::*;

use crate::statistics::{Confidence, Sampled};
use crate::{Bench, Difference, Lane, Measurement, Metric, Probe, seconds, watch};

const MEASURED_TRIALS: u64 = 2000;
/// An item is used at this distance to see how soon the fault comes, so that nearly every shot has a body to hit.
const ARISING_DISTANCE_M: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct FaultStudy {
    /// Empty if the fault only stops a gun.
    pub effects: Vec<FaultEffect>,
    pub arisings: Vec<Arising>,
}

/// One figure, as text.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultEffect {
    pub title: String,
    pub without: String,
    pub with: String,
    /// Whether they differ by more than the noise of the trials.
    pub is_real: bool,
}

/// How soon an item that starts out sound gets the fault in one kind of use.
#[derive(Clone, Debug, PartialEq)]
pub struct Arising {
    pub item_use: ItemUse,
    /// The number of uses by which half of the trials had it. None if fewer ever got it.
    pub median_uses: Option<u32>,
    /// Of the trials, from 0 to 1.
    pub share_with_fault: f64,
    /// The most uses of any trial that never got it, because the time was up or the item was gone.
    pub most_uses_without: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemUse {
    Firing,
    Striking,
    MeetingBlows,
}

impl ItemUse {
    pub fn title(self) -> &'static str {
        ["Fired", "Swung", "Under a club"][self as usize]
    }

    /// What is counted, in the singular.
    pub fn noun(self) -> &'static str {
        ["shot", "attack", "attack"][self as usize]
    }

    fn all_of(item: &Item) -> Vec<Self> {
        let can_wear = item.fault_sources.iter().any(|source| source.arises == proofhouse_rules::FaultCause::Wear);
        let uses = [
            (Self::Firing, item.gun.is_some()),
            (Self::Striking, can_wear && item.armor.is_none()),
            (Self::MeetingBlows, item.armor.is_some() && item.gun.is_none()),
        ];
        uses.into_iter().filter_map(|(item_use, applies)| applies.then_some(item_use)).collect()
    }
}

impl FaultStudy {
    pub const ARISING_TRIALS: u64 = 60;

    pub fn of(bench: &Bench, fault_id: &str, item_id: &str) -> Self {
        let (Some(fault), Some(item)) = (bench.catalog.faults.get(fault_id), bench.catalog.items.get(item_id)) else {
            return Self::default();
        };
        let mut faulty = Kit::new(item_id);
        faulty.faults = vec![fault_id.into()];
        let figures_of = if item.armor.is_some() && item.gun.is_none() { protection_figures } else { weapon_figures };
        let mut effects = Vec::new();
        if fault.degradation.is_some() {
            let pairs = figures_of(bench, item, Kit::new(item_id)).into_iter().zip(figures_of(bench, item, faulty));
            effects.extend(pairs.map(|(without, with)| FaultEffect::between(without, with)));
        }
        let arisings =
            ItemUse::all_of(item).into_iter().filter_map(|item_use| arising(bench, fault_id, item, item_use));
        Self { effects, arisings: arisings.collect() }
    }
}

/// One figure of the item, with or without the fault.
struct TitledFigure {
    title: String,
    text: String,
    /// None for what is exact, and for a result that is missing.
    sampled: Option<Sampled>,
}

impl TitledFigure {
    fn exact((title, text): (&str, String)) -> Self {
        Self { title: title.into(), text, sampled: None }
    }

    fn measured(title: String, metric: Metric, measurement: &Measurement) -> Self {
        let sampled = metric.value(measurement).and(measurement.sampled(metric));
        Self { title, text: metric.text(measurement), sampled }
    }
}

impl FaultEffect {
    fn between(without: TitledFigure, with: TitledFigure) -> Self {
        let samples = without.sampled.zip(with.sampled);
        let is_real = without.text != with.text
            && samples.is_none_or(|(without, with)| Difference::between(&without, &with, Confidence::USUAL).is_real());
        Self { title: without.title, without: without.text, with: with.text, is_real }
    }
}

type TitledFigures = Vec<TitledFigure>;

fn weapon_figures(bench: &Bench, item: &Item, kit: Kit) -> TitledFigures {
    let mut probe = Probe::usual(bench, &item.id);
    probe.lane.weapon = Some(kit);
    let hands = probe.hands(bench);
    let measurement = probe.measure(bench, 0..MEASURED_TRIALS);
    let mut figures: TitledFigures =
        Metric::ALL.iter().map(|metric| TitledFigure::measured(metric.title().into(), *metric, &measurement)).collect();
    if let Ok(gun) = hands.gun_figures() {
        figures[0].title = format!("Hit chance at {} m", probe.lane.distance_m);
        figures.extend(
            [
                ("Damage", format!("{:.0}", gun.damage.value())),
                ("Widest error", format!("{:.0} arcmin", gun.widest_error(probe.lane.aim).value())),
                ("Recoil", format!("{:.0}", gun.kick.value())),
                ("Pull and cycling", seconds(gun.pull_moves.value() + gun.cycle_moves.value())),
                ("Misfires", format!("{:.2}%", gun.malfunction_percent().value())),
            ]
            .map(TitledFigure::exact),
        );
    } else if let Ok(blow) = hands.melee_figures(None) {
        let damage: f64 = [DamageType::Bash, DamageType::Cut, DamageType::Stab]
            .map(|kind| blow.mean_damage(kind).value())
            .iter()
            .sum();
        figures.extend(
            [("Mean damage", format!("{damage:.1}")), ("Attack time", seconds(blow.moves.value()))]
                .map(TitledFigure::exact),
        );
    }
    figures
}

fn protected_lane(item: &Item, kit: Kit, weapon_id: &str) -> Lane {
    let mut lane = Lane { weapon: Some(Kit::new(weapon_id)), target: cast::WIELDER.into(), ..Lane::default() };
    if item.shield.is_some() { &mut lane.target_holds } else { &mut lane.target_wears }.push(kit);
    lane
}

fn protection_figures(bench: &Bench, item: &Item, kit: Kit) -> TitledFigures {
    let [club, _, bow, pistol, rifle] = cast::THREATS;
    let figure = |(weapon_id, name): (&str, &str)| {
        let probe = Probe { lane: protected_lane(item, kit.clone(), weapon_id), ..Probe::default() };
        let measurement = probe.at(ARISING_DISTANCE_M).measure(bench, 0..MEASURED_TRIALS);
        TitledFigure::measured(format!("Damage taken per second from {name}"), Metric::DamagePerSecond, &measurement)
    };
    let mut figures: TitledFigures =
        [(club, "a club"), (bow, "a bow"), (pistol, "a pistol"), (rifle, "a rifle")].map(figure).into();
    let mut hands = Probe::default().hands(bench);
    hands.equip(&bench.catalog, std::slice::from_ref(&kit));
    let hand = hands.slots().iter().position(|slot| slot.possession.is_some()).unwrap_or_default();
    if item.shield.is_some()
        && hands.change(&bench.catalog, &Change::SelectSlot { hand }).is_ok()
        && let Some(Ok(bash)) = hands.attack_techniques().first().map(|bash| hands.melee_figures(Some(&bash.id)))
    {
        figures.push(TitledFigure::exact(("Time of a bash", seconds(bash.moves.value()))));
    }
    figures
}

/// An hour of one use, against a target who is replaced whenever he falls.
fn hour_of(bench: &Bench, item: &Item, item_use: ItemUse) -> Scenario {
    let kit = Kit::new(&item.id);
    let mut lane = match item_use {
        ItemUse::MeetingBlows => protected_lane(item, kit, cast::THREATS[0]),
        _ => Lane { weapon: Some(kit), ..Lane::default() },
    };
    let range_m =
        Probe { lane: lane.clone(), ..Probe::default() }.range_m(bench).filter(|_| item_use == ItemUse::Firing);
    lane.distance_m = range_m.map_or(1.0, |range_m| range_m.clamp(1.0, ARISING_DISTANCE_M));
    match item_use {
        ItemUse::Striking => lane.practice(&vec![Order::Strike(Lane::striking(None)); 3000]),
        _ => lane.practice(&[Order::Engage(Firing::default())]),
    }
}

fn arising(bench: &Bench, fault_id: &str, item: &Item, item_use: ItemUse) -> Option<Arising> {
    // A fresh double would bring a fresh item.
    let deathless = bench.with_deathless(&[cast::WIELDER, cast::TARGET]);
    let simulation = Simulation::shared(&deathless.catalog, &deathless.rules, &hour_of(bench, item, item_use)).ok()?;
    let in_trial = |number| {
        let mut uses = 0;
        let mut has_fault = false;
        watch(&simulation, Trial::new(bench.seed, number), |event| {
            match &event.what {
                Happening::Fired { .. } | Happening::Misfired { .. } | Happening::Struck { .. } => uses += 1,
                Happening::Faulted { item: faulty, fault, .. } if faulty.id == item.id && fault.id == fault_id => {
                    has_fault = true
                }
                Happening::WoreOut { destroyed: true, .. } => return ControlFlow::Break(()),
                _ => {}
            }
            if has_fault { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (has_fault, uses)
    };
    let trials: Vec<(bool, u32)> = (0..FaultStudy::ARISING_TRIALS).into_par_iter().map(in_trial).collect();
    let uses_of = |has_fault: bool| trials.iter().filter(move |trial| trial.0 == has_fault).map(|(_, uses)| *uses);
    let mut uses_until_fault: Vec<_> = uses_of(true).collect();
    uses_until_fault.sort_unstable();
    Some(Arising {
        item_use,
        median_uses: uses_until_fault.get((trials.len() - 1) / 2).copied(),
        share_with_fault: uses_until_fault.len() as f64 / trials.len() as f64,
        most_uses_without: uses_of(false).max().unwrap_or_default(),
    })
}
