use super::{Check, Lint};
use crate::finding::{RawFinding, listed};
use crate::loader::Loader;
use crate::{Kind, Record, Target, suggest};

pub(super) const LINT: Lint = Lint {
    code: "wrong-type",
    why: "Every record has a `type` that says what it is, and the game refuses a record whose type it does not know. \
          Up to 0.H, an item's type is its role, such as `GUN` or `GENERIC`. From 0.I on, every item has the type \
          `ITEM` and lists its roles under `subtypes`. Correct the type, or choose the target that the record was \
          written for.",
    bad: r#"{ "type": "GENERIC", "id": "brick", "copy-from": "rock" }"#,
    good: r#"{ "type": "ITEM", "id": "brick", "copy-from": "rock" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Entry(check)],
};

fn check(record: &Record, target: Target) -> Option<RawFinding> {
    let name = record.type_name.as_str();
    let error = |message: String| RawFinding::error(LINT.code, "/type", message);
    let has_subtypes = target.dialect().has_subtypes;
    match record.kind {
        None if name.is_empty() => {
            let finding = error("A record needs a `type`, as a text".into());
            Some(if target == Target::Native { finding } else { finding.help(super::stray_file::HELP) })
        }
        None if target != Target::Native => unknown_to_release(name, target),
        None => {
            let kinds = Kind::all().filter(|kind| kind.is_modelled() && *kind != Kind::Item);
            let meant = suggest::closest(name.trim(), kinds.map(Kind::type_name).chain(["ITEM"]));
            // Any other name may be one of the game's many types that are not modelled.
            let cannot_be_one = !name.bytes().all(|byte| byte.is_ascii_graphic());
            (meant.is_some() || cannot_be_one).then(|| error(format!("`{name}` is not a record type")).suggest(meant))
        }
        Some(Kind::Item) if has_subtypes && name != "ITEM" => {
            let subtypes = crate::layout::inline(&record.subtypes().into());
            let roles =
                if record.subtypes().is_empty() { String::new() } else { format!(" with `\"subtypes\": {subtypes}`") };
            Some(
                error(format!("{target} has no `{name}` type"))
                    .help(format!("Write `\"type\": \"ITEM\"`{roles}, or choose an older target.")),
            )
        }
        Some(Kind::Item) if !has_subtypes && name == "ITEM" => Some(
            error(format!("{target} has no `ITEM` type"))
                .help("Use a type such as `GUN` or `GENERIC`, or choose a newer target."),
        ),
        Some(kind) if kind.is_ours() && target != Target::Native => Some(
            error(format!("The game does not know the `{name}` type"))
                .help("Move the record to a file whose name ends in `.proofhouse`."),
        ),
        Some(_) if target != Target::Native => unknown_to_release(name, target),
        Some(_) => None,
    }
}

fn unknown_to_release(name: &str, target: Target) -> Option<RawFinding> {
    let loader = Loader::of(target);
    if loader.knows_type(name) {
        return None;
    }
    let finding = RawFinding::error(LINT.code, "/type", format!("`{name}` is not a record type of {target}"));
    let others = Target::RELEASES.into_iter().filter(|release| Loader::of(*release).knows_type(name));
    let others: Vec<_> = others.map(Target::name).collect();
    Some(match others[..] {
        [] => finding.suggest(suggest::closest(name.trim(), loader.record_types())),
        _ => finding.help(format!("It belongs to {}.", listed(&others))),
    })
}
