//! Each part of the project uses only the parts beneath it.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: &Path, extension: &str) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|it| files_under(&it.unwrap().path(), extension)).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().filter(|it| *it == extension).map(|_| path.into()))
        }
    }
}

/// The modules at the top of the crate that a file, `depth` modules down, names in its code.
fn modules_named(source: &str, depth: usize) -> Vec<String> {
    let code: Vec<_> = source.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
    let code = code.join(" ").replace(&"super::".repeat(depth), "crate::");
    let first_word = |path: &str| -> String {
        path.trim_start().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect()
    };
    let heads = |path: &str| match path.strip_prefix('{') {
        None => vec![first_word(path)],
        Some(group) => {
            let mut nesting = 1;
            let outermost = group.chars().map_while(|letter| {
                nesting += i32::from(letter == '{') - i32::from(letter == '}');
                (nesting > 0).then_some(if nesting > 1 { ' ' } else { letter })
            });
            outermost.collect::<String>().split(',').map(first_word).collect()
        }
    };
    code.split("crate::").skip(1).flat_map(heads).collect()
}

/// What a script imports, in its code and in its type comments.
fn imports(source: &str) -> Vec<&str> {
    let openings = ["from \"", "import \"", "import(\""];
    let starts = openings.iter().flat_map(|opening| source.match_indices(opening));
    let specifiers =
        starts.filter_map(|(at, opening)| source[at + opening.len()..].split_once('"'));
    specifiers.map(|(specifier, _)| specifier).collect()
}

/// Where a relative import leads.
fn resolve(file: &Path, specifier: &str) -> PathBuf {
    let mut path = file.parent().unwrap().to_path_buf();
    for part in specifier.split('/').filter(|&part| part != ".") {
        if part == ".." { _ = path.pop() } else { path.push(part) }
    }
    path
}

#[test]
fn each_module_uses_only_those_above_it_in_lib_rs() {
    let lib = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    let declared = |line| str::strip_suffix(line, ';')?.split_once("mod ").map(|it| it.1);
    let order: Vec<&str> = lib.lines().filter_map(declared).collect();
    assert!(order.contains(&"rules") && order.contains(&"dungeon"));
    for file in files_under(&root().join("src"), "rs") {
        let path = file.strip_prefix(root().join("src")).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().filter(|&part| part != "mod").collect();
        let Some(place) = order.iter().position(|&module| parts[0] == module) else {
            assert_eq!(parts, ["lib"], "no module of lib.rs holds this file");
            continue;
        };
        for used in modules_named(&fs::read_to_string(&file).unwrap(), parts.len()) {
            assert!(!order[place + 1..].contains(&&*used), "{} uses {used}", file.display());
        }
    }
}

#[test]
fn the_package_does_not_import_the_page() {
    for file in files_under(&root().join("host-shim"), "js") {
        for specifier in imports(&fs::read_to_string(&file).unwrap()) {
            let is_page = resolve(&file, specifier).starts_with(root().join("www"));
            assert!(!is_page, "{} imports {specifier}", file.display());
        }
    }
}

#[test]
fn the_page_imports_only_its_own_files_the_players_parts_and_the_packages_public_entry_points() {
    let manifest = fs::read_to_string(root().join("package.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    let (www, mut entry_points) = (root().join("www"), 0);
    for file in files_under(&www, "js").into_iter().filter(|it| !it.ends_with("vite.config.js")) {
        for specifier in imports(&fs::read_to_string(&file).unwrap()) {
            let is_allowed = match specifier.strip_prefix("torchpass") {
                Some(entry) => manifest["exports"].get(format!(".{entry}")).is_some(),
                // The lab and the replay viewer draw their panes from the player's parts.
                None if specifier.starts_with("#player/") => true,
                None => specifier.starts_with('.') && resolve(&file, specifier).starts_with(&www),
            };
            assert!(is_allowed, "{} imports {specifier}", file.display());
            entry_points += usize::from(specifier.starts_with("torchpass"));
        }
    }
    assert!(entry_points > 0);
}

#[test]
fn the_scans_find_every_way_of_naming_another_module() {
    let rust =
        "use crate::{a::{x, y}, b};\n// crate::no\nfn f() { crate::c::g(super::super::d::H) }";
    assert_eq!(modules_named(rust, 2), ["a", "b", "c", "d"]);
    let script = "import { x } from \"a\";\nimport \"b\";\nawait import(\"c\");";
    assert_eq!(imports(script), ["a", "b", "c"]);
}
