use std::path::{Path, PathBuf};

use clap::ValueEnum;
use proofhouse_project::{Finding, OpenError, Options, Project, Severity, Version, is_committing, mod_that_would_load};

use super::{Layers, Status};
use crate::baseline::Baseline;
use crate::output::{self, counted};
use crate::{reports, summary};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Judge the files as git has them staged, and not as they are on disk
    #[arg(long, conflicts_with = "fix")]
    staged: bool,
    /// The same as --staged when git runs it during a commit, and otherwise nothing
    #[arg(long, conflicts_with = "fix")]
    staged_in_commit: bool,
    /// First apply the fixes that keep the meaning
    #[arg(long)]
    fix: bool,
    /// Leave out the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's findings to that file
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Let warnings fail the check too
    #[arg(long, value_name = "LEVEL")]
    deny: Option<Deny>,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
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
    pub fn of_hook(folder: PathBuf, baseline: Option<PathBuf>) -> Self {
        Self { paths: vec![folder], staged: true, baseline, ..Self::default() }
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let is_staged = self.staged || self.staged_in_commit && is_committing();
        let version = if is_staged { Version::Staged } else { Version::OnDisk };
        let projects = match Project::open_all(&self.paths, &Options { version, ..self.layers.options() }) {
            Err(cause @ OpenError::Unreadable { .. }) if self.staged_in_commit => {
                anyhow::bail!("{cause}. If the content has moved, correct `args` in .pre-commit-config.yaml.");
            }
            opened => opened?.leak(),
        };
        if self.fix {
            for project in projects.iter_mut() {
                let fixes = project.fix_safely();
                let files = project.merge_and_save()?;
                output::tell(&format!("Fixed {} in {}.", counted(fixes, "finding"), counted(files, "file")));
            }
        }
        for project in projects.iter_mut() {
            proofhouse_balance::judge(project);
        }
        let mut findings: Vec<_> = projects
            .iter()
            .flat_map(|project| project.findings().iter().map(move |finding| (finding, project)))
            .collect();
        let mut excused = String::new();
        if let Some(path) = &self.baseline {
            // A baseline may lie among the content, and is none. In a mod, though, the game would take it for content.
            if mod_that_would_load(path).is_none()
                && let Ok(baseline_file) = path.canonicalize()
            {
                findings.retain(|(finding, _)| {
                    !Path::new(&finding.file).canonicalize().is_ok_and(|file| file == baseline_file)
                });
            }
            if self.update_baseline {
                Baseline::write(path, &findings)?;
            }
            let count_before = findings.len();
            let baseline =
                if is_staged && !self.update_baseline { Baseline::read_staged(path) } else { Baseline::read(path) };
            baseline?.remove_excused(&mut findings);
            excused = format!("The baseline excuses {}.\n", counted(count_before - findings.len(), "finding"));
        }
        let bare: Vec<_> = findings.iter().map(|(finding, _)| *finding).collect();
        match self.format {
            Format::Json => output::print_json(&Report { findings: bare })?,
            Format::Github => {
                output::print(reports::github(&bare))?;
                output::tell(&summary::of_check(projects, &findings));
            }
            Format::Sarif => output::print_json(&reports::sarif(&bare))?,
            Format::Text => {
                let excerpts: String =
                    findings.iter().map(|(finding, project)| output::render(finding, project)).collect();
                output::print_styled(&(excerpts + &excused + &summary::of_check(projects, &findings)))?;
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
