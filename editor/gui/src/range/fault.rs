//! The Fault view: an item with and without a fault, how soon the fault arises, and what mending it costs.

use egui::Ui;
use proofhouse_balance::{Arising, FaultEffect, FaultStudy, MendingRow, mending_table};
use proofhouse_project::{Group, Kind, Resolved, Severity};
use proofhouse_rules::{Fault, Item};

use super::{mending, setup};
use crate::job::Job;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::{theme, widgets};

#[derive(Default)]
pub struct FaultView {
    id: Option<String>,
    /// The item that the designer chose to try it on.
    item_id: Option<String>,
    /// With the bench's stamp and the fault's id that they are of.
    rows: Option<((u64, String), Vec<MendingRow>)>,
    /// The report has the ids of the fault and the item that it is of.
    pub(crate) study: Job<(u64, String, String), (String, String, FaultStudy)>,
}

impl FaultView {
    pub fn choose(&mut self, id: String) {
        if self.id.as_ref() != Some(&id) {
            self.item_id = None;
        }
        self.id = Some(id);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        let catalog = &view.bench.catalog;
        let Some(fault) = self.id.as_ref().and_then(|id| catalog.faults.get(id)).or(catalog.faults.values().next())
        else {
            return offer_template(ui, view, "There is no fault to look at yet.", Some(Group::Faults));
        };
        let key = (view.bench_stamp, fault.id.clone());
        let kept = self.rows.take().filter(|(old, _)| *old == key);
        let (key, rows) = kept.unwrap_or_else(|| (key, mending_table(view.bench, fault)));
        let chosen = self.item_id.clone().filter(|id| catalog.items.contains_key(id));
        let item_id = chosen.or_else(|| usual_item_id(view, fault, &rows));
        ui.horizontal(|ui| self.pickers(ui, view, fault, item_id.as_ref()));
        ui.label(what_it_does(fault));
        match &item_id {
            Some(item_id) => ui.scope(|ui| self.on_item(ui, view, fault, item_id)).inner,
            None => {
                ui.label(theme::muted("No item can have it yet. List it under Faults in a weapon's form."));
            }
        }
        ui.add_space(12.0);
        mending::show(ui, view, fault, &rows, item_id.as_ref());
        self.rows = Some((key, rows));
    }

    fn pickers(&mut self, ui: &mut Ui, view: &View<'_>, fault: &Fault, item_id: Option<&String>) {
        let width = widgets::equal_width(ui, 2, 0.0);
        let button = widgets::dropdown(ui, "Fault to look at", "Fault", (&fault.name, theme::palette().strong), width);
        if let Some(chosen) = widgets::pick(&button, || widgets::record_choices(view.project, Kind::Fault, |_| true)) {
            self.choose(chosen);
        }
        let can_have_it = |item: &Resolved| match item.group() {
            Group::Guns => true,
            Group::Melee | Group::Shields | Group::Armor => fault.degradation.is_some(),
            _ => false,
        };
        if let Some(chosen) = setup::item_picker(ui, view, ("Item to try it on", "On"), item_id, width, can_have_it) {
            self.item_id = Some(chosen);
        }
    }

    fn on_item(&mut self, ui: &mut Ui, view: &View<'_>, fault: &Fault, item_id: &str) {
        self.study.keep_up(ui, (view.bench_stamp, fault.id.clone(), item_id.into()), || {
            let bench = view.bench.clone();
            let fault_id = fault.id.clone();
            let item_id = item_id.to_owned();
            move |report: &dyn Fn((String, String, FaultStudy)) -> bool| {
                let study = FaultStudy::of(&bench, &fault_id, &item_id);
                report((fault_id, item_id, study));
            }
        });
        let latest = self.study.latest.as_ref();
        let Some((.., study)) = latest.filter(|(of_fault, of_item, _)| *of_fault == fault.id && of_item == item_id)
        else {
            ui.label(theme::muted("Measuring…"));
            return;
        };
        widgets::fade_if_outdated(ui, self.study.is_outdated());
        effects(ui, &study.effects);
        ui.add_space(12.0);
        ui.label(theme::heading("How often it arises", 13.0));
        for arising in &study.arisings {
            ui.label(arising_in_words(arising));
        }
        ui.label(theme::caption(match study.arisings.is_empty() {
            true => "Never: this item does not list it under Faults in its form.".into(),
            false => format!("{} trials of up to an hour each, starting as new.", FaultStudy::ARISING_TRIALS),
        }));
    }
}

/// One that gets it from cycling, or else lists it, or else is of the sort that it would harm.
fn usual_item_id(view: &View<'_>, fault: &Fault, rows: &[MendingRow]) -> Option<String> {
    let listing = rows.iter().find(|row| row.is_cycle_fault).or(rows.get(1)).and_then(|row| row.item.as_ref());
    if let Some((id, _)) = listing {
        return Some(id.clone());
    }
    let harms_protection = fault.degradation.as_ref()?.protection != 1.0;
    let suits = |item: &Item| if harms_protection { item.shield.is_some() } else { item.gun.is_some() };
    view.bench.catalog.items.values().find(|item| suits(item)).map(|item| item.id.clone())
}

fn what_it_does(fault: &Fault) -> &'static str {
    match fault {
        _ if fault.degradation.is_some() => "The item goes on working, only worse, until it is mended on purpose.",
        _ if fault.mend_on_fire => "It stops a gun. The next pull of the trigger mends it first, then fires.",
        _ => "It stops a gun, which does not fire until it is mended.",
    }
}

fn effects(ui: &mut Ui, effects: &[FaultEffect]) {
    let palette = theme::palette();
    if !effects.is_empty() && effects.iter().all(|effect| !effect.is_real) {
        widgets::banner(ui, Severity::Warning, "It changes none of this item's figures.", |_| {});
    }
    if !effects.is_empty() {
        widgets::table_head(ui, &[("", 2.4), ("Without it", 1.0), ("With it", 1.0)]);
    }
    for FaultEffect { title, without, with, is_real } in effects {
        let color = if *is_real { palette.penalised } else { palette.muted };
        let cells =
            [(title.clone(), palette.text, 2.4), (without.clone(), palette.text, 1.0), (with.clone(), color, 1.0)];
        widgets::table_row(ui, &cells, &theme::body());
    }
}

fn arising_in_words(arising: &Arising) -> String {
    let uses = |count: u32| widgets::counted(count as usize, arising.item_use.noun());
    let result = match arising.median_uses {
        Some(1) => format!("it comes with the first {} in most trials", arising.item_use.noun()),
        Some(median) => format!("half of the trials have it after {}", uses(median)),
        None if arising.share_with_fault == 0.0 => {
            format!("no trial has it, in up to {}", uses(arising.most_uses_without))
        }
        None => format!(
            "{:.0}% of the trials have it, in up to {}",
            100.0 * arising.share_with_fault,
            uses(arising.most_uses_without)
        ),
    };
    format!("{}: {result}.", arising.item_use.title())
}
