//! Why a scenario cannot be set up.

use thiserror::Error;

/// Why gear or a scenario cannot be put together from the definitions.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum SetupError {
    #[error("There is no {kind} with the id {id}")]
    #[non_exhaustive]
    Unknown { kind: &'static str, id: String },
    #[error("The {item} does not fit the {gun}: {why}")]
    #[non_exhaustive]
    DoesNotFit { item: String, gun: String, why: String },
    #[error("Two actors are called {0}")]
    SameName(String),
    #[error("The limit on {what} is {limit}, and this scenario asks for {asked}")]
    #[non_exhaustive]
    PastLimit { what: &'static str, limit: u64, asked: u64 },
    #[error("The place or bearing of {0} is not a finite number")]
    NotAPlace(String),
}

impl SetupError {
    pub(crate) fn unknown(kind: &'static str, id: &str) -> Self {
        Self::Unknown { kind, id: id.to_owned() }
    }
}
