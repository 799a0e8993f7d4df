use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "design-mismatch",
    why: "A weapon's `design` says what it is meant to be. Three of its claims are tested with the default wielder: \
          that the weapon can hit at its `range`, that it attacks at the rate of its `rhythm`, and that it can be \
          used with its number of `hands`. This finding means that the weapon does not do what one of them says. \
          Change the weapon, or change the design to describe it.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
