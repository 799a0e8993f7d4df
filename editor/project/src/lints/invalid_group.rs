use serde_json::Value;

use super::loaded_item::{LoadedItem, words};
use super::spawn::{Spawn, spawns};
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::target::LateCheck;
use crate::{Kind, Severity, Target, each, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "invalid-group",
    why: "An item group lists the items that spawn somewhere. The game tries every group once as it loads, and \
          reports an error if an entry gives an item charges or ammo that it cannot take. A group that adds to an \
          earlier one must also have the same `id` and `subtype`. Correct the entry; to spawn several of an item, use \
          `count` instead of `charges`.",
    bad: r#"{ "type": "item_group", "id": "mine", "subtype": "collection", "entries": [ { "item": "pipe", "charges": 3 } ] }"#,
    good: r#"{ "type": "item_group", "id": "mine", "subtype": "collection", "entries": [ { "item": "pipe", "count": 3 } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::ItemGroup, check_entries), Check::ByLoader(check_group)],
};

const SUBTYPE_HELP: &str = "Set `subtype` to `collection` or `distribution`.";

fn check_group(subject: &mut Subject<'_>) {
    let record = subject.record;
    if record.kind != Kind::ItemGroup || subject.target == Target::Native {
        return;
    }
    let error = |place: &str, message: String| RawFinding::error(LINT.code, place, message);
    if subject.value.get("subtype").is_none_or(|subtype| subtype == "old") && !subject.is_spoilt(&["subtype"]) {
        let (contents_pointer, contents) = match subject.value.get("extend") {
            Some(extension) => ("/extend", extension),
            None => ("", subject.value),
        };
        for key in ["entries", "groups"].into_iter().filter(|key| contents.get(key).is_some()) {
            let finding = error(
                &pointer::join(contents_pointer, key),
                format!("A group with no `subtype` does not read `{key}`"),
            );
            subject.say(finding.on_key().help(SUBTYPE_HELP));
        }
        if let Some(index) = each(&contents["items"]).iter().position(Value::is_string) {
            let message = "A group with no `subtype` takes each item with its chance, as in `[ \"rock\", 10 ]`";
            subject.say(error(&format!("{contents_pointer}/items/{index}"), message.into()).help(SUBTYPE_HELP));
        }
        // A group with a `subtype` passes over such an entry.
        let keys = ["item", "group", "collection", "distribution"];
        let is_empty = |entry: &Value| entry.is_object() && keys.iter().all(|key| entry.get(key).is_none());
        if let Some(index) = each(&contents["items"]).iter().position(is_empty)
            && !subject.is_spoilt(&["items", "extend"])
        {
            let message = format!("This entry needs one of {}", listed(&keys));
            subject.say(error(&format!("{contents_pointer}/items/{index}"), message));
        }
    }
    let can_copy = subject.loader_keys.as_ref().is_some_and(|keys| keys.reads("copy-from"));
    let earlier = record.predecessor.as_ref().map(|(_, earlier)| earlier.value());
    match (record.record.parent_id().filter(|_| can_copy), earlier) {
        (Some(parent), _) if parent != record.id() => {
            let finding = error("/copy-from", "A group can only copy from its own id".into());
            subject
                .say(finding.help(format!("To include the items of `{parent}`, give it as the `group` of an entry.")));
        }
        (Some(parent), None) if subject.knows_all_ids => {
            let severity = if subject.checks(LateCheck::GroupToCopy) { Severity::Error } else { Severity::Warning };
            let message = format!("There is no earlier group with the id `{parent}` to add to");
            let finding = RawFinding::new(severity, LINT.code, "/copy-from", message);
            subject.say(match subject.closest(Kind::ItemGroup, parent, false) {
                Some(meant) => finding.help(format!("Did you mean `{meant}`, here and as the `id`?")),
                None => finding,
            });
        }
        // Where groups cannot copy, a second one of the same id adds to the first.
        (parent, Some(earlier))
            if (parent.is_some() || !can_copy) && picking_method(earlier) != picking_method(subject.value) =>
        {
            let place = if subject.value.get("subtype").is_some() { "/subtype" } else { "/id" };
            let message = format!(
                "`{}` is a {}, so a group that adds to it must have the same `subtype`",
                record.id(),
                picking_method(earlier)
            );
            let finding = error(place, message);
            let method = picking_method(earlier);
            // A weight and a percentage are not the same, so its chances may need another look.
            let fixed = finding.clone().guessed_fix(format!("Make it a {method}"), crate::Repair::Set(method.into()));
            subject.say(if place == "/subtype" { fixed } else { finding });
        }
        _ => {}
    }
}

/// How a group picks among its entries.
fn picking_method(group: &Value) -> &'static str {
    if group["subtype"] == "collection" { "collection" } else { "distribution" }
}

