use proofhouse_rules::{Affix, PayloadKind};

use super::{Check, Lint, Subject};
use crate::Kind;
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "damage-only-affix",
    why: "An affix is an extra rule on a weapon, and it should change how the wielder plays. One that only adds \
          damage, whatever the wielder does, is just a bigger number. Add an entry to `conditions` that depends on \
          movement, tags or states, or give the affix an effect other than damage.",
    bad: r#"{ "type": "affix", "id": "keen", "name": "Keen", "on": "fire",
  "effects": [ { "kind": "boost", "share": 1.2 } ] }"#,
    good: r#"{ "type": "affix", "id": "keen", "name": "Keen", "on": "fire",
  "conditions": [ { "kind": "wielder_moved" } ],
  "effects": [ { "kind": "boost", "share": 1.2 } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check)],
};

fn check(subject: &mut Subject<'_>) {
    if subject.record.kind != Kind::Affix {
        return;
    }
    let affix: Affix = subject.record.definition();
    let only_hurts = !affix.effects.is_empty()
        && affix.effects.iter().all(|effect| matches!(effect.kind, PayloadKind::Hit | PayloadKind::Boost));
    let asks_nothing = affix.conditions.iter().all(|proviso| proviso.kind == proofhouse_rules::ProvisoKind::Chance);
    if only_hurts
        && asks_nothing
        && let Some(place) = subject.blame(&["effects", "conditions"])
    {
        let help = "Give it an effect that moves, marks, repeats or refills, or a condition that the wielder can work \
             towards.";
        subject.say(RawFinding::warning(LINT.code, place, "This affix only raises damage").help(help));
    }
}
