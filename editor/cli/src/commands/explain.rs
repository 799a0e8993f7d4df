use proofhouse_project::Lint;

use super::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name in brackets after a finding's severity, such as unknown-key
    code: String,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let Some(lint) = Lint::named(&self.code) else {
            let codes: Vec<_> = Lint::ALL.iter().map(|lint| lint.code).collect();
            anyhow::bail!("No finding is called `{}`. The codes are {}.", self.code, codes.join(", "));
        };
        output::print(lint.explanation())?;
        Ok(Status::Fine)
    }
}
