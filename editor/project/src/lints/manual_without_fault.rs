use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "manual-without-fault",
    why: "A manual action, such as a bolt or a pump, is simulated as a fault that the gun gets after every shot and \
          that the wielder then mends. If `cycle_fail_fault` names none, the test range uses a built-in fault, whose \
          name, skill and one-handed cost may not be what you want. Set `cycle_fail_fault` to a fault that has the \
          flag `TRY_MEND_ON_FIRE`.",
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
        let finding = RawFinding::warning(
            LINT.code,
            place,
            "This gun has a manual action, but no `cycle_fail_fault` to say what must be worked after each shot",
        );
        subject.say(finding.help("Name a fault that has the `TRY_MEND_ON_FIRE` flag."));
    }
}
