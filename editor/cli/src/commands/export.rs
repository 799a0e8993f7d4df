use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use proofhouse_balance::{Bench, Lane, Matchup, Omission, RecordCategory, export, printable, target_omissions};
use proofhouse_project::{Kind, Project, Resolved, cast, closest};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    #[arg(long, value_parser = category_parser())]
    kind: RecordCategory,
    /// Fields and measured results, after id and name [default: the table's usual ones]
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    columns: Vec<String>,
    /// List the records of the bases too
    #[arg(long)]
    with_bases: bool,
    /// Measure against this character or monster
    #[arg(long, value_name = "ID", default_value = cast::TARGET)]
    against: String,
    /// Measure guns at this distance, from 1 to 60 m [default: 10, or the gun's range if that is less]
    #[arg(long, value_name = "M", value_parser = parse_distance)]
    distance: Option<f64>,
    /// Measure in the hands of this character, such as veteran_survivor
    #[arg(long, value_name = "ID", default_value = cast::WIELDER)]
    wielder: String,
    /// Write this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    layers: Layers,
}

fn category_parser() -> impl TypedValueParser<Value = RecordCategory> {
    let named =
        |name: String| RecordCategory::all().find(|category| category.name() == name).unwrap_or(RecordCategory(None));
    PossibleValuesParser::new(RecordCategory::all().map(RecordCategory::name)).map(named)
}

fn parse_distance(text: &str) -> Result<f64, String> {
    let distance_m = text.trim().parse().ok().filter(|distance_m| (1.0..=60.0).contains(distance_m));
    distance_m.ok_or_else(|| "it must be a number of metres from 1 to 60".into())
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        project.rule_set(project.rules_id())?;
        project.require(Kind::Character, &self.wielder)?;
        project.fighter(&self.against)?;
        let matchup = Matchup { wielder: self.wielder, target: self.against, distance_m: self.distance };
        let available = self.kind.table_columns(project);
        let keys = if self.columns.is_empty() { self.kind.usual_keys(project) } else { self.columns };
        let table_column = |key: &String| {
            available.iter().find(|table_column| table_column.key() == key.trim()).cloned().ok_or_else(|| {
                let known: Vec<_> = available.iter().map(|table_column| table_column.key()).collect();
                match closest(key, known.iter().copied()) {
                    Some(meant) => anyhow!("There is no column `{key}`. Did you mean `{meant}`?"),
                    None => anyhow!("There is no column `{key}`. There are: {}", known.join(", ")),
                }
            })
        };
        let table_columns: Vec<_> =
            keys.iter().filter(|key| *key != "id").map(table_column).collect::<Result<_, _>>()?;
        let listed = self.kind.records(project).filter(|(key, _)| self.with_bases || project.covers(key.document));
        let mut records: Vec<_> = listed.map(|(_, record)| &**record).collect();
        records.sort_unstable_by_key(|record| record.id());
        let bench = Bench::of(project);
        let sheet = export(&bench, &matchup, &records, &table_columns)?;
        match &self.output {
            Some(file) => proofhouse_project::write_output(file, &sheet)?,
            None => output::print(sheet)?,
        }
        let is_measured = table_columns.iter().any(|table_column| table_column.field_column().is_none());
        if is_measured {
            mention_limits(project, &bench, &matchup, &records);
        } else if matchup != Matchup::default() {
            output::tell("note: No column is measured, so --against, --distance and --wielder change nothing.");
        }
        super::mention_errors(project);
        Ok(Status::Fine)
    }
}

/// What the figures of a sheet would be misread without.
fn mention_limits(project: &Project, bench: &Bench, matchup: &Matchup, records: &[&Resolved]) {
    if let Some(omissions) = Omission::listed(&target_omissions(project, &matchup.target)) {
        output::tell(&format!("note: Not simulated: {}.", printable(&omissions)));
    }
    let distance_m = matchup.distance_m.unwrap_or(Lane::default().distance_m);
    let ranges_m = records.iter().filter_map(|record| matchup.probe(bench, record.id()).range_m(bench));
    let short_guns = ranges_m.filter(|range_m| *range_m < distance_m).count();
    if short_guns > 0 {
        let outcome = if matchup.distance_m.is_some() { "no results" } else { "results at their own range" };
        output::tell(&format!("note: Guns that do not reach {distance_m} m have {outcome}: {short_guns} here."));
    }
}
