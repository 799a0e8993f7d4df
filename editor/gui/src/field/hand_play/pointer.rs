//! Clicking the map to walk or attack, with what that would take shown beside the pointer.

use egui::{Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, vec2};
use proofhouse_balance::{explain_in, with_target};
use proofhouse_rules::{ActorView, Command, Denial, Forecast, Point};

use super::PlayedByHand;
use super::choice_panel::{figures_in_words, risk_in_words};
use crate::field::camera::Projection;
use crate::field::clock::Clock;
use crate::field::map::actor_radius;
use crate::field::scenario_editor::snapped;
use crate::theme;

/// How near a walk up to an enemy comes.
const CLOSING_M: f64 = 1.0;

/// What a click would do.
struct Intent {
    label: String,
    command: Command,
    /// Where the line from the actor goes.
    place: Point,
    enemy: Option<proofhouse_rules::ActorId>,
}

impl PlayedByHand {
    pub fn point_at_map(&mut self, ui: &Ui, response: &Response, projection: &Projection, clock: &mut Clock) {
        if !self.is_choosing(clock) {
            return;
        }
        let painter = ui.painter_at(projection.rect);
        self.mark_target(&painter, projection);
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let Some((pointer, intent)) = pointer.and_then(|pointer| Some((pointer, self.intent(pointer, projection)?)))
        else {
            return;
        };
        let forecast = self.forecast(&intent.command);
        self.show_intent(&painter, projection, pointer, &intent, &forecast);
        if response.clicked() {
            self.target = intent.enemy.or(self.target);
            if forecast.is_ok() {
                self.give(&intent.command, clock);
            } else {
                self.refresh_choices();
            }
        }
    }

    fn intent(&self, pointer: Pos2, projection: &Projection) -> Option<Intent> {
        let player = self.player()?;
        let gap = |actor: &ActorView<'_>| projection.to_screen(actor.state().at).distance(pointer);
        let enemies = player.world().standing_actors().filter(|other| other.is_enemy_of(player));
        let enemy = enemies
            .filter(|enemy| gap(enemy) <= actor_radius(projection) + 4.0)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let Some(enemy) = enemy else {
            let to = snapped(projection.to_field(pointer));
            let walk = Intent { label: "Walk".into(), command: Command::Move { to }, place: to, enemy: None };
            return (to != player.at()).then_some(walk);
        };
        let attack = self.click_choice()?;
        let command = with_target(&attack.command, enemy.id());
        let is_melee = matches!(command, Command::Strike { .. });
        // Trying the command on a copy is quick, where a forecast of an attack is not.
        let is_too_far =
            || matches!(player.world().clone().command(player.id(), &command), Err(Denial::OutOfRange { .. }));
        if is_melee && is_too_far() {
            let to = short_of(player.at(), enemy.at());
            let label = format!("Walk up to {}", enemy.name());
            return Some(Intent { label, command: Command::Move { to }, place: to, enemy: Some(enemy.id()) });
        }
        let label = format!("{}: {}", attack.label, enemy.name());
        Some(Intent { label, command, place: enemy.state().at, enemy: Some(enemy.id()) })
    }

    fn forecast(&mut self, command: &Command) -> Result<Forecast, Denial> {
        self.hovered.take_if(|(hovered, _)| hovered != command);
        let world = self.play.recording().world();
        let player = self.play.player();
        self.hovered.get_or_insert_with(|| (command.clone(), world.forecast(player, command))).1.clone()
    }

    fn mark_target(&self, painter: &Painter, projection: &Projection) {
        let Some(target) = self.target.and_then(|target| self.run.recording.world().actor(target).ok()) else { return };
        let middle = projection.to_screen(target.state().at);
        painter.circle_stroke(middle, actor_radius(projection) + 4.0, (1.5, theme::palette().accent));
    }

    fn show_intent(
        &self,
        painter: &Painter,
        projection: &Projection,
        pointer: Pos2,
        intent: &Intent,
        forecast: &Result<Forecast, Denial>,
    ) {
        let Some(player) = self.player() else { return };
        let palette = theme::palette();
        let explain = |denial| explain_in(denial, self.run.simulation.scenario());
        let (text, color) = match forecast {
            Err(denial) => (explain(denial), palette.error),
            Ok(forecast) => {
                let text = format!("{}  {}", intent.label, figures_in_words(forecast));
                match forecast.stopped_by.as_ref().map(explain).or_else(|| risk_in_words(forecast)) {
                    Some(warning) => (format!("{text}\n{warning}"), palette.warning),
                    None => (text, palette.strong),
                }
            }
        };
        let ends = [player.at(), intent.place].map(|place| projection.to_screen(place));
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.2, color), 4.0, 4.0));
        painter.circle_stroke(ends[1], 3.5, (1.5, color));
        label_beside(painter, projection.rect, pointer, text, color);
    }
}

/// The place on the way to an enemy from which he is in reach, to a tenth of a metre so that it reads well as an order.
fn short_of(from: Point, enemy: Point) -> Point {
    let share = CLOSING_M / from.distance_m(enemy);
    let between = |from_m: f64, enemy_m: f64| ((enemy_m + (from_m - enemy_m) * share) * 10.0).round() / 10.0;
    Point::new(between(from.x_m, enemy.x_m), between(from.y_m, enemy.y_m))
}

/// Below and right of the pointer, as far as the map has room.
fn label_beside(painter: &Painter, map: Rect, pointer: Pos2, text: String, color: Color32) {
    let galley = painter.layout(text, theme::body(), color, map.width() - 24.0);
    let size = galley.size() + vec2(12.0, 8.0);
    let fits_below = pointer.y + 18.0 + size.y < map.bottom();
    let top = if fits_below { pointer.y + 18.0 } else { pointer.y - 10.0 - size.y };
    let left = (pointer.x + 12.0).min(map.right() - size.x - 4.0);
    let rect = Rect::from_min_size(egui::pos2(left, top), size);
    painter.rect_filled(rect, theme::CORNER, theme::palette().field);
    painter.galley(rect.min + vec2(6.0, 4.0), galley, color);
}
