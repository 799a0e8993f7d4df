//! The affixes of a melee weapon or a shield (rule W8).
//!
//! Every effect of an affix is written in terms of a shot. So that a melee attack can set off the same effects, such an
//! item has a stand-in: a gun that is never fired, with the item's name, affixes and listed melee damage.

use std::sync::Arc;

use super::{Gear, Kit};
use crate::{Catalog, Gun, Item, KitProblem, RuleSet};

/// A gun's range is whole metres, and this is the least that takes in all of a melee attack's reach.
const STAND_IN_RANGE_M: f64 = 2.0;

/// None for a gun, and for an item with no affix.
pub(super) fn stand_in(
    catalog: &Catalog,
    rules: &RuleSet,
    item: &Item,
    kit: &Kit,
) -> Result<Option<Arc<Gear>>, KitProblem> {
    let build = &item.melee_build;
    if item.gun.is_some() || (build.affixes.is_empty() && kit.affixes.is_empty()) {
        return Ok(None);
    }
    let gun = Gun {
        damage: item.melee_damage.clone(),
        range_m: STAND_IN_RANGE_M,
        affixes: build.affixes.clone(),
        sockets: build.sockets,
        is_named: build.is_named,
        ..Gun::default()
    };
    let stand_in = Item { id: item.id.clone(), name: item.name.clone(), gun: Some(gun), ..Item::default() };
    let kit = Kit { affixes: kit.affixes.clone(), ..Kit::new(&item.id) };
    Ok(Some(Arc::new(Gear::of_item(catalog, rules, Arc::new(stand_in), &kit)?)))
}
