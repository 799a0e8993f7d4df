use super::{Check, Lint, Subject};
use crate::Kind;
use crate::finding::{Remark, listed};

pub(super) const LINT: Lint = Lint {
    code: "mismatched-magazine",
    why: "A magazine that holds none of the ammunition types of a gun goes in, and then cannot feed it.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "rifle_magazine" ] } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "smg_magazine" ] } ] }"#,
    check: Check::Behaviour(check),
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| !gun.ammo_types.is_empty()) else { return };
    let Some(place) = subject.blame(&["pocket_data", "magazines", "ammo"]) else { return };
    let own_mods = gun.built_in_mods.iter().chain(&gun.default_mods).filter_map(|id| subject.get(Kind::Item, id));
    let conversions =
        own_mods.filter_map(|fitted| fitted.item().gun_mod.as_ref()).flat_map(|fitted| &fitted.ammo_types);
    let fired: Vec<_> = gun.ammo_types.iter().chain(conversions).collect();
    for magazine in
        gun.magazines.iter().filter_map(|id| subject.get(Kind::Item, id)).filter(|magazine| magazine.is_complete)
    {
        let held: Vec<_> =
            magazine.item().magazine.iter().flat_map(|room| &room.capacities).map(|(kind, _)| kind).collect();
        if !held.iter().any(|kind| fired.contains(kind)) {
            let holds = if held.is_empty() { "no rounds".into() } else { listed(&held) };
            let message =
                format!("The magazine `{}` holds {holds}, but the gun fires {}", magazine.id(), listed(&fired));
            subject.say(Remark::warning(LINT.code, &place, message));
        }
    }
}
