//! The Shield view, which shows armour too, and its page of what a shield covers and stops in each mode.

use egui::{Align2, Color32, Sense, Ui, vec2};
use proofhouse_balance::{ThreatRow, coverage_by_mode, threat_table, worn_omissions};
use proofhouse_project::{Group, Resolved, cast};
use proofhouse_rules::{BodyPart, ShieldMode};

use super::endurance::EnduranceView;
use super::{body, protection, setup};
use crate::job::Job;
use crate::session::View;
use crate::shared::buttons::offer_template;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, grouped};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Modes,
    Parts,
    Endurance,
}

const PAGES: [(Page, &str); 3] = [(Page::Modes, "Modes"), (Page::Parts, "By part"), (Page::Endurance, "Endurance")];

#[derive(Default)]
pub struct ShieldView {
    /// Of a shield or a piece of armour.
    pub id: Option<String>,
    page: Page,
    mode: Option<ShieldMode>,
    shows_ranged: bool,
    threats: Job<(u64, String, ShieldMode), Vec<ThreatRow>>,
    pub(crate) endurance: EnduranceView,
}

impl ShieldView {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, floor: f32) {
        let Some(item) = self.id.as_ref().and_then(|id| view.bench.catalog.items.get(id)) else {
            return offer_template(ui, view, "There is no shield to try yet.", Some(Group::Shields));
        };
        // Armour is only worn.
        let pages = if item.shield.is_some() { &PAGES[..] } else { &PAGES[1..] };
        let page = if item.shield.is_none() && self.page == Page::Modes { Page::Parts } else { self.page };
        ui.horizontal(|ui| {
            let is_listed = |item: &Resolved| matches!(item.group(), Group::Shields | Group::Armor);
            let caption = if item.shield.is_some() { "Shield" } else { "Armour" };
            if let Some(id) = setup::item_picker(ui, view, ("Shield to try", caption), Some(&item.id), 300.0, is_listed)
            {
                self.id = Some(id);
            }
            if let Some(page) = widgets::right(ui, |ui| widgets::segments(ui, Some(&page), pages)) {
                self.page = page;
            }
        });
        let trust =
            Trust { rules: &view.bench.rules, omissions: worn_omissions(view.project, &view.bench.rules, item) };
        match page {
            Page::Modes => self.modes(ui, view, item.id.clone()),
            Page::Parts => protection::show(ui, view, item, &trust),
            Page::Endurance => self.endurance.show(ui, view, (item, &mut self.mode), trust, floor),
        }
    }

    fn modes(&mut self, ui: &mut Ui, view: &View<'_>, id: String) {
        let bearer = view.bench.catalog.characters.get(cast::WIELDER).cloned().unwrap_or_default();
        let modes = coverage_by_mode(view.bench, &id, &bearer);
        let possible: Vec<_> = modes.iter().filter(|(_, coverage)| coverage.is_ok()).map(|(mode, _)| *mode).collect();
        let chosen = self.mode.filter(|mode| possible.contains(mode)).or(possible.first().copied());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let width = widgets::equal_width(ui, modes.len(), 0.0);
            for (mode, coverage) in &modes {
                let coverage = coverage.as_ref().map(Vec::as_slice).map_err(proofhouse_balance::explain);
                if self.diagram(ui, width, *mode, coverage, chosen == Some(*mode)) {
                    self.mode = Some(*mode);
                }
            }
        });
        ui.horizontal(|ui| {
            widgets::choose(ui, &mut self.shows_ranged, &[(false, "Against melee"), (true, "Against shots")]);
            ui.label(theme::caption("The chance, in percent, that the shield meets a hit on each part."));
        });
        let Some(mode) = chosen else { return };
        self.threats.keep_up(ui, (view.bench_stamp, id.clone(), mode), || {
            let bench = view.bench.clone();
            move |report: &dyn Fn(Vec<ThreatRow>) -> bool| {
                report(threat_table(&bench, &id, mode));
            }
        });
        ui.add_space(8.0);
        ui.label(theme::heading(format!("What it stops when {}", mode.name()), 13.0));
        widgets::fade_if_outdated(ui, self.threats.is_outdated());
        threats(ui, self.threats.latest.as_deref().unwrap_or_default());
        ui.add_space(10.0);
        let side = if mode == ShieldMode::OnBack { "behind" } else { "the front" };
        let trials = grouped(ThreatRow::TRIALS as f64);
        ui.label(theme::caption(format!(
            "Of the hits in {trials} single attacks each, from {side}, with the range's own weapons. “Meets it” is the share that strike the shield. “Blocked” is the share that miss it, and that the bearer then blocks. “Bearer takes” is the mean of them all."
        )));
    }

    /// Returns whether it was chosen.
    fn diagram(
        &self,
        ui: &mut Ui,
        width: f32,
        mode: ShieldMode,
        coverage: Result<&[(BodyPart, f64, f64)], String>,
        is_chosen: bool,
    ) -> bool {
        let title = widgets::capitalised(mode.name());
        let height = (width * 1.6 + 32.0).min(290.0);
        let response =
            ui.allocate_response(vec2(width, height), if coverage.is_ok() { Sense::click() } else { Sense::hover() });
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, coverage.is_ok(), &title));
        let rect = response.rect;
        let painter = ui.painter();
        painter.rect_filled(
            rect,
            theme::CORNER,
            if response.hovered() && coverage.is_ok() { theme::palette().card } else { theme::palette().panel },
        );
        if is_chosen {
            painter.rect_stroke(rect, theme::CORNER, (1.0, theme::palette().accent), egui::StrokeKind::Inside);
        }
        let style =
            (theme::semibold(12.0), if coverage.is_ok() { theme::palette().strong } else { theme::palette().muted });
        widgets::line(painter, rect.center_top() + vec2(0.0, 14.0), Align2::CENTER_CENTER, &title, style, width);
        let inside = rect.shrink(8.0).with_min_y(rect.top() + 28.0);
        match &coverage {
            Ok(coverage) => {
                let share = |part: BodyPart| {
                    coverage
                        .iter()
                        .find(|(covered, ..)| *covered == part)
                        .map_or(0.0, |(_, melee, ranged)| if self.shows_ranged { *ranged } else { *melee })
                };
                let parts = body::paint(painter, inside, |part| {
                    theme::palette().field.lerp_to_gamma(theme::palette().stopped, share(part) as f32 / 100.0)
                });
                for (part, place) in
                    parts.into_iter().filter(|(part, place)| share(*part) > 0.0 && place.height() > 11.0)
                {
                    let color = if share(part) > 55.0 { theme::palette().range } else { theme::palette().strong };
                    painter.text(
                        place.center(),
                        Align2::CENTER_CENTER,
                        format!("{:.0}", share(part)),
                        egui::FontId::proportional(if place.width() < 20.0 { 9.0 } else { 11.0 }),
                        color,
                    );
                }
            }
            Err(why) => {
                let cause = widgets::capitalised(why.rsplit(": ").next().unwrap_or(why));
                let mut job =
                    egui::text::LayoutJob::simple(cause, theme::small(), theme::palette().muted, inside.width());
                job.halign = egui::Align::Center;
                let galley = painter.layout_job(job);
                painter.galley(inside.center() - vec2(0.0, galley.size().y / 2.0), galley, theme::palette().muted);
            }
        }
        response.clicked()
    }
}

