//! The loadout strip: one box for each hand, and what is on the body.

use std::sync::Arc;

use egui::{Align2, Button, Popup, Stroke, StrokeKind, Ui, vec2};
use proofhouse_project::{Group, Kind, Role, cast};
use proofhouse_rules::{
    ActorState, BodyPart, Change, Duty, GripChoice, Item, Kit, Loadout, Possession, ShieldMode, Slot, Whereabouts,
};

use super::practice::{PlayedSession, Practice};
use crate::commands::Command;
use crate::session::View;
use crate::shared::figures;
use crate::theme;
use crate::widgets::{self, Icon, short};

const GRIPS: [(GripChoice, &str); 3] =
    [(GripChoice::Auto, "Auto"), (GripChoice::OneHand, "1H"), (GripChoice::TwoHands, "2H")];

pub fn show(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, played: &PlayedSession, command: Option<Command>) {
    let state = played.wielder();
    let mut strip = LoadoutStrip { view, state, loadout: &state.loadout, slots: state.loadout.slots(), chosen: None };
    for hands in (0..strip.slots.len()).collect::<Vec<_>>().chunks(4) {
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, strip.slots.len().min(4), 0.0);
            for hand in hands.iter() {
                strip.hand_box(ui, *hand, width);
            }
        });
    }
    let was_dark = practice.lane.is_dark;
    ui.horizontal(|ui| strip.quick_changes(ui, &mut practice.lane.is_dark));
    if practice.lane.is_dark != was_dark {
        practice.clear_shots();
    }
    strip.body_line(ui, practice.lane.is_dark);
    if let Some(change) = strip.chosen.or((command == Some(Command::NextSlot)).then_some(Change::NextSlot)) {
        practice.change(ui, view, played, change);
    }
}

struct LoadoutStrip<'a> {
    view: &'a View<'a>,
    state: &'a ActorState,
    loadout: &'a Loadout,
    slots: Vec<Slot>,
    chosen: Option<Change>,
}

fn id_of(possession: &Possession) -> String {
    possession.gear.item().id.clone()
}

