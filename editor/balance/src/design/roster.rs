//! Which records are judged, and which they are judged among.

use std::collections::{BTreeSet, HashMap};

use proofhouse_project::{DesignSettings, Group, Kind, Project};
use proofhouse_rules::Kit;

/// In a larger arsenal, such as a whole game's, only weapons with a design are put through the checks.
const MOST_WITHOUT_DESIGN: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Item(Kit),
    /// With its id.
    Loadout(String),
}

impl Subject {
    pub fn record(&self) -> (Kind, &str) {
        match self {
            Self::Item(kit) => (Kind::Item, &kit.item),
            Self::Loadout(id) => (Kind::Loadout, id),
        }
    }
}

/// What the judging needs of a project, free to go to another thread.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// Every weapon and shield, those of bases too, by id.
    pub(crate) weapon_ids: Vec<String>,
    /// What the design checks compare.
    pub(super) peers: Vec<Subject>,
    /// The project's own.
    own: BTreeSet<(Kind, String)>,
    /// By an item's id, those that it copies from.
    pub(super) ancestors: HashMap<String, Vec<String>>,
    pub(crate) settings: DesignSettings,
}

impl Roster {
    pub fn of(project: &Project) -> Self {
        let mut roster = Self { settings: project.design_settings(), ..Self::default() };
        let mut designed_ids = BTreeSet::new();
        for (key, record) in project.in_force(Kind::Item) {
            let is_weapon = matches!(record.group(), Group::Guns | Group::Melee | Group::Shields);
            if !is_weapon || record.is_built_in || !record.is_complete {
                continue;
            }
            let id = record.id().to_owned();
            let is_own = project.covers(key.document);
            if record.item().design().is_some() {
                roster
                    .ancestors
                    .insert(id.clone(), record.lineage().skip(1).map(|parent| parent.id().into()).collect());
                designed_ids.insert(id.clone());
            }
            roster.own.extend(is_own.then(|| (Kind::Item, id.clone())));
            roster.weapon_ids.push(id);
        }
        roster.weapon_ids.sort();
        let is_small = roster.weapon_ids.len() - designed_ids.len() <= MOST_WITHOUT_DESIGN;
        let peer_ids = roster.weapon_ids.iter().filter(|id| is_small || designed_ids.contains(*id));
        roster.peers = peer_ids.map(|id| Subject::Item(Kit::new(id))).collect();
        for (key, record) in project.all(Kind::Loadout, false).into_iter().filter(|(_, record)| record.is_complete) {
            let is_own = project.covers(key.document);
            roster.own.extend(is_own.then(|| (Kind::Loadout, record.id().to_owned())));
            roster.peers.push(Subject::Loadout(record.id().into()));
        }
        roster
    }

    /// Whether the project has a design or a loadout of its own. Only then are its weapons judged by `check`.
    pub(crate) fn has_own_design(project: &Project) -> bool {
        let mut records = project.in_force(Kind::Item).chain(project.in_force(Kind::Loadout));
        records.any(|(key, record)| {
            // Asking for the key first spares working out every item of a game.
            let has_design =
                || record.lineage().any(|from| from.record.has_key("design")) && record.get("design").is_some();
            project.covers(key.document) && (record.kind == Kind::Loadout || has_design())
        })
    }

    pub(crate) fn is_own(&self, kind: Kind, id: &str) -> bool {
        self.own.contains(&(kind, id.to_owned()))
    }
}
