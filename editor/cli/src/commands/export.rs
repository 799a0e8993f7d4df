use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use proofhouse_balance::{Bench, RecordCategory, export};
use proofhouse_project::closest;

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

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        project.rule_set(project.rules_id())?;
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
        let sheet = export(&Bench::of(project), &records, &table_columns)?;
        match &self.output {
            Some(file) => proofhouse_project::write_output(file, &sheet)?,
            None => output::print(sheet)?,
        }
        super::mention_errors(project);
        Ok(Status::Fine)
    }
}
