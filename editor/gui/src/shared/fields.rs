//! Which of a record's fields are worth offering.

use proofhouse_project::{Field, Group, Resolved, Role};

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
