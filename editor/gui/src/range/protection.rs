//! What a shield or a piece of armour does for each body part.

use egui::{Sense, Ui, vec2};
use proofhouse_balance::{Aspect, Evidence, release_name};
use proofhouse_rules::{DamageType, Gear, Item, Kit, PartProtection, Protection};

use super::body;
use crate::session::View;
use crate::shared::figures;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, short};

const DAMAGE_TYPES: [DamageType; 4] = [DamageType::Bash, DamageType::Cut, DamageType::Stab, DamageType::Bullet];
const COLUMNS: [(&str, f32); 7] = [
    ("Part", 2.0),
    ("Covers", 0.8),
    ("Encumbers", 1.25),
    ("Bash", 1.35),
    ("Cut", 1.35),
    ("Stab", 1.35),
    ("Bullet", 1.35),
];
const BODY_WIDTH: f32 = 84.0;

/// The places within a part on which the same thing lies.
struct Patch<'a> {
    names: Vec<&'static str>,
    protection: &'a Protection,
}

pub fn show(ui: &mut Ui, view: &View<'_>, item: &Item, trust: &Trust<'_>) {
    let gear = Gear::from_kit(&view.bench.catalog, &view.bench.rules, &Kit::new(&item.id));
    let parts = gear.map(|gear| gear.protection_by_part()).unwrap_or_default();
    if parts.is_empty() {
        return widgets::empty(ui, "It covers no part of the body when it is worn.", |_| {});
    }
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(BODY_WIDTH - 10.0, 1.6 * BODY_WIDTH), Sense::hover());
        body::paint(ui.painter(), rect, |part| {
            let covered = parts.iter().find(|covered| covered.part == part);
            let share = covered.map_or(0.0, |covered| covered.coverage.value() / 100.0);
            theme::palette().field.lerp_to_gamma(theme::palette().stopped, share as f32)
        });
        ui.vertical(|ui| {
            widgets::table_head(ui, &COLUMNS);
            for part in &parts {
                part_rows(ui, part, trust);
            }
        });
    });
    ui.add_space(10.0);
    if item.shield.is_some() || item.armor.as_ref().is_some_and(|armor| armor.sided) {
        ui.label(theme::caption("It is used on one side at a time, and then covers only that side's arm and hand."));
    }
    let release = release_name(trust.rules);
    let evidence = match Aspect::Protection.evidence(trust.rules) {
        Evidence::Checked => format!("Coverage and protection of this sort were checked against {release}."),
        _ => format!("These follow the formulas described for {release}."),
    };
    ui.label(theme::caption(format!(
        "Protection is the damage that it takes off a hit that meets it. Where there are two figures, some hits miss \
         a layer of material. {evidence} Click a row for the working."
    )));
    trust.omissions_line(ui);
}

fn patches(part: &PartProtection) -> Vec<Patch<'_>> {
    let mut patches: Vec<Patch<'_>> = Vec::new();
    for (sub_part, protection) in &part.sub_parts {
        let is_alike = |patch: &&mut Patch<'_>| {
            patch.protection.coverage() == protection.coverage()
                && resistances(patch.protection) == resistances(protection)
        };
        match patches.iter_mut().find(is_alike) {
            Some(patch) => patch.names.push(sub_part.name()),
            None => patches.push(Patch { names: vec![sub_part.name()], protection }),
        }
    }
    patches
}

fn resistances(protection: &Protection) -> [String; 4] {
    DAMAGE_TYPES.map(|kind| {
        let tenths =
            |points: f64| if points >= 100.0 { format!("{points:.0}") } else { short((10.0 * points).round() / 10.0) };
        let worst = tenths(protection.worst_resistance(kind).value());
        let best = tenths(protection.best_resistance(kind).value());
        if worst == best { best } else { format!("{worst}–{best}") }
    })
}

/// One row if the whole part is covered alike, and else one more for each patch.
fn part_rows(ui: &mut Ui, part: &PartProtection, trust: &Trust<'_>) {
    let patches = patches(part);
    let is_even = matches!(&patches[..], [only] if only.protection.coverage() == part.coverage.value());
    let only_patch = patches.first().filter(|_| is_even).map(|patch| patch.protection);
    let name = widgets::capitalised(part.part.name());
    let texts = [name, format!("{:.0}%", part.coverage.value()), short(part.encumbrance.value())];
    figures::explain(&row(ui, texts, only_patch, theme::palette().strong), |ui| {
        for (aspect, figure) in [(Aspect::Coverage, &part.coverage), (Aspect::Encumbrance, &part.encumbrance)] {
            figures::working(ui, aspect.title(), figure);
            trust.explain(ui, aspect, aspect.evidence(trust.rules));
        }
        if let Some(protection) = only_patch {
            explain_protection(ui, protection, trust);
        }
    });
    for patch in patches.iter().filter(|_| !is_even) {
        let names = patch.names.join(", ");
        let texts = [format!("   {names}"), format!("{:.0}%", patch.protection.coverage()), String::new()];
        let response = row(ui, texts, Some(patch.protection), theme::palette().text).on_hover_text(&names);
        figures::explain(&response, |ui| explain_protection(ui, patch.protection, trust));
    }
}

fn row(ui: &mut Ui, texts: [String; 3], protection: Option<&Protection>, color: egui::Color32) -> egui::Response {
    let texts = texts.into_iter().chain(protection.map(resistances).unwrap_or_default());
    let cells: Vec<_> = texts.zip(COLUMNS).map(|(text, (_, share))| (text, color, share)).collect();
    widgets::table_row(ui, &cells, &theme::body())
}

fn explain_protection(ui: &mut Ui, protection: &Protection, trust: &Trust<'_>) {
    for (kind, (title, _)) in DAMAGE_TYPES.into_iter().zip(&COLUMNS[COLUMNS.len() - DAMAGE_TYPES.len()..]) {
        ui.label(theme::caption(*title));
        let best = protection.best_resistance(kind);
        let worst = protection.worst_resistance(kind);
        figures::working(ui, "It", &best);
        if worst.value() != best.value() {
            figures::working(ui, "The worst protection", &worst);
        }
    }
    trust.explain(ui, Aspect::Protection, Aspect::Protection.evidence(trust.rules));
}
