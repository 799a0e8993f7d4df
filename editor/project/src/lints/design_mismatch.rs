use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "design-mismatch",
    why: "A weapon's `design` makes claims that can be measured with the default wielder: that it hits at its range, \
          attacks in its rhythm, and can be used in as many hands as it says.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
