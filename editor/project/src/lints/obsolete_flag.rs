use std::collections::BTreeSet;

use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::target::LateCheck;
use crate::{Kind, Target, define};

pub(super) const LINT: Lint = Lint {
    code: "obsolete-flag",
    why: "Some flags have been replaced by fields: for example, `STAB` is now `stab` damage under `melee_damage`. \
          From 0.H on, the game reports an error for these flags, and for a light flag with a strength of 0. Remove \
          the flag, and use the field that the finding suggests.",
    bad: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock",
  "flags": [ "STAB" ], "melee_damage": { "cut": 9 } }"#,
    good: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock",
  "melee_damage": { "stab": 9 } }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

fn check(subject: &mut Subject<'_>) {
    if !subject.checks(LateCheck::ObsoleteFlags) {
        return;
    }
    let item = LoadedItem::of(subject);
    let flags: BTreeSet<_> = words(item.record.get("flags")).collect();
    for flag in flags {
        let help = match flag {
            "STAB" => "Give `stab` damage under `melee_damage`.",
            "WAIST" if item.is("ARMOR") => "Use the flag `BELTED`, with `torso_waist` under `specifically_covers`.",
            _ if define::light_of_flag(flag) == Some(0.0) => "Leave it out, or give the light a strength above 0.",
            _ => continue,
        };
        subject.complain(
            LINT.code,
            &["flags"],
            "",
            format!("{} reports an error for the flag `{flag}`", subject.target),
            help,
        );
    }
}
