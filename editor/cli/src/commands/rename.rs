use std::path::PathBuf;

use anyhow::bail;
use proofhouse_project::{Edit, Kind, Project, RecordKey};

use super::{Layers, Status};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// The id as it is. If several kinds of record have it, name the kind, as in fault:bolt_open
    old: String,
    new: String,
    /// Also add the MIGRATION record that keeps the item in players' saves
    #[arg(long)]
    migrate: bool,
    #[command(flatten)]
    layers: Layers,
}

/// An item, or else the only other record of the project that has the id.
fn find(project: &Project, name: &str) -> anyhow::Result<RecordKey> {
    let others = Kind::all().filter_map(|kind| project.find(kind, name)).filter(|(key, _)| project.is_editable(*key));
    match (project.lookup(name), &others.collect::<Vec<_>>()[..]) {
        (Ok((key, _)), _) | (Err(_), &[(key, _)]) => Ok(key),
        (Err(_), [(_, first), ..]) => {
            bail!("Several records have the id `{name}`. Name the kind, as in `{}:{name}`.", first.kind.type_name())
        }
        (Err(cause), []) => Err(cause.into()),
    }
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        project.cover_everything();
        // A reference in text that does not parse would be left behind.
        if let Some((path, defect)) = project.defective_files().next() {
            bail!("{path} {defect}, so nothing was renamed. Correct it first.");
        }
        let key = find(project, &self.old)?;
        let old_id = project.resolved(key).map(|record| record.id().to_owned()).unwrap_or_default();
        let renaming = project.renaming(key);
        if self.migrate && !renaming.can_migrate {
            bail!("`--migrate` is only for a mod's own items, and `{old_id}` is not one.");
        }
        let left: Vec<_> = renaming
            .left
            .iter()
            .filter_map(|usage| {
                let document = &project.documents()[usage.by.document];
                let line = document.line_at(project.entry(usage.by)?.span.start);
                Some(format!(
                    "note: {}:{line}: `{old_id}` at {} was left as it is.",
                    document.shown_path(),
                    usage.pointer
                ))
            })
            .collect();
        let mut edits = vec![Edit::Rename { key, id: self.new.clone() }];
        edits.extend((self.migrate && old_id != self.new).then_some(Edit::Migrate { old_id, new_id: self.new }));
        project.apply_all(&edits, None)?;
        let files = project.merge_and_save()?;
        if renaming.has_twin {
            output::tell("note: Another record has the old id too. It keeps that, and every reference to it.");
        }
        for note in &left {
            output::tell(note);
        }
        let references = counted(renaming.updated.len(), "reference");
        let migration = if self.migrate { " Added a MIGRATION record." } else { "" };
        output::tell(&format!("Changed the id and {references}, in {}.{migration}", counted(files, "file")));
        Ok(Status::Fine)
    }
}
