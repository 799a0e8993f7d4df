//! The units of plain numbers, as people spell them in the heading of a sheet.

use proofhouse_rules::MOVES_PER_SECOND;

const SECOND: f64 = MOVES_PER_SECOND as f64;

/// For each thing that is measured, its units: their spellings in small letters, and their size.
const SCALES: [&[(&[&str], f64)]; 4] = [
    &[
        (&["moves", "move"], 1.0),
        (&["ms"], SECOND / 1000.0),
        (&["s", "sec", "secs", "second", "seconds", "turn", "turns"], SECOND),
        (&["min", "minute", "minutes"], 60.0 * SECOND),
    ],
    &[
        (&["mm"], 1.0),
        (&["cm"], 10.0),
        (&["m", "meter", "meters", "metre", "metres", "tile", "tiles"], 1000.0),
        (&["km"], 1_000_000.0),
    ],
    &[(&["arcmin", "moa"], 1.0), (&["°", "deg", "degree", "degrees"], 60.0)],
    &[(&["g"], 1.0), (&["kg"], 1000.0)],
];

/// What to multiply a number in one unit by, to have it in another. None if that cannot be told.
pub(crate) fn factor(from: &str, to: &str) -> Option<f64> {
    let from = from.to_lowercase();
    let is_plural_or_singular = from.len() > 2 && from.trim_end_matches('s') == to.trim_end_matches('s');
    if from.is_empty() || from == to || is_plural_or_singular || (from == "x" && to == "×") {
        return Some(1.0);
    }
    SCALES.iter().find_map(|scale| {
        let size = |unit: &str| scale.iter().find(|(spellings, _)| spellings.contains(&unit)).map(|(_, size)| size);
        Some(size(&from)? / size(to)?)
    })
}
