//! The check before each commit: putting it in, taking it out, and running it.

mod managers;
mod script;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use proofhouse_project::{GuardedFolder, OpenError, Repository, project_of};

use self::managers::Manager;
use super::{Status, check};
use crate::baseline::Baseline;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Check the staged content of this folder before each commit and merge. An existing hook goes on running
    Install {
        /// Let the findings that this file lists pass [default: the file of the earlier install, if any]
        #[arg(long, value_name = "FILE")]
        baseline: Option<PathBuf>,
    },
    /// Stop checking this folder, or from outside any that is checked, all of the repository's
    Uninstall,
    /// Do what the hook does
    Run,
}

/// Git runs the second, and not the first, for a merge that has no conflicts.
const HOOK_NAMES: [&str; 2] = ["pre-commit", "pre-merge-commit"];

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let here = std::env::current_dir()?;
        let repository = Repository::around(&here)?;
        let name = repository.name_of(&here);
        match self {
            Self::Install { baseline } => {
                let named = baseline.map(|path| baseline_from_here(&path, &here)).transpose()?;
                let installed = repository.guarded_folders()?.into_iter().find(|folder| folder.name == name);
                let baseline = named.or_else(|| installed?.baseline);
                install(&repository, GuardedFolder { name, baseline })?;
                warn_if_part_of_project(&repository, &here);
            }
            Self::Uninstall => uninstall(&repository, &name)?,
            Self::Run => return check_guarded_folders(&repository),
        }
        Ok(Status::Fine)
    }
}

