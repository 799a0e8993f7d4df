//! A project's optional `proofhouse.toml`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::listing::Files;
use crate::schema::ExtraFiles;
use crate::{Lint, OpenError, Severity, Target, suggest};

pub(crate) const FILE_NAME: &str = "proofhouse.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(deserialize_with = "target")]
    pub target: Option<Target>,
    /// Relative to the project's folder.
    pub bases: Vec<PathBuf>,
    /// Files and folders that are not content, from the project's folder.
    pub exclude: Vec<PathBuf>,
    /// The id of a rule set.
    pub rules: Option<String>,
    #[serde(deserialize_with = "levels")]
    pub lints: Levels,
    pub schemas: ExtraFiles,
    /// The file as it is, if there is one.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
}

/// By code, the severity that a project gives a finding in place of its own; none turns it off.
pub(crate) type Levels = HashMap<String, Option<Severity>>;

fn levels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Levels, D::Error> {
    let mut levels = Levels::default();
    for (code, name) in HashMap::<String, String>::deserialize(deserializer)? {
        let level = parse_level(&code, &name).map_err(serde::de::Error::custom)?;
        levels.insert(code, level);
    }
    Ok(levels)
}

fn parse_level(code: &str, name: &str) -> Result<Option<Severity>, String> {
    if Lint::named(code).is_none() {
        let meant = suggest::closest(code, Lint::ALL.iter().map(|lint| lint.code))
            .map(|meant| format!("; did you mean `{meant}`?"));
        return Err(format!("no finding is called `{code}`{}", meant.unwrap_or_default()));
    }
    let level = [Severity::Note, Severity::Warning, Severity::Error].into_iter().find(|level| level.name() == name);
    if level.is_none() && name != "off" {
        return Err(format!("`{code}` must be off, note, warning or error, not `{name}`"));
    }
    Ok(level)
}

fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Target>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

impl Config {
    pub fn read(folder: &Path, files: &Files) -> Result<Self, OpenError> {
        let path = folder.join(FILE_NAME);
        match files.bytes(&path) {
            Ok(bytes) => toml_edit::de::from_slice(&bytes)
                .map(|config| Self { bytes: Some(bytes), ..config })
                .map_err(|error| OpenError::Config { path, cause: error.to_string().trim_end().into() }),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            Err(source) => Err(OpenError::Unreadable { path, source }),
        }
    }
}
