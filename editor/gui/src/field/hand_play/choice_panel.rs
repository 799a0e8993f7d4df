//! What the controlled actor can do, each choice with its time and its chance to hit.

use egui::{Align2, Response, ScrollArea, Ui, vec2};
use proofhouse_balance::{Choice, Snapshot, explain_in, seconds};
use proofhouse_rules::{ActorId, ActorView, Forecast};

use super::{PlayedByHand, report};
use crate::field::clock::Clock;
use crate::field::run::Run;
use crate::{theme, widgets};

/// Enough for the choices of a gun and a shield in a small window.
pub const PANEL_HEIGHT: f32 = 172.0;
const GAP: f32 = 4.0;
const PADDING: f32 = 8.0;

/// A button for each actor who is standing. Returns the one that was clicked.
pub fn offer_actors(ui: &mut Ui, text: &str, run: &Run, now: &Snapshot) -> Option<ActorId> {
    ui.label(theme::muted(text));
    let mut chosen = None;
    scrolling_rows(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            let actors = run.simulation.scenario().actors.iter().zip(&now.actors).enumerate();
            for (index, (actor, _)) in actors.filter(|(_, (_, state))| !state.down) {
                let label = egui::RichText::new(format!("Control {}", actor.name)).color(run.team_color(index));
                if ui.button(label).clicked() {
                    chosen = Some(ActorId::from_index(index));
                }
            }
        });
    });
    chosen
}

/// Such as `1.25 s · 62% · 14`, of which the last is the mean damage.
pub fn figures_in_words(forecast: &Forecast) -> String {
    let time = forecast.moves.map_or("no end".into(), seconds);
    match forecast.hit_chance.zip(forecast.mean_damage) {
        Some((chance, damage)) => format!("{time} · {:.0}% · {damage:.0}", 100.0 * chance),
        None => time,
    }
}

/// The risk to friends, if it is worth a whole percent.
pub fn risk_in_words(forecast: &Forecast) -> Option<String> {
    let percent = (100.0 * forecast.friendly_hit_chance?).round();
    (percent > 0.0).then(|| format!("{percent}% to hit a friend or the shooter"))
}

impl PlayedByHand {
    pub fn panel(&mut self, ui: &mut Ui, now: &Snapshot, clock: &mut Clock) {
        if self.is_choosing(clock) {
            self.status_line(ui);
            self.choice_rows(ui, clock);
        } else if clock.is_playing {
            if widgets::quiet(ui, if self.play.is_waiting() { "Skip to your turn" } else { "Skip to the end" })
                .clicked()
            {
                clock.pause_at(self.run.recording.end_moves().into());
            }
        } else if clock.moves() >= self.run.recording.end_moves() {
            self.ending(ui);
        } else {
            self.offer_rewind(ui, now, clock);
        }
    }

    fn ending(&self, ui: &mut Ui) {
        let world = self.run.recording.world();
        let verdict = match (world.winner(), self.player()) {
            (Some(team), Some(player)) if team == player.team() => "Your team has won",
            (Some(_), _) => "Your team has lost",
            (None, _) if world.is_draw() => "It is a draw: nobody is left standing",
            (None, _) => "The fight is over, and nobody has won",
        };
        ui.label(theme::heading(verdict, 16.0));
        ui.label(theme::muted(
            "Keep it as a scenario, take the last command back, or drag along the timeline to rewind.",
        ));
    }

    fn offer_rewind(&mut self, ui: &mut Ui, now: &Snapshot, clock: &mut Clock) {
        let at_moves = clock.moves();
        if widgets::link(ui, "Back to where the fight has got to").clicked() {
            clock.pause_at(self.run.recording.end_moves().into());
        }
        let text = format!("Or rewind to {} and try something else. What came after is forgotten.", seconds(at_moves));
        if let Some(actor) = offer_actors(ui, &text, &self.run, now) {
            self.change(|play| play.take_control(actor, at_moves));
            clock.resume_from(at_moves);
        }
    }

