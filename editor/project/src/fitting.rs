//! Which magazines, gun mods and slots go with a record, so that a picker offers only those.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::resolve::{Relation, identity_of};
use crate::{Kind, Project, Resolved, Role, each};

fn ids<'a>(record: &'a Resolved, key: &str) -> Vec<&'a str> {
    record.get(key).map(each).unwrap_or_default().iter().map(identity_of).filter_map(Value::as_str).collect()
}

fn is_made_for(gun_mod: &Resolved, gun: &Resolved) -> bool {
    let names_of_gun = [ids(gun, "skill"), vec![gun.id()]].concat();
    ids(gun_mod, "mod_targets").iter().any(|target| names_of_gun.contains(target))
}

impl Project {
    /// The project's own come first.
    fn items_with_role(&self, role: Role) -> Vec<&Resolved> {
        let mut items: Vec<_> =
            self.in_force(Kind::Item).filter(|(_, item)| item.has_role(role) && !item.is_built_in).collect();
        items.sort_by_key(|(key, item)| (!self.is_editable(*key), item.id()));
        items.into_iter().map(|(_, item)| &**item).collect()
    }

    /// The magazines that hold any of these ammunition types. Speedloaders are left out, since no gun keeps one.
    pub fn magazines_for(&self, ammo_types: &[&str]) -> Vec<String> {
        let holds = |magazine: &&Resolved| {
            let pockets = magazine.get("pocket_data").map(each).unwrap_or_default();
            let is_held = |id: &&str| {
                pockets.iter().any(|pocket| pocket["ammo_restriction"].get(id).is_some())
                    || ids(magazine, "ammo_type").contains(id)
            };
            ammo_types.iter().any(is_held)
                && !["SPEEDLOADER", "SPEEDLOADER_CLIP"].iter().any(|flag| magazine.has_flag(flag))
        };
        self.items_with_role(Role::Magazine).into_iter().filter(holds).map(|magazine| magazine.id().into()).collect()
    }

    /// What suits a field of a record. None if that does not depend on the record.
    pub fn fitting(&self, record: &Resolved, field_key: &str) -> Option<Vec<String>> {
        let is_gun = record.has_role(Role::Gun);
        let mods_for_gun =
            || self.items_with_role(Role::GunMod).into_iter().filter(|fitted| is_made_for(fitted, record));
        let fitting: BTreeSet<&str> = match field_key {
            "item_restriction" | "default_magazine" if is_gun => return Some(self.magazines_for(&ids(record, "ammo"))),
            "valid_mod_locations" => mods_for_gun().flat_map(|fitted| ids(fitted, "location")).collect(),
            "default_mods" | "built_in_mods" => {
                let slots = ids(record, "valid_mod_locations");
                let has_slot = |fitted: &&Resolved| ids(fitted, "location").iter().any(|slot| slots.contains(slot));
                mods_for_gun().filter(has_slot).map(Resolved::id).collect()
            }
            "location" => {
                let guns = self.items_with_role(Role::Gun).into_iter().filter(|gun| is_made_for(record, gun));
                guns.flat_map(|gun| ids(gun, "valid_mod_locations")).collect()
            }
            "add_mod" => self.analysis.index.related_ids(Relation::ModsInSlot).collect(),
            "subcategory" => {
                let (_, category) = self.find(Kind::RecipeCategory, record.get("category")?.as_str()?)?;
                ids(category, "recipe_subcategories").into_iter().filter(|id| *id != "CSC_ALL").collect()
            }
            _ => return None,
        };
        Some(fitting.into_iter().map(Into::into).collect())
    }

    /// What players call a record of a type that is only indexed.
    pub fn name_of_indexed(&self, type_name: &str, id: &str) -> Option<String> {
        self.analysis.index.vocabulary.get(type_name, id)?.indexed_name()
    }

    /// The ids of the records of a type that is only indexed, such as tool qualities.
    pub fn ids_of_type(&self, type_name: &str) -> Vec<String> {
        let ids: BTreeSet<_> = self.analysis.index.vocabulary.ids(type_name).collect();
        ids.into_iter().map(Into::into).collect()
    }
}
