use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "no-new-decision",
    why: "A weapon earns its place by a decision of movement, timing, range, set-up, payoff or build. It adds none if \
          another with a design is as good, or nearly the same, in every encounter and on every axis.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
