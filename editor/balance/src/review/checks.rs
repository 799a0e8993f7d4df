//! The goals and findings of both sides of a review.

use std::collections::HashMap;

use proofhouse_project::{Kind, Severity};

use crate::{Definitions, Goal, ProfileCache, Standing, Verdict};

pub(super) struct FindingLine {
    pub severity: Severity,
    pub code: &'static str,
    /// Its record's id, or else its file.
    pub place: String,
    pointer: Option<String>,
    pub message: String,
}

impl FindingLine {
    /// A finding is the same one wherever its line has moved, and whatever figures it now quotes.
    fn key(&self) -> (&str, &str, Option<&String>) {
        (self.code, &self.place, self.pointer.as_ref())
    }
}

pub(super) struct GoalLine {
    pub name: String,
    pub wanted: String,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
}

impl GoalLine {
    pub fn is_missed(&self) -> bool {
        self.after.as_ref().is_some_and(|verdict| verdict.standing == Standing::Missed)
    }

    pub fn needs_a_look(&self) -> bool {
        self.before != self.after || !self.after.as_ref().is_some_and(Verdict::is_met)
    }
}

/// All that `check` says of one side.
pub(super) struct Checked {
    findings: Vec<FindingLine>,
    verdicts: Vec<(Goal, Verdict)>,
}

impl Checked {
    pub fn of(side: &Definitions) -> Self {
        let results = side.design_checks.clone().map(|checks| checks.run(&ProfileCache::default())).unwrap_or_default();
        let written = side.findings.iter().map(|finding| FindingLine {
            severity: finding.severity,
            code: finding.code,
            place: finding.id.clone().unwrap_or_else(|| finding.file.clone()),
            pointer: finding.pointer.clone(),
            message: finding.message.clone(),
        });
        let measured =
            results.simulated_findings.into_iter().filter(|finding| !side.allows(finding)).filter_map(|finding| {
                Some(FindingLine {
                    severity: side.lint_levels.get(finding.code).copied().unwrap_or(Some(finding.severity))?,
                    code: finding.code,
                    place: finding.id,
                    pointer: Some(finding.pointer),
                    message: finding.message,
                })
            });
        Self { findings: written.chain(measured).collect(), verdicts: results.verdicts }
    }

    /// The gravest first.
    pub fn new_since(&self, other: &Self) -> Vec<&FindingLine> {
        let mut known: HashMap<_, usize> = HashMap::new();
        for finding in &other.findings {
            *known.entry(finding.key()).or_default() += 1;
        }
        let mut new = Vec::new();
        for finding in &self.findings {
            match known.get_mut(&finding.key()).filter(|count| **count > 0) {
                Some(count) => *count -= 1,
                None => new.push(finding),
            }
        }
        new.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        new
    }

    /// The goals of either side, the missed ones first.
    pub fn goals_beside(&self, before: &Self, definitions: &Definitions) -> Vec<GoalLine> {
        let verdict_in = |side: &Self, id: &str| {
            side.verdicts.iter().find(|(goal, _)| goal.id == id).map(|(_, verdict)| verdict.clone())
        };
        let removed = before.verdicts.iter().filter(|(goal, _)| verdict_in(self, &goal.id).is_none());
        let line = |(goal, _): &(Goal, Verdict)| GoalLine {
            name: definitions.name_of(Kind::Goal, &goal.id).into(),
            wanted: format!("{} {}", goal.measure.title(), goal.wanted()),
            before: verdict_in(before, &goal.id),
            after: verdict_in(self, &goal.id),
        };
        let mut lines: Vec<_> = self.verdicts.iter().chain(removed).map(line).collect();
        lines.sort_by_key(|line| !line.is_missed());
        lines
    }
}
