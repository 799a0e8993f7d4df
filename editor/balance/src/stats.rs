//! A row of figures for each item of a kind.

use std::sync::Arc;

use proofhouse_project::{Kind, Project, Resolved, has_later_formulas};
use proofhouse_rules::{
    AimLevel, BodyPart, Change, Character, DamageType, Figure, Foe, Gear, GripChoice, Item, Kit, Loadout, Protection,
    RuleSet, ShieldHold, ShieldMode,
};
use rayon::prelude::*;

use crate::{Bench, Cell, Omission, Table, gun_omissions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    Gun,
    Ammo,
    Melee,
    Armor,
    /// A row for each sub-part that an item covers.
    ArmorParts,
    Shield,
}

impl TableKind {
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Gun => &[
                "id",
                "label",
                "usable",
                "damage",
                "range",
                "pierce",
                "dispersion",
                "sight",
                "recoil",
                "reload",
                "regular_range",
                "regular_moves",
                "careful_range",
                "careful_moves",
                "precise_range",
                "precise_moves",
                "cycle_moves",
            ],
            Self::Ammo => &["id", "label", "damage", "pierce", "range", "dispersion", "recoil"],
            Self::Melee => &[
                "id",
                "label",
                "usable",
                "to_hit",
                "moves",
                "avg_bash",
                "avg_cut",
                "avg_stab",
                "dps_best",
                "dps_agile",
                "dps_armored",
            ],
            Self::Armor => &["id", "label", "coverage", "bash", "cut", "bullet", "acid", "fire"],
            Self::ArmorParts => &[
                "id",
                "sub_part",
                "label",
                "part_coverage",
                "encumbrance",
                "coverage",
                "cover_melee",
                "cover_ranged",
                "bash_worst",
                "bash_best",
                "cut_worst",
                "cut_best",
                "stab_worst",
                "stab_best",
                "bullet_worst",
                "bullet_best",
                "acid",
                "fire",
            ],
            Self::Shield => &[
                "id",
                "label",
                "coverage",
                "bash",
                "cut",
                "bullet",
                "acid",
                "fire",
                "hold",
                "small",
                "guige",
                "torso_melee_coverage",
                "torso_ranged_coverage",
                "accuracy_penalty",
            ],
        }
    }

    /// Those that only the formulas of 0.H and 0.I have anything to put in.
    fn later_columns(self) -> &'static [&'static str] {
        match self {
            Self::Gun => &["pellet_damage", "energy_kj", "rounds_to_overheat", "jam_percent", "not_simulated"],
            _ => &[],
        }
    }

    fn lists(self, item: &Item) -> bool {
        match self {
            Self::Gun => item.gun.is_some(),
            Self::Ammo => item.ammo.is_some(),
            Self::Melee => !item.melee_damage.is_empty(),
            Self::Armor | Self::ArmorParts => item.armor.is_some(),
            Self::Shield => item.shield.is_some(),
        }
    }
}

/// Covers the project's own items, by id. Those whose inheritance is broken are left out.
pub fn stats(project: &Project, kind: TableKind, rules: &RuleSet, wielder: &Character, grip: GripChoice) -> Table {
    let bench = Bench { catalog: project.catalog().clone(), rules: rules.clone(), seed: 0 };
    let context = StatsContext { bench: &bench, wielder, grip };
    let mut columns = kind.columns().to_vec();
    if has_later_formulas(rules) {
        columns.extend(kind.later_columns());
    }
    let rows_of = |record: &Resolved| {
        let item = record.item();
        let one_row = |figures: Option<Vec<Cell>>| vec![figures.unwrap_or_else(|| vec![Cell::Text(item.name.clone())])];
        let rows = match kind {
            TableKind::Gun => one_row(context.gun(item)),
            TableKind::Ammo => one_row(ammo(item)),
            TableKind::Melee => one_row(context.melee(item)),
            TableKind::Armor => one_row(context.armor(item)),
            TableKind::ArmorParts => context.armor_parts(item),
            TableKind::Shield => one_row(context.shield(item)),
        };
        let with_id = |mut row: Vec<Cell>| {
            row.insert(0, Cell::Text(item.id.clone()));
            row.resize(columns.len(), Cell::Empty);
            row
        };
        rows.into_iter().map(with_id).collect::<Vec<_>>()
    };
    let items: Vec<_> = project
        .all(Kind::Item, false)
        .into_iter()
        .filter(|(key, record)| project.covers(key.document) && record.is_complete)
        .collect();
    let rows = items
        .into_par_iter()
        .filter(|(_, record)| kind.lists(record.item()))
        .flat_map(|(_, record)| rows_of(record))
        .collect();
    Table { columns: columns.iter().map(ToString::to_string).collect(), rows }
}

