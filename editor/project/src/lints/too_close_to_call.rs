use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "too-close-to-call",
    why: "Results measured in trials vary a little by chance. Proofhouse adds trials until a result is clearly on one \
          side of its limit, or until it has run as many as it may. This result is still so near the limit that \
          another seed might put it on the other side. Change the design or the goal so that the result is further \
          from the limit.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
