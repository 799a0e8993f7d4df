use std::fmt::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use proofhouse_balance::{Definitions, Diff, printable, review_page};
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
    /// One self-contained page, with curves, goals and new findings
    Html,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let old = Project::open(
            &self.path,
            &Options { version: Version::Revision(self.revision.clone()), ..self.layers.options() },
        )?;
        let new = self.layers.open(&self.path)?;
        new.rule_set(new.rules_id())?;
        let [before, after] = [&old, &*new].map(|project| Definitions::of(project, project.rules_id()));
        let print_in_words = |write: fn(&Diff) -> anyhow::Result<String>| match Diff::between(&before, &after) {
            diff if diff.records.is_empty() => output::print("No definition has changed.\n"),
            diff => output::print_text(&write(&diff)?),
        };
        match self.format {
            Format::Json => output::print_json(&Diff::between(&before, &after))?,
            Format::Html => {
                output::print_html(&review_page(&before, &after, &format!("Changes since {}", self.revision)))?
            }
            Format::Text => print_in_words(text)?,
            Format::Markdown => print_in_words(markdown)?,
        }
        super::mention_errors(new);
        Ok(Status::Fine)
    }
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
        writeln!(text, "    {}", printable(&item.ids()))?;
        for figure in &item.figures {
            writeln!(text, "        {}", printable(&figure.text()))?;
        }
    }
    if !diff.too_close_to_call.is_empty() {
        writeln!(text, "Too close to call:")?;
    }
    for item in &diff.too_close_to_call {
        writeln!(text, "    {}: {}", printable(&item.ids()), printable(&item.figure_names()))?;
    }
    Ok(format!("{text}{}\n", Diff::method()))
}

/// Users' text as a code span, in which Markdown neither formats, links nor mentions anyone.
fn code(text: &str) -> String {
    let fence = "`".repeat(1 + text.split(|character| character != '`').map(str::len).max().unwrap_or_default());
    format!("{fence} {} {fence}", printable(text))
}

/// A figure may be named after a technique, whose id is a user's text.
fn plain_or_code(text: &str) -> String {
    let is_plain = |word: &str| {
        word.parse::<f64>().is_ok()
            || word.chars().all(|character| character.is_alphanumeric() || character == '-' || character == '→')
    };
    if text.split(' ').all(|word| is_plain(word.trim_end_matches([',', ':', '%']))) { text.into() } else { code(text) }
}

fn markdown(diff: &Diff) -> anyhow::Result<String> {
    let mut text = "## What changed\n\n".to_owned();
    for record in &diff.records {
        writeln!(text, "- {} {}: {}", record.kind, code(&record.id), record.status)?;
        for field in &record.fields {
            writeln!(text, "  - {}", code(&field.text))?;
        }
        for effect in &record.effects {
            writeln!(text, "  - **{}**", plain_or_code(effect))?;
        }
    }
    text += if diff.play.is_empty() { "\nNo measured figure has changed.\n" } else { "\n## In play\n\n" };
    for item in &diff.play {
        writeln!(text, "- {}", code(&item.ids()))?;
        for figure in &item.figures {
            writeln!(text, "  - {}", plain_or_code(&figure.text()))?;
        }
    }
    if !diff.too_close_to_call.is_empty() {
        text += "\n## Too close to call\n\n";
    }
    for item in &diff.too_close_to_call {
        writeln!(text, "- {}: {}", code(&item.ids()), plain_or_code(&item.figure_names()))?;
    }
    Ok(format!("{text}\n{}\n", Diff::method()))
}
