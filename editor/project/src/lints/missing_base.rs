use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::Remark;
use crate::sources::Sources;
use crate::{Kind, RecordKey, Severity, Target, TargetBasis, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "missing-base",
    why: "A mod refers to records of the game and of the mods that it depends on. Without them no id can be called \
          unknown, so references and parents go unchecked, and without the game its release can only be guessed. A \
          dependency that is a slip away from a mod that is there is an error.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Project(check_bases), Check::Project(check_dependencies)],
};

fn check_bases(sources: &Sources, _: &Analysis) -> Vec<(RecordKey, Remark)> {
    let first = sources.documents.iter().position(|document| sources.covers(document) && !document.entries.is_empty());
    let Some(document) = first.filter(|_| !sources.missing_bases.is_empty()) else { return Vec::new() };
    let message = format!(
        "References are not checked, because this builds on {}, which is not loaded",
        sources.missing_bases.join(" and ")
    );
    let mut help = "Name the folder with `--base`, or under `bases` in proofhouse.toml.".to_owned();
    if sources.target_basis == TargetBasis::Guessed {
        help += &format!(
            " Until then the target, {}, is a guess from how the records are written. The game's folder settles it, and \
             so does `--target`, or `target` in that file.",
            sources.target
        );
    }
    vec![(RecordKey { document, entry: 0 }, Remark::new(Severity::Note, LINT.code, "", message).help(help))]
}

fn check_dependencies(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, Remark)> {
    let mut remarks = Vec::new();
    for (key, info) in
        analysis.index.all(Kind::ModInfo).filter(|(key, _)| sources.covers(&sources.documents[key.document]))
    {
        let dependencies = &info.record.value["dependencies"];
        for (index, id) in each(dependencies).iter().enumerate() {
            let place =
                if dependencies.is_array() { pointer::join("/dependencies", index) } else { "/dependencies".into() };
            if let Some((id, meant)) = sources.misspelt_dependencies.iter().find(|(misspelt, _)| id == misspelt) {
                let message = format!("There is no mod with the id `{id}`, so the game will not offer this one");
                remarks.push((*key, Remark::error(LINT.code, place, message).suggest(Some(meant))));
            } else if id == info.id() {
                remarks.push((*key, Remark::error(LINT.code, place, "A mod cannot depend on itself")));
            }
        }
    }
    remarks
}
