//! How well what was typed matches a name. Every picker and search ranks by this.

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    /// It is the whole id or JSON key.
    Key,
    /// It is the whole label, or all of it after a section's name.
    Label,
    Start,
    /// Each word starts a word.
    WordStarts,
    Anywhere,
}

pub struct Query {
    text: String,
}

/// In lower case, with an id's underscores as spaces, so that `bolt rifle` finds `bolt_rifle`.
pub fn plain(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', '-'], " ")
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self { text: plain(typed).split_whitespace().collect::<Vec<_>>().join(" ") }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_whitespace()
    }

    /// None unless the label and the key have every word between them. Nothing typed matches all alike.
    pub fn rank(&self, label: &str, key: &str) -> Option<Match> {
        if self.is_empty() {
            return Some(Match::Anywhere);
        }
        let label = plain(label);
        let key = plain(key);
        if !self.words().all(|word| label.contains(word) || key.contains(word)) {
            return None;
        }
        let short_label = label.rsplit(": ").next().unwrap_or_default();
        let short_key = key.rsplit('.').next().unwrap_or_default();
        let starts_a_word = |word: &str| {
            let mut words = [&label, &key].into_iter().flat_map(|name| name.split([' ', '.', '(']));
            words.any(|own| own.starts_with(word))
        };
        Some(if key == self.text {
            Match::Key
        } else if [&label, short_label, short_key].contains(&&*self.text) {
            Match::Label
        } else if [&label, short_label, &key].iter().any(|name| name.starts_with(&self.text)) {
            Match::Start
        } else if self.words().all(starts_a_word) {
            Match::WordStarts
        } else {
            Match::Anywhere
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_key_or_label_comes_before_any_part_of_one() {
        let rank = |typed, label, key| Query::new(typed).rank(label, key);
        assert_eq!(rank("1H_recoil_multiplier", "Recoil", "1h_recoil_multiplier"), Some(Match::Key));
        assert_eq!(rank(" Recoil ", "One-handed shooting: Recoil", "1h_recoil_multiplier"), Some(Match::Label));
        assert_eq!(rank("coverage", "Coverings 1: Share", "armor.coverage"), Some(Match::Label));
        assert_eq!(rank("recoil", "Recoil to cycle", "min_cycle_recoil"), Some(Match::Start));
        assert_eq!(rank("cycle rec", "Recoil to cycle", "min_cycle_recoil"), Some(Match::WordStarts));
        assert_eq!(rank("coil", "Recoil", "recoil"), Some(Match::Anywhere));
        assert_eq!(rank("ВИНТОВКА", "Винтовка", "mosin"), Some(Match::Label));
        assert_eq!(rank("recoil pad", "Recoil", "recoil"), None);
    }
}
