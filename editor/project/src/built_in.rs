//! Content that ships inside the program.

use include_dir::{Dir, include_dir};

use crate::{Document, Layer, Target};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../content");

/// The ids of built-in records that the range starts with. A project may define them anew.
pub mod cast {
    pub const WIELDER: &str = "competent_wielder";
    /// From the least to the most capable.
    pub const READY_WIELDERS: [&str; 3] = ["new_survivor", "mid_game_survivor", "veteran_survivor"];
    pub const TARGET: &str = "bare_target";
    pub const RULES: &str = "standard";
    pub const BRIEFCASE: &str = "range_briefcase";
    pub const SHIELD: &str = "range_shield";
    pub const SHIELD_BASH: &str = "SHIELD_BASH";
    /// What a shield is tried against.
    pub const THREATS: [&str; 5] = ["range_club", "range_rock", "range_bow", "range_pistol", "range_rifle"];
}

pub(crate) fn documents(target: Target) -> Vec<Document> {
    let document = |name: &str, bytes| Document::new(format!("built-in {name}"), Layer::BuiltIn, bytes);
    let mut documents = vec![document("range", include_bytes!("../built_in/range.json"))];
    if target == Target::Native {
        documents.push(document("vocabulary", include_bytes!("../built_in/vocabulary.json")));
    }
    documents
}

/// The starter set's files: each name with its bytes.
pub(crate) fn starter_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&STARTER];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents())));
    }
    files.sort_by_key(|(name, _)| (name.matches('/').count(), name.clone()));
    files
}
