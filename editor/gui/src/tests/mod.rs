//! Flows through the whole window, by accessible name. They need no display.

mod design;
mod editing;
mod fights;
mod hand_play;
mod help;
mod keyboard;
mod layers;
mod modding;
mod reader;
mod rule_sets;
mod safety;
mod speed;
mod staleness;
mod tutorials;
mod workbench;

use std::path::Path;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use proofhouse_project::{Kind, Options, Project};
use serde_json::{Value, json};

use crate::app::App;
use crate::commands::{Command, TABLE};
use crate::session::{Action, Selection};
use crate::settings::{Home, Settings};
use crate::tab::Tab;

struct Window(Harness<'static, App>);

impl Window {
    /// Tall enough that no row of a form needs scrolling to.
    fn open(folder: Option<&Path>) -> Self {
        Self::open_from(Home::default(), folder)
    }

    /// Past the start page, if there is one.
    fn open_from(home: Home, folder: Option<&Path>) -> Self {
        let mut window = Self::first_start(home, folder);
        window.0.state_mut().shows_start_page = false;
        window.settle();
        window
    }

    fn first_start(home: Home, folder: Option<&Path>) -> Self {
        let folder = folder.map(Path::to_owned);
        let app =
            |creation: &mut eframe::CreationContext<'_>| App::new(&creation.egui_ctx, home, folder, Options::default());
        let mut window = Self(Harness::builder().with_size(vec2(1400.0, 2000.0)).build_eframe(app));
        window.until(|app| app.opening.is_none());
        window
    }

    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        // The bound only turns a hang into a failure.
        let is_done = (0..30_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
            is_done(self.0.state())
        });
        assert!(is_done, "it never happened");
        self.settle();
    }

    fn project(&self) -> &Project {
        &self.0.state().open.project
    }

    fn value(&self, id: &str, pointer: &str) -> Value {
        self.project().lookup(id).unwrap().1.record.value().pointer(pointer).cloned().unwrap_or_default()
    }

    /// Of several with one name, the last is the one in a menu or dialog.
    #[track_caller]
    fn click(&mut self, name: &str) {
        self.0
            .query_all_by_role_and_label(Role::Button, name)
            .last()
            .unwrap_or_else(|| panic!("nothing is called {name}"))
            .click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn write(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    #[track_caller]
    fn enter(&mut self, name: &str, text: &str) {
        self.0.get_by_label(name).focus();
        self.settle();
        self.write(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Types where the focus is, over whatever is selected there.
    fn type_and_enter(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
        self.press(Modifiers::NONE, Key::Enter);
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        // The bound only turns a hang into a failure.
        let appears = (0..3_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
            self.0.query_all_by_label_contains(text).next().is_some()
        });
        assert!(appears, "the window never showed {text}");
    }

    /// The accessible name of the control that has the keyboard.
    fn focus(&self) -> String {
        let focused = self.0.query_all_by(|node| node.is_focused()).last();
        focused.and_then(|node| node.accesskit_node().label()).unwrap_or_default()
    }

    /// Searches an open picker, and takes the first match.
    fn pick(&mut self, button: &str, search: &str) {
        self.click(button);
        self.write(search);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn select(&mut self, search: &str) {
        self.press(Modifiers::COMMAND, Key::F);
        self.write(search);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn run(&mut self, command: Command) {
        let context = self.0.ctx.clone();
        self.0.state_mut().act(&context, Action::Run(command));
        self.settle();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = (1..=4).map(|step| Event::PointerMoved(from.lerp(to, step as f32 / 4.0)));
        let moves: Vec<_> = moves.filter(|_| from != to).collect();
        for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)])
        {
            self.0.input_mut().events.push(event);
            self.0.step();
        }
        self.settle();
    }

    /// Lets any shots land, and any verdicts come in, first.
    fn shows(&mut self, text: &str) -> bool {
        self.until(|app| !app.open.judging.is_running());
        self.0.run_steps(4);
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

fn saved_starter() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Project::starter().save_into(folder.path()).unwrap();
    folder
}
