//! The checks that rest on trials: goals and designs.

use std::collections::HashSet;

use proofhouse_project::{Kind, Project, Ruling};

use crate::{Bench, Goal, Memory, Proving, Verdict};

/// What a project has to be judged on, free to go to another thread.
pub struct Docket {
    bench: Bench,
    goals: Vec<Goal>,
    /// The ids of its own weapons that have a design.
    designed: HashSet<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub verdicts: Vec<(Goal, Verdict)>,
    pub rulings: Vec<Ruling>,
}

impl Docket {
    /// None if there is nothing to measure. The rule set is the project's own.
    pub fn of(project: &Project) -> Option<Self> {
        let own =
            project.in_force(Kind::Item).filter(|(key, record)| project.covers(key.document) && record.is_complete);
        let designed: HashSet<_> = own
            .filter(|(_, record)| record.get("design").is_some())
            .map(|(_, record)| record.id().to_owned())
            .collect();
        let goals = Goal::all(project);
        (!goals.is_empty() || !designed.is_empty()).then(|| Self { bench: Bench::of(project), goals, designed })
    }

    pub fn judge(self, memory: &Memory) -> Judgement {
        let Self { bench, goals, designed } = self;
        let verdicts: Vec<_> = goals.into_iter().map(|goal| (goal.clone(), goal.judge(&bench))).collect();
        let mut rulings: Vec<_> =
            verdicts.iter().filter_map(|(goal, verdict)| goal.complaint(&bench, verdict)).collect();
        if !designed.is_empty() {
            rulings.extend(Proving::new(&bench, memory).rulings(|id| designed.contains(id)));
        }
        Judgement { verdicts, rulings }
    }
}

/// Runs those checks, and adds what they find to the project's findings.
pub fn judge(project: &mut Project) {
    project
        .note_rulings(&Docket::of(project).map(|docket| docket.judge(&Memory::default()).rulings).unwrap_or_default());
}
