//! Which files a path stands for, and in what order the game would load them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use thiserror::Error;
use walkdir::WalkDir;

use crate::config::{self, Config};
use crate::game_files::{self, LoadingQuirk};
use crate::git::{GitError, Snapshot, Version};
use crate::listing::{Files, Progress};
use crate::mods::{BaseFolders, ModInfo, UnknownDependency, find_base_folders};
use crate::schema::Extra;
use crate::{Document, Layer, Target, built_in, infer, other_files};

/// What the command line may say in place of `proofhouse.toml`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub bases: Vec<PathBuf>,
    pub target: Option<Target>,
    pub rules: Option<String>,
    /// Of the project itself. A base is read from the disk, unless it is staged along with the project.
    pub version: Version,
    pub progress: Arc<Progress>,
    /// Where to look for the game of a mod that names none.
    pub games: crate::InstalledGames,
}

#[derive(Debug, Error)]
pub enum OpenError {
    #[error("Cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error("{} is not valid: {cause}", path.display())]
    Config { path: PathBuf, cause: String },
    #[error(transparent)]
    Git(#[from] GitError),
}

/// How a project came by its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TargetBasis {
    /// The settings or the command line name it.
    #[default]
    Named,
    /// It is the release of the game beneath, or native for content that is not for the game.
    Inferred,
    /// There is no game to go by, only the way in which the records are written.
    Guessed,
}

/// How much of what the content builds on is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoadedBases {
    All,
    AllButSomeMods,
    NoGame,
}

/// A project's documents in load order, with what was learnt in finding them.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub root: Option<PathBuf>,
    /// Where new files go, which for a game's data folder is its `json`.
    pub content_folder: String,
    /// Set for a mod whose `path` names one file, so that the game would load no other.
    pub only_file: Option<String>,
    /// The files and folders that findings and tables cover. With none, the whole project.
    pub scope: Vec<PathBuf>,
    pub documents: Vec<Document>,
    pub target: Target,
    pub target_basis: TargetBasis,
    pub rules: Option<String>,
    /// Whether the content is for a game whose data is not loaded.
    pub lacks_game: bool,
    /// The git submodules of the project or its bases whose files could not be read.
    pub absent_submodules: Vec<String>,
    pub unknown_dependencies: Vec<UnknownDependency>,
    /// How many files the game passes over, because they are for use with a mod that is not there.
    pub files_for_absent_mods: usize,
    pub levels: config::Levels,
    pub design_settings: config::DesignSettings,
    pub options: Options,
    /// The paths that it was opened at.
    pub opened: Vec<PathBuf>,
    /// As they were given, and as they were found with the mods that they need.
    pub named_bases: Vec<PathBuf>,
    pub base_folders: Vec<PathBuf>,
    /// The bytes of `proofhouse.toml`.
    pub settings: Option<Vec<u8>>,
    pub extra: Option<Arc<Extra>>,
    pub simulated_findings: Vec<crate::SimulatedFinding>,
}

pub(crate) const MOD_INFO: &str = "modinfo.json";

impl Sources {
    pub fn covers(&self, document: &Document) -> bool {
        let is_in_scope = |scope: &PathBuf| document.path.as_ref().is_some_and(|path| path.starts_with(scope));
        document.layer == Layer::Project && (self.scope.is_empty() || self.scope.iter().any(is_in_scope))
    }

    /// The ids of the mods that are needed, and have nothing loaded in their place.
    pub fn absent_mods(&self) -> impl Iterator<Item = &str> {
        let absent = self.unknown_dependencies.iter().filter(|dependency| !dependency.is_misspelt);
        absent.map(|dependency| dependency.id.as_str())
    }

    pub fn loaded_bases(&self) -> LoadedBases {
        if self.lacks_game {
            LoadedBases::NoGame
        } else if self.absent_mods().next().is_some() || !self.absent_submodules.is_empty() {
            LoadedBases::AllButSomeMods
        } else {
            LoadedBases::All
        }
    }

