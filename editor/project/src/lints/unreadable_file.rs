use super::{Check, Lint};
use crate::Document;
use crate::Target;
use crate::finding::RawFinding;
use crate::text::{FileDefect, MOST_FILE_BYTES};

pub(super) const LINT: Lint = Lint {
    code: "unreadable-file",
    why: "A file that cannot be read, or is over 64 MiB, is left out, so none of its records exist.",
    bad: "",
    good: "",
    examples_for: Target::Native,
    checks: &[Check::File(check)],
};

fn check(document: &Document) -> Vec<RawFinding> {
    let message = match &document.file_defect {
        Some(FileDefect::Unreadable(cause)) => format!("This cannot be read: {cause}"),
        Some(FileDefect::TooLarge(bytes)) => {
            format!("The file has {} MiB, and the limit is {} MiB", bytes.div_ceil(1 << 20), MOST_FILE_BYTES >> 20)
        }
        Some(FileDefect::DanglingLink) => {
            return vec![RawFinding::warning(LINT.code, "", "This is a link to a file that is not there").at(0..0)];
        }
        _ => return Vec::new(),
    };
    vec![RawFinding::error(LINT.code, "", message).at(0..0)]
}
