//! The editor's window.
//!
//! Internal to Proofhouse, and the only crate that knows egui. Panels read a [`session::View`] and
//! queue actions, which the app carries out after drawing. No number is worked out here.

mod app;
mod chrome;
mod commands;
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

use proofhouse_project::Options;

/// Opens the window on a folder, or else on the last project or the start page.
/// The error is a phrase that says why there is no window.
pub fn run(folder: Option<PathBuf>, options: Options) -> Result<(), String> {
    let has_display =
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(target_os = "linux") && !has_display {
        return Err("there is no display".into());
    }
    let home = settings::Home::of_user();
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
        .map_err(|cause| cause.to_string())
}
