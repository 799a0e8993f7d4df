//! A weapon with affixes, and perhaps a second weapon.

use proofhouse_rules::{Catalog, Kit};
use serde::Serialize;

use crate::arena::Opening;
use crate::{Arena, Build, Probe};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Combination {
    pub weapon: String,
    /// The ids of those in its free sockets, in order.
    pub affixes: Vec<String>,
    /// It is in the other hand if both are one-handed. Otherwise it is drawn after one attack with the first.
    pub second: Option<String>,
}

impl Combination {
    pub(super) fn bare(weapon_id: &str) -> Self {
        Self { weapon: weapon_id.into(), affixes: Vec::new(), second: None }
    }

    pub(super) fn kit(&self) -> Kit {
        let mut kit = Kit::new(&self.weapon);
        kit.affixes.clone_from(&self.affixes);
        kit
    }

    pub(super) fn build(&self, arena: &Arena) -> Build {
        let kit = self.kit();
        let Some(second) = self.second.as_ref().map(Kit::new) else { return Build::of(&arena.bench().catalog, kit) };
        if is_one_handed(arena, &kit) && is_one_handed(arena, &second) {
            return Build::holding(vec![kit, second]);
        }
        Build { second_set: vec![second], opening: Opening::OneAttackThenSwap, ..Build::holding(vec![kit]) }
    }

    /// What is left with any one piece taken away. Empty for a bare weapon.
    pub(super) fn parts(&self) -> Vec<Self> {
        let without_affix = |place| {
            let mut part = self.clone();
            part.affixes.remove(place);
            part
        };
        let mut parts: Vec<_> = (0..self.affixes.len()).map(without_affix).collect();
        if let Some(second) = &self.second {
            parts.extend([Self { second: None, ..self.clone() }, Self::bare(second)]);
        }
        parts
    }

    /// Such as "warden pistol with Accuse, and arc caster".
    pub fn title(&self, catalog: &Catalog) -> String {
        let item_name = |id: &String| catalog.items.get(id).map_or(id.clone(), |item| item.name.clone());
        let affix_name = |id: &String| catalog.affixes.get(id).map_or(id.clone(), |affix| affix.name.clone());
        self.worded(item_name, affix_name)
    }

    /// The same in ids.
    pub fn ids(&self) -> String {
        self.worded(String::clone, String::clone)
    }

    fn worded(&self, item_name: impl Fn(&String) -> String, affix_name: impl Fn(&String) -> String) -> String {
        let mut text = item_name(&self.weapon);
        if !self.affixes.is_empty() {
            text += &format!(" with {}", self.affixes.iter().map(affix_name).collect::<Vec<_>>().join(" + "));
        }
        if let Some(second) = &self.second {
            text += &format!(", and {}", item_name(second));
        }
        text
    }
}

pub(super) fn is_one_handed(arena: &Arena, kit: &Kit) -> bool {
    arena.gear(kit).is_some_and(|gear| !Probe::default().hands(arena.bench()).fills_a_set(&gear))
}
