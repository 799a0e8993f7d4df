//! One thing that is judged, with each way of using it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use proofhouse_project::Kind;
use proofhouse_rules::{Item, Kit};

use super::{FIRST_TRIALS, Subject};
use crate::arena::{Tried, overall_strength};
use crate::statistics::Sampled;
use crate::{Arena, Axis, Build, Encounter};

/// Only things of one class are each other's rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Gun,
    Melee,
    Shield,
    Loadout,
}

impl Class {
    fn of(item: &Item) -> Self {
        match (&item.gun, &item.shield) {
            (Some(_), _) => Self::Gun,
            (_, Some(_)) => Self::Shield,
            _ => Self::Melee,
        }
    }

    /// Those that make up its overall strength.
    pub fn strength_axes(self) -> Vec<Axis> {
        if self == Self::Shield { Axis::THREATS.into() } else { Encounter::STANDARD.map(Axis::In).into() }
    }

    /// Those on which the class has a median.
    pub fn dominance_axes(self) -> Vec<Axis> {
        self.strength_axes().into_iter().chain((self != Self::Shield).then_some(Axis::Sustained)).collect()
    }

    /// All that it is compared on, but for [`Axis::WithAffixes`], which is measured only where it matters.
    pub fn axes(self) -> Vec<Axis> {
        use Axis::{FirstHit, FreeHands, Hindrance, HoldsBack, OnePull, Reach, Stands, Tempo, Unattended};
        let others: &[Axis] = match self {
            Self::Gun => &[HoldsBack, Tempo, FirstHit, Reach, Unattended, OnePull, FreeHands],
            Self::Melee => &[HoldsBack, Tempo, FirstHit, Unattended, OnePull, Stands(0), FreeHands],
            Self::Shield => &[Axis::In(Encounter::CloseRush), Hindrance, FreeHands],
            Self::Loadout => {
                &[Axis::In(Encounter::PointBlank), HoldsBack, Reach, Unattended, OnePull, Stands(0), Stands(3)]
            }
        };
        [&self.strength_axes(), others].concat()
    }
}

pub(crate) struct Entrant {
    pub kind: Kind,
    pub id: String,
    pub name: String,
    pub class: Class,
    /// A loadout is a design in itself.
    pub is_designed: bool,
    pub is_named: bool,
    /// Never empty.
    ways: Vec<Arc<Tried>>,
    /// The same with its design's best affixes. Empty if it has none, or no socket for them.
    affixed_ways: Vec<Arc<Tried>>,
    /// Kept, since every weapon is compared with every other.
    first_scores: Mutex<HashMap<Axis, Arc<Sampled>>>,
}

fn ways_of(arena: &Arena, build: Build) -> Vec<Arc<Tried>> {
    build.ways(arena).iter().map(|way| arena.tried(way)).collect()
}

impl Entrant {
    /// None if there is no such record.
    pub fn new(arena: &Arena, subject: &Subject) -> Option<Self> {
        let catalog = &arena.bench().catalog;
        let (kind, id) = subject.record();
        Some(match subject {
            Subject::Item(kit) => {
                let item = catalog.items.get(id)?;
                let affixed = with_best_affixes(arena, item, kit).map(|kit| ways_of(arena, Build::of(catalog, kit)));
                Self {
                    is_designed: item.design().is_some(),
                    is_named: item.is_named(),
                    affixed_ways: affixed.unwrap_or_default(),
                    ..Self::of_build(arena, (kind, id, &item.name), Class::of(item), Build::of(catalog, kit.clone()))
                }
            }
            Subject::Loadout(_) => {
                let sets = catalog.loadouts.get(id)?;
                let build = Build { second_set: sets.second_set.clone(), ..Build::holding(sets.holds.clone()) };
                Self::of_build(arena, (kind, id, &sets.name), Class::Loadout, build)
            }
        })
    }

    fn of_build(arena: &Arena, (kind, id, name): (Kind, &str, &str), class: Class, build: Build) -> Self {
        Self {
            kind,
            id: id.into(),
            name: name.into(),
            class,
            is_designed: true,
            is_named: false,
            ways: ways_of(arena, build),
            affixed_ways: Vec::new(),
            first_scores: Mutex::default(),
        }
    }

