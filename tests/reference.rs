//! The pages of the manual that are made from the schemas and the lints.
#![cfg(test)]

mod pinned;

use std::collections::HashSet;
use std::process::Command;

use pinned::assert_pinned;
use proofhouse_project::{Field, Kind, Lint, Role, Schema, Shape, Target};

const FINDINGS_INTRODUCTION: &str = "# Findings

A finding is one thing that Proofhouse has to say about your files: an error, a warning or a note. Each has a code, and
this page has a section for each code. `proofhouse explain CODE` prints the same section, and F1 opens it in the window.
Examples that name no game stand beside the starter set. To silence a finding, see
[Living with findings](commit-gate.md#living-with-findings).
";

const FIELDS_INTRODUCTION: &str = "# Fields

A field is one value of a record. This page gives each field's key in the JSON, then its label in the form and what it
means. `trigger.rounds` stands for the key `rounds` inside `trigger`. A part that several fields share is described where
it first appears. A field belongs to every [target](content.md#targets) unless some are named.
";

#[test]
fn the_page_of_findings_is_what_explain_says() {
    let mut page = FINDINGS_INTRODUCTION.to_owned();
    for lint in Lint::ALL {
        let output = Command::new(env!("CARGO_BIN_EXE_proofhouse")).args(["explain", lint.code]).output().unwrap();
        page += &format!("\n{}", String::from_utf8(output.stdout).unwrap());
    }
    assert_pinned("docs/findings.md", &page);
}

#[test]
fn the_field_reference_is_what_the_schemas_say() {
    let mut page = FieldsPage { text: FIELDS_INTRODUCTION.into(), described: HashSet::new() };
    let of_every_item = page.section("Every item", Kind::Item, &[], Vec::new());
    for role in Role::ALL {
        page.section(
            &format!("Items that are a {}", role.noun()),
            Kind::Item,
            &[role.subtype()],
            of_every_item.clone(),
        );
    }
    for kind in Kind::all().filter(|kind| kind.is_checked() && *kind != Kind::Item) {
        let shared_keys = ["id", "abstract", "copy-from"].map(String::from).into();
        page.section(&format!("`{}`", kind.type_name()), kind, &[], shared_keys);
    }
    assert_pinned("docs/fields.md", &page.text);
}

struct FieldsPage {
    text: String,
    /// The keys and help texts of the inner fields that have a row.
    described: HashSet<(String, String)>,
}

impl FieldsPage {
    /// Leaves out the keys in `listed`, and returns them with those of this section.
    fn section(&mut self, title: &str, kind: Kind, subtypes: &[&str], mut listed: Vec<String>) -> Vec<String> {
        let targets = &Target::ALL[..if kind.is_ours() { 1 } else { Target::ALL.len() }];
        let schemas: Vec<_> =
            targets.iter().map(|target| (target.name(), Schema::of(*target, kind, subtypes))).collect();
        self.text += &format!("\n## {title}\n\n| Key | Meaning |\n|---|---|\n");
        for field in schemas.iter().flat_map(|(_, schema)| schema.fields()).filter(|field| !field.is_hidden) {
            if !listed.contains(&field.key) {
                listed.push(field.key.clone());
                let knowing = schemas.iter().filter(|(_, schema)| schema.field(&field.key).is_some());
                let knowing: Vec<_> = knowing.map(|(name, _)| *name).collect();
                self.row(&field.key, field, if knowing.len() == targets.len() { &[] } else { &knowing });
            }
            // These hold the fields of another kind of item, which has a section of its own.
            if !field.key.ends_with("_data") || field.key == "pocket_data" {
                self.inner_rows(&field.key, field);
            }
        }
        listed
    }

    fn inner_rows(&mut self, path: &str, field: &Field) {
        for shape in field.shapes.iter().filter(|_| !field.is_translated) {
            match shape {
                Shape::List { item, .. } => self.inner_rows(path, item),
                Shape::Object { members, .. } => {
                    for member in members.iter().filter(|member| !member.is_hidden && !member.help.is_empty()) {
                        if self.described.insert((member.key.clone(), member.help.clone())) {
                            let path = format!("{path}.{}", member.key);
                            self.row(&path, member, &[]);
                            self.inner_rows(&path, member);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn row(&mut self, path: &str, field: &Field, only_targets: &[&str]) {
        let unit = if field.unit.is_empty() { String::new() } else { format!(" ({})", field.unit) };
        let mut meaning = format!("**{}**{unit}. {}", field.title, field.help);
        if let Some(default) = &field.default {
            meaning += &format!(" The default is `{default}`.");
        }
        meaning += match (field.is_simulated, field.needs_later_formulas) {
            (false, _) => " Not simulated.",
            (true, true) => " Not simulated under the formulas of 0.F.",
            (true, false) => "",
        };
        if !only_targets.is_empty() {
            meaning += &format!(" Only for {}.", only_targets.join(", "));
        }
        self.text += &format!("| `{path}` | {meaning} |\n");
    }
}
