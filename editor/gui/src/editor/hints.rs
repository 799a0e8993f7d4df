//! What a one-hand multiplier comes to for the default wielder, shown beside it.

use proofhouse_balance::derived_value;
use proofhouse_project::{Kind, Resolved, cast};
use proofhouse_rules::{Change, DamageType, Gear, GripChoice, Kit, Loadout};

use crate::session::View;
use crate::widgets::{amount, short};

#[derive(Default)]
pub(super) struct Hint {
    /// What the rules use, because the record gives nothing.
    pub derived: Option<f64>,
    pub consequence: Option<String>,
}

type Reading = fn(&Loadout) -> Option<f64>;

pub(super) fn of(view: &View<'_>, record: &Resolved, key: &str) -> Hint {
    let (unit, read): (&str, Reading) = match key {
        "1h_dispersion_multiplier" => ("", |hands| Some(hands.gun_figures().ok()?.dispersion.value())),
        "1h_recoil_multiplier" => ("", |hands| Some(hands.gun_figures().ok()?.kick.value())),
        "1h_reloadtime_multiplier" => ("moves from empty", |hands| {
            let capacity = hands.possessions()[hands.active_item()?.index()].gear.capacity();
            Some(hands.gun_figures().ok()?.load_moves(capacity).value().round())
        }),
        "manual_action_cost" => {
            ("moves", |hands| Some(hands.gun_figures().ok()?.cycle_moves.value()).filter(|moves| *moves > 0.0))
        }
        "1h_melee_speed_multiplier" => ("moves", |hands| Some(hands.melee_figures(None).ok()?.moves.value())),
        "1h_melee_damage_multiplier" => ("points", |hands| {
            let blow = hands.melee_figures(None).ok()?;
            Some(
                [DamageType::Bash, DamageType::Cut, DamageType::Stab]
                    .map(|kind| blow.mean_damage(kind).value())
                    .iter()
                    .sum::<f64>()
                    .round(),
            )
        }),
        _ => return Hint::default(),
    };
    let catalog = &view.bench.catalog;
    let rules = &view.bench.rules;
    let kit = Kit::new(record.id());
    let Some(gear) =
        Gear::from_kit(catalog, rules, &kit).ok().filter(|_| record.kind == Kind::Item && !record.record.is_template)
    else {
        return Hint::default();
    };
    let in_grip = |grip| {
        let mut hands = Loadout::new(catalog, rules, catalog.characters.get(cast::WIELDER)?);
        [Change::Take(kit.clone()), Change::Grip { grip }]
            .iter()
            .try_for_each(|change| hands.change(catalog, change).map(drop))
            .ok()?;
        read(&hands)
    };
    let derived_cycle = || gear.action().filter(|action| action.is_manual())?.cycle_moves().map(f64::from);
    Hint {
        derived: match key {
            "manual_action_cost" => derived_cycle(),
            _ => derived_value(view.bench, record, key),
        },
        consequence: in_grip(GripChoice::TwoHands).zip(in_grip(GripChoice::OneHand)).map(|(two_handed, one_handed)| {
            format!("{} in two hands, {} in one", amount(two_handed, unit), short(one_handed))
        }),
    }
}
