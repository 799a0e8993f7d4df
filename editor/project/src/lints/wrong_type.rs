use super::{Check, Lint};
use crate::finding::Remark;
use crate::kind::OLD_ITEM_TYPES;
use crate::{Kind, Record, Target, suggest};

pub(super) const LINT: Lint = Lint {
    code: "wrong-type",
    why: "The game refuses a record whose type it does not know. Items are typed by role up to 0.H, and are all \
          `ITEM` with `subtypes` from 0.I on.",
    bad: r#"{ "type": "GENERIC", "id": "brick", "name": "brick" }"#,
    good: r#"{ "type": "ITEM", "id": "brick", "name": "brick" }"#,
    check: Check::Entry(check),
};

fn check(record: &Record, target: Target) -> Option<Remark> {
    let name = record.type_name.as_str();
    let error = |message: String| Remark::error(LINT.code, "/type", message);
    let has_subtypes = target.dialect().has_subtypes;
    match record.kind {
        None if name.is_empty() => Some(error("A record needs a `type`, as a text".into())),
        None => {
            let kinds = Kind::all().filter(|kind| {
                kind.is_modelled() && *kind != Kind::Item && (target == Target::Native || !kind.is_ours())
            });
            let items = if has_subtypes { &["ITEM"][..] } else { &OLD_ITEM_TYPES };
            let meant = suggest::closest(name.trim(), kinds.map(Kind::type_name).chain(items.iter().copied()));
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
        Some(_) => None,
    }
}
