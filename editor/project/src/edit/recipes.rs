//! A new recipe that takes the work and the parts of another item's.

use super::Template;
use crate::{Kind, Project};

/// The rest of a recipe is about its own result: how many it makes, in what container, with what left over.
const KEYS_OF_THE_WORK: [&str; 12] = [
    "skill_used",
    "difficulty",
    "skills_required",
    "time",
    "activity_level",
    "autolearn",
    "book_learn",
    "proficiencies",
    "using",
    "qualities",
    "tools",
    "components",
];

impl Template {
    /// This template of a recipe, with the skills, time, tools and components of an item's. None if that has no recipe.
    pub fn like_recipe_of(&self, project: &Project, item_id: &str) -> Option<Self> {
        let model = project.with_form(project.find(Kind::Recipe, item_id)?.0)?;
        let value_of = |key: &str| model.origin_of_any(key).map(|origin| origin.value.clone());
        if value_of("obsolete").is_some_and(|obsolete| obsolete == true) {
            return None;
        }
        let mut copy = self.clone();
        for key in KEYS_OF_THE_WORK {
            copy.record.shift_remove(key);
            copy.record.extend(value_of(key).map(|value| (key.to_owned(), value)));
        }
        Some(copy)
    }
}
