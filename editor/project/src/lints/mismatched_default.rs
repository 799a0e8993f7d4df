use super::{Check, Lint, Subject};
use crate::finding::{Remark, listed};
use crate::{Kind, Role, Severity};

pub(super) const LINT: Lint = Lint {
    code: "mismatched-default",
    why: "The usual round of a magazine or an ammunition type must be of that type, or nothing can be loaded with it. \
          A default mod needs a slot to go back into.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "default_mods": [ "forward_grip" ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "default_mods": [ "reflex_sight" ] }"#,
    check: Check::Behaviour(check),
};

fn check(subject: &mut Subject<'_>) {
    match subject.record.kind {
        Kind::AmmoType => round(subject, "default", &[subject.record.id()]),
        Kind::Item if subject.record.has_role(Role::Magazine) && !subject.record.record.is_template => {
            let held: Vec<_> = subject
                .record
                .item()
                .magazine
                .iter()
                .flat_map(|room| &room.capacities)
                .map(|(kind, _)| kind.as_str())
                .collect();
            round(subject, "default_ammo", &held);
        }
        _ => mods(subject),
    }
}

fn round(subject: &Subject<'_>, key: &str, types: &[&str]) {
    let round =
        subject.record.get(key).and_then(|id| subject.get(Kind::Item, id.as_str()?)).filter(|round| round.is_complete);
    let Some((round, ammo)) = round.and_then(|round| Some((round, round.item().ammo.as_ref()?))) else { return };
    if let Some(place) =
        subject.blame(&[key, "pocket_data"]).filter(|_| !types.is_empty() && !types.contains(&ammo.ammo_type.as_str()))
    {
        let message =
            format!("The usual round, `{}`, has the type `{}` and not {}", round.id(), ammo.ammo_type, listed(types));
        subject.say(Remark::warning(LINT.code, place, message));
    }
}

fn mods(subject: &Subject<'_>) {
    let (Some(gun), Some(place)) =
        (subject.gun(), subject.blame(&["default_mods", "built_in_mods", "valid_mod_locations"]))
    else {
        return;
    };
    let own: Vec<_> = gun
        .built_in_mods
        .iter()
        .chain(&gun.default_mods)
        .filter_map(|id| subject.get(Kind::Item, id))
        .filter(|own| own.is_complete)
        .collect();
    let added = own.iter().flat_map(|fitted| &fitted.item().gun_mod).flat_map(|fitted| &fitted.adds_slots);
    let slots: Vec<_> =
        gun.mod_slots.iter().chain(added).filter(|(_, count)| *count > 0).map(|(slot, _)| slot).collect();
    for fitted in own {
        let (severity, message) = match &fitted.item().gun_mod {
            None => (Severity::Warning, format!("`{}` is not a gun mod", fitted.id())),
            // A mod that never comes off needs no slot to go back into.
            Some(_) if gun.built_in_mods.contains(&fitted.item().id) || fitted.item().has_flag("IRREMOVABLE") => {
                continue;
            }
            Some(gun_mod) if slots.contains(&&gun_mod.location) => continue,
            Some(gun_mod) => (
                Severity::Note,
                format!(
                    "This gun has no `{}` slot, so `{}` cannot go back on once it is taken off",
                    gun_mod.location,
                    fitted.id()
                ),
            ),
        };
        subject.say(Remark::new(severity, LINT.code, &place, message));
    }
}