    pub(super) fn is_usable(&self, arena: &Arena) -> bool {
        self.class == Class::Shield || self.ways.iter().any(|way| way.can_attack(arena))
    }

    /// A loadout without its second set, which is the first rival that it must beat. None for anything else.
    pub(super) fn first_set_alone(&self, arena: &Arena) -> Option<Self> {
        let build = Some(&self.ways[0].build).filter(|build| !build.second_set.is_empty())?;
        Some(Self::of_build(
            arena,
            (self.kind, &self.id, "first set alone"),
            self.class,
            Build::holding(build.holds.clone()),
        ))
    }

    /// With one in each hand, or with one alone where that does better.
    pub(super) fn paired(&self, arena: &Arena) -> Self {
        let holds = &self.ways[0].build.holds;
        let build = Build::holding([&holds[..], holds].concat());
        let mut pair = Self::of_build(arena, (self.kind, &self.id, &self.name), self.class, build);
        pair.ways.extend(self.ways.iter().cloned());
        pair
    }

    pub fn has_best_affixes(&self) -> bool {
        !self.affixed_ways.is_empty()
    }

    /// With its best affixes, if it has any.
    pub fn affixed_build(&self) -> &Build {
        &self.ways_for(Axis::WithAffixes)[0].build
    }

    /// The way of using it that does best on an axis, after so many trials of each.
    pub fn best_way(&self, arena: &Arena, axis: Axis, trials: u64) -> &Tried {
        best_of(arena, self.ways_for(axis), axis, trials)
    }

    fn ways_for(&self, axis: Axis) -> &[Arc<Tried>] {
        if axis == Axis::WithAffixes && self.has_best_affixes() { &self.affixed_ways } else { &self.ways }
    }

    pub fn reading(&self, arena: &Arena, axis: Axis, trials: u64) -> Sampled {
        if axis == Axis::WithAffixes {
            let ways = self.ways_for(axis);
            return overall_strength(|axis| best_of(arena, ways, axis, trials).reading(arena, axis, trials));
        }
        self.best_way(arena, axis, trials).reading(arena, axis, trials)
    }

    pub(super) fn score(&self, arena: &Arena, axis: Axis, trials: u64) -> Arc<Sampled> {
        if trials == FIRST_TRIALS {
            return self.first_score(arena, axis);
        }
        axis.score(&self.reading(arena, axis, trials)).into()
    }

    pub(super) fn first_score(&self, arena: &Arena, axis: Axis) -> Arc<Sampled> {
        let mut scores = self.first_scores.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(scores.entry(axis).or_insert_with(|| axis.score(&self.reading(arena, axis, FIRST_TRIALS)).into()))
    }

    /// The mean of its scores on the axes of strength.
    pub(super) fn strength_score(&self, arena: &Arena, trials: u64) -> Sampled {
        Sampled::mean_of(
            self.class.strength_axes().into_iter().map(|axis| Sampled::clone(&self.score(arena, axis, trials))),
        )
    }
}

fn best_of<'a>(arena: &Arena, ways: &'a [Arc<Tried>], axis: Axis, trials: u64) -> &'a Tried {
    if let [only] = ways {
        return only;
    }
    let scored = ways.iter().rev().map(|way| (axis.score(&way.reading(arena, axis, trials)).value, way));
    scored.max_by(|first, second| first.0.total_cmp(&second.0)).map_or(&ways[0], |(_, way)| way)
}

/// The kit with its free sockets filled from its design's best affixes, in their order. None if that adds nothing.
fn with_best_affixes(arena: &Arena, item: &Item, kit: &Kit) -> Option<Kit> {
    let mut affixed = kit.clone();
    for affix_id in &item.design()?.best_affixes {
        if affixed.affixes.contains(affix_id) || item.fixed_affixes().contains(affix_id) {
            continue;
        }
        affixed.affixes.push(affix_id.clone());
        if arena.gear(&affixed).is_none() {
            affixed.affixes.pop();
        }
    }
    (affixed != *kit).then_some(affixed)
}
