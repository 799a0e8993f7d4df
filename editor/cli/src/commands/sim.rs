use std::collections::BTreeSet;
use std::fmt::Write;
use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use anyhow::anyhow;
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use proofhouse_balance::{
    Cell, Estimate, Omission, Summary, Table, attacker_omissions, narrate, printable, record, refusals, seconds,
    target_omissions,
};
use proofhouse_project::{Kind, Project, Severity};
use proofhouse_rules::events::Event;
use proofhouse_rules::{RuleSet, Scenario, Simulation, Trial};
use serde_json::{Value, json};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// A scenario's id
    scenario: String,
    #[arg(long, default_value = "1", value_name = "N")]
    seed: u64,
    #[arg(long, default_value = "1000", value_name = "N")]
    trials: NonZeroU64,
    /// Threads to use, which does not change the result [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Also list the events of the first trial
    #[arg(long)]
    events: bool,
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

/// How many trials pass between moves of the progress bar.
const BATCH: u64 = 2000;

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, |jobs| jobs.get().min(256).into()))
            .build_global()?;
        let project = self.layers.open(&self.path)?;
        let id = self.scenario.strip_prefix("scenario:").unwrap_or(&self.scenario);
        let key = project.require(Kind::Scenario, id).inspect_err(|_| super::mention_errors(project))?.0;
        let scenario_findings = project.findings().iter().filter(|finding| finding.record == Some(key));
        let findings: Vec<_> = scenario_findings.filter(|finding| finding.severity >= Severity::Warning).collect();
        for finding in &findings {
            anstream::eprint!("{}", output::render(finding, project));
        }
        if findings.iter().any(|finding| finding.severity == Severity::Error) {
            anyhow::bail!("The scenario `{id}` has errors, so it was not run.");
        }
        let rules = project.rule_set(project.rules_id())?;
        let simulation = Simulation::shared(project.catalog(), &rules, &project.scenario(id)?)?;

        let first_trial = Trial::new(self.seed, 0);
        let events = match self.format {
            _ if self.events => {
                record(&simulation, first_trial).map_err(|cause| anyhow!("{cause}, or leave out --events."))?.events
            }
            Format::Text => refusals(&simulation, first_trial),
            Format::Json => Vec::new(),
        };

        let trials = self.trials.get();
        let progress = ProgressBar::new(trials)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} trials, {eta} left")?);
        let mut summary = Summary::default();
        while summary.trials < trials {
            let batch = summary.trials..trials.min(summary.trials.saturating_add(BATCH));
            summary = summary.merged(Summary::of(&simulation, self.seed, batch));
            progress.set_position(summary.trials);
        }
        progress.finish_and_clear();

        match self.format {
            Format::Json => {
                let mut report = json!({ "scenario": id, "rules": project.rules_id(), "seed": self.seed });
                extend(&mut report, totals(&simulation, &summary));
                if self.events {
                    report["events"] = events_as_json(&simulation, first_trial);
                }
                output::print_json(&report)?;
            }
            Format::Text => {
                let heading = format!(
                    "{}: {} with seed {}, rule set {}",
                    id,
                    output::counted(trials as usize, "trial"),
                    self.seed,
                    project.rules_id()
                );
                output::print_text(&format!(
                    "{}\n\n{}{}",
                    printable(&heading),
                    describe(&simulation, &summary)?,
                    log(&simulation, &events)
                ))?;
            }
        }
        mention_monster_omissions(project, &rules, simulation.scenario());
        super::mention_errors(project);
        Ok(Status::Fine)
    }
}

fn mention_monster_omissions(project: &Project, rules: &RuleSet, scenario: &Scenario) {
    let ids: BTreeSet<_> = scenario.actors.iter().filter_map(|actor| actor.character.as_deref()).collect();
    for id in ids {
        let omissions = [attacker_omissions(project, rules, id), target_omissions(project, id)].concat();
        if let Some(list) = Omission::listed(&omissions) {
            output::tell(&printable(&format!("note: Not simulated for `{id}`: {list}.")));
        }
    }
}

