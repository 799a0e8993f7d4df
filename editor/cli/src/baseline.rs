//! Findings that a project already had, and that are not to block it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::anyhow;
use proofhouse_project::{Finding, Project, Repository, layout};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 2;

/// It has no file, line or place in a list, so that moving things about does not make their findings new.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct KnownFinding {
    id: Option<String>,
    code: String,
    /// The keys that lead to it. Format 1 has only the message to tell two findings of one code apart.
    #[serde(default)]
    field: Option<String>,
    /// The key or plain value at fault, as it is written.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    message: String,
}

impl KnownFinding {
    fn of(finding: &Finding, project: &Project) -> Self {
        let steps = finding.pointer.as_deref().unwrap_or_default().split('/');
        let keys: Vec<_> = steps.filter(|step| step.parse::<usize>().is_err()).collect();
        let written = project.documents()[finding.document].text().get(finding.span.clone()).unwrap_or_default();
        let is_plain = !written.starts_with(['{', '[']) && !written.contains('\n');
        Self {
            id: finding.id.clone(),
            code: finding.code.into(),
            field: Some(keys.join("/")),
            text: if is_plain { written.into() } else { String::new() },
            message: finding.message.clone(),
        }
    }

    fn has_same_place(&self, current: &Self) -> bool {
        // Every finding about a whole record, such as a missing field, stands at its id.
        let is_about_whole_record = self.text.trim_matches('"') == self.id.as_deref().unwrap_or_default();
        self.field == current.field
            && self.text == current.text
            && (!is_about_whole_record || self.is_subject_of(current))
    }

    fn has_same_message(&self, current: &Self) -> bool {
        self.message == current.message
    }

    /// For an entry of format 1, whose message may have been reworded since.
    fn has_same_subject(&self, current: &Self) -> bool {
        self.field.is_none() && self.is_subject_of(current)
    }

    /// Whether the first thing that its message quotes is still what a finding is about.
    fn is_subject_of(&self, current: &Self) -> bool {
        let is_mentioned = |subject: &str| {
            let is_quoted = ['`', '"'].iter().any(|mark| current.message.contains(&format!("{mark}{subject}{mark}")));
            let is_on_path = current.field.iter().flat_map(|field| field.split('/')).any(|key| key == subject);
            is_quoted || is_on_path || current.text.trim_matches('"') == subject
        };
        self.message.split(['`', '"']).nth(1).is_none_or(is_mentioned)
    }
}

/// The output of `check --format json` reads as one too.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    format: u32,
    findings: Vec<KnownFinding>,
}

impl Baseline {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path).map_err(|cause| {
            anyhow!("Cannot read {}: {cause}. `check --update-baseline` writes it.", path.display())
        })?;
        Self::parse(&bytes, path)
    }

    /// As git has it staged, or from the disk if git does not track it.
    pub fn read_staged(path: &Path) -> anyhow::Result<Self> {
        let whole = std::path::absolute(path)?;
        let repository = whole.parent().and_then(|folder| Repository::around(folder).ok());
        match repository.and_then(|repository| repository.staged_bytes(&whole)).filter(|bytes| !bytes.is_empty()) {
            Some(bytes) => Self::parse(&bytes, path),
            None => Self::read(path),
        }
    }

    fn parse(bytes: &[u8], path: &Path) -> anyhow::Result<Self> {
        let text = str::from_utf8(bytes)
            .map_err(|_| anyhow!("{} is not UTF-8. Save it with that encoding.", path.display()))?;
        let baseline: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| anyhow!("{} is not a baseline: {cause}", path.display()))?;
        anyhow::ensure!(
            baseline.format <= FORMAT,
            "{} has baseline format {}, and this Proofhouse reads up to {FORMAT}",
            path.display(),
            baseline.format
        );
        Ok(baseline)
    }

    pub fn write(path: &Path, findings: &[(&Finding, &Project)]) -> anyhow::Result<()> {
        if path.exists() {
            // Only a baseline may be replaced by one.
            Self::read(path)?;
        }
        let mut findings: Vec<_> =
            findings.iter().map(|(finding, project)| KnownFinding::of(finding, project)).collect();
        findings.sort();
        let text = serde_json::to_string(&Self { kind: "baseline".into(), format: FORMAT, findings })?;
        Ok(proofhouse_project::write_output(path, layout::format(&text).unwrap_or(text).as_bytes())?)
    }

    /// Each entry excuses one finding. The surest matches are made first, so that a looser one cannot use up the entry
    /// of another finding.
    pub fn remove_excused(&self, findings: &mut Vec<(&Finding, &Project)>) {
        let mut unused: HashMap<_, Vec<_>> = HashMap::new();
        for known in &self.findings {
            unused.entry((known.id.as_deref(), known.code.as_str())).or_default().push(known);
        }
        let tests: [fn(&KnownFinding, &KnownFinding) -> bool; 4] = [
            |known, current| known.has_same_place(current) && known.has_same_message(current),
            KnownFinding::has_same_message,
            KnownFinding::has_same_place,
            KnownFinding::has_same_subject,
        ];
        for is_match in tests {
            findings.retain(|(finding, project)| {
                let Some(entries) = unused.get_mut(&(finding.id.as_deref(), finding.code)) else { return true };
                let current = KnownFinding::of(finding, project);
                let Some(position) = entries.iter().position(|known| is_match(known, &current)) else { return true };
                entries.swap_remove(position);
                false
            });
        }
    }
}
