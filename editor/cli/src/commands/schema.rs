use std::path::PathBuf;

use anyhow::anyhow;
use proofhouse_balance::printable;
use proofhouse_project::{Target, export_schemas};

use super::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write them
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose loader the schemas describe: native, cdda-0.F, cdda-0.H or cdda-0.I
    #[arg(long, default_value = "native")]
    target: Target,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let schemas = export_schemas(self.target);
        for (name, schema) in &schemas {
            let (path, text) = (self.folder.join(name), serde_json::to_string_pretty(schema)? + "\n");
            let written = std::fs::create_dir_all(&self.folder).and_then(|()| std::fs::write(&path, text));
            written.map_err(|cause| anyhow!("Cannot write {}: {cause}", path.display()))?;
        }
        let (count, folder) = (output::counted(schemas.len(), "schema"), self.folder.display().to_string());
        output::print(format!(
            "Wrote {count} for {} to {}. content.schema.json fits a whole file.\n",
            self.target,
            printable(&folder)
        ))?;
        Ok(Status::Fine)
    }
}
