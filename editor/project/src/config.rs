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
    pub design: DesignSettings,
    /// The file as it is, if there is one.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
}

/// Where the design checks draw their lines.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DesignSettings {
    /// A weapon is dominant if it is this many times as fast as the arsenal's median, in most encounters.
    #[serde(deserialize_with = "above_one")]
    pub dominant_ratio: f64,
    /// A combination is broken if it is this many times as strong as its strongest part.
    #[serde(deserialize_with = "above_one")]
    pub combo_ratio: f64,
}

impl Default for DesignSettings {
    fn default() -> Self {
        Self { dominant_ratio: 2.5, combo_ratio: 1.75 }
    }
}

fn above_one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let ratio = Some(f64::deserialize(deserializer)?).filter(|ratio| *ratio > 1.0 && ratio.is_finite());
    ratio.ok_or_else(|| serde::de::Error::custom("a ratio must be a number above 1"))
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
            Ok(bytes) => match toml_edit::de::from_slice(&bytes) {
                Ok(config) => Ok(Self { bytes: Some(bytes), ..config }),
                Err(error) => Err(OpenError::Config { path, cause: with_hint(error.to_string().trim_end()) }),
            },
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            Err(source) => Err(OpenError::Unreadable { path, source }),
        }
    }
}

/// The cause quotes the line at fault. A backslash in it is most likely from a path on Windows.
fn with_hint(cause: &str) -> String {
    let hint = if cause.contains('\\') { "\nWrite a path with forward slashes, as in \"C:/Games/cdda\"." } else { "" };
    format!("{cause}{hint}")
}
