//! Puts the selected record where it can be tried, and chooses the view for it.

use proofhouse_balance::{Attack, Subject};
use proofhouse_project::{Group, Kind, Resolved};
use proofhouse_rules::{Gear, Item, Kit, Occasion};

use super::Range;
use crate::session::View;
use crate::tab::DesignPage;
use crate::tab::Tab;

/// The Lane's gun, the Melee view's weapon, and what the defender there holds.
struct RangeKits {
    gun: Option<Kit>,
    melee_weapon: Option<Kit>,
    defender_holds: Vec<Kit>,
}

/// What selecting ammo, a gun mod or an affix did to the range. It lasts only while that is selected, or it would
/// pass for part of the next weapon's figures.
pub(super) struct Loan {
    before: RangeKits,
    after: RangeKits,
}

impl Range {
    fn kits(&self) -> RangeKits {
        RangeKits {
            gun: self.lane.lane.weapon.clone(),
            melee_weapon: self.melee.lane.weapon.clone(),
            defender_holds: self.melee.lane.target_holds.clone(),
        }
    }

    /// What the designer has changed since is theirs, and stays.
    fn take_back_loan(&mut self) {
        let Some(Loan { before, after }) = self.loan.take() else { return };
        if self.melee.lane.target_holds == after.defender_holds {
            self.melee.lane.target_holds = before.defender_holds;
        }
        let weapons =
            [(&mut self.lane, before.gun, after.gun), (&mut self.melee, before.melee_weapon, after.melee_weapon)];
        for (practice, before, after) in weapons {
            if let Some(lent) =
                after.filter(|lent| practice.lane.weapon.as_ref() == Some(lent) && before.as_ref() != Some(lent))
            {
                let own = before.filter(|before| before.item == lent.item);
                practice.lane.weapon = Some(own.unwrap_or_else(|| Kit::new(&lent.item)));
                practice.clear_shots();
            }
        }
    }

    /// Puts a newly selected record where it can be tried.
    pub fn follow(&mut self, view: &View<'_>) {
        let usable = view.selected().filter(|record| !record.record.is_broken() && !record.record.is_template);
        if let Some((key, record)) = view.selected_key().zip(usable) {
            let now = (key, record.id().to_owned(), record.group());
            let before = self.followed.replace(now.clone());
            if before.as_ref() != Some(&now) {
                self.take_back_loan();
                let kits_before = self.kits();
                let tab = self.try_out(view, record);
                self.attacking_tab = tab.filter(|tab| tab.can_attack()).unwrap_or(self.attacking_tab);
                let is_lent = matches!(record.group(), Group::Rounds | Group::GunMods | Group::Other(Kind::Affix));
                self.loan = is_lent.then(|| Loan { before: kits_before, after: self.kits() });
                // Typing a new id leaves the view as it is.
                let is_new = before.is_none_or(|(key, _, group)| key != now.0 || group != now.2);
                let stays = match self.tab {
                    _ if matches!(tab, Some(Tab::Goals | Tab::Field)) => self.tab == Tab::Changes,
                    Tab::Changes | Tab::Compare => true,
                    // Someone who selects an item of the fight on show means to edit it, and to watch on.
                    Tab::Field => self.field.is_played_by_hand() || self.field.has_item(record.id()),
                    Tab::Design => {
                        self.design.page != DesignPage::Verdict || is_judged(record) || tab == Some(Tab::Lane)
                    }
                    Tab::Grips | Tab::Goals => matches!(tab, Some(Tab::Lane | Tab::Melee)),
                    _ => false,
                };
                if let Some(tab) = tab
                    && is_new
                    && !stays
                {
                    self.tab = tab;
                }
            }
        }
        let first = |group: Group| first_item(view, |record| record.group() == group);
        let is_gone = |id: Option<&String>| id.is_none_or(|id| !view.bench.catalog.items.contains_key(id));
        match self.tab {
            Tab::Lane | Tab::Grips | Tab::Compare | Tab::Goals | Tab::Design if is_gone(self.lane.weapon_id()) => {
                self.lane.arm(first(Group::Guns))
            }
            Tab::Melee | Tab::Grips if is_gone(self.melee.weapon_id()) => {
                self.melee.arm(first(Group::Melee).or_else(|| self.lane.weapon_id().cloned()))
            }
            Tab::Shield if is_gone(self.shield.id.as_ref()) => {
                self.shield.id = first(Group::Shields).or_else(|| first(Group::Armor))
            }
            _ => {}
        }
    }

