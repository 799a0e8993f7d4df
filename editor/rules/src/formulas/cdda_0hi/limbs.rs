//! Limb scores: how well a body does something, from 1 when nothing hinders it down to 0.

use crate::loadout::Wielded;
use crate::{BodyPart, Figure, Loadout};

/// The encumbrance, past a part's threshold, that halves what it gives.
const HALVING_ENCUMBRANCE: f64 = 57.0;

/// The share of its scores that a part gives at an encumbrance.
pub(super) fn freedom(part: BodyPart, encumbrance: f64) -> Figure {
    let (name, threshold, limit) = match part {
        BodyPart::Torso => ("torso encumbrance", 6.0, 100.0),
        BodyPart::Head | BodyPart::Mouth => ("head encumbrance", 10.0, 100.0),
        BodyPart::Eyes => ("eye encumbrance", 0.0, 60.0),
        BodyPart::ArmL | BodyPart::ArmR => ("arm encumbrance", 5.0, 100.0),
        BodyPart::HandL | BodyPart::HandR => ("hand encumbrance", 0.0, 100.0),
        BodyPart::LegL | BodyPart::LegR => ("leg encumbrance", 6.0, 100.0),
        BodyPart::FootL | BodyPart::FootR => ("foot encumbrance", 5.0, 100.0),
    };
    let given = Figure::given(name, encumbrance);
    if encumbrance >= limit {
        return given.apply("nothing at the part's limit", |_| 0.0);
    }
    let hindrance = if threshold > 0.0 { given - threshold } else { given };
    HALVING_ENCUMBRANCE / (HALVING_ENCUMBRANCE + hindrance.max(0.0))
}

fn mean_freedom(part: BodyPart, [first, second]: [f64; 2]) -> Figure {
    if first == second { freedom(part, first) } else { (freedom(part, first) + freedom(part, second)) / 2.0 }
}

fn freedom_of(loadout: &Loadout, part: BodyPart) -> Figure {
    freedom(part, loadout.encumbrance(part))
}

fn mean_freedom_of(loadout: &Loadout, pair: [BodyPart; 2]) -> Figure {
    mean_freedom(pair[0], pair.map(|part| loadout.encumbrance(part)))
}

pub(super) fn manipulation(wielded: &Wielded) -> Figure {
    mean_freedom(BodyPart::HandR, wielded.hand_encumbrances).named("manipulation", "")
}

pub(super) fn lift(arm_encumbrances: [f64; 2]) -> Figure {
    mean_freedom(BodyPart::ArmR, arm_encumbrances).named("lift", "")
}

pub(super) fn balance(loadout: &Loadout, arm_encumbrances: [f64; 2]) -> Figure {
    (0.7 * freedom_of(loadout, BodyPart::Torso) + 0.3 * lift(arm_encumbrances)).named("balance", "")
}

pub(super) fn vision(loadout: &Loadout) -> Figure {
    freedom_of(loadout, BodyPart::Eyes).named("vision", "")
}

pub(super) fn reaction(loadout: &Loadout) -> Figure {
    (0.3 * freedom_of(loadout, BodyPart::Head) + 0.7 * vision(loadout)).named("reaction", "")
}

pub(super) fn leg_speed(loadout: &Loadout) -> Figure {
    mean_freedom_of(loadout, [BodyPart::LegL, BodyPart::LegR]).named("leg speed", "")
}

pub(super) fn footing(loadout: &Loadout) -> Figure {
    mean_freedom_of(loadout, [BodyPart::FootL, BodyPart::FootR]).named("footing", "")
}

/// What a score multiplies a time by, up to `most`, which is what a score of nothing gives.
pub(super) fn slowness(score: Figure, most: f64) -> Figure {
    if score.value() * most <= 1.0 { score.apply("the most slowness", |_| most) } else { 1.0 / score }
}
