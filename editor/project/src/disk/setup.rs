//! Writes what makes a folder a project or a mod: `proofhouse.toml` and `modinfo.json`.

use std::path::{Path, PathBuf};

use serde_json::json;
use toml_edit::{DocumentMut, Item, Value};

use super::lock::FolderLock;
use super::{ReloadOutcome, write_whole};
use crate::sources::{MOD_INFO, is_game, real};
use crate::{Options, Project, Target, TargetBasis, config, layout};

/// The part of `proofhouse.toml` that the window sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// None to infer it.
    pub target: Option<Target>,
    pub bases: Vec<PathBuf>,
    pub rules: Option<String>,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

impl Project {
    pub fn setup(&self) -> Setup {
        let target = (self.target_basis() == TargetBasis::Named).then(|| self.target());
        Setup { target, bases: self.sources.named_bases.clone(), rules: self.sources.rules.clone() }
    }

    /// Writes the settings, keeping all else in that file, and reads the project under them.
    pub fn set_up(&mut self, setup: &Setup) -> Result<ReloadOutcome, Failure> {
        setup.write(self.root().ok_or("Save the project first, so that it has a folder for its settings")?)?;
        self.sources.options = Options::default();
        Ok(self.read_again(&[])?)
    }

    /// Makes an empty mod, in `parent` or else among the game's own, and returns its folder.
    pub fn start_mod(game: &Path, name: &str, parent: Option<&Path>) -> Result<PathBuf, Failure> {
        let game = data_folder(&real(game)?);
        if !is_game(&game) {
            return Err(
                format!("{} is not the game's folder: it has no data/core and data/json", game.display()).into()
            );
        }
        let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let id = words.collect::<Vec<_>>().join("_").to_lowercase();
        if id.is_empty() {
            return Err("The mod needs a name with a letter or a digit in it".into());
        }
        let folder = parent.map_or_else(|| game.join("mods"), Path::to_owned).join(&id);
        if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(format!("{} is taken; choose another name, or open that folder", folder.display()).into());
        }
        let name = name.trim();
        let info = json!([{
            "type": "MOD_INFO", "id": id, "name": name, "description": name, "category": "items", "dependencies": ["dda"],
        }]);
        write_whole(&folder.join(MOD_INFO), layout::format(&info.to_string()).unwrap_or_default().as_bytes())?;
        // Among the game's mods it finds its game unasked, wherever that is moved.
        if !real(&folder)?.starts_with(game.join("mods")) {
            Setup { bases: vec![game], ..Setup::default() }.write(&folder)?;
        }
        Ok(folder)
    }
}

/// People point at the game's own folder as often as at its `data`.
pub(crate) fn data_folder(folder: &Path) -> PathBuf {
    let data = folder.join("data");
    if is_game(&data) { data } else { folder.to_owned() }
}

impl Setup {
    fn write(&self, root: &Path) -> Result<(), Failure> {
        let path = root.join(config::FILE_NAME);
        let _lock = FolderLock::around([path.as_path()])?;
        let old = if path.exists() { std::fs::read_to_string(&path)? } else { String::new() };
        let mut settings: DocumentMut = old.parse().map_err(|cause| format!("{}: {cause}", path.display()))?;
        for base in &self.bases {
            real(&root.join(base))?;
        }
        let bases = self.bases.iter().map(|base| base.to_string_lossy().into_owned());
        let values = [
            ("target", self.target.map(|target| Value::from(target.name()))),
            ("bases", (!self.bases.is_empty()).then(|| bases.collect())),
            ("rules", self.rules.as_deref().map(Value::from)),
        ];
        for (key, value) in values {
            match (value, settings.get_mut(key).and_then(Item::as_value_mut)) {
                (Some(mut value), Some(old)) => {
                    *value.decor_mut() = old.decor().clone();
                    *old = value;
                }
                (Some(value), None) => settings[key] = value.into(),
                (None, _) => {
                    settings.remove(key);
                }
            }
        }
        let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
        Ok(write_whole(&path, settings.to_string().replace("\r\n", "\n").replace('\n', newline).as_bytes())?)
    }
}
