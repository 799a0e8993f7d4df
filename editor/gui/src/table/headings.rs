//! A column's heading, in a picker and under the pointer.

use proofhouse_balance::{Matchup, TableColumn, WeaponMeasurements};
use proofhouse_rules::RuleSet;

use crate::widgets::Choice;

pub fn choice(table_column: &TableColumn) -> Choice {
    let (section, title) = table_column
        .field_column()
        .map_or(("Measured", table_column.title()), |column| (&column.section, column.title.clone()));
    Choice::new(table_column.key(), format!("{section}: {title}"))
}

/// What a column's heading says when it is pointed at.
pub fn explanation(table_column: &TableColumn, rules: &RuleSet, matchup: &Matchup) -> String {
    match table_column {
        TableColumn::Field(column) if column.field().is_simulated_under(rules) => column.field().help.clone(),
        TableColumn::Field(column) => format!("{} Not simulated.", column.field().help),
        TableColumn::Measured(proofhouse_balance::MeasuredColumn::OneHandPenalty) => {
            format!("The share of damage per second that one hand loses. {}", WeaponMeasurements::method(matchup))
        }
        TableColumn::Measured(_) => WeaponMeasurements::method(matchup),
    }
}
