use serde_json::Value;

use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::resolve::{Relation, identity_of};
use crate::target::LateCheck;
use crate::{Kind, Target, each, pointer, suggest};

pub(super) const LINT: Lint = Lint {
    code: "invalid-recipe",
    why: "A recipe says how players make an item. The game drops a recipe whose `result` or books (`book_learn`) are \
          not what they should be, and reports an error for one that players could not find in the crafting menu. \
          Check those ids, and that the `subcategory` belongs to the `category`.",
    bad: r#"{ "type": "recipe", "result": "rock", "id_suffix": "mine", "activity_level": "LIGHT_EXERCISE",
  "time": "5 m", "category": "CC_AMMO", "subcategory": "CSC_WEAPON_BASHING",
  "components": [ [ [ "pipe", 1 ] ] ] }"#,
    good: r#"{ "type": "recipe", "result": "rock", "id_suffix": "mine", "activity_level": "LIGHT_EXERCISE",
  "time": "5 m", "category": "CC_AMMO", "subcategory": "CSC_AMMO_OTHER",
  "components": [ [ [ "pipe", 1 ] ] ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::AfterLoading(Kind::Recipe, check),
        Check::AfterLoading(Kind::Uncraft, check),
        Check::AfterLoading(Kind::Recipe, check_category),
    ],
};

/// The game reads no other key of a recipe that is obsolete.
const KEYS_OF_OBSOLETE: [&str; 8] =
    ["type", "id", "result", "id_suffix", "variant", "copy-from", "obsolete", "result_eocs"];
/// Recipes of this category make places, which are not modelled.
const BUILDING_CATEGORY: &str = "CC_BUILDING";
const NESTED_SUBCATEGORY: &str = "CSC_*_NESTED";

fn inherited<'a>(subject: &Subject<'a>, key: &str) -> Option<&'a Value> {
    // The subject has the whole value at hand, which spares parsing the record again.
    subject.value.get(key).or_else(|| Some(subject.record.parent.as_ref()?.origin_of_any(key)?.value))
}

fn is_obsolete(subject: &Subject<'_>) -> bool {
    inherited(subject, "obsolete").is_some_and(|obsolete| obsolete == true)
}

fn error(subject: &Subject<'_>, place: &str, message: impl Into<String>) {
    subject.say(RawFinding::error(LINT.code, place, message).late());
}

fn check(subject: &mut Subject<'_>) {
    let recipe = subject.value;
    if is_obsolete(subject) {
        let keys = recipe.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        let unread: Vec<_> = keys.filter(|key| !key.starts_with("//") && !KEYS_OF_OBSOLETE.contains(key)).collect();
        if let Some(first) = unread.first() {
            let message = format!("An obsolete recipe cannot have {}", listed(&unread));
            subject.say(RawFinding::error(LINT.code, pointer::join("", first), message).on_key());
        }
        return;
    }
    check_result(subject);
    check_learning(subject);
    let is_reversible = inherited(subject, "reversible").is_some_and(|reversible| reversible != false);
    for key in ["byproducts", "byproduct_group"].into_iter().filter(|key| is_reversible && recipe.get(key).is_some()) {
        error(subject, &pointer::join("", key), "A recipe that is `reversible` cannot have byproducts");
    }
    // By the time that the game comes back to a waiting recipe, it has done with requirements.
    let lists_requirement = |key: &&str| subject.record.has_waited && recipe[key].to_string().contains("\"LIST\"");
    for key in ["components", "tools"].into_iter().filter(lists_requirement) {
        let message = "A recipe that loads before its parent cannot use `LIST`; put the parent first";
        error(subject, &pointer::join("", key), message);
    }
}

fn check_result(subject: &Subject<'_>) {
    let is_building = inherited(subject, "category").is_some_and(|category| category == BUILDING_CATEGORY);
    if is_building {
        return;
    }
    let Some(id) = subject.value["result"].as_str() else { return };
    if !subject.has_id(Kind::Item, id) && subject.replacement_of(id).is_none() && !subject.may_exist(id) {
        let finding = RawFinding::error(LINT.code, "/result", format!("There is no item with the id `{id}` to make"));
        subject.say(finding.late().suggest(subject.closest(Kind::Item, id, false)));
    }
    let gives_charges = subject.checks(LateCheck::RecipeCharges) && subject.value.get("charges").is_some();
    if gives_charges && LoadedItem::find(subject, id).is_some_and(|result| !result.is_counted_by_charges()) {
        error(subject, "/charges", format!("`{id}` has no charges; use `result_mult` to say how many to make"));
    }
}

fn check_learning(subject: &Subject<'_>) {
    let recipe = subject.value;
    if recipe["decomp_learn"].is_number()
        && inherited(subject, "skill_used").is_none()
        && !subject.is_spoilt(&["skill_used"])
    {
        error(subject, "/decomp_learn", "A level for `decomp_learn` needs a `skill_used`");
    }
    let books: Vec<_> = match &recipe["book_learn"] {
        Value::Object(books) => books.keys().map(String::as_str).collect(),
        books => each(books).iter().filter_map(|book| identity_of(book).as_str()).collect(),
    };
    for book in books.into_iter().filter_map(|id| LoadedItem::find(subject, id)).filter(|book| !book.is("BOOK")) {
        error(subject, "/book_learn", format!("`{}` is not a book", book.id()));
    }
    let proficiencies = each(&recipe["proficiencies"]);
    for (index, entry) in proficiencies.iter().enumerate() {
        let place = pointer::join("/proficiencies", index);
        let slows = entry["time_multiplier"].as_f64().is_some_and(|multiplier| multiplier != 0.0);
        if proficiencies[..index].iter().any(|earlier| earlier["proficiency"] == entry["proficiency"]) {
            error(subject, &place, "This proficiency is listed twice");
        } else if entry["required"] == true && slows {
            error(subject, &place, "A proficiency that is `required` cannot have a `time_multiplier`");
        }
    }
}

fn check_category(subject: &mut Subject<'_>) {
    let text = |key| inherited(subject, key).and_then(Value::as_str).filter(|text| !text.is_empty());
    let Some(subcategory) = text("subcategory") else { return };
    if is_obsolete(subject) {
        return;
    }
    let complain =
        |message: String, help: &str| subject.complain(LINT.code, &["subcategory", "category"], "", message, help);
    let Some(category_id) = text("category") else {
        return complain("A recipe with a `subcategory` needs a `category`".into(), "");
    };
    let Some(category) = subject.get_complete(Kind::RecipeCategory, category_id) else { return };
    // A mod may add subcategories to a category of the game's.
    let lists = category.lineage().flat_map(|ancestor| [ancestor.record.value(), &ancestor.record.value()["extend"]]);
    let known: Vec<_> = lists.flat_map(|list| words(list.get("recipe_subcategories"))).collect();
    if !known.contains(&subcategory) && subject.knows_all_ids {
        let help = match suggest::closest(subcategory, known.iter().copied()) {
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => format!("It has {}.", listed(&known)),
        };
        complain(format!("`{category_id}` has no subcategory `{subcategory}`"), &help);
    } else if subcategory == NESTED_SUBCATEGORY
        && subject.related(Relation::NestingsOfRecipe, subject.record.id()).is_empty()
    {
        let help = "List it under `nested_category_data` in one, or give it another subcategory.";
        subject.complain(
            LINT.code,
            &["subcategory", "category", "result"],
            "",
            "No `nested_category` has this recipe",
            help,
        );
    }
}
