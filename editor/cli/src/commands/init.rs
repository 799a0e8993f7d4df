use std::path::PathBuf;

use proofhouse_balance::printable;
use proofhouse_project::{Project, Target, export_schemas};
use serde_json::json;

use super::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it. No existing file is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let files = output::counted(Project::starter().save_into(&self.folder)?, "file");
        self.wire_into_vs_code()
            .map_err(|cause| anyhow::anyhow!("Cannot write {}: {cause}", self.folder.join(".vscode").display()))?;
        let folder = self.folder.display().to_string();
        output::print(format!("Wrote the starter set to {}: {files}.\n", printable(&folder)))?;
        Ok(Status::Fine)
    }

    fn wire_into_vs_code(&self) -> anyhow::Result<()> {
        let folder = self.folder.join(".vscode");
        std::fs::create_dir_all(&folder)?;
        for (name, schema) in
            export_schemas(Target::Native).into_iter().filter(|(name, _)| name.starts_with("content."))
        {
            let wiring = json!({
                "files.associations": { "*.proofhouse": "json" },
                "json.schemas": [{ "fileMatch": ["*.json", "*.proofhouse", "!/.vscode/*"], "url": format!("./.vscode/{name}") }],
            });
            for (name, contents) in [(name.as_str(), schema), ("settings.json", wiring)] {
                let (path, text) = (folder.join(name), serde_json::to_string_pretty(&contents)? + "\n");
                if !path.exists() {
                    std::fs::write(path, text)?;
                } else if name == "settings.json" {
                    output::tell(&format!(
                        "{} was left alone. For completion in VS Code, add to it:\n{text}",
                        path.display()
                    ));
                }
            }
        }
        Ok(())
    }
}
