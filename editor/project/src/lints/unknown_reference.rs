use super::{Check, Lint, Subject};
use crate::finding::Remark;
use crate::{Kind, Shape, define, suggest};

pub(super) const LINT: Lint = Lint {
    code: "unknown-reference",
    why: "An id that names nothing leaves a gun without its rounds, faults or flags. It is a warning or a note where \
          the game accepts it in silence.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "cycle_fail_fault": "stovepipe_jma" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "cycle_fail_fault": "stovepipe_jam" }"#,
    check: Check::Record(check),
};

fn check(subject: &mut Subject<'_>) {
    subject.walk(|field, value, place, is_key| {
        let (Some(id), Some(Shape::Reference(reference))) = (value.as_str(), field.shape_for(value)) else { return };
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
        let mut remark = Remark::new(
            reference.severity,
            LINT.code,
            place,
            format!("There is no {} with the id `{id}`", kind.noun()),
        );
        remark.on_key = is_key;
        subject.say(if subject.is_template(kind, id) {
            remark.help("That is a template, which only `copy-from` can name.")
        } else {
            let fixed = || {
                suggest::closest(id, subject.dialect.fixed_damage_types.iter().copied())
                    .filter(|_| kind == Kind::DamageType)
            };
            remark.suggest(reference.kinds.iter().find_map(|kind| subject.closest(*kind, id, false)).or_else(fixed))
        });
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
