//! What mending an item's faults takes (rules A3 to A6).

use std::sync::Arc;

use super::faults::{FaultList, FaultSet};
use crate::{Character, Denial, Fault, Figure, Grip, MOVES_PER_SECOND, MendingMethod, RuleSet};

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

/// The mending of each of an item's faults.
#[derive(Clone, Debug)]
pub(crate) struct Mending {
    /// In the order of their bits.
    mends: Vec<(Arc<Fault>, Result<Mend, Denial>)>,
    /// Those that must be mended before a gun fires.
    blocking: FaultSet,
}

/// Who mends an item, and how it is held meanwhile.
#[derive(Clone, Copy)]
pub(crate) struct Mender<'a> {
    pub(crate) rules: &'a RuleSet,
    pub(crate) character: &'a Character,
    pub(crate) grip: Grip,
}

impl Mending {
    /// Each fault by its own method. `first_moves` replaces the method's time for the first, which is a gun's cycle fault.
    pub(crate) fn by_methods(faults: &FaultList, mender: Mender<'_>, first_moves: Option<u32>) -> Self {
        let Mender { rules, character, grip } = mender;
        let mend = |bit: usize, fault: &Fault| {
            let method = fault.method_for(character)?;
            Ok(Mend {
                method: method.name.clone(),
                moves: fault.mending_time(rules, character, grip, first_moves.filter(|_| bit == 0))?,
                mean_tries: 1.0,
                removes: 1 << bit | faults.set_of(&method.also_mends),
                adds: faults.set_of(&method.turns_into),
            })
        };
        Self {
            mends: faults.all().iter().enumerate().map(|(bit, fault)| (Arc::clone(fault), mend(bit, fault))).collect(),
            blocking: faults.set_where(|fault| fault.degradation.is_none() || fault.mend_on_fire),
        }
    }

    /// Lets these faults be cleared by trying again and again, where no method is quicker.
    pub(super) fn allow_trying(&mut self, faults: FaultSet, mender: Mender<'_>) {
        for (bit, (_, mend)) in self.mends.iter_mut().enumerate().filter(|(bit, _)| faults & 1 << bit != 0) {
            let by_trying = Mend::by_trying(mender.rules, mender.character, 1 << bit);
            if !mend.as_ref().is_ok_and(|by_method| by_method.moves.value() < by_trying.moves.value()) {
                *mend = Ok(by_trying);
            }
        }
    }

    /// Multiplies the time of the first fault.
    pub(super) fn slow_first(&mut self, multiplier: f64) {
        if let Some((_, Ok(mend))) = self.mends.first_mut().filter(|_| multiplier != 1.0) {
            mend.moves = mend.moves.clone().scaled("faults", multiplier).round().named("slowed mending time", "moves");
        }
    }

    /// The first of these faults that keeps a gun from firing, and how to mend it.
    pub(crate) fn first_blocking(&self, faults: FaultSet) -> Option<(&Fault, Result<&Mend, &Denial>)> {
        self.first(faults & self.blocking)
    }

    /// The one of these faults that someone who is told to mend takes on: what stops a gun, and then what he can mend.
    pub(crate) fn next(&self, faults: FaultSet) -> Option<(&Fault, Result<&Mend, &Denial>)> {
        let mendable = || self.mends.iter().enumerate().filter(|(_, (_, mend))| mend.is_ok()).map(|(bit, _)| 1 << bit);
        self.first_blocking(faults)
            .or_else(|| self.first(faults & mendable().sum::<FaultSet>()))
            .or_else(|| self.first(faults))
    }

    fn first(&self, faults: FaultSet) -> Option<(&Fault, Result<&Mend, &Denial>)> {
        self.mends.get(faults.trailing_zeros() as usize).map(|(fault, mend)| (&**fault, mend.as_ref()))
    }

    /// Calls `on_mend` with every mend that it takes before a gun with these faults fires again.
    pub(crate) fn clear(&self, mut faults: FaultSet, mut on_mend: impl FnMut(&Mend)) -> Result<(), Denial> {
        let mut mends_left = 4 * FaultSet::BITS;
        while let Some((fault, mend)) = self.first_blocking(faults) {
            let mend = mend.map_err(Clone::clone)?;
            mends_left = mends_left.checked_sub(1).ok_or_else(|| Denial::EndlessMend(fault.named()))?;
            faults = faults & !mend.removes | mend.adds;
            on_mend(mend);
        }
        Ok(())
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
