//! Prints how fast the window is with a whole game beneath a mod. It asserts nothing about time.

use std::time::Instant;

use proofhouse_project::Edit;

use super::*;

/// The median of many runs, in milliseconds.
fn median_ms(mut work: impl FnMut(u32)) -> f64 {
    let timed = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..101).map(timed).collect();
    *times.select_nth_unstable_by(50, f64::total_cmp).1
}

#[test]
#[ignore = "a benchmark, which needs a game's data folder in PROOFHOUSE_GAME_DATA"]
fn window_speed() {
    let game = std::env::var("PROOFHOUSE_GAME_DATA").unwrap();
    let place = tempfile::tempdir().unwrap();
    let folder = Project::start_mod(game.as_ref(), "bench", Some(place.path()), &Default::default()).unwrap();
    let start = Instant::now();
    let mut window = Window::open(Some(&folder));
    println!("from the start to the first usable frame: {:.0} ms", start.elapsed().as_secs_f64() * 1e3);
    window.0.set_size(vec2(1920.0, 1080.0));
    window.click("Make my own copy");
    let key = window.0.state().open.selected_key().unwrap();
    let edit = |window: &mut Window, run: u32| {
        let edit = Edit::Set { key, pointer: "/dispersion".into(), value: json!(100.0 + f64::from(run) / 2.0) };
        let context = window.0.ctx.clone();
        window.0.state_mut().act(&context, crate::session::Action::Edit(vec![edit], None));
        window.0.step();
    };
    println!("an edit, with the frame that shows its findings: {:.1} ms", median_ms(|run| edit(&mut window, run)));

    window.click("Table");
    window.click("Kind to list");
    window.0.get_by_label("All items").click();
    window.settle();
    let rows = window.0.state().open.panels.table.rows.shown.len();
    let scroll = |_| {
        window.0.key_press(Key::PageDown);
        window.0.step();
    };
    println!("paging through a table of {rows} rows, two frames for each key: {:.1} ms", median_ms(scroll));
    println!("a still frame of that table: {:.1} ms", median_ms(|_| window.0.step()));
    println!("an edit with that table showing: {:.1} ms", median_ms(|run| edit(&mut window, run)));
    assert!(rows > 0 && window.project().has_unsaved_work());
}
