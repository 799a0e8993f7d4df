use super::{Check, Lint};
use crate::Target;
use crate::finding::RawFinding;
use crate::text::FileDefect;
use crate::{Document, Severity};

pub(super) const LINT: Lint = Lint {
    code: "file-encoding",
    why: "Content files must be saved in the UTF-8 encoding. Release 0.F also refuses a byte-order mark (BOM) and \
          C-style comments, and later releases refuse a raw tab character inside a text. Save the file as UTF-8 \
          without a BOM, put comments in keys that start with `//`, and write a tab as `\\t`.",
    bad: concat!(r#"{ "type": "weapon_category", "id": "TOOLS_OF_MINERS", "name": "axes"#, "\t", r#"and picks" }"#),
    good: r#"{ "type": "weapon_category", "id": "TOOLS_OF_MINERS", "name": "axes\tand picks" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::File(check)],
};

fn check(document: &Document) -> Vec<RawFinding> {
    let target = document.target;
    let dialect = document.target.dialect();
    let finding = |severity, at: usize, message: String, help: &str| {
        RawFinding::new(severity, LINT.code, "", message).help(help).at(at..document.text().ceil_char_boundary(at + 1))
    };
    let mut raw_findings = Vec::new();
    let help =
        "Open it in a text editor, and save it with the encoding UTF-8. Until then Proofhouse does not write to it.";
    match document.file_defect {
        Some(FileDefect::NotUtf8(at)) => {
            let severity = if dialect.accepts_raw_bytes { Severity::Warning } else { Severity::Error };
            let message = "The file is not UTF-8 here: this letter is in an older encoding, such as Windows-1252";
            raw_findings.push(finding(severity, at, message.into(), help));
        }
        Some(FileDefect::Utf16) => {
            let message = "The file is not UTF-8: it is saved as UTF-16, which some programs call Unicode";
            return vec![finding(Severity::Error, 0, message.into(), help)];
        }
        _ => {}
    }
    if document.has_bom && !dialect.accepts_bom_and_comments {
        let message = format!("The file starts with a byte-order mark, which {target} refuses");
        raw_findings.push(finding(Severity::Error, 0, message, "Save it as UTF-8 without a BOM."));
    }
    if !dialect.accepts_bom_and_comments
        && let Some(at) = document.first_comment
    {
        let help = "Put the remark in a key that starts with `//`.";
        raw_findings.push(finding(Severity::Error, at, format!("{target} refuses C-style comments"), help));
    }
    if !dialect.accepts_raw_bytes
        && let Some(at) = document.first_raw_tab
    {
        raw_findings.push(finding(
            Severity::Error,
            at,
            format!("{target} refuses a raw tab inside a text"),
            "Write `\\t`, or a space.",
        ));
    }
    raw_findings
}
