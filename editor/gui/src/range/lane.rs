//! The Lane view: one gun against one target.

use egui::{Rect, Ui, vec2};
use proofhouse_balance::{Attack, ShotMode, gun_omissions, target_omissions};
use proofhouse_project::{Group, Severity};
use proofhouse_rules::{DeliveryKind, MOVES_PER_SECOND, Order, SecondaryKind, Shooting, Volley};

use super::practice::{PlayedSession, Practice};
use super::{canvas, condition, curves, gun_tiles, hands, results, setup};
use crate::commands::Command;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::shared::event_log;
use crate::shared::figures;
use crate::shared::trust::Trust;
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, command: Option<Command>, floor: f32) {
    if practice.weapon_id().is_none() {
        return offer_template(ui, view, "There is no gun to fire yet.", Some(Group::Guns));
    }
    ui.horizontal(|ui| {
        let gun = practice.weapon_id().and_then(|id| view.bench.catalog.items.get(id)?.gun.as_ref());
        let takes_mods = gun.is_none_or(|gun| !gun.mod_slots.is_empty());
        let takes_rounds = takes_mods || gun.is_some_and(|gun| !gun.ammo_types.is_empty());
        // Where all four are there, the affixes get the least room.
        let affix_width = if view.bench.catalog.affixes.is_empty() {
            0.0
        } else if takes_mods {
            92.0
        } else {
            160.0
        };
        let width =
            widgets::equal_width(ui, 1 + usize::from(takes_rounds) + usize::from(takes_mods), 64.0 + affix_width);
        if let Some(id) = setup::item_picker(ui, view, ("Gun to fire", "Gun"), practice.weapon_id(), width, |item| {
            item.group() == Group::Guns
        }) {
            practice.arm(Some(id));
        }
        practice.drop_what_is_unfit(view);
        if takes_rounds {
            setup::round(ui, view, practice, width);
        }
        if takes_mods {
            setup::mods(ui, view, practice, width);
        }
        if affix_width > 0.0 {
            setup::affixes(ui, view, practice, affix_width - 8.0);
        }
        setup::distance(ui, practice);
    });
    setup::cast(ui, view, practice, "Target");
    let played = match practice.play(ui, view) {
        Ok(played) => played,
        Err(cause) => return widgets::banner(ui, Severity::Error, &cause, |_| {}),
    };
    hands::show(ui, view, practice, &played, command);

    let loadout = &played.wielder().loadout;
    let shown = practice.shown(ui, &played);
    let gun = loadout.gun_figures().ok();
    let spare = floor - ui.cursor().top() - 190.0;
    let lane = canvas::show(ui, &played, &shown, (spare * 0.44).clamp(96.0, 280.0));
    widgets::within(ui, lane.shrink2(vec2(8.0, 4.0)), |ui| ui.horizontal(|ui| conditions(ui, view, practice)));
    let measured = practice.study.latest.as_ref().and_then(|findings| findings.current.refusal.clone());
    refusal(
        ui,
        lane,
        practice
            .refusal(&played)
            .or_else(|| gun.as_ref()?.denial.as_ref().map(proofhouse_balance::explain))
            .or(measured),
    );
    ui.horizontal(|ui| actions(ui, practice, &played, gun.as_ref(), command));

    let aim = practice.lane.aim;
    let gear = gun_tiles::active_gear(loadout);
    let mut omissions = gear.map(|gear| gun_omissions(view.bench, gear)).unwrap_or_default();
    omissions.extend(target_omissions(view.project, &practice.lane.target));
    let trust = Trust { rules: &view.bench.rules, omissions };
    match gun.as_ref().zip(gear) {
        Some((gun, gear)) => {
            let times = [&gun.aim_moves(aim), &gun.pull_moves, &gun.cycle_moves];
            results::headlines(ui, view, practice, &trust, [&[&gun.widest_error(aim)], &[&gun.damage], &times]);
            figures::tiles(ui, &gun_tiles::usual(gun, gear, aim), &trust);
            figures::small_tiles(ui, &gun_tiles::occasional(gun), &trust);
            trust.legend(ui);
        }
        None => results::headlines(ui, view, practice, &trust, [&[]; 3]),
    }

    let (rect, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), (floor - ui.cursor().top()).max(110.0)), egui::Sense::hover());
    let (left, right) = rect.split_left_right_at_fraction(0.48);
    widgets::within(ui, left, |ui| {
        log_column(ui, practice, &played, shown.events, "Fire a shot, and each action is listed here with its time.")
    });
    widgets::within(ui, right.with_min_x(right.left() + 12.0), |ui| curves::show(ui, practice));
}

/// Two links at the head of the canvas.
fn conditions(ui: &mut Ui, view: &View<'_>, practice: &mut Practice) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.spacing_mut().item_spacing.x = 12.0;
    let lane = &practice.lane;
    let keeping = if lane.keeps_range { ", distance kept" } else { "" };
    let situation = format!("Target {}{keeping}", lane.situation.title().to_lowercase());
    let state = format!("Gun {}", lane.weapon.as_ref().map(condition::in_words).unwrap_or_default());
    setup::situation(&widgets::menu_link(ui, &situation), practice);
    setup::weapon_condition(&widgets::menu_link(ui, &state), view, practice);
}

