//! `proofhouse-editor`, for Windows: the window alone, with no console behind it.
//!
//! A Windows program either always has a console or never has one, so the commands are in `proofhouse` beside it.

#![windows_subsystem = "windows"]

use std::path::PathBuf;
use std::process::ExitCode;

use proofhouse_project::{Options, project_of};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Explorer passes what is dropped on the icon.
    let dropped = std::env::args_os().nth(1).map(PathBuf::from);
    let folder = dropped.map(|path| if path.is_file() { project_of(&path) } else { path });
    match proofhouse_gui::run(folder, Options::default()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            proofhouse_gui::show_in_message_box(&cause);
            ExitCode::from(2)
        }
    }
}
