//! Choosing who attacks whom, with what.

use egui::{Popup, PopupCloseBehavior, Ui};
use proofhouse_project::{Kind, Resolved, Role};
use proofhouse_rules::{AimLevel, Gear, Kit, ShieldMode, Shooting};

use super::practice::Practice;
use crate::session::View;
use crate::shared::cast_picker::{self, Casting};
use crate::shared::matchup;
use crate::theme;
use crate::widgets::{self, Choice};

pub fn item_picker(
    ui: &mut Ui,
    view: &View<'_>,
    (name, caption): (&str, &str),
    current: Option<&String>,
    width: f32,
    is_wanted: impl Fn(&Resolved) -> bool,
) -> Option<String> {
    let text = current.map_or("None", |id| view.name_of(Kind::Item, id));
    let button = widgets::dropdown(ui, name, caption, (text, theme::palette().strong), width);
    widgets::pick(&button, || widgets::record_choices(view.project, Kind::Item, is_wanted))
}

/// An edit may have left the chosen round, mods or affixes unfit.
pub fn drop_unfit_fittings(view: &View<'_>, practice: &mut Practice) {
    let is_unfit = |kit: &&mut Kit| Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit).is_err();
    for kit in practice.lane.weapon.iter_mut().filter(is_unfit) {
        *kit = Kit::new(&kit.item);
    }
}

pub fn round(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, width: f32) {
    let Some(kit) = &mut practice.lane.weapon else { return };
    let Ok(gear) = Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit) else { return };
    let fits =
        |round: &Resolved| round.item().ammo.as_ref().is_some_and(|ammo| gear.ammo_types().contains(&ammo.ammo_type));
    if let Some(id) =
        item_picker(ui, view, ("Round to load", "Round"), gear.round().map(|round| &round.id), width, fits)
    {
        kit.round = Some(id);
        practice.clear_shots();
    }
}

pub fn mods(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, width: f32) {
    let Some(kit) = practice.lane.weapon.clone() else { return };
    let assemble = |kit: &Kit| Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit).ok();
    let fitted: Vec<_> = assemble(&kit).iter().flat_map(Gear::mods).map(|fitted| fitted.name.clone()).collect();
    let text = if fitted.is_empty() { "None".into() } else { fitted.join(", ") };
    // Choosing a mod that is on takes it off.
    let toggled = |id: &str| {
        let mut kit = kit.clone();
        if kit.mods.extract_if(.., |mod_id| mod_id == id).count() == 0 {
            kit.mods.push(id.into());
        }
        kit.round = kit.round.clone().filter(|_| assemble(&kit).is_some());
        assemble(&kit).map(|_| kit)
    };
    let choices = || {
        let mut choices = widgets::record_choices(view.project, Kind::Item, |item| {
            item.has_role(Role::GunMod) && toggled(item.id()).is_some()
        });
        for choice in choices.iter_mut().filter(|choice| kit.mods.contains(&choice.id)) {
            choice.label.insert_str(0, "Take off the ");
        }
        choices.sort_by_key(|choice| !kit.mods.contains(&choice.id));
        choices
    };
    if let Some(kit) =
        widgets::pick(&widgets::dropdown(ui, "Mods to fit", "Mods", (&text, theme::palette().strong), width), choices)
            .and_then(|id| toggled(&id))
    {
        practice.lane.weapon = Some(kit);
        practice.clear_shots();
    }
}

/// Every affix, to be put in a socket or taken out.
pub fn affixes(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, width: f32) {
    let Some(mut kit) = practice.lane.weapon.clone() else { return };
    let assemble = |kit: &Kit| Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit);
    kit.affixes.retain(|id| view.bench.catalog.affixes.contains_key(id));
    let carried: Vec<_> =
        assemble(&kit).iter().flat_map(Gear::affixes).map(|affix| (affix.id.clone(), affix.name.clone())).collect();
    let text = carried.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ");
    let shown =
        if text.is_empty() { ("No affix", theme::palette().muted) } else { (text.as_str(), theme::palette().stopped) };
    let button = widgets::dropdown(ui, "Affixes to socket", "", shown, width);
    Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        for affix in view.bench.catalog.affixes.values() {
            let mut is_on = carried.iter().any(|(id, _)| *id == affix.id);
            let mut toggled = kit.clone();
            let is_fixed = is_on && toggled.affixes.extract_if(.., |id| *id == affix.id).count() == 0;
            if !is_on {
                toggled.affixes.push(affix.id.clone());
            }
            let obstacle = if is_fixed {
                Some("The weapon always has it".into())
            } else {
                assemble(&toggled).err().map(|why| proofhouse_balance::explain_kit_problem(&why))
            };
            let help =
                view.project.find(Kind::Affix, &affix.id).and_then(|(_, record)| record.get("description")?.as_str());
            let response = ui.add_enabled(obstacle.is_none(), egui::Checkbox::new(&mut is_on, &affix.name));
            if response
                .on_hover_text(help.unwrap_or(&affix.id))
                .on_disabled_hover_text(obstacle.unwrap_or_default())
                .changed()
            {
                practice.lane.weapon = Some(toggled);
                practice.clear_shots();
            }
        }
        if view.bench.catalog.affixes.is_empty() {
            ui.label(theme::muted("There is no affix yet. New in the list makes one."));
        }
    });
}

