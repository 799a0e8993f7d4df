use super::{Check, Lint, Subject};
use crate::Severity;
use crate::excerpt::SPENT_CASE;
use crate::finding::Remark;

pub(super) const LINT: Lint = Lint {
    code: "impossible-fault",
    why: "A gun that is worked by hand cannot fail to cycle as a self-loader does, and one that does neither never \
          gets a cycle fault. Such a fault usually comes from a parent with another action.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 0 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 300 }"#,
    check: Check::Behaviour(check),
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| gun.min_cycle_recoil <= 0.0) else { return };
    let is_manual =
        gun.manual_action_moves.is_some() || gun.manual_template || subject.record.item().has_flag("PUMP_ACTION");
    let (key, fault, why) = match &gun.cycle_fault {
        Some(fault) if !is_manual => ("cycle_fail_fault", fault.as_str(), "neither loads itself nor is worked by hand"),
        None if is_manual && gun.faults.iter().any(|fault| fault == SPENT_CASE) => {
            ("faults", SPENT_CASE, "is worked by hand")
        }
        _ => return,
    };
    let source =
        subject.record.origin(key).map(|origin| origin.from).filter(|from| from.serial != subject.record.serial);
    if let Some((source, place)) = source.zip(subject.blame(&["min_cycle_recoil", "manual_action_cost", "flags"])) {
        let message = format!("This gun inherits the fault `{fault}` from `{}`, but {why}", source.id());
        subject.say(Remark::new(Severity::Note, LINT.code, place, message));
    }
}
