//! How a gun readies its next round, and what mending its faults takes (rules A1 to A7).

use std::sync::Arc;

use crate::definitions::facts::{OPEN_ACTION_FAULT, SPENT_CASE_FAULT};
use crate::formulas::Fittings;
use crate::{
    Ammo, Catalog, Character, Denial, Fault, Figure, Grip, Gun, Item, KitProblem, MOVES_PER_SECOND, MendingMethod,
    RuleSet,
};

/// Some of an [`Action`]'s faults, one bit each. The lowest bit is the cycle fault.
pub(crate) type FaultSet = u32;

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
    faults: Vec<Arc<Fault>>,
    has_cycle_fault: bool,
    pub(crate) starting_faults: FaultSet,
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

/// One fault's mending, worked out for a wielder and a grip.
#[derive(Clone, Debug)]
pub(crate) struct Mend {
    pub(crate) method: String,
    /// The mean time, over all the tries that it takes.
    pub(crate) moves: Figure,
    /// It works one time in so many.
    pub(crate) mean_tries: f64,
    pub(crate) removes: FaultSet,
    pub(crate) adds: FaultSet,
}

/// The mending of each of an action's faults, in the order of their bits.
#[derive(Clone, Debug)]
pub(crate) struct Mending(Vec<(Arc<Fault>, Result<Mend, Denial>)>);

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
        for id in starting_fault_ids {
            action.add_fault(catalog.faults.get(id).ok_or_else(|| KitProblem::UnknownFault(id.clone()))?);
        }
        action.starting_faults = action.set_of(starting_fault_ids);
        action.add_faults_left_by_mending(catalog);
        Ok(action)
    }

    fn with_cycle_fault(catalog: &Catalog, rules: &RuleSet, loaded: &LoadedGun) -> Self {
        let LoadedGun { item, gun, ammo, fittings } = *loaded;
        let formulas = rules.formulas();
        let is_round_too_weak = ammo.is_some_and(|ammo| ammo.recoil < fittings.min_cycle_recoil);
        let authored_fault = gun.cycle_fault.as_ref().and_then(|id| catalog.faults.get(id)).cloned();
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
                action.faults.push(fault);
            }
            None => action.fails_to_cycle = false,
        }
        action
    }

    /// The next pull sets about clearing any of them. One that is the cycle fault too is mended as that is.
    fn add_jam_faults(&mut self, catalog: &Catalog, gun: &Gun) {
        let jams: Vec<_> =
            gun.faults.iter().filter_map(|id| catalog.faults.get(id)).filter(|fault| fault.is_jam).collect();
        for jam in &jams {
            self.add_fault(&Arc::new(Fault { mend_on_fire: true, ..Fault::clone(jam) }));
        }
        self.jam_faults = self.set_of(&jams.iter().map(|jam| jam.id.clone()).collect::<Vec<_>>());
        self.clearable_faults |= self.jam_faults & !FaultSet::from(self.has_cycle_fault);
    }

    /// The list grows as it is walked, since those faults may leave others in turn.
    fn add_faults_left_by_mending(&mut self, catalog: &Catalog) {
        let mut index = 0;
        while let Some(fault) = self.faults.get(index).cloned() {
            let left_ids = fault.methods.iter().flat_map(|method| &method.turns_into);
            for left_fault in left_ids.filter_map(|id| catalog.faults.get(id)) {
                self.add_fault(left_fault);
            }
            index += 1;
        }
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

    pub(crate) fn ends_bursts(&self) -> bool {
        self.fails_to_cycle && !self.burst_outlasts_fault
    }

    /// The fault left by a shot that does not cycle the gun.
    pub fn fault(&self) -> Option<&Fault> {
        self.faults.first().filter(|_| self.has_cycle_fault).map(|fault| &**fault)
    }

    /// The base time that replaces the method's for that fault.
    pub fn cycle_moves(&self) -> Option<u32> {
        self.cycle_moves.filter(|_| self.has_cycle_fault)
    }

    pub(crate) fn faults_in(&self, set: FaultSet) -> impl Iterator<Item = &Arc<Fault>> {
        self.faults.iter().enumerate().filter(move |(bit, _)| set & (1 << bit) != 0).map(|(_, fault)| fault)
    }

    pub(crate) fn mending(&self, rules: &RuleSet, mender: &Character, grip: Grip) -> Mending {
        let by_method = |bit: usize, fault: &Fault| {
            let method = fault.method_for(mender)?;
            Ok(Mend {
                method: method.name.clone(),
                moves: fault.mending_time(rules, mender, grip, self.cycle_moves().filter(|_| bit == 0))?,
                mean_tries: 1.0,
                removes: 1 << bit | self.set_of(&method.also_mends),
                adds: self.set_of(&method.turns_into),
            })
        };
        let mend = |bit: usize, fault: &Fault| {
            let by_method: Result<Mend, Denial> = by_method(bit, fault);
            if self.clearable_faults & 1 << bit == 0 {
                return by_method;
            }
            let by_trying = Mend::by_trying(rules, mender, 1 << bit);
            Ok(by_method.ok().filter(|mend| mend.moves.value() < by_trying.moves.value()).unwrap_or(by_trying))
        };
        Mending(self.faults.iter().enumerate().map(|(bit, fault)| (Arc::clone(fault), mend(bit, fault))).collect())
    }

    fn add_fault(&mut self, fault: &Arc<Fault>) {
        if self.faults.len() < FaultSet::BITS as usize && self.faults.iter().all(|known| known.id != fault.id) {
            self.faults.push(Arc::clone(fault));
        }
    }

    /// The ids of the faults in a set, which mean the same after the content has changed.
    pub(crate) fn fault_ids(&self, set: FaultSet) -> Vec<String> {
        self.faults_in(set).map(|fault| fault.id.clone()).collect()
    }

    /// The set of the faults with these ids. Those that cannot arise in this action are left out.
    pub(crate) fn set_of(&self, ids: &[String]) -> FaultSet {
        self.faults.iter().enumerate().filter(|(_, fault)| ids.contains(&fault.id)).map(|(bit, _)| 1 << bit).sum()
    }
}