    pub fn starter() -> Self {
        let mut documents = built_in::documents(Target::Native);
        let content = built_in::starter_files().into_iter().filter(|(name, _)| is_content(name));
        documents.extend(content.map(|(name, bytes)| Document::new(name, Layer::Project, bytes)));
        let settings = built_in::starter_files().into_iter().find(|(name, _)| name == config::FILE_NAME);
        let config = settings.as_ref().and_then(|(_, bytes)| toml_edit::de::from_slice::<config::Config>(bytes).ok());
        let rules = config.and_then(|config| config.rules);
        Self { documents, rules, settings: settings.map(|(_, bytes)| bytes.into()), ..Self::default() }
    }

    /// Adds a file that is not on disk yet, and returns its place.
    pub fn add_document(&mut self, name: String) -> usize {
        let mut document = with_target(Document::new(name, Layer::Project, b"[]").emptied(), self.target);
        document.path = self.root.as_ref().map(|root| shown(root).join(&document.name));
        document.extra.clone_from(&self.extra);
        self.documents.push(document);
        self.documents.len() - 1
    }

    /// Whether a record whose text is the same in both means the same in both.
    pub fn is_read_like(&self, other: &Self) -> bool {
        (self.target, &self.extra, &self.base_folders, self.loaded_bases())
            == (other.target, &other.extra, &other.base_folders, other.loaded_bases())
    }

    pub fn read_all(paths: &[PathBuf], options: &Options) -> Result<Vec<Self>, OpenError> {
        let mut projects: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for path in paths {
            let path = real(path)?;
            let root = project_of(&path);
            // In a plain folder of mods, each mod is a project of its own.
            let inner = if root == path && !is_marked(&root) { marked_below(&root) } else { Vec::new() };
            // The loose files among a game's mods are its launcher's, and not content.
            if inner.is_empty() || !root.parent().is_some_and(is_game) {
                projects.entry(root).or_default().push(path);
            }
            projects.extend(inner.into_iter().map(|folder| (folder.clone(), vec![folder])));
        }
        projects.into_iter().map(|(root, paths)| Self::read(root, &paths, options)).collect()
    }

