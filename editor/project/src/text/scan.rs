//! The little that must be known of JSON text without parsing it.

/// A text with what only some loaders accept turned into spaces, so that offsets still match.
pub(super) struct BlankedText {
    pub text: String,
    pub first_comment: Option<usize>,
    pub first_raw_tab: Option<usize>,
}

pub(super) fn blank(text: &str) -> BlankedText {
    let mut blanked = BlankedText { text: String::with_capacity(text.len()), first_comment: None, first_raw_tab: None };
    let mut in_string = false;
    let mut escaped = false;
    let mut comment_end = 0;
    for (at, character) in text.char_indices() {
        if !in_string && at >= comment_end && character == '/' {
            let rest = &text[at..];
            if rest.starts_with("//") {
                comment_end = at + rest.find('\n').unwrap_or(rest.len());
            } else if let Some(length) = rest.strip_prefix("/*").and_then(|inside| inside.find("*/")) {
                comment_end = at + length + 4;
            }
        }
        if at < comment_end && !matches!(character, '\n' | '\r') {
            blanked.first_comment.get_or_insert(at);
            blanked.text.extend(std::iter::repeat_n(' ', character.len_utf8()));
        } else if in_string && character == '\t' {
            blanked.first_raw_tab.get_or_insert(at);
            blanked.text.push(' ');
        } else {
            // No string spans lines, so an unclosed one does not spoil the rest of the file.
            in_string = character != '\n' && in_string != (character == '"' && !escaped);
            escaped = in_string && character == '\\' && !escaped;
            blanked.text.push(character);
        }
    }
    blanked
}

/// The texts given to a key anywhere in JSON that may be broken.
pub(crate) fn guess_values<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let value =
        |after: &'a str| after.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?.split('"').next();
    text.split(&format!("\"{key}\"")).skip(1).filter_map(value).collect()
}

/// The white space that starts the line, if nothing else stands before `at` on it.
pub(super) fn indent_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then(|| &text[before.len()..at])
}
