//! The words in a template, such as `$ammunition_type`, that stand for a record of the project.

use proofhouse_rules::Item;

use crate::{Group, Kind, Project, Resolved, Target};

/// For a mod whose game is not loaded.
const AMMO_TYPE_OF_EVERY_RELEASE: &str = "9mm";

/// Each placeholder, with the template of the record to make if the project has none.
pub(super) const PLACEHOLDERS: [(&str, &str); 4] = [
    ("$ammunition_type", "Ammunition type"),
    ("$material", "Material"),
    ("$fault", "Fault"),
    ("$item", "Melee weapon"),
];

impl Project {
    /// What a designer who is building a set of things has most likely just made.
    pub(super) fn latest_own(&self, kind: Kind, suits: impl Fn(&Resolved) -> bool) -> Option<String> {
        let own = self.in_force(kind).filter(|(key, record)| self.is_editable(*key) && suits(record));
        let latest = own.max_by_key(|(key, _)| (self.is_unsaved(*key), *key));
        latest.map(|(_, record)| record.id().into())
    }

    fn most_used(&self, kind: Kind, uses: fn(&Item, &str) -> bool) -> Option<String> {
        let count = |id: &str| self.catalog().items.values().filter(|item| uses(item, id)).count();
        let candidates = self.all(kind, false).into_iter().rev().filter(|(_, record)| !record.is_built_in);
        candidates.max_by_key(|(_, record)| count(record.id())).map(|(_, record)| record.id().into())
    }

    fn usual_ammo_type(&self) -> Option<String> {
        fn fires(item: &Item, id: &str) -> bool {
            item.gun.as_ref().is_some_and(|gun| gun.ammo_types.iter().any(|ammo_type| ammo_type == id))
        }
        let has_no_gun = |record: &Resolved| !self.catalog().items.values().any(|item| fires(item, record.id()));
        let is_for_game = self.target() != Target::Native;
        self.latest_own(Kind::AmmoType, |record| is_for_game || has_no_gun(record))
            .or_else(|| self.most_used(Kind::AmmoType, fires))
            .or_else(|| is_for_game.then(|| AMMO_TYPE_OF_EVERY_RELEASE.into()))
    }

    /// `user` is the kind of the record that is being made.
    pub(super) fn id_for_placeholder(&self, placeholder: &str, user: Kind) -> Option<String> {
        match placeholder {
            "$ammunition_type" => self.usual_ammo_type(),
            "$material" => self.most_used(Kind::Material, |item, id| {
                item.shield.is_some() && item.materials.iter().any(|(material, _)| material == id)
            }),
            "$fault" => self.latest_own(Kind::Fault, |_| true),
            // An item can be taken apart in only one way.
            _ if user == Kind::Uncraft => self.latest_own(Kind::Item, |item| self.find(user, item.id()).is_none()),
            // An item that has no recipe yet comes first.
            _ => self
                .latest_own(Kind::Item, |item| self.find(user, item.id()).is_none())
                .or_else(|| self.latest_own(Kind::Item, |_| true)),
        }
    }

    /// The tab of the game's crafting menu for an item, and the tab inside that.
    pub(super) fn crafting_menu_of(&self, item_id: &str) -> [&'static str; 2] {
        match self.find(Kind::Item, item_id).map(|(_, item)| item.group()) {
            Some(Group::Guns) => ["CC_WEAPON", "CSC_WEAPON_RANGED"],
            Some(Group::Magazines) => ["CC_WEAPON", "CSC_WEAPON_MAGAZINES"],
            Some(Group::GunMods) => ["CC_WEAPON", "CSC_WEAPON_MODS"],
            Some(Group::Rounds) => ["CC_AMMO", "CSC_AMMO_OTHER"],
            Some(Group::Shields | Group::Armor) => ["CC_ARMOR", "CSC_ARMOR_OTHER"],
            Some(Group::OtherItems) => ["CC_OTHER", "CSC_OTHER_OTHER"],
            _ => ["CC_WEAPON", "CSC_WEAPON_OTHER"],
        }
    }
}
