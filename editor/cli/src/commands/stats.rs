use std::path::PathBuf;

use clap::ValueEnum;
use proofhouse_balance::{TableKind, WielderChoice, stats};
use proofhouse_rules::GripChoice;

use super::{Layers, Status};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder of content, a mod, or a game's data folder
    path: PathBuf,
    #[arg(long)]
    kind: Kind,
    #[arg(long, default_value = "auto")]
    grip: Grip,
    /// A character's id, such as veteran_survivor, and then any of: str, dex, per (8 if absent), skill, skill.ID, and
    /// enc.torso, enc.arms, enc.hands, enc.legs, enc.feet, enc.eyes, enc.head, enc.mouth (0)
    #[arg(long, value_name = "K=V,…")]
    wielder: Option<WielderChoice>,
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    layers: Layers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Gun,
    Ammo,
    Melee,
    #[value(alias = "armour")]
    Armor,
    #[value(alias = "armour-parts")]
    ArmorParts,
    Shield,
}

#[derive(Clone, Copy, ValueEnum)]
enum Grip {
    Auto,
    #[value(name = "1h")]
    OneHand,
    #[value(name = "2h")]
    TwoHands,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let project = self.layers.open(&self.path)?;
        let kind = match self.kind {
            Kind::Gun => TableKind::Gun,
            Kind::Ammo => TableKind::Ammo,
            Kind::Melee => TableKind::Melee,
            Kind::Armor => TableKind::Armor,
            Kind::ArmorParts => TableKind::ArmorParts,
            Kind::Shield => TableKind::Shield,
        };
        let grip = match self.grip {
            Grip::Auto => GripChoice::Auto,
            Grip::OneHand => GripChoice::OneHand,
            Grip::TwoHands => GripChoice::TwoHands,
        };
        let wielder = self.wielder.unwrap_or_default().character(project)?;
        let table = stats(project, kind, &project.rule_set(project.rules_id())?, &wielder, grip);
        match self.format {
            Format::Table => output::print_text(&table.to_text())?,
            Format::Csv => output::print(table.to_csv()?)?,
            Format::Json => output::print_json(&table.to_json())?,
        }
        super::mention_errors(project);
        Ok(Status::Fine)
    }
}
