use super::loaded_item::{first_defined, usual_round};
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::Relation;
use crate::{Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "cannot-cycle",
    why: "A self-loading gun uses the recoil of each shot to load the next round, which is called cycling. It cycles \
          only if the ammo's `recoil` is at least the gun's `min_cycle_recoil`, so if no ammo is strong enough, the \
          gun jams on every shot. If some ammo is strong enough but the default ammo is not, this is only a note. \
          Lower `min_cycle_recoil`, or raise the ammo's `recoil`.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "min_cycle_recoil": 9000 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "min_cycle_recoil": 400 }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Behaviour(check)],
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| gun.min_cycle_recoil > 0.0 && subject.knows_all_ids) else { return };
    let rounds = gun.ammo_types.iter().flat_map(|kind| subject.related(Relation::RoundsOfType, kind));
    let recoils = rounds.filter_map(|round| Some((round.id(), round.item().ammo.as_ref()?.recoil)));
    let Some((id, recoil)) = recoils.max_by(|left, right| left.1.total_cmp(&right.1)) else { return };
    let Some(place) = subject.blame(&["min_cycle_recoil", "ammo", "gun_data"]) else { return };
    let needed = gun.min_cycle_recoil;
    let help = |recoil: f64| format!("Lower `min_cycle_recoil` to {recoil} or less, or to 0 for a manual action.");
    if recoil < needed {
        let message = format!(
            "No ammo has enough recoil to cycle this gun: it needs {needed}, and the strongest ammo, `{id}`, has \
                 {recoil}"
        );
        subject.say(RawFinding::warning(LINT.code, place, message).help(help(recoil)));
        return;
    }
    let ammo_types: Vec<_> = gun.ammo_types.iter().map(String::as_str).collect();
    let usual = first_defined(subject, &ammo_types).and_then(|ammo_type| usual_round(subject, ammo_type));
    let usual = usual.and_then(|round| Some((round.id(), round.record.item().ammo.as_ref()?.recoil)));
    if let Some((id, recoil)) = usual.filter(|(_, recoil)| *recoil < needed) {
        let message = format!(
            "The default ammo, `{id}`, does not cycle this gun: its recoil is {recoil}, and the gun needs {needed}"
        );
        subject.say(RawFinding::new(Severity::Note, LINT.code, place, message).help(help(recoil)));
    }
}
