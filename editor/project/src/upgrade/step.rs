//! One change of the format. `built_in/upgrade/README.md` describes how it is written.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::draft::{Draft, Parent};
use super::{armor, by_tables, faults, inheritance, items, keys};
use crate::kind::OLD_ITEM_TYPES;
use crate::{Target, each, layout, pointer};

#[derive(Debug, Deserialize)]
pub(super) struct Step {
    pub title: String,
    #[serde(default)]
    types: Vec<String>,
    #[serde(default = "only_the_record")]
    at: Vec<String>,
    decide: Option<String>,
    #[serde(default)]
    key: String,
    #[serde(flatten)]
    action: Action,
}

fn only_the_record() -> Vec<String> {
    vec![String::new()]
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Action {
    Rename { to: String },
    Unit { measure: String, times: f64 },
    Convert { less: f64, times: f64 },
    Gather { into: String, keys: Map<String, Value> },
    Lift { subtype: String, names: Option<Map<String, Value>> },
    Pairs,
    Replace { words: Map<String, Value> },
    Expand { into: Map<String, Value> },
    Default { value: Value, beside: Option<String> },
    Flag { into: Map<String, Value> },
    Drop,
    Ask,
    MeleeDamage,
    Armor,
    AddedTechniques,
    MendingMethods,
    GroupAdditions,
    BareQuantities,
    ModifierPrecedence,
    ExtendWithoutParent,
    FaultEntries,
    WholeDamage,
    OwnVariants,
    RecoveryChance,
    ListedMagazines,
    Subtypes,
    StackableFood,
    ExtraEntries,
}

impl Step {
    /// Those from the release before this one.
    pub fn all_to(release: Target) -> &'static [Self] {
        fn read(text: &str) -> Vec<Step> {
            serde_json::from_str(text).expect("a test reads the built-in steps")
        }
        static TO_0H: LazyLock<Vec<Step>> = LazyLock::new(|| read(include_str!("../../built_in/upgrade/0.H.json")));
        static TO_0I: LazyLock<Vec<Step>> = LazyLock::new(|| read(include_str!("../../built_in/upgrade/0.I.json")));
        match release {
            Target::Cdda0H => &TO_0H,
            Target::Cdda0I => &TO_0I,
            Target::Cdda0F | Target::Native => &[],
        }
    }

    pub fn applies_to(&self, type_name: &str) -> bool {
        let is_meant = |name: &String| name == type_name || name == "item" && OLD_ITEM_TYPES.contains(&type_name);
        self.types.is_empty() || self.types.iter().any(is_meant)
    }

    pub fn apply(&self, draft: &mut Draft<'_>, parent: &Parent<'_>, release: Target) {
        match &self.action {
            Action::Gather { into, keys } => keys::gather(draft, parent, into, keys),
            Action::Lift { subtype, names } => items::lift(draft, &self.key, subtype, names.as_ref()),
            Action::MeleeDamage => items::melee_damage(draft, parent),
            Action::Armor => armor::armor(draft, parent),
            Action::AddedTechniques => inheritance::added_techniques(draft, parent),
            Action::MendingMethods => faults::mending_methods(draft),
            Action::GroupAdditions => inheritance::group_additions(draft),
            Action::BareQuantities => by_tables::bare_quantities(draft, release),
            Action::ModifierPrecedence => inheritance::modifier_precedence(draft),
            Action::ExtendWithoutParent => inheritance::extend_without_parent(draft),
            Action::FaultEntries => faults::fault_entries(draft, parent),
            Action::WholeDamage => inheritance::whole_damage(draft, parent),
            Action::OwnVariants => inheritance::own_variants(draft, parent),
            Action::RecoveryChance => items::recovery_chance(draft, parent),
            Action::ListedMagazines => items::listed_magazines(draft, parent),
            Action::Flag { into } => items::flag_into_keys(draft, parent, &self.key, into),
            Action::StackableFood => items::stackable_food(draft, parent),
            Action::ExtraEntries => by_tables::extra_entries(draft, release),
            Action::Subtypes => items::subtypes(draft),
            _ => self.apply_to_key(draft, parent),
        }
    }

    fn apply_to_key(&self, draft: &mut Draft<'_>, parent: &Parent<'_>) {
        let key = self.key.as_str();
        // The note shows that a value which looks the same in both releases has been dealt with.
        if matches!(self.action, Action::Convert { .. } | Action::Ask) && draft.has_note_on(key) {
            return;
        }
        let has_parent = draft.has_parent();
        for place in self.at.iter().flat_map(|pattern| places(&draft.value, pattern)).collect::<Vec<_>>() {
            let Some(Value::Object(holder)) = draft.value.pointer_mut(&place) else { continue };
            let before = holder.clone();
            // What is lost if the action takes it out.
            let mut lost = None;
            let mut question = self.decide.clone();
            match &self.action {
                Action::Rename { to } => keys::rename(holder, key, to),
                Action::Unit { measure, times } => keys::unit(holder, key, measure, *times),
                Action::Convert { less, times } => keys::convert(holder, key, *less, *times),
                Action::Pairs => keys::pairs(holder, key),
                Action::Replace { words } => lost = keys::replace(holder, key, words, parent.own_ids),
                Action::Drop => lost = holder.shift_remove(key),
                Action::Expand { into } => {
                    lost = keys::expand(holder, key, into);
                    question = lost.as_ref().map(|_| format!("`{key}` is gone. Make it a part of the `condition`."));
                }
                Action::Default { value, beside }
                    if !has_parent && beside.as_ref().is_none_or(|other| has_value(holder, other)) =>
                {
                    holder.entry(key).or_insert(value.clone());
                }
                _ => {}
            }
            let is_touched = *holder != before || matches!(self.action, Action::Ask) && has_value(holder, key);
            if let Some(question) = question.filter(|_| is_touched) {
                let was = lost.map(|lost| format!(" It was {}.", layout::inline(&lost))).unwrap_or_default();
                draft.ask(key, question + &was);
            }
        }
    }
}

fn has_value(holder: &Map<String, Value>, key: &str) -> bool {
    holder.get(key).is_some_and(|value| value != false)
}

/// The pointers that a pattern stands for.
fn places(record: &Value, pattern: &str) -> Vec<String> {
    let Some(list) = pattern.strip_suffix("/*") else { return vec![pattern.into()] };
    let count = record.pointer(list).filter(|list| list.is_array()).map_or(0, |list| each(list).len());
    (0..count).map(|index| pointer::join(list, index)).collect()
}
