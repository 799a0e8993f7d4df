//! Choosing a character or a monster.

use egui::Ui;
use proofhouse_project::Kind;

use crate::session::View;
use crate::theme;
use crate::widgets::{self, Choice, Icon};

/// Who can play a part.
#[derive(Clone, Copy, PartialEq)]
pub enum Casting {
    /// It takes hands.
    Characters,
    WithMonsters,
}

/// A member of the cast, with a button that opens its record. Returns whether another was chosen.
pub fn show(ui: &mut Ui, view: &View<'_>, (role, casting): (&str, Casting), id: &mut String, width: f32) -> bool {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let name = view.name_of(Kind::Character, id);
        let button = widgets::dropdown(ui, role, role, (name, theme::palette().strong), width - 22.0);
        if widgets::icon_button(ui, Icon::JUMP, &format!("Edit the {}", role.to_lowercase())).clicked() {
            let is_character = view.project.find(Kind::Character, id).is_some();
            view.go_to(if is_character { Kind::Character } else { Kind::Monster }, id);
        }
        let chosen = widgets::pick(&button, || {
            let mut all = widgets::record_choices(view.project, Kind::Character, |_| true);
            if casting == Casting::WithMonsters {
                all.extend(monster_choices(view));
            }
            all
        });
        let Some(chosen) = chosen else { return false };
        *id = chosen;
        true
    })
    .inner
}

pub fn monster_choices(view: &View<'_>) -> Vec<Choice> {
    widgets::record_choices(view.project, Kind::Monster, |monster| {
        view.bench.catalog.characters.contains_key(monster.id())
    })
}

/// Goes back to the usual one if an edit has removed the chosen one.
pub fn keep_valid(view: &View<'_>, id: &mut String, usual_id: &str) {
    if !view.bench.catalog.characters.contains_key(id) {
        *id = usual_id.into();
    }
}
