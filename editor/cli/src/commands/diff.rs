use std::fmt::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use proofhouse_balance::{Definitions, Diff, FigureChange, printable};
use proofhouse_project::{Options, Project, Version};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// The git revision to compare the files on disk with
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let old = Project::open(
            &self.path,
            &Options { version: Version::Revision(self.revision.clone()), ..self.layers.options() },
        )?;
        let new = self.layers.open(&self.path)?;
        new.rule_set(new.rules_id())?;
        let diff = Diff::between(&Definitions::of(&old, old.rules_id()), &Definitions::of(new, new.rules_id()));
        match self.format {
            Format::Json => output::print_json(&diff)?,
            _ if diff.records.is_empty() => output::print("No definition has changed.\n")?,
            Format::Text => output::print_text(&text(&diff)?)?,
            Format::Markdown => output::print_text(&markdown(&diff)?)?,
        }
        super::mention_errors(new);
        Ok(Status::Fine)
    }
}

fn figures(changes: &[FigureChange]) -> String {
    changes.iter().map(FigureChange::text).collect::<Vec<_>>().join(", ")
}

fn text(diff: &Diff) -> anyhow::Result<String> {
    let mut text = String::new();
    for record in &diff.records {
        writeln!(text, "{} {}: {}", record.kind, printable(&record.id), record.status)?;
        for line in record.fields.iter().map(|field| &field.text).chain(&record.effects) {
            writeln!(text, "    {}", printable(line))?;
        }
    }
    writeln!(text, "\n{}", if diff.play.is_empty() { "No measured figure has changed." } else { "In play:" })?;
    for item in &diff.play {
        writeln!(text, "    {}: {}", printable(&item.id), figures(&item.figures))?;
    }
    Ok(format!("{text}{}\n", Diff::method()))
}

/// Users' text as a code span, in which Markdown neither formats, links nor mentions anyone.
fn code(text: &str) -> String {
    let fence = "`".repeat(1 + text.split(|character| character != '`').map(str::len).max().unwrap_or_default());
    format!("{fence} {} {fence}", printable(text))
}

fn markdown(diff: &Diff) -> anyhow::Result<String> {
    let mut text = "## What changed\n\n".to_owned();
    for record in &diff.records {
        writeln!(text, "- {} {}: {}", record.kind, code(&record.id), record.status)?;
        for field in &record.fields {
            writeln!(text, "  - {}", code(&field.text))?;
        }
        for effect in &record.effects {
            writeln!(text, "  - **{effect}**")?;
        }
    }
    text += if diff.play.is_empty() { "\nNo measured figure has changed.\n" } else { "\n## In play\n\n" };
    for item in &diff.play {
        writeln!(text, "- {}: {}", code(&item.id), figures(&item.figures))?;
    }
    Ok(format!("{text}\n{}\n", Diff::method()))
}
