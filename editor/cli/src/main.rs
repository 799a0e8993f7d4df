//! The `proofhouse` program: arguments in, one file per command, text out.

mod baseline;
mod commands;
mod output;
mod reports;
mod summary;
mod vs_code;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{Layers, Status};

/// Parsing a game makes millions of small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Edit, validate and test-fire weapon, shield and fault definitions.
///
/// Exit status: 0 fine, 1 errors found, 2 could not run.
#[derive(Parser)]
#[command(name = "proofhouse", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The folder to open in the editor [default: the last one, else the start page]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    layers: Layers,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write the starter set to a folder
    Init(commands::init::Arguments),
    /// Validate content, and report every finding at once
    Check(commands::check::Arguments),
    /// Say why a finding matters, with a bad and a good example
    Explain(commands::explain::Arguments),
    /// Print a record as resolved, and where each value came from
    Show(commands::show::Arguments),
    /// Change one value, and nothing else in the file
    Set(commands::set::Arguments),
    /// Add a record from a template, with whatever it needs
    New(commands::new::Arguments),
    /// Change an id, and every reference to it
    Rename(commands::rename::Arguments),
    /// Rewrite a mod for a later release of the game
    Upgrade(commands::upgrade::Arguments),
    /// Lay files out as the game does
    Fmt(commands::fmt::Arguments),
    /// Say what has changed in play since a git revision
    Diff(commands::diff::Arguments),
    /// Set up the check before each commit
    #[command(subcommand)]
    Hook(commands::hook::Arguments),
    /// Print a row of figures for each item of a kind
    Stats(Box<commands::stats::Arguments>),
    /// Write a table of fields and measured results as CSV, for a spreadsheet
    Export(commands::export::Arguments),
    /// Take the values of a CSV file into the records
    Import(commands::import::Arguments),
    /// Run a scenario many times
    Sim(commands::sim::Arguments),
    /// Search weapons, affixes and second weapons for what is broken
    Combos(commands::combos::Arguments),
    /// Write everything that a game needs as one resolved JSON file
    Bundle(commands::bundle::Arguments),
    /// Write self-contained JSON Schemas for other editors and validators
    Schema(commands::schema::Arguments),
    /// Print a completion script for a shell
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    let Arguments { folder, layers, command } = Arguments::parse();
    let outcome = match command {
        None => commands::edit::run(folder, &layers),
        Some(Command::Init(arguments)) => arguments.run(),
        Some(Command::Check(arguments)) => arguments.run(),
        Some(Command::Explain(arguments)) => arguments.run(),
        Some(Command::Show(arguments)) => arguments.run(),
        Some(Command::Set(arguments)) => arguments.run(),
        Some(Command::New(arguments)) => arguments.run(),
        Some(Command::Rename(arguments)) => arguments.run(),
        Some(Command::Upgrade(arguments)) => arguments.run(),
        Some(Command::Fmt(arguments)) => arguments.run(),
        Some(Command::Diff(arguments)) => arguments.run(),
        Some(Command::Hook(arguments)) => arguments.run(),
        Some(Command::Stats(arguments)) => arguments.run(),
        Some(Command::Export(arguments)) => arguments.run(),
        Some(Command::Import(arguments)) => arguments.run(),
        Some(Command::Completions(arguments)) => arguments.run(Arguments::command()),
        Some(Command::Sim(arguments)) => arguments.run(),
        Some(Command::Combos(arguments)) => arguments.run(),
        Some(Command::Bundle(arguments)) => arguments.run(),
        Some(Command::Schema(arguments)) => arguments.run(),
    };
    match outcome {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::ErrorsFound) => ExitCode::from(1),
        Err(error) => {
            output::tell(&format!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
