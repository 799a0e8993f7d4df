//! Findings for machines: GitHub's workflow commands, and SARIF 2.1.0.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use proofhouse_balance::printable;
use proofhouse_project::{Finding, Lint, Severity, in_words};
use serde_json::{Value, json};

use crate::output::counted;

fn whole_message(finding: &Finding) -> String {
    finding.help.as_ref().map_or_else(|| finding.message.clone(), |help| format!("{}. {help}", finding.message))
}

fn with_slashes(file: &str) -> String {
    file.replace(std::path::MAIN_SEPARATOR, "/")
}

/// GitHub shows this many annotations of each level for a step, and drops the rest.
const MOST_ANNOTATIONS_SHOWN: usize = 10;
/// GitHub refuses a rule with a longer description.
const MOST_DESCRIPTION_CHARACTERS: usize = 1000;

/// The errors come first. If GitHub will not show them all, a notice gives the totals.
pub fn github(findings: &[&Finding]) -> String {
    let of_level = |level: Severity| findings.iter().copied().filter(move |finding| finding.severity == level);
    let annotations = |level: Severity| of_level(level).map(annotation).collect::<String>();
    let levels = [Severity::Error, Severity::Warning, Severity::Note];
    let mut totals = String::new();
    if levels.iter().any(|level| of_level(*level).count() > MOST_ANNOTATIONS_SHOWN) {
        let counts = levels.map(|level| counted(of_level(level).count(), level.name())).join(", ");
        let limit = format!("GitHub shows {MOST_ANNOTATIONS_SHOWN} of each level, and the log has them all");
        totals = format!("::notice title=Proofhouse::In all: {counts}. {limit}.\n");
    }
    [annotations(Severity::Error), annotations(Severity::Warning), totals, annotations(Severity::Note)].concat()
}

fn annotation(finding: &Finding) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let file = data(&with_slashes(&finding.file)).replace(':', "%3A").replace(',', "%2C");
    let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
    format!(
        "::{level} file={file},line={},col={},title={}::{}\n",
        finding.line,
        finding.column,
        finding.code,
        data(&whole_message(finding))
    )
}

pub fn sarif(findings: &[&Finding]) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    let result = |finding: &&Finding| {
        let path = utf8_percent_encode(&with_slashes(&finding.file), ESCAPED).to_string();
        let uri = if Path::new(&finding.file).is_absolute() {
            format!("file:///{}", path.trim_start_matches('/'))
        } else {
            path
        };
        // Brackets would otherwise be read as a link.
        let text = whole_message(finding).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        json!({
            "ruleId": finding.code,
            "level": finding.severity.name(),
            "message": { "text": text },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri },
                "region": { "startLine": finding.line, "startColumn": finding.column },
            } }],
        })
    };
    let mut findings = findings.to_vec();
    // GitHub keeps only the first few thousand results.
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Proofhouse", "version": env!("CARGO_PKG_VERSION"), "rules": Lint::ALL.iter().map(sarif_rule).collect::<Value>() } },
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}

fn sarif_rule(lint: &Lint) -> Value {
    let description: String = lint.why.chars().take(MOST_DESCRIPTION_CHARACTERS).collect();
    json!({
        "id": lint.code,
        "shortDescription": { "text": in_words(&lint.code.replace('-', " ")) },
        "fullDescription": { "text": description },
        "help": { "text": lint.why, "markdown": lint.explanation() },
    })
}
