//! A patch can break records that it never names, as when a magazine changes calibre under the guns that take it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::finding::{RawFinding, listed};
use crate::lints::Subject;
use crate::resolve::Index;
use crate::sources::Sources;
use crate::text::parse;
use crate::{Kind, Layer, RecordKey, Resolved, Role, each, pointer};

/// The keys through which a record can matter to another, the likeliest first.
const TELLING_KEYS: [&str; 9] =
    ["pocket_data", "ammo_type", "default", "volume", "weight", "longest_side", "flags", "phase", "sheet_thickness"];

/// The errors that the project's records cause in the items and groups of its bases, each reported at its cause.
pub(super) fn errors_caused_in_bases(sources: &Sources, index: &Index) -> Vec<(RecordKey, RawFinding)> {
    let is_own = |key: &RecordKey| sources.covers(&sources.documents[key.document]);
    let is_in_base = |key: &RecordKey| matches!(sources.documents[key.document].layer, Layer::Base(_));
    let own_record = |kind: Kind, id: &str| index.keyed(kind, id).filter(|(key, _)| is_own(key));
    let records = [Kind::Item, Kind::AmmoType, Kind::Material].into_iter().flat_map(|kind| index.all(kind));
    let own_records: Vec<_> = records.filter(|(key, _)| is_own(key)).map(|(_, record)| record).collect();
    let has_patch = own_records.iter().any(|record| matches!(record.predecessor, Some((Layer::Base(_), _))));
    let has_round = own_records.iter().any(|record| record.has_role(Role::Ammo));
    if !has_patch && !has_round {
        return Vec::new();
    }
    let mut base_items: Vec<_> = index.all(Kind::Item).filter(|(key, _)| is_in_base(key)).collect();
    base_items.retain(|(_, item)| has_patch || has_loops_for_rounds(item));
    let is_item_patch =
        |record: &&&Arc<Resolved>| record.kind == Kind::Item && matches!(record.predecessor, Some((Layer::Base(_), _)));
    let patched_ids: HashSet<_> = own_records.iter().filter(is_item_patch).map(|record| record.id()).collect();
    let text_of = |key: &RecordKey| {
        let document = &sources.documents[key.document];
        &document.parsed_text()[document.entries[key.entry].span.clone()]
    };
    let groups = index.all(Kind::ItemGroup).filter(|(key, _)| !patched_ids.is_empty() && is_in_base(key));
    base_items.extend(groups.filter(|(key, _)| packs_any(text_of(key), &patched_ids)));
    base_items.sort_unstable_by_key(|(key, _)| *key);
    let errors = base_items.into_par_iter().flat_map_iter(|(key, item)| {
        let whole = item.record.is_abridged().then(|| parse(text_of(key)).ok()).flatten();
        let value = whole.as_ref().map_or_else(|| item.record.value(), |(value, _)| value);
        let errors = Subject::new(item, value, "", index, sources.loaded_bases()).check_as_base_item();
        errors.into_iter().filter_map(|(raw_finding, consulted)| {
            let (key, culprit) = consulted.iter().rev().find_map(|(kind, id)| own_record(*kind, id))?;
            Some((*key, culprit, item.id(), raw_finding))
        })
    });
    let mut by_patch: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, culprit, broken_id, raw_finding) in errors.collect::<Vec<_>>() {
        by_patch.entry((key, raw_finding.code)).or_default().push((culprit, broken_id, raw_finding));
    }
    let summed_up = by_patch.into_iter().filter_map(|((key, code), errors)| {
        let (culprit, first_id, first) = errors.first()?;
        let mut broken_ids: Vec<_> = errors.iter().map(|(_, id, _)| *id).collect();
        broken_ids.dedup();
        let message = format!("This change breaks {} of the base", listed(&broken_ids));
        let remedy = if culprit.predecessor.is_some() { "Give this record an id of its own" } else { "Change this" };
        let help = format!("Of `{first_id}`: {}. {remedy}, or patch those too.", first.message);
        Some((key, RawFinding::error(code, place_in(culprit), message).help(help)))
    });
    summed_up.collect()
}

/// Whether a group's text puts items into others, and names one of these. That spares parsing all the rest.
fn packs_any(text: &str, ids: &HashSet<&str>) -> bool {
    ["container-item", "contents-item", "entry-wrapper"].iter().any(|key| text.contains(key))
        && text.split('"').any(|word| ids.contains(word))
}

/// The room that such a pocket takes follows the largest round of its type, so a new round can overfill the item.
fn has_loops_for_rounds(item: &Resolved) -> bool {
    let pockets = item.get("pocket_data").map(each).unwrap_or_default();
    pockets.iter().any(|pocket| pocket.get("ammo_restriction").is_some() && pocket["pocket_type"] != "MAGAZINE")
}

fn place_in(patch: &Resolved) -> String {
    // Only its size matters of a round that is new.
    let keys = if patch.predecessor.is_some() { &TELLING_KEYS[..] } else { &["volume", "stack_size"] };
    let telling_pointer = keys.iter().find_map(|key| Some(patch.own_origin(key)?.pointer(key)));
    telling_pointer.unwrap_or_else(|| pointer::join("", "id"))
}
