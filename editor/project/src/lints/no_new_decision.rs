use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "no-new-decision",
    why: "A new weapon should give players a new decision about movement, timing, range, set-up, payoff or build. It \
          gives none if a rival that has a `design` is as good, or nearly the same, on everything that is measured. \
          Being stronger all round does not count, and sockets count only through what the weapon's `best_affixes` do \
          in them. Melee weapons, shields and loadouts are judged in the same way. Give the weapon something that it \
          does clearly better than the rival that the finding names.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