/// The wielder, the target and what else the target has.
pub fn cast(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, target_role: &str) {
    ui.horizontal(|ui| {
        let width = widgets::equal_width(ui, 2, 118.0);
        if cast_picker::show(ui, view, ("Wielder", Casting::Characters), &mut practice.lane.wielder, width) {
            practice.start_over();
        }
        let before = practice.lane.clone();
        cast_picker::show(ui, view, (target_role, Casting::WithMonsters), &mut practice.lane.target, width);
        target_gear(ui, view, practice);
        if practice.lane != before {
            practice.clear_shots();
        }
    });
}

fn target_gear(ui: &mut Ui, view: &View<'_>, practice: &mut Practice) {
    let lane = &mut practice.lane;
    let ids = lane.target_holds.iter().map(|kit| &kit.item).chain(&lane.target_wears);
    let names: Vec<_> = ids.map(|id| view.name_of(Kind::Item, id)).collect();
    let (text, color) = if names.is_empty() {
        ("Give gear".into(), theme::palette().muted)
    } else {
        (names.join(", "), theme::palette().strong)
    };
    let button = widgets::dropdown(ui, "Target's gear", "", (&text, color), ui.available_width());
    Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(300.0);
        ui.label(theme::caption("What the target has besides the character's own gear"));
        lane.target_wears
            .retain(|id| !widgets::chip(ui, view.name_of(Kind::Item, id), theme::palette().strong).1.clicked());
        lane.target_holds.retain_mut(|kit| {
            let is_kept = !widgets::chip(ui, view.name_of(Kind::Item, &kit.item), theme::palette().strong).1.clicked();
            let item = view.bench.catalog.items.get(&kit.item);
            let modes = ShieldMode::ALL.iter().filter(|mode| item.is_some_and(|item| mode.check(item).is_ok()));
            let modes: Vec<_> = modes.map(|mode| (*mode, mode.name())).collect();
            if let Some((usual, _)) = modes.first() {
                kit.mode = widgets::segments(ui, Some(&kit.mode.unwrap_or(*usual)), &modes).or(kit.mode);
            }
            is_kept
        });
        if let Some(id) = widgets::pick_list(ui, gear_choices(view), false) {
            let is_worn = view
                .bench
                .catalog
                .items
                .get(&id)
                .is_some_and(|item| item.armor.is_some() && item.shield.is_none() && item.gun.is_none());
            if is_worn { lane.target_wears.push(id) } else { lane.target_holds.push(Kit::new(id)) }
        }
    });
}

fn gear_choices(view: &View<'_>) -> Vec<Choice> {
    widgets::record_choices(view.project, Kind::Item, |item| {
        item.has_role(Role::Armor) || !item.item().techniques.is_empty()
    })
}

pub fn distance(ui: &mut Ui, practice: &mut Practice) {
    let response = matchup::distance_control(ui, &mut practice.lane.distance_m);
    if response.on_hover_text("The distance to the target. Drag it, or click and type.").changed() {
        practice.wanted_distance_m = practice.lane.distance_m;
        practice.clear_shots();
    }
}

pub fn aim(ui: &mut Ui, practice: &mut Practice, gun: Option<&Shooting>) {
    let reached = |level: AimLevel| gun.map_or(level, |gun| gun.best_aim(level));
    let name = widgets::capitalised(reached(practice.lane.aim).name());
    Popup::menu(&widgets::dropdown(ui, "Aim", "Aim", (&name, theme::palette().strong), 112.0)).show(|ui| {
        for level in AimLevel::ALL {
            let obstacle = (reached(*level) != *level)
                .then_some("Precise aim takes an optic link, and this weapon's secondary is something else");
            if widgets::button_with_obstacle(ui, obstacle, &widgets::capitalised(level.name())).clicked() {
                practice.lane.aim = *level;
            }
        }
    });
}
