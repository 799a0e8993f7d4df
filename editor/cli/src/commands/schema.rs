use std::path::{Path, PathBuf};

use proofhouse_balance::printable;
use proofhouse_project::{Options, Project, Target, export_schemas, mod_that_would_load, write_output};
use serde_json::json;

use super::Status;
use crate::{output, vs_code};

const WORKSPACE: &str = "proofhouse.code-workspace";

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write them. Inside a mod they get no .json ending, since the game would load them
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose loader the schemas describe: native, cdda-0.F, cdda-0.H or cdda-0.I [default: the mod's, or native]
    #[arg(long)]
    target: Option<Target>,
    /// Offer this project's ids for completion, and include its own fields. Its target is the default
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// A read-only layer beneath the project, whose ids are offered too (repeatable)
    #[arg(long = "base", value_name = "DIR", requires = "project")]
    bases: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let mod_folder = mod_that_would_load(&self.folder.join("content.schema.json"));
        let options = Options { bases: self.bases.clone(), target: self.target, ..Options::default() };
        let project = self.project.as_ref().map(|path| Project::open(path, &options)).transpose()?;
        let target = match (project.as_ref().map(Project::target).or(self.target), &mod_folder) {
            (Some(target), _) => target,
            (None, Some(mod_folder)) => Project::open(mod_folder, &Options::default())?.target(),
            (None, None) => Target::Native,
        };
        let ending = if mod_folder.is_some() { "" } else { ".json" };
        let schemas = project.map_or_else(|| export_schemas(target), |project| project.export_schemas());
        for (name, schema) in &schemas {
            let path = self.folder.join(format!("{}{ending}", name.trim_end_matches(".json")));
            write_output(&path, (serde_json::to_string_pretty(schema)? + "\n").as_bytes())?;
        }
        let count = output::counted(schemas.len(), "schema");
        let folder = self.folder.display().to_string();
        let folder = printable(&folder);
        output::print(format!("Wrote {count} for {target} to {folder}. content.schema{ending} fits a whole file.\n"))?;
        if let Some(mod_folder) = mod_folder {
            self.write_workspace(&mod_folder)?;
        }
        Ok(Status::Fine)
    }

    /// VS Code's usual `.vscode/settings.json` would stop the game, and a workspace file can say the same.
    fn write_workspace(&self, mod_folder: &Path) -> anyhow::Result<()> {
        let schema = self.folder.join("content.schema").canonicalize()?;
        let from_mod = schema.strip_prefix(mod_folder.canonicalize()?)?;
        let parts: Vec<_> = from_mod.iter().map(|part| part.to_string_lossy()).collect();
        let workspace = json!({ "folders": [{ "path": "." }], "settings": vs_code::settings(&parts.join("/")) });
        if vs_code::write_unless_present(&mod_folder.join(WORKSPACE), &workspace)? {
            output::print(format!("To use them in VS Code, open the mod's {WORKSPACE}.\n"))?;
        }
        Ok(())
    }
}
