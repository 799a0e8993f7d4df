use super::loaded_item::{LoadedItem, usual_round, words};
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::{Kind, Target, each};

pub(super) const LINT: Lint = Lint {
    code: "mismatched-magazine",
    why: "A gun lists the magazines that fit it, and each magazine holds certain ammo types. A magazine that holds \
          none of the gun's ammo types can be inserted, but the gun cannot fire from it. The game reports an error if \
          that leaves the gun with no magazine for its default ammo, or if a gun mod adapts a gun to such a magazine. \
          List a magazine of the right ammo type, or correct the type on the gun or the magazine.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "stanag30" ] } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "glockmag" ] } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check_adaptor), Check::Behaviour(check)],
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| !gun.ammo_types.is_empty()) else { return };
    let Some(place) = subject.blame(&["pocket_data", "magazines", "ammo"]) else { return };
    let fitted_mods = gun.built_in_mods.iter().chain(&gun.default_mods).filter_map(|id| subject.get(Kind::Item, id));
    let conversions =
        fitted_mods.filter_map(|fitted| fitted.item().gun_mod.as_ref()).flat_map(|fitted| &fitted.ammo_types);
    let fired: Vec<_> = gun.ammo_types.iter().chain(conversions).collect();
    for magazine in
        gun.magazines.iter().filter_map(|id| subject.get(Kind::Item, id)).filter(|magazine| magazine.is_complete)
    {
        let held: Vec<_> =
            magazine.item().magazine.iter().flat_map(|room| &room.capacities).map(|(kind, _)| kind).collect();
        if (LoadedItem { record: magazine }).feed().is_some_and(|feed| super::cannot_load::is_migrated(subject, feed)) {
            continue;
        }
        if !held.iter().any(|kind| fired.contains(kind)) {
            let holds = if held.is_empty() { "no ammo".into() } else { listed(&held) };
            let message =
                format!("The magazine `{}` holds {holds}, but the gun fires {}", magazine.id(), listed(&fired));
            subject.say(RawFinding::warning(LINT.code, &place, message));
        } else if gun.magazines.first().is_some_and(|usual| usual == magazine.id()) {
            let filling = filling_of(subject, LoadedItem { record: magazine });
            let is_fired = |round: &LoadedItem<'_>| {
                round.ammo_types("AMMO").iter().any(|ammo_type| fired.iter().any(|kind| kind == ammo_type))
            };
            if let Some(round) = filling.filter(|round| !is_fired(round)) {
                let message = format!(
                    "This gun's magazine, `{}`, comes filled with `{}`, which the gun cannot fire",
                    magazine.id(),
                    round.id()
                );
                subject.say(RawFinding::warning(LINT.code, &place, message));
            }
        }
    }
}

/// The round that a magazine spawns with, where its fields leave no doubt.
fn filling_of<'a>(subject: &Subject<'a>, magazine: LoadedItem<'a>) -> Option<LoadedItem<'a>> {
    match (magazine.field("MAGAZINE", "default_ammo"), &magazine.ammo_types("MAGAZINE")[..]) {
        (Some(id), _) => LoadedItem::find(subject, id.as_str()?),
        (None, [only]) => usual_round(subject, only),
        (None, _) => None,
    }
}

fn check_adaptor(subject: &mut Subject<'_>) {
    let adaptations = LoadedItem::of(subject).field("TOOLMOD", "magazine_adaptor").map(each).unwrap_or_default();
    for (index, adaptation) in adaptations.iter().enumerate() {
        let Some(ammo_type) = adaptation[0].as_str() else { continue };
        let mut magazines = words(adaptation.get(1)).filter_map(|id| LoadedItem::find(subject, id));
        if let Some(magazine) = magazines.find(|magazine| !magazine.ammo_types("MAGAZINE").contains(&ammo_type)) {
            let message = format!("`{}` is not a magazine for `{ammo_type}`", magazine.id());
            subject.complain(LINT.code, &["magazine_adaptor", "gunmod_data"], &format!("/{index}"), message, "");
        }
    }
}
