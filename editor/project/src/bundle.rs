//! A project as one resolved file, for a game to load.

use std::sync::Arc;

use proofhouse_rules::Bundle;
use thiserror::Error;

use crate::{Kind, LookupError, Project, Severity};

/// Why a project gives no bundle.
#[derive(Debug, Error)]
pub enum BundleExportError {
    #[error("The content has {count} {}, so no bundle was written.", if *count == 1 { "error" } else { "errors" })]
    ContentHasErrors { count: usize },
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error("A number in the content works out as infinite, which a bundle cannot hold.")]
    InfiniteNumber,
}

impl Project {
    /// The text of a bundle: every definition and scenario in force, the bases' included, under a rule set.
    pub fn bundle_json(&self, rules_id: &str) -> Result<String, BundleExportError> {
        let rules = self.rule_set(rules_id)?;
        let count = self.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
        if count > 0 {
            return Err(BundleExportError::ContentHasErrors { count });
        }
        let mut bundle = Bundle::new(Arc::clone(self.catalog()), rules);
        for (_, record) in self.in_force(Kind::Scenario).filter(|(_, record)| !record.record.is_broken()) {
            bundle.scenarios.insert(record.id().to_owned(), self.scenario(record.id())?);
        }
        let json = bundle.to_json();
        if Bundle::from_json(&json).as_ref() != Ok(&bundle) {
            return Err(BundleExportError::InfiniteNumber);
        }
        Ok(json)
    }
}
