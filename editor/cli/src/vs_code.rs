//! Tells VS Code which schema the content follows.

use std::path::Path;

use anyhow::anyhow;
use proofhouse_balance::printable;
use serde_json::{Value, json};

use crate::output;

/// `schema` is the schema's path from the project's folder, with forward slashes.
pub fn settings(schema: &str) -> Value {
    json!({
        "files.associations": { "*.proofhouse": "json", "*.schema": "json" },
        "json.schemas": [{ "fileMatch": ["*.json", "*.proofhouse", "!/.vscode/*"], "url": format!("./{schema}") }],
    })
}

/// Returns whether it wrote the file. One that is there is the user's, so they are told what to add to it.
pub fn write_unless_present(path: &Path, contents: &Value) -> anyhow::Result<bool> {
    let text = serde_json::to_string_pretty(contents)? + "\n";
    if path.exists() {
        let shown = path.display().to_string();
        output::tell(&format!("{} was left alone. For completion in VS Code, it needs:\n{text}", printable(&shown)));
        return Ok(false);
    }
    std::fs::write(path, text).map_err(|cause| anyhow!("Cannot write {}: {cause}", path.display()))?;
    Ok(true)
}
