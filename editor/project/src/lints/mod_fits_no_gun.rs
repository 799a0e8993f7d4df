use proofhouse_rules::{Gun, GunMod};

use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::Relation;
use crate::{Kind, Role, Target, suggest};

pub(super) const LINT: Lint = Lint {
    code: "mod-fits-no-gun",
    why: "A gun mod fits a gun if its `mod_targets` name that gun or its skill, and the gun has a slot for the mod's \
          `location`. The gun can have the slot itself, or get it from another mod. If no gun meets both conditions, \
          players can never attach the mod, and the game does not report it. Change `location` or `mod_targets`, or \
          add the slot to a gun's `valid_mod_locations`.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUNMOD" ], "id": "mine", "copy-from": "suppressor",
  "location": "stock", "mod_targets": [ "glock_19" ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUNMOD" ], "id": "mine", "copy-from": "suppressor",
  "location": "rail", "mod_targets": [ "glock_19" ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Behaviour(check)],
};

/// A mount may sit on a mount, but a longer chain than this is not followed.
const MOST_MOUNTS: usize = 3;

/// A slot, and the targets of the mod that goes into it.
type Step<'a> = (&'a str, &'a [String]);

fn check(subject: &mut Subject<'_>) {
    if !subject.record.has_role(Role::GunMod) {
        return;
    }
    let item = subject.record.item();
    let is_fitted_by_hand = !subject.record.record.is_template && !item.has_flag("IRREMOVABLE");
    if !is_fitted_by_hand || !subject.knows_all_ids || subject.target == Target::Native {
        return;
    }
    let Some(gun_mod) = &item.gun_mod else { return };
    // Targets that name nothing have their own finding.
    let is_known = |id: &String| subject.has_id(Kind::Item, id) || subject.has_id(Kind::Skill, id);
    let Some(place) = subject.blame(&["location", "mod_targets", "gunmod_data"]) else { return };
    if !gun_mod.targets.iter().any(is_known) || has_taker(subject, &gun_mod.location, &[gun_mod], &mut Vec::new()) {
        return;
    }
    let slot = &gun_mod.location;
    let finding = RawFinding::warning(
        LINT.code,
        place,
        format!("This mod fits no gun: none of the guns that it is made for has a `{slot}` slot"),
    );
    let other_slots = subject.related_ids(Relation::ItemsWithSlot).filter(|known_slot| known_slot != slot);
    subject.say(match suggest::closest(slot, other_slots) {
        Some(meant) => finding.help(format!("Did you mean the slot `{meant}`?")),
        None => finding.help("Add the slot to a gun's `valid_mod_locations`, or choose another `location`."),
    });
}

/// Whether a gun has the slot, itself or through mounts, and is a target of every mod in the chain.
/// Mounts that are alike are tried once, since trying every order of them would take very long.
fn has_taker<'a>(subject: &Subject<'a>, slot: &'a str, chain: &[&'a GunMod], tried: &mut Vec<Step<'a>>) -> bool {
    let step = (slot, chain.last().map_or(&[][..], |gun_mod| &gun_mod.targets));
    if tried.contains(&step) {
        return false;
    }
    tried.push(step);
    subject.related(Relation::ItemsWithSlot, slot).iter().any(|holder| {
        let item = holder.item();
        let has_slot = |gun: &&Gun| gun.mod_slots.iter().any(|(gun_slot, _)| gun_slot == slot);
        if let Some(gun) = item.gun.as_ref().filter(has_slot) {
            return chain.iter().all(|gun_mod| is_target(gun_mod, &item.id, gun));
        }
        // A gun may come with a mount for which it has no slot.
        let may_come_with_it = |target: &String| {
            let gun = subject.get(Kind::Item, target).and_then(|record| record.item().gun.as_ref());
            gun.is_none_or(|gun| gun.built_in_mods.contains(&item.id) || gun.default_mods.contains(&item.id))
        };
        item.gun_mod.as_ref().is_some_and(|mount| {
            item.has_flag("IRREMOVABLE") && chain.iter().all(|gun_mod| gun_mod.targets.iter().any(may_come_with_it))
                || chain.len() <= MOST_MOUNTS && has_taker(subject, &mount.location, &[chain, &[mount]].concat(), tried)
        })
    })
}

fn is_target(gun_mod: &GunMod, gun_id: &str, gun: &Gun) -> bool {
    let is_bow = |target: &str| {
        matches!(target, "bow" | "crossbow") && matches!(gun.skill.as_str(), "archery" | "rifle" | "pistol")
    };
    gun_mod.targets.iter().any(|target| target == gun_id || *target == gun.skill || is_bow(target))
}