    /// The target, and what the actor has to fight with.
    fn status_line(&mut self, ui: &mut Ui) {
        let Some(player) = self.player() else { return };
        let world = player.world();
        let describe = |enemy: ActorView<'_>| {
            format!("{}, {:.1} m, health {}", enemy.name(), player.distance_m(enemy), enemy.health().vital())
        };
        let target = self.target.and_then(|target| world.actor(target).ok());
        let mut picked = None;
        ui.horizontal(|ui| {
            let target_text = target.map_or("No enemy".into(), describe);
            let button = widgets::dropdown(ui, "Target", "Target", (&target_text, theme::palette().strong), 260.0);
            let enemies = world.standing_actors().filter(|other| other.is_enemy_of(player));
            let listed = || enemies.map(|enemy| widgets::Choice::new(enemy.name(), describe(enemy))).collect();
            picked = widgets::pick(&button, listed).and_then(|name| world.actor_named(&name)).map(ActorView::id);
            ui.add(egui::Label::new(theme::caption(condition_in_words(player))).truncate());
        });
        if picked.is_some() {
            self.target = picked;
            self.refresh_choices();
        }
    }

    fn choice_rows(&mut self, ui: &mut Ui, clock: &mut Clock) {
        let scenario = self.run.simulation.scenario();
        let click_label = self.click_choice().map(|choice| choice.label.as_str());
        let mut clicked = None;
        let can_attack = self.choices.iter().any(|choice| choice.is_attack && choice.forecast.is_ok());
        let hint = match can_attack {
            true => "Click the map to walk there, or an enemy to make the marked attack.",
            false => "Click the map to walk there. Point at an attack to see why it cannot be made.",
        };
        // It has one line whatever it says, so that the buttons under it stay in place.
        let text = report::last_results(&self.play, scenario).unwrap_or(hint.into());
        ui.add(egui::Label::new(theme::caption(text)).truncate());
        scrolling_rows(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for choice in &self.choices {
                    let response = choice_button(ui, choice, click_label == Some(&choice.label));
                    match &choice.forecast {
                        Ok(_) if response.clicked() => clicked = Some(choice.clone()),
                        Ok(forecast) => explain_figures(response, forecast),
                        Err(denial) => _ = response.on_hover_text(format!("{}.", explain_in(denial, scenario))),
                    }
                }
            });
        });
        if let Some(choice) = clicked {
            if choice.is_attack {
                self.click_attack = Some(choice.label);
            }
            self.give(&choice.command, clock);
        }
    }
}

fn scrolling_rows(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt("hand play").auto_shrink(false).min_scrolled_height(40.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        add(ui);
    });
}

fn condition_in_words(player: ActorView<'_>) -> String {
    let health = player.health();
    let mut parts = vec![player.loadout().label().unwrap_or("No weapon in hand".into())];
    if let Ok(gun) = player.gun() {
        if gun.gear().capacity() > 0 {
            parts.push(format!("{} of {}", gun.rounds(), widgets::amount(gun.gear().capacity().into(), "rounds")));
        }
        parts.extend(gun.fault().map(|fault| fault.name.clone()));
    }
    if player.loadout().slots().iter().any(|slot| slot.broken) {
        parts.push("broken arm".into());
    }
    parts.push(format!("health {} of {}", health.vital(), health.full()));
    parts.join(" · ")
}

/// The label, then the figures. A choice that is denied is muted, and has none.
fn choice_button(ui: &mut Ui, choice: &Choice, is_marked: bool) -> Response {
    let palette = theme::palette();
    let forecast = choice.forecast.as_ref().ok();
    let figures = forecast.map(figures_in_words).unwrap_or_default();
    // Room for the usual figures is kept even while there are none, so that no button moves from turn to turn.
    let usual_figures = if choice.is_attack { "0.00 s · 100% · 00" } else { "0.00 s" };
    let [figures_width, usual_width] =
        [&figures, usual_figures].map(|text| widgets::text_width(ui, text, theme::small()));
    let figures_width = figures_width.max(usual_width) + 6.0;
    let width = (widgets::text_width(ui, &choice.label, theme::body()) + figures_width + 2.0 * PADDING)
        .min(ui.max_rect().width());
    let sense = if forecast.is_some() { egui::Sense::click() } else { egui::Sense::hover() };
    let response = ui.allocate_response(vec2(width, theme::CONTROL_HEIGHT), sense);
    let name = if figures.is_empty() { choice.label.clone() } else { format!("{}, {figures}", choice.label) };
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, forecast.is_some(), &name));

    let painter = ui.painter();
    let inner = response.rect.shrink2(vec2(PADDING, 0.0));
    if forecast.is_some() {
        widgets::backdrop(ui, &response, palette.field, is_marked);
    } else {
        painter.rect_stroke(response.rect, theme::CORNER, (1.0, palette.hairline), egui::StrokeKind::Inside);
    }
    let label_color = if forecast.is_some() { palette.strong } else { palette.muted };
    let label_width = inner.width() - figures_width + 1.0;
    widgets::line(
        painter,
        inner.left_center(),
        Align2::LEFT_CENTER,
        &choice.label,
        (theme::body(), label_color),
        label_width,
    );
    let figures_color = if forecast.and_then(risk_in_words).is_some() { palette.warning } else { palette.muted };
    widgets::line(
        painter,
        inner.right_center(),
        Align2::RIGHT_CENTER,
        &figures,
        (theme::small(), figures_color),
        f32::INFINITY,
    );
    response
}

fn explain_figures(response: Response, forecast: &Forecast) {
    let Some(chance) = forecast.hit_chance else { return };
    response.on_hover_ui(|ui| {
        ui.label(format!("{:.0}% to hit, if nobody moves meanwhile. It is counted over many tries.", 100.0 * chance));
        if let Some(damage) = forecast.mean_damage {
            ui.label(format!("{damage:.0} damage on average gets through shield and armour, with misses counted."));
        }
        if let Some(risk) = risk_in_words(forecast) {
            ui.colored_label(theme::palette().warning, format!("{risk}."));
        }
    });
}
