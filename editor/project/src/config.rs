//! A project's optional `proofhouse.toml`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::{OpenError, Target};

pub(crate) const FILE_NAME: &str = "proofhouse.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(deserialize_with = "target")]
    pub target: Option<Target>,
    /// Relative to the project's folder.
    pub bases: Vec<PathBuf>,
    /// The id of a rule set.
    pub rules: Option<String>,
}

fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Target>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

impl Config {
    pub fn read(folder: &Path) -> Result<Self, OpenError> {
        let path = folder.join(FILE_NAME);
        match std::fs::read_to_string(&path) {
            Ok(text) => toml::from_str(&text)
                .map_err(|error| OpenError::Config { path, cause: error.to_string().trim_end().into() }),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            Err(source) => Err(OpenError::Unreadable { path, source }),
        }
    }
}
