use proofhouse_rules::{Affix, PayloadKind};

use super::{Check, Lint, Subject};
use crate::Kind;
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "damage-only-affix",
    why: "An affix should change what the wielder does. One that always adds damage, and nothing else, is just a \
          bigger number. A condition on movement, tags or states makes it a decision.",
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
        let help =
            "Give it an effect that moves, marks, repeats or refills, or a condition that the wielder can play for.";
        subject.say(RawFinding::warning(LINT.code, place, "This affix only raises damage").help(help));
    }
}