    /// Returns the view that shows the record best.
    fn try_out(&mut self, view: &View<'_>, record: &Resolved) -> Option<Tab> {
        let id = record.id().to_owned();
        if matches!(record.group(), Group::Guns | Group::Melee) {
            // A goal stays chosen while its own weapon is being edited.
            self.goals
                .goal
                .take_if(|chosen| !view.verdicts.iter().any(|(goal, _)| goal.id == *chosen && goal.weapon == id));
        }
        match record.group() {
            Group::Melee | Group::Shields => self.design.verdict.choose_item(&id),
            Group::Other(Kind::Loadout) => self.design.verdict.other_subject = Some(Subject::Loadout(id.clone())),
            Group::Guns | Group::Rounds | Group::GunMods | Group::Other(Kind::Affix) => {
                self.design.verdict.other_subject = None
            }
            _ => {}
        }
        match record.group() {
            Group::Other(Kind::Goal) => {
                self.goals.goal = Some(id);
                Some(Tab::Goals)
            }
            Group::Guns => {
                self.grips_show_melee = false;
                self.lane.arm(Some(id));
                Some(Tab::Lane)
            }
            Group::Melee | Group::OtherItems => {
                self.grips_show_melee = true;
                self.melee.arm(Some(id));
                Some(Tab::Melee)
            }
            Group::Shields | Group::Armor => {
                // What the target on show has been given is edited with that target in view.
                let practice = if self.tab == Tab::Melee { &self.melee } else { &self.lane };
                let is_on_target = practice.lane.target_gear().any(|kit| kit.item == id);
                self.shield.id = Some(id);
                Some(if is_on_target && matches!(self.tab, Tab::Lane | Tab::Melee) { self.tab } else { Tab::Shield })
            }
            Group::Faults => {
                self.fault.choose(id);
                Some(Tab::Fault)
            }
            Group::Rounds => self.fit(view, |kit| kit.round = Some(id.clone())),
            Group::GunMods => self.fit(view, |kit| kit.mods = vec![id.clone()]),
            Group::Other(Kind::Affix) => self.socket(view, id),
            Group::Magazines => {
                let takes_it = |item: &Item| item.gun.as_ref().is_some_and(|gun| gun.magazines.contains(&id));
                self.lane.arm(Some(first_item(view, |gun| takes_it(gun.item()))?));
                Some(Tab::Lane)
            }
            Group::Other(Kind::Loadout) => {
                let catalog = &view.bench.catalog;
                let sets = catalog.loadouts.get(&id).filter(|sets| !sets.holds.is_empty())?;
                let is_gun = |kit: &Kit| catalog.items.get(&kit.item).is_some_and(|item| item.gun.is_some());
                self.grips_show_melee = !sets.holds.iter().any(is_gun);
                self.lane.arm_with_sets(view, sets);
                self.melee.arm_with_sets(view, sets);
                Some(if self.grips_show_melee { Tab::Melee } else { Tab::Lane })
            }
            Group::Other(Kind::Scenario) => {
                self.field.choose(id);
                Some(Tab::Field)
            }
            Group::Other(Kind::Technique) => {
                let weapon = first_item(view, |item| item.item().techniques.contains(&id) && !item.is_built_in)?;
                self.melee.arm(Some(weapon));
                self.melee.attack = Attack::Strike(Some(id));
                Some(Tab::Melee)
            }
            Group::Other(_) => None,
        }
    }

    /// An affix that answers a block goes on a shield that the defender is given, and any other on the weapon on show.
    fn socket(&mut self, view: &View<'_>, affix_id: String) -> Option<Tab> {
        let socketed = |item_id: &str| {
            let mut kit = Kit::new(item_id);
            kit.affixes = vec![affix_id.clone()];
            Gear::from_kit(&view.bench.catalog, &view.bench.rules, &kit).is_ok().then_some(kit)
        };
        if view.bench.catalog.affixes.get(&affix_id)?.on == Occasion::Block {
            let shield_id = first_item(view, |item| item.group() == Group::Shields && socketed(item.id()).is_some())?;
            self.melee.lane.target_holds = vec![socketed(&shield_id)?];
        } else if let Some(kit) = self.melee.weapon_id().and_then(|id| socketed(id)).filter(|_| self.tab == Tab::Melee)
        {
            self.melee.lane.weapon = Some(kit);
        } else {
            return self.fit(view, |kit| kit.affixes = vec![affix_id.clone()]);
        }
        self.melee.clear_shots();
        Some(Tab::Melee)
    }

    /// Puts a round, a mod or an affix on the lane's gun if it fits, or else on the first gun that takes it.
    fn fit(&mut self, view: &View<'_>, add: impl Fn(&mut Kit)) -> Option<Tab> {
        let fitted = |gun: &str| {
            let mut kit = Kit::new(gun);
            add(&mut kit);
            Gear::from_kit(&view.bench.catalog, &view.bench.rules, &kit).is_ok().then_some(kit)
        };
        let kit = match self.lane.weapon_id().and_then(|gun| fitted(gun)) {
            Some(kit) => kit,
            None => {
                let gun = first_item(view, |gun| gun.group() == Group::Guns && fitted(gun.id()).is_some())?;
                fitted(&gun)?
            }
        };
        self.lane.arm(Some(kit.item.clone()));
        self.lane.lane.weapon = Some(kit);
        self.lane.clear_shots();
        Some(Tab::Lane)
    }
}

fn is_judged(record: &Resolved) -> bool {
    matches!(record.group(), Group::Guns | Group::Melee | Group::Shields | Group::Other(Kind::Loadout))
}

/// The first such item of the project, or failing that of a base.
fn first_item(view: &View<'_>, is_wanted: impl Fn(&Resolved) -> bool) -> Option<String> {
    let items = view.project.all(Kind::Item, false);
    let (in_project, in_bases): (Vec<_>, Vec<_>) =
        items.iter().filter(|(_, item)| !item.is_built_in).partition(|(key, _)| view.project.covers(key.document));
    let is_usable = |item: &Resolved| view.bench.catalog.items.contains_key(item.id()) && is_wanted(item);
    in_project.into_iter().chain(in_bases).find(|(_, item)| is_usable(item)).map(|(_, item)| item.id().to_owned())
}
