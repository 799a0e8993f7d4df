//! How a gun readies its next round (rules A1, A2 and A7).

use std::sync::Arc;

use super::faults::{FaultList, FaultSet};
use super::mending::{Mender, Mending};
use crate::definitions::facts::{OPEN_ACTION_FAULT, SPENT_CASE_FAULT};
use crate::formulas::Fittings;
use crate::{Ammo, Catalog, Fault, FaultCause, Gun, Item, KitProblem, MOVES_PER_SECOND, MendingMethod, RuleSet};

/// How a gun readies its next round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    manual: bool,
    derived: bool,
    fails_to_cycle: bool,
    /// Whether a failure to cycle stops only the next pull.
    burst_outlasts_fault: bool,
    /// Replaces the method's time for the cycle fault.
    cycle_moves: Option<u32>,
    /// The cycle fault if there is one, then every other fault that can arise.
    pub(crate) faults: FaultList,
    has_cycle_fault: bool,
    /// Those of which a jam leaves one.
    pub(crate) jam_faults: FaultSet,
    /// Those that can be cleared by trying again and again, as well as by their own methods.
    clearable_faults: FaultSet,
}

/// What an action is worked out from.
pub(super) struct LoadedGun<'a> {
    pub(super) item: &'a Item,
    pub(super) gun: &'a Gun,
    pub(super) ammo: Option<&'a Ammo>,
    pub(super) fittings: &'a Fittings,
}

impl Action {
    pub(super) fn of(
        catalog: &Catalog,
        rules: &RuleSet,
        loaded: &LoadedGun,
        starting_fault_ids: &[String],
    ) -> Result<Self, KitProblem> {
        let mut action = Self::with_cycle_fault(catalog, rules, loaded);
        if rules.formulas().has_jams() {
            action.add_jam_faults(catalog, loaded.gun);
        }
        action.faults.add_those_of(catalog, loaded.item, starting_fault_ids)?;
        Ok(action)
    }

    fn with_cycle_fault(catalog: &Catalog, rules: &RuleSet, loaded: &LoadedGun) -> Self {
        let LoadedGun { item, gun, ammo, fittings } = *loaded;
        let formulas = rules.formulas();
        let is_round_too_weak = ammo.is_some_and(|ammo| ammo.recoil < fittings.min_cycle_recoil);
        let authored_fault = authored_cycle_fault(catalog, item, gun);
        let mut action =
            Self { derived: authored_fault.is_none(), cycle_moves: gun.manual_action_moves, ..Self::default() };
        let cycle_fault = if rules.game_cycling && gun.parts.trigger.is_none() {
            action.fails_to_cycle = is_round_too_weak && formulas.weak_round_fails_to_cycle(item, fittings);
            action.burst_outlasts_fault = formulas.has_jams();
            action.cycle_moves = (!formulas.has_jams()).then_some(rules.game_clear_moves);
            action.clearable_faults = FaultSet::from(formulas.has_jams() && gun.lists_spent_case_fault());
            action.derived = true;
            gun.lists_spent_case_fault().then(|| spent_case(catalog))
        } else if item.is_manual() {
            action.manual = true;
            action.fails_to_cycle = true;
            action.derived |= gun.manual_action_moves.is_none();
            action.cycle_moves.get_or_insert(rules.manual_action_moves);
            Some(authored_fault.unwrap_or_else(|| open_action(rules)))
        } else {
            action.fails_to_cycle = is_round_too_weak;
            (fittings.min_cycle_recoil > 0.0).then(|| authored_fault.unwrap_or_else(|| spent_case(catalog)))
        };
        match cycle_fault {
            Some(fault) => {
                action.has_cycle_fault = true;
                action.faults.add(&fault);
            }
            None => action.fails_to_cycle = false,
        }
        action
    }

    /// The next pull sets about clearing any of them. One that is the cycle fault too is mended as that is.
    fn add_jam_faults(&mut self, catalog: &Catalog, gun: &Gun) {
        for jam in gun.faults.iter().filter_map(|id| catalog.faults.get(id)).filter(|fault| fault.is_jam) {
            self.jam_faults |= self.faults.add(&Arc::new(Fault { mend_on_fire: true, ..Fault::clone(jam) }));
        }
        self.clearable_faults |= self.jam_faults & !self.cycle_fault_bit();
    }

    /// Whether every shot leaves the action to be worked by hand.
    pub fn is_manual(&self) -> bool {
        self.manual
    }

    /// Whether the rules supplied the cycle fault or its cost, because the author did not.
    pub fn is_derived(&self) -> bool {
        self.derived && self.has_cycle_fault
    }

    /// Whether a shot with the loaded round leaves the cycle fault.
    pub fn fails_to_cycle(&self) -> bool {
        self.fails_to_cycle
    }

    pub(crate) fn cycle_fault_bit(&self) -> FaultSet {
        self.has_cycle_fault.into()
    }

    pub(crate) fn ends_bursts(&self) -> bool {
        self.fails_to_cycle && !self.burst_outlasts_fault
    }

    /// The fault left by a shot that does not cycle the gun.
    pub fn fault(&self) -> Option<&Fault> {
        self.faults.all().first().filter(|_| self.has_cycle_fault).map(|fault| &**fault)
    }

    /// The base time that replaces the method's for that fault.
    pub fn cycle_moves(&self) -> Option<u32> {
        self.cycle_moves.filter(|_| self.has_cycle_fault)
    }

    /// `time_multiplier` is what the gun's other faults do to the time of cycling.
    pub(crate) fn mending(&self, mender: Mender<'_>, time_multiplier: f64) -> Mending {
        let mut mending = Mending::by_methods(&self.faults, mender, self.cycle_moves());
        mending.allow_trying(self.clearable_faults, mender);
        if self.has_cycle_fault {
            mending.slow_first(time_multiplier);
        }
        mending
    }
}

/// The one that the gun names, or else the first that stops it at every failure to cycle.
fn authored_cycle_fault(catalog: &Catalog, item: &Item, gun: &Gun) -> Option<Arc<Fault>> {
    let sure_sources =
        item.fault_sources.iter().filter(|source| source.arises == FaultCause::Cycling && source.chance >= 1.0);
    let mut stopping_faults =
        sure_sources.filter_map(|source| catalog.faults.get(&source.fault)).filter(|fault| fault.degradation.is_none());
    gun.cycle_fault.as_ref().and_then(|id| catalog.faults.get(id)).or_else(|| stopping_faults.next()).cloned()
}

fn built_in_fault(id: &str, name: &str, method_name: &str, moves: u32) -> Fault {
    let method = MendingMethod { name: method_name.into(), moves, ..MendingMethod::default() };
    Fault { id: id.into(), name: name.into(), mend_on_fire: true, methods: vec![method], ..Fault::default() }
}

fn open_action(rules: &RuleSet) -> Arc<Fault> {
    let fault = built_in_fault(OPEN_ACTION_FAULT, "Action not worked", "Work the action", rules.manual_action_moves);
    Arc::new(Fault { one_hand_multiplier: Some(rules.manual_action_multiplier), ..fault })
}

/// The content's own spent-case fault if it can be mended, made to mend on firing.
fn spent_case(catalog: &Catalog) -> Arc<Fault> {
    Arc::new(match catalog.faults.get(SPENT_CASE_FAULT).filter(|fault| !fault.methods.is_empty()) {
        Some(fault) => Fault { mend_on_fire: true, ..Fault::clone(fault) },
        None => built_in_fault(SPENT_CASE_FAULT, "Case not ejected", "Clear the chamber", MOVES_PER_SECOND),
    })
}
