//! A project's files as git has them, with symbolic links followed and submodules entered as the disk would.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::moves::folder_holding;
use super::{GitError, Repository, Version};
use crate::config;
use crate::sources::is_read;

/// As in Linux. It ends a loop of links.
const MOST_LINKS_FOLLOWED: usize = 40;
/// What git calls a file with nothing in it, under SHA-1 and SHA-256, cut to a length that tells it from any other.
const EMPTY_FILE_HASHES: [&str; 2] = ["e69de29bb2d1d6434b8b29ae775ad8c2", "473a0f4c3be8a93681a267e3b1e9a7dc"];

#[derive(Default)]
pub(crate) struct Snapshot {
    /// By the paths that they would have on disk now.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Where the project's folder was at the time, if it has been moved since.
    pub former_root: Option<PathBuf>,
    /// The submodules whose files git does not have here.
    pub absent_submodules: Vec<PathBuf>,
}

enum Node {
    /// The place of its repository in [`Tree::repositories`], and the name of its contents there.
    File(usize, String),
    Link(PathBuf),
}

/// All that is in one version of a repository, by whole paths.
#[derive(Default)]
struct Tree {
    repositories: Vec<Repository>,
    nodes: BTreeMap<PathBuf, Node>,
    unmerged: Vec<PathBuf>,
    absent_submodules: Vec<PathBuf>,
}

impl Snapshot {
    /// None for the disk's own version. `scope` are the paths in `root` that the project was opened at.
    pub fn take(root: &Path, scope: &[PathBuf], version: &Version) -> Result<Option<Self>, GitError> {
        if *version == Version::OnDisk {
            return Ok(None);
        }
        let repository = Repository::around(root)?;
        let commit = if let Version::Revision(revision) = version { Some(repository.commit(revision)?) } else { None };
        let mut tree = Tree::default();
        tree.add(repository.clone(), commit.as_deref(), root)?;
        if let Some(path) = tree.unmerged.iter().find(|path| path.starts_with(root) && is_wanted(path)) {
            return Err(GitError::Unmerged(path.strip_prefix(root).unwrap_or(path).display().to_string()));
        }

        let former_place = |folder: &Path| commit.as_ref().and_then(|_| tree.former_place(folder));
        let former_root = former_place(root);
        let mut sources = BTreeMap::new();
        tree.find_files(former_root.as_deref().unwrap_or(root), root, &mut Vec::new(), &mut sources);
        for folder in scope.iter().filter(|folder| former_root.is_none() && *folder != root) {
            if let Some(former) = former_place(folder) {
                sources.retain(|path, _| !path.starts_with(&former) || path.exists());
                tree.find_files(&former, folder, &mut Vec::new(), &mut sources);
            }
        }
        // Settings that are kept out of git, as they often are for the path of the game, still apply.
        let settings = root.join(config::FILE_NAME);
        if !sources.contains_key(&settings) && settings.is_file() && !repository.tracks(&settings)? {
            sources.insert(settings.clone(), settings);
        }
        let files = tree.read(sources)?;
        Ok(Some(Self { files, former_root, absent_submodules: tree.absent_submodules }))
    }

    /// A base of the project in `root`, as it is staged. `parts` are the paths in it that hold its content.
    /// None if the project's repository has nothing of it, so that only the disk has it.
    pub fn of_staged_base(root: &Path, base: &Path, parts: &[PathBuf]) -> Result<Option<Self>, GitError> {
        let repository = Repository::around(root)?;
        if !base.starts_with(&repository.top) {
            return Ok(None);
        }
        let mut tree = Tree::default();
        tree.add(repository, None, base)?;
        let mut sources = BTreeMap::new();
        for part in parts {
            tree.find_files(part, part, &mut Vec::new(), &mut sources);
        }
        if sources.is_empty() && tree.absent_submodules.is_empty() {
            return Ok(None);
        }
        let files = tree.read(sources)?;
        Ok(Some(Self { files, former_root: None, absent_submodules: tree.absent_submodules }))
    }
}

