//! Inheritance: what a record's fields come to once `copy-from` and its modifiers are applied.

mod dependency;
mod index;
mod modify;
mod order;
mod refresh;
mod relations;
mod vocabulary;
mod working;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

pub(crate) use dependency::{ChangedDependencies, Dependency, DependencyKey};
pub(crate) use index::Index;
pub(crate) use modify::{Computed, identity_of};
pub(crate) use order::{MOST_ANCESTORS, ParentError, Slots, resolve_all};
use proofhouse_rules::{Character, Item};
pub(crate) use refresh::resolve_edited;
pub(crate) use relations::Relation;
use serde_json::Value;
pub(crate) use vocabulary::Vocabulary;

use crate::schema::Extra;
use crate::{Document, Field, Group, Kind, Layer, Record, Role, Schema, Target, define};

/// The elements of a list. Any other value counts as a list of one, and null as an empty one.
pub fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(elements) => elements,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

/// The keys that say how a record inherits, and are not inherited themselves.
const OWN_KEYS: [&str; 10] = [
    "type",
    "id",
    "abstract",
    "copy-from",
    "subtypes",
    "relative",
    "proportional",
    "extend",
    "delete",
    "replace_materials",
];

/// What changed an inherited value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Relative,
    Proportional,
    Extend,
    Delete,
    ReplaceMaterials,
    /// The record's own value was merged with its parent's.
    Merge,
}

impl Modifier {
    pub fn key(self) -> &'static str {
        ["relative", "proportional", "extend", "delete", "replace_materials", "merged"][self as usize]
    }
}

/// A field's value, and the record that last had a say in it.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub value: &'a Value,
    pub from: &'a Resolved,
    pub modifier: Option<Modifier>,
}

impl Origin<'_> {
    /// Where in its record the value of this field is given or changed.
    pub fn pointer(&self, key: &str) -> String {
        match self.modifier {
            None | Some(Modifier::Merge) => crate::pointer::join("", key),
            Some(Modifier::ReplaceMaterials) => "/replace_materials".into(),
            Some(modifier) => crate::pointer::join(&crate::pointer::join("", modifier.key()), key),
        }
    }
}

/// A record with its ancestors. It stores only what it computes, and looks the rest up.
#[derive(Debug)]
pub struct Resolved {
    pub record: Arc<Record>,
    pub parent: Option<Arc<Self>>,
    pub kind: Kind,
    pub target: Target,
    pub is_built_in: bool,
    /// Differs between any two resolutions, so that an equal serial means that nothing changed.
    pub serial: u64,
    /// False if its own text or an ancestor is missing or broken, so that its values mean little.
    pub is_complete: bool,
    pub(crate) parent_error: Option<ParentError>,
    /// Whether its parent came later in the load, so that it had to wait.
    pub(crate) has_waited: bool,
    /// The record that had its id until it loaded, and the layer of that one.
    pub(crate) predecessor: Option<(Layer, Arc<Record>)>,
    is_in_base: bool,
    extra: Option<Arc<Extra>>,
    schema: OnceLock<Option<Arc<Schema>>>,
    computed: OnceLock<Box<[Computed]>>,
    ancestors: usize,
    roles: [bool; Role::ALL.len()],
    item: OnceLock<Arc<Item>>,
    group: OnceLock<Group>,
    pub(crate) monster: OnceLock<Arc<Character>>,
}

