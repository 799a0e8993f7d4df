//! Which files a path stands for, and in what order the game would load them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use thiserror::Error;
use walkdir::WalkDir;

use crate::config::{self, Config};
use crate::git::{self, GitError, Version};
use crate::listing::{Files, Progress};
use crate::mods::{ModInfo, with_dependencies};
use crate::schema::Extra;
use crate::{Document, Kind, Layer, Record, Target, built_in};

/// What the command line may say in place of `proofhouse.toml`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub bases: Vec<PathBuf>,
    pub target: Option<Target>,
    pub rules: Option<String>,
    /// Of the project itself. Its bases are always read from the disk.
    pub version: Version,
    pub progress: Arc<Progress>,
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

/// A project's documents in load order, with what was learnt in finding them.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub root: Option<PathBuf>,
    /// Where new files go, which for a game's data folder is its `json`.
    pub content_folder: String,
    /// The files and folders that findings and tables cover. With none, the whole project.
    pub scope: Vec<PathBuf>,
    pub documents: Vec<Document>,
    pub target: Target,
    pub is_target_inferred: bool,
    pub rules: Option<String>,
    /// What the content builds on and was not found, so that no id can be called unknown.
    pub missing_bases: Vec<String>,
    pub levels: config::Levels,
    pub options: Options,
    /// The paths that it was opened at.
    pub opened: Vec<PathBuf>,
    /// As they were given, and as they were found with the mods that they need.
    pub named_bases: Vec<PathBuf>,
    pub base_folders: Vec<PathBuf>,
    /// The bytes of `proofhouse.toml`.
    pub settings: Option<Vec<u8>>,
    pub extra: Option<Arc<Extra>>,
    pub rulings: Vec<crate::Ruling>,
}

pub(crate) const MOD_INFO: &str = "modinfo.json";

impl Sources {
    pub fn covers(&self, document: &Document) -> bool {
        let is_in_scope = |scope: &PathBuf| document.path.as_ref().is_some_and(|path| path.starts_with(scope));
        document.layer == Layer::Project && (self.scope.is_empty() || self.scope.iter().any(is_in_scope))
    }

    pub fn starter() -> Self {
        let mut documents = built_in::documents(Target::Native);
        let content = built_in::starter_files().into_iter().filter(|(name, _)| is_content(name));
        documents.extend(content.map(|(name, bytes)| Document::new(name, Layer::Project, bytes)));
        let settings = built_in::starter_files().into_iter().find(|(name, _)| name == config::FILE_NAME);
        Self { documents, settings: settings.map(|(_, bytes)| bytes.into()), ..Self::default() }
    }

    /// Adds a file that is not on disk yet, and returns its place.
    pub fn add_document(&mut self, name: String) -> usize {
        let mut document = speaking(Document::new(name, Layer::Project, b"[]").emptied(), self.target);
        document.path = self.root.as_ref().map(|root| shown(root).join(&document.name));
        document.extra.clone_from(&self.extra);
        self.documents.push(document);
        self.documents.len() - 1
    }

