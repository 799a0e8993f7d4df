//! A gun's parts, affixes and design, whose keys are the engine's own field names.

use proofhouse_rules::{Gun, MeleeBuild};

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
    let build = melee_build(fields);
    gun.affixes = build.affixes;
    gun.sockets = build.sockets;
    gun.is_named = build.is_named;
    gun.design = build.design;
}

/// A gun has the same keys for these as anything else.
pub(super) fn melee_build(fields: Reader<'_>) -> MeleeBuild {
    let mut build = MeleeBuild::default();
    build.affixes = fields.texts("affixes");
    build.sockets = fields.count("sockets").unwrap_or(build.sockets);
    build.is_named = fields.is_set("named");
    build.design = fields.part("design");
    build
}
