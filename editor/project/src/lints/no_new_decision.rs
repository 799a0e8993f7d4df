use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "no-new-decision",
    why: "A weapon earns its place by a decision of movement, timing, range, set-up, payoff or build. It adds none \
          if a rival with a design is as good, or nearly the same, on every axis. Being stronger all round is no \
          decision, and a socket counts only through what the weapon's best affixes do in it. Melee weapons, shields \
          and loadouts are judged too.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
