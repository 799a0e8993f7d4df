use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "dominant-weapon",
    why: "A weapon is dominant when it puts enemies down so much faster than the rest that players have no reason to \
          choose another, whatever small costs it has. The limit is 2.5 times as fast as the median weapon of its \
          class in most encounters, and `dominant_ratio` under `[design]` in proofhouse.toml changes it. Since an \
          enemy has only so many hit points, a weapon also counts if it is faster in most encounters and its \
          sustained damage is twice that limit. A shield is dominant if its bearer stays standing that many times \
          longer against every threat. Weaken it, or raise the limit if the lead is intended.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
