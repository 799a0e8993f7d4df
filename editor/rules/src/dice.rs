//! Random draws that are the same on every machine (rule F10).

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::Trial;

/// Each kind of roll has its own stream, so that a change to one leaves the others as they were. Their order is part of
/// every result and save, so a new one goes last.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Error,
    Direction,
    Damage,
    Part,
    Stray,
    Armor,
    Wear,
    Fault,
    Blow,
    Affix,
    /// Whether a fault arises.
    Arising,
}

const STREAMS: usize = Stream::Arising as usize + 1;

/// One actor's streams.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "SavedDice", into = "SavedDice")]
pub(crate) struct Dice {
    key: u64,
    /// Seeded on first use: most trials leave most streams alone.
    streams: [Option<Xoshiro256PlusPlus>; STREAMS],
    draws: [u64; STREAMS],
}

/// Counts of draws say where the streams are without naming the generator's insides, and leave room for more streams.
#[derive(Serialize, Deserialize)]
struct SavedDice {
    key: u64,
    draws: Vec<u64>,
}

impl From<Dice> for SavedDice {
    fn from(dice: Dice) -> Self {
        Self { key: dice.key, draws: dice.draws.to_vec() }
    }
}

impl From<SavedDice> for Dice {
    fn from(saved: SavedDice) -> Self {
        let mut dice = Self::with_key(saved.key);
        for (stream_index, draws) in saved.draws.into_iter().enumerate().take(STREAMS) {
            for _ in 0..draws {
                dice.draw(stream_index);
            }
        }
        dice
    }
}

/// The finaliser of SplitMix64, so that neighbouring seeds share no trials.
fn mix(key: u64, value: u64) -> u64 {
    let mut z = (key.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// An actor's streams follow the name, so adding or removing others does not change them.
pub(crate) fn name_key(name: &str) -> u64 {
    name.bytes().fold(0, |key, byte| mix(key, byte.into()))
}

impl Dice {
    pub(crate) fn new(trial: Trial, name_key: u64) -> Self {
        Self::with_key(mix(mix(mix(0, trial.seed), trial.number), name_key))
    }

    fn with_key(key: u64) -> Self {
        Self { key, streams: [const { None }; STREAMS], draws: [0; STREAMS] }
    }

    #[inline]
    fn draw(&mut self, stream_index: usize) -> u64 {
        #[cold]
        fn seeded(key: u64, stream_index: usize) -> Xoshiro256PlusPlus {
            Xoshiro256PlusPlus::seed_from_u64(mix(key, stream_index as u64))
        }
        let key = self.key;
        self.draws[stream_index] += 1;
        self.streams[stream_index].get_or_insert_with(|| seeded(key, stream_index)).next_u64()
    }

    /// An even draw from 0 up to 1.
    #[inline]
    pub(crate) fn unit(&mut self, stream: Stream) -> f64 {
        (self.draw(stream as usize) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn between(&mut self, stream: Stream, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit(stream)
    }

    /// One of some choices, each as likely as its weight. None if the weights come to nothing.
    pub(crate) fn pick<T>(&mut self, stream: Stream, choices: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
        let mut roll = self.unit(stream) * choices.clone().map(|(_, weight)| weight).sum::<f64>();
        for (choice, weight) in choices {
            roll -= weight;
            if roll < 0.0 {
                return Some(choice);
            }
        }
        None
    }

    /// The sum of so many dice.
    pub(crate) fn sum_of_dice(&mut self, stream: Stream, count: u32, sides: u32) -> f64 {
        (0..count).map(|_| (self.unit(stream) * f64::from(sides)).floor() + 1.0).sum()
    }

    /// How many of many unlikely things happen, when so many do on average. Large counts are drawn as normal ones.
    pub(crate) fn count_around(&mut self, stream: Stream, mean: f64) -> u32 {
        if mean > 30.0 {
            return self.normal(stream, mean, mean.sqrt()).round() as u32;
        }
        let limit = libm::exp(-mean);
        let mut product = self.unit(stream);
        let mut count = 0;
        while product > limit {
            product *= self.unit(stream);
            count += 1;
        }
        count
    }

    /// A point drawn evenly from the unit disc, with its squared length.
    #[inline]
    fn in_disc(&mut self, stream: Stream) -> (f64, f64, f64) {
        loop {
            let x = self.between(stream, -1.0, 1.0);
            let y = self.between(stream, -1.0, 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return (x, y, square);
            }
        }
    }

    /// A normal draw, by the polar method.
    pub(crate) fn normal(&mut self, stream: Stream, mean: f64, deviation: f64) -> f64 {
        let (x, _, square) = self.in_disc(stream);
        mean + deviation * x * (-2.0 * libm::log(square) / square).sqrt()
    }

    /// A bell-shaped draw between zero and `width`.
    pub(crate) fn bell(&mut self, stream: Stream, width: f64) -> f64 {
        self.normal(stream, width / 2.0, width / 4.0).min(width).max(0.0)
    }

    /// A vector of this length in an evenly drawn direction.
    pub(crate) fn scatter(&mut self, length: f64) -> [f64; 2] {
        let (x, y, square) = self.in_disc(Stream::Direction);
        let scale = length / square.sqrt();
        [x * scale, y * scale]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_the_pinned_one() {
        assert_eq!(Xoshiro256PlusPlus::seed_from_u64(42).next_u64(), 0xd076_4d4f_4476_689f);
    }

    #[test]
    fn neighbouring_seeds_share_no_trial() {
        let first = |seed, number| Dice::new(Trial::new(seed, number), 0).unit(Stream::Error).to_bits();
        let draws: std::collections::BTreeSet<_> =
            (0..40).flat_map(|seed| (0..40).map(move |number| first(seed, number))).collect();
        assert_eq!(draws.len(), 1600);
    }
}