impl LoadoutStrip<'_> {
    fn hand_box(&mut self, ui: &mut Ui, hand: usize, width: f32) {
        let slot = self.slots[hand].clone();
        let (title, color) = match (&slot.label, slot.duty) {
            _ if slot.broken => ("Broken arm".into(), theme::palette().error),
            (_, Some(Duty::Wheel)) => ("On the wheel".into(), theme::palette().text),
            (_, Some(_)) => ("On the reins".into(), theme::palette().text),
            (Some(label), _) => {
                (label.clone(), if slot.penalised { theme::palette().penalised } else { theme::palette().strong })
            }
            (None, _) => (
                if slot.supports.is_some() { "Second hand on the grip" } else { "Free" }.into(),
                theme::palette().muted,
            ),
        };
        let hand_name = match hand {
            0 => "Main hand".into(),
            _ if self.slots.len() > 2 => format!("Hand {}", hand + 1),
            _ => if slot.off_hand { "Off hand" } else { "Other hand" }.to_owned(),
        };
        let response = widgets::clickable(ui, vec2(width, 42.0), &format!("{hand_name}: {title}"));
        widgets::backdrop(ui, &response, theme::palette().card, false);
        let rect = response.rect;
        let painter = ui.painter();
        if slot.active {
            painter.rect_stroke(rect, theme::CORNER, Stroke::new(1.0, theme::palette().accent), StrokeKind::Inside);
        }
        widgets::line(
            painter,
            rect.left_top() + vec2(10.0, 13.0),
            Align2::LEFT_CENTER,
            &title,
            (theme::semibold(13.0), color),
            width - 32.0,
        );
        Icon::DOWN.paint(painter, rect.right_top() + vec2(-12.0, 13.0), theme::palette().muted);
        let held = slot.possession.map(|index| (&self.loadout.possessions()[index], &self.state.things[index]));
        let faults = held.map(|(_, condition)| condition.faults.join(", ")).unwrap_or_default();
        let mut details = Vec::new();
        // The faults take the room of the hand's name.
        if faults.is_empty() {
            details.push(hand_name);
        }
        if let Some((possession, condition)) = held {
            if possession.gear.capacity() > 0 {
                details.push(format!(
                    "{} of {}",
                    condition.rounds,
                    widgets::amount(possession.gear.capacity().into(), "rounds")
                ));
            }
            if condition.form > 0 {
                details.push("other form".into());
            }
            if let Some(mode) = possession.shield_mode() {
                details.push(mode.name().to_owned());
            }
            if condition.wear > 0 {
                details.push(format!("wear {}", condition.wear));
            }
        }
        let at = rect.left_bottom() + vec2(10.0, -12.0);
        let details = widgets::line(
            painter,
            at,
            Align2::LEFT_CENTER,
            &details.join(" · "),
            (theme::small(), theme::palette().muted),
            width - 20.0,
        );
        widgets::line(
            painter,
            details.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            &faults,
            (theme::small(), theme::palette().warning),
            rect.right() - details.right() - 14.0,
        );
        Popup::menu(&response)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.hand_menu(ui, hand, &slot));
    }

    /// A menu entry that is disabled, with the rules' reason, if they would refuse it.
    fn offer(&mut self, ui: &mut Ui, text: &str, change: Change) {
        let refusal = self
            .loadout
            .clone()
            .change(&self.view.bench.catalog, &change)
            .err()
            .map(|why| proofhouse_balance::explain(&why));
        if widgets::button_with_obstacle(ui, refusal.as_deref(), text).clicked() {
            self.chosen = Some(change);
            ui.close();
        }
    }

    fn hand_menu(&mut self, ui: &mut Ui, hand: usize, slot: &Slot) {
        if !slot.active {
            self.offer(ui, "Make this slot active", Change::SelectSlot { hand });
        }
        self.item_menu(
            ui,
            "Take something",
            |_| true,
            |id| {
                let mut kit = Kit::new(id);
                kit.hand = Some(hand);
                Change::Take(kit)
            },
        );
        if let Some(possession) = slot.possession.map(|index| &self.loadout.possessions()[index]) {
            self.possession_menu(ui, possession, Some(hand));
        }
        ui.separator();
        if slot.broken || slot.duty.is_some() {
            self.offer(ui, if slot.broken { "Heal the arm" } else { "Let go" }, Change::Restore { hand });
        } else {
            self.offer(ui, "Break this arm", Change::BreakArm { hand });
            self.offer(ui, "Steer with this hand", Change::Occupy { hand, duty: Duty::Wheel });
            self.offer(ui, "Hold the reins", Change::Occupy { hand, duty: Duty::Reins });
        }
    }

    fn item_menu(
        &mut self,
        ui: &mut Ui,
        text: &str,
        is_wanted: fn(&proofhouse_project::Resolved) -> bool,
        change: impl Fn(String) -> Change,
    ) {
        let config =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let list = |ui: &mut Ui| {
            widgets::pick_list(ui, widgets::record_choices(self.view.project, Kind::Item, is_wanted), false)
        };
        let (_, menu) = egui::containers::menu::SubMenuButton::new(text).config(config).ui(ui, list);
        if let Some(id) = menu.and_then(|menu| menu.inner) {
            self.chosen = Some(change(id));
            Popup::close_all(ui);
        }
    }

    fn possession_menu(&mut self, ui: &mut Ui, possession: &Possession, hand: Option<usize>) {
        let item = id_of(possession);
        if let Some(current) = possession.shield_mode() {
            for mode in ShieldMode::ALL.iter().filter(|mode| **mode != current) {
                self.offer(
                    ui,
                    &format!("Change to {}", mode.name()),
                    Change::ShieldMode { item: item.clone(), mode: *mode },
                );
            }
        }
        if matches!(possession.whereabouts, Whereabouts::Pocket | Whereabouts::ClearPocket) {
            self.offer(ui, "Take it in hand", take(&item));
        } else if hand.is_some() && possession.shield_mode().is_none() {
            self.offer(ui, "Put it in a pocket", Change::Stow { item: item.clone(), container: None });
            let pockets =
                self.loadout.possessions().iter().filter(|worn| {
                    worn.whereabouts == Whereabouts::Worn && worn.gear.item().see_through_pocket.is_some()
                });
            for pocket in pockets {
                self.offer(
                    ui,
                    &format!("Put it in the {}", pocket.gear.item().name),
                    Change::Stow { item: item.clone(), container: Some(id_of(pocket)) },
                );
            }
        }
        self.offer(ui, "Put it down", Change::Drop { item, hand });
    }

    /// The usual ways to lose the second hand. Each button undoes itself.
    fn quick_changes(&mut self, ui: &mut Ui, is_dark: &mut bool) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        let choice = self.slots.iter().find(|slot| slot.active).map(|slot| slot.choice);
        if let Some(grip) = widgets::segments(ui, choice.as_ref(), &GRIPS) {
            self.chosen = Some(Change::Grip { grip });
        }
        ui.add_space(4.0);
        let hand = self.slots.len() - 1;
        let last = &self.slots[self.slots.len() - 1];
        // The project's own item of the sort if it has one, else the range's.
        let prop = |is_shield: bool, built_in: &'static str| {
            let fills_a_hand = |item: &&Arc<Item>| {
                item.shield.is_some_and(|shield| !shield.small) && item.has_flag("SHIELD") == is_shield
            };
            let in_project = self.view.bench.catalog.items.values().filter(fills_a_hand).filter(|item| {
                self.view.project.find(Kind::Item, &item.id).is_some_and(|(_, record)| !record.is_built_in)
            });
            let id = in_project
                .min_by(|left, right| left.weight_g.total_cmp(&right.weight_g))
                .map_or(built_in, |item| &item.id);
            let has_it = self
                .loadout
                .possessions()
                .iter()
                .any(|possession| possession.gear.item().id == id && possession.whereabouts != Whereabouts::Gone);
            (has_it, if has_it { Change::Drop { item: id.into(), hand: None } } else { take(id) })
        };
        let hindrance = |is_on: bool, change| (is_on, if is_on { Change::Restore { hand } } else { change });
        let toggles = [
            ("Briefcase", prop(false, cast::BRIEFCASE)),
            ("Take a shield", prop(true, cast::SHIELD)),
            ("Break an arm", hindrance(last.broken, Change::BreakArm { hand })),
            ("Take the wheel", hindrance(last.duty.is_some(), Change::Occupy { hand, duty: Duty::Wheel })),
        ];
        for (text, (is_on, change)) in toggles {
            if ui.add(Button::new(text).selected(is_on)).clicked() {
                self.chosen = Some(change);
            }
        }
        *is_dark ^= ui
            .add(Button::new("Dark").selected(*is_dark))
            .on_hover_text("In the dark, light decides how far one sees.")
            .clicked();
    }

    /// What is worn or pocketed, outermost first, and what it all comes to.
    fn body_line(&mut self, ui: &mut Ui, is_dark: bool) {
        let loadout = self.loadout;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
            let layers = loadout.layers();
            let layers_of = |possession: &Possession| {
                layers
                    .iter()
                    .filter(|(_, gear)| std::ptr::eq(*gear, &*possession.gear))
                    .map(|(layer, _)| *layer)
                    .collect::<Vec<_>>()
            };
            let mut possessions: Vec<_> =
                loadout.possessions().iter().map(|possession| (layers_of(possession), possession)).collect();
            possessions.sort_by(|left, right| right.0.cmp(&left.0));
            for (layers, possession) in possessions {
                let place = match possession.whereabouts {
                    Whereabouts::Pocket => "pocket".into(),
                    Whereabouts::SecondSet => "second set".into(),
                    Whereabouts::ClearPocket => "see-through pocket".into(),
                    Whereabouts::HandsFree | Whereabouts::OnBack => {
                        possession.shield_mode().map_or("", ShieldMode::name).into()
                    }
                    _ if layers.is_empty() => continue,
                    _ => format!("{} layer", layers.iter().map(|layer| layer.name()).collect::<Vec<_>>().join(" and ")),
                };
                Popup::menu(&widgets::link(ui, &format!("{}: {place}", possession.gear.item().name)))
                    .show(|ui| self.possession_menu(ui, possession, None));
            }
            let choices = || widgets::record_choices(self.view.project, Kind::Item, |item| item.has_role(Role::Armor));
            if let Some(item) = widgets::pick(&widgets::link(ui, "Wear…"), choices) {
                self.chosen = Some(Change::Wear { item });
            }

            let weapons =
                || widgets::record_choices(self.view.project, Kind::Item, |item| item.group() <= Group::Shields);
            if let Some(id) = widgets::pick(&widgets::link(ui, "Second set…"), weapons) {
                self.chosen = Some(Change::Holster(Kit::new(id)));
            }
            if loadout.second_set().next().is_some() && widgets::link(ui, "Swap sets").clicked() {
                self.chosen = Some(Change::Swap);
            }

            let hindered = BodyPart::ALL
                .iter()
                .map(|part| (part.name(), loadout.encumbrance(*part)))
                .filter(|(_, points)| *points > 0.0);
            let hindered: Vec<_> = hindered.map(|(part, points)| format!("{part} {}", short(points))).collect();
            let mut fact = |text: String| {
                ui.add(egui::Label::new(theme::caption(text)).wrap_mode(egui::TextWrapMode::Wrap));
            };
            fact(format!("Encumbrance: {}", if hindered.is_empty() { "none".into() } else { hindered.join(", ") }));
            fact(format!("Light {}", short(loadout.light())));
            let exposure = loadout.exposure();
            if exposure.warmth != 0.0 {
                fact(format!("Warmth {}", exposure.warmth));
            }
            let left_out = if exposure.left_out.is_empty() {
                String::new()
            } else {
                format!(" ({} exempt)", exposure.left_out.join(" and "))
            };
            let counted = if exposure.counted.is_empty() { "nothing".into() } else { exposure.counted.join(", ") };
            if !exposure.counted.is_empty() || !exposure.left_out.is_empty() {
                fact(format!("Counts for sweat, wind and wet: {counted}{left_out}"));
            }
            if loadout.shield_penalty().value() > 0.0 {
                figures::inline(
                    ui,
                    &format!("Melee accuracy −{}", short(loadout.shield_penalty().value())),
                    &loadout.shield_penalty(),
                );
            }
            if is_dark {
                figures::inline(ui, &format!("Sees {:.1} m", loadout.dark_sight_m().value()), &loadout.dark_sight_m());
            }
        });
    }
}

fn take(id: &str) -> Change {
    Change::Take(Kit::new(id))
}
