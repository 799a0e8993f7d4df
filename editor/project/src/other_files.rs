//! JSON files of other programs, which lie beside content in many repositories. Inside a mod the game would load them.

use std::path::{Path, PathBuf};

use crate::Document;
use crate::sources::is_marked;

const WELL_KNOWN_NAMES: [&str; 9] = [
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "jsconfig.json",
    "composer.json",
    "deno.json",
    "biome.json",
    "renovate.json",
    "pyrightconfig.json",
];

/// The folder of a JavaScript project's packages, which can hold thousands of such files.
pub(crate) const PACKAGES_FOLDER: &str = "node_modules";

pub(crate) fn has_well_known_name(path: &Path) -> bool {
    WELL_KNOWN_NAMES.iter().any(|name| path.ends_with(name))
}

/// `excluded` are the files and folders that the settings leave out, from the project's folder.
pub(crate) fn is_foreign(document: &Document, root: &Path, excluded: &[PathBuf]) -> bool {
    let path = Path::new(&document.name);
    if excluded.iter().any(|left_out| path.starts_with(left_out.strip_prefix(".").unwrap_or(left_out))) {
        return true;
    }
    let has_records = document.entries.iter().any(|entry| entry.record.kind.is_some());
    !has_records
        && (has_well_known_name(path) || is_bundle(document) || (is_settings_object(document) && !is_marked(root)))
}

/// What `proofhouse bundle` wrote is made from the content, and is no part of it.
fn is_bundle(document: &Document) -> bool {
    let members = document.parsed_text().trim_start().strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with(r#""proofhouse_bundle""#))
}

/// One object that nothing marks as a record. A folder with no `proofhouse.toml` has made no claim on such a file.
fn is_settings_object(document: &Document) -> bool {
    let is_unmarked =
        matches!(&document.entries[..], [only] if only.record.type_name.is_empty() && only.record.id.is_none());
    is_unmarked && document.is_valid() && document.parsed_text().trim_start().starts_with('{')
}
