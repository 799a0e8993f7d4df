//! The faults that one item can have, and how each arises (rule A8).

use std::sync::Arc;

use crate::{Catalog, Degradation, Fault, FaultCause, Item, KitProblem};

/// Some of a [`FaultList`]'s faults, one bit each. A gun's cycle fault has the lowest.
pub(crate) type FaultSet = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FaultList {
    faults: Vec<Arc<Fault>>,
    pub(crate) starting: FaultSet,
    pub(crate) sources: Vec<Source>,
}

/// A [`FaultSource`](crate::FaultSource) with its fault looked up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub(crate) cause: FaultCause,
    pub(crate) fault: FaultSet,
    pub(crate) chance: f64,
}

impl FaultList {
    /// Adds the faults that an item starts with or can get, and those that mending can leave.
    pub(super) fn add_those_of(
        &mut self,
        catalog: &Catalog,
        item: &Item,
        starting_ids: &[String],
    ) -> Result<(), KitProblem> {
        for id in starting_ids {
            let fault = self.add(catalog.faults.get(id).ok_or_else(|| KitProblem::UnknownFault(id.clone()))?);
            self.starting |= fault;
        }
        for source in &item.fault_sources {
            if let Some(fault) = catalog.faults.get(&source.fault) {
                let fault = self.add(fault);
                self.sources.push(Source { cause: source.arises, fault, chance: source.chance });
            }
        }
        self.add_those_left_by_mending(catalog);
        Ok(())
    }

    /// Returns its bit, which is none if the list is full.
    pub(super) fn add(&mut self, fault: &Arc<Fault>) -> FaultSet {
        if self.faults.len() < FaultSet::BITS as usize && self.faults.iter().all(|known| known.id != fault.id) {
            self.faults.push(Arc::clone(fault));
        }
        self.set_of(std::slice::from_ref(&fault.id))
    }

    /// The list grows as it is walked, since those faults may leave others in turn.
    fn add_those_left_by_mending(&mut self, catalog: &Catalog) {
        let mut index = 0;
        while let Some(fault) = self.faults.get(index).cloned() {
            let left_ids = fault.methods.iter().flat_map(|method| &method.turns_into);
            for left_fault in left_ids.filter_map(|id| catalog.faults.get(id)) {
                self.add(left_fault);
            }
            index += 1;
        }
    }

    /// In the order of their bits.
    pub(crate) fn all(&self) -> &[Arc<Fault>] {
        &self.faults
    }

    pub(crate) fn in_set(&self, set: FaultSet) -> impl Iterator<Item = &Arc<Fault>> {
        self.faults.iter().enumerate().filter(move |(bit, _)| set & (1 << bit) != 0).map(|(_, fault)| fault)
    }

    /// The ids of the faults in a set, which mean the same after the content has changed.
    pub(crate) fn ids(&self, set: FaultSet) -> Vec<String> {
        self.in_set(set).map(|fault| fault.id.clone()).collect()
    }

    /// The set of the faults with these ids. Those that this item cannot have are left out.
    pub(crate) fn set_of(&self, ids: &[String]) -> FaultSet {
        self.set_where(|fault| ids.contains(&fault.id))
    }

    pub(super) fn set_where(&self, is_wanted: impl Fn(&Fault) -> bool) -> FaultSet {
        self.faults.iter().enumerate().filter(|(_, fault)| is_wanted(fault)).map(|(bit, _)| 1 << bit).sum()
    }

    /// Those of a set that change the item's figures.
    #[inline]
    pub(crate) fn degrading(&self, set: FaultSet) -> FaultSet {
        set & self.set_where(|fault| fault.degradation.is_some())
    }

    /// What the faults in a set come to together.
    pub(crate) fn degradation(&self, set: FaultSet) -> Degradation {
        self.in_set(set).filter_map(|fault| fault.degradation.as_ref()).fold(Degradation::default(), Degradation::with)
    }
}
