use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::{Kind, Layer, Target};

pub(super) const LINT: Lint = Lint {
    code: "replaced-group",
    why: "From 0.H on, an item group with the same `id` as an earlier one replaces it, so nothing in the earlier \
          group spawns from it any more. To add to a group instead, set `copy-from` to its id and put your entries \
          under `extend`. If you do mean to replace it, say so with `//allow`.",
    bad: r#"{ "type": "item_group", "id": "guns_pistol_common", "subtype": "distribution",
  "items": [ [ "pipe", 5 ] ] }"#,
    good: r#"{ "type": "item_group", "id": "guns_pistol_common", "copy-from": "guns_pistol_common",
  "subtype": "distribution", "extend": { "items": [ [ "pipe", 5 ] ] } }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::ItemGroup, check)],
};

fn check(subject: &mut Subject<'_>) {
    let group = subject.record;
    let can_copy = subject.loader_keys.as_ref().is_some_and(|keys| keys.reads("copy-from"));
    if !can_copy || group.record.parent_id().is_some() {
        return;
    }
    let Some((layer, _)) = &group.predecessor else { return };
    let whose = if matches!(layer, Layer::Base(_)) { "the base's" } else { "an earlier" };
    let message = format!("This replaces {whose} group `{}`, with everything that it spawns", group.id());
    let help = format!("To add to it, write `\"copy-from\": \"{}\"`, and put the entries under `extend`.", group.id());
    subject.say(RawFinding::warning(LINT.code, "/id", message).help(help));
}
