//! A row of figures for each item of a kind.

use proofhouse_project::{Kind, Project, Resolved};
use proofhouse_rules::{
    AimLevel, BodyPart, Catalog, Change, Character, DamageType, Figure, Foe, Gear, GripChoice, Item, Kit, Loadout,
    Protection, RuleSet, ShieldHold, ShieldMode,
};
use rayon::prelude::*;

use crate::{Cell, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    Gun,
    Ammo,
    Melee,
    Armor,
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

    fn lists(self, item: &Item) -> bool {
        match self {
            Self::Gun => item.gun.is_some(),
            Self::Ammo => item.ammo.is_some(),
            Self::Melee => !item.melee_damage.is_empty(),
            Self::Armor => item.armor.is_some(),
            Self::Shield => item.shield.is_some(),
        }
    }
}

/// Covers the project's own items, by id. Those whose inheritance is broken are left out.
pub fn stats(project: &Project, kind: TableKind, rules: &RuleSet, wielder: &Character, grip: GripChoice) -> Table {
    let context = StatsContext { catalog: project.catalog(), rules, wielder, grip };
    let row = |record: &Resolved| {
        let item = record.item();
        let figures = match kind {
            TableKind::Gun => context.gun(item),
            TableKind::Ammo => ammo(item),
            TableKind::Melee => context.melee(item),
            TableKind::Armor => context.armor(item),
            TableKind::Shield => context.shield(item),
        };
        let mut row = vec![Cell::Text(item.id.clone())];
        row.extend(figures.unwrap_or_else(|| vec![Cell::Text(item.name.clone())]));
        row.resize(kind.columns().len(), Cell::Empty);
        row
    };
    let items: Vec<_> = project
        .all(Kind::Item, false)
        .into_iter()
        .filter(|(key, record)| project.covers(key.document) && record.is_complete)
        .collect();
    let rows =
        items.into_par_iter().filter(|(_, record)| kind.lists(record.item())).map(|(_, record)| row(record)).collect();
    Table { columns: kind.columns().iter().map(ToString::to_string).collect(), rows }
}

struct StatsContext<'a> {
    catalog: &'a Catalog,
    rules: &'a RuleSet,
    wielder: &'a Character,
    grip: GripChoice,
}

fn number(figure: &Figure) -> Cell {
    Cell::Number(figure.value())
}

impl StatsContext<'_> {
    /// The wielder with nothing but this item, in the dominant hand.
    fn holding(&self, item: &Item) -> Option<Loadout> {
        let mut loadout = Loadout::new(self.catalog, self.rules, self.wielder);
        let take = |mode| {
            let mut kit = Kit::new(&item.id);
            kit.hand = Some(0);
            kit.mode = mode;
            Change::Take(kit)
        };
        // A shield too heavy to use can still be carried, and show its numbers.
        loadout
            .change(self.catalog, &take(None))
            .or_else(|_| loadout.change(self.catalog, &take(Some(ShieldMode::Carried))))
            .ok()?;
        // What is strapped on has no grip to choose.
        loadout.change(self.catalog, &Change::Grip { grip: self.grip }).ok();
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
        Some(cells)
    }

    fn melee(&self, item: &Item) -> Option<Vec<Cell>> {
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

    fn armor(&self, item: &Item) -> Option<Vec<Cell>> {
        let gear = Gear::from_kit(self.catalog, self.rules, &Kit::new(&item.id)).ok()?;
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

    fn shield(&self, item: &Item) -> Option<Vec<Cell>> {
        let shield = item.shield?;
        let mut cells = self.armor(item)?;
        let hold = if shield.hold == ShieldHold::Strapped { ShieldMode::Strapped } else { ShieldMode::Gripped };
        cells.extend([Cell::Text(hold.name().into()), Cell::Flag(shield.small), Cell::Flag(shield.guige)]);
        let mut loadout = Loadout::new(self.catalog, self.rules, self.wielder);
        if loadout.change(self.catalog, &Change::Take(Kit::new(&item.id))).is_ok() {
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
