//! "Did you mean", at a cost that does not grow with the number of names.

/// Comparing two names costs the product of their lengths.
const MOST_NAME_BYTES: usize = 200;

/// The closest name that a slip of the fingers could explain.
pub fn closest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = if wrong.len() < 8 { 1 } else { 2 };
    // Each slip brings in one letter and takes out one at most, which rules out most names cheaply.
    let letters = |name: &str| name.bytes().fold(0_u64, |set, byte| set | 1 << (byte.to_ascii_lowercase() % 64));
    let wrong_letters = letters(wrong);
    let is_near = |name: &&str| {
        name.len().abs_diff(wrong.len()) <= allowed
            && (letters(name) ^ wrong_letters).count_ones() as usize <= 2 * allowed
    };
    let near = names.into_iter().filter(|name| name.len() < MOST_NAME_BYTES).filter(is_near);
    let scored = near.map(|name| (strsim::osa_distance(&wrong.to_lowercase(), &name.to_lowercase()), name));
    scored.filter(|(distance, _)| *distance <= allowed).min().map(|(_, name)| name)
}

/// Names sorted from both ends. A typo leaves either the start or the end of a name whole, so the
/// right name is a near neighbour in one of the two orders.
#[derive(Debug, Default)]
pub(crate) struct Speller {
    forward: Vec<(String, String)>,
    backward: Vec<(String, String)>,
}

const NEIGHBOURS: usize = 16;

impl Speller {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut forward: Vec<_> = names.map(|name| (name.to_lowercase(), name.to_owned())).collect();
        let mut backward: Vec<_> = forward.iter().map(|(lower, name)| (reversed(lower), name.clone())).collect();
        forward.sort_unstable();
        backward.sort_unstable();
        Self { forward, backward }
    }

    pub fn closest(&self, wrong: &str) -> Option<&str> {
        let lower = wrong.to_lowercase();
        let near = around(&self.forward, &lower).iter().chain(around(&self.backward, &reversed(&lower)));
        let near = near.map(|(_, name)| name.as_str()).filter(|name| *name != wrong);
        closest(wrong, near.clone())
            .or_else(|| near.filter(|name| is_spelt_out(wrong, name)).max_by_key(|name| name.len()))
    }
}

/// Whether `long` is `short` with its last word written in full, as `arm_left` is `arm_l`.
fn is_spelt_out(long: &str, short: &str) -> bool {
    const MOST_ADDED_LETTERS: usize = 4;
    let is_rest_of_word = |rest: &str| rest.len() <= MOST_ADDED_LETTERS && rest.chars().all(char::is_alphabetic);
    short.contains('_') && long.strip_prefix(short).is_some_and(is_rest_of_word)
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

fn around<'a>(sorted: &'a [(String, String)], key: &str) -> &'a [(String, String)] {
    let place = sorted.partition_point(|(sort_key, _)| sort_key.as_str() < key);
    &sorted[place.saturating_sub(NEIGHBOURS)..sorted.len().min(place + NEIGHBOURS)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_at_either_end_is_found_among_many_names() {
        let names: Vec<_> = (0..5000).map(|number| format!("gun_{number}_long")).collect();
        let speller = Speller::new(names.iter().map(String::as_str));
        assert_eq!(speller.closest("gnu_4321_long"), Some("gun_4321_long"));
        assert_eq!(speller.closest("GUN_4321_lnog"), Some("gun_4321_long"));
        assert_eq!(speller.closest("sword"), None);
    }
}
