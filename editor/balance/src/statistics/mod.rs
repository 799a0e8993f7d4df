//! How sure a figure is, and when a question has had enough trials (rule W10).
//!
//! Every interval, goal, verdict and reported change comes from here. It knows nothing of weapons: a trial is a pair of
//! numbers, such as damage and time, and a figure is the ratio of their totals.

mod change;
mod confidence;
mod estimate;
mod ratio;
mod sample;

pub use change::{Clarity, Difference};
pub(crate) use confidence::{Confidence, Look, Looks};
pub use estimate::Estimate;
pub(crate) use estimate::LineSide;
pub(crate) use ratio::Ratio;
pub(crate) use sample::{Sample, Sampled};