    /// Whether a record whose text is the same in both means the same in both.
    pub fn is_read_like(&self, other: &Self) -> bool {
        (self.target, &self.extra, &self.base_folders, &self.missing_bases)
            == (other.target, &other.extra, &other.base_folders, &other.missing_bases)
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
        let (files, disk) = (Files(git::snapshot(&root, &options.version, is_read)?), Files::default());
        let config = Config::read(&root, &files)?;
        let named: Vec<_> = config.bases.iter().map(|base| root.join(base)).collect();
        let mut bases = if options.bases.is_empty() { &named } else { &options.bases }
            .iter()
            .map(|base| real(base).map(|base| crate::disk::data_folder(&base)))
            .collect::<Result<Vec<_>, _>>()?;
        if bases.is_empty() {
            bases.extend(
                root.ancestors()
                    .skip(1)
                    .find(|above| is_game(above) && root.starts_with(above.join("mods")))
                    .map(Path::to_owned),
            );
        }
        let (folders, mut missing_bases) = with_dependencies(&root, &bases);
        let active: Vec<_> = folders.iter().filter_map(|folder| ModInfo::read(folder)).map(|info| info.id).collect();

        let mut layers: Vec<_> = folders
            .iter()
            .enumerate()
            .map(|(place, folder)| {
                disk.read_layer(folder, &content_folders(folder), Layer::Base(place), &active, &options.progress)
            })
            .collect();
        let mut own = files.read_layer(&root, &content_folders(&root), Layer::Project, &active, &options.progress);
        let schemas = config.schemas.paths(&root).map(|path| path.map(|path| shown(&path)));
        own.retain(|document| !schemas.contains(&document.path));
        for file in paths.iter().filter(|path| path.is_file()) {
            let (name, shown) = (name_in(&root, file), shown(file));
            if name != config::FILE_NAME && own.iter().all(|document| document.path.as_ref() != Some(&shown)) {
                own.push(files.document(name, Layer::Project, file, shown));
            }
        }
        let game =
            layers.iter().zip(&folders).find(|(_, folder)| is_game(folder)).and_then(|(layer, _)| infer(layer, true));
        let chosen = options.target.or(config.target);
        let is_for_game = is_game(&root) || root.join(MOD_INFO).is_file();
        let target = chosen.unwrap_or_else(|| match (infer(&own, is_for_game), game) {
            (Some(Target::Native), _) => Target::Native,
            (own, game) => game.or(own).unwrap_or_default(),
        });
        if target != Target::Native && game.is_none() && !is_game(&root) {
            missing_bases.insert(0, "the game".into());
        }

        let mut documents = built_in::documents(target);
        for (layer, folder) in layers.iter_mut().zip(&folders) {
            let is_for_game = is_game(folder) || folder.join(MOD_INFO).is_file();
            let dialect = if target == Target::Native && is_for_game { game.unwrap_or(target) } else { target };
            documents.extend(layer.drain(..).map(|document| speaking(document, dialect)));
        }
        documents.extend(own.into_iter().map(|document| speaking(document, target)));
        let extra = config.schemas.read(&root, &files, target)?.map(Arc::new);
        documents.iter_mut().for_each(|document| document.extra.clone_from(&extra));
        let content_folder = if is_game(&root) {
            "json/".into()
        } else {
            ModInfo::read(&root).map(|info| info.folder).unwrap_or_default()
        };
        Ok(Self {
            scope: if paths.contains(&root) { Vec::new() } else { paths.iter().map(|path| shown(path)).collect() },
            root: Some(root),
            content_folder,
            documents,
            target,
            is_target_inferred: chosen.is_none(),
            rules: options.rules.clone().or(config.rules),
            missing_bases,
            levels: config.lints,
            options: options.clone(),
            opened: paths.to_vec(),
            named_bases: match options.bases.is_empty() {
                true => config.bases,
                false => bases,
            },
            base_folders: folders,
            settings: config.bytes,
            extra,
            rulings: Vec::new(),
        })
    }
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

/// Whether a file of this name could matter to a project: as content, settings or a schema.
pub(crate) fn is_read(name: &str) -> bool {
    is_content(name) || name.ends_with(".schema.json") || name == config::FILE_NAME
}

pub(crate) fn is_content(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".proofhouse") || name.ends_with(".json") && !name.ends_with(".schema.json")
}

/// The nearest folder that is marked as a project, a mod or a game; else the path's own folder.
pub(crate) fn project_of(path: &Path) -> PathBuf {
    let is_project = |folder: &&Path| {
        let holds_path = *folder == path || ["core", "json"].iter().any(|part| path.starts_with(folder.join(part)));
        folder.join(config::FILE_NAME).is_file() || folder.join(MOD_INFO).is_file() || holds_path && is_game(folder)
    };
    let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let root = own.ancestors().find(is_project).unwrap_or(own);
    // The mod `dda` only points at the game's own content.
    root.ancestors().nth(2).filter(|game| root.ends_with("mods/dda") && is_game(game)).unwrap_or(root).to_owned()
}

pub(crate) fn is_marked(folder: &Path) -> bool {
    folder.join(config::FILE_NAME).is_file() || folder.join(MOD_INFO).is_file() || is_game(folder)
}

/// The outermost projects and mods inside a folder.
fn marked_below(folder: &Path) -> Vec<PathBuf> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.file_type().is_dir() && !entry.file_name().to_string_lossy().starts_with('.');
    let (mut found, mut folders) = (Vec::new(), WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown));
    while let Some(entry) = folders.next() {
        if let Some(entry) = entry.ok().filter(|entry| is_marked(entry.path())) {
            found.extend(Some(entry.into_path()).filter(|folder| project_of(folder) == *folder));
            folders.skip_current_dir();
        }
    }
    found
}

fn speaking(mut document: Document, target: Target) -> Document {
    document.target = if document.name.ends_with(".proofhouse") { Target::Native } else { target };
    document
}

/// The release that the way of writing items points to.
fn infer(documents: &[Document], is_for_game: bool) -> Option<Target> {
    let records = documents
        .iter()
        .filter(|document| !document.name.ends_with(".proofhouse"))
        .flat_map(|document| &document.entries);
    let items: Vec<&Record> =
        records.map(|entry| &*entry.record).filter(|record| record.kind == Some(Kind::Item)).collect();
    let count =
        |keys: &[&str]| items.iter().filter(|item| keys.iter().any(|key| item.value.get(key).is_some())).count();
    let new = items.iter().filter(|item| item.type_name == "ITEM").count();
    Some(match items.len() {
        0 => return None,
        all if 2 * new >= all => {
            if is_for_game {
                Target::Cdda0I
            } else {
                Target::Native
            }
        }
        _ if count(&["melee_damage", "armor", "variants"]) > count(&["bashing", "cutting", "covers"]) => Target::Cdda0H,
        _ => Target::Cdda0F,
    })
}

pub(crate) fn name_in(root: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(root).unwrap_or(file).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn content_folders(root: &Path) -> Vec<PathBuf> {
    if is_game(root) {
        return vec![root.join("core"), root.join("json")];
    }
    vec![ModInfo::read(root).map_or(root.to_owned(), |info| root.join(info.folder))]
}
