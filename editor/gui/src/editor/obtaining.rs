//! How a player comes by an item: where it spawns, how it is made, and what uses it.

use egui::{ScrollArea, Ui};
use proofhouse_project::{Edit, Kind, LikeSpawn, Project, RecordKey, Resolved, SpawnPlace, Template, Use};
use proofhouse_rules::{Gear, Kit};
use serde_json::json;

use super::family::section;
use super::group_tree::chance_text;
use crate::session::{Action, Selection, View};
use crate::shared::records;
use crate::theme;
use crate::widgets::{self, Choice, Icon, counted};

/// Each is read from its file, and those further down are hardly alike.
const MOST_MODELS: usize = 60;

#[derive(Default)]
pub(super) struct Obtaining {
    /// The project's revision and the item's serial, for which the rest holds.
    stamp: Option<(u64, u64)>,
    places: Vec<SpawnPlace>,
    uses: Vec<Use>,
}

fn is_of_kind(project: &Project, usage: &Use, kinds: &[Kind]) -> bool {
    project.resolved(usage.by).is_some_and(|user| kinds.contains(&user.kind))
}

impl Obtaining {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, key: RecordKey, item: &Resolved) {
        let project = view.project;
        let stamp = (project.revision(), item.serial);
        if self.stamp.replace(stamp) != Some(stamp) {
            self.places = project.spawn_places(Kind::Item, item.id());
            self.uses = project.uses_of(item);
        }
        let Self { places, uses, .. } = self;
        let uses = uses.iter().filter(|usage| usage.by != key && !is_of_kind(project, usage, &[Kind::ItemGroup]));
        let (recipes, others): (Vec<_>, Vec<_>) =
            uses.filter(|usage| !usage.is_inheritance()).partition(|usage| usage.pointer == "/result");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            theme::panel(theme::palette().panel, 12, 6).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                section(ui, view, "Made or taken apart by", &recipes, "No recipe makes it.");
                ui.horizontal_wrapped(|ui| recipe_links(ui, view, item));
                ui.add_space(8.0);
                if widgets::fold(ui, "Spawns in", true, false) {
                    spawning_links(ui, view, item);
                    spawn_rows(ui, view, places);
                }
                section(ui, view, "Used by", &others, "No other record uses it.");
            });
            widgets::keep_focus_in_view(ui);
        });
    }
}

fn recipe_links(ui: &mut Ui, view: &View<'_>, item: &Resolved) {
    let Some(template) = Template::named("Recipe").map(|template| template.with_id(item.id())) else { return };
    let project = view.project;
    if widgets::link(ui, "Add a recipe").clicked() {
        let notice = "Added a recipe. Its components, tools and time are only a start, so set them".into();
        view.ask(Action::EditAndTell(vec![Edit::Create(template.clone())], notice));
    }
    let has_recipe = |other: &&Resolved| template.like_recipe_of(project, other.id()).is_some();
    let choice = |other: &Resolved| Choice::new(other.id(), other.name());
    let similar =
        || records::similar(project, item).into_iter().filter(has_recipe).take(MOST_MODELS).map(choice).collect();
    let model_id = widgets::pick(&widgets::link(ui, "Copy a similar item's recipe…"), similar);
    if let Some(copy) = model_id.and_then(|id| template.like_recipe_of(project, &id)) {
        view.edit(Edit::Create(copy));
    }
}

fn spawn_rows(ui: &mut Ui, view: &View<'_>, places: &[SpawnPlace]) {
    if places.is_empty() {
        ui.label(theme::muted("No group holds it, so players will not find it."));
    }
    for place in places {
        let row = widgets::list_row(ui, Icon::LINES, &place.group, &chance_text(place.chance), false);
        if row.on_hover_text("The chance that one roll of this group gives it").clicked() {
            view.ask(Action::Select(Selection::Record(place.record), None));
        }
    }
}

fn spawning_links(ui: &mut Ui, view: &View<'_>, item: &Resolved) {
    let project = view.project;
    // A gun that is found with no magazine is of little use, so it comes with one that is loaded to some degree.
    let gear = Gear::from_kit(&view.bench.catalog, &view.bench.rules, &Kit::new(item.id())).ok();
    let capacity = gear.filter(|gear| gear.round().is_some()).map_or(0, |gear| gear.capacity());
    let joining = |LikeSpawn { group, prob, is_loaded }| {
        let mut entry = json!({ "item": item.id(), "prob": prob });
        if is_loaded && capacity > 0 {
            entry["charges"] = json!([0, capacity]);
        }
        Edit::AddToGroup { group, entry }
    };
    let loading = if capacity > 0 { ". It is found part loaded" } else { "" };
    ui.horizontal_wrapped(|ui| {
        let groups = || widgets::record_choices(project, Kind::ItemGroup, |_| true);
        if let Some(group) = widgets::pick(&widgets::link(ui, "Add to a group…"), groups) {
            let prob = project.spawn_list(&group).typical_prob();
            let notice = format!("Added it to {group}, as likely as a typical entry{loading}");
            view.ask(Action::EditAndTell(vec![joining(LikeSpawn { group, prob, is_loaded: true })], notice));
        }
        let link = widgets::link(ui, "Spawn wherever a similar item does…");
        let similar =
            || records::similar(project, item).into_iter().map(|other| Choice::new(other.id(), other.name())).collect();
        let Some(model_id) = widgets::pick(&link, similar) else {
            return;
        };
        let edits: Vec<_> = project.spawns_like(item.id(), &model_id).into_iter().map(joining).collect();
        let model = view.name_of(Kind::Item, &model_id);
        view.ask(match edits.len() {
            0 => Action::Tell(proofhouse_project::Severity::Warning, format!("No further group spawns the {model}.")),
            count => Action::EditAndTell(
                edits,
                format!(
                    "Added it to {}, as likely as the {model}. It comes with no box or spares",
                    counted(count, "group")
                ),
            ),
        });
    });
}
