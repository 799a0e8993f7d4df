//! Writes what makes a folder a project or a mod: `proofhouse.toml` and `modinfo.json`.

use std::path::{Path, PathBuf};

use serde_json::json;
use toml_edit::{DocumentMut, Item, Value};

use super::lock::FolderLock;
use super::{ReloadOutcome, SaveError, write_whole};
use crate::config::Config;
use crate::edit::id_for_name;
use crate::installed_games::release_of;
use crate::listing::Files;
use crate::sources::{MOD_INFO, Sources, is_game, is_mod, real};
use crate::{InstalledGames, Kind, Layer, Options, Project, Target, TargetBasis, config, layout};

/// The part of `proofhouse.toml` that the window sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// None to infer it.
    pub target: Option<Target>,
    pub bases: Vec<PathBuf>,
    pub rules: Option<String>,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What a new project starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartingContent {
    #[default]
    StarterSet,
    /// The starter set's rules and materials, and no weapon.
    Basics,
}

/// The files of the starter set that [`StartingContent::Basics`] takes.
const BASIC_FILES: [&str; 2] = ["rule_sets.json", "gear/materials.json"];

/// The folder inside `parent` for a project of this name, unless it already holds something.
fn free_folder(parent: &Path, name: &str) -> Result<PathBuf, Failure> {
    let id = id_for_name(name);
    if id.is_empty() {
        return Err("It needs a name with a letter or a digit in it".into());
    }
    let folder = parent.join(super::portable_file_name(&id));
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} is taken; choose another name, or open that folder", folder.display()).into());
    }
    Ok(folder)
}

impl Project {
    /// Writes a `native` project in a new folder inside `parent`, and returns that folder.
    pub fn start_native(parent: &Path, name: &str, content: StartingContent) -> Result<PathBuf, Failure> {
        let folder = free_folder(parent, name)?;
        let mut sources = Sources::starter();
        if content == StartingContent::Basics {
            sources
                .documents
                .retain(|document| document.layer != Layer::Project || BASIC_FILES.contains(&&*document.name));
        }
        Self::new(sources).save_into(&folder)?;
        Ok(folder)
    }

    pub fn setup(&self) -> Setup {
        let target = (self.target_basis() == TargetBasis::Named).then(|| self.target());
        Setup { target, bases: self.sources.named_bases.clone(), rules: self.sources.rules.clone() }
    }

    /// Writes the settings, keeping all else in that file, and reads the project under them.
    pub fn set_up(&mut self, setup: &Setup) -> Result<ReloadOutcome, Failure> {
        let root = self.root().ok_or("Save the project first, so that it has a folder for its settings")?;
        let games = self.options().games.clone();
        setup.without_this_machines_game(root, &games)?.write(root)?;
        self.sources.options = Options { games, ..Options::default() };
        Ok(self.read_again(&[])?)
    }

    /// Names the present target in the settings, if they name another and the whole project is open.
    pub fn save_target(&self) -> Result<(), Failure> {
        let Some(root) = self.root().filter(|_| self.sources.scope.is_empty()) else { return Ok(()) };
        let config = Config::read(root, &Files(None))?;
        if config.target.is_none_or(|named| named == self.target()) {
            return Ok(());
        }
        Setup { target: Some(self.target()), bases: config.bases, rules: config.rules }.write(root)
    }

    /// The id that a rule set has now, after any renames and after undoing them.
    fn present_rules_id(&self, id: &str) -> Option<String> {
        let mut ids = vec![id];
        for _ in &self.renamed_rule_sets {
            let linked =
                self.renamed_rule_sets.iter().filter(|pair| pair.iter().any(|end| ids.contains(&end.as_str())));
            let unseen: Vec<_> = linked.flatten().map(String::as_str).filter(|end| !ids.contains(end)).collect();
            ids.extend(unseen);
        }
        ids.into_iter().find(|id| self.find(Kind::RuleSet, id).is_some()).map(Into::into)
    }

    pub(crate) fn follow_renamed_rule_set(&mut self) {
        if let Some(id) = self.named_rules_id().and_then(|id| self.present_rules_id(id)) {
            self.sources.rules = Some(id);
        }
    }

    pub(super) fn save_renamed_rule_set(&mut self) -> Result<(), SaveError> {
        let Some(root) = self.root().filter(|_| !self.renamed_rule_sets.is_empty()) else { return Ok(()) };
        let Config { target, bases, rules, .. } = Config::read(root, &Files(None))?;
        let present = rules.as_deref().and_then(|id| self.present_rules_id(id));
        if present.is_none() || present == rules {
            return Ok(());
        }
        let path = root.join(config::FILE_NAME);
        let written = Setup { target, bases, rules: present }.write(root);
        written.map_err(|cause| SaveError::Unwritable { path: path.clone(), source: std::io::Error::other(cause) })?;
        self.sources.settings = std::fs::read(path).ok();
        Ok(())
    }

    /// Makes an empty mod, in `parent` or else among the game's own, and returns its folder.
    pub fn start_mod(
        game: &Path,
        name: &str,
        parent: Option<&Path>,
        games: &InstalledGames,
    ) -> Result<PathBuf, Failure> {
        let game = data_folder(&real(game).map_err(|_| format!("There is no folder {}", game.display()))?);
        if !is_game(&game) {
            return Err(
                format!("{} is not the game's folder: it has no data/core and data/json", game.display()).into()
            );
        }
        let id = id_for_name(name);
        let folder = free_folder(&parent.map_or_else(|| game.join("mods"), Path::to_owned), name)?;
        let name = name.trim();
        let info = json!([{
            "type": "MOD_INFO", "id": id, "name": name, "description": name, "category": "items", "dependencies": ["dda"],
        }]);
        write_whole(&folder.join(MOD_INFO), layout::format(&info.to_string()).unwrap_or_default().as_bytes())?;
        // Among the game's mods it finds its game unasked, wherever that is moved.
        let setup =
            Setup { bases: vec![game.clone()], ..Setup::default() }.without_this_machines_game(&folder, games)?;
        if !real(&folder)?.starts_with(game.join("mods")) {
            setup.write(&folder)?;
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
    /// A game that is named by its whole path is remembered for the user, and only its release goes into the project.
    fn without_this_machines_game(&self, root: &Path, games: &InstalledGames) -> Result<Self, Failure> {
        let mut setup = self.clone();
        let is_mod_for_game = self.target.map_or(is_mod(root), |target| target != Target::Native);
        let place = self.bases.iter().position(|base| base.is_absolute() && is_game(&data_folder(base)));
        if let Some(place) = place.filter(|_| is_mod_for_game) {
            let game = data_folder(&self.bases[place]);
            let release = release_of(&game);
            if self.target.is_none_or(|target| target == release) && games.remember(&game)? {
                setup.bases.remove(place);
                setup.target = Some(release);
            }
        }
        Ok(setup)
    }

    fn write(&self, root: &Path) -> Result<(), Failure> {
        let path = root.join(config::FILE_NAME);
        let _lock = FolderLock::around([path.as_path()])?;
        let old = if path.exists() { std::fs::read_to_string(&path)? } else { String::new() };
        let mut settings: DocumentMut = old.parse().map_err(|cause| format!("{}: {cause}", path.display()))?;
        for base in &self.bases {
            real(&root.join(base))?;
        }
        // Windows takes forward slashes too, and a teammate's system takes nothing else.
        let bases = self.bases.iter().map(|base| base.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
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
