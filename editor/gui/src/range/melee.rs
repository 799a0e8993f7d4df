//! The Melee view: blows, throws and acid against a defender, and what each layer took.

use egui::{Align2, Color32, Painter, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use proofhouse_balance::{Attack, Lane, Side, narrate};
use proofhouse_project::{Group, Severity};
use proofhouse_rules::{Change, DamageType, Event, Foe, Grip, Impact, Kit, Loadout, Melee, Order};

use super::practice::{PlayedSession, Practice};
use super::{body, hands, lane, results, setup};
use crate::commands::Command;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::shared::figures::{self, Tile};
use crate::shared::mark::Mark;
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
    let blow = loadout.melee(technique.as_deref());
    let shown = practice.shown(ui, &played);
    let height = ((floor - ui.cursor().top() - 150.0) * 0.52).clamp(124.0, 260.0);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, theme::CORNER, theme::palette().panel);
    let last = shown.events.iter().rfind(|event| Mark::of_event(event).is_some());
    draw(&ui.painter_at(rect), rect.shrink(10.0), view, &played, last);
    let standing = match &blow {
        Ok(blow) => blow.refusal.as_ref().map(ToString::to_string),
        Err(why) => Some(why.to_string()),
    };
    lane::refusal(ui, rect, practice.refusal(&played).or(standing));
    ui.horizontal(|ui| actions(ui, view, practice, loadout, technique, command));

    let defender = &played.target().loadout;
    let mut foe = Foe::default();
    foe.dodge = defender.dodge().value();
    foe.size = defender.character().size;
    match &blow {
        Ok(blow) => {
            let damage = [DamageType::Bash, DamageType::Cut, DamageType::Stab].map(|kind| blow.mean_damage(kind));
            let dealt: Vec<_> = damage.iter().filter(|part| part.value() > 0.0).collect();
            results::headlines(ui, practice, [&[&blow.hit_chance(&foe)], &dealt, &[&blow.moves]]);
            figures::tiles(ui, &tiles(blow, loadout, defender, &damage));
        }
        Err(_) => results::headlines(ui, practice, [&[]; 3]),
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
        (current.map_or("Plain blow", |technique| &technique.name), theme::palette().strong),
        width,
    );
    let choices = || {
        std::iter::once(Choice::new("", "Plain blow"))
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
    loadout: &Loadout,
    technique: Option<String>,
    command: Option<Command>,
) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let slots = loadout.slots();
    let active = slots.iter().position(|slot| slot.active).unwrap_or_default();
    let item_in = |hand: usize| slots[hand].possession.map(|index| loadout.possessions()[index].gear.item());
    if widgets::primary(ui, "Swing").on_hover_text(format!("One blow ({})", Command::Attack.keys(ui))).clicked()
        || command == Some(Command::Attack)
    {
        practice.give(ui, [Order::Strike(Lane::striking(technique))]);
    }
    if ui.button("Throw").on_hover_text("Throw what the active slot holds, and take up another").clicked() {
        // What cannot be thrown stays in the hand, and needs no replacing.
        let again = item_in(active)
            .filter(|_| loadout.throwing().is_ok_and(|throwing| throwing.refusal.is_none()))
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
        turned.apply(&view.bench.catalog, &Change::SelectSlot { hand }).ok()?;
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
}

fn tiles(blow: &Melee, loadout: &Loadout, defender: &Loadout, damage: &[proofhouse_rules::Figure; 3]) -> Vec<Tile> {
    let held = loadout.slots().into_iter().find(|slot| slot.active).and_then(|slot| slot.possession);
    let one_hand =
        held.map(|index| loadout.possessions()[index].gear.one_hand()).filter(|_| blow.grip == Grip::OneHand);
    let mut tiles = vec![
        Tile::new("Attack time", &blow.moves, "s").in_one_hand(one_hand.map(|multipliers| multipliers.melee_time)),
    ];
    let dealt = ["Mean bash", "Mean cut", "Mean stab"].into_iter().zip(damage).filter(|(_, part)| part.value() > 0.0);
    tiles.extend(dealt.map(|(title, part)| {
        Tile::new(title, part, "").in_one_hand(one_hand.map(|multipliers| multipliers.melee_damage))
    }));
    tiles.extend([Tile::new("Accuracy", &blow.accuracy, ""), Tile::new("Their dodge", &defender.dodge(), "")]);
    tiles.extend(
        loadout
            .throwing()
            .iter()
            .flat_map(|throw| [Tile::new("Throw time", &throw.moves, "s"), Tile::new("Thrown", &throw.damage, "")]),
    );
    tiles
}

