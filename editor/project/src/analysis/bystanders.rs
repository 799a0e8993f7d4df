//! A patch can break records that it never names, as when a magazine changes calibre under the guns that take it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::finding::{Remark, listed};
use crate::lints::Subject;
use crate::resolve::Index;
use crate::sources::Sources;
use crate::{Kind, Layer, RecordKey, Resolved, pointer};

/// The keys through which a record can matter to another, the likeliest first.
const TELLING_KEYS: [&str; 9] =
    ["pocket_data", "ammo_type", "default", "volume", "weight", "longest_side", "flags", "phase", "sheet_thickness"];

/// The errors that the project's patches cause in the items of its bases, each reported at the patch.
pub(super) fn errors_caused_in_bases(sources: &Sources, index: &Index) -> Vec<(RecordKey, Remark)> {
    let patch = |kind: Kind, id: &str| {
        let (key, record) = index.keyed(kind, id)?;
        (sources.covers(&sources.documents[key.document]) && record.predecessor.is_some()).then_some((*key, record))
    };
    let mut records = [Kind::Item, Kind::AmmoType, Kind::Material].into_iter().flat_map(|kind| index.all(kind));
    let is_patch = |(_, record): &(RecordKey, std::sync::Arc<Resolved>)| {
        matches!(record.predecessor, Some((Layer::Base(_), _))) && patch(record.kind, record.id()).is_some()
    };
    if !records.any(is_patch) {
        return Vec::new();
    }
    let is_in_base = |key: &RecordKey| matches!(sources.documents[key.document].layer, Layer::Base(_));
    let mut bystanders: Vec<_> = index.all(Kind::Item).filter(|(key, _)| is_in_base(key)).collect();
    bystanders.sort_unstable_by_key(|(key, _)| *key);
    let errors = bystanders.into_par_iter().flat_map_iter(|(_, item)| {
        let errors = Subject::new(item, &item.record.value, "", index, sources.knowledge()).check_as_bystander();
        errors.into_iter().filter_map(|(remark, consulted)| {
            let (key, culprit) = consulted.iter().rev().find_map(|(kind, id)| patch(*kind, id))?;
            Some((key, culprit, item.id(), remark))
        })
    });
    let mut by_patch: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, culprit, broken_id, remark) in errors.collect::<Vec<_>>() {
        by_patch.entry((key, remark.code)).or_default().push((culprit, broken_id, remark));
    }
    let summed_up = by_patch.into_iter().filter_map(|((key, code), errors)| {
        let (culprit, first_id, first) = errors.first()?;
        let mut broken_ids: Vec<_> = errors.iter().map(|(_, id, _)| *id).collect();
        broken_ids.dedup();
        let message = format!("This change breaks {} of the base", listed(&broken_ids));
        let help =
            format!("Of `{first_id}`: {}. Give this record an id of its own, or patch those too.", first.message);
        Some((key, Remark::error(code, place_in(culprit), message).help(help)))
    });
    summed_up.collect()
}

fn place_in(patch: &Resolved) -> String {
    let own = TELLING_KEYS.iter().find_map(|key| Some(patch.own_origin(key)?.pointer(key)));
    own.unwrap_or_else(|| pointer::join("", "id"))
}
