use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "two-hands-no-edge",
    why: "A two-handed weapon takes the place of a pair of one-handed ones, so it should offer something that they do \
          not. It should beat every pair in force, reach or defence, or have a `secondary` or a payload that no \
          one-handed weapon has. Otherwise players have no reason to give up a hand for it. Improve it in one of \
          those ways, or make it one-handed.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
