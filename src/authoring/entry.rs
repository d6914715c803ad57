//! Finds the file that a world starts from.

use super::files::{File, Opener, extension, fold, join, split};
use super::limits::MAX_SEARCHED_FOLDERS;
use super::problem::{Problem, quote_path};

const MANIFEST: &str = "world.toml";

/// Opens `path`, or the `world.toml` or only map that is nearest the top of the folder `path`.
pub fn find(files: &mut Opener, path: &str) -> Result<File, Problem> {
    let path = join("", path);
    let shown = if path.is_empty() { "." } else { &path };
    if let Some(file) = files.open(&path)? {
        return Ok(file);
    }
    let mut folders = vec![path.clone()];
    let mut searched = 0;
    while !folders.is_empty() {
        searched += folders.len();
        let (inner, paths) = contents(files, &folders);
        match candidates(files, paths).as_slice() {
            [] => folders = inner.into_iter().take(MAX_SEARCHED_FOLDERS - searched).collect(),
            [only] => {
                return files.open(only)?.ok_or_else(|| Problem::in_file(only, "cannot be read"));
            }
            several => return Err(Problem::in_file(shown, choose_among(several))),
        }
    }
    let (parent, name) = split(&path);
    let exists = !files.list(&path).is_empty() || files.list(parent).contains(&format!("{name}/"));
    Err(Problem::in_file(
        shown,
        if exists || path.is_empty() {
            format!("there is no {MANIFEST} and no Tiled map (.tmx, .tmj or .json) in this folder")
        } else {
            files.missing("the file or folder", &path)
        },
    ))
}

/// The folders and the files directly inside `folders`, without those that tools leave behind.
pub fn contents(files: &Opener, folders: &[String]) -> (Vec<String>, Vec<String>) {
    let (mut inner, mut paths) = (Vec::new(), Vec::new());
    for folder in folders {
        for name in files.list(folder) {
            if !name.starts_with('.') && !matches!(name.as_str(), "node_modules/" | "__MACOSX/") {
                let list = if name.ends_with('/') { &mut inner } else { &mut paths };
                list.push(join(folder, &name));
            }
        }
    }
    inner.sort();
    paths.sort();
    (inner, paths)
}

fn candidates(files: &mut Opener, mut paths: Vec<String>) -> Vec<String> {
    let is_manifest = |path: &String| fold(split(path).1) == MANIFEST;
    if paths.iter().any(is_manifest) {
        paths.retain(is_manifest);
    } else {
        paths.retain(|path| is_map(files, path));
    }
    paths
}

fn is_map(files: &mut Opener, path: &str) -> bool {
    match extension(path).as_str() {
        "tmx" | "tmj" => true,
        // Tilesets, and much else, end in .json too.
        "json" => files.open(path).ok().flatten().is_some_and(|file| {
            let text = String::from_utf8_lossy(&file.bytes);
            text.contains("\"layers\"") && text.contains("\"tilewidth\"")
        }),
        _ => false,
    }
}

fn choose_among(paths: &[String]) -> String {
    let shown: Vec<_> = paths.iter().take(8).map(|path| quote_path(path)).collect();
    format!(
        "this folder holds {} worlds or maps ({}); name one, or list the maps in a {MANIFEST}",
        paths.len(),
        shown.join(", ")
    )
}
