//! Reads one release's rules from the tables. `schema/loader/README.md` describes their format.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde_json::{Map, Value, json};

use super::rule::{Bounds, ShapeMarker};
use super::{IdRule, Loader, Members, ModifierSupport, Rule, Shape};
use crate::{Kind, Measure, Target, each};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../schema/loader");

/// The named rules of all the files.
pub(super) static TABLES: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    let files = FOLDER.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "json"));
    files.filter_map(|file| serde_json::from_slice::<Map<_, _>>(file.contents()).ok()).flatten().collect()
});

const RECORD_TYPES: &str = "record types";
const USUAL_MODIFIERS: &str = "usual modifiers";

pub(super) fn read(target: Target) -> Loader {
    let reader = TableReader { target, release: target.name().trim_start_matches("cdda-") };
    let named_rules = TABLES.iter().filter(|(name, _)| ![RECORD_TYPES, USUAL_MODIFIERS].contains(&name.as_str()));
    let type_lists = TABLES[RECORD_TYPES].as_object().into_iter().flatten();
    let own_type_lists = type_lists.filter(|(releases, _)| reader.is_among(releases));
    Loader {
        target,
        rules: named_rules.filter_map(|(name, written)| Some((name.clone(), reader.rule(written)?))).collect(),
        record_types: own_type_lists.flat_map(|(_, names)| texts(names)).collect(),
    }
}

fn texts(list: &Value) -> Vec<String> {
    each(list).iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

struct TableReader {
    target: Target,
    release: &'static str,
}

/// A rule's keywords, with those that it gives for one release in front.
struct Keywords<'a>(Vec<&'a Value>);

impl<'a> Keywords<'a> {
    fn get(&self, keyword: &str) -> &'a Value {
        self.0.iter().find_map(|layer| layer.get(keyword)).unwrap_or(&Value::Null)
    }

    fn text(&self, keyword: &str) -> Option<String> {
        self.get(keyword).as_str().map(str::to_owned)
    }

    fn count(&self, keyword: &str) -> Option<usize> {
        self.get(keyword).as_u64().map(|count| count as usize)
    }

    fn bounds(&self) -> Bounds {
        Bounds {
            least: self.get("least").as_f64(),
            most: self.get("most").as_f64(),
            excludes_zero: self.get("not_zero") == true,
            are_late: self.get("late") == true,
        }
    }
}

impl TableReader {
    fn is_among(&self, releases: &str) -> bool {
        releases.split(' ').any(|release| release == self.release)
    }

