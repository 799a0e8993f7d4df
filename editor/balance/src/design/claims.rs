//! A gun's design against what is measured of it (rules W1 and W5).

use proofhouse_rules::{Change, Denial, Design, GripChoice, Item, Kit, PayloadKind, RangeBand, Rhythm};

use super::{Entrant, LOOKS};
use crate::statistics::{LineSide, Look};
use crate::{Arena, Axis, Bench, Build, Estimate, Probe, explain};

/// The percentage of pulls that must hit for a distance to count as reached.
const LEAST_HIT_PERCENT: f64 = 100.0 / 3.0;
/// An affix that multiplies the tempo by more than this, or divides it, makes another weapon of it.
const MOST_TEMPO_CHANGE: f64 = 2.0;

/// A claim that does not hold, or that is too close to call.
pub(super) struct Mismatch {
    pub pointer: &'static str,
    pub message: String,
    pub is_clear: bool,
}

impl Mismatch {
    pub fn clear(pointer: &'static str, message: String) -> Self {
        Self { pointer, message, is_clear: true }
    }

    pub fn of_hands(design: &Design, denial: &Denial) -> Self {
        let hands = if design.hands > 1 { "two hands" } else { "one hand" };
        Self::clear("/design/hands", format!("The default wielder cannot use it in {hands}. {}", explain(denial)))
    }

    /// Unless so many attacks a second are the rhythm that a design claims.
    pub fn of_rhythm(design: &Design, tempo: Estimate) -> Option<Self> {
        let (least, most) = match design.rhythm {
            Rhythm::Rapid => (1.2, f64::MAX),
            Rhythm::Slow => (f64::MIN, 0.6),
            _ => (0.3, 2.5),
        };
        let rhythm = design.rhythm.name();
        (tempo.low < least || tempo.high > most).then(|| Self {
            pointer: "/design/rhythm",
            message: format!("Its rhythm is meant to be {rhythm}, but it attacks {:.2} times a second", tempo.value),
            is_clear: tempo.high < least || tempo.low > most,
        })
    }
}

/// Samples until a claim clearly holds or clearly does not. It is not found wrong on the first look alone.
fn settled(ask: impl Fn(Look) -> Option<Mismatch>) -> Option<Mismatch> {
    let is_clear = |(look, mismatch): &(Look, Option<Mismatch>)| {
        mismatch.as_ref().is_none_or(|mismatch| mismatch.is_clear && look.number > 0)
    };
    LOOKS.settle(|look| (look, ask(look)), is_clear).1
}

pub(super) fn mismatches(arena: &Arena, entrant: &Entrant, design: &Design) -> Vec<Mismatch> {
    let grip = if design.hands > 1 { GripChoice::Auto } else { GripChoice::OneHand };
    if let Err(denial) = check_firing(arena.bench(), &entrant.id, grip) {
        return vec![Mismatch::of_hands(design, &denial)];
    }
    let of_range = settled(|look| range_mismatch(arena, entrant, design, look));
    let of_rhythm = settled(|look| {
        Mismatch::of_rhythm(design, entrant.reading(arena, Axis::Tempo, look.trials).estimate(look.confidence))
    });
    of_range.into_iter().chain(of_rhythm).collect()
}

fn range_mismatch(arena: &Arena, entrant: &Entrant, design: &Design, look: Look) -> Option<Mismatch> {
    let distance_m = match design.range {
        RangeBand::Close => 4,
        RangeBand::Long => 30,
        _ => 12,
    };
    let hits = entrant.reading(arena, Axis::HitsAt(distance_m), look.trials).value * look.trials as f64;
    let percent = Estimate::of_count(hits.round() as u64, look.trials, look.confidence)?;
    let side = percent.side_of(LEAST_HIT_PERCENT);
    (side != LineSide::Above).then(|| Mismatch {
        pointer: "/design/range",
        message: format!(
            "It is meant for {}, but {:.0}% of its pulls hit at {distance_m} m",
            design.range.name(),
            percent.value
        ),
        is_clear: side == LineSide::Below,
    })
}

fn check_firing(bench: &Bench, gun_id: &str, grip: GripChoice) -> Result<(), Denial> {
    let mut hands = Probe::default().hands(bench);
    for change in [Change::Take(Kit::new(gun_id)), Change::Grip { grip }] {
        hands.change(&bench.catalog, &change)?;
    }
    hands.gun_figures()?.denial.map_or(Ok(()), Err)
}

/// Unless a gun attacks about as often with an affix as with none.
pub(super) fn hidden_rhythm(arena: &Arena, item: &Item, affix_id: &str) -> Option<Mismatch> {
    let effects = &arena.bench().catalog.affixes.get(affix_id)?.effects;
    effects.iter().find(|effect| matches!(effect.kind, PayloadKind::Pace | PayloadKind::Refill))?;
    let build = Build::holding(vec![Kit::new(&item.id)]);
    let arenas = [Vec::new(), vec![affix_id.to_owned()]].map(|affixes| with_fixed_affixes(arena, item, affixes));
    settled(|look| {
        let [without, with] =
            arenas.each_ref().map(|arena| arena.tried(&build).reading(arena, Axis::Tempo, look.trials));
        let change = Axis::Tempo.score(&with).minus(&Axis::Tempo.score(&without));
        let side = change.times(change.value.signum()).estimate(look.confidence).side_of(libm::log(MOST_TEMPO_CHANGE));
        (side != LineSide::Below).then(|| Mismatch {
            pointer: "/design/best_affixes",
            message: format!(
                "With `{affix_id}` it attacks {:.1} times a second, and without it {:.1}",
                with.value, without.value
            ),
            is_clear: side == LineSide::Above,
        })
    })
}

/// An arena in which a gun has these affixes in place of its own.
fn with_fixed_affixes(arena: &Arena, item: &Item, affixes: Vec<String>) -> Arena {
    let mut item = item.clone();
    if let Some(gun) = &mut item.gun {
        gun.affixes = affixes;
    }
    let mut catalog = (*arena.bench().catalog).clone();
    catalog.items.insert(item.id.clone(), item.into());
    Arena::uncached(&Bench { catalog: catalog.into(), ..arena.bench().clone() })
}
