use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "dominant-weapon",
    why: "Power is not a decision. A weapon that puts enemies down far faster than the rest in most encounters is the \
          answer to everything, whatever small costs it has. The line is 2.5 times the median of its class, and \
          `dominant_ratio` under `[design]` in proofhouse.toml moves it. An enemy has only so many hit points, so a \
          weapon that is faster in most encounters is also dominant if its sustained damage is twice that line. A \
          shield is dominant if its bearer stands that much longer against every threat.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
