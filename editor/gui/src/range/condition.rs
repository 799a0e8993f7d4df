//! Choosing the state that one item starts in: wear, dirt, rounds, faults and affixes.

use egui::{DragValue, Ui};
use proofhouse_project::Kind;
use proofhouse_rules::{Gear, Kit};

use crate::session::View;
use crate::{theme, widgets};

const LABEL_WIDTH: f32 = 104.0;

/// Such as "worn, faulty".
pub fn in_words(kit: &Kit) -> String {
    let states = [
        (kit.wear > 0, "worn"),
        (kit.dirt > 0, "dirty"),
        (!kit.faults.is_empty(), "faulty"),
        (kit.loaded_rounds.is_some(), "part loaded"),
    ];
    let words: Vec<_> = states.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
    if words.is_empty() { "as new".into() } else { words.join(", ") }
}

pub fn choose(ui: &mut Ui, view: &View<'_>, kit: &mut Kit) {
    let Ok(gear) = Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit) else { return };
    row(ui, "Damage level", |ui| {
        let names: Vec<_> = (0..=Kit::MOST_WEAR).map(|level| level.to_string()).collect();
        let levels: Vec<_> = (0..).zip(names.iter().map(String::as_str)).collect();
        widgets::choose(ui, &mut kit.wear, &levels);
    });
    if gear.item().gun.is_some() {
        row(ui, "Dirt", |ui| {
            ui.add(DragValue::new(&mut kit.dirt).range(0..=Kit::MOST_DIRT).speed(50.0))
                .accessible_name("Dirt that it starts with");
            ui.label(theme::caption(format!("of {}", widgets::grouped(Kit::MOST_DIRT.into()))));
        });
    }
    if gear.capacity() > 0 {
        row(ui, "Rounds loaded", |ui| {
            let mut rounds = kit.loaded_rounds.unwrap_or(gear.capacity());
            ui.add(DragValue::new(&mut rounds).range(0..=gear.capacity()).speed(0.1))
                .accessible_name("Rounds that it starts with");
            ui.label(theme::caption(format!("of {}", gear.capacity())));
            kit.loaded_rounds = Some(rounds).filter(|rounds| *rounds < gear.capacity());
        });
    }
    for fault in gear.possible_faults().filter(|fault| view.bench.catalog.faults.contains_key(&fault.id)) {
        let mut has_it = kit.faults.contains(&fault.id);
        if ui.add(widgets::checkbox(&mut has_it, &fault.name)).changed() {
            kit.faults.retain(|id| *id != fault.id);
            kit.faults.extend(has_it.then(|| fault.id.clone()));
        }
    }
    if gear.possible_faults().next().is_none() {
        ui.label(theme::caption("Its record lists no fault that it can have."));
    }
}

fn row(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let label_width = ui.label(theme::muted(label)).rect.width();
        ui.add_space(LABEL_WIDTH - label_width);
        add(ui);
    });
}

/// Every affix, to be put in a socket or taken out. Returns whether one was.
pub fn choose_affixes(ui: &mut Ui, view: &View<'_>, kit: &mut Kit) -> bool {
    let assemble = |kit: &Kit| Gear::from_kit(&view.bench.catalog, &view.bench.rules, kit);
    let carried_ids: Vec<_> = assemble(kit).iter().flat_map(Gear::affixes).map(|affix| affix.id.clone()).collect();
    let mut is_changed = false;
    for affix in view.bench.catalog.affixes.values() {
        let mut is_on = carried_ids.contains(&affix.id);
        let mut toggled = kit.clone();
        let is_fixed = is_on && toggled.affixes.extract_if(.., |id| *id == affix.id).count() == 0;
        if !is_on {
            toggled.affixes.push(affix.id.clone());
        }
        let obstacle = if is_fixed {
            Some("The weapon always has it".into())
        } else {
            assemble(&toggled).err().map(|why| proofhouse_balance::explain_kit_problem(&why))
        };
        let help =
            view.project.find(Kind::Affix, &affix.id).and_then(|(_, record)| record.get("description")?.as_str());
        let response = ui.add_enabled(obstacle.is_none(), widgets::checkbox(&mut is_on, &affix.name));
        if response
            .on_hover_text(help.unwrap_or(&affix.id))
            .on_disabled_hover_text(obstacle.unwrap_or_default())
            .changed()
        {
            *kit = toggled;
            is_changed = true;
        }
    }
    if view.bench.catalog.affixes.is_empty() {
        ui.label(theme::muted("There is no affix yet. New in the list makes one."));
    }
    is_changed
}
