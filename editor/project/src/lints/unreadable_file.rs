use super::{Check, Lint};
use crate::Document;
use crate::Target;
use crate::finding::RawFinding;
use crate::text::{FileDefect, MOST_FILE_BYTES};

pub(super) const LINT: Lint = Lint {
    code: "unreadable-file",
    why: "Proofhouse leaves out a file that it cannot read, or that is larger than 64 MiB, so none of that file's \
          records exist. Check that the file is there and that you have permission to read it, or split a large file \
          into smaller ones.",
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
