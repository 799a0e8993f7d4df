use std::path::PathBuf;

use proofhouse_project::{Project, Resolved, layout};

use super::{Layers, Status};
use crate::output;

/// A longer key does not push the values of the others aside.
const WIDEST_KEY_COLUMN: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    /// An item's id, or another kind's as in fault:bolt_open
    id: String,
    #[command(flatten)]
    layers: Layers,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        let (key, record) = project.lookup(&self.id)?;
        let mut lines = vec![format!("{} {} ({})", record.kind.noun(), record.id(), place(project, record))];
        for ancestor in record.lineage().skip(1) {
            lines.push(format!("  copies {} ({})", ancestor.id(), place(project, ancestor)));
        }
        lines.push(String::new());
        let origins = record.origins();
        let width = origins.iter().map(|(key, _)| key.chars().count()).max().unwrap_or_default().min(WIDEST_KEY_COLUMN);
        for (key, origin) in origins {
            let working = record.working(key).map(|working| format!("    // {working}")).unwrap_or_default();
            lines.push(format!("{key:<width$}  {}{working}", layout::inline(origin.value)));
        }
        output::print_lines(lines)?;
        if record.is_complete {
            return Ok(Status::Fine);
        }
        let findings = project.findings().iter().filter(|finding| finding.record == Some(key));
        output::print_styled(
            &findings.map(|finding| format!("\n{}", output::render(finding, project))).collect::<String>(),
        )?;
        output::tell("error: This record or one of its parents is broken, so values are missing.");
        Ok(Status::ErrorsFound)
    }
}

fn place(project: &Project, record: &Resolved) -> String {
    let place = project.key_of(record).and_then(|key| Some((&project.documents()[key.document], project.entry(key)?)));
    place
        .map(|(document, entry)| format!("{}:{}", document.shown_path(), document.line_at(entry.span.start)))
        .unwrap_or_default()
}
