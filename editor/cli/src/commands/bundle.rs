use std::path::PathBuf;

use proofhouse_project::{BundleExportError, Severity, write_output};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of content, a mod, or a game's data folder. A part of a project stands for all of it
    path: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    layers: Layers,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        // The bundle holds the whole project, so an error anywhere in it counts.
        project.cover_everything();
        proofhouse_balance::judge(project);
        let json = match project.bundle_json(project.rules_id()) {
            Ok(json) => json,
            Err(cause @ BundleExportError::ContentHasErrors { .. }) => {
                for finding in project.findings().iter().filter(|finding| finding.severity == Severity::Error) {
                    anstream::eprint!("{}", output::render(finding, project));
                }
                output::tell(&format!("error: {cause}"));
                return Ok(Status::ErrorsFound);
            }
            Err(cause) => return Err(cause.into()),
        };
        write_output(&self.output, json.as_bytes())?;
        output::tell(&format!("Wrote the bundle to {}.", self.output.display()));
        Ok(Status::Fine)
    }
}
