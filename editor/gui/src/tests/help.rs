//! The start page, and the manual inside the window.

use proofhouse_project::{Lint, Schema, Target};

use super::*;
use crate::manual::{self, Block, HelpTopic, Location};
use crate::tab::DesignPage;

impl Window {
    /// The text of the block that the manual is open on.
    fn manual_text(&self) -> String {
        let location = self.0.state().help.location.expect("the manual is closed");
        manual::pages()[location.page].blocks[location.block].text()
    }
}

#[test]
fn every_page_of_the_docs_is_built_in_and_listed_in_the_contents() {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let contents = include_str!("../../../../docs/README.md");
    for name in names.filter(|name| name.ends_with(".md") && name != manual::CONTENTS) {
        assert!(Location::of_link(&name, 0).is_some() && contents.contains(&format!("({name})")), "{name}");
    }
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for (index, page) in manual::pages().iter().enumerate() {
        let spans = page.blocks.iter().flat_map(|block| match block {
            Block::Paragraph(spans) | Block::ListItem { spans, .. } => spans.iter().collect(),
            Block::Row { cells, .. } => cells.iter().flatten().collect(),
            _ => Vec::new(),
        });
        let links = spans.filter_map(|span| span.link.as_deref());
        broken.extend(links.filter(|link| Location::of_link(link, index).is_none()).map(|link| (page.name, link)));
    }
    assert_eq!(broken, []);
}

#[test]
fn every_view_finding_and_field_has_its_place_in_the_manual() {
    let pages = [DesignPage::Verdict, DesignPage::Map, DesignPage::Combos].map(DesignPage::manual_link);
    let views = Tab::ALL.map(Tab::manual_link).into_iter().chain(pages).map(HelpTopic::link);
    let findings = Lint::ALL.iter().map(|lint| HelpTopic::finding(lint.code));
    let mut topics: Vec<_> = views.chain(findings).collect();
    for kind in Kind::all().filter(|kind| kind.is_checked()) {
        for target in &Target::ALL[..if kind.is_ours() { 1 } else { Target::ALL.len() }] {
            let schema = Schema::of(*target, kind, &["GUN", "ARMOR"]);
            topics.extend(schema.fields().iter().filter(|field| !field.is_hidden).filter_map(HelpTopic::field));
        }
    }
    topics.retain(|topic| topic.location().is_none());
    assert_eq!(topics, []);
}

#[test]
fn every_shortcut_is_in_the_table_of_keys() {
    let context = egui::Context::default();
    let page = include_str!("../../../../docs/editor.md").replace("Ctrl+.", "Ctrl+Period");
    for entry in TABLE.iter().filter(|entry| entry.shortcut.is_some()) {
        let keys = entry.command.keys(&context);
        assert!(page.contains(&keys), "{keys}");
    }
}

/// The harness panics on a letter that the fonts lack.
#[test]
fn every_page_can_be_drawn() {
    let mut window = Window::first_start(Home::default(), None);
    for page in manual::pages() {
        let context = window.0.ctx.clone();
        window.0.state_mut().help.open(&context, &HelpTopic::link(page.name));
        window.0.run_steps(2);
        assert!(window.0.query_all_by_label(&page.title()).next().is_some(), "{}", page.name);
    }
}

#[test]
fn f1_opens_the_field_the_finding_or_the_view_and_gives_the_focus_back() {
    let mut window = Window::open(None);
    window.press(Modifiers::NONE, Key::F1);
    assert_eq!(window.manual_text(), "Lane");
    window.press(Modifiers::NONE, Key::F1);

    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("range");
    window.press(Modifiers::NONE, Key::F1);
    assert!(window.manual_text().starts_with("range · Range bonus"));
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!((window.0.state().help.location, window.focus()), (None, "Shooting: Range bonus".into()));

    window.enter("General: Weight", "heavy");
    window.press(Modifiers::NONE, Key::F8);
    window.press(Modifiers::NONE, Key::F1);
    assert_eq!(window.manual_text(), "invalid-quantity");
}

#[test]
fn the_manual_is_searched_and_its_links_are_followed() {
    let mut window = Window::first_start(Home::default(), None);
    window.click("Read the manual");
    window.0.get_by_role_and_label(Role::Link, "Making a mod").click();
    window.settle();
    assert_eq!(window.manual_text(), "Making a mod");
    window.click("Previous page");
    assert_eq!(window.manual_text(), "The Proofhouse manual");
    window.run(Command::Manual);
    window.type_and_enter("1h_mend_multiplier");
    assert!(window.manual_text().starts_with("1h_mend_multiplier · "));
    assert_eq!(manual::search("Playing by hand")[0].title, "The range › Playing by hand");
    assert!(manual::search("how do I balance similar guns")[0].title.contains("Balance"));
    assert!(manual::search("one-handed")[0].title.ends_with("One-handed weapons"));
    assert!(manual::search("secondary")[..2].iter().all(|hit| hit.title.ends_with("› Secondary")));
    assert!(manual::search("zzzz").is_empty());
}

#[test]
fn a_new_project_with_only_the_basics_takes_a_gun_and_is_then_among_the_recent() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::first_start(Home::default(), None);
    window.click("New project");
    assert_eq!(window.focus(), "Name of the project");
    window.write("Моя игра");
    window.click("Only rules and materials");
    window.enter("Place", &folder.path().display().to_string());
    window.until(|app| app.opening.is_none());
    assert!(window.project().lookup("bolt_rifle").is_err());
    window.press(Modifiers::COMMAND, Key::N);
    window.type_and_enter("rifle");
    assert!(window.shows("No problems") && window.project().rules_id() == "starter");
    window.press(Modifiers::COMMAND, Key::S);
    window.run(Command::OpenStarter);
    window.run(Command::ToggleStartPage);
    window.click("моя_игра");
    window.until(|app| app.opening.is_none());
    assert!(window.project().lookup("new_rifle").is_ok() && !window.0.state().shows_start_page);
}