    /// `paths` lie in `root`, and are what findings cover.
    pub fn read(root: PathBuf, paths: &[PathBuf], options: &Options) -> Result<Self, OpenError> {
        let mut snapshot = Snapshot::take(&root, paths, &options.version)?;
        let former_root = snapshot.as_mut().and_then(|snapshot| snapshot.former_root.take());
        let mut absent_submodules: Vec<_> =
            snapshot.iter().flat_map(|snapshot| snapshot.absent_submodules.clone()).collect();
        let files = Files(snapshot.map(|snapshot| snapshot.files));
        let config = Config::read(&root, &files)?;
        let named: Vec<_> = config.bases.iter().map(|base| base_path(base, &root, former_root.as_deref())).collect();
        let mut bases = if options.bases.is_empty() { &named } else { &options.bases }
            .iter()
            .map(|base| real(base).map(|base| crate::disk::data_folder(&base)))
            .collect::<Result<Vec<_>, _>>()?;
        let is_game_above = |above: &&Path| is_game(above) && root.starts_with(above.join("mods"));
        if bases.is_empty()
            && let Some(game_folder) = root.ancestors().skip(1).find(is_game_above)
        {
            bases.push(game_folder.to_owned());
        }
        let named_target = options.target.or(config.target);
        let is_for_game = named_target.map_or(is_mod(&root), |target| target != Target::Native) && !is_game(&root);
        let has_game = !options.bases.is_empty() || bases.iter().any(|base| is_game(base));
        let found_game = (is_for_game && !has_game).then(|| options.games.find(named_target)).flatten();
        bases.splice(0..0, found_game.clone());
        let BaseFolders { folders, unknown } = find_base_folders(&root, &bases);
        let active: Vec<_> = folders.iter().filter_map(|folder| ModInfo::read(folder)).map(|info| info.id).collect();

        let mut layers = Vec::new();
        for (place, folder) in folders.iter().enumerate() {
            let parts = content_paths(folder);
            let is_staged = options.version == Version::Staged;
            let staged = if is_staged { Snapshot::of_staged_base(&root, folder, &parts)? } else { None };
            absent_submodules.extend(staged.iter().flat_map(|base| base.absent_submodules.clone()));
            let base_files = Files(staged.map(|base| base.files));
            layers.push(base_files.read_layer(folder, &parts, Layer::Base(place), &active, &options.progress));
        }
        absent_submodules.sort();
        absent_submodules.dedup();
        let absent_submodules = absent_submodules.iter().map(|folder| shown(folder).display().to_string()).collect();
        let mut project_documents =
            files.read_layer(&root, &content_paths(&root), Layer::Project, &active, &options.progress);
        if !is_mod(&root) && !is_game(&root) {
            project_documents.retain(|document| !other_files::is_foreign(document, &root, &config.exclude));
        }
        let schemas = config.schemas.paths(&root).map(|path| path.map(|path| shown(&path)));
        for document in project_documents.iter_mut().filter(|document| schemas.contains(&document.path)) {
            document.loading_quirk = Some(LoadingQuirk::LoadedThoughHidden);
        }
        let game = layers.iter().zip(&folders).find(|(_, folder)| is_game(folder));
        let game = game.map(|(layer, _)| infer::release_of_game(layer));
        let (target, target_basis) = match named_target {
            Some(target) => (target, TargetBasis::Named),
            None => infer_target(&root, &project_documents, game),
        };
        let is_for_absent_mod = |document: &&Document| document.loading_quirk == Some(LoadingQuirk::ForAbsentMod);
        let files_for_absent_mods = project_documents.iter().filter(is_for_absent_mod).count();
        game_files::keep_for_target(&mut project_documents, target, is_mod(&root));
        let lacks_game = target != Target::Native && game.is_none() && !is_game(&root);
        let info_file = root.join(MOD_INFO);
        for file in paths.iter().chain([&info_file]).filter(|path| path.is_file()) {
            let name = name_in(&root, file);
            let shown = shown(file);
            // Where case does not count, `modinfo.json` may have been listed as `ModInfo.json`.
            let is_listed_as = |document: &Document| {
                let is_same = |path: &PathBuf| same_file::is_same_file(path, file).unwrap_or(false);
                document.path.as_ref() == Some(&shown)
                    || document.name.eq_ignore_ascii_case(&name) && document.path.as_ref().is_some_and(is_same)
            };
            if name != config::FILE_NAME && !project_documents.iter().any(is_listed_as) {
                project_documents.push(files.document(name, Layer::Project, file, shown));
            }
        }

        let mut documents = built_in::documents(target);
        for (mut layer, folder) in layers.into_iter().zip(&folders) {
            let is_for_game = is_game(folder) || is_mod(folder);
            let dialect = if target == Target::Native && is_for_game { game.unwrap_or(target) } else { target };
            game_files::keep_for_target(&mut layer, dialect, is_mod(folder));
            documents.extend(layer.into_iter().map(|document| with_target(document, dialect)));
        }
        documents.extend(project_documents.into_iter().map(|document| with_target(document, target)));
        let extra = config.schemas.read(&root, &files, target)?.map(Arc::new);
        for document in &mut documents {
            document.extra.clone_from(&extra);
        }
        let content_path = if is_game(&root) { "json".into() } else { content_path_of_mod(&root) };
        let only_file = root.join(&content_path).is_file().then(|| content_path.clone());
        let is_folder = only_file.is_none() && !content_path.is_empty();
        let content_folder = if is_folder { content_path + "/" } else { String::new() };
        Ok(Self {
            scope: if paths.contains(&root) { Vec::new() } else { paths.iter().map(|path| shown(path)).collect() },
            root: Some(root),
            content_folder,
            only_file,
            documents,
            target,
            target_basis,
            rules: options.rules.clone().or(config.rules),
            lacks_game,
            absent_submodules,
            unknown_dependencies: unknown,
            files_for_absent_mods: if target.dialect().has_mod_interactions { files_for_absent_mods } else { 0 },
            levels: config.lints,
            design_settings: config.design,
            options: options.clone(),
            opened: paths.to_vec(),
            named_bases: if options.bases.is_empty() {
                found_game.into_iter().chain(config.bases).collect()
            } else {
                bases
            },
            base_folders: folders,
            settings: config.bytes,
            extra,
            simulated_findings: Vec::new(),
        })
    }
}