impl Resolved {
    fn new(
        record: &Arc<Record>,
        kind: Kind,
        document: &Document,
        parent: Option<Arc<Self>>,
        parent_error: Option<ParentError>,
    ) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        let target = document.target;
        let roles = Role::ALL.map(|role| {
            let is_nested = !target.dialect().has_subtypes && role.nested_key().is_some_and(|key| record.has_key(key));
            is_nested
                || kind == Kind::Item && record.has_subtype(role.subtype())
                || parent.as_ref().is_some_and(|parent| parent.has_role(role))
        });
        // Only the project's records are checked, so only their ancestors must be built to find this out.
        let has_unbuildable_base = parent.as_ref().is_some_and(|parent| {
            document.layer == Layer::Project
                && parent.is_in_base
                && parent.lineage().any(|ancestor| ancestor.record.fails_when_built())
        });
        Self {
            is_in_base: matches!(document.layer, Layer::Base(_)),
            extra: document.extra.clone(),
            schema: OnceLock::new(),
            is_built_in: document.layer == Layer::BuiltIn,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            is_complete: parent_error.is_none()
                && !record.is_broken()
                && parent.as_ref().is_none_or(|parent| parent.is_complete)
                && !has_unbuildable_base,
            has_waited: false,
            predecessor: None,
            computed: OnceLock::new(),
            ancestors: parent.as_ref().map_or(0, |parent| parent.ancestors + 1),
            item: OnceLock::new(),
            group: OnceLock::new(),
            monster: OnceLock::new(),
            record: Arc::clone(record),
            parent,
            kind,
            target,
            parent_error,
            roles,
        }
    }

    /// A stand-in for a form, of a record that only the loader's tables judge. `record` holds all of its value.
    pub(crate) fn with_form(&self, record: Record, document: &Document, parent: Option<Arc<Self>>) -> Self {
        let mut whole = Self::new(&Arc::new(record), self.kind, document, parent, None);
        whole.schema = Some(Schema::of(self.target, self.kind, &[])).into();
        whole.computed = Box::<[_]>::default().into();
        whole.serial = self.serial;
        whole
    }

    /// None unless its kind is modelled.
    pub fn schema(&self) -> Option<&Arc<Schema>> {
        self.schema.get_or_init(|| Schema::of_record(&self.record, self.target, self.extra.as_deref())).as_ref()
    }

    /// The fields whose values are not simply what one record wrote.
    #[inline]
    pub(crate) fn computed(&self) -> &[Computed] {
        match self.computed.get() {
            Some(computed) => computed,
            None => self.compute_from_the_top(),
        }
    }

    /// Each record asks its parent, so starting here would recurse as deep as the line of ancestors is long.
    #[cold]
    fn compute_from_the_top(&self) -> &[Computed] {
        let waiting: Vec<_> = self.lineage().filter(|record| record.computed.get().is_none()).collect();
        for record in waiting.into_iter().rev() {
            // Only a swap of materials looks other records up, and the resolver has worked those out already.
            record.computed.get_or_init(|| modify::compute(record, None).into());
        }
        self.computed.get().map_or(&[], |computed| computed)
    }

    pub fn id(&self) -> &str {
        self.record.id.as_deref().unwrap_or_default()
    }

    /// What people call it, or its id.
    pub fn name(&self) -> &str {
        self.get("name").and_then(define::plain_text).filter(|name| !name.is_empty()).unwrap_or(self.id())
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.roles[role as usize]
    }

    /// Whether its `flags` have this one. It is much quicker than building [`Self::item`].
    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.get("flags").map(each).unwrap_or_default().iter().any(|item_flag| item_flag == flag)
    }

    /// Itself, then its ancestors.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |child| child.parent.as_deref())
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.schema()?.field(key)
    }

    /// The value of a field. A key that a record's schema lacks counts as absent, as in the game.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.origin(key).map(|origin| origin.value)
    }

    pub fn origin(&self, key: &str) -> Option<Origin<'_>> {
        self.find(key, |record| record.schema().is_none() || record.field(key).is_some())
    }

    /// As `origin`, of any key: also one that the game reads and no schema has.
    pub(crate) fn origin_of_any(&self, key: &str) -> Option<Origin<'_>> {
        self.find(key, |_| true)
    }

    /// Whether it, or a record that it copies, is declared a tool, a book or the like.
    pub(crate) fn has_subtype(&self, subtype: &str) -> bool {
        self.lineage().any(|record| record.record.has_subtype(subtype))
    }

    /// Every key, in the order in which the lineage first names it, with those that pass through.
    pub fn origins(&self) -> Vec<(&str, Origin<'_>)> {
        let mut origins: Vec<(&str, Origin<'_>)> = Vec::new();
        for record in self.lineage() {
            let written = record.record.value().as_object().into_iter().flatten().map(|(key, _)| key.as_str());
            for key in written.chain(record.computed().iter().map(|computed| computed.key.as_str())) {
                let is_about_inheritance = key != "subtypes" && OWN_KEYS[3..].contains(&key);
                let is_wanted = !key.starts_with("//") && !is_about_inheritance;
                if is_wanted
                    && origins.iter().all(|(known, _)| *known != key)
                    && let Some(origin) = self.origin_of_any(key)
                {
                    origins.push((key, origin));
                }
            }
        }
        origins
    }

    fn find(&self, key: &str, may_set: impl Fn(&Self) -> bool) -> Option<Origin<'_>> {
        let is_valid = |origin: &Origin<'_>| origin.modifier.is_some() || may_set(origin.from);
        let origin = self.lineage().find_map(|from| from.own_origin(key).filter(is_valid))?;
        let is_inheritable = || !OWN_KEYS.contains(&key) && !self.target.dialect().uninherited.contains(&key);
        (std::ptr::eq(origin.from, self) || is_inheritable()).then_some(origin)
    }

    /// The value that this record itself gives or works out for a key.
    pub(crate) fn own_origin(&self, key: &str) -> Option<Origin<'_>> {
        match self.computed().iter().find(|computed| computed.key == key) {
            Some(computed) => Some(Origin { value: &computed.value, from: self, modifier: Some(computed.modifier) }),
            None => self.record.get(key).map(|value| Origin { value, from: self, modifier: None }),
        }
    }

    /// One of Proofhouse's own records as the type whose field names are its keys.
    pub fn definition<T: serde::de::DeserializeOwned + Default>(&self) -> T {
        define::deserialize(self)
    }

    /// Its definition as an item, before what other records add to it.
    pub fn item(&self) -> &Arc<Item> {
        self.item.get_or_init(|| Arc::new(define::item(self)))
    }

    /// What the rules leave out of it, if it is a monster.
    pub fn monster_omissions(&self) -> Option<define::MonsterOmissions> {
        (self.kind == Kind::Monster).then(|| define::monster_omissions(self))
    }

    pub fn group(&self) -> Group {
        *self.group.get_or_init(|| self.find_group())
    }

    fn find_group(&self) -> Group {
        match self.kind {
            Kind::Fault => return Group::Faults,
            Kind::Item => {}
            kind => return Group::Other(kind),
        }
        let item = self.item();
        // The game counts a weapon's skill only above this much damage.
        let is_weapon = item.melee_damage.iter().any(|damage| damage.amount > 5.0);
        let is_worn_weapon = self.get("armor_data").is_some() || item.has_flag("BELTED") && !item.categories.is_empty();
        if self.has_role(Role::GunMod) && !self.record.subtypes().contains(&"TOOL") {
            Group::GunMods
        } else if self.has_role(Role::Gun) {
            Group::Guns
        } else if item.shield.is_some() {
            Group::Shields
        } else if self.has_role(Role::Ammo) {
            Group::Rounds
        } else if self.has_role(Role::Magazine) {
            Group::Magazines
        } else if self.has_role(Role::Armor) && !(is_weapon && is_worn_weapon) {
            Group::Armor
        } else if is_weapon {
            Group::Melee
        } else {
            Group::OtherItems
        }
    }
}
