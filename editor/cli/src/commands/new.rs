use std::path::PathBuf;

use anyhow::anyhow;
use proofhouse_balance::printable;
use proofhouse_project::{Edit, Template, closest};

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// A name that --list prints, such as gun
    #[arg(required_unless_present = "list")]
    template: Option<String>,
    /// The new record's id. For a recipe, the id of the item to make
    #[arg(required_unless_present = "list")]
    id: Option<String>,
    /// Print the templates that can be added, one name a line
    #[arg(long, conflicts_with_all = ["template", "id"])]
    list: bool,
    #[command(flatten)]
    layers: Layers,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        let names: Vec<_> = project.templates().map(Template::name).collect();
        let Some((name, id)) = self.template.zip(self.id) else {
            output::print_lines(names)?;
            return Ok(Status::Fine);
        };
        let template = Template::named(&name).filter(|template| names.contains(&template.name())).ok_or_else(|| {
            let meant =
                closest(&name, names.iter().map(String::as_str)).map(|meant| format!(" Did you mean `{meant}`?"));
            let target = project.target();
            anyhow!(
                "No template `{name}` can be added to this {target} project.{} `--list` prints those that can.",
                meant.unwrap_or_default()
            )
        })?;
        let counts: Vec<_> = project.documents().iter().map(|document| document.entries.len()).collect();
        project
            .apply(&Edit::Create(template.with_id(&id)), None)
            .inspect_err(|_| super::mention_defective_files(project))?;
        let added = project.records().filter(|(key, _)| key.entry >= counts.get(key.document).copied().unwrap_or(0));
        let lines: Vec<_> = added
            .map(|(key, record)| {
                let file = project.documents()[key.document].shown_path();
                format!("Added the {} `{}` to {file}.", record.kind.noun(), printable(record.id()))
            })
            .collect();
        project.merge_and_save()?;
        for line in &lines {
            output::tell(line);
        }
        Ok(Status::Fine)
    }
}
