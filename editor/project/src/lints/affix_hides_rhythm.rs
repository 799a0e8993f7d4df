use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "affix-hides-rhythm",
    why: "A weapon should stay recognisable under its affixes. One that more than doubles or halves how often it attacks \
          makes it another weapon. The weapon's own and its best affixes are tried.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
