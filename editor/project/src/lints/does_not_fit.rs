use serde_json::Value;

use super::loaded_item::{LoadedItem, words};
use super::pocket::container_refusal;
use super::spawn::{Spawn, spawns};
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::target::LateCheck;
use crate::{Kind, Target, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "does-not-fit",
    why: "Some items are meant to go inside others: an item in its `container`, a gun's first magazine in its \
          magazine well, and what an item group spawns in the container that it names. The game tries each of these, \
          and reports an error if the item is too large, too heavy or too long. Raise the pocket's limits, make the \
          item smaller, or choose another container.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "glockmag" ],
    "max_contains_volume": "10 ml" } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE_WELL", "item_restriction": [ "glockmag" ],
    "max_contains_volume": "500 ml" } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::AfterLoading(Kind::Item, check_container),
        Check::AfterLoading(Kind::Item, check_well),
        Check::AfterLoading(Kind::ItemGroup, check_group),
    ],
};

const SIZE_KEYS: [&str; 6] = ["container", "volume", "weight", "longest_side", "phase", "stack_size"];

/// What to say if the item cannot go into the container with this id.
fn misfit(subject: &Subject<'_>, item: LoadedItem<'_>, container_id: &Value) -> Option<String> {
    let container = LoadedItem::find(subject, container_id.get("item").unwrap_or(container_id).as_str()?)?;
    // In place of a migrated item, the game tries what it has become.
    if [item, container].iter().any(|tried| subject.replacement_of(tried.id()).is_some()) {
        return None;
    }
    let cause = container_refusal(subject, container, item)?;
    Some(format!("`{}` does not fit in `{}`: {cause}", item.id(), container.id()))
}

fn check_container(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    if let Some(message) = item.value("container").and_then(|container| misfit(subject, item, container)) {
        subject.complain(LINT.code, &SIZE_KEYS, "", message, "");
    }
}

/// The game only tries the magazine that the gun comes with. Any other that does not fit is found by players.
fn check_well(subject: &mut Subject<'_>) {
    let gun = LoadedItem::of(subject);
    if !gun.is("GUN") {
        return;
    }
    let Some(well) = gun.feed().filter(|feed| feed.kind() == "MAGAZINE_WELL") else { return };
    let tried = super::cannot_load::magazine_tried(subject, gun, well);
    let others = words(well.value.get("item_restriction")).filter(|id| Some(*id) != tried);
    for magazine in tried.into_iter().chain(others).filter_map(|id| LoadedItem::find(subject, id)) {
        let Some(cause) = well.refusal(subject, magazine) else { continue };
        let message = format!("The magazine `{}` does not fit in this gun: {cause}", magazine.id());
        if tried == Some(magazine.id()) {
            subject.complain(LINT.code, &["pocket_data"], &well.place(""), message, "");
        } else if let Some(place) = subject.blame(&["pocket_data"]) {
            subject.say(RawFinding::warning(LINT.code, place, message));
        }
    }
}

fn check_group(subject: &mut Subject<'_>) {
    let spawned =
        |entry: &Value| LoadedItem::find(subject, entry.get("item").or(entry.get(0)).unwrap_or(entry).as_str()?);
    let checks_own_container = subject.checks(LateCheck::GroupContainer);
    let spawns = spawns(subject.value);
    for spawn in &spawns {
        let keys = ["container-item", "entry-wrapper"].into_iter().filter(|key| spawn.entry.get(key).is_some());
        for key in keys.filter(|key| *key == "container-item" || checks_own_container) {
            if let Some(message) = spawned(spawn.entry).and_then(|item| misfit(subject, item, &spawn.entry[key])) {
                subject.say(RawFinding::error(LINT.code, pointer::join(&spawn.place, key), message));
            }
        }
    }
    if !checks_own_container {
        return;
    }
    for spawn in &spawns {
        check_contents(subject, spawn);
    }
    // Of a distribution the game tries entries at random, so only a collection is sure to draw a complaint.
    let group = subject.value;
    let must_fit = group["subtype"] == "collection" && group.get("on_overflow").is_none_or(|way| way == "none");
    if !must_fit {
        return;
    }
    let Some(container) = group.get("container-item") else { return };
    let is_bare = |entry: &&Value| {
        ["container-item", "container-group", "entry-wrapper", "event"].iter().all(|key| entry.get(key).is_none())
    };
    let entries = each(&group["entries"]).iter().chain(each(&group["items"])).filter(is_bare);
    let mut items = entries.filter_map(spawned).filter(|item| item.value("container").is_none());
    if let Some(message) = items.find_map(|item| misfit(subject, item, container)) {
        let help = "Choose a larger container, or set `on_overflow` to `spill` or `discard`.";
        subject.say(RawFinding::error(LINT.code, "/container-item", message).help(help));
    }
}

fn check_contents(subject: &Subject<'_>, spawn: &Spawn<'_>) {
    let Some(contents) = spawn.entry.get("contents-item") else { return };
    let holder = spawn.entry["item"].as_str().and_then(|id| LoadedItem::find(subject, id));
    // Fittings need no room, and the contents of a wrapped item go into its wrapping.
    let is_plain = |holder: &LoadedItem<'_>| !holder.takes_fittings() && holder.value("container").is_none();
    let is_wrapped = ["container-item", "container-group"].iter().any(|key| spawn.entry.get(key).is_some());
    if holder.filter(is_plain).is_none() || is_wrapped {
        return;
    }
    // Of several the game picks at random, and an item that has a container of its own comes in that.
    let only =
        if let [only] = each(contents) { only.as_str().and_then(|id| LoadedItem::find(subject, id)) } else { None };
    let bare = only.filter(|item| item.value("container").is_none());
    if let Some(message) = bare.and_then(|item| misfit(subject, item, &spawn.entry["item"])) {
        subject.say(RawFinding::error(LINT.code, pointer::join(&spawn.place, "contents-item"), message));
    }
}
