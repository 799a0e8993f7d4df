//! The editor's window.
//!
//! Internal to Proofhouse, and the only crate that knows egui. Panels read a [`session::View`] and
//! queue actions, which the app carries out after drawing. No number is worked out here.

mod app;
mod chrome;
mod commands;
mod crash;
mod dialogs;
mod editor;
mod field;
mod finding_walk;
mod help;
mod job;
mod list;
mod manual;
mod navigation;
mod problems;
mod range;
mod recovery;
mod search;
mod session;
mod settings;
mod shared;
mod start_page;
mod tab;
mod table;
mod theme;
mod widgets;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use crash::show_in_message_box;
use proofhouse_project::Options;

/// Whether there is anywhere to show a window.
pub fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set)
}

/// Opens the window on a folder, or else on the last project or the start page.
/// The error tells the user why there is no window, or why it has gone.
pub fn run(folder: Option<PathBuf>, options: Options) -> Result<(), String> {
    if !has_display() {
        return Err("The editor cannot open: there is no display.".into());
    }
    let home = settings::Home::of_user();
    let reports_folder = home.recovery.clone();
    crash::keep_details_of_panics();
    crash::catch(reports_folder.as_deref(), || run_window(home, folder, options))?.map_err(|cause| explain(&cause))
}

fn explain(cause: &eframe::Error) -> String {
    match cause {
        eframe::Error::Glutin(_) | eframe::Error::NoGlutinConfigs(..) | eframe::Error::OpenGL(_) => format!(
            "The editor cannot open, because it needs OpenGL 2.0 or later. Install the driver of the graphics card, or \
             in a virtual machine turn 3D acceleration on.\nThe system said: {cause}"
        ),
        _ => format!("The editor cannot open: {cause}."),
    }
}

fn run_window(home: settings::Home, folder: Option<PathBuf>, options: Options) -> eframe::Result {
    let least_size = egui::vec2(760.0, 440.0);
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("proofhouse")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../icon.png")).unwrap_or_default())
        .with_inner_size(least_size.max(settings::Settings::load(&home).window_size.into()))
        .with_min_inner_size(least_size);
    let create = move |creation: &eframe::CreationContext<'_>| {
        Ok(Box::new(app::App::new(&creation.egui_ctx, home, folder, options)) as Box<dyn eframe::App>)
    };
    eframe::run_native("Proofhouse", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
}
