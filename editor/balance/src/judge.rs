//! The checks that rest on trials: goals and designs.

use proofhouse_project::{Project, SimulatedFinding};
use rayon::prelude::*;

use crate::{Bench, Goal, Jury, ProfileCache, Roster, Verdict};

/// What a project has to be judged on, free to go to another thread.
#[derive(Clone, Debug)]
pub struct DesignCheckInput {
    bench: Bench,
    goals: Vec<GoalToJudge>,
    roster: Roster,
}

#[derive(Clone, Debug)]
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
        let to_judge = |goal: Goal| {
            Some(GoalToJudge { bench: goal.bench(project)?, remark_on_rules: goal.remark_on_rules(project), goal })
        };
        let goals: Vec<_> = Goal::all(project).into_iter().filter_map(to_judge).collect();
        if goals.is_empty() && !Roster::has_own_design(project) {
            return None;
        }
        let roster = if Roster::has_own_design(project) { Roster::of(project) } else { Roster::default() };
        Some(Self { bench: Bench::of(project), goals, roster })
    }

    pub fn run(self, profile_cache: &ProfileCache) -> DesignCheckResults {
        let Self { bench, goals, roster } = self;
        let judge_goal = |GoalToJudge { goal, bench, remark_on_rules }| {
            let verdict = goal.judge(&bench);
            (goal.finding(&bench, &verdict, remark_on_rules.as_deref()), (goal, verdict))
        };
        let (of_goals, of_designs): ((Vec<_>, Vec<_>), _) = rayon::join(
            || goals.into_par_iter().map(judge_goal).unzip(),
            || Jury::new(&bench, roster, profile_cache).findings(),
        );
        let (goal_findings, verdicts) = of_goals;
        DesignCheckResults {
            verdicts,
            simulated_findings: goal_findings.into_iter().flatten().chain(of_designs).collect(),
        }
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
