use super::{Check, Lint};
use crate::Document;
use crate::Target;
use crate::finding::RawFinding;
use crate::text::FileDefect;

pub(super) const LINT: Lint = Lint {
    code: "syntax",
    why: "Content files must be valid JSON, with every comma, quote and bracket in its place. The game stops loading \
          at the first file that is not, while Proofhouse skips the broken record and checks the rest. Correct the \
          text at the place that the finding points to.",
    bad: r#"[ { "type": "weapon_category", "id": "AXES", "name": "axes", } ]"#,
    good: r#"[ { "type": "weapon_category", "id": "AXES", "name": "axes" } ]"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::File(check)],
};

fn check(document: &Document) -> Vec<RawFinding> {
    // A file in UTF-16 has its own finding, and nothing to be learnt from its syntax.
    if document.is_valid() || document.file_defect == Some(FileDefect::Utf16) {
        return Vec::new();
    }
    if let Some(at) = document.first_conflict_marker() {
        let finding = RawFinding::error(LINT.code, "", "A git merge has left its conflict markers here");
        let help =
            "Keep the lines of one side, or of both, and take out the lines with `<<<<<<<`, `=======` and `>>>>>>>`.";
        return vec![finding.help(help).at(at..at + "<<<<<<<".len())];
    }
    let in_records = document.entries.iter().filter_map(|entry| {
        let finding = entry.record.syntax.clone()?;
        let span = finding.span.clone()?;
        Some(finding.at(entry.span.start + span.start..entry.span.start + span.end))
    });
    document.syntax.iter().cloned().chain(in_records).collect()
}