fn threats(ui: &mut Ui, rows: &[ThreatRow]) {
    const COLUMNS: [(&str, f32); 6] = [
        ("Attack", 1.0),
        ("Meets it", 0.8),
        ("When it does", 1.8),
        ("Blocked", 0.8),
        ("Mean damage", 1.0),
        ("Bearer takes", 1.0),
    ];
    widgets::table_head(ui, &COLUMNS);
    for row in rows {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let (verdict, color): (String, Color32) = match row.stopped {
            None => ("Goes round it".into(), theme::palette().error),
            Some(1.0) => ("Stopped".into(), theme::palette().good),
            Some(share @ 0.5..) => (format!("Stopped {} of the time", percent(share.min(0.99))), theme::palette().good),
            Some(_) if row.absorbed < 0.005 => ("Goes straight through".into(), theme::palette().error),
            Some(_) => (
                format!("Absorbs {} of it", percent(row.absorbed)),
                if row.absorbed < 0.5 { theme::palette().error } else { theme::palette().warning },
            ),
        };
        let cells = [
            (row.threat.name().into(), theme::palette().strong),
            (
                if row.met > 0.0 && row.met < 0.005 { "under 1%".into() } else { percent(row.met) },
                theme::palette().text,
            ),
            (verdict, color),
            (if row.blocked > 0.0 { percent(row.blocked) } else { "–".into() }, theme::palette().text),
            (format!("{:.1}", row.damage.0), theme::palette().text),
            (format!("{:.1}", row.damage.1), theme::palette().strong),
        ];
        let cells: Vec<_> =
            cells.into_iter().zip(COLUMNS).map(|((text, color), (_, share))| (text, color, share)).collect();
        widgets::table_row(ui, &cells, &theme::body());
    }
}
