use serde_json::Value;

use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::finding::listed;
use crate::{Kind, Target, each};

pub(super) const LINT: Lint = Lint {
    code: "invalid-armor",
    why: "Each entry of `armor` says which body parts an item covers, and with what materials. The game reports an \
          error if two entries cover the same part, if no material in an entry has a `covered_by_mat` of 100, or if a \
          material that comes in sheets is not a whole number of sheets thick. Correct the entry that the finding \
          points to.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "mine", "copy-from": "tshirt",
  "armor": [ { "covers": [ "torso" ], "coverage": 90,
    "material": [ { "type": "steel", "thickness": 1, "covered_by_mat": 60 } ] } ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "ARMOR" ], "id": "mine", "copy-from": "tshirt",
  "armor": [ { "covers": [ "torso" ], "coverage": 90,
    "material": [ { "type": "steel", "thickness": 1, "covered_by_mat": 100 } ] } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

/// What is left over of a thickness, in mm, may be a rounding error up to this.
const SHEET_TOLERANCE_MM: f32 = 0.01;

fn check(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    if !item.is("ARMOR") {
        return;
    }
    let key = if subject.loader().members("armor portion").is_some() { "armor" } else { "armor_portion_data" };
    let portions = item.field("ARMOR", key).map(each).unwrap_or_default();
    let complain = |index: usize, inner: &str, message: String| {
        subject.complain(
            LINT.code,
            &[key, "armor_data", "flags", "replace_materials"],
            &format!("/{index}{inner}"),
            message,
            "",
        );
    };
    let is_strapped = |portion: &Value| words(portion.get("layers")).any(|layer| layer == "BELTED");
    let may_hang = item.has_flag("BELTED") || portions.iter().any(is_strapped);
    // The game stops short of these checks for a firearm, even one that is worn.
    let is_firearm = item.is("GUN") && !item.has_flag("PRIMITIVE_RANGED_WEAPON");
    // From 0.H on, two entries that protect alike are made one, whatever each covers.
    let merges = key == "armor";
    let mut covered: Vec<(&str, &Value)> = Vec::new();
    if !merges && item.record.own_origin(key).is_some() {
        // In 0.F only the first entry takes the place of the parent's. The others are added to what it has.
        let ancestors = item.record.lineage().skip(1);
        let inherited = ancestors.flat_map(|ancestor| each(&ancestor.record.value()[key]).iter().skip(1));
        covered.extend(inherited.flat_map(|portion| words(portion.get("covers")).map(move |part| (part, portion))));
    }
    for (index, portion) in portions.iter().enumerate() {
        let parts = parts_of(subject, portion);
        let is_covered = |part: &&str| {
            covered.iter().any(|(earlier_part, earlier_portion)| {
                earlier_part == part && !(merges && are_alike(portion, earlier_portion))
            })
        };
        let twice: Vec<_> = parts.iter().copied().filter(is_covered).collect();
        if !twice.is_empty() && !is_firearm {
            complain(index, "", format!("An earlier or inherited entry covers {} already", listed(&twice)));
        }
        covered.extend(parts.iter().map(|part| (*part, portion)));
        let hanging = words(portion.get("specifically_covers")).find(|part| !may_hang && is_hanging(subject, part));
        if let Some(part) = hanging {
            complain(
                index,
                "/specifically_covers",
                format!("Only what is worn on the layer `BELTED` can cover `{part}`"),
            );
        }
        let is_covering = |key| portion[key].as_f64().is_some_and(|share| share >= 1.0);
        if !is_covering("coverage") && (is_covering("cover_melee") || is_covering("cover_ranged")) {
            complain(index, "", "`cover_melee` and `cover_ranged` need a `coverage` above 0".into());
        }
        if let Some((inner, message)) = material_problem(subject, portion) {
            complain(index, &inner, message);
        }
    }
}

/// The sub-parts that an entry covers, or in a release that has none, the parts.
fn parts_of<'a>(subject: &Subject<'a>, portion: &'a Value) -> Vec<&'a str> {
    let named: Vec<_> = words(portion.get("specifically_covers")).collect();
    if !named.is_empty() {
        return named;
    }
    let sub_parts = |part: &'a str| match subject.get(Kind::BodyPart, part).and_then(|record| record.get("sub_parts")) {
        Some(sub_parts) => words(Some(sub_parts)).filter(|sub_part| !is_hanging(subject, sub_part)).collect(),
        None => vec![part],
    };
    words(portion.get("covers")).flat_map(sub_parts).collect()
}

fn is_hanging(subject: &Subject<'_>, sub_part: &str) -> bool {
    subject
        .get(Kind::SubBodyPart, sub_part)
        .and_then(|record| record.get("secondary"))
        .is_some_and(|secondary| secondary == true)
}

fn are_alike(left: &Value, right: &Value) -> bool {
    let is_alike = |key: &str| left[key] == right[key];
    left.get("sided").is_none()
        && ["coverage", "cover_melee", "cover_ranged", "material", "layers"].into_iter().all(is_alike)
}

/// Where in the entry, and what is wrong.
fn material_problem(subject: &Subject<'_>, portion: &Value) -> Option<(String, String)> {
    let layers = each(&portion["material"]);
    let is_partial = |layer: &Value| layer["covered_by_mat"].as_f64().is_some_and(|share| share < 100.0);
    if !layers.is_empty() && layers.iter().all(is_partial) {
        let message =
            "One material must have a `covered_by_mat` of 100; lower the entry's `coverage` to make up for it";
        return Some(("/material".into(), message.into()));
    }
    layers.iter().enumerate().filter(|(_, layer)| layer["ignore_sheet_thickness"] != true).find_map(|(index, layer)| {
        let id = layer["type"].as_str()?;
        let thickness_mm = layer["thickness"].as_f64()?;
        let sheet_mm = subject.get(Kind::Material, id)?.origin_of_any("sheet_thickness")?.value.as_f64()?;
        // The game works this out in single precision, and the rounding decides some cases.
        let is_uneven = sheet_mm > 0.0 && thickness_mm as f32 % sheet_mm as f32 >= SHEET_TOLERANCE_MM;
        let message = format!(
            "`{id}` comes in sheets of {sheet_mm} mm, so the thickness must be a multiple of that, not {thickness_mm}"
        );
        is_uneven.then(|| (format!("/material/{index}/thickness"), message))
    })
}
