//! Writes mods that hold each kind of thing that Proofhouse can write, so that the real game can be asked about them.
//!
//! Usage: `sample_mods GAME_DATA OUTPUT_FOLDER`

use std::error::Error;
use std::path::Path;

use proofhouse_project::{Edit, EditError, Kind, Lint, Options, Project, RecordKey, Target, Template, write_whole};

/// Of each kind, about this many of the game's records are taken, evenly spread over the ids.
const RECORDS_PER_KIND: usize = 150;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [game, output] = &arguments[..] else { return Err("Usage: sample_mods GAME_DATA OUTPUT_FOLDER".into()) };
    let start = |name: &str| -> Outcome<Project> {
        let folder = Project::start_mod(Path::new(game), name, Some(Path::new(output)), &Default::default())?;
        Ok(Project::open(&folder, &Options::default())?)
    };

    let mut project = start("templates")?;
    let target = project.target();
    for template in Template::all().iter().filter(|template| template.suits(target)) {
        project.apply(&Edit::Create(template.clone()), None)?;
    }
    project.save()?;

    derive_from_game(start("overrides")?, Edit::Override)?;
    derive_from_game(start("children")?, Edit::Inherit)?;
    derive_from_game(start("duplicates")?, Edit::Duplicate)?;

    if target == Target::Cdda0I {
        let project = start("examples")?;
        let folder = project.root().ok_or("The mod has no folder")?;
        for lint in Lint::ALL.iter().filter(|lint| lint.examples_for == target && !lint.good.is_empty()) {
            // Many examples use the same ids.
            let unique_id = |id: &str| format!("\"{}_{id}\"", lint.code.replace('-', "_"));
            let text = lint.good.replace("\"mine\"", &unique_id("mine")).replace("\"brick\"", &unique_id("brick"));
            write_whole(&folder.join(format!("{}.json", lint.code)), text.as_bytes())?;
        }
    }
    Ok(())
}

fn derive_from_game(mut project: Project, edit_of: fn(RecordKey) -> Edit) -> Outcome<()> {
    let mut edits = Vec::new();
    for kind in Kind::all().filter(|kind| kind.is_modelled() && !kind.is_ours()) {
        let mut records = project.all(kind, false);
        records.retain(|(_, record)| !record.is_built_in);
        let step = records.len().div_ceil(RECORDS_PER_KIND).max(1);
        edits.push(records.into_iter().step_by(step).map(|(key, _)| edit_of(key)).collect::<Vec<_>>());
    }
    for edits_of_kind in edits {
        match project.apply_all(&edits_of_kind, None) {
            Err(refusal @ EditError::NeverReplaced { .. }) => println!("Left out: {refusal}"),
            Err(error) => return Err(error.into()),
            Ok(_) => {}
        }
    }
    project.save()?;
    Ok(())
}
