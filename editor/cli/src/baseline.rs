//! Findings that a project already had, and that are not to block it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::anyhow;
use proofhouse_project::{Finding, layout};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// It has no file or line, so that moving a record does not make its findings new.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct Known {
    id: Option<String>,
    code: String,
    message: String,
}

impl Known {
    fn of(finding: &Finding) -> Self {
        Self { id: finding.id.clone(), code: finding.code.into(), message: finding.message.clone() }
    }
}

/// The output of `check --format json` reads as one too.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    format: u32,
    findings: Vec<Known>,
}

pub struct Baseline(HashMap<Known, usize>);

impl Baseline {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = std::fs::read_to_string(path)
            .map_err(|cause| anyhow!("Cannot read {}: {cause}. `--update-baseline` writes it.", path.display()))?;
        let stored: Stored = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| anyhow!("{} is not a baseline: {cause}", path.display()))?;
        anyhow::ensure!(
            stored.format <= FORMAT,
            "{} has baseline format {}, and this Proofhouse reads up to {FORMAT}",
            path.display(),
            stored.format
        );
        let mut counts = HashMap::new();
        stored.findings.into_iter().for_each(|known| *counts.entry(known).or_default() += 1);
        Ok(Self(counts))
    }

    pub fn write<'a>(path: &Path, findings: impl Iterator<Item = &'a Finding>) -> anyhow::Result<()> {
        if path.exists() {
            // Only a baseline may be replaced by one.
            Self::read(path)?;
        }
        let mut findings: Vec<_> = findings.map(Known::of).collect();
        findings.sort();
        let text = serde_json::to_string(&Stored { kind: "baseline".into(), format: FORMAT, findings })?;
        Ok(proofhouse_project::write_whole(path, layout::format(&text).unwrap_or(text).as_bytes())?)
    }

    /// Each entry excuses one finding.
    pub fn excuses(&mut self, finding: &Finding) -> bool {
        self.0.get_mut(&Known::of(finding)).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }
}
