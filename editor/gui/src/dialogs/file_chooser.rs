//! The system's own dialog for choosing a file or a folder.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::Id;
use proofhouse_balance::Replay;
use rfd::{AsyncFileDialog, FileHandle};

use super::path::Purpose;

/// A system with no dialog answers as Cancel does, but sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// It runs beside the window, which the desktop would otherwise report as not responding.
#[derive(Default)]
pub struct FileChooser {
    wanted: Option<(Id, Purpose, Option<PathBuf>)>,
    open: Option<OpenChooser>,
    /// Whether the last try showed no dialog.
    pub(super) is_missing: bool,
}

struct OpenChooser {
    /// The box that asked.
    path_box: Id,
    answer: Receiver<(Option<PathBuf>, Duration)>,
}

impl FileChooser {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn ask(&mut self, path_box: Id, purpose: Purpose, typed: Option<PathBuf>) {
        self.wanted = Some((path_box, purpose, typed));
    }

    /// Opens the dialog that was asked for. With the window as its parent, it stays in front.
    pub fn open_if_asked(&mut self, context: &egui::Context, window: &eframe::Frame) {
        let Some((path_box, purpose, typed)) = self.wanted.take() else { return };
        let choosing = start(AsyncFileDialog::new().set_parent(window), purpose, typed.as_deref());
        let (sender, answer) = mpsc::channel();
        let context = context.clone();
        std::thread::spawn(move || {
            let started = Instant::now();
            let path = pollster::block_on(choosing).map(|chosen| chosen.path().to_owned());
            // Nobody listens if the question has been cancelled meanwhile.
            let _ = sender.send((path, started.elapsed()));
            context.request_repaint();
        });
        self.open = Some(OpenChooser { path_box, answer });
    }

    /// The path that has just been chosen for a box.
    pub(super) fn answer_for(&mut self, path_box: Id) -> Option<PathBuf> {
        let open = self.open.as_ref().filter(|open| open.path_box == path_box)?;
        let (path, duration) = match open.answer.try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => (None, Duration::ZERO),
        };
        self.open = None;
        self.is_missing = path.is_none() && duration < QUICKEST_CANCEL;
        path
    }
}

type Choosing = Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>>;

fn start(mut dialog: AsyncFileDialog, purpose: Purpose, typed: Option<&Path>) -> Choosing {
    let is_folder = matches!(purpose, Purpose::OpenFolder | Purpose::SaveInto);
    dialog = dialog.set_title(if is_folder { "Choose a folder" } else { "Choose a file" });
    if let Some(folder) = typed.and_then(|path| path.ancestors().find(|folder| folder.is_dir())) {
        dialog = dialog.set_directory(folder);
    }
    if let Some(name) = typed.filter(|path| path.extension().is_some()).and_then(Path::file_name) {
        dialog = dialog.set_file_name(name.to_string_lossy());
    }
    match purpose {
        Purpose::OpenFolder | Purpose::SaveInto => Box::pin(dialog.pick_folder()),
        Purpose::SaveReplay => Box::pin(dialog.add_filter("Replay", &[Replay::EXTENSION]).save_file()),
        Purpose::OpenReplay => Box::pin(dialog.add_filter("Replay", &[Replay::EXTENSION]).pick_file()),
        Purpose::Export => Box::pin(dialog.add_filter("CSV", &["csv"]).save_file()),
        Purpose::ExportBundle => Box::pin(dialog.add_filter("Bundle", &["bundle"]).save_file()),
        Purpose::ExportReview => Box::pin(dialog.add_filter("Web page", &["html"]).save_file()),
        Purpose::Import => Box::pin(dialog.add_filter("CSV", &["csv", "tsv", "txt"]).pick_file()),
    }
}
