use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::Remark;
use crate::sources::Sources;
use crate::{Kind, RecordKey};

pub(super) const LINT: Lint = Lint {
    code: "missed-goal",
    why: "A goal says what a weapon is meant to do, such as down a bare target in 2 to 3 hits at 10 m. It is measured \
          on fixed, seeded trials, so the same content always gives the same verdict.",
    bad: "",
    good: "",
    check: Check::Project(check),
};

/// The trials are run elsewhere, and their verdicts handed in.
fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, Remark)> {
    let remark = |(id, message): &(String, String)| {
        let (key, goal) = analysis.index.keyed(Kind::Goal, id)?;
        Some((*key, Remark::error(LINT.code, goal.record.id_pointer(), message)))
    };
    sources.missed_goals.iter().filter_map(remark).collect()
}
