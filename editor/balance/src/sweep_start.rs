//! Chooses the field that a sweep starts on: one that moves the result.

use proofhouse_project::{Column, Kind, Project};
use proofhouse_rules::Gear;

use crate::{Bench, Metric, Probe, Tuning};

/// A field is good enough once the result changes by this share over its span.
const CLEAR_SHARE: f64 = 0.1;
const TRIALS: u64 = 300;

/// A number of one item.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariedField {
    pub item_id: String,
    pub column_key: String,
}

/// The fields that a designer would try first for a result.
pub struct SweepCandidates {
    metric: Metric,
    /// The likeliest first.
    fields: Vec<(VariedField, Tuning)>,
}

impl SweepCandidates {
    pub fn of(project: &Project, bench: &Bench, probe: &Probe, metric: Metric) -> Self {
        let tuning = |field: VariedField| {
            let (key, record) = project.find(Kind::Item, &field.item_id)?;
            let columns = Column::all(record.schema()?);
            let column = columns.iter().find(|column| column.key == field.column_key)?;
            let is_missing_damage = column.key.contains('.') && column.value(record).is_none();
            Some((field, Tuning::new(project, bench, probe, key, column).filter(|_| !is_missing_damage)?))
        };
        Self { metric, fields: usual_fields(bench, probe, metric).into_iter().filter_map(tuning).collect() }
    }

    /// The first that clearly moves the result, or else the one that moves it most.
    pub fn choose(self) -> Option<VariedField> {
        let mut best: Option<(VariedField, f64)> = None;
        for (field, mut tuning) in self.fields {
            let share = share_moved(&mut tuning, self.metric);
            if share >= CLEAR_SHARE {
                return Some(field);
            }
            if best.as_ref().is_none_or(|(_, best_share)| share > *best_share) {
                best = Some((field, share));
            }
        }
        best.map(|(field, _)| field)
    }
}

fn usual_fields(bench: &Bench, probe: &Probe, metric: Metric) -> Vec<VariedField> {
    let gear = probe.lane.weapon.as_ref().and_then(|kit| Gear::from_kit(&bench.catalog, &bench.rules, kit).ok());
    let weapon = Some(probe.weapon_id());
    let ammo = gear.as_ref().and_then(|gear| gear.round()).map(|ammo| ammo.id.as_str());
    let fields = match (probe.shoots(bench), metric) {
        (true, Metric::HitChance) => vec![(weapon, "dispersion"), (ammo, "dispersion"), (weapon, "sight_dispersion")],
        (true, _) => {
            vec![(weapon, "ranged_damage.amount"), (ammo, "damage.amount"), (weapon, "dispersion"), (weapon, "reload")]
        }
        (false, Metric::HitChance) => vec![(weapon, "to_hit")],
        (false, _) => ["melee_damage.cut", "melee_damage.stab", "melee_damage.bash", "cutting", "bashing", "weight"]
            .map(|key| (weapon, key))
            .into(),
    };
    let field =
        |(item_id, key): (Option<&str>, &str)| Some(VariedField { item_id: item_id?.into(), column_key: key.into() });
    fields.into_iter().filter_map(field).collect()
}

/// The spread of the result over the field's span, as a share of its largest value.
fn share_moved(tuning: &mut Tuning, metric: Metric) -> f64 {
    let span = tuning.span();
    let values = [*span.start(), tuning.current, *span.end()];
    let results: Vec<_> = values.iter().filter_map(|value| metric.value(&tuning.sample(*value, TRIALS))).collect();
    let most = results.iter().copied().fold(0.0, f64::max);
    let least = results.iter().copied().fold(most, f64::min);
    if most > 0.0 { (most - least) / most } else { 0.0 }
}
