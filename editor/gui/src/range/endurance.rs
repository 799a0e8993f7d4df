//! How long a shield or a piece of armour lasts against a crowd.

use egui::{DragValue, Ui};
use egui_plot::Line;
use proofhouse_balance::{Aspect, Endurance, Lifetime, Omission, Siege, attacker_omissions};
use proofhouse_project::{Severity, cast};
use proofhouse_rules::{Item, ShieldMode};

use crate::job::Job;
use crate::session::View;
use crate::shared::cast_picker::{self, Casting};
use crate::shared::figures;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, Axis, Chart, Swatch};

/// The attacker to start with, where the game is a base.
const COMMONEST_MONSTER: &str = "mon_zombie";
const CURVE_POINTS: u32 = 120;

pub struct EnduranceView {
    bearer: String,
    attacker: String,
    attackers: usize,
    pub(crate) job: Job<(u64, Siege), Result<Endurance, String>>,
}

impl Default for EnduranceView {
    fn default() -> Self {
        Self { bearer: cast::WIELDER.into(), attacker: COMMONEST_MONSTER.into(), attackers: 3, job: Job::default() }
    }
}

impl EnduranceView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        (item, mode): (&Item, &mut Option<ShieldMode>),
        trust: Trust<'_>,
        floor: f32,
    ) {
        let siege = self.choose_siege(ui, view, item, mode);
        self.job.keep_up(ui, (view.bench_stamp, siege.clone()), || {
            let bench = view.bench.clone();
            let siege = siege.clone();
            move |report: &dyn Fn(Result<Endurance, String>) -> bool| {
                report(siege.measure(&bench).map_err(|cause| cause.to_string()));
            }
        });
        let endurance = match &self.job.latest {
            None => return widgets::empty(ui, "Measuring…", |_| {}),
            Some(Err(cause)) => return widgets::banner(ui, Severity::Warning, cause, |_| {}),
            Some(Ok(endurance)) => endurance,
        };
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        let palette = theme::palette();
        let lifetimes = [
            ("It lasts", &endurance.item, palette.stopped),
            ("The bearer stands, with it", &endurance.bearer_with_item, palette.accent),
            ("The bearer stands, without it", &endurance.bearer_without_item, palette.penalised),
        ];
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, lifetimes.len(), 0.0);
            for (title, lifetime, color) in lifetimes {
                let spread = match lifetime.seconds_at(0.1) {
                    Some(_) => format!("Mostly {} to {}", duration(lifetime, 0.1), duration(lifetime, 0.9)),
                    None => "in at least 9 fights of 10".into(),
                };
                let response = figures::headline(ui, width, title, (&duration(lifetime, 0.5), ""), &[(spread, color)]);
                figures::explain(&response, |ui| trust.explain(ui, Aspect::Wear, Aspect::Wear.evidence(trust.rules)));
            }
        });
        let weapon = match view.bench.catalog.characters.get(&siege.attacker) {
            Some(attacker) if attacker.natural_attack.is_some() => "",
            Some(attacker) if attacker.is_monster => " This monster has no plain attack.",
            _ => " Each attacker has a club.",
        };
        let too_weak =
            if endurance.item.seconds_at(0.5).is_none() { " These attacks hardly wear the item." } else { "" };
        ui.label(theme::caption(format!(
            "Medians of {} fights in which the bearer only defends; “mostly” is 8 in 10 of them.{weapon} For the \
             first figure the bearer cannot fall.{too_weak}",
            Siege::TRIALS
        )));
        if let Some(list) = Omission::listed(
            attacker_omissions(view.project, trust.rules, &siege.attacker).iter().chain(&trust.omissions),
        ) {
            ui.label(theme::caption(format!("Not simulated: {list}.")).color(palette.warning));
        }
        // A line that hardly falls within the limit would squeeze the others flat.
        let ends = lifetimes.iter().filter_map(|(_, lifetime, _)| {
            lifetime.seconds_at(0.5).map(|_| lifetime.seconds_at(0.99).unwrap_or(Siege::MOST_SECONDS))
        });
        let last_second = ends.max().unwrap_or(Siege::MOST_SECONDS);
        let step_seconds = last_second.div_ceil(CURVE_POINTS).max(1) as usize;
        let names = ["The item is not destroyed", "The bearer stands, with it", "Without it"];
        let legend = names.iter().zip(lifetimes).map(|(name, (.., color))| ((*name).into(), Swatch::Line(color)));
        let chart = Chart {
            across: Axis { title: "Time", unit: "s" },
            up: Axis { title: "Share of fights", unit: "%" },
            legend: legend.collect(),
            height: (floor - ui.cursor().top()).max(160.0),
        };
        chart.show(ui, std::convert::identity, |plot| {
            for (title, lifetime, color) in lifetimes {
                let point = |second: u32| [f64::from(second), 100.0 * lifetime.share_lasting(second)];
                let points: Vec<_> = (0..=last_second).step_by(step_seconds).map(point).collect();
                plot.line(Line::new(title, points).color(color).width(1.8));
            }
        });
    }

    fn choose_siege(&mut self, ui: &mut Ui, view: &View<'_>, item: &Item, mode: &mut Option<ShieldMode>) -> Siege {
        cast_picker::keep_valid(view, &mut self.bearer, cast::WIELDER);
        cast_picker::keep_valid(view, &mut self.attacker, cast::WIELDER);
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, 2, 64.0);
            cast_picker::show(ui, view, ("Bearer", Casting::Characters), &mut self.bearer, width);
            let count = DragValue::new(&mut self.attackers).range(1..=Siege::MOST_ATTACKERS).speed(0.05).suffix(" ×");
            let count = ui.add(count.min_size(egui::vec2(56.0, theme::CONTROL_HEIGHT))).accessible_name("Attackers");
            count.on_hover_text("The first three stand in front, and the others to the sides and behind.");
            cast_picker::show(ui, view, ("Attacker", Casting::WithMonsters), &mut self.attacker, width);
        });
        let possible = ShieldMode::ALL.iter().filter(|mode| item.shield.is_some() && mode.check(item).is_ok());
        let names: Vec<_> = possible.map(|mode| (*mode, widgets::capitalised(mode.name()))).collect();
        let modes: Vec<_> = names.iter().map(|(mode, name)| (*mode, name.as_str())).collect();
        let chosen =
            modes.iter().find(|(possible, _)| Some(*possible) == *mode).or(modes.first()).map(|(mode, _)| *mode);
        if modes.len() > 1 {
            *mode = ui.horizontal(|ui| widgets::segments(ui, chosen.as_ref(), &modes)).inner.or(*mode);
        }
        Siege {
            item_id: item.id.clone(),
            shield_mode: chosen,
            bearer: self.bearer.clone(),
            attacker: self.attacker.clone(),
            attackers: self.attackers,
        }
    }
}

/// The time by which it has ended in a share of the fights.
fn duration(lifetime: &Lifetime, share: f64) -> String {
    match lifetime.seconds_at(share) {
        None => format!("over {} min", Siege::MOST_SECONDS / 60),
        Some(seconds @ ..600) => format!("{seconds} s"),
        Some(seconds) => format!("{:.0} min", f64::from(seconds) / 60.0),
    }
}
