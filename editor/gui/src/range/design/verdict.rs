//! A weapon's measured profile beside its nearest rival's, with the verdict on it.

use egui::Ui;
use proofhouse_balance::{Bench, Judgement, Jury, Novelty, Profile, Reading, Roster, Subject};
use proofhouse_project::{Group, Kind, Severity};
use proofhouse_rules::{Kit, Trial};

use super::{axis_row, fight_behind};
use crate::field::StagedFight;
use crate::job::Job;
use crate::range::practice::Practice;
use crate::range::setup;
use crate::session::{Action, View};
use crate::shared::buttons::offer_template;
use crate::{theme, widgets};

#[derive(Default)]
pub struct VerdictPage {
    /// What is judged in place of the Lane's gun: a melee weapon, a shield or a loadout.
    pub other_subject: Option<Subject>,
    subject: Option<Subject>,
    /// The report has the subject that it is of.
    pub(crate) job: Job<(u64, Subject), (Subject, Option<Judgement>)>,
    /// How many drops have been rolled.
    drops: u64,
}

/// A reading to watch the fight of, with the name of what it is of.
type Watched<'a> = (&'a Reading, &'a str);

impl VerdictPage {
    pub(super) fn subject_picker(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice) {
        self.other_subject.take_if(|subject| view.project.find(subject.record().0, subject.record().1).is_none());
        lane.drop_what_is_unfit(view);
        self.subject = self.other_subject.clone().or_else(|| lane.lane.weapon.clone().map(Subject::Item));
        let is_lanes_gun = self.other_subject.is_none();
        let width = widgets::equal_width(ui, if is_lanes_gun { 2 } else { 1 }, 92.0);
        let name = self.subject.as_ref().map(Subject::record).map_or("None", |(kind, id)| view.name_of(kind, id));
        let button = widgets::dropdown(ui, "Weapon to judge", "", (name, theme::palette().strong), width);
        let choices = || {
            let mut choices = widgets::record_choices(view.project, Kind::Item, |item| {
                !item.is_built_in && matches!(item.group(), Group::Guns | Group::Melee | Group::Shields)
            });
            choices.extend(widgets::record_choices(view.project, Kind::Loadout, |_| true));
            choices
        };
        if let Some(id) = widgets::pick(&button, choices) {
            view.go_to(if view.project.find(Kind::Item, &id).is_some() { Kind::Item } else { Kind::Loadout }, &id);
        }
        if is_lanes_gun {
            setup::affixes(ui, view, lane, width);
        }
        self.drop_button(ui, view, lane);
    }

    fn drop_button(&mut self, ui: &mut Ui, view: &View<'_>, lane: &mut Practice) {
        let drop = view.bench.catalog.roll_drop(Trial::new(view.bench.seed, self.drops));
        let obstacle = drop.is_none().then_some("Only weapons with a design drop, and there is none");
        let button = widgets::button_with_obstacle(ui, obstacle, "Roll a drop")
            .on_hover_text("A weapon that is not named, with random affixes. The seed decides which.");
        let Some(kit) = drop.filter(|_| button.clicked()) else { return };
        self.drops += 1;
        view.go_to(Kind::Item, &kit.item);
        let affixes: Vec<_> = kit.affixes.iter().map(|id| view.name_of(Kind::Affix, id)).collect();
        let affixes = if affixes.is_empty() { "no affix".into() } else { affixes.join(", ") };
        view.ask(Action::Tell(
            Severity::Note,
            format!("Drop {} of seed {}, with {affixes}.", self.drops, view.bench.seed),
        ));
        if view.bench.catalog.items.get(&kit.item).is_some_and(|item| item.gun.is_some()) {
            self.other_subject = None;
            lane.arm(Some(kit.item.clone()));
            lane.lane.weapon = Some(kit);
        } else {
            self.other_subject = Some(Subject::Item(kit));
        }
    }