/// Why the wielder cannot go on, laid over the foot of a canvas so that nothing moves.
pub fn refusal(ui: &mut Ui, canvas: Rect, why: Option<String>) {
    let Some(why) = why else { return };
    let lines = (widgets::text_width(ui, &why, theme::body()) / (canvas.width() - 70.0)).ceil();
    let place = canvas.shrink(4.0).with_min_y(canvas.bottom() - 15.0 - 16.0 * lines);
    widgets::within(ui, place, |ui| {
        egui::Frame::new()
            .fill(theme::palette().panel)
            .corner_radius(theme::CORNER)
            .show(ui, |ui| widgets::banner(ui, Severity::Warning, &format!("{why}."), |_| {}));
    });
}

pub fn log_column(
    ui: &mut Ui,
    practice: &mut Practice,
    played: &PlayedSession,
    events: &[proofhouse_rules::events::Event],
    when_empty: &str,
) {
    ui.horizontal(|ui| {
        ui.label(theme::heading("Log", 12.0));
        if practice.has_begun() {
            ui.label(theme::caption(format!("{} in all", proofhouse_balance::seconds(played.recording.end_moves()))));
            if widgets::link(ui, "Start over").clicked() {
                practice.start_over();
            }
        }
        widgets::right(ui, |ui| ui.add(egui::Label::new(theme::caption(results::progress(practice))).truncate()));
    });
    if events.is_empty() {
        ui.label(theme::muted(when_empty));
    } else {
        ui.add_space(-4.0);
        event_log::show(ui, &played.scenario, events, None, false);
    }
}

fn actions(
    ui: &mut Ui,
    practice: &mut Practice,
    played: &PlayedSession,
    gun: Option<&Shooting>,
    command: Option<Command>,
) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 7.0;
    let wielder = played.wielder();
    let single = practice.lane.firing(Volley::Single);
    let held = wielder.loadout.active_item().map(|item_id| item_id.index());
    let gear = held.map(|index| &wielder.loadout.possessions()[index].gear);
    let form = gear.zip(held).and_then(|(gear, index)| gear.forms().get(wielder.things[index].form));
    let is_in_other_form = held.is_some_and(|index| wielder.things[index].form > 0);
    let fire = widgets::primary(ui, " Fire ")
        .accessible_name("Fire")
        .on_hover_text(format!("One pull ({})", Command::Attack.keys(ui)));
    let mut volley = (fire.clicked() || command == Some(Command::Attack)).then_some(Volley::Single);
    if let Some(rounds) =
        form.filter(|form| !form.keeps_rhythm).map(|form| form.trigger.burst()).filter(|rounds| *rounds > 1)
    {
        let burst = ui.button("Burst").on_hover_text(format!("{rounds} rounds to one pull"));
        if burst.clicked() && volley.is_none() {
            volley = Some(Volley::Burst);
        }
    }
    let magazine = ui.button("Magazine").on_hover_text("Pull after pull, until it is empty");
    if magazine.clicked() && volley.is_none() {
        volley = Some(Volley::Magazine);
    }
    if let Some(volley) = volley {
        practice.attack = Attack::Shoot(match volley {
            _ if is_in_other_form => ShotMode::Secondary,
            Volley::Burst => ShotMode::Burst,
            _ => ShotMode::Single,
        });
        practice.give(ui, [Order::Fire(practice.lane.firing(volley)), Order::FollowThrough]);
    }
    if let Some((reload, secondary)) = gear.and_then(|gear| gear.reload().zip(gear.secondary())) {
        if ui.button(&reload.name).on_hover_text(format!("Its reload verb: {}", reload.kind.name())).clicked() {
            practice.give(ui, [Order::Reload]);
        }
        let in_flight = secondary.kind == SecondaryKind::Detonate
            && form.is_some_and(|form| form.delivery.kind == DeliveryKind::Projectile);
        let help = if in_flight { ". Here it fires, and bursts the shot beside the target" } else { "" };
        if ui.button(&secondary.name).on_hover_text(format!("Its secondary: {}{help}", secondary.kind.name())).clicked()
        {
            practice.attack = Attack::Shoot(if is_in_other_form { ShotMode::Single } else { ShotMode::Secondary });
            let shot = in_flight.then(|| Order::Fire(single.clone()));
            practice.give(ui, shot.into_iter().chain([Order::Secondary(single), Order::FollowThrough]));
        }
    }
    let is_faulted = held.is_some_and(|index| !wielder.things[index].faults.is_empty());
    if (is_faulted || form.is_none_or(|form| !form.keeps_rhythm)) && ui.button("Mend").clicked() {
        practice.give(ui, [Order::Mend]);
    }
    let is_stirring = !played.end.objects.is_empty() || played.end.actors.iter().any(|actor| !actor.states.is_empty());
    if is_stirring
        && ui.button("Wait").on_hover_text("Let two seconds pass, for devices, hazards and states to work").clicked()
    {
        practice.give(ui, [Order::Wait { moves: 2 * MOVES_PER_SECOND }]);
    }
    widgets::right(ui, |ui| setup::aim(ui, practice, gun));
}
