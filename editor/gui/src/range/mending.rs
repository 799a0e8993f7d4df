//! How long a fault takes to mend, by skill and grip, on each item that can have it.

use egui::Ui;
use proofhouse_balance::{MENDING_SKILLS, MendingRow, mending_curve, seconds};
use proofhouse_project::{Kind, Severity, cast};
use proofhouse_rules::{Character, Fault, Grip};

use crate::session::View;
use crate::shared::figures;
use crate::theme;
use crate::widgets::{self, Axis, Chart, Swatch};

/// The curves are of `item_id`, if it has a row.
pub fn show(ui: &mut Ui, view: &View<'_>, fault: &Fault, rows: &[MendingRow], item_id: Option<&String>) {
    if fault.clearing_time(&view.bench.rules, &Character::default()).is_some() {
        return jam(ui, view, fault);
    }
    let Some(own_row) = rows.first() else { return };
    if let Err(why) = &own_row.moves[MENDING_SKILLS.len() - 1][0] {
        return widgets::banner(ui, Severity::Warning, &format!("{}.", proofhouse_balance::explain(why)), |_| {});
    }
    let row = rows.iter().find(|row| row.item.as_ref().map(|(id, _)| id) == item_id).unwrap_or(own_row);
    curves(ui, view, fault, row);
    let titles: Vec<_> =
        MENDING_SKILLS.iter().flat_map(|skill| ["2H", "1H"].map(|grip| format!("Skill {skill}, {grip}"))).collect();
    let columns = std::iter::once(("Mending", 2.4)).chain(titles.iter().map(|title| (title.as_str(), 1.0)));
    widgets::table_head(ui, &columns.collect::<Vec<_>>());
    for row in rows {
        show_row(ui, view, row);
    }
    ui.add_space(10.0);
    let skill = if fault.skill_speedup { "Skill shortens the mending." } else { "Skill does not shorten the mending." };
    let has_own_time = rows.iter().any(|row| row.action_moves.is_some());
    let own_time = if has_own_time { " A gun's manual action time replaces the method's own." } else { "" };
    ui.label(theme::caption(format!("{skill}{own_time} Click a row for the working.")));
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
            row.item.as_ref().map_or("by its own method".into(), |(_, name)| format!("on the {name}")),
        ));
    });
    let grips = [
        (Grip::OneHand, "One hand", theme::palette().penalised),
        (Grip::TwoHands, "Two hands", theme::palette().accent),
    ];
    let chart = Chart {
        across: Axis { title: "Skill level", unit: "" },
        up: Axis { title: "Time", unit: "s" },
        legend: grips.map(|(_, name, color)| (name.into(), Swatch::Line(color))).into(),
        height: (ui.clip_rect().height() * 0.24).max(136.0),
    };
    chart.show(ui, std::convert::identity, |plot| {
        for (grip, name, color) in grips {
            let points = mending_curve(view.bench, fault, row.action_moves, grip);
            plot.line(egui_plot::Line::new(name, points).color(color).width(1.8));
        }
    });
}

fn show_row(ui: &mut Ui, view: &View<'_>, row: &MendingRow) {
    let name = row.item.as_ref().map_or("By its own method", |(_, name)| name);
    let color = if row.item.is_some() { theme::palette().strong } else { theme::palette().muted };
    let mut cells = vec![(name.to_owned(), color, 2.4)];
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
        if let Some((id, _)) = &row.item
            && widgets::link(ui, &format!("Go to the {name}")).clicked()
        {
            view.go_to(Kind::Item, id);
        }
    });
}
