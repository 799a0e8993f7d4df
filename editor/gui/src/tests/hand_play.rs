//! Taking control of an actor in the Field.

use egui_kittest::kittest::NodeT;

use super::*;

impl Window {
    /// Clicks the choice with this label, whatever its figures are, and waits for the next turn.
    fn choose(&mut self, label: &str) {
        self.0.get_by_label_contains(&format!("{label}, ")).click();
        self.settle();
        self.skip_ahead();
    }

    fn skip_ahead(&mut self) {
        for skip in ["Skip to your turn", "Skip to the end"] {
            if self.0.query_by_label(skip).is_some() {
                self.click(skip);
            }
        }
    }

    fn name_of_choice(&self, label: &str) -> String {
        self.0.get_by_label_contains(&format!("{label}, ")).accesskit_node().label().unwrap()
    }
}

fn playing_the_shooter() -> Window {
    let mut window = Window::open(None);
    window.select("friend behind");
    window.click("Play by hand");
    window.click("Control Shooter");
    window.skip_ahead();
    window
}

#[test]
fn what_is_played_with_buttons_and_clicks_is_kept_as_a_scenario() {
    let mut window = playing_the_shooter();
    window.choose("Crouch");
    window.choose("Wait");
    window.click("Take back");
    // The actors stand from 0 to 12 m, in the middle, at 40 points to the metre.
    let map = window.0.get_by_label("Field map").rect();
    let at = |x_m: f32, y_m: f32| map.center() + 40.0 * vec2(x_m - 6.0, -y_m);
    window.drag(at(2.0, 1.0), at(2.0, 1.0));
    window.skip_ahead();
    window.choose("Unaimed shot");
    assert!(!window.project().has_unsaved_work(), "playing edits nothing");

    window.click("Keep as scenario");
    let orders = json!([
        { "do": "posture", "posture": "crouched" },
        { "do": "move", "to": [2, 1] },
        { "do": "fire", "target": "Target", "aim": "none" },
    ]);
    assert_eq!(window.value("scenario:friend_behind_played", "/actors/0/orders"), orders);
    assert!(window.shows("No problems"));
}

#[test]
fn an_edit_of_the_weapon_shows_in_the_choices_and_play_goes_on() {
    let mut window = playing_the_shooter();
    window.choose("Wait");
    let before = window.name_of_choice("Careful shot");
    let gun = window.value("scenario:friend_behind", "/actors/0/holds/0/item");
    window.select(gun.as_str().unwrap());
    window.enter("Shooting: Dispersion", "9000");
    assert_ne!(window.name_of_choice("Careful shot"), before);
    assert!(window.shows("0.50 s") && window.shows("your turn"));
}
