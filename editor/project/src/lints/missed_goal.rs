use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "missed-goal",
    why: "A goal says what a weapon is meant to do, such as put down an unarmoured target in 2 to 3 hits at 10 m. It \
          is measured in trials with fixed seeds, so the same content always gives the same result. The rule set used \
          is the one in the goal's `rules`, or else the project's, or else `standard`. If the result is outside the \
          goal, adjust the weapon, or change the goal's `least` and `most`.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
