//! `include_dir` does not notice files that are added or removed.

fn main() {
    for folder in ["../../schema", "../../content"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
