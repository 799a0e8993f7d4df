//! With no command: the editor.

use std::path::PathBuf;

use super::{Layers, Status};

const WITHOUT_A_WINDOW: &str =
    "The commands, such as check, stats and sim, work without a window. See `proofhouse --help`.";

#[cfg(feature = "gui")]
pub fn run(folder: Option<PathBuf>, layers: &Layers) -> anyhow::Result<Status> {
    if let Some(missing) = folder.as_ref().filter(|folder| !folder.exists()) {
        anyhow::bail!("{} is neither a folder nor a command. See `proofhouse --help`.", missing.display());
    }
    let Err(cause) = proofhouse_gui::run(folder, layers.options()) else { return Ok(Status::Fine) };
    // It was started from a menu or an icon, where nobody would see what it prints.
    if proofhouse_gui::has_display() && !std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        proofhouse_gui::show_in_message_box(&cause);
    }
    anyhow::bail!("{cause}\n{WITHOUT_A_WINDOW}")
}

#[cfg(not(feature = "gui"))]
pub fn run(_: Option<PathBuf>, _: &Layers) -> anyhow::Result<Status> {
    anyhow::bail!("This build has no editor.\n{WITHOUT_A_WINDOW}")
}
