use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::target::LateCheck;
use crate::{Kind, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "missing-field",
    why: "Every record needs an `id`, and some other fields must be either written in the record or inherited from \
          its parent. Up to 0.H, a `name` is not inherited. The game requires more than the native target does, such \
          as a `description` and a `symbol` for every item. Add the field that the finding names.",
    bad: r#"{ "type": "ITEM", "id": "brick", "name": "red brick", "weight": "2 kg", "volume": "1 L", "symbol": "=" }"#,
    good: r#"{ "type": "ITEM", "id": "brick", "name": "red brick", "weight": "2 kg", "volume": "1 L", "symbol": "=",
  "description": "Baked clay." }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::Record(check_id),
        Check::BySchema(check_by_schema),
        Check::ByLoader(check_by_loader),
        Check::AfterLoading(Kind::Item, check_item),
        Check::AfterLoading(Kind::Material, check_resistances),
    ],
};

fn check_id(subject: &mut Subject<'_>) {
    let record = subject.record;
    let noun = subject.record.kind.noun();
    match (subject.value.get("id"), subject.value.get("abstract")) {
        // The older loaders leave the parent's id in place.
        (None, None) if record.kind == Kind::Item && record.parent.is_some() && !subject.dialect.has_subtypes => {
            subject.say(RawFinding::warning(
                LINT.code,
                "/copy-from",
                format!("This {noun} has no `id`, so it replaces its parent"),
            ));
        }
        (None, None) if record.record.id.is_none() && !subject.is_spoilt(&["id", "result"]) => {
            let is_recipe = matches!(record.kind, Kind::Recipe | Kind::Uncraft);
            let needed = if is_recipe { "a `result`" } else { "an `id`" };
            let is_let_pass = is_recipe && subject.target != Target::Native && !subject.checks(LateCheck::RecipeResult);
            let severity = if is_let_pass { Severity::Warning } else { Severity::Error };
            subject.say(RawFinding::new(severity, LINT.code, "/type", format!("This {noun} needs {needed}")))
        }
        (Some(_), Some(_)) => {
            subject.say(
                RawFinding::error(
                    LINT.code,
                    "/abstract",
                    "A record cannot have both `id` and `abstract`; keep `abstract` only if it is a template",
                )
                .on_key(),
            );
        }
        _ => {}
    }
}

fn check_by_schema(subject: &mut Subject<'_>) {
    let record = subject.record;
    // A misspelt key already has its finding.
    if !record.is_complete || record.record.is_template || subject.has_said(super::unknown_key::LINT.code) {
        return;
    }
    for field in subject.schema.fields().iter().filter(|field| field.is_required && record.get(&field.key).is_none()) {
        subject.say(needs(subject, &field.key));
    }
}

fn needs(subject: &Subject<'_>, key: &str) -> RawFinding {
    let record = subject.record;
    let finding =
        RawFinding::error(LINT.code, record.record.id_pointer(), format!("This {} needs `{key}`", record.kind.noun()));
    match subject.schema.field(key) {
        Some(field) => finding.help(&field.help),
        None => finding,
    }
}

/// The loader asks for these as it reads a record, so a template must have them too.
fn check_by_loader(subject: &mut Subject<'_>) {
    let record = subject.record;
    let Some(keys) = &subject.loader_keys else { return };
    if subject.target == Target::Native {
        return;
    }
    let is_absent = |key: &&str| *key != "id" && subject.value.get(key).is_none() && !subject.is_spoilt(&[key]);
    let has_parent = record.record.parent_id().is_some() && subject.target.lets_inherit(record.kind);
    for key in keys.needed().filter(is_absent) {
        if subject.value["obsolete"] == true {
            return;
        }
        if key == "name"
            && record.kind == Kind::Item
            && !subject.dialect.inherits_name
            && record.record.parent_id().is_some()
        {
            subject.say(needs(subject, key).help(format!("In {} a name is not inherited.", subject.target)));
        } else if !has_parent || is_new_subtype_without(subject, key) {
            subject.say(needs(subject, key));
        }
    }
}

/// From 0.I on, a subtype that the parent lacks starts from nothing. The older loaders let that pass.
fn is_new_subtype_without(subject: &Subject<'_>, key: &str) -> bool {
    let record = subject.record;
    let is_needed_by_new = |subtype: &&str| {
        let is_needed =
            subject.loader().members(subtype).is_some_and(|members| members.needed.iter().any(|needed| needed == key));
        is_needed && record.parent.as_ref().is_some_and(|parent| !parent.has_subtype(subtype))
    };
    subject.dialect.has_subtypes && record.is_complete && record.record.subtypes().iter().any(is_needed_by_new)
}

fn check_item(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    let complain = |keys: &[&str]| {
        let help = subject.schema.field(keys[0]).map_or("", |field| &field.help);
        subject.complain(LINT.code, keys, "", format!("This item needs `{}`", keys[0]), help);
    };
    for key in ["description", "symbol"].into_iter().filter(|key| item.value(key).is_none()) {
        complain(&[key]);
    }
    let checks_mod_targets = subject.checks(LateCheck::ModTargets);
    let needed = [
        ("GUN", "skill", "gun_data", true),
        ("AMMO", "ammo_type", "ammo_data", true),
        ("MAGAZINE", "ammo_type", "type", true),
        ("GUNMOD", "location", "gunmod_data", true),
        ("GUNMOD", "mod_targets", "gunmod_data", checks_mod_targets),
        ("GUNMOD", "install_time", "gunmod_data", checks_mod_targets),
    ];
    for (subtype, key, holder, is_checked) in needed {
        if !is_checked || !item.is(subtype) {
            continue;
        }
        let value = item.field(subtype, key);
        let is_empty = value.is_none_or(|value| !value.is_number() && words(Some(value)).all(str::is_empty));
        if is_empty && !subject.has_said(LINT.code) {
            complain(&[key, holder, "subtypes", "type"]);
        }
    }
}

fn check_resistances(subject: &mut Subject<'_>) {
    let resistances = subject.record.get("resist");
    let damage_types = subject.all(Kind::DamageType).into_iter();
    let required = damage_types.filter(|kind| kind.get("material_required").is_some_and(|required| required == true));
    let mut missing: Vec<_> = required.map(|kind| kind.id()).collect();
    missing.retain(|id| resistances.is_none_or(|given| given.get(id).is_none()));
    missing.sort_unstable();
    if !missing.is_empty() {
        let message = format!("This material needs {} under `resist`", listed(&missing));
        subject.complain(LINT.code, &["resist"], "", message, "");
    }
}
