//! The top-level modules form layers, so that no two of them depend on each other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The lowest first. A module may import only those of lower layers.
const LAYERS: &[&[&str]] = &[
    &["crash", "finding_walk", "job", "navigation", "recovery", "search", "settings", "tab", "theme"],
    &["commands", "manual", "widgets"],
    &["session"],
    &["shared"],
    &["chrome", "dialogs", "editor", "field", "help", "list", "problems", "start_page", "table"],
    &["range"],
    &["app"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|modules| modules.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` is in no layer: add it to LAYERS"))
}

fn source_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        std::fs::read_dir(path).unwrap().flat_map(|entry| source_files(&entry.unwrap().path())).collect()
    } else if path.extension() == Some("rs".as_ref()) {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

fn leading_name(path: &str) -> &str {
    path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The names that follow `root`, as in `crate::list` or `crate::{list, theme::mono}`.
fn names_after<'a>(root: &str, source: &'a str) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for path in source.split(root).skip(1) {
        names.insert(leading_name(path));
        if !path.starts_with('{') {
            continue;
        }
        let mut depth = 0;
        for (offset, letter) in path.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' if depth == 1 => break,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                names.insert(leading_name(&path[offset + 1..]));
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut violations = Vec::new();
    for file in source_files(&root) {
        let module_path = file.strip_prefix(&root).unwrap().with_extension("");
        let steps: Vec<_> = module_path.iter().map(|step| step.to_str().unwrap()).collect();
        let module = steps[0];
        if matches!(module, "lib" | "tests") {
            continue;
        }
        let layer = layer_of(module);
        let source = std::fs::read_to_string(&file).unwrap();
        let depth = steps.iter().filter(|step| **step != "mod").count();
        let mut imports = names_after("crate::", &source);
        imports.extend(names_after(&"super::".repeat(depth), &source));
        for import in imports {
            if import != module && layer_of(import) >= layer {
                violations.push(format!("{} imports `{import}`", file.display()));
            }
        }
    }
    assert!(violations.is_empty(), "move what is shared to a lower layer:\n{}", violations.join("\n"));
}

#[test]
fn imports_are_found_in_paths_and_in_nested_groups() {
    let source = "use crate::{list, widgets::{self, Icon},\n theme,\n};\nfn show() { crate::range::show(ui, view) }";
    assert_eq!(names_after("crate::", source), BTreeSet::from(["list", "range", "theme", "widgets"]));
}