impl Tree {
    /// Adds a commit, or with none the index. Submodules are entered only if they lie in `root`, or hold it.
    fn add(&mut self, repository: Repository, commit: Option<&str>, root: &Path) -> Result<(), GitError> {
        let listing = match commit {
            Some(commit) => repository.list(&["ls-tree", "-r", "-z", commit])?,
            None => repository.list(&["ls-files", "--stage", "-z"])?,
        };
        let has_empty_file = listing.iter().any(|line| EMPTY_FILE_HASHES.iter().any(|hash| line.contains(hash)));
        let only_announced =
            if commit.is_none() && has_empty_file { repository.only_announced()? } else { HashSet::new() };
        let place = self.repositories.len();
        self.repositories.push(repository.clone());
        let mut links = Vec::new();
        for (about, name) in listing.iter().filter_map(|line| line.split_once('\t')) {
            let path = repository.top.join(name);
            let (mode, hash, stage) = match about.split(' ').collect::<Vec<_>>()[..] {
                [mode, _, hash] if commit.is_some() => (mode, hash, "0"),
                [mode, hash, stage] => (mode, hash, stage),
                _ => continue,
            };
            match mode {
                _ if only_announced.contains(name) => {}
                _ if stage != "0" => self.unmerged.push(path),
                "120000" => links.push((path, hash)),
                "160000" if path.starts_with(root) || root.starts_with(&path) => self.add_submodule(path, hash, root),
                "160000" => {}
                _ => {
                    self.nodes.insert(path, Node::File(place, hash.into()));
                }
            }
        }
        let targets = repository.contents(links.iter().map(|(_, hash)| *hash))?;
        for ((path, _), target) in links.into_iter().zip(targets) {
            self.nodes.insert(path, Node::Link(String::from_utf8_lossy(&target).into_owned().into()));
        }
        Ok(())
    }

    fn add_submodule(&mut self, folder: PathBuf, commit: &str, root: &Path) {
        // The folder of a submodule that was never fetched is empty, and belongs to the outer repository.
        let is_added = match Repository::around(&folder) {
            Ok(inner) if inner.top == folder => self.add(inner, Some(commit), root).is_ok(),
            _ => false,
        };
        if !is_added {
            self.absent_submodules.push(folder);
        }
    }

    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Node)> {
        self.nodes.range(folder.to_owned()..).take_while(move |(path, _)| path.starts_with(folder))
    }

    /// Where a folder that this version lacks was, going by the files that are in it now.
    fn former_place(&self, folder: &Path) -> Option<PathBuf> {
        if !folder.is_dir() || self.below(folder).any(|(path, _)| is_wanted(path)) {
            return None;
        }
        let names: Vec<_> =
            files_on_disk(folder).filter_map(|file| Some(file.strip_prefix(folder).ok()?.into())).collect();
        let gone = self.nodes.keys().filter(|path| is_wanted(path) && !path.exists());
        folder_holding(&names, gone.map(PathBuf::as_path))
    }

    /// Notes each wanted file at or below `source`, under the path that it has when `source` is seen as `shown`.
    /// `entered` are the folders that links have led to on the way here.
    fn find_files(
        &self,
        source: &Path,
        shown: &Path,
        entered: &mut Vec<PathBuf>,
        found: &mut BTreeMap<PathBuf, PathBuf>,
    ) {
        let shown_path =
            |path: &Path| shown.iter().chain(path.strip_prefix(source).unwrap_or(path)).collect::<PathBuf>();
        if self.below(source).next().is_none() && !entered.is_empty() {
            // A link may lead out of the repository, or to files that git ignores.
            let files =
                WalkDir::new(source).follow_links(true).into_iter().flatten().filter(|file| file.file_type().is_file());
            let files = files.map(|file| (shown_path(file.path()), file.into_path()));
            found.extend(files.filter(|(path, _)| is_wanted(path)));
        }
        for (path, node) in self.below(source) {
            match node {
                Node::File(..) if is_wanted(&shown_path(path)) => {
                    found.insert(shown_path(path), path.clone());
                }
                Node::File(..) => {}
                Node::Link(_) => {
                    let is_new = |target: &PathBuf| !path.starts_with(target) && !entered.contains(target);
                    if let Some(target) = self.without_links(path).filter(is_new) {
                        entered.push(target.clone());
                        self.find_files(&target, &shown_path(path), entered, found);
                        entered.pop();
                    }
                }
            }
        }
    }

    /// The path with each link on it replaced by its target. None for a loop.
    fn without_links(&self, path: &Path) -> Option<PathBuf> {
        let mut path = path.to_owned();
        'follow: for _ in 0..MOST_LINKS_FOLLOWED {
            let mut real = PathBuf::new();
            let mut parts = path.components();
            while let Some(part) = parts.next() {
                match part {
                    Component::ParentDir => {
                        real.pop();
                    }
                    _ => real.push(part),
                }
                if let Some(Node::Link(target)) = self.nodes.get(&real) {
                    real.pop();
                    path = real.join(target).join(parts.as_path());
                    continue 'follow;
                }
            }
            return Some(real);
        }
        None
    }

    /// `sources` gives, for each path, the file that has its contents. One that git lacks is read from the disk.
    fn read(&self, sources: BTreeMap<PathBuf, PathBuf>) -> Result<BTreeMap<PathBuf, Vec<u8>>, GitError> {
        let mut files = BTreeMap::new();
        let mut requests = vec![Vec::new(); self.repositories.len()];
        for (path, source) in sources {
            match self.nodes.get(&source) {
                Some(Node::File(repository, hash)) => requests[*repository].push((path, hash.as_str())),
                _ => {
                    if let Ok(bytes) = std::fs::read(source) {
                        files.insert(path, bytes);
                    }
                }
            }
        }
        for (repository, request) in self.repositories.iter().zip(requests) {
            let contents = repository.contents(request.iter().map(|(_, hash)| *hash))?;
            files.extend(request.into_iter().map(|(path, _)| path).zip(contents));
        }
        Ok(files)
    }
}

