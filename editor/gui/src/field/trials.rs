//! What many trials of the scenario say.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{Estimate, Summary, stray_map};

use super::run::Run;
use crate::job::Job;
use crate::shared::figures::{self, headline, margin};
use crate::theme;
use crate::widgets::{self, grouped};

const TRIALS: u64 = 2000;
const BATCH: u64 = 100;
/// The heat map needs events, which are slower to record.
const HEAT_TRIALS: u64 = 300;

type Heat = BTreeMap<(i32, i32), u32>;

#[derive(Default)]
pub struct Trials {
    pub(crate) job: Job<Option<u64>, (Summary, Arc<Heat>)>,
}

impl Trials {
    pub fn heat(&self) -> Option<&Heat> {
        self.job.latest.as_ref().map(|(_, heat)| &**heat)
    }

    /// `stamp` is none for a replay, whose definitions never change. Returns a trial to jump to.
    pub(super) fn show(&mut self, ui: &mut Ui, run: &Arc<Run>, stamp: Option<u64>) -> Option<u64> {
        self.job.keep_up(ui, stamp, || {
            let run = Arc::clone(run);
            move |report: &dyn Fn((Summary, Arc<Heat>)) -> bool| {
                let simulation = &run.simulation;
                let seed = run.trial.seed;
                let mut summary = Summary::default();
                let mut heat = Heat::new();
                for start in (0..TRIALS).step_by(BATCH as usize) {
                    summary = summary.merged(Summary::of(simulation, seed, start..start + BATCH));
                    let strays = stray_map(simulation, seed, start..(start + BATCH).min(HEAT_TRIALS));
                    for (cell, count) in strays {
                        *heat.entry(cell).or_default() += count;
                    }
                    if !report((summary.clone(), Arc::new(heat.clone()))) {
                        return;
                    }
                }
            }
        });
        let summary = &self.job.latest.as_ref()?.0;
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        let teams = run.simulation.teams();
        let wins = teams
            .iter()
            .enumerate()
            .take(2)
            .map(|(team, name)| (format!("{} wins", widgets::capitalised(name)), summary.win_rate(team), "%"));
        let others = [
            ("Time to first kill".into(), summary.seconds_to_first_kill(), " s"),
            ("Friendly fire".into(), summary.friendly_fire_rate(), "%"),
        ];
        let figures: Vec<(String, Option<Estimate>, &str)> = wins.chain(others).collect();
        ui.horizontal(|ui| {
            let width = (ui.available_width() + 8.0) / figures.len() as f32 - 8.0;
            for (title, estimate, unit) in &figures {
                let text = estimate.map_or("–".into(), |estimate| format!("{:.1}{unit}", estimate.value));
                let response = headline(ui, width, title, (&text, &margin(*estimate)), &[]);
                let (numerator, denominator) = estimate.map_or((0.0, 0.0), |estimate| estimate.totals);
                let formula = match *unit {
                    " s" => "moves until someone is down ÷ trials with a kill ÷ 100",
                    _ if title == "Friendly fire" => "100 × shots that hit a friend ÷ shots",
                    _ => "100 × trials won ÷ trials",
                };
                let filled = if *unit == "%" {
                    format!("100 × {} ÷ {}", grouped(numerator), grouped(denominator))
                } else {
                    format!("{} ÷ {} ÷ 100", grouped(numerator), grouped(denominator))
                };
                figures::explain(&response, |ui| {
                    figures::show_step(ui, &format!("{title} = {text}"), formula, &filled)
                });
            }
        });
        let mut chosen = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(theme::muted(format!("Play {}'s", teams.first().map_or("the first team", String::as_str))));
            let notable = summary.notable_trials().into_iter().flatten().chain([run.trial.number + 1]);
            for (text, trial) in ["Best run", "Median run", "Worst run", "Next run"].into_iter().zip(notable) {
                let obstacle = stamp.is_none().then_some("A replay holds one run");
                if widgets::button_with_obstacle(ui, obstacle, text).clicked() {
                    chosen = Some(trial);
                }
            }
        });
        let trials = grouped(summary.trials as f64);
        let draws = widgets::counted(summary.draws as usize, "draw");
        let unfinished = grouped((summary.undecided() - summary.draws) as f64);
        let length = summary.mean_seconds().map_or(0.0, |length| length.value);
        ui.label(theme::caption(format!(
            "{trials} trials of {length:.1} s on average, {draws}, {unfinished} undecided. Misses that land on the map are marked in amber."
        )));
        ui.label(theme::caption(downs_in_words(run, summary)));
        if let Some(shooting) = shooting_in_words(run, summary) {
            ui.label(theme::caption(shooting));
        }
        chosen
    }
}

const MOST_SHOOTERS_TOLD: usize = 4;

/// Where nobody wins, as in a run under fire, who falls is the result.
fn downs_in_words(run: &Run, summary: &Summary) -> String {
    let actors = run.simulation.scenario().actors.iter().zip(&summary.actors).filter(|(_, totals)| totals.downs > 0);
    let downs: Vec<_> = actors
        .map(|(actor, totals)| format!("{} {:.0}%", actor.name, 100.0 * totals.downs as f64 / summary.trials as f64))
        .collect();
    if downs.is_empty() {
        "Nobody goes down.".into()
    } else {
        format!("How often each is downed: {}.", downs.join(", "))
    }
}

/// The first thing to look at when a side loses. None if nobody shoots.
fn shooting_in_words(run: &Run, summary: &Summary) -> Option<String> {
    let actors = run.simulation.scenario().actors.iter().zip(&summary.actors);
    let of_actor = |(actor, totals): (&proofhouse_rules::Actor, &proofhouse_balance::ActorTotals)| {
        let tally = Some(totals.tally).filter(|tally| tally.shots > 0)?;
        let shots = tally.shots as f64 / summary.trials as f64;
        let hit_percent = 100.0 * tally.hits as f64 / tally.shots as f64;
        let points = tally.damage as f64 / tally.hits.max(1) as f64;
        Some(format!("{} fires {shots:.1} shots, and {hit_percent:.0}% hit, for {points:.0} points each", actor.name))
    };
    let sentences: Vec<_> = actors.filter_map(of_actor).take(MOST_SHOOTERS_TOLD).collect();
    (!sentences.is_empty()).then(|| format!("In a fight, {}.", sentences.join(". ")))
}
