use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "manual-without-fault",
    why: "A manual action works by leaving its cycle fault after every shot. With none named, the range makes one \
          up, so its name, its skill and its one-hand cost are not the ones that you meant.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "name": "my rifle",
  "skill": "rifle", "manual_action_cost": 60 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "name": "my rifle",
  "skill": "rifle", "manual_action_cost": 60, "cycle_fail_fault": "bolt_open" }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check)],
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun() else { return };
    // An action that is manual only by derivation (rule A7) is meant to have the built-in fault.
    let lacks_fault = gun.manual_action_moves.is_some() && gun.cycle_fault.is_none();
    if lacks_fault
        && subject.record.item().is_manual()
        && let Some(place) = subject.blame(&["manual_action_cost", "min_cycle_recoil"])
    {
        let finding =
            RawFinding::warning(LINT.code, place, "This manual action has no `cycle_fail_fault` to leave after a shot");
        subject.say(finding.help("Name a fault that has the `TRY_MEND_ON_FIRE` flag."));
    }
}