    /// None if this release does not have the rule.
    fn keywords<'a>(&self, written: &'a Value) -> Option<Keywords<'a>> {
        if written["in"].as_str().is_some_and(|releases| !self.is_among(releases)) {
            return None;
        }
        let release_layers = written.as_object()?.iter().filter(|(releases, _)| self.is_among(releases));
        Some(Keywords(release_layers.map(|(_, layer)| layer).chain([written]).collect()))
    }

    fn rule(&self, written: &Value) -> Option<Rule> {
        if written.is_string() {
            return self.rule(&json!({ "is": written }));
        }
        let keywords = self.keywords(written)?;
        let shape = self.shape(&keywords)?;
        let marker = keywords.text("when_has").map(ShapeMarker::HasKey);
        let marker = marker.or_else(|| keywords.text("when_type").map(ShapeMarker::HasType));
        Some(Rule {
            modifiers: self.modifiers(&keywords, &shape),
            shape,
            silent: texts(keywords.get("silent")),
            is_unchecked: keywords.get("unchecked") == true,
            is_lax: keywords.get("lax") == true,
            relative: self.rule(keywords.get("relative")).map(Box::new),
            proportional: self.rule(keywords.get("proportional")).map(Box::new),
            delete: self.rule(keywords.get("delete")).map(Box::new),
            not_with: texts(keywords.get("not_with")),
            only_with: keywords.text("only_with"),
            marker: marker.or_else(|| keywords.text("when_holds").map(ShapeMarker::HoldsWord)),
        })
    }

    fn modifiers(&self, keywords: &Keywords<'_>, shape: &Shape) -> ModifierSupport {
        let class = match shape {
            Shape::Number { .. } | Shape::Quantity { .. } => "number",
            Shape::List { .. } => "list",
            _ => "other",
        };
        let usual = || TABLES[USUAL_MODIFIERS][self.release][class].as_str();
        ModifierSupport::from_words(keywords.get("modifiers").as_str().or_else(usual).unwrap_or_default())
    }

    fn rules(&self, list: &Value) -> Option<Vec<Rule>> {
        Some(list.as_array()?.iter().filter_map(|written| self.rule(written)).collect())
    }

    fn shape(&self, keywords: &Keywords<'_>) -> Option<Shape> {
        let dialect = self.target.dialect();
        let least_entries = keywords.count("least_entries");
        if let Some(name) = keywords.text("is") {
            return Some(self.named_shape(name, keywords));
        }
        if let Some(measure) = keywords.get("quantity").as_str().and_then(Measure::named) {
            let takes_bare_number = keywords.get("bare").as_bool().unwrap_or(dialect.accepts_bare_quantities);
            return Some(Shape::Quantity { measure, takes_bare_number, bounds: keywords.bounds() });
        }
        if let Some(types) = keywords.get("id_of").as_str() {
            let kind = |name: &str| Kind::all().find(|kind| kind.type_name() == name);
            return Some(Shape::Id(IdRule {
                types: types.split(' ').map(|name| (name.to_owned(), kind(name))).collect(),
                placeholders: texts(keywords.get("also")),
                is_checked_at_once: keywords.get("at_once") == true,
            }));
        }
        if keywords.get("one_of").is_array() {
            return Some(Shape::Choice { words: texts(keywords.get("one_of")), is_late: keywords.get("late") == true });
        }
        if let Some(entry) = self.rule(keywords.get("list_of")) {
            return Some(Shape::List {
                entry: entry.into(),
                takes_one: keywords.get("or_one") == true,
                least_entries: least_entries.unwrap_or(0),
                needs_one_shape: keywords.get("same_shape") == true,
            });
        }
        if let Some(parts) = self.rules(keywords.get("tuple")) {
            return Some(Shape::Tuple { least_entries: least_entries.unwrap_or(parts.len()), parts });
        }
        if let Some(key) = self.rule(keywords.get("keys")) {
            let value = self.rule(keywords.get("values"))?;
            return Some(Shape::Map {
                key: key.into(),
                value: value.into(),
                least_entries: least_entries.unwrap_or(0),
            });
        }
        if let Some(shapes) = self.rules(keywords.get("either")) {
            return Some(Shape::Either(shapes));
        }
        let rules = self.members(keywords).into_iter().collect();
        Some(Shape::Object(Members { rules, needed: texts(keywords.get("needs")) }))
    }

    fn named_shape(&self, name: String, keywords: &Keywords<'_>) -> Shape {
        let bounds = keywords.bounds();
        match name.as_str() {
            "any" => Shape::Any,
            "object" => Shape::AnyObject,
            "boolean" => Shape::Boolean,
            "string" => Shape::String,
            "number" => Shape::Number { is_whole: false, takes_decimals: true, bounds },
            "integer" => {
                let is_lenient = self.target.dialect().accepts_decimals_as_integers;
                Shape::Number { is_whole: true, takes_decimals: is_lenient && keywords.get("strict") != true, bounds }
            }
            _ => Shape::Named(name),
        }
    }

    /// Those of the tables named under `with`, then its own.
    fn members(&self, keywords: &Keywords<'_>) -> Vec<(String, Rule)> {
        let shared_tables = texts(keywords.get("with"));
        let shared = shared_tables.iter().filter_map(|name| self.keywords(TABLES.get(name)?));
        let direct_members = keywords.get("members").as_object().into_iter().flatten();
        let direct_members = direct_members.filter_map(|(key, written)| Some((key.clone(), self.rule(written)?)));
        shared.flat_map(|table| self.members(&table)).chain(direct_members).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const README: &str = include_str!("../../../../schema/loader/README.md");
    const PLAIN_SHAPES: [&str; 6] = ["any", "object", "boolean", "string", "number", "integer"];

    /// The keywords that the README does not explain, and the names that no table has.
    fn collect_slips(rule: &Value, slips: &mut Vec<String>) {
        let Some(keywords) = rule.as_object() else {
            let is_known = |name: &str| PLAIN_SHAPES.contains(&name) || TABLES.contains_key(name);
            if !rule.as_str().is_some_and(is_known) {
                slips.push(rule.to_string());
            }
            return;
        };
        for (keyword, value) in keywords {
            let is_for_releases = keyword.starts_with("0.");
            let inner_rules = match keyword.as_str() {
                "members" => value.as_object().unwrap().values().collect(),
                "either" | "tuple" | "with" => each(value).iter().collect(),
                "is" | "list_of" | "keys" | "values" | "relative" | "proportional" | "delete" => vec![value],
                _ if is_for_releases => vec![value],
                _ => Vec::new(),
            };
            for inner in inner_rules {
                collect_slips(inner, slips);
            }
            if !is_for_releases && !README.contains(&format!("`{keyword}`")) {
                slips.push(keyword.clone());
            }
        }
    }

    #[test]
    fn the_tables_parse_and_use_only_known_keywords_and_names() {
        let mut count = 0;
        for file in FOLDER.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "json")) {
            count += serde_json::from_slice::<Map<_, _>>(file.contents()).unwrap().len();
        }
        assert_eq!(count, TABLES.len(), "two files define one name");
        let mut slips = Vec::new();
        let rules = TABLES.iter().filter(|(name, _)| ![RECORD_TYPES, USUAL_MODIFIERS].contains(&name.as_str()));
        for (_, rule) in rules {
            collect_slips(rule, &mut slips);
        }
        assert_eq!(slips, [""; 0]);
    }
}