/// The released names and values are those of the deprecated events.
#[expect(deprecated, reason = "their JSON is a promise to programs that read it")]
fn events_as_json(simulation: &Simulation, trial: Trial) -> Value {
    json!(simulation.play(trial).events)
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn totals(simulation: &Simulation, summary: &Summary) -> Value {
    let rounded = |estimate: Option<Estimate>| estimate.map(|estimate| (estimate.value * 1000.0).round() / 1000.0);
    let teams = simulation.teams().iter().zip(&summary.wins).map(|(name, wins)| json!({ "name": name, "wins": wins }));
    let actors = simulation.scenario().actors.iter().zip(&summary.actors).map(|(actor, totals)| {
        let mut entry = json!({ "name": actor.name, "team": actor.team, "downs": totals.downs });
        extend(&mut entry, json!(totals.tally));
        entry
    });
    let mut totals = json!({ "trials": summary.trials });
    extend(&mut totals, json!(summary.total()));
    extend(
        &mut totals,
        json!({
            "undecided": summary.undecided(),
            "draws": summary.draws,
            "mean_seconds": rounded(summary.mean_seconds()),
            "mean_seconds_to_first_kill": rounded(summary.seconds_to_first_kill()),
            "teams": teams.collect::<Value>(),
            "actors": actors.collect::<Value>(),
        }),
    );
    totals
}

fn describe(simulation: &Simulation, summary: &Summary) -> anyhow::Result<String> {
    let wins = simulation
        .teams()
        .iter()
        .enumerate()
        .map(|(team, name)| (format!("Wins for {}", printable(name)), summary.win_rate(team), "%"));
    let if_any = |rate: Option<Estimate>| rate.filter(|rate| rate.value > 0.0);
    let others = [
        ("Draws", if_any(summary.draw_rate()), "%"),
        ("Unfinished", if_any(summary.unfinished_rate()), "%"),
        ("Length of a trial", summary.mean_seconds(), " s"),
        ("Time to the first kill", summary.seconds_to_first_kill(), " s"),
        ("Shots that hit a friend", summary.friendly_fire_rate(), "%"),
    ];
    let mut text = String::new();
    for (name, estimate, unit) in wins.chain(others.map(|(name, estimate, unit)| (name.into(), estimate, unit))) {
        if let Some(estimate) = estimate {
            writeln!(text, "{name:<24} {:>7.2}{unit:<2}  {}", estimate.value, estimate.interval_text())?;
        }
    }
    let row = |(actor, totals): (&proofhouse_rules::Actor, &proofhouse_balance::ActorTotals)| {
        let tally = totals.tally;
        let counts = [
            tally.shots,
            tally.hits,
            tally.stray_hits,
            tally.friendly_hits,
            tally.blows,
            tally.damage,
            tally.kills,
            totals.downs,
        ];
        let means = counts.map(|count| Cell::Number(count as f64 / summary.trials as f64));
        [Cell::Text(actor.name.clone()), Cell::Text(actor.team.clone())].into_iter().chain(means).collect()
    };
    let columns =
        vec!["mean per trial", "team", "shots", "hits", "strays", "friendly", "melee", "damage", "kills", "down"];
    let table = Table {
        columns: columns.into_iter().map(Into::into).collect(),
        rows: simulation.scenario().actors.iter().zip(&summary.actors).map(row).collect(),
    };
    Ok(format!("{text}\n{}", table.to_text()))
}

fn log(simulation: &Simulation, events: &[Event]) -> String {
    let scenario = simulation.scenario();
    let line = |event: &Event| {
        let line = format!(
            "{:>9}  {}: {}",
            seconds(event.at_moves),
            scenario.actors[event.actor.index()].name,
            narrate(event, scenario)
        );
        format!("{}\n", printable(&line))
    };
    if events.is_empty() {
        String::new()
    } else {
        format!("\nIn the first trial:\n{}", events.iter().map(line).collect::<String>())
    }
}