struct StatsContext<'a> {
    bench: &'a Bench,
    wielder: &'a Character,
    grip: GripChoice,
}

fn number(figure: &Figure) -> Cell {
    Cell::Number(figure.value())
}

impl StatsContext<'_> {
    /// The wielder with nothing but this item, in the dominant hand.
    fn holding(&self, item: &Item) -> Option<Loadout> {
        let mut loadout = Loadout::new(&self.bench.catalog, &self.bench.rules, self.wielder);
        let take = |mode| {
            let mut kit = Kit::new(&item.id);
            kit.hand = Some(0);
            kit.mode = mode;
            Change::Take(kit)
        };
        // A shield too heavy to use can still be carried, and show its numbers.
        loadout
            .change(&self.bench.catalog, &take(None))
            .or_else(|_| loadout.change(&self.bench.catalog, &take(Some(ShieldMode::Carried))))
            .ok()?;
        // What is strapped on has no grip to choose.
        loadout.change(&self.bench.catalog, &Change::Grip { grip: self.grip }).ok();
        Some(loadout)
    }

    fn gun(&self, item: &Item) -> Option<Vec<Cell>> {
        let loadout = self.holding(item)?;
        let gun = loadout.gun_figures().ok()?;
        let mut cells = vec![Cell::Text(loadout.label()?), Cell::Flag(gun.denial.is_none())];
        cells.extend(
            [&gun.damage, &gun.range_m, &gun.pierce, &gun.dispersion, &gun.sight, &gun.kick, &gun.reload_moves]
                .map(number),
        );
        for level in [AimLevel::Regular, AimLevel::Careful, AimLevel::Precise] {
            cells.extend([&gun.even_chance_range_m(level), &gun.aim_moves(level)].map(number));
        }
        cells.push(number(&gun.cycle_moves));
        let energy_kj = Some(gun.energy_kj.clone()).filter(|energy_kj| energy_kj.value() > 0.0);
        let later = [gun.pellet_damage(), energy_kj, gun.rounds_to_overheat(), Some(gun.jam_percent.clone())];
        cells.extend(later.iter().map(|figure| figure.as_ref().map_or(Cell::Empty, number)));
        let gear = &loadout.possession(loadout.active_item()?)?.gear;
        cells.push(Omission::listed(&gun_omissions(self.bench, gear)).map_or(Cell::Empty, Cell::Text));
        Some(cells)
    }

    fn melee(&self, item: &Item) -> Option<Vec<Cell>> {
        if item.shield.is_some() && has_later_formulas(&self.bench.rules) {
            return self.shield_as_plain_weapon(item);
        }
        let loadout = self.holding(item)?;
        let bash = item.shield.and_then(|_| loadout.attack_techniques().first().map(|technique| technique.id.clone()));
        let blow = loadout.melee_figures(bash.as_deref()).ok()?;
        let mut cells = vec![
            Cell::Text(loadout.label()?),
            Cell::Flag(blow.denial.is_none()),
            Cell::Number(item.to_hit),
            number(&blow.moves),
        ];
        cells.extend([DamageType::Bash, DamageType::Cut, DamageType::Stab].map(|kind| number(&blow.mean_damage(kind))));
        cells.extend(Foe::panel().iter().map(|foe| number(&blow.panel_dps(foe))));
        Some(cells)
    }

    /// The game has no shield bash: its panel shows a shield swung like anything else.
    fn shield_as_plain_weapon(&self, shield: &Item) -> Option<Vec<Cell>> {
        let mut item = shield.clone();
        item.shield = None;
        let mut bench = self.bench.clone();
        Arc::make_mut(&mut bench.catalog).items.insert(item.id.clone(), item.clone().into());
        StatsContext { bench: &bench, ..*self }.melee(&item)
    }

    fn armor(&self, item: &Item) -> Option<Vec<Cell>> {
        let gear = Gear::from_kit(&self.bench.catalog, &self.bench.rules, &Kit::new(&item.id)).ok()?;
        let parts: usize = gear.protections().iter().map(|protection| protection.parts().len()).sum();
        let mean = |of: &dyn Fn(&Protection) -> f64| {
            let sum: f64 =
                gear.protections().iter().map(|protection| of(protection) * protection.parts().len() as f64).sum();
            (parts > 0).then(|| sum / parts as f64)
        };
        let mut cells = vec![
            Cell::Text(item.name.clone()),
            mean(&Protection::coverage).map_or(Cell::Empty, |mean| Cell::Number(mean.floor())),
        ];
        let kinds = [DamageType::Bash, DamageType::Cut, DamageType::Bullet, DamageType::Acid, DamageType::Heat];
        cells.extend(
            kinds.map(|kind| mean(&|protection| protection.resistance(kind)).map_or(Cell::Empty, Cell::Number)),
        );
        Some(cells)
    }

    fn armor_parts(&self, item: &Item) -> Vec<Vec<Cell>> {
        let Ok(gear) = Gear::from_kit(&self.bench.catalog, &self.bench.rules, &Kit::new(&item.id)) else {
            return Vec::new();
        };
        let mut rows = Vec::new();
        for part in gear.protection_by_part() {
            for (sub_part, protection) in &part.sub_parts {
                let mut cells = vec![Cell::Text(sub_part.id().into()), Cell::Text(item.name.clone())];
                cells.extend([&part.coverage, &part.encumbrance].map(number));
                let coverages = [protection.coverage(), protection.melee_coverage(), protection.ranged_coverage()];
                cells.extend(coverages.map(Cell::Number));
                for kind in [DamageType::Bash, DamageType::Cut, DamageType::Stab, DamageType::Bullet] {
                    cells.extend([&protection.worst_resistance(kind), &protection.best_resistance(kind)].map(number));
                }
                cells
                    .extend([DamageType::Acid, DamageType::Heat].map(|kind| Cell::Number(protection.resistance(kind))));
                rows.push(cells);
            }
        }
        rows
    }

    fn shield(&self, item: &Item) -> Option<Vec<Cell>> {
        let shield = item.shield?;
        let mut cells = self.armor(item)?;
        let hold = if shield.hold == ShieldHold::Strapped { ShieldMode::Strapped } else { ShieldMode::Gripped };
        cells.extend([Cell::Text(hold.name().into()), Cell::Flag(shield.small), Cell::Flag(shield.guige)]);
        let mut loadout = Loadout::new(&self.bench.catalog, &self.bench.rules, self.wielder);
        if loadout.change(&self.bench.catalog, &Change::Take(Kit::new(&item.id))).is_ok() {
            let (melee, ranged) = loadout.shield_coverage(BodyPart::Torso);
            cells.extend([Cell::Number(melee), Cell::Number(ranged), number(&loadout.shield_penalty())]);
        }
        Some(cells)
    }
}

fn ammo(item: &Item) -> Option<Vec<Cell>> {
    let round = item.ammo.as_ref()?;
    let damage = round.damage.iter().map(|part| part.amount).sum();
    let pierce = round.damage.first().map_or(0.0, |part| part.penetration.trunc());
    let figures = [damage, pierce, round.range_m, round.dispersion, round.recoil].map(Cell::Number);
    Some(std::iter::once(Cell::Text(item.name.clone())).chain(figures).collect())
}
