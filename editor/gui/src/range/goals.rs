//! The Goals view: which goals are met, a result swept over a field, and solving for a goal.

use egui::{DragValue, Ui};
use egui_plot::{HLine, Line, LineStyle, Points};
use proofhouse_balance::{
    Bench, Goal, Measurement, Metric, Probe, ShotMode, Situation, Solution, SweepCandidates, Tuning, VariedField,
};
use proofhouse_project::{Column, Edit, Kind, RecordKey, Resolved, Severity, cast, json_number};
use proofhouse_rules::{Gear, Kit};

use super::goal_list::GoalList;
use crate::job::Job;
use crate::session::{Action, View};
use crate::shared::buttons::offer_template;
use crate::shared::{fields, figures};
use crate::theme;
use crate::widgets::{self, Axis, Chart, Choice, Swatch};

/// The bench's stamp, the probe, and the id and column of what is varied.
type SweepKey = (u64, Probe, String, String);

#[derive(Default)]
pub struct GoalsView {
    /// The id of the goal being worked on. With none, the sweep is of the weapon on the range.
    pub goal: Option<String>,
    pub(crate) list: GoalList,
    metric: Metric,
    /// What the designer chose to vary, with the id of the weapon that it was chosen for.
    chosen: Option<(String, VariedField)>,
    /// Finds a field that moves the result, for as long as none is chosen.
    pub(crate) usual: Job<(Probe, Metric), VariedField>,
    /// With the field that it is of.
    span: Option<(VariedField, [f64; 2])>,
    asked: Option<SweepKey>,
    pub(crate) sweep: Job<(SweepKey, Option<[f64; 2]>), Sweep>,
    pub(crate) solving: Job<SweepKey, Solution>,
}

#[derive(Clone)]
pub struct Sweep {
    current: (f64, Measurement),
    span: [f64; 2],
    points: Vec<(f64, Measurement)>,
}

/// What is swept, and under what conditions.
struct SweepInput<'a> {
    view: &'a View<'a>,
    goal: Option<&'a Goal>,
    bench: Bench,
    probe: Probe,
    key: RecordKey,
    record: &'a Resolved,
    column: Column,
}

impl SweepInput<'_> {
    fn sweep_key(&self) -> SweepKey {
        (self.view.bench_stamp, self.probe.clone(), self.record.id().into(), self.column.key.clone())
    }

    fn tuning(&self) -> Option<Tuning> {
        Tuning::new(self.view.project, &self.bench, &self.probe, self.key, &self.column)
    }

    fn amount(&self, value: f64) -> String {
        widgets::amount(value, &self.column.unit)
    }

    fn varied(&self) -> VariedField {
        VariedField { item_id: self.record.id().into(), column_key: self.column.key.clone() }
    }
}

