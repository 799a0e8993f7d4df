//! Which of a record's fields are worth offering.

use proofhouse_project::{Field, Group, Resolved, Role, each, pointer};

/// The `x-role` of the fields that guns, melee weapons and shields share.
const WEAPON_ROLE: &str = "WEAPON";

/// A field that the record gives is always offered, so that it can be taken out.
pub fn is_offered(record: &Resolved, field: &Field) -> bool {
    let has_role = |subtype: &String| {
        if subtype == WEAPON_ROLE {
            return matches!(record.group(), Group::Guns | Group::Melee | Group::Shields);
        }
        Role::of_subtype(subtype)
            .map_or(record.record.subtypes().contains(&subtype.as_str()), |role| record.has_role(role))
    };
    let is_relevant = match field.key.as_str() {
        "abstract" => false,
        "id" => !record.record.is_template,
        _ => field.role.as_ref().is_none_or(has_role) && field.why_no_effect(record).is_none(),
    };
    !field.is_hidden && (is_relevant || record.get(&field.key).is_some())
}

/// The pointer of the row of magazines, which no record has.
pub const MAGAZINES_ROW: &str = "/pocket_data/magazines";

/// The rows under Loading that stand for a part of a pocket: each one's label, key and pointer.
pub fn feed_rows(record: &Resolved) -> Vec<(&'static str, &'static str, String)> {
    let pockets = record.get("pocket_data").map(each).unwrap_or_default();
    let rounds_held = pockets.iter().enumerate().find_map(|(place, pocket)| {
        let ammo_type = pocket["ammo_restriction"].as_object().filter(|held| held.len() == 1)?.keys().next()?;
        Some((
            "Rounds held",
            "ammo_restriction",
            pointer::join(&format!("/pocket_data/{place}/ammo_restriction"), ammo_type),
        ))
    });
    let takes_ammo = record.has_role(Role::Gun) && record.get("ammo").is_some();
    let magazines = takes_ammo.then(|| ("Magazines", "item_restriction", MAGAZINES_ROW.into()));
    let is_loaded = takes_ammo || record.group() == Group::Magazines;
    rounds_held.filter(|_| is_loaded).into_iter().chain(magazines).collect()
}
