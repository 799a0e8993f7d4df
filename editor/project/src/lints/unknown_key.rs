use jsonschema::error::ValidationErrorKind;

use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, Repair, listed};
use crate::loader::{self, Loader, Mismatch, Problem, RecordKeys};
use crate::{Field, Kind, Role, Schema, Severity, Shape, Target, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "unknown-key",
    why: "Each release of the game reads a key only on certain kinds of record, subtypes and nested objects, and \
          reports an error for a key anywhere else. Where it ignores the key without saying so, as in a pocket or \
          under `relative`, this is a warning. For the native target, a key that is close to a known one is an error, \
          and any other is a warning. Correct the spelling, move the key to where it belongs, or start it with `//` \
          to make it a comment.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "dispersoin": 300 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "dispersion": 300 }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::BySchema(check_by_schema),
        Check::ByLoader(check_by_loader),
        Check::ByLoader(check_note_for_translators),
    ],
};

/// It is the one comment key that 0.I does not pass over wherever it stands.
fn check_note_for_translators(subject: &mut Subject<'_>) {
    if subject.target == Target::Cdda0I && subject.value.get("//~").is_some() {
        let message = "`//~` is a note for translators, which 0.I takes only inside a text such as `name`";
        let finding = RawFinding::error(LINT.code, pointer::join("", "//~"), message).on_key();
        subject.say(finding.safe_fix("Make it a plain comment", Repair::RenameKey("//translators".into())));
    }
}

const NOTES_HELP: &str = "Keys for notes of your own start with `//`.";

fn check_by_schema(subject: &mut Subject<'_>) {
    let mut seen = Vec::new();
    for violation in subject.violations() {
        let ValidationErrorKind::AdditionalProperties { unexpected } = violation.kind() else { continue };
        let place = violation.instance_path().to_string();
        if seen.contains(&place) {
            continue;
        }
        let Some((field, _)) = subject.field_at(&place) else { continue };
        let mut keys: Vec<_> = unexpected.iter().map(String::as_str).collect();
        if place.is_empty() && subject.record.kind == Kind::Item {
            report_other_roles(subject, &mut keys);
        }
        for key in keys {
            subject.say(finding(subject, field, &place, key));
        }
        seen.push(place);
    }
}

/// One missing role leaves many keys unknown, and is reported once.
fn report_other_roles(subject: &Subject<'_>, keys: &mut Vec<&str>) {
    let of_role = |role: Role| {
        let schema = Schema::of_role(subject.target, role);
        (keys.iter().copied().filter(|key| schema.root.knows(key)).collect::<Vec<_>>(), role)
    };
    let likeliest = Role::ALL
        .into_iter()
        .rev()
        .map(of_role)
        .max_by_key(|(role_keys, role)| (subject.record.has_role(*role) && !role_keys.is_empty(), role_keys.len()));
    let Some((role_keys, role)) = likeliest.filter(|(role_keys, _)| !role_keys.is_empty()) else { return };
    subject.say(undeclared_subtype(subject, Severity::Warning, &role_keys, role.subtype()));
    keys.retain(|key| !role_keys.contains(key));
}

fn finding(subject: &Subject<'_>, field: &Field, place: &str, key: &str) -> RawFinding {
    if place.is_empty()
        && let Some(finding) = key_of_other_target(subject, key)
    {
        return finding;
    }
    let also =
        field.shapes.iter().flat_map(|shape| if let Shape::Object { also, .. } = shape { &also[..] } else { &[] });
    let known = field.members().iter().map(|member| &member.key).chain(also).map(String::as_str);
    let meant = suggest::closest(key, known);
    let severity = if meant.is_some() && !field.is_lenient { Severity::Error } else { Severity::Warning };
    RawFinding::new(severity, LINT.code, pointer::join(place, key), no_effect(key))
        .on_key()
        .help(NOTES_HELP)
        .suggest(meant)
}

fn no_effect(key: &str) -> String {
    format!("`{key}` is not a known key, so it has no effect")
}

fn undeclared_subtype(subject: &Subject<'_>, severity: Severity, keys: &[&str], subtype: &str) -> RawFinding {
    let help = if subject.dialect.has_subtypes {
        format!("Add `{subtype}` to this record's `subtypes`, which are not inherited.")
    } else {
        format!("Only a record of the type `{subtype}` can set that.")
    };
    let verb = if keys.len() == 1 { "is" } else { "are" };
    let noun = Role::of_subtype(subtype).map_or(format!("`{subtype}`"), |role| role.noun().into());
    let message = format!("{} {verb} ignored, because this record is not declared a {noun}", listed(keys));
    RawFinding::new(severity, LINT.code, pointer::join("", keys[0]), message).on_key().help(help)
}

/// Keys of 0.F, the key that later releases have in their place if it is in the same record, and what to write.
const SUCCESSORS: [(&[&str], Option<&str>, &str); 4] = [
    (&["bashing", "cutting"], Some("melee_damage"), "Write `bash`, `cut` or `stab` inside `melee_damage`."),
    (&["covers", "coverage", "encumbrance", "max_encumbrance"], Some("armor"), "Write it inside an entry of `armor`."),
    (
        &["bash_resist", "cut_resist", "bullet_resist", "acid_resist", "fire_resist", "elec_resist"],
        Some("resist"),
        "Write it inside `resist`, under its type of damage.",
    ),
    (&["mending_methods"], None, "Write a `fault_fix` record that names this fault under `faults_removed`."),
];

