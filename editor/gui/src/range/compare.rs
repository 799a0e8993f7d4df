//! The Compare view: up to four weapons or shields on the same seeded trials.

use std::convert::identity;
use std::sync::Arc;

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use egui_plot::Line;
use proofhouse_balance::{
    Bench, Clarity, Contender, Lane, Metric, Omission, Probe, Study, attacker_omissions, item_omissions,
    target_omissions,
};
use proofhouse_project::{Group, Kind, Project, Resolved, cast};
use proofhouse_rules::Kit;

use super::practice::Practice;
use super::rule_effects::RuleEffectsView;
use super::setup;
use crate::job::Job;
use crate::session::{MOST_PINS, View};
use crate::shared::cast_picker::{self, Casting};
use crate::shared::{figures, records};
use crate::theme;
use crate::widgets::{self, Axis, Chart, Swatch};

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    id: String,
    /// Whether it stands for the record as it was last saved.
    is_saved: bool,
}

type Results = Vec<(Pin, Contender)>;

#[derive(Default)]
pub struct CompareView {
    pins: Vec<Pin>,
    metric: Metric,
    /// The id of the monster that attacks the shields, in place of the wielder and a weapon.
    monster: Option<String>,
    /// The id of whoever holds the shields.
    bearer: String,
    shows_rule_sets: bool,
    pub(crate) rule_effects: RuleEffectsView,
    pub(crate) job: Job<(u64, Vec<Pin>, Probe), Results>,
}

fn can_be_pinned(record: &Resolved) -> bool {
    matches!(record.group(), Group::Guns | Group::Melee | Group::Shields) && !record.record.is_template
}

fn is_shield(project: &Project, id: &str) -> bool {
    project.find(Kind::Item, id).is_some_and(|(_, record)| record.group() == Group::Shields)
}

fn choose_target(ui: &mut Ui, view: &View<'_>, practice: &mut Practice) -> Probe {
    setup::cast(ui, view, practice, "Target");
    ui.horizontal(|ui| {
        setup::distance(ui, practice);
        let situation = (practice.lane.situation.title(), theme::palette().strong);
        setup::situation(&widgets::dropdown(ui, "What the target does", "Target", situation, 170.0), practice);
        widgets::right(ui, |ui| setup::aim(ui, practice, None));
    });
    // A loadout on the Lane would put a second weapon beside each of those that are compared.
    let lane = Lane { also_holds: Vec::new(), second_set: Vec::new(), ..practice.lane.clone() };
    Probe { lane, ..Probe::default() }
}

impl CompareView {
    pub fn pin_only(&mut self, project: &Project, ids: Vec<String>) {
        self.shows_rule_sets = false;
        self.pins.clear();
        for id in ids {
            self.pin(project, Pin { id, is_saved: false });
        }
    }

    /// Shields and weapons are measured from opposite ends, so one sort replaces the other.
    fn pin(&mut self, project: &Project, pin: Pin) {
        self.pins.retain(|pinned| *pinned != pin && is_shield(project, &pinned.id) == is_shield(project, &pin.id));
        self.pins.truncate(MOST_PINS - 1);
        self.pins.push(pin);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice, floor: f32) {
        self.pins.retain(|pin| view.project.find(Kind::Item, &pin.id).is_some());
        self.follow_selection(view);
        ui.horizontal(|ui| {
            widgets::choose(ui, &mut self.shows_rule_sets, &[(false, "Items"), (true, "Rules")]);
            if self.shows_rule_sets { self.rule_effects.choose_change(ui, view) } else { self.pinning(ui, view) }
        });
        if self.shows_rule_sets {
            return self.rule_effects.show(ui, view, floor);
        }
        let Some(first) = self.pins.first() else {
            return widgets::empty(
                ui,
                "Pin two to four weapons or shields, or select rows in the table and compare them.",
                |ui| {
                    if let Some(record) = view.selected().filter(|record| can_be_pinned(record))
                        && widgets::primary(ui, &format!("Compare the {} with similar ones", record.name())).clicked()
                    {
                        self.pin_with_similar(view);
                    }
                },
            );
        };
        let has_shields = is_shield(view.project, &first.id);
        let conditions =
            if has_shields { self.choose_attack_on_shields(ui, view, lane) } else { choose_target(ui, view, lane) };
        self.measure(ui, view, &conditions, has_shields);
        self.mention_selection(ui, view);
        ui.add_space(4.0);
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        self.figures(ui, view, has_shields);
        let method = format!(
            "{} shared trials of single shots or melee attacks. A difference from the first is real if its 95% interval leaves out zero.",
            widgets::grouped(Study::TRIALS as f64)
        );
        ui.label(theme::caption(method));
        self.omissions(ui, view, &conditions);
        self.curves(ui, view, lane.lane.distance_m, floor);
    }

