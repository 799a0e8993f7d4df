//! What is left to read after the window has failed, for someone who has no terminal.

use std::backtrace::Backtrace;
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use proofhouse_project::write_whole;

const REPORT_NAME: &str = "crash.txt";
/// It lies beside the report until a later start has mentioned that.
const UNMENTIONED_NAME: &str = "crash.unmentioned";

/// What the latest panic said and where, with its backtrace.
static LATEST_PANIC: Mutex<Option<(String, Backtrace)>> = Mutex::new(None);

/// Makes every later panic leave its details for [`catch`].
pub fn keep_details_of_panics() {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic: &PanicHookInfo<'_>| {
        let details = (panic.to_string().replace('\n', " "), Backtrace::force_capture());
        *LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = Some(details);
        usual_hook(panic);
    }));
}

/// Runs some work. If that panics, it writes a report into a folder, and returns what to tell the user.
pub fn catch<T>(folder: Option<&Path>, work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        let details = LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take();
        let (cause, backtrace) = details.unwrap_or_else(|| ("the cause is not known".into(), Backtrace::disabled()));
        let version = env!("CARGO_PKG_VERSION");
        let report = format!("Proofhouse {version} on {}\n{cause}\n\n{backtrace}", std::env::consts::OS);
        let written = folder.and_then(|folder| write_report(folder, &report));
        let place = written.map(|path| format!("\nThe details are in {}", path.display())).unwrap_or_default();
        format!(
            "Proofhouse has stopped on an internal error: {cause}.\nYour saved files are not affected. Any unsaved edits \
             will be offered at the next start.{place}"
        )
    })
}

fn write_report(folder: &Path, report: &str) -> Option<PathBuf> {
    let path = folder.join(REPORT_NAME);
    write_whole(&path, report.as_bytes()).ok()?;
    write_whole(&folder.join(UNMENTIONED_NAME), b"").ok()?;
    Some(path)
}

/// The report of a crash, the first time that it is asked for.
pub fn take_unmentioned_report(folder: &Path) -> Option<PathBuf> {
    std::fs::remove_file(folder.join(UNMENTIONED_NAME)).ok().map(|()| folder.join(REPORT_NAME))
}

/// Shows a text in a box of the system's, which needs no OpenGL. On Linux it needs `zenity`.
pub fn show_in_message_box(text: &str) {
    let message_box = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Proofhouse");
    message_box.set_description(text).show();
}
