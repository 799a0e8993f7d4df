use clap_complete::Shell;

use super::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

impl Arguments {
    pub fn run(self, mut program: clap::Command) -> anyhow::Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "proofhouse", &mut script);
        output::print(script)?;
        Ok(Status::Fine)
    }
}
