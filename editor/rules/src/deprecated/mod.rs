//! What earlier releases offered, kept so that programs written against them still compile and behave the same.
//!
//! Each item here is a thin layer over its successor, and holds no rule of its own.

mod refusal;
mod wrappers;

pub use refusal::Refusal;

/// The earlier name of [`MaterialLayer`](crate::MaterialLayer).
pub type Ply = crate::MaterialLayer;
