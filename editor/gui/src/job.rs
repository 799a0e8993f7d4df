//! Work off the UI thread, which refines as it goes and is dropped when its inputs change.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock};

/// Trials have a pool of their own, so that checking an edit never queues behind them.
static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

pub struct Job<Key, Report> {
    key: Option<(Key, Arc<()>)>,
    receiver: Option<Receiver<Report>>,
    /// The newest report, which is an earlier job's until this one has made its first.
    pub latest: Option<Report>,
    has_reported: bool,
    /// Whether a report has come in since the last frame, if only from the job before.
    is_keeping_pace: bool,
}

impl<Key, Report> Default for Job<Key, Report> {
    fn default() -> Self {
        Self { key: None, receiver: None, latest: None, has_reported: false, is_keeping_pace: false }
    }
}

impl<Key: PartialEq, Report: Send + 'static> Job<Key, Report> {
    /// Starts the work that `prepare` returns unless it has been started for this key, and takes in
    /// what it has reported. The work is to stop once reporting returns false.
    pub fn keep_up<Work>(&mut self, context: &egui::Context, key: Key, prepare: impl FnOnce() -> Work)
    where
        Work: FnOnce(&dyn Fn(Report) -> bool) + Send + 'static,
    {
        self.is_keeping_pace = false;
        if self.key.as_ref().map(|(key, _)| key) != Some(&key) {
            // During a drag each job is replaced before it ends, so its early reports must be kept.
            self.poll();
            let (sender, receiver) = mpsc::channel();
            let work = prepare();
            let context = context.clone();
            let wanted = Arc::new(());
            let is_wanted = Arc::downgrade(&wanted);
            let run = move || {
                // Work that was replaced while it queued is never begun.
                if is_wanted.strong_count() == 0 {
                    return;
                }
                work(&|report| {
                    let is_wanted = sender.send(report).is_ok();
                    context.request_repaint();
                    is_wanted
                });
                drop(sender);
                context.request_repaint();
            };
            match &*POOL {
                Some(pool) => pool.spawn(run),
                None => rayon::spawn(run),
            }
            self.key = Some((key, wanted));
            self.receiver = Some(receiver);
            self.has_reported = false;
        }
        self.poll();
    }

    pub fn is_running(&self) -> bool {
        self.receiver.is_some()
    }

    /// Whether `latest` answers an earlier question than the one being worked on. During a drag, one that has only
    /// just come in does not count.
    pub fn is_outdated(&self) -> bool {
        self.latest.is_some() && !self.has_reported && !self.is_keeping_pace
    }

    /// Stops the work at its next report. What it has reported stays.
    pub fn cancel(&mut self) {
        self.receiver = None;
    }

    /// Takes in what the work has reported.
    pub fn poll(&mut self) {
        while let Some(receiver) = &self.receiver {
            match receiver.try_recv() {
                Ok(report) => {
                    self.latest = Some(report);
                    self.has_reported = true;
                    self.is_keeping_pace = true;
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    self.receiver = None;
                    // Work that ends with nothing to report leaves no result, rather than an old one.
                    self.latest.take_if(|_| !self.has_reported);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(job: &mut Job<u32, u32>, key: u32, answer: Option<u32>) -> mpsc::Sender<()> {
        let (release, released) = mpsc::channel();
        job.keep_up(&egui::Context::default(), key, || {
            move |report: &dyn Fn(u32) -> bool| {
                released.recv().unwrap();
                answer.map(report);
            }
        });
        release
    }

    fn finish(job: &mut Job<u32, u32>, release: &mpsc::Sender<()>) {
        release.send(()).unwrap();
        while job.is_running() {
            std::thread::yield_now();
            job.poll();
        }
    }

    #[test]
    fn a_report_is_outdated_from_a_new_question_until_its_answer() {
        let mut job = Job::default();
        let release = start(&mut job, 1, Some(10));
        finish(&mut job, &release);
        let release = start(&mut job, 2, Some(20));
        assert_eq!((job.latest, job.is_outdated()), (Some(10), true));
        finish(&mut job, &release);
        assert_eq!((job.latest, job.is_outdated()), (Some(20), false));
        let release = start(&mut job, 3, None);
        finish(&mut job, &release);
        assert_eq!(job.latest, None);
    }
}
