//! Many records side by side: which are listed, under what columns, and what is measured of each.

use std::sync::Arc;

use proofhouse_project::{Column, Group, Kind, Project, RecordKey, Resolved, Role};
use proofhouse_rules::{Gear, GripChoice, Kit};

use crate::{Bench, Lane, Matchup, Measurement, Metric, Probe};

/// The rows of a table: one group of records, or with none every item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordCategory(pub Option<Group>);

/// Each category with its name in commands and settings, and the columns that it starts with where the target has them.
const CATEGORIES: [(RecordCategory, &str, &str); 9] = [
    (
        RecordCategory(Some(Group::Guns)),
        "gun",
        "weight ranged_damage.amount dispersion 1h_dispersion_multiplier hit_chance time_to_kill damage_per_second one_hand_penalty",
    ),
    (
        RecordCategory(Some(Group::Melee)),
        "melee",
        "weight bashing cutting melee_damage.bash melee_damage.cut melee_damage.stab to_hit hit_chance time_to_kill damage_per_second one_hand_penalty",
    ),
    (
        RecordCategory(Some(Group::Shields)),
        "shield",
        "weight volume material material_thickness coverage encumbrance shield_hold",
    ),
    (
        RecordCategory(Some(Group::Rounds)),
        "ammo",
        "weight ammo_type damage.amount damage.armor_penetration range dispersion recoil",
    ),
    (RecordCategory(Some(Group::Magazines)), "magazine", "weight volume ammo_type capacity reload_time"),
    (RecordCategory(Some(Group::GunMods)), "gunmod", "weight volume location dispersion_modifier handling_modifier"),
    (
        RecordCategory(Some(Group::Armor)),
        "armor",
        "weight volume material material_thickness coverage encumbrance warmth",
    ),
    (RecordCategory(Some(Group::Faults)), "fault", "flags 1h_mend_multiplier"),
    (RecordCategory(None), "item", "weight volume longest_side price material"),
];

impl RecordCategory {
    pub fn all() -> impl Iterator<Item = Self> {
        CATEGORIES.iter().map(|(category, ..)| *category)
    }

    fn entry(self) -> &'static (Self, &'static str, &'static str) {
        CATEGORIES.iter().find(|(category, ..)| *category == self).unwrap_or(&CATEGORIES[CATEGORIES.len() - 1])
    }

    pub fn name(self) -> &'static str {
        self.entry().1
    }

    pub fn title(self) -> &'static str {
        self.0.map_or("All items", Group::title)
    }

    fn kind(self) -> Kind {
        if self.0 == Some(Group::Faults) { Kind::Fault } else { Kind::Item }
    }

    /// Those of bases too, in no order.
    pub fn records(self, project: &Project) -> impl Iterator<Item = (RecordKey, &Arc<Resolved>)> {
        let is_listed =
            move |record: &Resolved| !record.is_built_in && self.0.is_none_or(|group| record.group() == group);
        project.in_force(self.kind()).filter(move |(_, record)| is_listed(record))
    }

    pub fn table_columns(self, project: &Project) -> Vec<TableColumn> {
        let role = match self.0 {
            Some(Group::Guns) => Some(Role::Gun),
            Some(Group::Shields | Group::Armor) => Some(Role::Armor),
            Some(Group::Rounds) => Some(Role::Ammo),
            Some(Group::Magazines) => Some(Role::Magazine),
            Some(Group::GunMods) => Some(Role::GunMod),
            _ => None,
        };
        let schema = project.schema(self.kind(), role.map(Role::subtype).as_slice());
        let results = MeasuredColumn::all().filter(|_| matches!(self.0, Some(Group::Guns | Group::Melee)));
        results
            .map(TableColumn::Measured)
            .chain(Column::all(&schema).into_iter().map(|column| TableColumn::Field(column.into())))
            .collect()
    }

    /// The keys of the columns that it starts with, the project's own fields among them.
    pub fn usual_keys(self, project: &Project) -> Vec<String> {
        let table_columns = self.table_columns(project);
        let usual =
            self.entry().2.split(' ').filter(|key| table_columns.iter().any(|table_column| table_column.key() == *key));
        let extra = table_columns.iter().filter_map(TableColumn::field_column).filter(|column| column.field().is_extra);
        usual.chain(extra.map(|column| column.key.as_str())).map(Into::into).collect()
    }
}

#[derive(Clone, Debug)]
pub enum TableColumn {
    Field(Arc<Column>),
    Measured(MeasuredColumn),
}

impl TableColumn {
    pub fn key(&self) -> &str {
        match self {
            Self::Field(column) => &column.key,
            Self::Measured(MeasuredColumn::Plain(metric)) => metric.key(),
            Self::Measured(MeasuredColumn::OneHandPenalty) => "one_hand_penalty",
            Self::Measured(MeasuredColumn::WielderDowned) => "wielder_downed",
            Self::Measured(MeasuredColumn::WhyNoKill) => "why_no_kill",
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Field(column) if column.key.starts_with("1h_") => format!("1H {}", column.title.to_lowercase()),
            Self::Field(column) => column.title.clone(),
            Self::Measured(MeasuredColumn::Plain(metric)) => metric.title().into(),
            Self::Measured(MeasuredColumn::OneHandPenalty) => "One-hand penalty".into(),
            Self::Measured(MeasuredColumn::WielderDowned) => "Downs its wielder".into(),
            Self::Measured(MeasuredColumn::WhyNoKill) => "Why no kill".into(),
        }
    }

