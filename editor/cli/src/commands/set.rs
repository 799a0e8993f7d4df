use std::path::PathBuf;

use anyhow::anyhow;
use proofhouse_project::{Edit, Severity};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// An item's id, or another kind's as in fault:bolt_open
    id: String,
    /// A JSON pointer, such as /dispersion or /flags/-
    pointer: String,
    /// The new value, such as 480 or '"600 g"'
    #[arg(allow_hyphen_values = true)]
    json: String,
    #[command(flatten)]
    layers: Layers,
}

impl Arguments {
    /// Like the form, this keeps an invalid value and flags it.
    pub fn run(self) -> anyhow::Result<Status> {
        let value = serde_json::from_str(&self.json).map_err(|cause| {
            anyhow!("`{}` is not JSON: {cause}. A text needs double quotes, as in '\"600 g\"'.", self.json)
        })?;
        let project = self.layers.open(&self.path)?;
        let key = project.lookup(&self.id)?.0;
        let applied = project.apply(&Edit::Assign { key, pointer: self.pointer, value }, None);
        let key = applied.inspect_err(|_| super::mention_defective_files(project))?.unwrap_or(key);
        let file = project.documents()[key.document].shown_path();
        let name = project.resolved(key).map(|record| (record.kind, record.id().to_owned()));
        let revision = project.revision();
        let saved_files = project.merge_and_save()?;
        let verb = if saved_files == 0 { "No change to" } else { "Changed" };
        output::tell(&format!("{verb} {file}."));
        // Taking in someone else's change may have moved the record.
        let moved = name.filter(|_| project.revision() != revision).and_then(|(kind, id)| project.find(kind, &id));
        let key = moved.map_or(key, |(key, _)| key);
        let findings: Vec<_> = project.findings().iter().filter(|finding| finding.record == Some(key)).collect();
        output::print_styled(&findings.iter().map(|finding| output::render(finding, project)).collect::<String>())?;
        Ok(if findings.iter().any(|finding| finding.severity == Severity::Error) {
            Status::ErrorsFound
        } else {
            Status::Fine
        })
    }
}
