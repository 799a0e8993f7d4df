//! Notices that files have changed on disk, and reads them off the UI thread.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use proofhouse_project::{DiskSnapshot, OpenError, Project};

/// A `git pull` changes many files in turn, and is read once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(150);
/// How often a folder that has gone is looked for.
const RETRY: Duration = Duration::from_millis(500);
/// Past this many changed paths, reading everything is quicker than looking at each.
const MOST_PATHS: usize = 200;

#[derive(Default)]
pub(super) struct DiskWatcher {
    folders: Vec<PathBuf>,
    events: Option<(RecommendedWatcher, Receiver<notify::Result<notify::Event>>)>,
    paths: BTreeSet<PathBuf>,
    last_event: Option<Instant>,
    /// The files must be read, whatever the events say.
    pub is_due: bool,
    /// A watch follows a folder and not its name, so it sees nothing once the folder has been replaced.
    must_start_again: bool,
    had_focus: Option<bool>,
    snapshot: Option<Receiver<Result<DiskSnapshot, OpenError>>>,
}

impl DiskWatcher {
    /// Returns a reading once one is ready, or why there can be none.
    pub fn poll(&mut self, context: &egui::Context, project: &Project) -> Option<Result<DiskSnapshot, String>> {
        if !project.folders().eq(&self.folders) {
            *self = Self { folders: project.folders().map(Into::into).collect(), ..Self::default() };
            if let Err(cause) = self.start(context) {
                return Some(Err(format!("Changes on disk will be noticed only on saving: {cause}")));
            }
        }
        for event in self.events.iter().flat_map(|(_, events)| events.try_iter()) {
            self.is_due |= event.as_ref().map_or(true, notify::Event::need_rescan);
            for path in event.into_iter().flat_map(|event| event.paths) {
                self.must_start_again |= self.folders.contains(&path);
                self.paths.insert(path);
            }
            self.last_event = Some(Instant::now());
        }
        // A network share reports no changes made by others. Whoever made one has usually been in another window.
        let has_focus = context.input(|input| input.focused);
        if self.had_focus.replace(has_focus) == Some(false) && has_focus {
            self.must_start_again = true;
            self.is_due = true;
        }
        if let Some(snapshot) = &self.snapshot {
            let snapshot = match snapshot.try_recv() {
                Ok(snapshot) => snapshot.map_err(|cause| cause.to_string()),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => Err("Reading the files stopped on an internal error".into()),
            };
            self.snapshot = None;
            self.must_start_again |= self.folders.iter().any(|folder| !folder.is_dir());
            context.request_repaint();
            return Some(snapshot.map_err(|cause| format!("{cause}. What was last read is still shown.")));
        }
        if self.last_event.is_some_and(|last| last.elapsed() < QUIET) {
            context.request_repaint_after(QUIET);
            return None;
        }
        if self.must_start_again && self.folders.iter().all(|folder| folder.is_dir()) {
            self.must_start_again = false;
            self.is_due = true;
            // A failure was reported at the first start, and the reading that follows does not need the watch.
            let _ = self.start(context);
        } else if self.must_start_again {
            context.request_repaint_after(RETRY);
        }
        let paths = std::mem::take(&mut self.paths);
        let has_news = paths.len() > MOST_PATHS || paths.iter().any(|path| project.may_have_changed(path));
        if std::mem::take(&mut self.is_due) || has_news {
            let read = project.reader()?;
            let (sender, receiver) = mpsc::channel();
            let context = context.clone();
            std::thread::spawn(move || {
                let _ = sender.send(read());
                context.request_repaint();
            });
            self.snapshot = Some(receiver);
        }
        None
    }

    fn start(&mut self, context: &egui::Context) -> notify::Result<()> {
        let (sender, events) = mpsc::channel();
        let context = context.clone();
        let report = move |event| {
            let _ = sender.send(event);
            context.request_repaint_after(QUIET);
        };
        let mut watcher = RecommendedWatcher::new(report, Config::default().with_event_kinds(EventKindMask::CORE))?;
        let started = self.folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive));
        self.events = Some((watcher, events));
        started
    }
}
