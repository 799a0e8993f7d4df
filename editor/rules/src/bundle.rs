//! Everything that a game needs of some content, as one JSON text.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{Catalog, RuleSet, Scenario};

/// The key that marks a bundle, as it is written.
const FORMAT_KEY: &str = "\"proofhouse_bundle\"";

/// Resolved definitions with their rules and scenarios, as `proofhouse bundle` writes them.
///
/// ```
/// use proofhouse_rules::{Bundle, Catalog, RuleSet};
///
/// let json = Bundle::new(Catalog::default(), RuleSet::standard()).to_json();
/// let bundle = Bundle::from_json(&json)?;
/// assert_eq!(bundle.rules, RuleSet::standard());
/// # Ok::<(), proofhouse_rules::BundleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bundle {
    /// Every definition.
    pub catalog: Arc<Catalog>,
    /// The rule set that the content is meant for.
    pub rules: RuleSet,
    /// The content's scenarios, by id.
    pub scenarios: BTreeMap<String, Scenario>,
}

/// Why a text cannot be read as a [`Bundle`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum BundleError {
    /// The text is something else, such as a file of content.
    #[error("This is not a Proofhouse bundle: it has no key `proofhouse_bundle`")]
    NotABundle,
    /// A later release wrote it, in a format that this one cannot read.
    #[error("This bundle has format {format}, and this release of Proofhouse reads formats up to {}", Bundle::FORMAT)]
    #[non_exhaustive]
    LaterFormat { format: u64 },
    /// It is cut short, or has a value of the wrong type, or lacks a key. Lines count from 1, and columns in bytes.
    #[error("This bundle is damaged at line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Damaged { line: usize, column: usize, cause: String },
}

/// The part of a bundle that every format has.
#[derive(Deserialize)]
struct Header {
    proofhouse_bundle: Option<NonZeroU64>,
}

#[derive(Serialize, Deserialize)]
struct BundleFile {
    proofhouse_bundle: u64,
    rules: RuleSet,
    catalog: Arc<Catalog>,
    scenarios: BTreeMap<String, Scenario>,
}

impl Bundle {
    /// The format that this release writes, and the latest that it reads. New optional keys do not raise it.
    pub const FORMAT: u64 = 1;

    /// A bundle with no scenarios.
    pub fn new(catalog: impl Into<Arc<Catalog>>, rules: RuleSet) -> Self {
        Self { catalog: catalog.into(), rules, scenarios: BTreeMap::new() }
    }

    /// Reads a bundle. A byte-order mark and unknown keys are passed over.
    ///
    /// # Errors
    /// If the text is no bundle, is of a later format, or is damaged.
    pub fn from_json(json: &str) -> Result<Self, BundleError> {
        let json = json.strip_prefix('\u{feff}').unwrap_or(json);
        let format = format_of(json)?;
        if format > Self::FORMAT {
            return Err(BundleError::LaterFormat { format });
        }
        let file: BundleFile = serde_json::from_str(json).map_err(|error| BundleError::damaged(&error))?;
        Ok(Self { catalog: file.catalog, rules: file.rules, scenarios: file.scenarios })
    }

    /// The bundle as JSON, with weights in grams. Equal bundles give the same text, which reads back exactly.
    ///
    /// JSON has no infinite numbers: one is written as `null`, and does not read back.
    pub fn to_json(&self) -> String {
        let file = BundleFile {
            proofhouse_bundle: Self::FORMAT,
            rules: self.rules.clone(),
            catalog: Arc::clone(&self.catalog),
            scenarios: self.scenarios.clone(),
        };
        serde_json::to_string_pretty(&file).expect("every map of a bundle has text for its keys") + "\n"
    }
}

/// The format is read by itself, since the rest of a later one may have any shape.
fn format_of(json: &str) -> Result<u64, BundleError> {
    if !json.trim_start().starts_with('{') {
        return Err(BundleError::NotABundle);
    }
    match serde_json::from_str::<Header>(json) {
        Ok(header) => header.proofhouse_bundle.map(NonZeroU64::get).ok_or(BundleError::NotABundle),
        Err(error) if json.contains(FORMAT_KEY) => Err(BundleError::damaged(&error)),
        Err(_) => Err(BundleError::NotABundle),
    }
}

impl BundleError {
    fn damaged(error: &serde_json::Error) -> Self {
        let line = error.line();
        let column = error.column();
        let cause = if error.is_eof() {
            "the text ends too soon".to_owned()
        } else {
            error.to_string().trim_end_matches(&format!(" at line {line} column {column}")).to_owned()
        };
        Self::Damaged { line, column, cause }
    }
}
