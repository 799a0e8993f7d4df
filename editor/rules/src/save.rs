//! The stored form of a fight: a format number, a checksum, and the state.
//!
//! The state is full of ids that point into itself. The checksum is what lets a load trust them.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use thiserror::Error;

use crate::world::saved::SavedWorld;
use crate::{Catalog, KitProblem, RuleSet, World};

const FORMAT: u32 = 1;

/// Why a fight cannot be saved.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("The fight cannot be saved: {0}")]
pub struct SaveError(String);

/// Why a save cannot be loaded.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is JSON, but has no `proofhouse_save`.
    #[error("This is not a saved fight: it has no `proofhouse_save`")]
    NotASave,
    /// It has this format number, which a later release wrote.
    #[error("The save has format {0}, and this engine reads up to {FORMAT}")]
    LaterFormat(u64),
    /// It was cut short or changed. The text says where.
    #[error("The save is damaged: {0}")]
    Damaged(String),
    /// It is whole, but was written by [`World::save`], or by a fight with another type of controller.
    #[error("The save has no controllers of the type that was asked for: {0}")]
    OtherControllers(String),
    /// Somebody's gear cannot be put together from the catalog.
    #[error("The save does not go with this content. {}", crate::SetupError::from(.0.clone()))]
    OtherContent(KitProblem),
}

impl From<KitProblem> for LoadError {
    fn from(problem: KitProblem) -> Self {
        Self::OtherContent(problem)
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    proofhouse_save: u32,
    checksum: String,
    state: Box<RawValue>,
}

/// What a save of a world and a save of a fight have in common.
#[derive(Serialize, Deserialize)]
struct OnlyWorld {
    world: SavedWorld,
}

impl World {
    /// Everything but the definitions and the events not yet taken, as JSON. [`Fight::save`](crate::Fight::save) keeps
    /// the controllers too.
    ///
    /// # Errors
    /// If the content has made a number infinite.
    pub fn save(&self) -> Result<String, SaveError> {
        write(&OnlyWorld { world: SavedWorld::of(self) })
    }

    /// The world of a save. On the same definitions and rules it goes on exactly as the original would have; on others,
    /// as after [`World::with_content`].
    ///
    /// # Errors
    /// If the text is no save, is damaged or of a later format, or names gear that the catalog cannot give.
    pub fn load(text: &str, catalog: Arc<Catalog>, rules: &RuleSet) -> Result<Self, LoadError> {
        Ok(read::<OnlyWorld>(text)?.world.restore(catalog, rules)?)
    }
}

pub(crate) fn write(state: &impl Serialize) -> Result<String, SaveError> {
    let error = |cause: serde_json::Error| SaveError(cause.to_string());
    let state = serde_json::value::to_raw_value(state).map_err(error)?;
    // JSON writes an infinite number as `null`. It is better to say so now than when the save is needed.
    serde_json::from_str::<OnlyWorld>(state.get()).map_err(|_| SaveError("a number in it is not finite".into()))?;
    serde_json::to_string(&Envelope { proofhouse_save: FORMAT, checksum: checksum(state.get()), state }).map_err(error)
}

pub(crate) fn read<State: DeserializeOwned>(text: &str) -> Result<State, LoadError> {
    #[derive(Deserialize)]
    struct Version {
        proofhouse_save: Option<u64>,
    }
    let damaged = |cause: serde_json::Error| LoadError::Damaged(cause.to_string());
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Version>(text).map_err(damaged)?.proofhouse_save {
        None => return Err(LoadError::NotASave),
        Some(format) if format > FORMAT.into() => return Err(LoadError::LaterFormat(format)),
        Some(_) => {}
    }
    let envelope: Envelope = serde_json::from_str(text).map_err(damaged)?;
    if checksum(envelope.state.get()) != envelope.checksum {
        return Err(LoadError::Damaged("its state does not match its checksum".into()));
    }
    let state = envelope.state.get();
    serde_json::from_str(state).map_err(|cause| match serde_json::from_str::<OnlyWorld>(state) {
        Ok(_) => LoadError::OtherControllers(cause.to_string()),
        Err(_) => damaged(cause),
    })
}

/// FNV-1a. White space is left out, so that a save may be indented or get other line ends.
fn checksum(json: &str) -> String {
    let bytes = json.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}
