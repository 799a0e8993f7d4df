use super::{Check, Lint, Subject};
use crate::excerpt::SPENT_CASE;
use crate::finding::RawFinding;
use crate::{Kind, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "impossible-fault",
    why: "Some faults belong to one kind of action. A gun that is worked by hand cannot fail to cycle as a \
          self-loading gun does, and a gun that is neither never gets a cycle fault. Such a fault is usually \
          inherited from a parent with a different action. Remove the fault from this gun, copy from a parent with \
          the same action, or set `min_cycle_recoil` if the gun is meant to load itself.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 0 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 300 }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check)],
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| gun.min_cycle_recoil <= 0.0) else { return };
    let is_manual = subject.record.item().is_manual();
    let (key, fault, why) = match &gun.cycle_fault {
        Some(fault) if !is_manual => (
            "cycle_fail_fault",
            fault.as_str(),
            "cannot get it, because the gun neither loads itself nor is worked by hand",
        ),
        None if has_stopped_loading_itself(subject) => match gun.faults.iter().find(|id| is_jam(subject, id)) {
            Some(jam) => ("faults", jam.as_str(), "cannot get it, because the gun does not load itself"),
            None => return,
        },
        None if is_manual && gun.faults.iter().any(|fault| fault == SPENT_CASE) => {
            ("faults", SPENT_CASE, "cannot get it, because the gun is worked by hand")
        }
        _ => return,
    };
    let source =
        subject.record.origin(key).map(|origin| origin.from).filter(|from| from.serial != subject.record.serial);
    if let Some((source, place)) = source.zip(subject.blame(&["min_cycle_recoil", "manual_action_cost", "flags"])) {
        let message = format!("This gun inherits the fault `{fault}` from `{}`, but {why}", source.id());
        subject.say(RawFinding::new(Severity::Note, LINT.code, place, message));
    }
}

/// The `fault_type` of the stoppages that only a self-loader has.
const JAM_TYPE: &str = "gun_mechanical_simple";

fn has_stopped_loading_itself(subject: &Subject<'_>) -> bool {
    let parent = subject.record.parent.as_ref().and_then(|parent| parent.item().gun.as_ref());
    parent.is_some_and(|gun| gun.min_cycle_recoil > 0.0)
}

fn is_jam(subject: &Subject<'_>, id: &str) -> bool {
    let fault_type = subject.get(Kind::Fault, id).and_then(|fault| fault.origin_of_any("fault_type"));
    id == SPENT_CASE || fault_type.is_some_and(|origin| origin.value == JAM_TYPE)
}
