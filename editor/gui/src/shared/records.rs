//! Which records are listed, what they are searched by, and a row that leads to a use of one.

use std::sync::Arc;

use egui::Ui;
use proofhouse_project::{Kind, Layer, Project, RecordKey, Resolved, Role, Use, each};
use serde_json::Value;

use crate::session::{Action, Place, Selection};
use crate::widgets::{self, Icon};

/// The project's records, those of bases that are in force, and the built-in cast and rule sets.
pub fn listed(project: &Project) -> impl Iterator<Item = (RecordKey, &Arc<Resolved>)> {
    project.records().filter(|(key, record)| match project.documents()[key.document].layer {
        _ if !record.kind.is_checked() => false,
        Layer::Project => true,
        _ if matches!(record.kind, Kind::ModInfo | Kind::Migration) => false,
        Layer::BuiltIn if !matches!(record.kind, Kind::Character | Kind::RuleSet) => false,
        _ => project.find(record.kind, record.id()).is_some_and(|(in_force, _)| in_force == *key),
    })
}

/// What a record is searched by: its name, id and variants' names, and a gun's ammo types and skill, in lower case and with spaces between all words.
pub fn search_words(record: &Resolved) -> String {
    let variants = each(&record.record.value()["variants"]).iter().map(|variant| &variant["name"]);
    let names = variants.filter_map(|name| name.get("str").unwrap_or(name).as_str());
    let traits = ["ammo", "skill"].into_iter().filter(|_| record.has_role(Role::Gun)).filter_map(|key| record.get(key));
    let traits = traits.flat_map(each).filter_map(Value::as_str);
    crate::search::plain(
        &[record.name(), record.id()].into_iter().chain(names).chain(traits).collect::<Vec<_>>().join(" "),
    )
}

/// Returns the way to the use, if it was clicked.
pub fn use_row(ui: &mut Ui, project: &Project, usage: &Use) -> Option<Action> {
    let document = project.documents().get(usage.by.document)?;
    let entry = project.entry(usage.by)?;
    let user = project.resolved(usage.by);
    let place = format!("{}:{}", document.name, document.line_at(entry.span.start));
    let (label, aside) = match user.filter(|_| usage.is_reference) {
        Some(user) if !user.kind.is_modelled() => (
            format!("{} {}", widgets::capitalised(user.kind.noun()), user.id()),
            widgets::place_in_words(None, &usage.pointer),
        ),
        Some(user) if usage.is_inheritance() => (user.name().into(), user.id().into()),
        Some(user) => (user.name().into(), widgets::place_in_words(Some(user), &usage.pointer)),
        None => (
            format!(
                "{} {}",
                proofhouse_project::in_words(&entry.record.type_name),
                entry.record.id.as_deref().unwrap_or_default()
            ),
            place.clone(),
        ),
    };
    let icon = user.map_or(Icon::LINES, |user| Icon::of_group(user.group()));
    let row =
        ui.push_id((usage.by, &usage.pointer), |ui| widgets::list_row(ui, icon, label.trim(), &aside, false)).inner;
    let reveal = if usage.is_reference && user.is_some_and(|user| user.kind.is_checked()) {
        Place::Pointer(usage.pointer.clone())
    } else {
        Place::Offset(entry.span.start)
    };
    row.on_hover_text(place).clicked().then_some(Action::Select(Selection::Record(usage.by), Some(reveal)))
}

/// The other items of its group, the most alike first: by ammo type and skill, by being its parent, and by weight.
pub fn similar<'a>(project: &'a Project, item: &Resolved) -> Vec<&'a Resolved> {
    let others = project.all(Kind::Item, false).into_iter().map(|(_, other)| &**other);
    let mut others: Vec<_> =
        others.filter(|other| other.group() == item.group() && other.id() != item.id() && !other.is_built_in).collect();
    others.sort_by_cached_key(|other| {
        let differs = ["ammo", "ammo_type", "skill"].map(|key| other.get(key).map(each) != item.get(key).map(each));
        let weight_gap_g = (other.item().weight_g - item.item().weight_g).abs() as u64;
        (differs, item.record.parent_id() != Some(other.id()), other.item().has_flag("PSEUDO"), weight_gap_g)
    });
    others
}