    /// A record beside its saved self is about the selection, so another selection takes its place.
    fn follow_selection(&mut self, view: &View<'_>) {
        let is_of_saved_self = matches!(&self.pins[..], [saved, now] if saved.is_saved && saved.id == now.id);
        let saved_selection = view
            .selected()
            .filter(|record| can_be_pinned(record) && view.saved.catalog.items.contains_key(record.id()));
        if let Some(record) = saved_selection.filter(|_| is_of_saved_self) {
            self.pin_with_saved_self(record.id());
        }
    }

    fn pin_with_similar(&mut self, view: &View<'_>) {
        let Some(record) = view.selected() else { return };
        let similar = records::similar(view.project, record).into_iter().map(|other| other.id());
        self.pin_only(view.project, [record.id()].into_iter().chain(similar).take(MOST_PINS).map(Into::into).collect());
    }

    fn pin_with_saved_self(&mut self, id: &str) {
        self.pins = [true, false].map(|is_saved| Pin { id: id.into(), is_saved }).into();
    }

    /// Pins stay while the selection moves, so the figures must not pass for those of the selection.
    fn mention_selection(&self, ui: &mut Ui, view: &View<'_>) {
        let is_left_out =
            |record: &Resolved| can_be_pinned(record) && self.pins.iter().all(|pin| pin.id != record.id());
        if let Some(record) = view.selected().filter(|record| is_left_out(record)) {
            let text = format!("The selected {} is not pinned, so it is not in this comparison.", record.name());
            ui.label(theme::caption(text).color(theme::palette().warning));
        }
    }

    fn choose_attack_on_shields(&mut self, ui: &mut Ui, view: &View<'_>, practice: &mut Practice) -> Probe {
        cast_picker::keep_valid(view, &mut self.bearer, cast::WIELDER);
        let width = widgets::equal_width(ui, 2, 0.0);
        ui.horizontal(|ui| {
            cast_picker::show(ui, view, ("Bearer", Casting::Characters), &mut self.bearer, width);
            self.choose_attacker(ui, view, practice, width);
        });
        if self.monster.is_none() {
            ui.horizontal(|ui| {
                if cast_picker::show(ui, view, ("Wielder", Casting::Characters), &mut practice.lane.wielder, width) {
                    practice.start_over();
                }
                setup::distance(ui, practice);
                widgets::right(ui, |ui| setup::aim(ui, practice, None));
            });
        }
        let mut lane = Lane {
            target: self.bearer.clone(),
            target_wears: Vec::new(),
            situation: proofhouse_balance::Situation::Still,
            ..practice.lane.clone()
        };
        if let Some(monster) = &self.monster {
            lane.wielder.clone_from(monster);
            lane.weapon = None;
        }
        Probe { lane, ..Probe::default() }
    }

    /// A weapon for the wielder, or a monster in his place.
    fn choose_attacker(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice, width: f32) {
        self.monster.take_if(|id| !view.bench.catalog.characters.contains_key(id));
        let name = match (&self.monster, lane.weapon_id()) {
            (Some(monster), _) => view.name_of(Kind::Monster, monster),
            (None, Some(weapon)) => view.name_of(Kind::Item, weapon),
            (None, None) => "None",
        };
        let button =
            widgets::dropdown(ui, "Weapon against the shields", "Against", (name, theme::palette().strong), width);
        let chosen = widgets::pick(&button, || {
            let is_weapon = |item: &Resolved| matches!(item.group(), Group::Guns | Group::Melee);
            let mut choices = widgets::record_choices(view.project, Kind::Item, is_weapon);
            choices.extend(cast_picker::monster_choices(view));
            choices
        });
        match chosen {
            Some(id) if view.bench.catalog.items.contains_key(&id) => {
                self.monster = None;
                lane.arm(Some(id));
            }
            Some(id) => self.monster = Some(id),
            None => {}
        }
    }

