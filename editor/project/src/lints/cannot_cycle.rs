use super::{Check, Lint, Subject};
use crate::finding::Remark;
use crate::resolve::Relation;

pub(super) const LINT: Lint = Lint {
    code: "cannot-cycle",
    why: "A self-loader cycles only on a round whose recoil reaches `min_cycle_recoil`. If no round does, it jams on \
          every shot.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 9000 }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "min_cycle_recoil": 400 }"#,
    check: Check::Behaviour(check),
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| gun.min_cycle_recoil > 0.0 && subject.knows_all_ids) else { return };
    let rounds = gun.ammo_types.iter().flat_map(|kind| subject.related(Relation::RoundsOfType, kind));
    let recoils = rounds.filter_map(|round| Some((round.id(), round.item().ammo.as_ref()?.recoil)));
    let Some((id, recoil)) = recoils.max_by(|one, other| one.1.total_cmp(&other.1)) else { return };
    if let Some(place) =
        subject.blame(&["min_cycle_recoil", "ammo", "gun_data"]).filter(|_| recoil < gun.min_cycle_recoil)
    {
        let message = format!(
            "No round cycles this gun: it needs a recoil of {}, and the strongest, `{id}`, has {recoil}",
            gun.min_cycle_recoil
        );
        subject.say(
            Remark::warning(LINT.code, place, message)
                .help(format!("Lower `min_cycle_recoil` to {recoil} or less, or to 0 for a manual action.")),
        );
    }
}