fn check_entries(subject: &mut Subject<'_>) {
    check_variant(subject, &subject.value["container-item"], "/container-item");
    for spawn in spawns(subject.value) {
        if spawn.entry["group"] == subject.record.id() {
            let severity = if subject.checks(LateCheck::GroupLoop) { Severity::Error } else { Severity::Warning };
            let place = pointer::join(&spawn.place, "group");
            subject.say(RawFinding::new(
                severity,
                LINT.code,
                place,
                "This group includes itself; remove this entry, or name another group",
            ));
        }
        check_variant(subject, spawn.entry, &spawn.place);
        check_variant(subject, &spawn.entry["container-item"], &pointer::join(&spawn.place, "container-item"));
        let is_judged = |key: &&str| spawn.entry.get(key).is_some();
        let has_settings =
            ["charges", "charges-min", "charges-max", "count-min", "contents-item"].iter().any(is_judged);
        let item = spawn.entry["item"].as_str().filter(|id| has_settings && subject.replacement_of(id).is_none());
        let Some(item) = item.and_then(|id| LoadedItem::find(subject, id)) else { continue };
        if let Some((key, message)) =
            charges_problem(subject, &spawn, item).or_else(|| other_problem(subject, &spawn, item))
        {
            subject.say(RawFinding::error(LINT.code, pointer::join(&spawn.place, key), message));
        }
    }
}

/// The game passes any name for an item that has no variants at all.
fn check_variant(subject: &Subject<'_>, entry: &Value, place: &str) {
    const ANY_VARIANT: [&str; 2] = ["<any>", ""];
    let Some(wanted) = entry["variant"].as_str().filter(|name| !ANY_VARIANT.contains(name)) else { return };
    let id = entry["item"].as_str().filter(|id| subject.replacement_of(id).is_none());
    let Some(item) = id.and_then(|id| LoadedItem::find(subject, id)) else { return };
    let variants = item.value("variants").map(each).unwrap_or_default().iter();
    let known: Vec<_> = variants.filter_map(|variant| variant["id"].as_str()).collect();
    if !known.is_empty() && !known.contains(&wanted) && subject.target != Target::Cdda0F {
        let message = format!("`{}` has no variant `{wanted}`", item.id());
        let finding = RawFinding::error(LINT.code, pointer::join(place, "variant"), message);
        subject.say(finding.help(format!("It has {}.", listed(&known))).suggest(suggest::closest(wanted, known)));
    }
}

/// The key at fault, and what is wrong.
fn charges_problem(subject: &Subject<'_>, spawn: &Spawn<'_>, item: LoadedItem<'_>) -> Option<(&'static str, String)> {
    let entry = spawn.entry;
    let bound = |index: usize, key: &str| {
        let range = &entry["charges"];
        entry.get(key).or(range.get(index)).unwrap_or(range).as_f64().unwrap_or(-1.0)
    };
    let least = bound(0, "charges-min");
    let most = bound(1, "charges-max");
    let key = ["charges", "charges-max", "charges-min"].into_iter().find(|key| entry.get(key).is_some())?;
    let id = item.id();
    let has_feed = item.feed().is_some() || item.is("MAGAZINE") || item.value("magazines").is_some();
    let names_ammo = entry.get("ammo-item").or(entry.get("ammo-group")).is_some();
    let takes_ammo = ["TOOL", "GUN", "MAGAZINE"].into_iter().any(|subtype| item.is(subtype));
    if item.is_counted_by_charges() || least == -1.0 && most == -1.0 {
        None
    } else if !takes_ammo {
        let is_refused = subject.checks(LateCheck::Charges) && !item.can_have_charges() && !names_ammo;
        is_refused.then(|| (key, format!("`{id}` has no charges; use `count` to say how many to spawn")))
    } else if item.is("TOOL") {
        let is_refused = !has_feed && !item.can_have_charges() && most >= 0.0;
        is_refused.then(|| (key, format!("`{id}` has nowhere to hold charges")))
    } else if least < 1.0 || most < 1.0 || super::cannot_load::is_converted(subject, item) {
        None
    } else if !has_feed {
        Some((key, format!("`{id}` takes no ammo, so it cannot spawn with charges")))
    } else {
        let round = LoadedItem::find(subject, entry["ammo-item"].as_str()?)?;
        let mut taken = item.ammo_types(if item.is("GUN") { "GUN" } else { "MAGAZINE" });
        taken.extend(item.feed().into_iter().flat_map(|feed| feed.rounds()).map(|(ammo_type, _)| ammo_type));
        let is_taken = round.ammo_types("AMMO").iter().any(|ammo_type| taken.contains(ammo_type));
        taken.dedup();
        (!is_taken && !taken.is_empty()).then(|| {
            (
                "ammo-item",
                format!("`{id}` takes ammo of the type {}, and `{}` is not of that type", listed(&taken), round.id()),
            )
        })
    }
}

fn other_problem(subject: &Subject<'_>, spawn: &Spawn<'_>, item: LoadedItem<'_>) -> Option<(&'static str, String)> {
    let has = |key: &str| spawn.entry.get(key).is_some();
    let is_open = has("count-min") && !["count", "count-max", "container-item", "entry-wrapper"].into_iter().any(has);
    if is_open && subject.checks(LateCheck::OpenCount) && subject.value.get("container-item").is_none() {
        return Some(("count-min", "`count-min` needs a `count-max`".into()));
    }
    let holds_nothing = item.pockets().is_empty() && !item.takes_fittings() && !item.has_flag("CORPSE");
    let is_wrapped = has("container-item") || has("container-group") || item.value("container").is_some();
    let content = words(spawn.entry.get("contents-item")).find(|id| *id != "null")?;
    (holds_nothing && !is_wrapped)
        .then(|| ("contents-item", format!("`{}` has no pocket to hold `{content}`", item.id())))
}
