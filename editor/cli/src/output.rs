//! Writing to the terminal.

use std::io::{ErrorKind, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use proofhouse_balance::printable;
use proofhouse_project::{Finding, Project, Severity};

/// Writes bytes to standard output as they are. A reader that has had enough, as `head` has, is no failure.
pub fn print(bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    finish(std::io::stdout().lock().write_all(bytes.as_ref()))
}

/// Writes text for people, in which users' text has been made [`printable`].
pub fn print_text(text: &str) -> anyhow::Result<()> {
    print(without_ci_commands(text))
}

/// Writes lines that may hold users' text as it is.
pub fn print_lines(lines: impl IntoIterator<Item = String>) -> anyhow::Result<()> {
    print_text(&lines.into_iter().map(|line| format!("{}\n", printable(&line))).collect::<String>())
}

/// Like [`print_text`], but drops colours unless a terminal shows them.
pub fn print_styled(text: &str) -> anyhow::Result<()> {
    finish(anstream::stdout().lock().write_all(without_ci_commands(text).as_bytes()))
}

/// GitHub Actions runs a line of output that starts with `::` as a command, as it does `##[` anywhere in a line. A
/// record's id or name could put either there.
fn without_ci_commands(text: &str) -> String {
    let harmless =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line.to_owned() };
    text.split_inclusive('\n').map(harmless).collect::<String>().replace("##[", "##\\[")
}

fn finish(written: std::io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => anyhow::bail!("Cannot write the output: {error}"),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    // That is the same text to a reader of JSON, and no command to GitHub Actions.
    print(serde_json::to_string_pretty(value)?.replace("##[", "##\\u005b") + "\n")
}

/// Writes a page, in which users' text is escaped for HTML but may still steer a terminal or GitHub Actions.
pub fn print_html(page: &str) -> anyhow::Result<()> {
    let lines = page.lines().map(|line| printable(line).replace("::", ":&#58;").replace("##[", "##&#91;") + "\n");
    print(lines.collect::<String>())
}

/// Writes lines to standard error.
pub fn tell(text: &str) {
    for line in text.lines() {
        let _ = writeln!(std::io::stderr(), "{}", without_ci_commands(&printable(line)));
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A finding with the line of source that it points at.
pub fn render(finding: &Finding, project: &Project) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let path = printable(&finding.file);
    let text = project.documents()[finding.document].text();
    let title = level.primary_title(printable(&finding.message)).id(finding.code);
    let (line, span) = excerpt(text, &finding.span);
    let mut group = match span {
        _ if line.trim().is_empty() => title.element(Origin::path(path)),
        // A line cut short would give a false column, so the place is stated apart.
        span if line[..span.start].chars().count() + 1 != finding.column => title
            .element(Origin::path(path).line(finding.line).char_column(finding.column))
            .element(Snippet::source(line).line_start(finding.line).annotation(AnnotationKind::Primary.span(span))),
        span => title.element(
            Snippet::source(line).path(path).line_start(finding.line).annotation(AnnotationKind::Primary.span(span)),
        ),
    };
    if let Some(help) = &finding.help {
        group = group.element(Level::HELP.message(printable(help)));
    }
    Renderer::styled().render(&[group]) + "\n\n"
}

/// The line that a span starts on, or as much of it as is worth showing, and the span within that.
fn excerpt(text: &str, span: &Range<usize>) -> (String, Range<usize>) {
    const REACH_BYTES: usize = 300;
    let before = text[text.ceil_char_boundary(span.start.saturating_sub(REACH_BYTES))..span.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let after = text[span.start..text.floor_char_boundary(span.start + REACH_BYTES)].lines().next().unwrap_or_default();
    // The renderer makes the other control characters harmless, but not these.
    let line = [before, after].concat().replace(|character| ('\u{80}'..='\u{9f}').contains(&character), "¤");
    (line, before.len()..before.len() + span.len().min(after.len()))
}