    fn omissions(&self, ui: &mut Ui, view: &View<'_>, conditions: &Probe) {
        let lane = &conditions.lane;
        let cast = [
            attacker_omissions(view.project, &view.bench.rules, &lane.wielder),
            target_omissions(view.project, &lane.target),
        ];
        let mut lists: Vec<_> = Omission::listed(cast.iter().flatten()).into_iter().collect();
        for pin in self.pins.iter().filter(|pin| !pin.is_saved) {
            let list = Omission::listed(&item_omissions(view.project, view.bench, &pin.id));
            lists.extend(list.map(|list| format!("of the {}, {list}", Self::name(view, pin))));
        }
        if !lists.is_empty() {
            ui.label(theme::caption(format!("Not simulated: {}.", lists.join("; "))).color(theme::palette().warning));
        }
    }

    fn pinning(&mut self, ui: &mut Ui, view: &View<'_>) {
        let project = view.project;
        let is_full = (self.pins.len() >= MOST_PINS).then_some("Four are pinned; take one off first");
        let button = ui
            .add_enabled_ui(is_full.is_none(), |ui| {
                widgets::dropdown(ui, "Pin another", "", ("Pin…", theme::palette().text), 80.0)
            })
            .inner;
        if let Some(id) = widgets::pick(&button.on_disabled_hover_text(is_full.unwrap_or_default()), || {
            widgets::record_choices(project, Kind::Item, can_be_pinned)
        }) {
            self.pin(project, Pin { id, is_saved: false });
        }
        let selected = view.selected().filter(|record| can_be_pinned(record)).map(|record| record.id().to_owned());
        let id = selected.clone().unwrap_or_default();
        let nothing_selected = selected.is_none().then_some("Select a weapon or a shield first");
        if widgets::button_with_obstacle(ui, nothing_selected.or(is_full), "Pin the selection").clicked() {
            self.pin(project, Pin { id: id.clone(), is_saved: false });
        }
        let is_new = (!view.saved.catalog.items.contains_key(&id)).then_some("This record has not been saved yet");
        if widgets::button_with_obstacle(ui, nothing_selected.or(is_new), "With its saved self").clicked() {
            self.pin_with_saved_self(&id);
        }
        if widgets::button_with_obstacle(ui, nothing_selected, "With similar ones").clicked() {
            self.pin_with_similar(view);
        }
    }

    fn measure(&mut self, ui: &Ui, view: &View<'_>, conditions: &Probe, has_shields: bool) {
        let pins = &self.pins;
        self.job.keep_up(ui, (view.bench_stamp, pins.clone(), conditions.clone()), || {
            let set_up = |pin: &Pin| {
                let mut probe = conditions.clone();
                let kit = Kit::new(&pin.id);
                if has_shields {
                    probe.lane.target_holds = vec![kit]
                } else {
                    probe.lane.weapon = Some(kit)
                }
                let catalog = Arc::clone(if pin.is_saved { &view.saved.catalog } else { &view.bench.catalog });
                (pin.clone(), Bench { catalog, ..view.bench.clone() }, probe)
            };
            let work: Vec<_> = pins.iter().map(set_up).collect();
            move |report: &dyn Fn(Results) -> bool| {
                report(work.into_iter().map(|(pin, bench, probe)| (pin, Contender::measure(&bench, &probe))).collect());
            }
        });
    }

    fn result(&self, pin: &Pin) -> Option<&Contender> {
        self.job.latest.iter().flatten().find(|(measured, _)| measured == pin).map(|(_, contender)| contender)
    }

    fn name(view: &View<'_>, pin: &Pin) -> String {
        format!("{}{}", view.name_of(Kind::Item, &pin.id), if pin.is_saved { ", saved" } else { "" })
    }