fn is_wanted(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_read(&name.to_string_lossy()))
}

fn files_on_disk(folder: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path).filter(|path| is_wanted(path))
}

impl Repository {
    fn tracks(&self, file: &Path) -> Result<bool, GitError> {
        Ok(!self.list(&["ls-files", "-z", "--", &file.to_string_lossy()])?.is_empty())
    }

    /// The files added with `git add -N`. The index lists them as empty, and a commit leaves them out.
    fn only_announced(&self) -> Result<HashSet<String>, GitError> {
        let added =
            |option| self.list(&["diff", "--cached", "--name-only", "--no-renames", "--diff-filter=A", "-z", option]);
        let truly_added: HashSet<_> = added("--ita-invisible-in-index")?.into_iter().collect();
        Ok(added("--ita-visible-in-index")?.into_iter().filter(|name| !truly_added.contains(name)).collect())
    }

    fn contents<'a>(&self, hashes: impl Iterator<Item = &'a str>) -> Result<Vec<Vec<u8>>, GitError> {
        let hashes: Vec<_> = hashes.collect();
        if hashes.is_empty() {
            return Ok(Vec::new());
        }
        let output = self.run(&["cat-file", "--batch"], (hashes.join("\n") + "\n").as_bytes())?;
        let mut rest = &output[..];
        let mut next_contents = || {
            let header_end = rest.iter().position(|byte| *byte == b'\n')?;
            let length: usize = str::from_utf8(&rest[..header_end]).ok()?.rsplit(' ').next()?.parse().ok()?;
            let contents = rest.get(header_end + 1..header_end + 1 + length)?.to_vec();
            rest = rest.get(header_end + 2 + length..)?;
            Some(contents)
        };
        let missing = |hash: &str| GitError::Failed(format!("it does not have the object {hash}"));
        hashes.into_iter().map(|hash| next_contents().ok_or_else(|| missing(hash))).collect()
    }
}
