//! The Design view: a weapon's measured profile beside its nearest neighbour's.

use egui::{Align2, Rect, Ui, pos2, vec2};
use proofhouse_balance::{Axis, Bench, Encounter, RivalComparison, WeaponProfiler};
use proofhouse_project::{Group, Kind, Severity};
use proofhouse_rules::{Kit, Simulation, Trial};

use super::practice::Practice;
use super::setup;
use crate::job::Job;
use crate::session::{Action, View};
use crate::shared::buttons::offer_template;
use crate::{theme, widgets};

#[derive(Default)]
pub struct DesignView {
    pub(crate) job: Job<(u64, Kit), RivalComparison>,
    /// How many drops have been rolled.
    drops: u64,
}

impl DesignView {
    /// Returns an encounter to watch, with what to call it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        lane: &mut Practice,
        floor: f32,
    ) -> Option<(String, Simulation)> {
        ui.horizontal(|ui| self.choices(ui, view, lane));
        let Some(kit) = lane.lane.weapon.clone() else {
            offer_template(ui, view, "There is no weapon to judge yet.", Some(Group::Guns));
            return None;
        };
        self.job.keep_up(ui, (view.bench_stamp, kit.clone()), || {
            let bench = Bench::of(view.project);
            let profile_cache = view.profile_cache.clone();
            let kit = kit.clone();
            move |report: &dyn Fn(RivalComparison) -> bool| {
                report(WeaponProfiler::new(&bench, &profile_cache).compare_with_rivals(&kit));
            }
        });
        let Some(comparison) = &self.job.latest else {
            widgets::empty(ui, "Running the encounters…", |_| {});
            return None;
        };
        let name = view.name_of(Kind::Item, &kit.item);
        let palette = theme::palette();
        widgets::banner(
            ui,
            if comparison.adds_nothing() { Severity::Warning } else { Severity::Note },
            &comparison.verdict(),
            |_| {},
        );
        ui.horizontal(|ui| {
            ui.label(theme::heading(widgets::capitalised(name), 12.0).color(palette.accent));
            if let Some((rival, _)) = &comparison.nearest_rival {
                ui.label(theme::heading(widgets::capitalised(&rival.name), 12.0).color(palette.series[1]));
                if widgets::icon_button(ui, widgets::Icon::JUMP, &format!("Go to {}", rival.name)).clicked() {
                    view.go_to(Kind::Item, &rival.id);
                }
            }
            widgets::right(ui, |ui| {
                ui.add(
                    egui::Label::new(theme::caption("Encounters count enemies put down. Click one to watch it."))
                        .truncate(),
                )
            });
        });
        let height = ((floor - ui.cursor().top() - 20.0) / Axis::COUNT as f32).clamp(26.0, 44.0);
        let watched = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            Axis::all().filter_map(|axis| axis_row(ui, comparison, axis, height)).last()
        });
        ui.label(theme::caption(format!(
            "The default wielder, on up to {} fixed trials each. A tick marks an edge of a quarter or more.",
            2 * WeaponProfiler::TRIALS
        )));
        let encounter = watched.inner?;
        let simulation =
            WeaponProfiler::new(&Bench::of(view.project), view.profile_cache).simulation(encounter, &kit).ok()?;
        Some((format!("{} with the {name}. {}", encounter.title(), encounter.description()), simulation))
    }

    fn choices(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice) {
        let width = widgets::equal_width(ui, 2, 104.0);
        if let Some(id) = setup::item_picker(ui, view, ("Weapon to judge", "Weapon"), lane.weapon_id(), width, |item| {
            item.group() == Group::Guns
        }) {
            view.go_to(Kind::Item, &id);
            lane.arm(Some(id));
        }
        lane.drop_what_is_unfit(view);
        setup::affixes(ui, view, lane, width);
        let drop = view.bench.catalog.roll_drop(Trial::new(view.bench.seed, self.drops));
        let button = widgets::button_with_obstacle(
            ui,
            drop.is_none().then_some("Only weapons with a design drop, and there is none"),
            "Roll a drop",
        );
        if let Some(kit) = drop
            && button
                .on_hover_text("A weapon that is not named, with random affixes. The seed decides which.")
                .clicked()
        {
            self.drops += 1;
            view.go_to(Kind::Item, &kit.item);
            view.ask(Action::Tell(Severity::Note, format!("Drop {} of seed {}.", self.drops, view.bench.seed)));
            lane.arm(Some(kit.item.clone()));
            lane.lane.weapon = Some(kit);
        }
    }
}

/// Returns its encounter if it has one and was clicked.
fn axis_row(ui: &mut Ui, comparison: &RivalComparison, axis: Axis, height: f32) -> Option<Encounter> {
    let palette = theme::palette();
    let weapon_value = comparison.profile.get(axis);
    let neighbour_value = comparison.nearest_rival.as_ref().map(|(_, profile)| profile.get(axis));
    let response = widgets::clickable(
        ui,
        vec2(ui.available_width(), height),
        &format!("{}: {}", axis.title(), axis.text(weapon_value)),
    );
    if matches!(axis, Axis::In(_)) {
        widgets::backdrop(ui, &response, egui::Color32::TRANSPARENT, false);
    }
    let rect = response.rect.shrink2(vec2(6.0, 0.0));
    let painter = ui.painter();
    let has_edge = comparison.edges().contains(&axis);
    if has_edge {
        widgets::Icon::CHECK.paint(painter, rect.left_center() + vec2(6.0, 0.0), palette.good);
    }
    let color = if has_edge { palette.strong } else { palette.text };
    widgets::line(
        painter,
        rect.left_center() + vec2(20.0, 0.0),
        Align2::LEFT_CENTER,
        axis.title(),
        (theme::body(), color),
        140.0,
    );
    widgets::line(
        painter,
        rect.left_center() + vec2(164.0, 0.0),
        Align2::LEFT_CENTER,
        axis.decision().name(),
        (theme::small(), palette.muted),
        64.0,
    );
    let left = rect.left() + 232.0;
    let room = rect.width() - 232.0 - 84.0;
    let most = weapon_value.max(neighbour_value.unwrap_or_default()).max(1e-9);
    for (value, color, down) in [(Some(weapon_value), palette.accent, -5.5), (neighbour_value, palette.series[1], 5.5)]
    {
        let Some(value) = value else { continue };
        let bar = Rect::from_min_size(
            pos2(left, rect.center().y + down - 3.0),
            vec2((room * (value / most) as f32).max(1.5), 6.0),
        );
        painter.rect_filled(bar, 1.5, color);
        widgets::line(
            painter,
            bar.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            &axis.text(value),
            (theme::small(), palette.muted),
            84.0,
        );
    }
    painter.hline(rect.x_range(), rect.bottom(), (1.0, palette.grid));
    let is_clicked = response.on_hover_text(axis.method()).clicked();
    match axis {
        Axis::In(encounter) if is_clicked => Some(encounter),
        _ => None,
    }
}
