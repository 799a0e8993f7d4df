//! Names for files that every system accepts, since a project made on one is opened on the others.

/// Windows takes a file for a device if its name, up to the first dot, is one of these.
const DEVICE_NAMES: [&str; 4] = ["con", "prn", "aux", "nul"];
/// The same goes for these with a digit after them.
const PORT_NAMES: [&str; 2] = ["com", "lpt"];

/// A name for one file or folder, made from an id or other text of the user's.
pub fn portable_file_name(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter);
    let mut name = text.trim_end_matches(['.', ' ']).replace(is_forbidden, "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    if stem.is_empty() || is_device(&stem.to_ascii_lowercase()) {
        name.insert(stem.len(), '_');
    }
    name
}

fn is_device(stem: &str) -> bool {
    let port = stem.strip_suffix(|letter: char| letter.is_ascii_digit() || "¹²³".contains(letter));
    DEVICE_NAMES.contains(&stem) || port.is_some_and(|port| PORT_NAMES.contains(&port))
}
