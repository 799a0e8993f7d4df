//! Findings for machines: GitHub's workflow commands, and SARIF 2.1.0.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use proofhouse_balance::printable;
use proofhouse_project::{Finding, Lint, Severity};
use serde_json::{Value, json};

fn whole_message(finding: &Finding) -> String {
    finding.help.as_ref().map_or_else(|| finding.message.clone(), |help| format!("{}. {help}", finding.message))
}

fn with_slashes(file: &str) -> String {
    file.replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn github(finding: &Finding) -> String {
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
    let rule = |lint: &Lint| json!({ "id": lint.code, "fullDescription": { "text": lint.why }, "help": { "text": lint.why, "markdown": lint.explanation() } });
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Proofhouse", "version": env!("CARGO_PKG_VERSION"), "rules": Lint::ALL.iter().map(rule).collect::<Value>() } },
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}
