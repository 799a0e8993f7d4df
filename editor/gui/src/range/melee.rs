//! The Melee view: blows, throws and acid against a defender, and what each layer took.

use egui::{Sense, Ui, vec2};
use proofhouse_balance::{Aspect, Attack, Lane, Side, melee_omissions, target_omissions};
use proofhouse_project::{Group, Severity};
use proofhouse_rules::{Change, DamageType, Foe, Grip, Kit, Loadout, Melee, Order};

use super::practice::{PlayedSession, Practice};
use super::{condition, gun_tiles, hands, lane, melee_canvas, results, setup};
use crate::commands::Command;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::shared::figures::{self, Tile};
use crate::shared::mark::Mark;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, Choice};

const SIDES: [(Side, &str); 3] = [(Side::Front, "Front"), (Side::Flank, "Side"), (Side::Rear, "Rear")];

pub fn show(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, command: Option<Command>, floor: f32) {
    if practice.weapon_id().is_none() {
        return offer_template(ui, view, "There is nothing to swing yet.", Some(Group::Melee));
    }
    let played = match practice.play(ui, view) {
        Ok(played) => played,
        Err(cause) => return widgets::banner(ui, Severity::Error, &cause, |_| {}),
    };
    let loadout = &played.wielder().loadout;
    ui.horizontal(|ui| choose_attack(ui, view, practice, loadout));
    setup::cast(ui, view, practice, "Defender");
    hands::show(ui, view, practice, &played, command);

    let technique = if let Attack::Strike(technique) = &practice.attack { technique.clone() } else { None };
    let blow = loadout.melee_figures(technique.as_deref());
    let shown = practice.shown(ui, &played);
    let height = ((floor - ui.cursor().top() - 180.0) * 0.52).clamp(124.0, 260.0);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, theme::CORNER, theme::palette().panel);
    let last = shown.events.iter().rfind(|event| Mark::of_event(event).is_some());
    melee_canvas::draw(&ui.painter_at(rect), rect.shrink(10.0), view, &played, last);
    let standing = match &blow {
        Ok(blow) => blow.denial.as_ref().map(proofhouse_balance::explain),
        Err(why) => Some(proofhouse_balance::explain(why)),
    };
    lane::refusal(ui, rect, practice.refusal(&played).or(standing));
    ui.horizontal(|ui| actions(ui, view, practice, &played, technique, command));

    let defender = &played.target().loadout;
    let mut foe = Foe::default();
    foe.dodge = defender.dodge().value();
    foe.size = defender.character().size;
    let weapon = gun_tiles::active_gear(loadout);
    let mut omissions = weapon.map(|gear| melee_omissions(view.bench, gear.item())).unwrap_or_default();
    omissions.extend(target_omissions(view.project, &practice.lane.target));
    let trust = Trust { rules: &view.bench.rules, omissions };
    match &blow {
        Ok(blow) => {
            let damage = [DamageType::Bash, DamageType::Cut, DamageType::Stab].map(|kind| blow.mean_damage(kind));
            let dealt: Vec<_> = damage.iter().filter(|part| part.value() > 0.0).collect();
            results::headlines(ui, view, practice, &trust, [&[&blow.hit_chance(&foe)], &dealt, &[&blow.moves]]);
            figures::tiles(ui, &tiles(blow, loadout, defender, &damage), &trust);
            trust.legend(ui);
        }
        Err(_) => results::headlines(ui, view, practice, &trust, [&[]; 3]),
    }
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), (floor - ui.cursor().top()).max(90.0)), Sense::hover());
    widgets::within(ui, rect, |ui| {
        lane::log_column(ui, practice, &played, shown.events, "Swing, and each action is listed here with its time.")
    });
}

fn choose_attack(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, loadout: &Loadout) {
    let width = widgets::equal_width(ui, 2, 216.0);
    let can_strike =
        |item: &proofhouse_project::Resolved| !item.item().melee_damage.is_empty() && item.group() != Group::Shields;
    if let Some(id) =
        setup::item_picker(ui, view, ("Weapon to swing", "Weapon"), practice.weapon_id(), width, can_strike)
    {
        practice.arm(Some(id));
    }
    let techniques = loadout.attack_techniques();
    let current = techniques.iter().find(|technique| practice.attack == Attack::Strike(Some(technique.id.clone())));
    let button = widgets::dropdown(
        ui,
        "Technique to use",
        "",
        (current.map_or("Plain attack", |technique| &technique.name), theme::palette().strong),
        width,
    );
    let choices = || {
        std::iter::once(Choice::new("", "Plain attack"))
            .chain(techniques.iter().map(|technique| Choice::new(&technique.id, &technique.name)))
            .collect()
    };
    let chosen = widgets::pick(&button, choices).or(current.map(|technique| technique.id.clone()));
    practice.attack = Attack::Strike(chosen.filter(|id| !id.is_empty()));
    if let Some(side) = widgets::segments(ui, Some(&practice.lane.side), &SIDES) {
        practice.lane.side = side;
        practice.clear_shots();
    }
    setup::distance(ui, practice);
}

