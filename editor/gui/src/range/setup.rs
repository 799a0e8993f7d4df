//! Choosing who attacks whom, with what.

use egui::{DragValue, Popup, PopupCloseBehavior, Ui};
use proofhouse_project::{Kind, Resolved, Role};
use proofhouse_rules::{AimLevel, Gear, Kit, ShieldMode};

use super::practice::Practice;
use crate::session::View;
use crate::theme;
use crate::widgets::{self, Choice, Icon};

/// The width of each of several equal controls in a row, beside `fixed` points of others.
pub fn share(ui: &Ui, count: usize, fixed: f32) -> f32 {
    ((ui.available_width() - fixed + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x).floor()
}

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
    let assemble = |kit: &Kit| Gear::assemble(&view.bench.catalog, &view.bench.rules, kit);
    // An edit may have left the chosen round or mods unfit.
    if assemble(kit).is_err() {
        kit.round = None;
        kit.mods.clear();
    }
    let Ok(gear) = assemble(kit) else { return };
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
    let assemble = |kit: &Kit| Gear::assemble(&view.bench.catalog, &view.bench.rules, kit).ok();
    let fitted: Vec<_> = assemble(&kit).iter().flat_map(Gear::mods).map(|fitted| fitted.name.clone()).collect();
    let text = if fitted.is_empty() { "None".into() } else { fitted.join(", ") };
    // Choosing a mod that is on takes it off.
    let toggled = |id: &str| {
        let mut kit = kit.clone();
        if kit.mods.extract_if(.., |own| own == id).count() == 0 {
            kit.mods.push(id.into());
        }
        kit.round = kit.round.clone().filter(|_| assemble(&kit).is_some());
        assemble(&kit).map(|_| kit)
    };
    let choices = || {
        let mut choices = widgets::record_choices(view.project, Kind::Item, |item| {
            item.has_role(Role::GunMod) && toggled(item.id()).is_some()
        });
        choices
            .iter_mut()
            .filter(|choice| kit.mods.contains(&choice.id))
            .for_each(|choice| choice.label.insert_str(0, "Take off the "));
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

/// A member of the cast, with a button that opens its record. Returns whether another was chosen.
fn character(ui: &mut Ui, view: &View<'_>, role: &str, id: &mut String, width: f32) -> bool {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let button = widgets::dropdown(
            ui,
            role,
            role,
            (view.name_of(Kind::Character, id), theme::palette().strong),
            width - 22.0,
        );
        if widgets::icon_button(ui, Icon::JUMP, &format!("Edit the {}", role.to_lowercase())).clicked() {
            view.go_to(Kind::Character, id);
        }
        let chosen = widgets::pick(&button, || {
            let mut all = widgets::record_choices(view.project, Kind::Character, |_| true);
            all.extend(
                widgets::record_choices(view.project, Kind::Monster, |_| role != "Wielder")
                    .into_iter()
                    .filter(|monster| view.bench.catalog.characters.contains_key(&monster.id)),
            );
            all
        });
        chosen.map(|chosen| *id = chosen).is_some()
    })
    .inner
}

/// The wielder, the target and what else the target has.
pub fn cast(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, target_role: &str) {
    ui.horizontal(|ui| {
        let width = share(ui, 2, 118.0);
        if character(ui, view, "Wielder", &mut practice.lane.wielder, width) {
            practice.start_over();
        }
        let before = practice.lane.clone();
        character(ui, view, target_role, &mut practice.lane.target, width);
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
            let modes = ShieldMode::ALL.iter().filter(|mode| item.is_some_and(|item| mode.suits(item).is_ok()));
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
    let drag = DragValue::new(&mut practice.lane.distance_m).range(1.0..=60.0).speed(0.1).max_decimals(0).suffix(" m");
    let response = ui.add(drag.min_size(egui::vec2(56.0, theme::CONTROL_HEIGHT))).accessible_name("Distance");
    if response.on_hover_text("The distance to the target. Drag it, or click and type.").changed() {
        practice.clear_shots();
    }
}

pub fn aim(ui: &mut Ui, practice: &mut Practice) {
    let levels = [
        (AimLevel::None, "No aim"),
        (AimLevel::Regular, "Regular"),
        (AimLevel::Careful, "Careful"),
        (AimLevel::Precise, "Precise"),
    ];

    widgets::choose(ui, &mut practice.lane.aim, &levels);
}
