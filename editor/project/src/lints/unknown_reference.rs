use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::loader::{self, Problem};
use crate::{Kind, Severity, Shape, Target, define, in_words, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "unknown-reference",
    why: "Records refer to each other by id. If no record has the id, the item goes without whatever it names, such \
          as its ammo, a fault or a flag. Correct the id, or add the missing record. This is only a warning or a note \
          where the game accepts the id without reporting it, as it does in a template that nothing copies.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "ammo": [ "9mn" ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "ammo": [ "9mm" ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::BySchema(check_by_schema),
        Check::ByLoader(check_by_loader),
        Check::AfterLoading(Kind::Item, check_mod_targets),
        Check::Project(super::ids_in_other_records::check),
    ],
};

fn check_by_schema(subject: &mut Subject<'_>) {
    subject.walk(|field, value, place, is_key| {
        let Some(id) = value.as_str() else { return };
        let Some(Shape::Reference(reference)) = field.shape_for(value) else { return };
        let Some(kind) = reference.kinds.last().copied() else { return };
        let exists = |kind: &Kind| is_built_in(subject, *kind, id) || subject.get(*kind, id).is_some();
        let is_deleted = place.starts_with("/delete/");
        if is_deleted
            || reference.kinds.iter().any(exists)
            || reference.placeholders.iter().any(|known| known == id)
            || subject.may_exist(id)
        {
            return;
        }
        let finding = RawFinding::new(reference.severity, LINT.code, place, no_such(kind.noun(), id));
        subject.say(with_hint(subject, RawFinding { on_key: is_key, ..finding }, &reference.kinds, id));
    });
}

fn is_built_in(subject: &Subject<'_>, kind: Kind, id: &str) -> bool {
    match kind {
        Kind::Flag => define::light_of_flag(id).is_some(),
        Kind::DamageType => {
            subject.dialect.fixed_damage_types.contains(&id)
                || subject.record.target.dialect().fixed_damage_types.contains(&id)
        }
        Kind::BodyPart => !define::parts_named(id).is_empty(),
        _ => false,
    }
}

pub(super) fn no_such(noun: &str, id: &str) -> String {
    format!("There is no {noun} with the id `{id}`")
}

fn with_hint(subject: &Subject<'_>, finding: RawFinding, kinds: &[Kind], id: &str) -> RawFinding {
    if kinds.iter().any(|kind| subject.is_template(*kind, id)) {
        return finding.help("That id belongs to a template (`abstract`), which can be used only in `copy-from`.");
    }
    if let Some(replacement) = subject.replacement_of(id)
        && kinds.contains(&Kind::Item)
    {
        return finding.suggest(Some(replacement)).help(format!("It has been migrated to `{replacement}`."));
    }
    let is_of_other_kind = |kind: &Kind| !kinds.contains(kind) && subject.has_id(*kind, id);
    if let Some(kind) =
        [Kind::Requirement, Kind::ItemGroup, Kind::AmmoType, Kind::Item].into_iter().find(is_of_other_kind)
    {
        let advice = if kind == Kind::Requirement {
            " A third entry, `\"LIST\"`, marks one among components or tools."
        } else {
            ""
        };
        return finding.help(format!("That id belongs to another kind of record: {}.{advice}", kind.noun()));
    }
    let fixed = || suggest::closest(id, subject.target.fixed_ids(kinds).iter().copied());
    finding.suggest(kinds.iter().find_map(|kind| subject.closest(*kind, id, false)).or_else(fixed))
}

fn check_by_loader(subject: &mut Subject<'_>) {
    for mismatch in subject.mismatches().iter().filter(|mismatch| mismatch.problem == Problem::UnknownId) {
        let Some(loader::Shape::Id(rule)) = mismatch.rule.map(|rule| &rule.shape) else { continue };
        let Some(id) = mismatch.value.as_str() else { continue };
        let Some((type_name, kind)) = rule.types.first() else { continue };
        let noun = kind.map_or_else(|| in_words(type_name).to_lowercase(), |kind| kind.noun().into());
        let mut finding = subject.finding_on(mismatch, LINT.code, no_such(&noun, id));
        // The game only looks up the parts at the top of a record to put them into the entries of its `armor`.
        if mismatch.pointer.starts_with("/covers") && subject.record.get("armor").is_some() {
            finding.severity = Severity::Error;
        }
        let finding = match kind {
            Some(kind) => with_hint(subject, finding, &[*kind], id),
            None => finding.suggest(suggest::closest(id, subject.vocabulary().ids(type_name))),
        };
        say_if_judged(subject, finding);
    }
}

/// While a mod is missing, an id may be one of its own. Only one that looks like a slip is worth a note.
pub(super) fn say_if_judged(subject: &Subject<'_>, finding: RawFinding) {
    if subject.knows_all_ids {
        subject.say(finding);
    } else if finding.fix.is_some() {
        let message = format!("{}, unless a mod that is not loaded has it", finding.message);
        subject.say(RawFinding { severity: Severity::Note, message, ..finding });
    }
}

/// The game takes any word as a target, and a mod often names guns that another mod brings.
fn check_mod_targets(subject: &mut Subject<'_>) {
    const KINDS_OF_BOW: [&str; 2] = ["bow", "crossbow"];
    let Some(written) = subject.value.get("mod_targets") else { return };
    if !LoadedItem::of(subject).is("GUNMOD") {
        return;
    }
    for (index, id) in words(Some(written)).enumerate() {
        let is_known = subject.has_id(Kind::Item, id) || subject.has_id(Kind::Skill, id) || KINDS_OF_BOW.contains(&id);
        if !is_known && !subject.may_exist(id) {
            let place = if written.is_array() { pointer::join("/mod_targets", index) } else { "/mod_targets".into() };
            let finding = RawFinding::new(Severity::Note, LINT.code, place, no_such("gun or skill", id));
            subject.say(with_hint(subject, finding, &[Kind::Skill, Kind::Item], id));
        }
    }
}
