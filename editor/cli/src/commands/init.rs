use std::path::PathBuf;

use proofhouse_balance::printable;
use proofhouse_project::Project;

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
        let folder = self.folder.display().to_string();
        output::print(format!("Wrote the starter set to {}: {files}.\n", printable(&folder)))?;
        Ok(Status::Fine)
    }
}
