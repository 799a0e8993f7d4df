//! A project with all that belongs to having it open.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use proofhouse_balance::{Bench, Definitions, DesignCheckInput, DesignCheckResults, ProfileCache};
use proofhouse_project::{Group, Kind, Project, RecordKey, Resolved};

use crate::editor::Editor;
use crate::job::Job;
use crate::list::List;
use crate::navigation::NavigationHistory;
use crate::problems::Problems;
use crate::range::Range;
use crate::session::{Place, Selection, View};
use crate::table::TableView;

pub(crate) struct OpenProject {
    pub project: Project,
    pub selection: Option<Selection>,
    pub judging: Job<u64, DesignCheckResults>,
    profile_cache: Arc<ProfileCache>,
    pub rules_id: String,
    pub bench: Bench,
    pub bench_stamp: u64,
    pub saved: Arc<Definitions>,
    opened: Arc<Definitions>,
    pub navigation: NavigationHistory,
    pub panels: Panels,
}

#[derive(Default)]
pub(crate) struct Panels {
    pub list: List,
    /// While the list is open over the form, what was selected when it opened.
    pub drawer_selection: Option<Option<Selection>>,
    pub editor: Editor,
    pub range: Range,
    pub table: TableView,
    pub problems: Problems,
}

/// What to start on: if possible a firearm of the project's own that is still in use.
fn first_record(project: &Project) -> Option<RecordKey> {
    let usable = project.records().filter(|(key, record)| {
        let is_listed = project.covers(key.document) || !record.is_built_in && record.group() == Group::Guns;
        is_listed && !record.record.is_template && record.kind.is_modelled()
    });
    let rank = |(key, record): &(RecordKey, &Arc<Resolved>)| {
        let gun = (record.group() == Group::Guns).then(|| record.item().gun.as_ref()).flatten();
        let is_firearm = gun.is_some_and(|gun| gun.min_cycle_recoil > 0.0 || record.item().is_manual());
        let is_obsolete = project.documents()[key.document].name.contains("obsolet");
        // Monsters' own guns are records too, but nobody would start from one.
        let is_pseudo = record.kind == Kind::Item && record.item().has_flag("PSEUDO");
        (!project.covers(key.document), is_obsolete, record.group(), is_pseudo, !is_firearm)
    };
    usable.min_by_key(rank).map(|(key, _)| key)
}

impl OpenProject {
    pub fn new(project: Project) -> Self {
        let opened = Arc::new(Definitions::of(&project, project.rules_id()));
        let mut open = Self {
            selection: first_record(&project).map(Selection::Record),
            rules_id: project.rules_id().into(),
            bench: Bench::of(&project),
            bench_stamp: 0,
            saved: Arc::clone(&opened),
            opened,
            panels: Panels { problems: Problems::new(&project), ..Panels::default() },
            project,
            judging: Job::default(),
            profile_cache: Arc::default(),
            navigation: NavigationHistory::default(),
        };
        open.refresh_bench();
        open
    }

    pub fn view(&self) -> View<'_> {
        View {
            project: &self.project,
            selection: self.selection,
            bench: &self.bench,
            bench_stamp: self.bench_stamp,
            saved: &self.saved,
            opened: &self.opened,
            rules_id: &self.rules_id,
            verdicts: self.judging.latest.as_ref().map_or(&[], |check_results| &check_results.verdicts),
            profile_cache: &self.profile_cache,
            navigation: &self.navigation,
            gesture_count: 0,
            has_dialog: false,
            shows_keys: false,
            help_point: Cell::default(),
            actions: RefCell::default(),
        }
    }

    pub fn selected_key(&self) -> Option<RecordKey> {
        if let Some(Selection::Record(key)) = self.selection { Some(key) } else { None }
    }

    /// What the selection goes by when records have changed places.
    pub fn selected_name(&self) -> Option<(Kind, String)> {
        self.project.resolved(self.selected_key()?).map(|record| (record.kind, record.id().into()))
    }

    /// Selects that record again, or failing that another.
    pub fn reselect(&mut self, name: Option<(Kind, String)>) {
        if name.is_none() || name != self.selected_name() {
            let found = name.and_then(|(kind, id)| Some(self.project.find(kind, &id)?.0));
            self.selection = found.or_else(|| first_record(&self.project)).map(Selection::Record);
        }
    }

    pub fn note_saved(&mut self) {
        self.saved = Definitions::of(&self.project, self.project.rules_id()).into();
        self.refresh_bench();
    }

    /// While the selected record does not parse, the range keeps what it had.
    pub fn refresh_bench(&mut self) {
        let entry = self.selected_key().and_then(|key| self.project.entry(key));
        if !entry.is_some_and(|entry| entry.record.is_broken()) {
            self.bench.catalog = Arc::clone(self.project.catalog());
            if self.project.rule_set(&self.rules_id).is_err() {
                self.rules_id = self.project.target().rules_id().into();
            }
            self.bench.rules = self.project.rule_set(&self.rules_id).unwrap_or_default();
            self.bench_stamp += 1;
        }
    }

    pub fn select(&mut self, selection: Option<Selection>, place: Option<Place>) {
        self.selection = selection;
        self.panels.editor.reveal(place);
        if !Arc::ptr_eq(&self.bench.catalog, self.project.catalog()) {
            self.refresh_bench();
        }
    }

    /// Goals and designs are judged as `check` judges them, whatever rule set and seed the range is trying.
    pub(super) fn judge(&mut self, context: &egui::Context) {
        self.judging.keep_up(context, self.bench_stamp, || {
            let check_input = DesignCheckInput::of(&self.project);
            let profile_cache = Arc::clone(&self.profile_cache);
            move |report: &dyn Fn(DesignCheckResults) -> bool| {
                report(check_input.map(|check_input| check_input.run(&profile_cache)).unwrap_or_default());
            }
        });
        for check_results in self.judging.latest.iter() {
            self.project.set_simulated_findings(&check_results.simulated_findings);
        }
    }
}
