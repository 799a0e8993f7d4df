use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "two-hands-no-edge",
    why: "A two-handed weapon takes the place of a pair, so it should beat every pair in force, reach or defence, or \
          have a secondary or a payload that no one-handed weapon has.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
