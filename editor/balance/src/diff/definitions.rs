//! One side of a comparison.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use proofhouse_project::{Finding, Kind, Lint, Project, Resolved, Severity};
use proofhouse_rules::{Catalog, Gear, Kit, RuleSet};

use crate::{Bench, DesignCheckInput, Goal};

/// A project's definitions at one time, free to go to another thread.
#[derive(Debug, Default)]
pub struct Definitions {
    pub catalog: Arc<Catalog>,
    pub(super) rules: RuleSet,
    /// By kind, id and whether it is a template: each record in force, and whether it is the project's own.
    pub(super) records: BTreeMap<RecordIdentity, (Arc<Resolved>, bool)>,
    /// Those that rest on no trials, what the others need, and the levels that the project gives them. For a review.
    pub(crate) findings: Vec<Finding>,
    pub(crate) design_checks: Option<DesignCheckInput>,
    pub(crate) lint_levels: HashMap<String, Option<Severity>>,
}

pub(super) type RecordIdentity = (Kind, String, bool);

fn identity_of(record: &Resolved) -> RecordIdentity {
    (record.kind, record.id().into(), record.record.is_template)
}

impl Definitions {
    pub fn of(project: &Project, rules: &str) -> Self {
        let in_force = Kind::all().filter(|kind| kind.is_modelled()).flat_map(|kind| project.all(kind, true));
        let is_measured = |finding: &Finding| Lint::named(finding.code).is_some_and(Lint::is_measured);
        Self {
            findings: project.findings().iter().filter(|finding| !is_measured(finding)).cloned().collect(),
            design_checks: DesignCheckInput::of(project),
            lint_levels: project.lint_levels().clone(),
            catalog: Arc::clone(project.catalog()),
            rules: project.rule_set(rules).unwrap_or_default(),
            records: in_force
                .map(|(key, record)| (identity_of(record), (Arc::clone(record), project.covers(key.document))))
                .collect(),
        }
    }

    pub(crate) fn bench(&self) -> Bench {
        Bench { catalog: Arc::clone(&self.catalog), rules: self.rules.clone(), seed: Goal::SEED }
    }

    /// A record's name, or its id if there is no such record.
    pub(crate) fn name_of<'a>(&'a self, kind: Kind, id: &'a str) -> &'a str {
        self.records.get(&(kind, id.into(), false)).map_or(id, |(record, _)| record.name())
    }

    pub(crate) fn allows(&self, finding: &proofhouse_project::SimulatedFinding) -> bool {
        let record = self.records.get(&(finding.kind, finding.id.clone(), false));
        record.is_some_and(|(record, _)| record.record.allows(finding.code))
    }

    pub(super) fn gear(&self, kit: &Kit) -> Option<Gear> {
        Gear::from_kit(&self.catalog, &self.rules, kit).ok()
    }

    /// The characters, loadouts, items and the like that a scenario names, and those that they name in turn.
    pub(super) fn named_by(&self, scenario: &Resolved) -> BTreeSet<RecordIdentity> {
        const KINDS: [Kind; 6] =
            [Kind::Item, Kind::Character, Kind::Loadout, Kind::Affix, Kind::Fault, Kind::MartialBonus];
        let mut named = BTreeSet::new();
        let mut waiting: Vec<_> = scenario.origins().into_iter().map(|(_, origin)| origin.value).collect();
        while let Some(value) = waiting.pop() {
            waiting.extend(value.as_array().into_iter().flatten());
            waiting.extend(value.as_object().into_iter().flat_map(|object| object.values()));
            let identities = value.as_str().into_iter().flat_map(|id| KINDS.map(|kind| (kind, id.to_owned(), false)));
            for (identity, (record, _)) in identities.filter_map(|identity| self.records.get_key_value(&identity)) {
                if named.insert(identity.clone()) && matches!(record.kind, Kind::Character | Kind::Loadout) {
                    waiting.extend(record.origins().into_iter().map(|(_, origin)| origin.value));
                }
            }
        }
        named
    }

    /// The records that an item's figures rest on, with their ancestors.
    pub(super) fn sources_of(&self, kit: &Kit) -> BTreeSet<RecordIdentity> {
        let Some(gear) = self.gear(kit) else { return BTreeSet::new() };
        let item = gear.item();
        let plies = item
            .armor
            .iter()
            .flat_map(|armor| &armor.coverings)
            .flat_map(|covering| &covering.plies)
            .map(|ply| &ply.material);
        let items = gear
            .round()
            .into_iter()
            .chain(gear.mods())
            .chain([item])
            .map(|part| &part.id)
            .chain(item.gun.iter().flat_map(|gun| gun.magazines.first()));
        let named = items
            .map(|id| (Kind::Item, id))
            .chain(gear.ammo_types().iter().map(|id| (Kind::AmmoType, id)))
            .chain(gear.action().and_then(|action| action.fault()).map(|fault| (Kind::Fault, &fault.id)))
            .chain(
                item.materials
                    .iter()
                    .map(|(id, _)| id)
                    .chain(plies)
                    .filter(|_| item.armor.is_some())
                    .map(|id| (Kind::Material, id)),
            );
        let affixes = gear.affixes().map(|affix| (Kind::Affix, &affix.id));
        let payloads =
            gear.forms().iter().flat_map(|form| &form.payloads).chain(gear.affixes().flat_map(|affix| &affix.effects));
        let named = named.chain(affixes).chain(payloads.map(|payload| (Kind::State, &payload.state)));
        let named = named.chain(item.techniques.iter().map(|id| (Kind::Technique, id)));
        let named =
            named.chain(gear.possible_faults().map(|fault| &fault.id).chain(&kit.faults).map(|id| (Kind::Fault, id)));
        let records = named.filter_map(|(kind, id)| self.records.get(&(kind, id.clone(), false)));
        records.flat_map(|(record, _)| record.lineage()).map(identity_of).collect()
    }
}
