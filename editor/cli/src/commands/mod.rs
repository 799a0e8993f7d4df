//! One file for each command.

pub mod bundle;
pub mod check;
pub mod combos;
pub mod completions;
pub mod diff;
pub mod edit;
pub mod explain;
pub mod export;
pub mod fmt;
pub mod hook;
pub mod import;
pub mod init;
pub mod new;
pub mod rename;
pub mod schema;
pub mod set;
pub mod show;
pub mod sim;
pub mod stats;
pub mod upgrade;

use std::path::{Path, PathBuf};

use proofhouse_project::{InstalledGames, Options, Project, Severity, Target};

use crate::output;

pub enum Status {
    Fine,
    ErrorsFound,
}

/// What lies beneath a path, and by whose rules it is read.
#[derive(clap::Args, Default)]
pub struct Layers {
    /// A read-only layer beneath: a game's data folder or a mod (repeatable)
    #[arg(long = "base", value_name = "DIR")]
    bases: Vec<PathBuf>,
    /// Whose loader the files must satisfy: native, cdda-0.F, cdda-0.H or cdda-0.I [default: inferred]
    #[arg(long)]
    target: Option<Target>,
    /// The id of a rule set, such as standard or cdda-0.I [default: the project's, or else its target's]
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
}

impl Layers {
    fn options(&self) -> Options {
        Options {
            bases: self.bases.clone(),
            target: self.target,
            rules: self.rules.clone(),
            games: InstalledGames::of_user(),
            ..Options::default()
        }
    }

    /// The project lives until the program ends, which spares the time to free a whole game.
    fn open(&self, path: &Path) -> anyhow::Result<&'static mut Project> {
        Ok(Box::leak(Box::new(Project::open(path, &self.options())?)))
    }
}

fn mention_defective_files(project: &Project) {
    for (path, defect) in project.defective_files() {
        output::tell(&format!("warning: {path} {defect}."));
    }
}

/// Figures from broken content are given, but not in silence.
fn mention_errors(project: &Project) {
    mention_defective_files(project);
    let errors = project.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        let errors = output::counted(errors, "error");
        output::tell(&format!(
            "warning: The content has {errors}, so figures may be off or missing. `proofhouse check` lists them."
        ));
    }
}
