use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::mods::UnknownDependency;
use crate::sources::Sources;
use crate::{Kind, RecordKey, Severity, Target, TargetBasis, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "missing-base",
    why: "A mod builds on bases: the game, and the mods in its `dependencies`. While a base is not loaded, Proofhouse \
          cannot tell whether an id exists, so it does not check references and parents, and without the game it can \
          only guess the release. Name the missing folder with `--base`, or in the project settings. A dependency \
          that looks like a misspelling of a base or of one of the game's mods is an error, and any other that cannot \
          be found is a warning.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::Project(check_bases), Check::Project(check_dependencies)],
};

fn check_bases(sources: &Sources, _: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let first = sources.documents.iter().position(|document| sources.covers(document) && !document.entries.is_empty());
    let game = sources.lacks_game.then(|| "the game".to_owned());
    let mods = sources.absent_mods().map(|id| format!("the mod `{id}`"));
    let submodules = sources.absent_submodules.iter().map(|name| format!("the git submodule `{name}`"));
    let missing: Vec<_> = game.into_iter().chain(mods).chain(submodules).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    let Some(document) = first else { return Vec::new() };
    let message =
        format!("References are not checked, because this builds on {}, which is not loaded", missing.join(" and "));
    let mut help = "Name the folder with `--base`, or once in the window's project settings.".to_owned();
    if !sources.absent_submodules.is_empty() {
        help = "Run `git submodule update --init`.".into();
    }
    if sources.target_basis == TargetBasis::Guessed {
        help += &format!(
            " Until then the target, {}, is a guess from how the records are written. To set it, give the game's \
             folder, use `--target`, or write `target` in proofhouse.toml.",
            sources.target
        );
    }
    vec![(RecordKey { document, entry: 0 }, RawFinding::new(Severity::Note, LINT.code, "", message).help(help))]
}

fn check_dependencies(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let mut raw_findings = Vec::new();
    for (key, info) in
        analysis.index.all(Kind::ModInfo).filter(|(key, _)| sources.covers(&sources.documents[key.document]))
    {
        let dependencies = &info.record.value()["dependencies"];
        for (index, id) in each(dependencies).iter().enumerate() {
            let place =
                if dependencies.is_array() { pointer::join("/dependencies", index) } else { "/dependencies".into() };
            if let Some(unknown) = sources.unknown_dependencies.iter().find(|unknown| *id == unknown.id) {
                if let Some(finding) = finding_on(unknown, sources, place) {
                    raw_findings.push((*key, finding));
                }
            } else if id == info.id() {
                raw_findings.push((*key, RawFinding::error(LINT.code, place, "A mod cannot depend on itself")));
            }
        }
    }
    raw_findings
}

fn finding_on(unknown: &UnknownDependency, sources: &Sources, place: String) -> Option<RawFinding> {
    let id = &unknown.id;
    let finding = if unknown.is_misspelt {
        RawFinding::error(
            LINT.code,
            place,
            format!("There is no mod with the id `{id}`, so the game will not offer this one"),
        )
    } else if sources.lacks_game {
        // It may be one of the game's own.
        return None;
    } else {
        let message =
            format!("No mod with the id `{id}` was found, and the game offers this one only to players who have it");
        RawFinding::warning(LINT.code, place, message)
            .help("Put its folder beside this mod's, or name it with `--base`.")
    };
    Some(finding.suggest(unknown.meant.as_deref()))
}
