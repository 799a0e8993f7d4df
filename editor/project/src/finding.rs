//! What a check has to say, and where.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;

use crate::{RecordKey, readings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// True, but may be intended.
    Note,
    /// It loads, but will not work as meant.
    Warning,
    /// The target refuses it or complains, or a bound or reference is broken.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["note", "warning", "error"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub id: Option<String>,
    pub pointer: Option<String>,
    #[serde(skip)]
    pub document: usize,
    #[serde(skip)]
    pub record: Option<RecordKey>,
    /// Bytes of the document's text.
    #[serde(skip)]
    pub span: Range<usize>,
    #[serde(skip)]
    pub fix: Option<Fix>,
}

/// What a check that rests on trials has found about a record.
#[derive(Clone, Debug, PartialEq)]
pub struct SimulatedFinding {
    pub kind: crate::Kind,
    pub id: String,
    pub code: &'static str,
    pub severity: Severity,
    pub pointer: String,
    pub message: String,
}

/// An edit at a finding's pointer that settles it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub repair: Repair,
    /// Whether it keeps what the author meant, and is no guess.
    pub is_safe: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Repair {
    Set(Value),
    RenameKey(String),
    Remove,
}

/// A finding before it is placed in a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RawFinding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub pointer: String,
    pub on_key: bool,
    /// Whether the game only finds it after loading, and so never in a template or a record that was replaced.
    pub is_late: bool,
    /// Bytes of the record's text, or of the document's if it is about no record.
    pub span: Option<Range<usize>>,
    pub fix: Option<Fix>,
}

impl RawFinding {
    pub fn new(severity: Severity, code: &'static str, pointer: impl Into<String>, message: impl Into<String>) -> Self {
        let message = message.into();
        let pointer = pointer.into();
        Self { code, severity, message, help: None, pointer, on_key: false, is_late: false, span: None, fix: None }
    }

    pub fn error(code: &'static str, pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, pointer, message)
    }

    pub fn warning(code: &'static str, pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, pointer, message)
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn on_key(self) -> Self {
        Self { on_key: true, ..self }
    }

    pub fn late(self) -> Self {
        Self { is_late: true, ..self }
    }

    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn safe_fix(self, label: impl Into<String>, repair: Repair) -> Self {
        Self { fix: Some(Fix { label: label.into(), repair, is_safe: true }), ..self }
    }

    pub fn guessed_fix(self, label: impl Into<String>, repair: Repair) -> Self {
        Self { fix: Some(Fix { label: label.into(), repair, is_safe: false }), ..self }
    }

    /// Turns a safe fix into a guess if the text that it replaces has a number such as `3.000`, which is three to some
    /// people and three thousand to others.
    pub fn doubt_fix_of(&mut self, written: &str) {
        let Some(fix) = self.fix.as_mut().filter(|fix| fix.is_safe) else { return };
        let mut numbers = written.split(|character: char| !character.is_ascii_digit() && character != '.');
        let doubtful = numbers.find(|number| readings(number, true).len() > 1);
        if let Some(number) = doubtful
            && matches!(fix.repair, Repair::Set(Value::String(_) | Value::Number(_)))
        {
            fix.is_safe = false;
            let as_thousands = number.replace('.', "");
            let doubt =
                format!("That takes the point as a decimal point. If {number} means {as_thousands}, write that.");
            self.help = Some(format!("{} {doubt}", self.help.take().unwrap_or_default()));
        }
    }

    /// Adds "did you mean", with the fix that goes with it.
    pub fn suggest(self, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        let repair = if self.on_key { Repair::RenameKey(name.into()) } else { Repair::Set(name.into()) };
        self.help(format!("Did you mean `{name}`?")).guessed_fix(format!("Use {name}"), repair)
    }
}

/// A value as a message quotes it, cut short if it is long.
pub(crate) fn quoted(value: &Value) -> String {
    let text = match value {
        Value::Array(_) => return "a list".into(),
        Value::Object(_) => return "an object".into(),
        _ => value.to_string(),
    };
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Names in backticks, joined as in a sentence, with a count in place of a long tail.
pub(crate) fn listed<S: AsRef<str>>(names: &[S]) -> String {
    const MOST: usize = 6;
    let mut shown: Vec<_> = names.iter().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        shown.push(format!("{} more", names.len() - MOST));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}
