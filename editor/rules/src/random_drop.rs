//! Random drops (rule W6).

use crate::dice::{Dice, Stream, name_key};
use crate::{Catalog, Kit, Trial};

impl Catalog {
    /// A weapon that has a design and is not named, with affixes in some of its free sockets.
    /// The same catalog and trial always give the same drop. None if there is no such weapon.
    pub fn roll_drop(&self, trial: Trial) -> Option<Kit> {
        let mut dice = Dice::new(trial, name_key("drop"));
        let mut below = |count: usize| (dice.unit(Stream::Affix) * count as f64) as usize;
        let pool: Vec<_> = self.items.values().filter(|item| item.design().is_some() && !item.is_named()).collect();
        let item = pool.get(below(pool.len()))?;
        let own_rule = item.gun.as_ref().and_then(|gun| gun.parts.reload.as_ref()).map(|reload| &reload.rule);
        let is_own = |id: &String| item.fixed_affixes().contains(id) || own_rule == Some(id);
        let mut affixes: Vec<_> = self.affixes.values().filter(|affix| affix.drops && !is_own(&affix.id)).collect();
        let count = below(affixes.len().min(item.free_sockets() as usize) + 1);
        let chosen = (0..count).map(|_| affixes.remove(below(affixes.len())).id.clone());
        Some(Kit { affixes: chosen.collect(), ..Kit::new(&item.id) })
    }
}