    /// Judges a newly selected melee weapon or shield, with any affixes that it was just given.
    pub fn choose_item(&mut self, id: &str) {
        if self.other_subject.as_ref().is_none_or(|subject| subject.record() != (Kind::Item, id)) {
            self.other_subject = Some(Subject::Item(Kit::new(id)));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, floor: f32) -> Option<StagedFight> {
        let Some(subject) = self.subject.clone() else {
            offer_template(ui, view, "There is no weapon to judge yet.", Some(Group::Guns));
            return None;
        };
        self.job.keep_up(ui, (view.bench_stamp, subject.clone()), || {
            let bench = Bench::of(view.project);
            let roster = Roster::of(view.project);
            let profile_cache = view.profile_cache.clone();
            let subject = subject.clone();
            move |report: &dyn Fn((Subject, Option<Judgement>)) -> bool| {
                let judgement = Jury::new(&bench, roster, &profile_cache).judgement(&subject);
                report((subject, judgement));
            }
        });
        let judgement = match self.job.latest.as_ref().filter(|(judged, _)| *judged == subject) {
            Some((_, Some(judgement))) => judgement,
            unjudged => {
                widgets::empty(
                    ui,
                    if unjudged.is_some() { "This cannot be tried." } else { "Running the encounters…" },
                    |_| {},
                );
                return None;
            }
        };
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        let from_banners = banners(ui, judgement);
        legend(ui, view, judgement, self.job.is_running());
        let from_rows = rows(ui, judgement, floor);
        let (reading, name) = from_banners.or(from_rows)?;
        fight_behind(&Bench::of(view.project), &reading.build, reading.axis, name)
    }
}

fn fight_links<'a>(ui: &mut Ui, sides: [Option<Watched<'a>>; 2]) -> Option<Watched<'a>> {
    let links = ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        let with_fights = sides.into_iter().flatten().filter(|(reading, _)| reading.axis.shown_by().is_some());
        with_fights.filter(|(_, name)| widgets::link(ui, &format!("Watch the {name}")).clicked()).last()
    });
    links.inner
}

fn banners<'a>(ui: &mut Ui, judgement: &'a Judgement) -> Option<Watched<'a>> {
    let mut watched = None;
    let name = judgement.profile.name.as_str();
    if let Some((dominance, verdict)) = judgement.dominance.as_ref().zip(judgement.dominance_verdict()) {
        widgets::banner(ui, Severity::Warning, &verdict, |ui| {
            watched = fight_links(
                ui,
                [Some((&dominance.reading, name)), Some((&dominance.median, &dominance.median_weapon.1))],
            );
        });
        // What beats everything has edges over everything, which is no praise.
        if dominance.is_clear {
            return watched;
        }
    }
    let severity = if judgement.novelty >= Novelty::TooClose { Severity::Warning } else { Severity::Note };
    let deciding = |profile: &'a Profile| Some((profile.reading(judgement.deciding_axis?)?, profile.name.as_str()));
    widgets::banner(ui, severity, &judgement.verdict(), |ui| {
        watched =
            watched.or(fight_links(ui, [deciding(&judgement.profile), judgement.rival.as_ref().and_then(deciding)]));
    });
    watched
}

fn legend(ui: &mut Ui, view: &View<'_>, judgement: &Judgement, is_stale: bool) {
    let palette = theme::palette();
    ui.horizontal(|ui| {
        ui.label(theme::heading(widgets::capitalised(&judgement.profile.name), 12.0).color(palette.accent));
        if let Some(rival) = &judgement.rival {
            ui.label(theme::heading(widgets::capitalised(&rival.name), 12.0).color(palette.series[1]));
            if rival.id != judgement.profile.id
                && widgets::icon_button(ui, widgets::Icon::JUMP, &format!("Go to {}", rival.name)).clicked()
            {
                view.go_to(rival.kind, &rival.id);
            }
        }
        let hint = if is_stale { "Measuring the edit…" } else { "Click a row to watch its fight." };
        widgets::right(ui, |ui| ui.add(egui::Label::new(theme::caption(hint)).truncate()));
    });
}

fn rows<'a>(ui: &mut Ui, judgement: &'a Judgement, floor: f32) -> Option<Watched<'a>> {
    let readings = &judgement.profile.readings;
    let height = ((floor - ui.cursor().top() - 34.0) / readings.len() as f32).clamp(24.0, 44.0);
    let clicked = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_clicked = |reading: &&Reading| {
            let rivals = judgement.rival.as_ref().and_then(|rival| rival.reading(reading.axis));
            axis_row::show(ui, reading, rivals, judgement.edges.contains(&reading.axis), height)
        };
        readings.iter().filter(is_clicked).last()
    });
    ui.label(theme::caption(format!(
        "The default wielder, on {} trials each, with 95% intervals. Encounters count enemies put down. A tick marks a clear \
         edge of a quarter or more, beyond any lead in overall strength.",
        judgement.trials
    )));
    Some((clicked.inner?, &judgement.profile.name))
}
