use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "affix-hides-rhythm",
    why: "A weapon's rhythm is how often it attacks, and it should stay recognisable whatever affixes the weapon has. \
          An affix that more than doubles or halves that rate makes it feel like a different weapon. The check tries \
          the weapon's own `affixes` and the `best_affixes` of its design. Weaken the affix's effect on timing, or \
          choose another affix for this weapon.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
