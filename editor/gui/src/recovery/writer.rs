//! Keeps a copy of unsaved edits outside the project.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use proofhouse_project::{Project, UnsavedWork, write_whole};

use super::lock::{lock_beside, remove};

/// The most work that a crash can cost.
const INTERVAL: Duration = Duration::from_millis(400);

struct Request {
    /// With none, the copy is removed.
    unsaved: Option<UnsavedWork>,
    /// Told once the request has been carried out.
    done: Option<Sender<()>>,
}

pub struct RecoveryWriter {
    requests: Option<Sender<Request>>,
    failures: Receiver<String>,
    /// The revision that was last kept, and when.
    last_written: Option<(u64, Instant)>,
}

impl RecoveryWriter {
    pub fn new(folder: Option<&Path>) -> Self {
        let started = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
        let (failure_sender, failures) = mpsc::channel();
        let requests = folder.map(|folder| {
            let path = folder.join(format!("{started}-{}.json", std::process::id()));
            let (requests, queue) = mpsc::channel();
            std::thread::spawn(move || serve(&path, &queue, &failure_sender));
            requests
        });
        Self { requests, failures, last_written: None }
    }

    /// Returns why the copy could not be written, if it could not.
    pub fn keep_up(&mut self, context: &egui::Context, project: &Project) -> Option<String> {
        match self.last_written {
            Some((revision, _)) if revision == project.revision() => {}
            Some((_, when)) if when.elapsed() < INTERVAL => context.request_repaint_after(INTERVAL),
            _ => {
                self.last_written = Some((project.revision(), Instant::now()));
                if let Some(requests) = &self.requests {
                    let _ = requests.send(Request { unsaved: project.unsaved(), done: None });
                }
            }
        }
        self.failures.try_recv().ok()
    }

    /// Waits until the copy is written, or with none removed. Returns whether that went well.
    pub fn write_now(&mut self, unsaved: Option<UnsavedWork>) -> bool {
        let (done, wait) = mpsc::channel();
        self.last_written = None;
        self.requests.as_ref().is_some_and(|requests| requests.send(Request { unsaved, done: Some(done) }).is_ok())
            && wait.recv().is_ok()
    }
}

fn serve(path: &Path, queue: &Receiver<Request>, failure_sender: &Sender<String>) {
    let mut lock = None;
    for Request { unsaved, done } in queue {
        if let Some(unsaved) = unsaved {
            if let Err(cause) = write_copy(path, &unsaved, &mut lock) {
                let _ = failure_sender.send(cause.to_string());
                continue;
            }
        } else if let Some(lock) = lock.take() {
            remove(path, lock);
        }
        if let Some(done) = done {
            let _ = done.send(());
        }
    }
}

fn write_copy(
    path: &Path,
    unsaved: &UnsavedWork,
    lock: &mut Option<std::fs::File>,
) -> Result<(), Box<dyn std::error::Error>> {
    if lock.is_none() {
        *lock = Some(lock_beside(path)?);
    }
    write_whole(path, &serde_json::to_vec(unsaved)?)?;
    Ok(())
}
