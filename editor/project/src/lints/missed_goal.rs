use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "missed-goal",
    why: "A goal says what a weapon is meant to do, such as down a bare target in 2 to 3 hits at 10 m. It is measured \
          on fixed, seeded trials, so the same content always gives the same verdict. It is judged under the rule set in \
          its `rules`, or else the one that the project names, or else `standard`.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
