use proofhouse_rules::{Fault, FaultCause, FaultSource, Item};

use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::Relation;
use crate::{Kind, Target, define};

pub(super) const LINT: Lint = Lint {
    code: "idle-fault",
    why: "An item's `faults` list the faults that it can get, and `arises` says what causes each. Only guns cycle, \
          jam and foul, and a fault with no multiplier does nothing but stop a gun, so on any other item such a fault \
          has no effect. Set `arises` to `wear`, and give the fault a multiplier that matters to the item. In the \
          same way, the flag `SKILL_SPEEDUP` uses the first skill of a mending method, so give each method a skill.",
    bad: r#"{ "type": "ITEM", "id": "mine", "copy-from": "bastard_sword",
  "faults": [ { "fault": "chipped_edge", "arises": "jamming" } ] }"#,
    good: r#"{ "type": "ITEM", "id": "mine", "copy-from": "bastard_sword",
  "faults": [ { "fault": "chipped_edge", "arises": "wear" } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check_item), Check::Behaviour(check_speedup)],
};

fn fault(subject: &Subject<'_>, id: &str) -> Option<Fault> {
    Some(define::fault(subject.get_complete(Kind::Fault, id)?, subject.related(Relation::FixesOfFault, id)))
}

fn check_item(subject: &mut Subject<'_>) {
    if subject.record.kind != Kind::Item || subject.record.get("faults").is_none() {
        return;
    }
    let item = subject.record.item();
    for source in &item.fault_sources {
        if let Some(fault) = fault(subject, &source.fault)
            && let Some(why) = why_idle(item, source, &fault)
            && let Some(place) = subject.blame(&["faults"])
        {
            subject.say(RawFinding::warning(LINT.code, place, format!("The fault `{}` {why}", fault.id)));
        }
    }
}

fn why_idle(item: &Item, source: &FaultSource, fault: &Fault) -> Option<String> {
    if item.gun.is_some() {
        return None;
    }
    if source.arises != FaultCause::Wear {
        return Some(format!(
            "is caused by {}, which only happens to guns; set `arises` to `wear`",
            source.arises.name()
        ));
    }
    let Some(degradation) = &fault.degradation else {
        return Some("has no multiplier, so it has no effect on an item that is not a gun".into());
    };
    let changes_blows = degradation.damage != 1.0 || degradation.action_time != 1.0;
    let changes_protection = degradation.protection != 1.0 && item.armor.is_some();
    (!changes_blows && !changes_protection)
        .then(|| "changes nothing that this item does; give it a multiplier that applies to this item".into())
}

fn check_speedup(subject: &mut Subject<'_>) {
    let Some(fault) = (subject.record.kind == Kind::Fault).then(|| fault(subject, subject.record.id())).flatten()
    else {
        return;
    };
    if let Some(method) = fault.methods.iter().find(|method| fault.skill_speedup && method.skills.is_empty())
        && let Some(place) = subject.blame(&["flags", "mending_methods"])
    {
        let message =
            format!("`SKILL_SPEEDUP` needs a skill, and the method \u{201c}{}\u{201d} names none", method.name);
        subject.say(
            RawFinding::warning(LINT.code, place, message)
                .help("Give the method a skill, at level 0 if anyone may mend it."),
        );
    }
}
