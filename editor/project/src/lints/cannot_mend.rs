use std::collections::BTreeMap;

use proofhouse_rules::Fault;

use super::loaded_item::words;
use super::{Check, Lint, Subject};
use crate::Target;
use crate::finding::{RawFinding, listed};
use crate::resolve::Relation;
use crate::{Kind, Severity, define};

pub(super) const LINT: Lint = Lint {
    code: "cannot-mend",
    why: "A fault is something wrong with an item, such as a jam, and mending removes it. If a gun's cycle fault \
          (`cycle_fail_fault`) has no way to be mended, or mending only ever leads to more faults, the gun never \
          fires again. In content for the game, a fault that nothing mends is a note. Give the fault \
          `mending_methods` or a `fault_fix`, and make sure that at least one of them leaves no fault behind.",
    bad: r#"{ "type": "fault", "id": "stuck", "name": "Stuck",
  "mending_methods": [ { "id": "free", "name": "Free it", "time": "2 s", "turns_into": "stuck" } ] }"#,
    good: r#"{ "type": "fault", "id": "stuck", "name": "Stuck",
  "mending_methods": [ { "id": "free", "name": "Free it", "time": "2 s" } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check), Check::Behaviour(check_fix), Check::AfterLoading(Kind::Fault, check_has_fix)],
};

fn check(subject: &mut Subject<'_>) {
    let cycle_fault = subject.gun().and_then(|gun| fault(subject, gun.cycle_fault.as_deref()?));
    if let Some(fault) = cycle_fault
        && fault.methods.is_empty()
        && let Some(place) = subject.blame(&["cycle_fail_fault"])
    {
        let message =
            format!("The cycle fault `{}` has no mending method, so a gun that gets it never fires again", fault.id);
        subject.say(
            RawFinding::warning(LINT.code, place, message).help("Give the fault `mending_methods`, or a `fault_fix`."),
        );
    }
    if subject.record.kind == Kind::Fault {
        let endless = endless_faults(subject);
        if endless.iter().any(|id| id == subject.record.id())
            && let Some(place) = subject.blame(&["mending_methods"])
        {
            subject.say(RawFinding::warning(
                LINT.code,
                place,
                format!(
                    "Mending never ends: it only ever leads to {}; add a method that leaves no fault behind",
                    listed(&endless)
                ),
            ));
        }
    }
}

fn fault(subject: &Subject<'_>, id: &str) -> Option<Fault> {
    let record = subject.get(Kind::Fault, id).filter(|record| record.is_complete)?;
    Some(define::fault(record, subject.related(Relation::FixesOfFault, id)))
}

/// Of the faults that mending this one can lead to, those from which every method leads to another.
fn endless_faults(subject: &Subject<'_>) -> Vec<String> {
    let mut reached = BTreeMap::new();
    let mut pending = vec![subject.record.id().to_owned()];
    while let Some(id) = pending.pop() {
        if let Some(fault) = fault(subject, &id).filter(|fault| !fault.methods.is_empty() && !reached.contains_key(&id))
        {
            pending.extend(fault.methods.iter().flat_map(|method| method.turns_into.clone()));
            reached.insert(id, fault);
        }
    }
    loop {
        let ends = |fault: &Fault| {
            fault.methods.iter().any(|method| method.turns_into.iter().all(|next| !reached.contains_key(next)))
        };
        match reached.values().find(|fault| ends(fault)).map(|fault| fault.id.clone()) {
            Some(id) => reached.remove(&id),
            None => return reached.into_keys().collect(),
        };
    }
}

fn check_fix(subject: &mut Subject<'_>) {
    let fix = subject.record;
    if fix.kind != Kind::FaultFix {
        return;
    }
    let is_removed = |id: &&str| words(fix.get("faults_removed")).any(|removed| removed == *id);
    let added_back: Vec<_> = words(fix.get("faults_added")).filter(is_removed).collect();
    if !added_back.is_empty()
        && let Some(place) = subject.blame(&["faults_added", "faults_removed"])
    {
        let message = format!(
            "This fix removes the fault {}, and adds it back; take it out of `faults_added`",
            listed(&added_back)
        );
        subject.say(RawFinding::warning(LINT.code, place, message));
    }
}

fn check_has_fix(subject: &mut Subject<'_>) {
    let id = subject.record.id();
    if subject.knows_all_ids && fault(subject, id).is_some_and(|fault| fault.methods.is_empty()) {
        let has_fixes = subject.loader().members(Kind::FaultFix.type_name()).is_some();
        let help =
            if has_fixes { "Name it under `faults_removed` in a `fault_fix`." } else { "Give it `mending_methods`." };
        let finding = RawFinding::new(
            Severity::Note,
            LINT.code,
            "/id",
            "Nothing mends this fault, so an item that gets it keeps it forever",
        );
        subject.say(finding.help(help));
    }
}
