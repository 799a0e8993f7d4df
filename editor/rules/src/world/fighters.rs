//! Everyone who was ever spawned, by id. It notes who is changed, so that the index of a crowd is never stale.

use std::ops::{Deref, Index, IndexMut};

use super::crowd::Crowd;
use super::fighter::Fighter;
use crate::{ActorId, Scenario};

#[derive(Clone)]
pub(crate) struct Fighters {
    all: Vec<Fighter>,
    crowd: Option<Box<Crowd>>,
    /// Among fewer than this, looking at everyone is quicker than keeping an index.
    pub(crate) least_crowd: usize,
}

impl Default for Fighters {
    fn default() -> Self {
        Self { all: Vec::new(), crowd: None, least_crowd: Scenario::MOST_ACTORS + 1 }
    }
}

impl Fighters {
    pub(super) fn push(&mut self, fighter: Fighter) {
        if let Some(crowd) = &mut self.crowd {
            crowd.note_change(ActorId(self.all.len()));
        }
        self.all.push(fighter);
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Fighter> {
        self.crowd = None;
        self.all.iter_mut()
    }

    #[inline]
    pub(crate) fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_deref()
    }

    #[inline]
    pub(super) fn update_crowd(&mut self) {
        if self.all.len() >= self.least_crowd {
            self.take_in_changes();
        }
    }

    #[inline(never)]
    fn take_in_changes(&mut self) {
        let crowd = self.crowd.get_or_insert_with(|| Box::new(Crowd::new(self.all.len())));
        if crowd.update(&self.all).is_none() {
            self.crowd = None;
            self.least_crowd = usize::MAX;
        }
    }
}

impl Deref for Fighters {
    type Target = [Fighter];

    #[inline]
    fn deref(&self) -> &[Fighter] {
        &self.all
    }
}

impl Index<ActorId> for Fighters {
    type Output = Fighter;

    #[inline]
    fn index(&self, id: ActorId) -> &Fighter {
        &self.all[id.index()]
    }
}

impl IndexMut<ActorId> for Fighters {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Fighter {
        if let Some(crowd) = &mut self.crowd {
            crowd.note_change(id);
        }
        &mut self.all[id.index()]
    }
}
