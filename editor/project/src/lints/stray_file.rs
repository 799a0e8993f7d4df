use super::{Check, Lint};
use crate::finding::RawFinding;
use crate::game_files::LoadingQuirk;
use crate::{Document, Target};

pub(crate) const CODE: &str = "stray-file";
pub(super) const HELP: &str = "The game loads every `.json` file under a mod's path as content. Move any other out of the \
                               mod, or give it another ending.";

pub(super) const LINT: Lint = Lint {
    code: CODE,
    why: "The game loads every file under a mod's path whose name ends in `.json`, in hidden folders too, and stops \
          at one that is not content. So VS Code's settings belong in a `.code-workspace` file, and a schema needs \
          another ending. A name that ends in `.JSON` is not loaded at all.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::File(check)],
};

fn check(document: &Document) -> Vec<RawFinding> {
    let is_content =
        || document.syntax.is_empty() && !["", "object", "array"].iter().any(|name| document.has_type(name));
    let finding = match document.loading_quirk {
        Some(LoadingQuirk::LoadedThoughHidden) if !is_content() => {
            RawFinding::error(CODE, "", "This file is not content, and stops the game from loading the mod").help(HELP)
        }
        Some(LoadingQuirk::LoadedThoughBaseline) => {
            RawFinding::error(CODE, "", "This file is a baseline, and stops the game from loading the mod")
                .help("Give it the ending `.proofhouse`, or move it out of the mod.")
        }
        Some(LoadingQuirk::Skipped) => RawFinding::warning(
            CODE,
            "",
            "The game does not load this file, because its ending is not in small letters",
        )
        .help("Rename it so that it ends in `.json`."),
        _ => return Vec::new(),
    };
    vec![finding.at(0..document.text().ceil_char_boundary(1))]
}
