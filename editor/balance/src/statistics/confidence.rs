//! How often an interval may be wrong, and how that risk is shared out.

use distrs::{Normal, StudentsT};

/// The chance that an interval misses the true value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    risk: f64,
}

impl Confidence {
    /// 95%.
    pub const USUAL: Self = Self { risk: 0.05 };

    /// For each of so many intervals, so that the chance that any is wrong stays the same (Bonferroni's rule).
    pub fn shared_among(self, intervals: usize) -> Self {
        Self { risk: self.risk / intervals.max(1) as f64 }
    }

    /// How many standard errors an interval reaches to each side, if the error is known.
    pub fn normal_reach(self) -> f64 {
        Normal::ppf(1.0 - self.risk / 2.0, 0.0, 1.0)
    }

    /// The same if the error is itself estimated from so many trials. One trial says nothing of it.
    pub fn reach(self, trials: u64) -> f64 {
        if trials < 2 { f64::INFINITY } else { StudentsT::ppf(1.0 - self.risk / 2.0, (trials - 1) as f64) }
    }

    /// How many times something may be due in a run of trials, although it was not seen once.
    pub fn unseen_count(self) -> f64 {
        -libm::log(self.risk / 2.0)
    }
}

/// The numbers of trials after which a question is asked, the least first. Asking again and again gives noise more
/// chances to pass for an answer, so the looks share one risk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Looks(pub &'static [u64]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// From 0.
    pub number: usize,
    pub trials: u64,
    pub confidence: Confidence,
}

impl Looks {
    pub fn iter(self) -> impl Iterator<Item = Look> {
        let confidence = Confidence::USUAL.shared_among(self.0.len());
        let look = move |(number, trials): (usize, &u64)| Look { number, trials: *trials, confidence };
        self.0.iter().enumerate().map(look)
    }

    /// Asks at each look until an answer is clear. Returns that answer, or else the last one.
    pub fn settle<T>(self, mut ask: impl FnMut(Look) -> T, is_clear: impl Fn(&T) -> bool) -> T {
        let mut looks = self.iter();
        let mut answer = ask(looks.next().expect("a list of looks is never empty"));
        for look in looks {
            if is_clear(&answer) {
                break;
            }
            answer = ask(look);
        }
        answer
    }

    pub fn most_trials(self) -> u64 {
        self.0.last().copied().unwrap_or_default()
    }
}
