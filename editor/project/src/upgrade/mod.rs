//! Rewrites a mod for a later release.
//!
//! The steps in `built_in/upgrade/` work on copies of the records' values. What they have changed then becomes edits,
//! which touch only that text.

mod armor;
mod by_tables;
mod draft;
mod faults;

mod inheritance;
mod items;
mod keys;
mod step;

use draft::Drafts;
use step::Step;

use crate::config::Config;
use crate::{Edit, Layer, Project, RecordKey, Target, infer};

/// What the key of a note for the mod's keeper starts with.
pub(crate) const DECISION_KEY: &str = "//upgrade";

#[derive(Clone, Debug, Default)]
pub struct Upgrade {
    pub records: Vec<UpgradedRecord>,
    /// To be made as one step.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug)]
pub struct UpgradedRecord {
    pub key: RecordKey,
    pub id: String,
    /// The titles of the steps that change it.
    pub steps: Vec<&'static str>,
    /// The questions that are left in it.
    pub decisions: Vec<String>,
}

impl Upgrade {
    /// Each step's title, with the number of records that it changes. The commonest is first.
    pub fn step_counts(&self) -> Vec<(&'static str, usize)> {
        let mut counts = std::collections::BTreeMap::new();
        for title in self.records.iter().flat_map(|record| &record.steps) {
            *counts.entry(*title).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
    }
}

impl Project {
    /// The release that the project's own records are written for. That is the one which its settings name, if it was
    /// opened for another. Otherwise it is the one that the records look like.
    pub fn written_for(&self) -> Target {
        let settings = self.sources.settings.as_ref().and_then(|bytes| toml_edit::de::from_slice::<Config>(bytes).ok());
        let named = settings.and_then(|settings| settings.target);
        let own: Vec<_> =
            self.documents().iter().filter(|document| document.layer == Layer::Project).cloned().collect();
        named.filter(|named| ![self.target(), Target::Native].contains(named)).unwrap_or_else(|| {
            // With no item to go by, any release that fits will do.
            let guess = infer::guess_release(&own);
            let is_later = !self.target().releases_up_to(guess).is_empty();
            if is_later && infer::has_new_items(&own).is_none() { self.target() } else { guess }
        })
    }

    /// The release of the game that is loaded beneath it.
    pub fn release_of_game(&self) -> Option<Target> {
        let place = self.sources.base_folders.iter().position(|folder| crate::sources::is_game(folder))?;
        let of_game: Vec<_> =
            self.documents().iter().filter(|document| document.layer == Layer::Base(place)).cloned().collect();
        Some(infer::release_of_game(&of_game))
    }

    /// What it takes to bring records that were written for a release to the project's target.
    pub fn upgrade(&self, from: Target) -> Upgrade {
        let mut drafts = Drafts::of(self);
        for release in from.releases_up_to(self.target()) {
            for step in Step::all_to(release) {
                let applies = |type_name: &str| step.applies_to(type_name);
                drafts.take_step(&step.title, applies, |draft, parent| step.apply(draft, parent, release));
            }
        }
        drafts.take_step(
            "Ids that the game has migrated are replaced",
            |_| true,
            |draft, _| by_tables::migrate(draft, self),
        );
        drafts.finish()
    }
}

impl Target {
    /// The releases after this one, as far as another.
    pub fn releases_up_to(self, last: Self) -> Vec<Self> {
        let place = |target| Self::RELEASES.iter().position(|release| *release == target);
        let span = place(self).zip(place(last)).and_then(|(first, last)| Self::RELEASES.get(first + 1..=last));
        span.unwrap_or_default().to_vec()
    }
}
