use std::path::PathBuf;

use anyhow::{anyhow, bail};
use proofhouse_project::{InstalledGames, Options, Project, Severity, Target};

use super::Status;
use crate::output::{self, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A mod's folder, or some of its files
    path: PathBuf,
    /// The release to rewrite it for: cdda-0.H or cdda-0.I
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// The release that it is written for [default: the target in proofhouse.toml, or else inferred from the mod]
    #[arg(long, value_name = "TARGET")]
    from: Option<Target>,
    /// List the changes and what would be left, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The later release's data folder, and any mods beneath this one (repeatable)
    #[arg(long = "base", value_name = "DIR")]
    bases: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let to = self.to;
        if [Some(to), self.from].contains(&Some(Target::Native)) {
            bail!("An upgrade goes from one release of the game to another, and native is not one.");
        }
        let options =
            Options { bases: self.bases, target: Some(to), games: InstalledGames::of_user(), ..Options::default() };
        let project = Box::leak(Box::new(Project::open(&self.path, &options)?));
        match project.release_of_game() {
            Some(release) if release != to => {
                bail!("The game beneath the mod is {release}. Name the data of {to} with `--base`.")
            }
            Some(_) => {}
            None => output::tell(&format!(
                "warning: Without the data of {to}, nothing is known of its ids or of what the mod inherits. Name it with `--base`."
            )),
        }
        let from = self.from.unwrap_or_else(|| project.written_for());
        if !to.releases_up_to(from).is_empty() {
            bail!("The mod is for {from}, and cannot go back to {to}.");
        }
        let upgrade = project.upgrade(from);
        output::print_lines(upgrade.step_counts().into_iter().map(|(title, count)| format!("{count:>5}  {title}")))?;
        project.apply_all(&upgrade.edits, None)?;
        if !self.dry_run {
            project.merge_and_save()?;
            project.save_target().map_err(|cause| anyhow!("{cause}"))?;
        }
        let left: Vec<_> = project.findings().iter().filter(|finding| finding.severity > Severity::Note).collect();
        output::print_styled(&left.iter().map(|finding| output::render(finding, project)).collect::<String>())?;
        if project.files_for_absent_mods() > 0 {
            let files = counted(project.files_for_absent_mods(), "file");
            output::tell(&format!(
                "note: {files} for use with other mods stayed unread. Name those mods with `--base`."
            ));
        }
        let errors = left.iter().filter(|finding| finding.severity == Severity::Error).count();
        output::tell(&format!(
            "{} {} from {from}{} to {to}. Left for you: {} and {}.",
            if self.dry_run { "Would upgrade" } else { "Upgraded" },
            counted(upgrade.records.len(), "record"),
            if self.from.is_none() { " (inferred)" } else { "" },
            counted(errors, "error"),
            counted(left.len() - errors, "warning"),
        ));
        Ok(if errors > 0 { Status::ErrorsFound } else { Status::Fine })
    }
}
