//! A comparison as one page that can be sent to someone. It has no script, and loads nothing.
//!
//! `maud` escapes everything that is spliced in, so users' text stays text.

mod chart;
mod checks;

use checks::{Checked, FindingLine, GoalLine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use proofhouse_project::Group;
use rayon::prelude::*;

use crate::{Definitions, Diff, Metric, PlayChange, Probe, ShotMode, Study};

/// Only so many guns get curves, which take the most trials.
const MOST_CHARTED: usize = 12;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// `title` says what is compared with what.
pub fn review_page(old: &Definitions, new: &Definitions, title: &str) -> String {
    let diff = Diff::between(old, new);
    let [before, after] = [old, new].map(Checked::of);
    let findings = after.new_since(&before);
    let resolved = before.new_since(&after);
    let goals = after.goals_beside(&before, new);
    let guns = diff
        .play
        .iter()
        .filter(|change| change.group == Group::Guns && old.catalog.items.contains_key(&change.id))
        .take(MOST_CHARTED);
    let charts: Vec<_> = guns.collect::<Vec<_>>().par_iter().map(|gun| (&gun.id, curves(old, new, gun))).collect();
    let charts_of = |change: &PlayChange| {
        charts.iter().find(|(id, _)| **id == change.id && change.group == Group::Guns).map(|(_, charts)| charts)
    };
    let missed_count = goals.iter().filter(|goal| goal.is_missed()).count();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Review: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.muted { "Proofhouse review" }
                    h1 { (title) }
                    nav {
                        (count_link("edited", diff.records.len(), "Records changed", false))
                        (count_link("play", diff.play.len(), "Moved in play", false))
                        (count_link("goals", missed_count, "Goals missed", missed_count > 0))
                        (count_link("findings", findings.len(), "New findings", !findings.is_empty()))
                    }
                }
                (edits(&diff))
                h2 #play { "What moved in play" }
                @if diff.play.is_empty() { p { "No measured figure has changed." } }
                @for change in &diff.play { (play_card(change, charts_of(change))) }
                (too_close(&diff))
                (goal_table(&goals))
                (finding_lists(&findings, &resolved))
                footer.muted { (Diff::method()) " A band round a curve is its 95% interval." }
            }
        }
    };
    page.into_string() + "\n"
}

fn count_link(anchor: &str, count: usize, title: &str, is_bad: bool) -> Markup {
    html! { a href={ "#" (anchor) } { b.worse[is_bad] { (count) } span { (title) } } }
}

fn edits(diff: &Diff) -> Markup {
    html! {
        h2 #edited { "What was edited" }
        @if diff.records.is_empty() { p { "No definition has changed." } }
        @for record in &diff.records {
            section {
                h3 { bdi { (record.name) } small { (record.kind) " " code { (record.id) } ", " (record.status) } }
                @for field in &record.fields { p { code { (field.text) } } }
            }
        }
    }
}

fn curves(old: &Definitions, new: &Definitions, gun: &PlayChange) -> Markup {
    let benches = [old.bench(), new.bench()];
    // They are of the first way of firing that moved.
    let (mode, caption) = match gun.figures.first().and_then(|figure| figure.name.split_once(": ")) {
        Some(("secondary", _)) => (ShotMode::Secondary, "With the secondary"),
        Some(("precise aim", _)) => (ShotMode::Secondary, "With precise aim"),
        Some(_) => (ShotMode::Burst, "In bursts"),
        None => (ShotMode::Single, "In single shots"),
    };
    let probe = Probe { mode, ..Probe::usual(&benches[1], &gun.id) };
    let range_m = benches.iter().filter_map(|bench| probe.range_m(bench)).fold(0.0, f64::max);
    let curves = benches.each_ref().map(|bench| probe.curve(bench, &Study::distances_to(range_m)));
    html! { p.muted { (caption) } @for metric in [Metric::HitChance, Metric::DamagePerSecond] { (chart::before_and_after(metric, &curves)) } }
}

fn play_card(change: &PlayChange, charts: Option<&Markup>) -> Markup {
    html! {
        section {
            h3 { bdi { (change.name) } small { code { (change.ids()) } } }
            div.columns {
                table {
                    tr { th { "Figure" } th.number { "Before" } th.number { "After" } th.number { "Change" } }
                    @for figure in &change.figures {
                        @let [before, after] = figure.sides();
                        tr {
                            td.figure { (figure.name) }
                            td.number { (before) }
                            td.number { (after) }
                            td.number.better[figure.is_better == Some(true)].worse[figure.is_better == Some(false)] { (figure.percent_text()) }
                        }
                    }
                }
                @if let Some(charts) = charts { div.charts { (charts) } }
            }
        }
    }
}

fn too_close(diff: &Diff) -> Markup {
    html! {
        @if !diff.too_close_to_call.is_empty() {
            details {
                summary { "Too close to call" }
                @for change in &diff.too_close_to_call {
                    p { b { bdi { (change.name) } ": " } (change.figure_names()) }
                }
            }
        }
    }
}

fn goal_table(goals: &[GoalLine]) -> Markup {
    let (moved, unmoved): (Vec<_>, Vec<_>) = goals.iter().partition(|goal| goal.needs_a_look());
    let table = |goals: &[&GoalLine]| {
        html! {
            table {
                tr { th { "Goal" } th { "Wanted" } th { "Before" } th { "After" } }
                @for goal in goals {
                    tr {
                        td { bdi { (goal.name) } }
                        td { (goal.wanted) }
                        @for verdict in [&goal.before, &goal.after] {
                            @match verdict {
                                Some(verdict) => td { span.better[verdict.is_met()].worse[!verdict.is_met()] { (verdict.standing.title()) } ": " (verdict.result) },
                                None => td.muted { "No such goal" },
                            }
                        }
                    }
                }
            }
        }
    };
    html! {
        h2 #goals { "Goals" }
        @if goals.is_empty() { p { "The project has no goals." } }
        @if !moved.is_empty() { section { (table(&moved)) } }
        @if !unmoved.is_empty() { details { summary { "Met, with the same result: " (unmoved.len()) } (table(&unmoved)) } }
    }
}

fn finding_lists(new: &[&FindingLine], resolved: &[&FindingLine]) -> Markup {
    let line = |finding: &FindingLine| {
        html! {
            p { b class=(finding.severity.name()) { (finding.severity.name()) } " " code { (finding.code) } " in " code { (finding.place) } br; (finding.message) }
        }
    };
    html! {
        h2 #findings { "New findings" }
        @if new.is_empty() { p { "There are none." } }
        @for finding in new { section { (line(finding)) } }
        @if !resolved.is_empty() {
            details { summary { "Findings that are gone: " (resolved.len()) } @for finding in resolved { (line(finding)) } }
        }
    }
}
