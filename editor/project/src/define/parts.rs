//! A gun's parts, affixes and design, whose keys are the engine's own field names.

use proofhouse_rules::Gun;

use super::reader::Reader;

pub(super) fn add_to(gun: &mut Gun, fields: Reader<'_>) {
    let parts = &mut gun.parts;
    parts.trigger = fields.part("trigger");
    parts.delivery = fields.part("delivery");
    parts.payloads = fields.part("payloads").unwrap_or_default();
    parts.reload = fields.part("reload_verb");
    parts.secondary = fields.part("secondary");
    parts.other_form = fields.part("other_form");
    parts.device = fields.part("deploys");
    gun.affixes = fields.texts("affixes");
    gun.sockets = fields.count("sockets").unwrap_or(gun.sockets);
    gun.is_named = fields.is_set("named");
    gun.design = fields.part("design");
}