    fn figures(&mut self, ui: &mut Ui, view: &View<'_>, has_shields: bool) {
        const LINE: f32 = 38.0;
        const LABELS: f32 = 138.0;
        let palette = theme::palette();
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), 30.0 + LINE * Metric::ALL.len() as f32), Sense::hover());
        let width = (whole.width() - LABELS) / self.pins.len().max(2) as f32;
        let first = self.result(&self.pins[0]);
        let mut removed = None;
        for (place, pin) in self.pins.iter().enumerate() {
            let head = Rect::from_min_size(
                whole.min + vec2(LABELS + place as f32 * width, 0.0),
                vec2(width - 4.0, theme::CONTROL_HEIGHT),
            );
            let (body, cross) =
                widgets::within(ui, head, |ui| widgets::chip(ui, &Self::name(view, pin), palette.series[place]));
            if cross.clicked() {
                removed = Some(place);
            }
            if body.on_hover_text(Self::name(view, pin)).clicked() {
                view.go_to(Kind::Item, &pin.id);
            }
            for (line, metric) in Metric::ALL.into_iter().enumerate() {
                let cell = Rect::from_min_size(
                    pos2(head.left() + 9.0, whole.top() + 30.0 + line as f32 * LINE),
                    vec2(width - 12.0, LINE),
                );
                let contender = self.result(pin);
                let (remark, color) = match contender
                    .zip(first)
                    .filter(|_| place > 0)
                    .and_then(|(contender, first)| metric.difference(&first.total, &contender.total))
                {
                    Some(difference) if difference.clarity == Clarity::Same => ("the same".into(), palette.muted),
                    Some(difference) if !difference.is_real() => ("within noise".into(), palette.muted),
                    Some(difference) => {
                        let is_better = (difference.change.value < 0.0) == (metric.is_better_low() != has_shields);
                        let arrow = if difference.change.value > 0.0 { "▲" } else { "▼" };
                        (
                            format!("{arrow} {}, real", widgets::short(difference.change.value.abs())),
                            if is_better { palette.good } else { palette.error },
                        )
                    }
                    None => (
                        figures::margin(
                            contender.and_then(|contender| metric.read(&contender.total)).filter(|_| place == 0),
                        ),
                        palette.muted,
                    ),
                };
                let text = contender.map_or("…".into(), |contender| metric.text(&contender.total));
                widgets::line(
                    ui.painter(),
                    cell.left_top() + vec2(0.0, 12.0),
                    Align2::LEFT_CENTER,
                    &text,
                    (theme::semibold(15.0), palette.strong),
                    cell.width(),
                );
                widgets::line(
                    ui.painter(),
                    cell.left_top() + vec2(0.0, 28.0),
                    Align2::LEFT_CENTER,
                    &remark,
                    (theme::small(), color),
                    cell.width(),
                );
                let response = ui.interact(cell, ui.scope_id().with((place, line)), Sense::hover());
                let name = format!("{}, {}: {text} {remark}", Self::name(view, pin), metric.title());
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Cell, true, &name));
                if let Some(why) = contender.and_then(|contender| contender.total.why_no_kill()) {
                    response.clone().on_hover_text(why);
                }
            }
        }
        for (line, metric) in Metric::ALL.into_iter().enumerate() {
            let top = whole.top() + 30.0 + line as f32 * LINE;
            ui.painter().hline(whole.x_range(), top, (1.0, palette.grid));
            widgets::line(
                ui.painter(),
                pos2(whole.left(), top + 12.0),
                Align2::LEFT_CENTER,
                metric.title(),
                (theme::body(), palette.muted),
                LABELS,
            );
        }
        if let Some(place) = removed {
            self.pins.remove(place);
        }
    }

    fn curves(&mut self, ui: &mut Ui, view: &View<'_>, distance_m: f64, floor: f32) {
        if self.pins.iter().filter_map(|pin| self.result(pin)).all(|contender| contender.curve.is_empty()) {
            return;
        }
        ui.horizontal(|ui| {
            let button =
                widgets::dropdown(ui, "Curves to compare", "", (self.metric.title(), theme::palette().text), 152.0);
            figures::metric_menu(&button, &mut self.metric);
            ui.label(theme::caption("by distance"));
        });
        let mut points = self.pins.iter().filter_map(|pin| self.result(pin)).flat_map(|contender| &contender.curve);
        if points.all(|(_, measurement)| self.metric.value(measurement).is_none()) {
            let text = "Too many targets survive at every distance for this to be plotted. Choose another result.";
            return widgets::banner(ui, proofhouse_project::Severity::Note, text, |_| {});
        }
        let series = self.pins.iter().zip(theme::palette().series);
        let mut legend: Vec<_> = series.map(|(pin, color)| (Self::name(view, pin), Swatch::Line(color))).collect();
        legend.push(("Target".into(), Swatch::Dashes(theme::palette().muted)));
        let up = Axis { title: self.metric.title(), unit: self.metric.unit() };
        let height = (floor - ui.cursor().top()).max(160.0);
        Chart { across: Axis::DISTANCE, up, legend, height }.show(ui, identity, |plot| {
            for (pin, color) in self.pins.iter().zip(theme::palette().series) {
                let curve = self.result(pin).into_iter().flat_map(|contender| &contender.curve);
                let points: Vec<_> =
                    curve.filter_map(|(at, measurement)| Some([*at, self.metric.value(measurement)?])).collect();
                plot.line(Line::new(Self::name(view, pin), points).color(color).width(1.8));
            }
            plot.vline(widgets::marker("Target", distance_m));
        });
    }
}
