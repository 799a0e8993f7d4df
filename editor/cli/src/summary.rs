//! The lines that end the text report of a check.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proofhouse_balance::{Goal, printable};
use proofhouse_project::{Finding, Project, Severity, TargetBasis};

use crate::output::counted;

const MOST_TYPES_NAMED: usize = 4;

pub fn of_check(projects: &[Project], findings: &[(&Finding, &Project)]) -> String {
    let covered_files =
        |project: &Project| (0..project.documents().len()).filter(|document| project.covers(*document)).count();
    let files = counted(projects.iter().map(covered_files).sum(), "file");
    let mut targets: Vec<_> = projects.iter().map(Project::target_in_words).collect();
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
    let mut text = only_indexed(projects);
    let passed_over = projects.iter().map(Project::files_for_absent_mods).sum();
    if passed_over > 0 {
        text += &format!(
            "Not checked: {} under mod_interactions, for mods that are not loaded. Name such a mod with --base.\n",
            counted(passed_over, "file")
        );
    }
    if projects.iter().any(|project| project.target_basis() == TargetBasis::Guessed) {
        text += "The target is a guess from how the records are written. To settle it, give the game's folder with \
                 --base, or name the release with --target or as `target` in proofhouse.toml.\n";
    }
    text.extend(projects.iter().filter_map(goals_without_rules));
    text + &format!("Checked {files} (target {}): {counts}.\n", targets.join("; "))
}

/// Such goals are judged under other rules than the project's figures are, which would puzzle anyone who was not told.
fn goals_without_rules(project: &Project) -> Option<String> {
    let mut goals = Goal::all(project);
    goals.retain(|goal| goal.rules.is_none() && goal.rules_id(project) != project.rules_id());
    let judged_under = goals.first()?.rules_id(project);
    Some(format!(
        "Judged under `{judged_under}`: {} with no `rules`. Add \"rules\": \"{}\" to judge one as the game would.\n",
        counted(goals.len(), "goal"),
        project.rules_id()
    ))
}

fn only_indexed(projects: &[Project]) -> String {
    let mut by_type: BTreeMap<&str, usize> = BTreeMap::new();
    for (type_name, count) in projects.iter().flat_map(Project::unchecked_types) {
        *by_type.entry(type_name).or_default() += count;
    }
    let total = by_type.values().sum();
    if total == 0 {
        return String::new();
    }
    let mut by_type: Vec<_> = by_type.into_iter().collect();
    by_type.sort_by_key(|(_, count)| Reverse(*count));
    let commonest = by_type.iter().take(MOST_TYPES_NAMED);
    let mut named: Vec<_> = commonest.map(|(type_name, count)| format!("{count} {}", printable(type_name))).collect();
    if by_type.len() > MOST_TYPES_NAMED {
        named.push(format!("and {}", counted(by_type.len() - MOST_TYPES_NAMED, "more type")));
    }
    format!("Only indexed, and not checked: {} of other types ({}).\n", counted(total, "record"), named.join(", "))
}
