//! A made-up game, small enough to read, whose ids are those that the manual's examples use.

use super::*;

/// Turns an item in the shapes of 0.I into one of an older release, which has a type for each role.
pub(super) fn in_shapes_of(target: Target, mut record: Value) -> Value {
    if record["type"] == "ITEM" && !target.dialect().has_subtypes {
        let subtypes = record.as_object_mut().unwrap().shift_remove("subtypes");
        record["type"] = subtypes.map_or("GENERIC".into(), |subtypes| subtypes[0].clone());
    }
    record
}

pub(super) fn text_of_game(target: Target) -> String {
    let records: Vec<Value> = serde_json::from_str(include_str!("tiny_game.json")).unwrap();
    let is_in_release = |record: &Value| target != Target::Cdda0F || record["type"] != "damage_type";
    let records: Value = records.into_iter().filter(is_in_release).map(|record| in_shapes_of(target, record)).collect();
    records.to_string()
}

/// A mod of one file, on the made-up game.
pub(super) fn in_mod(target: Target, text: &str) -> Project {
    let mut documents = built_in::documents(target);
    let game = Document::new("game.json".into(), Layer::Base(0), text_of_game(target).as_bytes());
    for mut document in [game, Document::new("mine.json".into(), Layer::Project, text.as_bytes())] {
        document.target = target;
        documents.push(document);
    }
    Project::new(Sources { documents, target, ..Sources::default() })
}

/// Without the note that nothing spawns an item, which nearly every item in a test has.
pub(super) fn in_mod_unspawned(target: Target, text: &str) -> Project {
    let mut project = in_mod(target, text);
    project.sources.levels.insert("never-spawns".into(), None);
    project
}

pub(super) fn errors(project: &Project) -> Vec<String> {
    messages(project).into_iter().filter(|message| message.starts_with("error")).collect()
}
