//! Files of the repository that tests write.

use std::fs;
use std::path::Path;

/// Holds a text against a file of the repository. With `PROOFHOUSE_BLESS` set, rewrites that file.
#[track_caller]
pub fn assert_pinned(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if std::env::var_os("PROOFHOUSE_BLESS").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "{name} is out of date: run the tests with PROOFHOUSE_BLESS=1 and read the diff"
    );
}