    pub fn unit(&self) -> &str {
        match self {
            Self::Field(column) => &column.unit,
            Self::Measured(MeasuredColumn::Plain(metric)) => metric.unit().trim(),
            Self::Measured(MeasuredColumn::OneHandPenalty | MeasuredColumn::WielderDowned) => "%",
            Self::Measured(MeasuredColumn::WhyNoKill) => "",
        }
    }

    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Field(column) => column.is_numeric(),
            Self::Measured(measured_column) => *measured_column != MeasuredColumn::WhyNoKill,
        }
    }

    pub fn field_column(&self) -> Option<&Column> {
        if let Self::Field(column) = self { Some(column) } else { None }
    }
}

/// A measured column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasuredColumn {
    Plain(Metric),
    /// The share of damage per second that is lost in one hand. All of it, if one hand cannot attack.
    OneHandPenalty,
    /// The share of trials in which the wielder is downed by his own blast or the like.
    WielderDowned,
    /// Why there is no time to kill, in words.
    WhyNoKill,
}

impl MeasuredColumn {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Metric::ALL.into_iter().map(Self::Plain).chain([Self::OneHandPenalty, Self::WielderDowned, Self::WhyNoKill])
    }
}

/// One weapon's results in one matchup.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeaponMeasurements {
    pub usual: Measurement,
    pub one_hand: Measurement,
}

impl WeaponMeasurements {
    pub const TRIALS: u64 = 1000;

    pub fn of(bench: &Bench, matchup: &Matchup, id: &str, trials: u64) -> Self {
        let probe = matchup.probe(bench, id);
        let [usual, one_hand] = [GripChoice::Auto, GripChoice::OneHand]
            .map(|grip| Probe { grip, ..probe.clone() }.measure(bench, 0..trials).without_trials());
        Self { usual, one_hand }
    }

    pub fn value(&self, measured_column: MeasuredColumn) -> Option<f64> {
        match measured_column {
            MeasuredColumn::Plain(metric) => metric.value(&self.usual),
            MeasuredColumn::WielderDowned => self.usual.hit_chance().map(|_| 100.0 * self.usual.wielder_down_share()),
            MeasuredColumn::WhyNoKill => None,
            MeasuredColumn::OneHandPenalty => {
                let usual = Metric::DamagePerSecond.value(&self.usual).filter(|damage| *damage > 0.0)?;
                Some(100.0 * (1.0 - Metric::DamagePerSecond.value(&self.one_hand).unwrap_or_default() / usual))
            }
        }
    }

    pub fn text(&self, measured_column: MeasuredColumn) -> String {
        match (self.value(measured_column), measured_column) {
            (Some(value), _) => format!("{:.1}", (10.0 * value).round() / 10.0 + 0.0),
            (None, MeasuredColumn::Plain(metric)) => metric.text(&self.usual).trim_end_matches(metric.unit()).into(),
            (None, MeasuredColumn::OneHandPenalty | MeasuredColumn::WielderDowned) => "–".into(),
            (None, MeasuredColumn::WhyNoKill) => self.usual.why_no_kill().unwrap_or_default().into(),
        }
    }

    pub fn method(matchup: &Matchup) -> String {
        let trials = Self::TRIALS;
        let distance = match matchup.distance_m {
            Some(distance_m) => format!("{distance_m} m"),
            None => format!("{} m or the gun's range", Probe::default().lane.distance_m),
        };
        format!(
            "{trials} trials of the chosen wielder on the chosen target: single shots at {distance}, or melee \
             attacks. A trial gives up after {} attacks or {} s.",
            Lane::MOST_ATTACKS,
            Lane::MOST_SECONDS
        )
    }
}

/// The one-hand values that the rules derive for an item because it gives none, by key.
pub fn derived_values(bench: &Bench, record: &Resolved) -> Vec<(&'static str, f64)> {
    if record.kind != Kind::Item || record.record.is_template {
        return Vec::new();
    }
    let Ok(gear) = Gear::from_kit(&bench.catalog, &bench.rules, &Kit::new(record.id())) else { return Vec::new() };
    let one_hand = gear.one_hand();
    let multipliers = [
        ("1h_dispersion_multiplier", one_hand.dispersion),
        ("1h_recoil_multiplier", one_hand.recoil),
        ("1h_reloadtime_multiplier", one_hand.reload),
        ("1h_melee_speed_multiplier", one_hand.melee_time),
        ("1h_melee_damage_multiplier", one_hand.melee_damage),
    ];
    let applies = |key: &str| key.contains("melee") || gear.item().gun.is_some();
    multipliers
        .into_iter()
        .filter(|(key, multiplier)| multiplier.derived && applies(key))
        .map(|(key, multiplier)| (key, multiplier.value))
        .collect()
}

/// One of those, if the rules derive it.
pub fn derived_value(bench: &Bench, record: &Resolved, key: &str) -> Option<f64> {
    derived_values(bench, record).into_iter().find(|(derived_key, _)| *derived_key == key).map(|(_, value)| value)
}

/// The values outside which one stands out: Tukey's fences on ratios, or where the lower quartile is not
/// positive his far fences on differences.
/// None for too few values, or if most are the same.
pub fn outlier_fences(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    const LEAST_VALUES: usize = 8;
    const REACH: f64 = 3.0;
    let mut values: Vec<_> = values.collect();
    let count = values.len();
    if count < LEAST_VALUES {
        return None;
    }
    let low = *values.select_nth_unstable_by(count / 4, f64::total_cmp).1;
    let high = *values.select_nth_unstable_by(count * 3 / 4, f64::total_cmp).1;
    (low < high).then(|| {
        if low > 0.0 {
            (low * (low / high).powf(REACH / 2.0), high * (high / low).powf(REACH / 2.0))
        } else {
            (low - REACH * (high - low), high + REACH * (high - low))
        }
    })
}
