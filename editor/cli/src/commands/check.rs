use std::collections::HashSet;
use std::path::PathBuf;

use clap::ValueEnum;
use proofhouse_project::{Finding, Project, Severity};

use super::{Layers, Status};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Let warnings fail the check too
    #[arg(long, value_name = "LEVEL")]
    deny: Option<Deny>,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Deny {
    Warnings,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    findings: Vec<&'a Finding>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let projects = Project::open_all(&self.paths, &self.layers.options())?.leak();
        let mut seen = HashSet::new();
        let findings =
            projects.iter().flat_map(|project| project.findings().iter().map(move |finding| (finding, project)));
        let findings: Vec<_> = findings
            .filter(|(finding, _)| seen.insert((&finding.file, finding.span.start, &finding.message)))
            .collect();
        match self.format {
            Format::Json => {
                output::print_json(&Report { findings: findings.iter().map(|(finding, _)| *finding).collect() })?
            }
            Format::Text => {
                let excerpts: String =
                    findings.iter().map(|(finding, project)| output::render(finding, project)).collect();
                output::print_styled(&(excerpts + &summary(projects, &findings)))?;
            }
        }
        let failing = if self.deny.is_some() { Severity::Warning } else { Severity::Error };
        Ok(if findings.iter().any(|(finding, _)| finding.severity >= failing) {
            Status::ErrorsFound
        } else {
            Status::Fine
        })
    }
}

fn summary(projects: &[Project], findings: &[(&Finding, &Project)]) -> String {
    let files = projects
        .iter()
        .map(|project| (0..project.documents().len()).filter(|document| project.covers(*document)).count())
        .sum();
    let described = |project: &Project| {
        format!("{}{}", project.target(), if project.is_target_inferred() { ", inferred" } else { "" })
    };
    let mut targets: Vec<_> = projects.iter().map(described).collect();
    targets.sort();
    targets.dedup();
    let count = |severity: Severity| {
        counted(findings.iter().filter(|(finding, _)| finding.severity == severity).count(), severity.name())
    };
    let counts = if findings.is_empty() {
        "no findings".into()
    } else {
        [Severity::Error, Severity::Warning, Severity::Note].map(count).join(", ")
    };
    format!("Checked {} (target {}): {counts}.\n", counted(files, "file"), targets.join("; "))
}
