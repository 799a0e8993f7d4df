use std::path::PathBuf;

use proofhouse_balance::printable;
use proofhouse_project::{Project, Target, export_schemas, write_output};

use super::Status;
use crate::{output, vs_code};

const SCHEMA: &str = "content.schema.json";

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it. No existing file is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let file_count = Project::starter().save_into(&self.folder)?;
        let files = output::counted(file_count, "file");
        self.wire_into_vs_code()?;
        let folder = self.folder.display().to_string();
        output::print(format!("Wrote the starter set to {}: {files}.\n", printable(&folder)))?;
        Ok(Status::Fine)
    }

    fn wire_into_vs_code(&self) -> anyhow::Result<()> {
        let folder = self.folder.join(".vscode");
        let schema = export_schemas(Target::Native).into_iter().find(|(name, _)| name == SCHEMA);
        if let Some((_, schema)) = schema
            && !folder.join(SCHEMA).exists()
        {
            write_output(&folder.join(SCHEMA), (serde_json::to_string_pretty(&schema)? + "\n").as_bytes())?;
        }
        vs_code::write_unless_present(&folder.join("settings.json"), &vs_code::settings(&format!(".vscode/{SCHEMA}")))?;
        Ok(())
    }
}