impl GoalsView {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, on_range: Probe, floor: f32) {
        self.list.show(ui, view, &mut self.goal);
        let goal = view.verdicts.iter().map(|(goal, _)| goal).find(|goal| Some(&goal.id) == self.goal.as_ref());
        let (probe, bench) = goal.map_or((on_range, view.bench.clone()), |goal| {
            (goal.probe(), goal.bench(view.project).unwrap_or_else(|| view.bench.clone()))
        });
        self.metric = goal.map_or(self.metric, |goal| goal.measure);
        ui.add_space(4.0);
        self.chosen.take_if(|(weapon_id, _)| weapon_id != probe.weapon_id());
        if self.chosen.is_none() && self.is_looking_for_field(ui, view, &bench, &probe) {
            return widgets::empty(ui, "Looking for a field that moves the result…", |_| {});
        }
        let Some((key, record, column)) = self.choices(ui, view, &bench, &probe, goal.is_some()) else {
            return offer_template(ui, view, "There is no weapon to tune yet.", Some(proofhouse_project::Group::Guns));
        };
        let rules_id = goal.map_or(view.rules_id, |goal| goal.rules_id(view.project));
        ui.add(
            egui::Label::new(theme::caption(conditions_in_words(view, &bench, &probe, rules_id, goal.is_some())))
                .truncate(),
        );
        let input = SweepInput { view, goal, bench, probe, key, record, column };
        self.span.take_if(|(varied, _)| *varied != input.varied());
        let span = self.span.as_ref().map(|(_, span)| *span);
        self.sweep.keep_up(ui, (input.sweep_key(), span), || {
            let tuning = input.tuning();
            move |report: &dyn Fn(Sweep) -> bool| {
                let Some(mut tuning) = tuning else { return };
                let current = (tuning.current, tuning.measure(tuning.current));
                let span = span.unwrap_or(tuning.span().into_inner().into());
                tuning.sweep(&(span[0]..=span[1]), |points| {
                    report(Sweep { current: current.clone(), span, points: points.into() })
                });
            }
        });
        ui.horizontal(|ui| self.actions(ui, &input));
        self.solution(ui, &input);
        widgets::fade_if_outdated(ui, self.sweep.is_outdated());
        self.plot(ui, &input, floor);
    }

    fn is_looking_for_field(&mut self, ui: &Ui, view: &View<'_>, bench: &Bench, probe: &Probe) -> bool {
        self.usual.keep_up(ui, (probe.clone(), self.metric), || {
            let candidates = SweepCandidates::of(view.project, bench, probe, self.metric);
            move |report: &dyn Fn(VariedField) -> bool| {
                candidates.choose().map(report);
            }
        });
        self.usual.is_running()
    }

    /// The pickers for the result, the record and the field. Returns the last two.
    fn choices<'a>(
        &mut self,
        ui: &mut Ui,
        view: &'a View<'_>,
        bench: &Bench,
        probe: &Probe,
        has_goal: bool,
    ) -> Option<(RecordKey, &'a Resolved, Column)> {
        let lane = &probe.lane;
        let palette = theme::palette();
        let gear = Gear::from_kit(&bench.catalog, &bench.rules, lane.weapon.as_ref()?).ok()?;
        let parts = std::iter::once(gear.item()).chain(gear.round()).chain(gear.mods()).map(|item| &item.id);
        let ids: Vec<_> = parts.chain(lane.target_gear().map(|kit| &kit.item)).collect();
        let wanted = self.chosen.as_ref().map(|(_, field)| field).or(self.usual.latest.as_ref());
        let mut varied = wanted.cloned().unwrap_or_default();
        let (key, record) =
            view.project.find(Kind::Item, ids.iter().find(|id| ***id == varied.item_id).or(ids.first())?)?;
        let mut columns = Column::all(record.schema()?);
        columns.retain(|column| {
            let field = column.field();
            column.is_numeric() && field.is_simulated_under(&bench.rules) && fields::is_offered(record, field)
        });
        let is_damage = |column: &&Column| column.field().is_damage || column.key == "material_thickness";
        let chosen = columns.iter().find(|column| column.key == varied.column_key);
        let column = chosen.or(columns.iter().find(is_damage)).or(columns.first())?;
        let mut is_picked = false;
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, 3, 0.0);
            let result = ui
                .add_enabled_ui(!has_goal, |ui| {
                    widgets::dropdown(ui, "Result to plot", "Plot", (self.metric.title(), palette.strong), width)
                })
                .inner;
            figures::metric_menu(&result.on_disabled_hover_text("The goal says which result"), &mut self.metric);
            let field = widgets::dropdown(
                ui,
                "Field to vary",
                "against",
                (&proofhouse_balance::TableColumn::Field(column.clone().into()).title(), palette.strong),
                width,
            );
            let listed = |column: &Column| Choice::new(&column.key, format!("{}: {}", column.section, column.title));
            if let Some(key) = widgets::pick(&field, || columns.iter().map(listed).collect()) {
                varied = VariedField { item_id: record.id().into(), column_key: key };
                is_picked = true;
            }
            let whose = widgets::dropdown(ui, "Record to vary", "of", (record.name(), palette.strong), width);
            let listed = |id: &&String| Choice::new(*id, view.name_of(Kind::Item, id));
            if let Some(id) = widgets::pick(&whose, || ids.iter().map(listed).collect()) {
                varied = VariedField { item_id: id, column_key: String::new() };
                is_picked = true;
            }
        });
        if is_picked {
            self.chosen = Some((probe.weapon_id().into(), varied));
        }
        Some((key, record, column.clone()))
    }

    fn actions(&mut self, ui: &mut Ui, input: &SweepInput<'_>) {
        let view = input.view;
        let sweep = self.sweep.latest.as_ref().filter(|_| !self.sweep.is_outdated());
        let now = sweep.map(|sweep| &sweep.current.1);
        if input.goal.is_some() {
            if widgets::primary(ui, &format!("Solve for {}", input.column.title.to_lowercase())).clicked() {
                self.asked = Some(input.sweep_key());
                self.solving = Job::default();
            }
        } else {
            let result = now.and_then(|now| self.metric.value(now));
            let lane = &input.probe.lane;
            let is_plain = |kit: &Kit| {
                let mut plain = Kit::new(&kit.item);
                plain.round.clone_from(&kit.round);
                *kit == plain
            };
            let mut loose_gear = lane.target_gear().chain(&lane.also_holds).chain(&lane.second_set);
            let has_extras = loose_gear.next().is_some() || !lane.weapon.iter().all(is_plain);
            let obstacle = has_extras.then_some(
                "A goal is of one weapon as new, with no added mods, affixes or loose gear. Take them off in the Lane \
                 or Melee view.",
            );
            if widgets::button_with_obstacle(
                ui,
                obstacle.or(result.is_none().then_some("There is no result yet")),
                "Make this a goal",
            )
            .clicked()
            {
                let is_usual_target = lane.target == cast::TARGET;
                let against = if is_usual_target {
                    String::new()
                } else {
                    format!(" against {}", view.name_of(Kind::Character, &lane.target))
                };
                let name = format!(
                    "{}: {}{against}",
                    widgets::capitalised(view.name_of(Kind::Item, input.probe.weapon_id())),
                    self.metric.title().to_lowercase()
                );
                let mut goal = Goal::around(&input.probe, self.metric, result);
                // It is to be judged under the rules that gave its bounds.
                if goal.rules_id(view.project) != view.rules_id {
                    goal.rules = Some(view.rules_id.into());
                }
                view.edit(Edit::Add { file: "goals", record: goal.to_record(&name) });
            }
        }
        let Some(sweep) = &self.sweep.latest else { return };
        if !self.sweep.is_outdated() {
            let now = format!("Now {} at {}", self.metric.text(&sweep.current.1), input.amount(sweep.current.0));
            ui.label(theme::muted(now));
        }
        widgets::right(ui, |ui| {
            let mut span = self.span.as_ref().map_or(sweep.span, |(_, span)| *span);
            let (least, most) = input.column.bounds();
            for (end, name) in [(1, "to"), (0, "From")] {
                let range = if end == 0 { least..=span[1].max(least) } else { span[0].min(most)..=most };
                let drag = DragValue::new(&mut span[end])
                    .range(range)
                    .speed((sweep.span[1] - sweep.span[0]) / 200.0)
                    .max_decimals(2)
                    .min_decimals(0);
                if ui.add(drag).accessible_name(format!("Sweep {}", name.to_lowercase())).changed() {
                    self.span = Some((input.varied(), span));
                }
                ui.label(theme::caption(name));
            }
        });
    }

    fn solution(&mut self, ui: &mut Ui, input: &SweepInput<'_>) {
        let Some(goal) = input.goal.filter(|_| self.asked == Some(input.sweep_key())) else { return };
        self.solving.keep_up(ui, input.sweep_key(), || {
            let tuning = input.tuning();
            let goal = goal.clone();
            move |report: &dyn Fn(Solution) -> bool| {
                if let Some(mut tuning) = tuning {
                    report(tuning.solve(&goal));
                }
            }
        });
        let title = &input.column.title;
        let gives = |value: f64, measurement: &Measurement| {
            format!("{}, which gives {}", input.amount(value), goal.verdict(measurement).result)
        };
        match &self.solving.latest {
            None => {
                ui.label(theme::muted("Solving…"));
            }
            Some(Solution::Found(value, _))
                if self.sweep.latest.as_ref().is_some_and(|sweep| sweep.current.0 == *value) =>
            {
                widgets::banner(ui, Severity::Note, "The goal is met as it is.", |_| {})
            }
            Some(Solution::Found(value, measurement)) => widgets::banner(
                ui,
                Severity::Note,
                &format!(
                    "The least change that meets the goal: {} {}.",
                    title.to_lowercase(),
                    gives(*value, measurement)
                ),
                |ui| {
                    if ui.button("Use this value").clicked() {
                        let edit = input.column.assigning(input.key, input.record, input.column.of_number(*value));
                        let notice = format!(
                            "Set the {} of {} to {}",
                            title.to_lowercase(),
                            input.record.name(),
                            input.amount(*value)
                        );
                        input.view.ask(Action::EditAndTell(vec![edit], notice));
                    }
                },
            ),
            Some(Solution::None(span, nearest)) => {
                let nearest = nearest
                    .iter()
                    .map(|(value, measurement)| format!(" The nearest is {}.", gives(*value, measurement)));
                let start = json_number(*span.start());
                let end = input.amount(*span.end());
                let text = format!(
                    "No {} from {start} to {end} meets the goal.{} Try another field.",
                    title.to_lowercase(),
                    nearest.collect::<String>()
                );
                widgets::banner(ui, Severity::Warning, &text, |_| {})
            }
        }
    }

    fn plot(&self, ui: &mut Ui, input: &SweepInput<'_>, floor: f32) {
        let Some(sweep) = &self.sweep.latest else { return };
        let palette = theme::palette();
        let metric = self.metric;
        let point = |(value, measurement): &(f64, Measurement)| Some([*value, metric.value(measurement)?]);
        let is_flat = sweep.points.windows(2).all(|pair| metric.value(&pair[0].1) == metric.value(&pair[1].1));
        if is_flat && !self.sweep.is_running() {
            let text = format!("{} does not move this result here. Choose another field.", input.column.title);
            widgets::banner(ui, Severity::Note, &text, |_| {});
        }
        let mut legend =
            vec![(metric.title().into(), Swatch::Line(palette.accent)), ("Now".into(), Swatch::Dot(palette.strong))];
        legend.extend(input.goal.map(|_| ("Goal".into(), Swatch::Dashes(palette.good))));
        let across = format!("{} of the {}", input.column.title, input.record.name());
        let chart = Chart {
            across: Axis { title: &across, unit: &input.column.unit },
            up: Axis { title: metric.title(), unit: metric.unit() },
            legend,
            height: (floor - ui.cursor().top()).max(170.0),
        };
        chart.show(
            ui,
            |plot| plot.include_x(sweep.span[0]).include_x(sweep.span[1]),
            |plot| {
                for bound in input.goal.iter().flat_map(|goal| [goal.least, goal.most]).flatten() {
                    plot.hline(HLine::new("Goal", bound).color(palette.good).style(LineStyle::dashed_loose()));
                }
                // Where there is no result, as when the weapon cannot be lifted, the line has a gap.
                for run in sweep.points.split(|sample| point(sample).is_none()) {
                    plot.line(
                        Line::new(metric.title(), run.iter().filter_map(point).collect::<Vec<_>>())
                            .color(palette.accent)
                            .width(1.8),
                    );
                }
                plot.vline(widgets::marker("Now", sweep.current.0));
                plot.points(
                    Points::new("Now", point(&sweep.current).into_iter().collect::<Vec<_>>())
                        .color(palette.strong)
                        .radius(3.5),
                );
            },
        );
    }
}

fn conditions_in_words(view: &View<'_>, bench: &Bench, probe: &Probe, rules_id: &str, has_goal: bool) -> String {
    let lane = &probe.lane;
    let [wielder, target] = [&lane.wielder, &lane.target].map(|id| view.name_of(Kind::Character, id));
    let (distance, source) = if probe.shoots(bench) {
        (format!(" at {} m", lane.distance_m), "Lane")
    } else {
        (String::new(), "Melee view")
    };
    let origin = if has_goal { String::new() } else { format!(", as set in the {source}") };
    let mode = match probe.mode {
        ShotMode::Single => "",
        ShotMode::Secondary => ", with the secondary",
        _ => ", in bursts",
    };
    let target = match lane.situation {
        Situation::Still => target.into(),
        situation => format!("{target}, who {},", situation.title().to_lowercase()),
    };
    format!("{wielder} against {target}{distance}{mode}{origin}, under {}", view.name_of(Kind::RuleSet, rules_id))
}
