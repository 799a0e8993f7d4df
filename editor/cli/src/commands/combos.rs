use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use proofhouse_balance::{Bench, Cell, Combo, ComboReport, Roster, Table, printable, search_combos};
use serde_json::{Value, json};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    #[arg(long, default_value = "1", value_name = "N")]
    seed: u64,
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

const PROGRESS_STEPS: f64 = 1000.0;

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        let bench = Bench { rules: project.rule_set(project.rules_id())?, seed: self.seed, ..Bench::of(project) };
        let roster = Roster::of(project);
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}")?;
        let progress = ProgressBar::new(PROGRESS_STEPS as u64).with_style(style);
        let report = search_combos(&bench, &roster, |report| {
            let leader = report.combos.first().map(|combo| format!(". Strongest so far: {}", combo.combination.ids()));
            progress.set_position((PROGRESS_STEPS * report.progress) as u64);
            progress.set_message(printable(&format!("{}{}", report.stage, leader.unwrap_or_default())).into_owned());
            true
        });
        progress.finish_and_clear();
        match self.format {
            Format::Json => output::print_json(&json!({
                "combos": report.combos.iter().map(combo_as_json).collect::<Value>(),
                "loops": report.loops,
                "idle_affixes": report.idle_affixes,
                "tried": report.tried_count,
            }))?,
            Format::Text => output::print_text(&text(&report, &roster)?)?,
        }
        super::mention_errors(project);
        Ok(Status::Fine)
    }
}

fn combo_as_json(combo: &Combo) -> Value {
    let rounded = |value: f64| (100.0 * value).round() / 100.0;
    json!({
        "weapon": combo.combination.weapon,
        "affixes": combo.combination.affixes,
        "second": combo.combination.second,
        "score": rounded(combo.strength.value),
        "score_between": ([combo.strength.low, combo.strength.high].map(rounded)),
        "strongest_part": combo.strongest_part,
        "gain": rounded(combo.gain.value),
        "gain_between": ([combo.gain.low, combo.gain.high].map(rounded)),
        "broken": combo.is_broken,
    })
}

fn text(report: &ComboReport, roster: &Roster) -> anyhow::Result<String> {
    let row = |combo: &Combo| {
        let verdict = combo.is_broken.map_or("too close to call", |is_broken| if is_broken { "broken" } else { "" });
        vec![
            Cell::Text(combo.combination.ids()),
            Cell::Number(combo.strength.value),
            Cell::Number(combo.gain.value),
            Cell::Text(combo.strongest_part.ids()),
            Cell::Text(verdict.into()),
        ]
    };
    let columns = ["combination", "strength", "gain", "over its strongest part", "verdict"].map(Into::into).into();
    let mut text = match report.combos.is_empty() {
        true => format!("{}\n", report.why_empty()),
        false => Table { columns, rows: report.combos.iter().map(row).collect() }.to_text(),
    };
    writeln!(text, "\n{}", if report.loops.is_empty() { "No loop was found." } else { "Loops:" })?;
    for found in &report.loops {
        let ids = found.combination.ids();
        writeln!(
            text,
            "    {}: {}, in {:.0}% of trials",
            printable(&ids),
            found.kind.title().to_lowercase(),
            found.percent
        )?;
    }
    let mut idle_on: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for idle in &report.idle_affixes {
        let remark = if idle.recommended { " (whose design recommends it)" } else { "" };
        idle_on.entry(&idle.affix).or_default().push(format!("{}{remark}", idle.weapon));
    }
    writeln!(text, "\n{}", if idle_on.is_empty() { "No affix was found idle." } else { "Affixes that do nothing:" })?;
    for (affix_id, weapons) in idle_on {
        writeln!(text, "    {} on {}", printable(affix_id), printable(&weapons.join(", ")))?;
    }
    let broken_count = report.combos.iter().filter(|combo| combo.is_broken == Some(true)).count();
    writeln!(text, "\n{}", ComboReport::method(roster))?;
    writeln!(
        text,
        "Tried {}: {broken_count} broken, {}.",
        output::counted(report.tried_count, "combination"),
        output::counted(report.loops.len(), "loop")
    )?;
    Ok(text)
}
