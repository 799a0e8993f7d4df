use super::{Check, Lint, Subject};
use crate::define;
use crate::finding::{Remark, listed};
use crate::resolve::Relation;

pub(super) const LINT: Lint = Lint {
    code: "cannot-load",
    why: "A gun that takes ammunition needs a magazine well with a magazine, or a fixed magazine for its own type, \
          and a round of that type must exist.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "pocket_data": [  ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "pistol_calibre": 7 } } ] }"#,
    check: Check::Behaviour(check),
};

fn check(subject: &mut Subject<'_>) {
    let item = subject.record.item();
    let Some(gun) = subject.gun().filter(|gun| !gun.ammo_types.is_empty() && gun.rounds_per_shot > 0) else { return };
    let Some(place) = subject.blame(&["pocket_data", "ammo", "gun_data"]).filter(|_| subject.knows_all_ids) else {
        return;
    };
    let held: Vec<_> = item
        .magazine
        .iter()
        .flat_map(|room| &room.capacities)
        .filter(|(_, rounds)| *rounds > 0)
        .map(|(kind, _)| kind)
        .collect();
    let has_magazine = !gun.magazines.is_empty()
        || !define::magazines_of(subject.record, |flag| subject.related(Relation::MagazinesWithFlag, flag)).is_empty();
    // These draw each shot from somewhere else.
    let is_fed = ["RELOAD_AND_SHOOT", "USE_UPS", "NO_RELOAD"].iter().any(|flag| item.has_flag(flag));
    let has_round =
        |kind: &String| !subject.related(Relation::RoundsOfType, kind).is_empty() || subject.may_exist(kind);
    let cause = if is_fed {
        return;
    } else if !has_magazine && held.is_empty() {
        "it has neither a magazine well nor a fixed magazine in `pocket_data`".into()
    } else if !has_magazine && !held.iter().any(|kind| gun.ammo_types.contains(kind)) {
        format!("its fixed magazine holds {}, but it fires {}", listed(&held), listed(&gun.ammo_types))
    } else if !gun.ammo_types.iter().any(has_round) {
        format!("no round has the type {}", listed(&gun.ammo_types))
    } else {
        return;
    };
    subject.say(Remark::warning(LINT.code, place, format!("This gun cannot be loaded: {cause}")));
}
