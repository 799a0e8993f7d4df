use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::Remark;
use crate::sources::Sources;
use crate::{RecordKey, Severity};

pub(super) const LINT: Lint = Lint {
    code: "missing-base",
    why: "A mod refers to records of the game and of the mods that it depends on. Without them no id can be called \
          unknown, so references and parents go unchecked.",
    bad: "",
    good: "",
    check: Check::Project(check),
};

fn check(sources: &Sources, _: &Analysis) -> Vec<(RecordKey, Remark)> {
    let first = sources.documents.iter().position(|document| sources.covers(document) && !document.entries.is_empty());
    let Some(document) = first.filter(|_| !sources.missing_bases.is_empty()) else { return Vec::new() };
    let message = format!(
        "References are not checked, because this builds on {}, which is not loaded",
        sources.missing_bases.join(" and ")
    );
    let help = "Name the folder with `--base`, or under `bases` in proofhouse.toml.";
    vec![(RecordKey { document, entry: 0 }, Remark::new(Severity::Note, LINT.code, "", message).help(help))]
}
