//! The Fault view: the guns that can have it, and its mending time by skill and grip.

use egui::Ui;
use proofhouse_balance::{MENDING_SKILLS, MendingRow, mending_table, seconds};
use proofhouse_project::{Kind, Severity};

use super::figures;
use crate::session::View;
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View<'_>, id: &mut Option<String>) {
    let faults = &view.bench.catalog.faults;
    let Some(fault) = id.as_ref().and_then(|id| faults.get(id)).or(faults.values().next()) else {
        return super::offer_template(ui, view, "There is no fault to look at yet.", "Fault");
    };
    let button = widgets::dropdown(ui, "Fault to look at", "Fault", (&fault.name, theme::STRONG), 300.0);
    widgets::pick(&button, || widgets::record_choices(view.project, Kind::Fault, |_| true))
        .into_iter()
        .for_each(|chosen| *id = Some(chosen));
    let when = if fault.mend_on_fire {
        "The next pull of the trigger mends it first, then fires."
    } else {
        "The gun does not fire until it is mended on purpose."
    };
    ui.label(format!(
        "{when} {}",
        if fault.skill_speedup { "Skill shortens the mending." } else { "Skill does not shorten the mending." }
    ));

    let cached = egui::Id::unique(("mending", view.bench_stamp, &fault.id));
    let kept = ui
        .data(|data| data.get_temp::<(egui::Id, std::sync::Arc<Vec<MendingRow>>)>(ui.scope_id()))
        .filter(|(own, _)| *own == cached);
    let rows = kept.map_or_else(|| mending_table(view.bench, fault).into(), |(_, rows)| rows);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), (cached, rows.clone())));
    if let Some(Err(why)) = rows.first().map(|own| &own.moves[MENDING_SKILLS.len() - 1][0]) {
        widgets::banner(ui, Severity::Warning, &format!("{why}."), |_| {});
    }

    ui.add_space(8.0);
    ui.label(theme::heading("Mending time", 13.0));
    let titles: Vec<_> =
        MENDING_SKILLS.iter().flat_map(|skill| ["2H", "1H"].map(|grip| format!("Skill {skill}, {grip}"))).collect();
    widgets::table_head(
        ui,
        &std::iter::once(("Gun", 2.4)).chain(titles.iter().map(|title| (title.as_str(), 1.0))).collect::<Vec<_>>(),
    );
    rows.iter().for_each(|own| row(ui, view, own));
    ui.add_space(10.0);
    ui.label(theme::caption(match rows.len() {
        1 => "No gun uses this fault. Name it as a gun's cycle fault, under Action in its form.",
        _ => "A gun's manual action time replaces the method's own. Click a row for the working. Grey guns can have the fault, but not from cycling.",
    }));
}

fn row(ui: &mut Ui, view: &View<'_>, row: &MendingRow) {
    let name = row.gun.as_ref().map_or("By its own method", |(_, name)| name);
    let mut cells = vec![(name.to_owned(), if row.is_cycle_fault { theme::STRONG } else { theme::MUTED }, 2.4)];
    for [two, one] in &row.moves {
        let is_slower = two.as_ref().ok().map(|moves| moves.value()) < one.as_ref().ok().map(|moves| moves.value());
        let cell = |moves: &Result<proofhouse_rules::Figure, _>, color| {
            moves.as_ref().map_or(("cannot".into(), theme::ERROR, 1.0), |moves| (seconds(moves.value()), color, 1.0))
        };
        cells.extend([cell(two, theme::TEXT), cell(one, if is_slower { theme::PENALISED } else { theme::TEXT })]);
    }
    figures::explain(&widgets::table_row(ui, &cells, &theme::body()), |ui| {
        ui.label(theme::caption(format!("At skill {}, in one hand", MENDING_SKILLS[1])));
        match &row.moves[1][1] {
            Ok(moves) => figures::working(ui, "Mending time", moves),
            Err(why) => _ = ui.label(format!("{why}.")),
        }
        if let Some((id, _)) = row.gun.as_ref().filter(|_| widgets::link(ui, &format!("Go to the {name}")).clicked()) {
            view.go_to(Kind::Item, id);
        }
    });
}