fn draw(painter: &Painter, rect: Rect, view: &View<'_>, played: &PlayedSession, last: Option<&Event>) {
    let target = played.target();
    let impact = last.and_then(|event| event.what.impacts().next());
    let (facing, rest) = rect.split_left_right_at_x(rect.left() + 124.0);
    let (figure, story) = rest.split_left_right_at_x(rest.left() + rect.height() * 0.65 + 16.0);
    from_above(painter, facing, played, view.bench.rules.shield_arc_degrees as f32);
    let harm = |part| 1.0 - target.health.left(part) as f32 / target.health.full().max(1) as f32;
    let parts = body::paint(painter, figure, |part| {
        theme::palette().hover.lerp_to_gamma(theme::palette().error, 0.85 * harm(part))
    });
    if let Some((_, place)) = parts.iter().find(|(part, _)| impact.is_some_and(|impact| impact.part == *part)) {
        painter.rect_stroke(*place, 3.0, Stroke::new(1.5, theme::palette().strong), egui::StrokeKind::Outside);
    }
    let story = story.with_min_x(story.left() + 12.0);
    match (last, impact) {
        (_, Some(impact)) => breakdown(painter, story, impact),
        (event, None) => {
            let text = event
                .map_or("Attack to see what is parried, blocked, absorbed or gets through.".into(), |event| {
                    narrate(event, &played.scenario)
                });
            let galley = painter.layout(text, theme::body(), theme::palette().muted, story.width());
            painter.galley(story.left_center() - vec2(0.0, galley.size().y / 2.0), galley, theme::palette().muted);
        }
    }
}

/// The two from above, with the arc that the defender's shield protects.
fn from_above(painter: &Painter, rect: Rect, played: &PlayedSession, arc_degrees: f32) {
    let attacker = pos2(rect.left() + 14.0, rect.center().y);
    let defender = pos2(rect.left() + 80.0, rect.center().y);
    let facing = -(played.target().facing_degrees as f32).to_radians();
    for mode in played
        .target()
        .loadout
        .possessions()
        .iter()
        .filter_map(|possession| possession.shield_mode())
        .filter(|mode| *mode != proofhouse_rules::ShieldMode::Carried)
    {
        let middle = facing + if mode.is_in_use() { 0.0 } else { std::f32::consts::PI };
        let points =
            (-8..=8).map(|step| defender + 24.0 * Vec2::angled(middle + arc_degrees.to_radians() * step as f32 / 16.0));
        painter.add(Shape::line(points.collect(), Stroke::new(3.0, theme::palette().stopped)));
    }
    for (at, angle, color) in
        [(attacker, 0.0, theme::palette().series[0]), (defender, facing, theme::palette().series[1])]
    {
        painter.circle(at, 12.0, color.gamma_multiply(0.25), (1.5, color));
        painter.line_segment([at + 5.0 * Vec2::angled(angle), at + 18.0 * Vec2::angled(angle)], (2.5, color));
    }
    painter.text(
        pos2(rect.left() + 52.0, rect.bottom() - 4.0),
        Align2::CENTER_CENTER,
        "From above",
        theme::small(),
        theme::palette().muted,
    );
}

/// One bar of the damage that came in, split by where it went.
fn breakdown(painter: &Painter, rect: Rect, impact: &Impact) {
    let block = impact.block.iter().map(|block| {
        (
            format!("{} by the {}", if block.parry { "Parried" } else { "Blocked" }, block.item),
            block.points,
            theme::palette().accent,
        )
    });
    let layers = impact.absorbed.iter().map(|layer| {
        (
            format!("Absorbed by the {}", layer.item),
            layer.points,
            if layer.shield { theme::palette().stopped } else { theme::palette().muted },
        )
    });
    let shares: Vec<(String, f64, Color32)> =
        block.chain(layers).chain([("Got through".into(), impact.dealt.into(), theme::palette().error)]).collect();
    let top = (rect.center().y - (42.0 + 17.0 * shares.len() as f32) / 2.0).max(rect.top());
    let title = format!("{:.0} points at the {}", impact.incoming, impact.part.name());
    widgets::line(
        painter,
        pos2(rect.left(), top + 8.0),
        Align2::LEFT_CENTER,
        &title,
        (theme::semibold(13.0), theme::palette().strong),
        rect.width(),
    );
    let total = shares.iter().map(|share| share.1).sum::<f64>().max(1e-9);
    let mut left = rect.left();
    for (index, (text, points, color)) in shares.iter().enumerate() {
        let width = rect.width() * (points / total) as f32;
        let y = top + 48.0 + 17.0 * index as f32;
        painter.rect_filled(
            Rect::from_min_size(pos2(left, top + 22.0), vec2((width - 1.0).max(0.0), 10.0)),
            2.0,
            *color,
        );
        painter.circle_filled(pos2(rect.left() + 4.0, y), 3.5, *color);
        widgets::line(
            painter,
            pos2(rect.left() + 14.0, y),
            Align2::LEFT_CENTER,
            text,
            (theme::body(), theme::palette().text),
            rect.width() - 50.0,
        );
        widgets::line(
            painter,
            pos2(rect.right(), y),
            Align2::RIGHT_CENTER,
            &format!("{points:.0}"),
            (theme::mono(), theme::palette().strong),
            40.0,
        );
        left += width;
    }
}
