//! Whole games, played through the same input and output as a terminal has.

use std::path::PathBuf;
use std::{env, fs, process};

use proofhouse_rules::{Bundle, Catalog, Damage, DamageType, Gun, Item, RuleSet};

use crate::{USAGE, run};

/// A temporary folder with a bundle of a blaster and a club.
struct Folder(PathBuf);

impl Folder {
    fn new(test_name: &str) -> Self {
        let mut gun = Gun::default();
        gun.skill = "pistol".into();
        gun.damage = vec![Damage::new(DamageType::Bullet, 30.0)];
        gun.range_m = 20.0;
        gun.dispersion = 100.0;
        gun.durability = 10;
        let mut blaster = item("blaster", "bla\u{1b}\u{7}\nster");
        blaster.gun = Some(gun);
        let mut club = item("club", "club");
        club.melee_damage = vec![Damage::new(DamageType::Bash, 10.0)];
        let mut catalog = Catalog::default();
        for item in [blaster, club] {
            catalog.items.insert(item.id.clone(), item.into());
        }
        let folder = Self(env::temp_dir().join(format!("proofhouse-duel-{}-{test_name}", process::id())));
        fs::create_dir_all(&folder.0).unwrap();
        fs::write(folder.path("bundle"), Bundle::new(catalog, RuleSet::standard()).to_json()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.join(name).to_str().unwrap().into()
    }

    /// What the game prints before each prompt, and after the last.
    fn play(&self, weapon_ids: &[&str], seed: u64, input: &str) -> Result<Vec<String>, String> {
        let mut arguments = vec![self.path("bundle")];
        arguments.extend(weapon_ids.iter().map(ToString::to_string));
        let mut output = Vec::new();
        run(&arguments, seed, input.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output).unwrap().split("\n> ").map(String::from).collect())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn item(id: &str, name: &str) -> Item {
    let mut item = Item::default();
    item.id = id.into();
    item.name = name.into();
    item.weight_g = 900.0;
    item
}

#[test]
fn a_player_who_shoots_beats_an_opponent_with_a_club() {
    let answers = Folder::new("win").play(&["blaster", "club"], 1, &"fire\n".repeat(40)).unwrap();
    assert!(answers[0].contains("% to hit"), "{answers:#?}");
    assert!(answers.iter().any(|answer| answer.contains("Your opponent went down.\nYou win!")), "{answers:#?}");
    assert_eq!(answers.last().unwrap(), "Goodbye.\n");
}

#[test]
fn a_player_who_is_down_can_only_load_or_quit() {
    let answers = Folder::new("loss").play(&[], 1, "wait 60\nwait 60\nfire\nquit\nlook\n").unwrap();
    assert_eq!(answers[3..], ["You are down, and have lost. The duel is over: load a save, or quit.", "Goodbye.\n"]);
}

#[test]
fn a_saved_duel_goes_on_as_one_that_is_played_straight_through() {
    let folder = Folder::new("resume");
    let save_path = folder.path("save");
    let opening = "crouch\nfire regular\n";
    let rest = format!("move 2\nlook\n{}", "fire\n".repeat(30));
    let straight = folder.play(&[], 1, &format!("{opening}{rest}")).unwrap();
    folder.play(&[], 1, &format!("{opening}save {save_path}\n")).unwrap();
    let resumed = folder.play(&[], 2, &format!("load {save_path}\n{rest}")).unwrap();
    assert_eq!(resumed[2..], straight[3..]);
    assert!(resumed.concat().contains("went down."), "{resumed:#?}");
}

#[test]
fn bad_commands_and_saves_are_explained_and_change_nothing() {
    let folder = Folder::new("commands");
    fs::write(folder.path("cut"), "{\"proofhouse_save\": 1, \"che").unwrap();
    let cases = [
        ("dance".into(), "\"dance\" is not a command"),
        ("fire wildly".into(), "The aim is"),
        ("move NaN".into(), "Give the metres"),
        ("wait 99999999999".into(), "Give whole seconds"),
        ("burst".into(), "The blaster fires no bursts."),
        ("strike".into(), "Too far: 14.0 m"),
        ("save".into(), "Name a file"),
        (format!("save {}", folder.path("bundle")), "exists and is not a save"),
        (format!("save {}", folder.path("missing/save")), "Cannot write"),
        (format!("load {}", folder.path("missing")), "Cannot read"),
        (format!("load {}", folder.path("bundle")), "This is not a saved fight"),
        (format!("load {}", folder.path("cut")), "The save is damaged"),
    ];
    let lines: Vec<_> = cases.iter().map(|(line, _)| line.as_str()).collect();
    let answers = folder.play(&[], 1, &format!("{}\nlook\n", lines.join("\n"))).unwrap();
    for ((line, expected), answer) in cases.iter().zip(&answers[1..]) {
        assert!(answer.contains(expected), "{line}: {answer}");
    }
    assert!(answers[0].ends_with(&answers[cases.len() + 1]), "{answers:#?}");
}

#[test]
fn bad_arguments_and_bundles_are_explained() {
    let folder = Folder::new("arguments");
    let problem = |weapon_ids: &[&str]| folder.play(weapon_ids, 1, "").unwrap_err();
    assert_eq!(problem(&["club", "club", "club"]), USAGE);
    assert_eq!(problem(&["club", "wand"]), "The bundle has no item with the id \"wand\".");
    fs::write(folder.path("bundle"), Bundle::new(Catalog::default(), RuleSet::standard()).to_json()).unwrap();
    assert!(problem(&[]).starts_with("The bundle has no gun"));
    fs::write(folder.path("bundle"), "{\"proofhouse_bundle\": 1, \"ru").unwrap();
    assert!(problem(&[]).contains("This bundle is damaged"));
    fs::remove_file(folder.path("bundle")).unwrap();
    assert!(problem(&[]).starts_with("Cannot read"));
}
