use foldhash::{HashMap, HashMapExt};
use proofhouse_rules::Item;

use super::{Check, Lint};
use crate::Target;
use crate::analysis::Analysis;
use crate::finding::{RawFinding, quoted};
use crate::sources::Sources;
use crate::{Kind, RecordKey, Resolved, Role, Severity};

pub(super) const LINT: Lint = Lint {
    code: "outlier",
    why: "This check compares an item with its peers: the guns of the same skill, all ammo, all magazines or all gun \
          mods, if there are at least eight. A value ten times larger or smaller than nearly all of theirs often \
          comes from a wrong unit, or a zero too many or too few. Check the number and its unit.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "AMMO" ], "id": "mine", "copy-from": "9mm",
  "weight": "400 kg" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "AMMO" ], "id": "mine", "copy-from": "9mm",
  "weight": "14 g" }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Project(check)],
};

const ROLES: [Role; 4] = [Role::GunMod, Role::Gun, Role::Ammo, Role::Magazine];
const LEAST_PEERS: usize = 8;
const FACTOR: f64 = 10.0;

type FieldGetter = fn(&Item) -> Option<f64>;

const FIELDS: [(&str, FieldGetter); 7] = [
    ("weight", |item| Some(item.weight_g)),
    ("volume", |item| Some(item.volume_ml)),
    ("dispersion", |item| {
        item.gun.as_ref().map(|gun| gun.dispersion).or(item.ammo.as_ref().map(|ammo| ammo.dispersion))
    }),
    ("range", |item| item.gun.as_ref().map(|gun| gun.range_m).or(item.ammo.as_ref().map(|ammo| ammo.range_m))),
    ("reload", |item| Some(item.gun.as_ref()?.reload_moves)),
    ("recoil", |item| Some(item.ammo.as_ref()?.recoil)),
    ("damage", |item| Some(item.ammo.as_ref()?.damage.iter().map(|part| part.amount).sum())),
];

fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let role_of = |record: &Resolved| ROLES.into_iter().find(|role| record.has_role(*role));
    let items = analysis.index.all(Kind::Item).filter(|(_, record)| record.is_complete && !record.is_built_in);
    let items: Vec<_> = items.filter_map(|(key, record)| Some((role_of(record)?, *key, record))).collect();
    let is_covered = |key: &RecordKey| sources.covers(&sources.documents[key.document]);
    let mut families: HashMap<_, Vec<_>> = HashMap::new();
    // A base's items are read only where the project has one to set beside them.
    for role in ROLES.into_iter().filter(|role| items.iter().any(|(own, key, _)| own == role && is_covered(key))) {
        for (_, key, record) in items.iter().filter(|(own, ..)| *own == role) {
            let skill = record.item().gun.as_ref().filter(|_| role == Role::Gun).map(|gun| gun.skill.as_str());
            families.entry((role.noun(), skill)).or_default().push((*key, *record));
        }
    }
    let mut raw_findings = Vec::new();
    for (((noun, skill), members), (field, read)) in
        families.iter().flat_map(|family| FIELDS.map(|field| (family, field)))
    {
        let mut values: Vec<_> =
            members.iter().filter_map(|(_, record)| read(record.item())).filter(|value| *value > 0.0).collect();
        if values.len() < LEAST_PEERS {
            continue;
        }
        values.sort_unstable_by(f64::total_cmp);
        // The extremes are left out of the yardstick, so that an outlier does not excuse itself.
        let trimmed = (values.len() / 50).max(1);
        let low = values[trimmed];
        let high = values[values.len() - 1 - trimmed];
        for (key, record) in members.iter().filter(|(key, _)| is_covered(key)) {
            let comparison = match read(record.item()).filter(|value| *value > 0.0) {
                Some(value) if value > FACTOR * high => format!("{:.0} times that of nearly any other", value / high),
                Some(value) if value < low / FACTOR => format!("1/{:.0} of that of nearly any other", low / value),
                _ => continue,
            };
            if let Some(origin) = record.origin(field).filter(|origin| origin.from.serial == record.serial) {
                let shown = if field == "damage" { "This".into() } else { quoted(origin.value) };
                let peers = skill.map_or((*noun).into(), |skill| format!("{skill} weapon"));
                raw_findings.push((
                    *key,
                    RawFinding::new(
                        Severity::Note,
                        LINT.code,
                        origin.pointer(field),
                        format!("{shown} is a `{field}` {comparison} {peers}"),
                    ),
                ));
            }
        }
    }
    raw_findings
}
