//! The Fault view: the guns that can have it, and its mending time by skill and grip.

use egui::Ui;
use proofhouse_balance::{MENDING_SKILLS, MendingRow, mending_curve, mending_table, seconds};
use proofhouse_project::{Kind, Severity, cast};
use proofhouse_rules::{Character, Fault, Grip};

use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::shared::figures;
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View<'_>, id: &mut Option<String>) {
    let faults = &view.bench.catalog.faults;
    let Some(fault) = id.as_ref().and_then(|id| faults.get(id)).or(faults.values().next()) else {
        return offer_template(ui, view, "There is no fault to look at yet.", Some(proofhouse_project::Group::Faults));
    };
    let button = widgets::dropdown(ui, "Fault to look at", "Fault", (&fault.name, theme::palette().strong), 300.0);
    if let Some(chosen) = widgets::pick(&button, || widgets::record_choices(view.project, Kind::Fault, |_| true)) {
        *id = Some(chosen);
    }
    if fault.clearing_time(&view.bench.rules, &Character::default()).is_some() {
        return jam(ui, view, fault);
    }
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
        .filter(|(key, _)| *key == cached);
    let rows = kept.map_or_else(|| mending_table(view.bench, fault).into(), |(_, rows)| rows);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), (cached, rows.clone())));
    if let Some(Err(why)) = rows.first().map(|row| &row.moves[MENDING_SKILLS.len() - 1][0]) {
        widgets::banner(ui, Severity::Warning, &format!("{}.", proofhouse_balance::explain(why)), |_| {});
    }

    ui.add_space(8.0);
    curves(ui, view, fault, rows.iter().find(|row| row.is_cycle_fault).unwrap_or(&rows[0]));
    ui.label(theme::heading("Guns that use it", 13.0));
    let titles: Vec<_> =
        MENDING_SKILLS.iter().flat_map(|skill| ["2H", "1H"].map(|grip| format!("Skill {skill}, {grip}"))).collect();
    widgets::table_head(
        ui,
        &std::iter::once(("Gun", 2.4)).chain(titles.iter().map(|title| (title.as_str(), 1.0))).collect::<Vec<_>>(),
    );
    for row in rows.iter() {
        show_row(ui, view, row);
    }
    ui.add_space(10.0);
    ui.label(theme::caption(match rows.len() {
        1 => "No gun uses this fault. Name it as a gun's cycle fault, under Action in its form.",
        _ => "A gun's manual action time replaces the method's own. Click a row for the working. Grey guns can have the fault, but not from cycling.",
    }));
}

/// The game clears these by trying, and passes over their mending methods.
fn jam(ui: &mut Ui, view: &View<'_>, fault: &Fault) {
    ui.label("It is a jam. Each pull of the trigger is a try at clearing it, and skill makes a try likelier to work.");
    ui.add_space(8.0);
    widgets::table_head(ui, &[("Wielder", 2.0), ("Mean time to clear it", 1.0)]);
    for id in cast::READY_WIELDERS {
        let wielder = view.bench.catalog.characters.get(id);
        let Some(moves) = wielder.and_then(|wielder| fault.clearing_time(&view.bench.rules, wielder)) else { continue };
        let name = view.name_of(Kind::Character, id).to_owned();
        let cells = [(name, theme::palette().strong, 2.0), (seconds(moves.value()), theme::palette().text, 1.0)];
        figures::explain(&widgets::table_row(ui, &cells, &theme::body()), |ui| figures::working(ui, "It", &moves));
    }
    ui.add_space(10.0);
    ui.label(theme::caption("The Lane shows how often a gun jams. Click a row for the working."));
}

fn curves(ui: &mut Ui, view: &View<'_>, fault: &Fault, row: &MendingRow) {
    ui.horizontal(|ui| {
        ui.label(theme::heading("Mending time by skill", 13.0));
        ui.label(theme::caption(
            row.gun.as_ref().map_or("by its own method".into(), |(_, name)| format!("on the {name}")),
        ));
        ui.label(theme::caption("1H").color(theme::palette().penalised));
        ui.label(theme::caption("2H").color(theme::palette().accent));
    });
    ui.scope(|ui| {
        widgets::plot(ui, "mending", |skill| format!("skill {skill}"), " s")
            .height((ui.clip_rect().height() * 0.4).max(160.0))
            .show(ui, |plot| {
                for (grip, name, color) in [
                    (Grip::OneHand, "One hand", theme::palette().penalised),
                    (Grip::TwoHands, "Two hands", theme::palette().accent),
                ] {
                    plot.line(
                        egui_plot::Line::new(name, mending_curve(view.bench, fault, row.action_moves, grip))
                            .color(color)
                            .width(1.8),
                    );
                }
            });
    });
}

fn show_row(ui: &mut Ui, view: &View<'_>, row: &MendingRow) {
    let name = row.gun.as_ref().map_or("By its own method", |(_, name)| name);
    let mut cells =
        vec![(name.to_owned(), if row.is_cycle_fault { theme::palette().strong } else { theme::palette().muted }, 2.4)];
    for [two_handed, one_handed] in &row.moves {
        let is_slower =
            two_handed.as_ref().ok().map(|moves| moves.value()) < one_handed.as_ref().ok().map(|moves| moves.value());
        let cell = |moves: &Result<proofhouse_rules::Figure, _>, color| {
            moves
                .as_ref()
                .map_or(("cannot".into(), theme::palette().error, 1.0), |moves| (seconds(moves.value()), color, 1.0))
        };
        cells.extend([
            cell(two_handed, theme::palette().text),
            cell(one_handed, if is_slower { theme::palette().penalised } else { theme::palette().text }),
        ]);
    }
    figures::explain(&widgets::table_row(ui, &cells, &theme::body()), |ui| {
        ui.label(theme::caption(format!("At skill {}, in one hand", MENDING_SKILLS[1])));
        match &row.moves[1][1] {
            Ok(moves) => figures::working(ui, "Mending time", moves),
            Err(why) => {
                ui.label(format!("{}.", proofhouse_balance::explain(why)));
            }
        }
        if let Some((id, _)) = &row.gun
            && widgets::link(ui, &format!("Go to the {name}")).clicked()
        {
            view.go_to(Kind::Item, id);
        }
    });
}
