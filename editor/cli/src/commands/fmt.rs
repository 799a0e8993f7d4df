use std::path::PathBuf;

use proofhouse_project::{Document, Edit, Options, Project, layout};
use rayon::prelude::*;

use super::Status;
use crate::output::{self, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write nothing, and fail if any file would change
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut changed = 0;
        let mut skipped = 0;
        for project in Project::open_all(&self.paths, &Options::default())?.leak() {
            let documents = project.documents().iter().enumerate();
            let covered: Vec<_> =
                documents.filter(|(place, document)| project.covers(*place) && !document.is_stray()).collect();
            let format = |document: &Document| layout::format(document.text()).filter(|_| document.is_whole());
            let formatted: Vec<_> = covered.par_iter().map(|(_, document)| format(document)).collect();
            let mut edits = Vec::new();
            for ((place, document), text) in covered.iter().zip(formatted) {
                match text {
                    Some(text) if text == document.text() => {}
                    Some(text) => {
                        if self.check {
                            output::tell(&format!("{} is not in the house layout.", document.shown_path()));
                        }
                        edits.push(Edit::Text { document: *place, span: 0..document.text().len(), text });
                    }
                    None => {
                        let cause = document.defect().unwrap_or_else(|| "has comments, which would be lost".into());
                        output::tell(&format!("{} was left alone: it {cause}.", document.shown_path()));
                        skipped += 1;
                    }
                }
            }
            changed += edits.len();
            if !self.check {
                project.apply_all(&edits, None)?;
                project.merge_and_save()?;
            }
        }
        output::print(format!(
            "{} {}.\n",
            if self.check { "Would format" } else { "Formatted" },
            counted(changed, "file")
        ))?;
        Ok(if skipped > 0 || self.check && changed > 0 { Status::ErrorsFound } else { Status::Fine })
    }
}
