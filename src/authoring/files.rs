//! Where a world's files come from, and how one file finds another.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::limits::{MAX_FILE_BYTES, MAX_FILE_HINTS, MAX_FILES, MAX_READ_BYTES};
use super::problem::{Problem, SLIP_LIKENESS, nearest, quote, quote_path};

/// A tree of files. Paths use `/`, and the empty path is the top folder.
pub trait Files {
    /// A file's bytes, or `None` if there is no such file.
    ///
    /// # Errors
    /// The reason why a file that exists cannot be read.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String>;

    /// The names in a folder, those of folders ending in `/`. Empty if there is no such folder.
    fn list(&self, folder: &str) -> Vec<String>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.get(path).cloned())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.keys().filter_map(|path| path.strip_prefix(&prefix));
        let names: BTreeSet<_> =
            inside.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        names.into_iter().map(String::from).collect()
    }
}

/// A file that was found, under the path it really has.
pub(super) struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Opens files within the bounds of one build.
pub(super) struct Opener<'a> {
    files: &'a dyn Files,
    opened: usize,
    read_bytes: usize,
    missed: usize,
    /// The names in each folder that was searched, folded and as they are.
    spellings: BTreeMap<String, BTreeSet<(String, String)>>,
}

impl<'a> Opener<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, opened: 0, read_bytes: 0, missed: 0, spellings: BTreeMap::new() }
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    /// Opens a file, forgiving the letter case and the encoding of accents: a world saved on
    /// Windows or macOS may differ in both from the names on disk, and works there.
    pub fn open(&mut self, path: &str) -> Result<Option<File>, Problem> {
        self.opened += 1;
        if self.opened > MAX_FILES {
            return Err(Problem::in_file(
                path,
                format!("a world may use at most {MAX_FILES} files"),
            ));
        }
        if let Some(file) = self.read(path)? {
            return Ok(Some(file));
        }
        self.respell(path).map_or(Ok(None), |path| self.read(&path))
    }

    /// Says that a file is missing, and names a neighbour that may have been meant.
    pub fn missing(&mut self, what: &str, path: &str) -> String {
        let message = format!("{what} {} is missing", quote_path(path));
        self.missed += 1;
        let (folder, name) = split(path);
        let names = if self.missed <= MAX_FILE_HINTS { self.list(folder) } else { Vec::new() };
        let alike = names.iter().filter(|other| extension(other) == extension(name));
        match nearest(name, alike.map(String::as_str)) {
            Some((near, likeness)) if likeness > SLIP_LIKENESS => {
                format!("{message}; did you mean {}?", quote(near))
            }
            _ => message,
        }
    }

    fn read(&mut self, path: &str) -> Result<Option<File>, Problem> {
        let refuse = |message: String| Problem::in_file(path, message);
        if self.read_bytes > MAX_READ_BYTES {
            return Err(refuse(format!("a world's files may total {} MiB", MAX_READ_BYTES >> 20)));
        }
        let read = self.files.read(path).map_err(|why| refuse(format!("cannot be read: {why}")))?;
        let Some(bytes) = read else { return Ok(None) };
        if bytes.len() > MAX_FILE_BYTES {
            return Err(refuse(format!("a file may be at most {} MiB", MAX_FILE_BYTES >> 20)));
        }
        self.read_bytes += bytes.len();
        Ok(Some(File { path: path.into(), bytes }))
    }

    fn respell(&mut self, path: &str) -> Option<String> {
        let mut found = String::new();
        for part in path.split_inclusive('/') {
            let folder = if found == "/" { "/" } else { found.trim_end_matches('/') };
            let spellings = self.spellings.entry(folder.into()).or_insert_with(|| {
                self.files.list(folder).into_iter().map(|name| (fold(&name), name)).collect()
            });
            let wanted = fold(part);
            let first_alike = spellings.range((wanted.clone(), String::new())..).next();
            let is_root = matches!(part, "../" | "/") || part.ends_with(":/");
            if is_root || spellings.contains(&(wanted.clone(), part.into())) {
                found += part;
            } else {
                found += &first_alike.filter(|(folded, _)| *folded == wanted)?.1;
            }
        }
        Some(found)
    }
}

/// A name without the differences that people do not see or do not mean.
pub(super) fn fold(name: &str) -> String {
    name.trim().nfc().collect::<String>().to_lowercase()
}

/// A path's folder and its last name.
pub(super) fn split(path: &str) -> (&str, &str) {
    match path.rsplit_once('/') {
        Some(("", name)) => ("/", name),
        Some(parts) => parts,
        None => ("", path),
    }
}

pub(super) fn extension(path: &str) -> String {
    split(path).1.rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default()
}

/// The path that `reference` means inside `folder`, with `.` and `..` worked out.
pub(super) fn join(folder: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    let absolute = reference.starts_with('/') || reference.get(1..3) == Some(":/");
    let whole =
        if absolute || folder.is_empty() { reference } else { format!("{folder}/{reference}") };
    let mut parts: Vec<&str> = Vec::new();
    for part in whole.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("{}{}", if whole.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

/// The path that `reference` means when it is written in the file `from`.
pub(super) fn beside(from: &str, reference: &str) -> String {
    join(split(from).0, reference)
}
