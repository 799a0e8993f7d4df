use super::{Check, Lint};
use crate::Target;

pub(super) const LINT: Lint = Lint {
    code: "too-close-to-call",
    why: "A result from trials has noise. Trials are added until the result is clearly on one side of its line, or \
          their budget is spent. This one is still within its noise of the line, so another seed might put it on the \
          other side. Move the design or the goal further from the line.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Measured],
};
