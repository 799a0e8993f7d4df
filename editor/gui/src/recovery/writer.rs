//! Keeps a copy of unsaved edits outside the project.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use proofhouse_project::{Project, UnsavedWork, write_whole};

use super::lock::{lock_beside, remove};

/// The most work that a crash can cost.
const INTERVAL: Duration = Duration::from_millis(400);

type Request = (Option<UnsavedWork>, Option<Sender<()>>);

pub struct RecoveryWriter {
    requests: Option<Sender<Request>>,
    failures: Receiver<String>,
    /// The revision that was last kept, and when.
    kept: Option<(u64, Instant)>,
}

impl RecoveryWriter {
    pub fn new(folder: Option<&Path>) -> Self {
        let started = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
        let (fail, failures) = mpsc::channel();
        let requests = folder.map(|folder| {
            let (path, (requests, queue)) =
                (folder.join(format!("{started}-{}.json", std::process::id())), mpsc::channel());
            std::thread::spawn(move || serve(&path, &queue, &fail));
            requests
        });
        Self { requests, failures, kept: None }
    }

    /// Returns why the copy could not be written, if it could not.
    pub fn keep_up(&mut self, context: &egui::Context, project: &Project) -> Option<String> {
        match self.kept {
            Some((revision, _)) if revision == project.revision() => {}
            Some((_, when)) if when.elapsed() < INTERVAL => context.request_repaint_after(INTERVAL),
            _ => {
                self.kept = Some((project.revision(), Instant::now()));
                self.requests.iter().for_each(|requests| _ = requests.send((project.unsaved(), None)));
            }
        }
        self.failures.try_recv().ok()
    }

    /// Waits until the copy is written, or with none removed. Returns whether that went well.
    pub fn keep_now(&mut self, unsaved: Option<UnsavedWork>) -> bool {
        let (done, wait) = mpsc::channel();
        self.kept = None;
        self.requests.as_ref().is_some_and(|requests| requests.send((unsaved, Some(done))).is_ok())
            && wait.recv().is_ok()
    }
}

fn serve(path: &Path, queue: &Receiver<Request>, fail: &Sender<String>) {
    let mut lock = None;
    for (unsaved, done) in queue {
        let mut write = |unsaved: &UnsavedWork| -> Result<(), Box<dyn std::error::Error>> {
            if lock.is_none() {
                lock = Some(lock_beside(path)?);
            }
            Ok(write_whole(path, &serde_json::to_vec(unsaved)?)?)
        };
        match unsaved.as_ref().map(&mut write) {
            Some(Err(cause)) => _ = fail.send(cause.to_string()),
            written => {
                lock.take_if(|_| written.is_none()).into_iter().for_each(|lock| remove(path, lock));
                done.into_iter().for_each(|done| _ = done.send(()));
            }
        }
    }
}
