//! Choosing who attacks whom, with what.

use egui::{Popup, PopupCloseBehavior, Response, Ui};
use proofhouse_balance::Situation;
use proofhouse_project::{Kind, Resolved, Role};
use proofhouse_rules::{AimLevel, Gear, Kit, ShieldMode, Shooting};

use super::condition;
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

pub fn round(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, width: f32) {
    let Some(kit) = &mut practice.lane.weapon else { return };
    let Ok(gear) = Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit) else { return };
    let fits =
        |round: &Resolved| round.item().ammo.as_ref().is_some_and(|ammo| gear.ammo_types().contains(&ammo.ammo_type));
    if let Some(id) = item_picker(ui, view, ("Ammo to load", "Ammo"), gear.round().map(|round| &round.id), width, fits)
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

/// The affixes of the wielder's weapon.
pub fn affixes(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, width: f32) {
    let Some(kit) = &mut practice.lane.weapon else { return };
    let gear = Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit);
    let text = gear.iter().flat_map(Gear::affixes).map(|affix| affix.name.as_str()).collect::<Vec<_>>().join(", ");
    let shown =
        if text.is_empty() { ("No affix", theme::palette().muted) } else { (text.as_str(), theme::palette().stopped) };
    let button = widgets::dropdown(ui, "Affixes to socket", "", shown, width);
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if popup.show(|ui| condition::choose_affixes(ui, view, kit)).is_some_and(|shown| shown.inner) {
        practice.clear_shots();
    }
}

/// The state that the wielder's weapon starts in, under `button`.
pub fn weapon_condition(button: &Response, view: &View<'_>, practice: &mut Practice) {
    let Some(kit) = &mut practice.lane.weapon else { return };
    let before = kit.clone();
    Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.label(theme::caption("The state that the weapon starts in"));
        condition::choose(ui, view, kit);
    });
    if *kit != before {
        practice.clear_shots();
    }
}

/// What the target does, and whether the wielder moves, under `button`.
pub fn situation(button: &Response, practice: &mut Practice) {
    let lane = &mut practice.lane;
    let before = (lane.situation, lane.keeps_range);
    Popup::menu(button).show(|ui| {
        ui.label(theme::caption("The target"));
        for situation in Situation::ALL {
            ui.selectable_value(&mut lane.situation, situation, situation.title())
                .on_hover_text(situation.description());
        }
        ui.separator();
        ui.add(widgets::checkbox(&mut lane.keeps_range, "The wielder keeps the distance")).on_hover_text(
            "In the measured trials the wielder follows a target who is thrown back, and steps away from one who comes near.",
        );
    });
    if (lane.situation, lane.keeps_range) != before {
        practice.clear_shots();
    }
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
    let names: Vec<_> = lane.target_gear().map(|kit| view.name_of(Kind::Item, &kit.item)).collect();
    let (text, color) = if names.is_empty() {
        ("Give gear".into(), theme::palette().muted)
    } else {
        (names.join(", "), theme::palette().strong)
    };
    let button = widgets::dropdown(ui, "Target's gear", "", (&text, color), ui.available_width());
    Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(300.0);
        ui.label(theme::caption("What the target has besides the character's own gear"));
        lane.target_wears.retain_mut(|kit| target_kit(ui, view, kit));
        lane.target_holds.retain_mut(|kit| target_kit(ui, view, kit));
        if let Some(id) = widgets::pick_list(ui, gear_choices(view), false) {
            let is_worn = view
                .bench
                .catalog
                .items
                .get(&id)
                .is_some_and(|item| item.armor.is_some() && item.shield.is_none() && item.gun.is_none());
            if is_worn { &mut lane.target_wears } else { &mut lane.target_holds }.push(Kit::new(id));
        }
    });
}

/// Returns whether the target keeps it.
fn target_kit(ui: &mut Ui, view: &View<'_>, kit: &mut Kit) -> bool {
    let Some(item) = view.bench.catalog.items.get(&kit.item) else { return false };
    let is_kept = !widgets::chip(ui, &item.name, theme::palette().strong).1.clicked();
    let modes = ShieldMode::ALL.iter().filter(|mode| mode.check(item).is_ok());
    let modes: Vec<_> = modes.map(|mode| (*mode, mode.name())).collect();
    if let Some((usual, _)) = modes.first() {
        kit.mode = widgets::segments(ui, Some(&kit.mode.unwrap_or(*usual)), &modes).or(kit.mode);
    }
    ui.push_id(&item.id, |ui| {
        if widgets::fold(ui, "Condition", false, false) {
            condition::choose(ui, view, kit);
        }
        if item.shield.is_some() && widgets::fold(ui, "Affixes", false, false) {
            condition::choose_affixes(ui, view, kit);
        }
    });
    is_kept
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
