//! The checks that rest on trials: goals and designs.

use std::collections::HashSet;

use proofhouse_project::{Kind, Project, SimulatedFinding};

use crate::{Bench, Goal, ProfileCache, Verdict, WeaponProfiler};

/// What a project has to be judged on, free to go to another thread.
pub struct DesignCheckInput {
    bench: Bench,
    goals: Vec<GoalToJudge>,
    /// The ids of its own weapons that have a design.
    designed: HashSet<String>,
}

struct GoalToJudge {
    goal: Goal,
    bench: Bench,
    remark_on_rules: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct DesignCheckResults {
    pub verdicts: Vec<(Goal, Verdict)>,
    pub simulated_findings: Vec<SimulatedFinding>,
}

impl DesignCheckInput {
    /// None if there is nothing to measure. Designs are measured under the project's rule set, and each goal under its own.
    pub fn of(project: &Project) -> Option<Self> {
        let designed: HashSet<_> = project
            .in_force(Kind::Item)
            .filter(|(key, record)| {
                project.covers(key.document) && record.is_complete && record.get("design").is_some()
            })
            .map(|(_, record)| record.id().to_owned())
            .collect();
        let to_judge = |goal: Goal| {
            Some(GoalToJudge { bench: goal.bench(project)?, remark_on_rules: goal.remark_on_rules(project), goal })
        };
        let goals: Vec<_> = Goal::all(project).into_iter().filter_map(to_judge).collect();
        if goals.is_empty() && designed.is_empty() {
            return None;
        }
        Some(Self { bench: Bench::of(project), goals, designed })
    }

    pub fn run(self, profile_cache: &ProfileCache) -> DesignCheckResults {
        let Self { bench, goals, designed } = self;
        let mut verdicts = Vec::new();
        let mut simulated_findings = Vec::new();
        for GoalToJudge { goal, bench, remark_on_rules } in goals {
            let verdict = goal.judge(&bench);
            simulated_findings.extend(goal.finding(&bench, &verdict, remark_on_rules.as_deref()));
            verdicts.push((goal, verdict));
        }
        if !designed.is_empty() {
            simulated_findings
                .extend(WeaponProfiler::new(&bench, profile_cache).simulated_findings(|id| designed.contains(id)));
        }
        DesignCheckResults { verdicts, simulated_findings }
    }
}

/// Runs those checks, and adds what they find to the project's findings.
pub fn judge(project: &mut Project) {
    let check_results = match DesignCheckInput::of(project) {
        Some(check_input) => check_input.run(&ProfileCache::default()),
        None => DesignCheckResults::default(),
    };
    project.set_simulated_findings(&check_results.simulated_findings);
}