impl Mend {
    fn by_trying(rules: &RuleSet, mender: &Character, removes: FaultSet) -> Self {
        let tries = rules.formulas().clearing_tries(mender);
        let moves = (&tries * Figure::given("one try", MOVES_PER_SECOND)).named("clearing time", "moves");
        Self { method: "Work it free".into(), moves, mean_tries: tries.value(), removes, adds: 0 }
    }

    pub(crate) fn moves_per_try(&self) -> u32 {
        (self.moves.value() / self.mean_tries).round() as u32
    }
}

impl Mending {
    /// The first of these faults, and how to mend it.
    pub(crate) fn first(&self, faults: FaultSet) -> Option<(&Fault, Result<&Mend, &Denial>)> {
        self.0.get(faults.trailing_zeros() as usize).map(|(fault, mend)| (&**fault, mend.as_ref()))
    }

    /// Calls `on_mend` with every mend that it takes to be rid of these faults.
    pub(crate) fn clear(&self, mut faults: FaultSet, mut on_mend: impl FnMut(&Mend)) -> Result<(), Denial> {
        let mut mends_left = 4 * FaultSet::BITS;
        while let Some((fault, mend)) = self.first(faults) {
            let mend = mend.map_err(Clone::clone)?;
            mends_left = mends_left.checked_sub(1).ok_or_else(|| Denial::EndlessMend(fault.named()))?;
            faults = faults & !mend.removes | mend.adds;
            on_mend(mend);
        }
        Ok(())
    }
}

impl Fault {
    /// The time that someone takes to mend this. `action_moves` is the gun's own cost, if it has one.
    /// A gun that is not held counts as in one hand.
    ///
    /// # Errors
    /// If there is no method whose skills the mender has.
    pub fn mending_time(
        &self,
        rules: &RuleSet,
        mender: &Character,
        grip: Grip,
        action_moves: Option<u32>,
    ) -> Result<Figure, Denial> {
        let method = self.method_for(mender)?;
        let mut moves = match action_moves {
            Some(moves) => Figure::given("action cost", moves),
            None => Figure::given("method time", method.moves),
        };
        if let Some((skill, _)) = method.skills.first().filter(|_| self.skill_speedup) {
            let level = Figure::given("mending skill", mender.skill_level(skill));
            moves = moves / (1.0 + (level / rules.mend_halving_skill).min(1.0));
        }
        let one_hand = self.one_hand_multiplier.filter(|_| grip == Grip::OneHand).unwrap_or(1.0);
        Ok(moves.scaled("one-hand mending", one_hand).round().named("mending time", "moves"))
    }

    /// The mean time that someone takes to clear this by trying again and again. None unless it is a jam, and the
    /// rules have jams.
    pub fn clearing_time(&self, rules: &RuleSet, mender: &Character) -> Option<Figure> {
        (self.is_jam && rules.formulas().has_jams()).then(|| Mend::by_trying(rules, mender, 0).moves)
    }

    fn method_for(&self, mender: &Character) -> Result<&MendingMethod, Denial> {
        if let Some(method) = self.methods.iter().find(|method| mender.first_unmet_skill(&method.skills).is_none()) {
            return Ok(method);
        }
        match self.methods.first().and_then(|method| mender.first_unmet_skill(&method.skills)) {
            Some((skill, level)) => {
                Err(Denial::MendNeedsSkill { fault: self.named(), skill: skill.clone(), level: *level })
            }
            None => Err(Denial::NoMendingMethod(self.named())),
        }
    }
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
