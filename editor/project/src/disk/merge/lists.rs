//! Merges a list element by element, where it is clear which element is which.

use std::collections::HashSet;

use serde_json::Value;

use super::pairing::{Pairing, share_of_fields_kept};

/// The keys that tell an object from the others in its list, the surest first.
const NAMING_KEYS: [&str; 7] = ["id", "name", "item", "group", "fault", "damage_type", "type"];

/// What to do to their list so that it has my changes too.
pub(super) struct ListPlan<'a> {
    pub edited: Vec<EditedElement<'a>>,
    /// One before each of their elements, and one at the end.
    pub gaps: Vec<Gap<'a>>,
}

pub(super) struct EditedElement<'a> {
    /// Its place in their list.
    pub index: usize,
    /// None if both sides added it.
    pub old: Option<&'a Value>,
    pub mine: &'a Value,
}

#[derive(Clone, Default)]
pub(super) struct Gap<'a> {
    pub added: Vec<&'a Value>,
    pub removes_next: bool,
}

impl<'a> ListPlan<'a> {
    /// None if the changes could be combined in more than one way, so that the designer must choose one list.
    pub fn of(old: &'a [Value], mine: &'a [Value], theirs: &'a [Value]) -> Option<Self> {
        let lists = [old, mine, theirs];
        if old == theirs || !lists.iter().all(|list| is_collection(list)) {
            return None;
        }
        let are_named = lists.iter().all(|list| has_unique_names(list));
        let in_mine = pair_elements(old, mine, are_named)?;
        let in_theirs = pair_elements(old, theirs, are_named)?;
        if !in_mine.new_places.iter().flatten().is_sorted() {
            return None;
        }

        let mut plan = Self { edited: Vec::new(), gaps: vec![Gap::default(); theirs.len() + 1] };
        // For each of my elements, the place of the same one in their list.
        let mut their_places = vec![None; mine.len()];
        let mut is_any_removed_twice = false;
        for (old_element, places) in old.iter().zip(in_mine.new_places.iter().zip(&in_theirs.new_places)) {
            match places {
                (&Some(my_index), &Some(index)) => {
                    their_places[my_index] = Some(index);
                    plan.edited.push(EditedElement { index, old: Some(old_element), mine: &mine[my_index] });
                }
                (&Some(my_index), None) if mine[my_index] != *old_element => return None,
                (None, &Some(index)) if theirs[index] != *old_element => return None,
                (None, &Some(index)) => plan.gaps[index].removes_next = true,
                (Some(_), None) => {}
                (None, None) => is_any_removed_twice = true,
            }
        }

        let mut added_by_them = in_theirs.added();
        let mut added_by_me = Vec::new();
        for my_index in in_mine.added() {
            let is_twin = |index: &usize| {
                theirs[*index] == mine[my_index] || are_named && name_of(&theirs[*index]) == name_of(&mine[my_index])
            };
            match added_by_them.iter().position(is_twin) {
                Some(twin) => {
                    let index = added_by_them.remove(twin);
                    their_places[my_index] = Some(index);
                    plan.edited.push(EditedElement { index, old: None, mine: &mine[my_index] });
                }
                None => added_by_me.push(my_index),
            }
        }
        // Each side may have put its own choice in place of one element. Two new elements with no names, such as
        // pockets, may be two tries at one thing.
        let have_both_added = !added_by_me.is_empty() && !added_by_them.is_empty();
        if have_both_added && (is_any_removed_twice || !are_named) {
            return None;
        }
        for my_index in added_by_me {
            let after_neighbour =
                their_places[..my_index].iter().rev().find_map(|place| *place).map_or(0, |place| place + 1);
            let index = (after_neighbour..theirs.len()).find(|index| !added_by_them.contains(index));
            plan.gaps[index.unwrap_or(theirs.len())].added.push(&mine[my_index]);
        }
        Some(plan)
    }
}

/// Whether its elements are things of one sort. In a list such as `[ 3, 5 ]` or `[ "AUTO", "auto", 4 ]` each place has
/// its own meaning, and the parts make sense only together.
fn is_collection(list: &[Value]) -> bool {
    let is_named_tuple = |element: &Value| element.get(0).is_some_and(Value::is_string);
    list.iter().all(|element| element.is_string() || element.is_object() || is_named_tuple(element))
}

fn name_of(element: &Value) -> Option<&str> {
    let naming = NAMING_KEYS.iter().find_map(|key| element.get(key));
    element.get(0).or(naming).unwrap_or(element).as_str()
}

fn has_unique_names(list: &[Value]) -> bool {
    let mut names = HashSet::new();
    list.iter().all(|element| name_of(element).is_some_and(|name| names.insert(name)))
}

/// None if one cannot tell which of several equal elements was changed.
fn pair_elements(old: &[Value], new: &[Value], are_named: bool) -> Option<Pairing> {
    let mut pairing = Pairing::new(old.len(), new.len());
    if are_named {
        pairing.by_key(|index| name_of(&old[index]), |index| name_of(&new[index]));
        return Some(pairing);
    }
    let count = |list: &[Value], element: &Value| list.iter().filter(|candidate| *candidate == element).count();
    let is_traceable = |element: &Value| {
        let old_count = count(old, element);
        let new_count = count(new, element);
        old_count == new_count || old_count == 1 && new_count == 0
    };
    if !old.iter().all(is_traceable) {
        return None;
    }
    pairing.by_key(|index| Some(&old[index]), |index| Some(&new[index]));
    let has_same_length = old.len() == new.len();
    let least_share = if has_same_length { 0.5 } else { 0.75 };
    pairing.by_place(|old_index, new_index| share_of_fields_kept(&old[old_index], &new[new_index]) >= least_share);
    Some(pairing)
}
