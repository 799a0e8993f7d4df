use super::{Check, Lint};
use crate::finding::RawFinding;
use crate::game_files::LoadingQuirk;
use crate::{Document, Target};

pub(crate) const CODE: &str = "stray-file";
pub(super) const HELP: &str = "The game loads every `.json` file under a mod's path as content. Move any other out of the \
                               mod, or give it another ending.";

pub(super) const LINT: Lint = Lint {
    code: CODE,
    why: "The game loads every file in a mod's folder whose name ends in `.json`, even in hidden folders, and stops \
          at one that is not content. Move such a file out of the mod or give it another ending: VS Code's settings \
          belong in a `.code-workspace` file, and a schema needs a different ending too. A file whose name ends in \
          `.JSON`, in capitals, is not loaded at all, so rename it if it is content.",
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
        Some(LoadingQuirk::Skipped) => {
            RawFinding::warning(CODE, "", "The game does not load this file, because its ending is not in lower case")
                .help("Rename it so that it ends in `.json`.")
        }
        _ => return Vec::new(),
    };
    vec![finding.at(0..document.text().ceil_char_boundary(1))]
}