/// For a key at the top of a record that another target has there.
fn key_of_other_target(subject: &Subject<'_>, key: &str) -> Option<RawFinding> {
    let record = &subject.record.record;
    let has_key = |target: &Target| match target {
        Target::Native => Schema::of_record(record, *target, None).is_some_and(|schema| schema.field(key).is_some()),
        release => Loader::of(*release).keys_of_record(record).reads(key),
    };
    let others: Vec<_> = Target::ALL.into_iter().filter(|target| *target != subject.target).filter(has_key).collect();
    let error = |message: String| RawFinding::error(LINT.code, pointer::join("", key), message).on_key();
    Some(match others[..] {
        [] => return None,
        [Target::Native] => {
            error(format!("`{key}` exists only in the native target, and {} reports it as an error", subject.target))
                .help(format!("Name it `//{key}` to keep it as a comment, or set the target to native."))
                .safe_fix("Keep it as a comment", Repair::RenameKey(format!("//{key}")))
        }
        _ => {
            let names: Vec<_> = others.iter().map(|target| target.name()).collect();
            let reads = |new: &&str| subject.loader_keys.as_ref().is_some_and(|keys| keys.reads(new));
            let successor = SUCCESSORS
                .iter()
                .find(|(old, ..)| old.contains(&key))
                .filter(|(_, new, _)| new.is_none_or(|new| reads(&new)));
            let advice = successor.map(|(.., advice)| format!(" {advice}")).unwrap_or_default();
            error(format!("{} has no `{key}`", subject.target))
                .help(format!("It belongs to {}.{advice}", listed(&names)))
        }
    })
}

fn check_by_loader(subject: &mut Subject<'_>) {
    let Some(record_keys) = &subject.loader_keys else { return };
    let unknown = subject.mismatches().iter().filter(|mismatch| mismatch.problem == Problem::UnknownKey);
    let mut top_keys = Vec::new();
    for mismatch in unknown {
        let key = mismatch.value.as_str().unwrap_or_default();
        let is_project_field = mismatch.rule.is_none() && subject.schema.field(key).is_some_and(|field| field.is_extra);
        if is_project_field || mismatch.pointer == "/copy-from" && !subject.target.lets_inherit(subject.record.kind) {
            continue;
        }
        if mismatch.pointer == pointer::join("", key) {
            top_keys.push(key);
        } else {
            subject.say(nested_key(subject, record_keys, mismatch, key));
        }
    }
    let mut unread_keys = Vec::new();
    for key in top_keys {
        match key_of_other_target(subject, key) {
            Some(finding) => subject.say(finding),
            None => unread_keys.push(key),
        }
    }
    report_other_subtypes(subject, &mut unread_keys);
    for key in unread_keys {
        let message =
            format!("`{key}` is not a key that {} reads on this {}", subject.target, subject.record.kind.noun());
        let finding = RawFinding::error(LINT.code, pointer::join("", key), message).on_key().help(NOTES_HELP);
        subject.say(finding.suggest(suggest::closest(key, record_keys.names())));
    }
}

fn nested_key(subject: &Subject<'_>, record_keys: &RecordKeys<'_>, mismatch: &Mismatch, key: &str) -> RawFinding {
    let meant = match mismatch.rule.map(|rule| &rule.shape) {
        Some(loader::Shape::Object(members)) => suggest::closest(key, members.rules.keys().map(String::as_str)),
        _ => suggest::closest(key, record_keys.names()),
    };
    let message = match mismatch.reaction {
        loader::Reaction::SaysNothing => no_effect(key),
        _ => format!("`{key}` is not a key that {} reads here", subject.target),
    };
    subject.finding_on(mismatch, LINT.code, message).help(NOTES_HELP).suggest(meant)
}

/// One missing subtype leaves many keys unread, and is reported once.
fn report_other_subtypes(subject: &Subject<'_>, keys: &mut Vec<&str>) {
    if subject.record.kind != Kind::Item {
        return;
    }
    let loader = subject.loader();
    loop {
        let of_subtype = |subtype: &'static str| {
            let subtype_keys = loader.keys_of(Kind::Item, &[subtype]);
            (keys.iter().copied().filter(|key| subtype_keys.reads(key)).collect::<Vec<_>>(), subtype)
        };
        let candidates: Vec<_> =
            loader.subtypes().map(of_subtype).filter(|(subtype_keys, _)| !subtype_keys.is_empty()).collect();
        let likelihood =
            |(subtype_keys, subtype): &(Vec<&str>, &str)| (subject.record.has_subtype(subtype), subtype_keys.len());
        let Some((subtype_keys, subtype)) = candidates.into_iter().rev().max_by_key(likelihood) else { return };
        subject.say(undeclared_subtype(subject, Severity::Error, &subtype_keys, subtype));
        keys.retain(|key| !subtype_keys.contains(key));
    }
}