fn actions(
    ui: &mut Ui,
    view: &View<'_>,
    practice: &mut Practice,
    played: &PlayedSession,
    technique: Option<String>,
    command: Option<Command>,
) {
    let loadout = &played.wielder().loadout;
    ui.spacing_mut().item_spacing.x = 4.0;
    let slots = loadout.slots();
    let active = slots.iter().position(|slot| slot.active).unwrap_or_default();
    let item_in = |hand: usize| slots[hand].possession.map(|index| loadout.possessions()[index].gear.item());
    if widgets::primary(ui, "Swing").on_hover_text(format!("One attack ({})", Command::Attack.keys(ui))).clicked()
        || command == Some(Command::Attack)
    {
        practice.give(ui, [Order::Strike(Lane::striking(technique))]);
    }
    if ui.button("Throw").on_hover_text("Throw what the active slot holds, and take up another").clicked() {
        // What cannot be thrown stays in the hand, and needs no replacing.
        let again = item_in(active)
            .filter(|_| loadout.throw_figures().is_ok_and(|throwing| throwing.denial.is_none()))
            .map(|item| {
                let mut kit = Kit::new(&item.id);
                kit.hand = Some(active);
                [Change::Take(kit), Change::SelectSlot { hand: active }, Change::Grip { grip: slots[active].choice }]
                    .map(Order::Change)
            });
        let count = if slots.iter().filter(|slot| slot.label.is_some()).count() == 1
            && slots[active].choice == Default::default()
        {
            1
        } else {
            3
        };
        practice.give(
            ui,
            std::iter::once(Order::Throw(Lane::striking(None))).chain(again.into_iter().flatten().take(count)),
        );
    }
    let shield = (0..slots.len()).find(|hand| item_in(*hand).is_some_and(|item| item.shield.is_some()));
    let bash = shield.and_then(|hand| {
        let mut turned = loadout.clone();
        turned.change(&view.bench.catalog, &Change::SelectSlot { hand }).ok()?;
        let techniques = turned.attack_techniques();
        let technique =
            techniques.iter().find(|technique| technique.categories.iter().any(|category| category == "SHIELD"))?;
        Some((hand, technique.id.clone()))
    });
    let reason = bash.is_none().then_some(if shield.is_none() {
        "Take a shield first"
    } else {
        "This offers no technique of the Shields category"
    });
    if widgets::button_with_obstacle(ui, reason, "Shield bash").clicked()
        && let Some((hand, technique)) = bash
    {
        let select = |hand| Order::Change(Change::SelectSlot { hand });
        practice.give(ui, [select(hand), Order::Strike(Lane::striking(Some(technique))), select(active)]);
    }
    if ui.button("Spit acid").clicked() {
        practice.give(ui, [Order::Spit(Lane::striking(None))]);
    }
    let is_faulty = played.wielder().things.iter().any(|thing| !thing.faults.is_empty());
    if is_faulty && ui.button("Mend").clicked() {
        practice.give(ui, [Order::Mend]);
    }
    widgets::right(ui, |ui| {
        let width = widgets::equal_width(ui, 2, 0.0).min(150.0);
        let state = widgets::capitalised(&practice.lane.weapon.as_ref().map(condition::in_words).unwrap_or_default());
        let button = widgets::dropdown(ui, "Weapon's condition", "", (&state, theme::palette().text), width);
        setup::weapon_condition(&button, view, practice);
        if !view.bench.catalog.affixes.is_empty() {
            setup::affixes(ui, view, practice, width);
        }
    });
}

fn tiles(blow: &Melee, loadout: &Loadout, defender: &Loadout, damage: &[proofhouse_rules::Figure; 3]) -> Vec<Tile> {
    let one_hand = gun_tiles::active_gear(loadout).map(|gear| gear.one_hand()).filter(|_| blow.grip == Grip::OneHand);
    let mut tiles = vec![
        Tile::new(Aspect::AttackTime, &blow.moves, "s").in_one_hand(one_hand.map(|multipliers| multipliers.melee_time)),
    ];
    let dealt = ["Mean bash", "Mean cut", "Mean stab"].into_iter().zip(damage).filter(|(_, part)| part.value() > 0.0);
    tiles.extend(dealt.map(|(title, part)| {
        Tile::new(Aspect::MeleeDamage, part, "")
            .titled(title)
            .in_one_hand(one_hand.map(|multipliers| multipliers.melee_damage))
    }));
    tiles.extend([
        Tile::new(Aspect::Accuracy, &blow.accuracy, ""),
        Tile::new(Aspect::Dodge, &defender.dodge(), "").titled("Their dodge"),
    ]);
    tiles.extend(
        blow.hits_per_wear_level.iter().map(|hits| Tile::new(Aspect::Wear, hits, "hits").titled("Wears after")),
    );
    tiles.extend(loadout.throw_figures().iter().flat_map(|throw| {
        [
            Tile::new(Aspect::Throwing, &throw.moves, "s").titled("Throw time"),
            Tile::new(Aspect::Throwing, &throw.damage, "").titled("Thrown"),
        ]
    }));
    tiles
}