/// A base is named from the project's folder, as that was when the settings were written.
fn base_path(base: &Path, root: &Path, former_root: Option<&Path>) -> PathBuf {
    let Some(former_root) = former_root.filter(|_| base.starts_with("..")) else { return root.join(base) };
    // The former folder is gone, so the system could not step up from it.
    let steps_up = base.iter().take_while(|part| *part == "..").count();
    let above = former_root.ancestors().nth(steps_up).unwrap_or(former_root);
    let former = above.iter().chain(base.iter().skip(steps_up)).collect::<PathBuf>();
    if former.exists() { former } else { root.join(base) }
}

pub(crate) fn real(path: &Path) -> Result<PathBuf, OpenError> {
    dunce::canonicalize(path).map_err(|source| OpenError::Unreadable { path: path.to_owned(), source })
}

/// A path from the working folder, if it lies below that.
pub(crate) fn shown(path: &Path) -> PathBuf {
    let here = std::env::current_dir().and_then(dunce::canonicalize);
    here.ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}

pub(crate) fn is_game(folder: &Path) -> bool {
    ["core", "json"].iter().all(|part| folder.join(part).is_dir())
}

pub(crate) fn is_mod(folder: &Path) -> bool {
    folder.join(MOD_INFO).is_file()
}

/// Whether a file of this name could matter to a project: as content, settings or a schema.
pub(crate) fn is_read(name: &str) -> bool {
    is_content(name) || name.ends_with(".schema.json") || name == config::FILE_NAME
}

pub(crate) fn is_content(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".proofhouse") || name.ends_with(".json") && !name.ends_with(".schema.json")
}

/// The nearest folder that is marked as a project, a mod or a game; else the path's own folder.
pub fn project_of(path: &Path) -> PathBuf {
    let is_project = |folder: &&Path| {
        let holds_path = *folder == path || ["core", "json"].iter().any(|part| path.starts_with(folder.join(part)));
        folder.join(config::FILE_NAME).is_file() || folder.join(MOD_INFO).is_file() || holds_path && is_game(folder)
    };
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let root = folder.ancestors().find(is_project).unwrap_or(folder);
    // The mod `dda` only points at the game's own content.
    root.ancestors().nth(2).filter(|game| root.ends_with("mods/dda") && is_game(game)).unwrap_or(root).to_owned()
}

pub(crate) fn is_marked(folder: &Path) -> bool {
    folder.join(config::FILE_NAME).is_file() || folder.join(MOD_INFO).is_file() || is_game(folder)
}

/// The outermost projects and mods inside a folder.
fn marked_below(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.file_type().is_dir() && !name.starts_with('.') && name != other_files::PACKAGES_FOLDER
    };
    let mut found = Vec::new();
    let mut folders = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown);
    while let Some(entry) = folders.next() {
        if let Some(entry) = entry.ok().filter(|entry| is_marked(entry.path())) {
            if project_of(entry.path()) == entry.path() {
                found.push(entry.into_path());
            }
            folders.skip_current_dir();
        }
    }
    found
}

fn with_target(mut document: Document, target: Target) -> Document {
    document.target = if document.name.ends_with(".proofhouse") { Target::Native } else { target };
    document
}

/// `game` is the release of the game among the bases.
fn infer_target(root: &Path, documents: &[Document], game: Option<Target>) -> (Target, TargetBasis) {
    if is_game(root) {
        return (infer::release_of_game(documents), TargetBasis::Inferred);
    }
    match (game, infer::has_new_items(documents)) {
        (_, Some(true)) | (None, None) if !is_mod(root) => (Target::Native, TargetBasis::Inferred),
        (Some(release), _) => (release, TargetBasis::Inferred),
        (None, _) => (infer::guess_release(documents), TargetBasis::Guessed),
    }
}

pub(crate) fn name_in(root: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(root).unwrap_or(file).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn content_path_of_mod(root: &Path) -> String {
    ModInfo::read(root).map(|info| info.path).unwrap_or_default()
}

fn content_paths(root: &Path) -> Vec<PathBuf> {
    if is_game(root) {
        return vec![root.join("core"), root.join("json")];
    }
    vec![root.join(content_path_of_mod(root)).components().collect()]
}