fn baseline_from_here(path: &Path, here: &Path) -> anyhow::Result<String> {
    Baseline::read(path)?;
    Ok(path.strip_prefix(here).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

fn warn_if_part_of_project(repository: &Repository, here: &Path) {
    let root = project_of(here);
    if root != here && root.starts_with(&repository.top) {
        output::tell(&format!(
            "warning: This folder is only part of the project in {}. A change that breaks a record in another part will \
             pass. To check all of it, run `proofhouse hook install` there.",
            repository.name_of(&root)
        ));
    }
}

fn install(repository: &Repository, folder: GuardedFolder) -> anyhow::Result<()> {
    let hooks = repository.hooks_folder()?;
    if let Some(manager) = Manager::owning(&hooks) {
        let reason = format!(
            "Nothing was installed. {} writes this repository's hooks, and would erase the check.",
            manager.name()
        );
        return output::print_text(&format!("{reason}\n{}", manager.instructions(&folder)));
    }
    let named_in_script = script::folders_named_in(&hooks.join(HOOK_NAMES[0]));
    for hook in HOOK_NAMES.map(|name| hooks.join(name)) {
        script::install(&hook).map_err(|cause| anyhow!("Cannot write {}: {cause}", hook.display()))?;
    }
    for name in named_in_script.iter().filter(|name| repository.top.join(name).is_dir()) {
        repository.guard(&GuardedFolder { name: name.clone(), baseline: None })?;
    }
    if !named_in_script.is_empty() && !repository.holds(&hooks)? {
        output::tell(
            "warning: Any other repository that was checked by these hooks needs its own `proofhouse hook install`.",
        );
    }
    repository.guard(&folder)?;
    repository.name_program(&std::env::current_exe()?)?;
    let here = repository.staged_place(&folder)?;
    for guarded in repository.guarded_folders()?.iter().filter(|guarded| guarded.name != folder.name) {
        let is_former_name = repository.staged_place(guarded)? == here;
        if is_former_name {
            repository.stop_guarding(guarded)?;
        }
    }
    if let Some(manager) = Manager::configured_in(&repository.top) {
        let reason = format!("{} is configured here, and takes over the hooks once it is set up.", manager.name());
        output::print_text(&format!("{reason}\n{}\n", manager.instructions(&folder)))?;
    }
    let baseline = folder.baseline.map(|path| format!(" The findings in {path} pass.")).unwrap_or_default();
    output::print_lines([format!(
        "The staged content of {} is now checked before each commit and merge, by the hooks in {}.{baseline}",
        folder.name,
        hooks.display()
    )])
}

fn uninstall(repository: &Repository, name: &str) -> anyhow::Result<()> {
    let guarded = repository.guarded_folders()?;
    let holding = guarded.iter().filter(|folder| Path::new(name).starts_with(&folder.name));
    let nearest = holding.max_by_key(|folder| folder.name.len());
    let (removed, kept): (Vec<_>, Vec<_>) =
        guarded.iter().partition(|folder| nearest.is_none_or(|nearest| nearest == *folder));
    let mut lines = Vec::new();
    for folder in removed {
        repository.stop_guarding(folder)?;
        lines.push(format!("{} is no longer checked before a commit.", folder.name));
    }
    lines.extend(kept.iter().map(|folder| format!("{} is still checked.", folder.name)));
    let hooks = repository.hooks_folder()?;
    if kept.is_empty() && repository.holds(&hooks)? {
        for hook in HOOK_NAMES.map(|name| hooks.join(name)) {
            if script::uninstall(&hook).map_err(|cause| anyhow!("Cannot write {}: {cause}", hook.display()))? {
                lines.push(format!("Took the check out of {}.", hook.display()));
            }
        }
    } else if kept.is_empty() && !lines.is_empty() {
        lines.push(format!(
            "The hooks in {} may serve other repositories, so they are left as they are.",
            hooks.display()
        ));
    }
    if lines.is_empty() {
        lines.push("`proofhouse hook install` has put no check in here.".into());
    }
    if let Some(manager) = Manager::owning(&hooks) {
        lines.push(format!(
            "{} writes these hooks. If it runs the check, take that out of its configuration.",
            manager.name()
        ));
    }
    output::print_lines(lines)
}

/// What is not the content's fault is a warning, and lets the commit pass.
fn check_guarded_folders(repository: &Repository) -> anyhow::Result<Status> {
    let guarded = repository.guarded_folders()?;
    if repository.leaves_content_alone(&guarded)? {
        return Ok(Status::Fine);
    }
    let mut status = Status::Fine;
    let mut checked = Vec::new();
    for folder in &guarded {
        let Some(place) = repository.staged_place(folder)?.filter(|place| !checked.contains(place)) else { continue };
        let name = repository.name_of(&place);
        if !repository.has_staged_content_in(&place)? {
            output::tell(&format!(
                "warning: Proofhouse has found no content in {name}. If it has moved, run `proofhouse hook install` in its \
                 new folder."
            ));
        }
        // The former name stays too, for the branches on which the folder has not moved.
        if guarded.iter().all(|known| known.name != name) {
            repository.guard(&GuardedFolder { name, baseline: folder.baseline.clone() })?;
        }
        if let Status::ErrorsFound = check_folder(&place, folder.baseline.as_deref())? {
            status = Status::ErrorsFound;
        }
        checked.push(place);
    }
    if checked.is_empty()
        && let Some(folder) = guarded.first()
    {
        output::tell(&format!(
            "warning: Proofhouse has not checked {}, which is not here. If it is gone for good, run `proofhouse hook \
             uninstall`, and `proofhouse hook install` in the content's folder.",
            folder.name
        ));
    }
    if let Status::ErrorsFound = status {
        output::tell("The commit is refused. Fix the errors above, stage the files with `git add`, and commit again.");
    }
    Ok(status)
}

fn check_folder(place: &Path, baseline: Option<&str>) -> anyhow::Result<Status> {
    let baseline = baseline.map(|path| place.join(path));
    if let Some(absent) = baseline.as_ref().filter(|path| !path.exists()) {
        output::tell(&format!("warning: The baseline {} is not here, so it excuses nothing.", absent.display()));
    }
    let outcome = check::Arguments::of_hook(place.to_owned(), baseline.filter(|path| path.exists())).run();
    if let Some(cause @ OpenError::Unreadable { .. }) = outcome.as_ref().err().and_then(|error| error.downcast_ref()) {
        output::tell(&format!("warning: Proofhouse has not checked {}. {cause}.", place.display()));
        return Ok(Status::Fine);
    }
    outcome
}
