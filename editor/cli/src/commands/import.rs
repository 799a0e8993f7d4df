use std::path::PathBuf;

use anyhow::anyhow;
use proofhouse_balance::{Import, printable};
use proofhouse_project::layout;

use super::{Layers, Status};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// A CSV file with a column `id`
    file: PathBuf,
    /// List the changes, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Apply the good rows even if others are bad
    #[arg(long)]
    skip_bad_rows: bool,
    #[command(flatten)]
    layers: Layers,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let file = self.file.display();
        let bytes = std::fs::read(&self.file).map_err(|cause| anyhow!("Cannot read {file}: {cause}"))?;
        let project = self.layers.open(&self.path)?;
        let import = Import::read(project, &bytes).map_err(|cause| anyhow!("{file}: {cause}"))?;
        output::print_lines(import.changes.iter().map(|change| {
            let [before, after] = [&change.before, &change.after].map(layout::inline);
            format!("{} {}: {before} → {after}", change.id, change.column)
        }))?;
        for note in &import.notes {
            output::tell(&format!("note: {note}"));
        }
        if !import.problems.is_empty() {
            super::mention_defective_files(project);
        }
        for problem in &import.problems {
            output::tell(&format!("error: {file}:{}: {}", problem.line, printable(&problem.message)));
        }
        let changes = counted(import.changes.len(), "value");
        if self.dry_run {
            output::tell(&format!("Would change {changes}."));
        } else if !import.problems.is_empty() && !self.skip_bad_rows {
            output::tell("Nothing was changed. `--skip-bad-rows` applies the other rows.");
        } else {
            project.apply_all(&import.edits(), None)?;
            let files = project.merge_and_save()?;
            output::tell(&format!("Changed {changes} in {}.", counted(files, "file")));
        }
        Ok(if import.problems.is_empty() { Status::Fine } else { Status::ErrorsFound })
    }
}
