//! The Lane view: one gun against one target.

use egui::{Rect, Ui, vec2};
use proofhouse_balance::Attack;
use proofhouse_project::{Field, Group, Kind, Role, Schema, Severity};
use proofhouse_rules::{AimLevel, Grip, Loadout, Order, Shooting, Volley};

use super::figures::{self, Tile};
use super::practice::{Played, Practice};
use super::{canvas, hands, log, results, setup};
use crate::commands::Command;
use crate::session::View;
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, command: Option<Command>, floor: f32) {
    if practice.weapon_id().is_none() {
        return super::offer_template(ui, view, "There is no gun to fire yet.", Some(Group::Guns));
    }
    ui.horizontal(|ui| {
        let width = setup::share(ui, 3, 64.0);
        if let Some(id) = setup::item_picker(ui, view, ("Gun to fire", "Gun"), practice.weapon_id(), width, |item| {
            item.group() == Group::Guns
        }) {
            practice.arm(Some(id));
        }
        setup::round(ui, view, practice, width);
        setup::mods(ui, view, practice, width);
        setup::distance(ui, practice);
    });
    setup::cast(ui, view, practice, "Target");
    let played = match practice.play(ui, view) {
        Ok(played) => played,
        Err(cause) => return widgets::banner(ui, Severity::Error, &cause, |_| {}),
    };
    hands::show(ui, view, practice, &played, command);

    let (loadout, shown) = (&played.wielder().loadout, practice.shown(ui, &played));
    let gun = loadout.shooting().ok();
    let spare = floor - ui.cursor().top() - 150.0;
    let lane = canvas::show(ui, &played, &shown, (spare * 0.44).clamp(96.0, 280.0));
    unsimulated(ui, view, lane, loadout);
    let measured = practice.study.latest.as_ref().and_then(|findings| findings.current.refusal.clone());
    refusal(
        ui,
        lane,
        practice.refusal(&played).or_else(|| Some(gun.as_ref()?.refusal.as_ref()?.to_string())).or(measured),
    );
    ui.horizontal(|ui| actions(ui, practice, &played, command));

    let aim = practice.lane.aim;
    let timing = gun.as_ref().map(|gun| (gun.widest_error(aim), gun.aim_moves(aim)));
    match gun.as_ref().zip(timing.as_ref()) {
        Some((gun, (error, aiming))) => {
            results::headlines(ui, practice, [&[error], &[&gun.damage], &[aiming, &gun.pull_moves, &gun.cycle_moves]]);
            figures::tiles(ui, &tiles(gun, loadout, aim));
        }
        None => results::headlines(ui, practice, [&[]; 3]),
    }

    let (rect, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), (floor - ui.cursor().top()).max(110.0)), egui::Sense::hover());
    let (left, right) = rect.split_left_right_at_fraction(0.48);
    widgets::within(ui, left, |ui| {
        log_column(ui, practice, &played, shown.events, "Fire a shot, and each action is listed here with its time.")
    });
    widgets::within(ui, right.with_min_x(right.left() + 12.0), |ui| results::curves(ui, practice));
}

/// Names the effects of the loaded round that the rules pass over, such as explosions.
fn unsimulated(ui: &Ui, view: &View<'_>, canvas: Rect, loadout: &Loadout) {
    let round = loadout.possessions().iter().find_map(|thing| thing.gear.round());
    let schema = Schema::of(view.project.target(), Kind::Item, &[Role::Ammo.subtype()]);
    let simulated = schema.field("effects").map(Field::examples).unwrap_or_default();
    let effects = round
        .iter()
        .flat_map(|round| &round.ammo)
        .flat_map(|ammo| &ammo.effects)
        .filter(|effect| !simulated.contains(effect));
    let names: Vec<_> = effects.map(|effect| proofhouse_project::in_words(effect).to_lowercase()).collect();
    if !names.is_empty() {
        let (text, style) = (format!("Not simulated: {}", names.join(", ")), (theme::small(), theme::palette().muted));
        widgets::line(
            ui.painter(),
            canvas.left_top() + vec2(10.0, 12.0),
            egui::Align2::LEFT_CENTER,
            &text,
            style,
            canvas.width() - 220.0,
        );
    }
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
    played: &Played,
    events: &[proofhouse_rules::Event],
    when_empty: &str,
) {
    ui.horizontal(|ui| {
        ui.label(theme::heading("Log", 12.0));
        if practice.has_begun() {
            ui.label(theme::caption(format!("{} in all", proofhouse_balance::seconds(played.playback.outcome.moves))));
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
        log::show(ui, &played.scenario, events, None, false);
    }
}

fn actions(ui: &mut Ui, practice: &mut Practice, played: &Played, command: Option<Command>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let loadout = &played.wielder().loadout;
    let held = loadout.slots().into_iter().find(|slot| slot.active).and_then(|slot| slot.possession);
    let burst =
        held.and_then(|index| loadout.possessions()[index].gear.parts()).map_or(1, |(trigger, ..)| trigger.burst());
    let volleys = [
        (
            Volley::Single,
            widgets::primary(ui, "  Fire  ")
                .accessible_name("Fire")
                .on_hover_text(format!("One shot ({})", Command::Attack.keys(ui))),
        ),
        (
            Volley::Burst,
            widgets::unless(ui, (burst < 2).then_some("This gun has no burst mode"), "Burst")
                .on_hover_text(format!("{burst} rounds to one pull")),
        ),
        (Volley::Magazine, ui.button("Magazine").on_hover_text("Single shots until the gun is empty")),
    ];
    let pressed = volleys
        .iter()
        .find(|(volley, button)| button.clicked() || *volley == Volley::Single && command == Some(Command::Attack));
    if let Some((volley, _)) = pressed {
        practice.attack = Attack::Shoot(if *volley == Volley::Burst { Volley::Burst } else { Volley::Single });
        practice.give(ui, [Order::Fire(practice.lane.firing(*volley))]);
    }
    for (text, order) in [("Reload", Order::Reload), ("Mend", Order::Mend)] {
        if ui.button(text).clicked() {
            practice.give(ui, [order]);
        }
    }
    widgets::right(ui, |ui| setup::aim(ui, practice));
}

fn tiles(gun: &Shooting, loadout: &Loadout, aim: AimLevel) -> Vec<Tile> {
    let held = loadout.slots().into_iter().find(|slot| slot.active).and_then(|slot| slot.possession);
    let gear = held.map(|index| &loadout.possessions()[index].gear);
    let one_hand = gear.map(|gear| gear.one_hand()).filter(|_| gun.grip == Grip::OneHand);
    let is_cycle_derived =
        gun.cycle_moves.value() > 0.0 && gear.and_then(|gear| gear.action()).is_some_and(|action| action.is_derived());
    vec![
        Tile::new("Damage", &gun.damage, ""),
        Tile::new("Range", &gun.range_m, "m"),
        Tile::new("Dispersion", &gun.dispersion, "").in_one_hand(one_hand.map(|all| all.dispersion)),
        Tile::new("Recoil", &gun.kick, "").in_one_hand(one_hand.map(|all| all.recoil)),
        Tile::new("Aiming", &gun.aim_moves(aim), "s"),
        Tile::new("Trigger", &gun.pull_moves, "s"),
        Tile::new("Cycling", &gun.cycle_moves, "s").derived(is_cycle_derived),
        Tile::new("Full reload", &gun.load_moves(gear.map_or(0, |gear| gear.capacity())), "s")
            .in_one_hand(one_hand.map(|all| all.reload)),
    ]
}
