//! Each part of the project uses only the parts beneath it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type Module = Vec<String>;
type Uses = BTreeMap<Module, BTreeSet<Module>>;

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

/// The path in the crate of the module that a file is: `["dungeon", "guest"]` for `dungeon/guest/mod.rs`.
fn module_of(file: &Path) -> Module {
    let path = file.strip_prefix(root().join("src")).unwrap().with_extension("");
    path.iter().filter(|&part| part != "mod").map(|part| part.to_str().unwrap().into()).collect()
}

/// Every path with `::` in some Rust code, with groups such as `a::{b, c}` written out.
fn paths_in(source: &str) -> Vec<Module> {
    let lines = source.lines().take_while(|&line| line != "mod tests {");
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join(" ");
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let (mut paths, mut groups) = (Vec::new(), Vec::<String>::new());
    for piece in code.split_inclusive(|letter| !is_in_path(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_path(letter));
        let path = groups.concat() + word;
        if piece.ends_with("::{") {
            groups.push(word.into());
        } else if !word.is_empty() && path.contains("::") {
            paths.push(path.split("::").map(String::from).collect());
        }
        if piece.ends_with('}') {
            groups.pop();
        }
    }
    paths
}

/// The paths in the code of `module`, each from the top of the crate.
fn paths_used(module: &[String], source: &str) -> Vec<Module> {
    let from_top = |path: Module| {
        let steps_up = path.iter().take_while(|&part| part == "super").count();
        match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            _ => [&module[..module.len() - steps_up], &path[steps_up..]].concat(),
        }
    };
    paths_in(source).into_iter().map(from_top).collect()
}

/// Which of the crate's modules each one uses.
fn crate_uses() -> Uses {
    let files = files_under(&root().join("src"), "rs");
    let modules: BTreeSet<Module> = files.iter().map(|file| module_of(file)).collect();
    let holder = |mut path: Module| {
        while !modules.contains(&path) {
            path.pop()?;
        }
        Some(path)
    };
    let used_by = |file: &PathBuf| {
        let paths = paths_used(&module_of(file), &fs::read_to_string(file).unwrap());
        (module_of(file), paths.into_iter().filter_map(holder).collect())
    };
    files.iter().map(used_by).collect()
}

/// Each use that is part of a circle among the files and folders directly in `folder`.
fn circles_in(folder: &[String], uses: &Uses) -> BTreeSet<(String, String)> {
    let entry = |module: &Module| {
        Some(module.strip_prefix(folder)?.first().map_or("mod", String::as_str).to_string())
    };
    let pairs = uses.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    let mut links: BTreeSet<_> =
        pairs.filter_map(|(user, used)| entry(user).zip(entry(used))).collect();
    // What uses nothing, or is used by nothing, is in no circle.
    loop {
        let before = links.clone();
        let others = || before.iter().filter(|(user, used)| user != used);
        links.retain(|(user, used)| {
            user != used && others().any(|it| it.0 == *used) && others().any(|it| it.1 == *user)
        });
        if links == before {
            return links;
        }
    }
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
    for (module, used) in crate_uses() {
        let Some(place) = order.iter().position(|&top| module[0] == top) else {
            assert_eq!(module, ["lib"], "no module of lib.rs holds this file");
            continue;
        };
        for used in used {
            assert!(!order[place + 1..].contains(&&*used[0]), "{module:?} uses {used:?}");
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle_in_the_compiler_the_bot_or_the_guest() {
    let uses = crate_uses();
    let mut circles = Vec::new();
    for part in ["authoring", "bot", "dungeon/guest"] {
        let part = module_of(&root().join("src").join(part));
        assert!(uses.contains_key(&part));
        for folder in uses.keys().filter(|module| module.starts_with(&part)) {
            for (user, used) in circles_in(folder, &uses) {
                circles.push(format!("in {}, {user} uses {used}", folder.join("/")));
            }
        }
    }
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn each_folder_of_the_shim_imports_only_the_folders_beneath_it() {
    let shim = root().join("host-shim");
    // The player's styles and the compiler's glue are built into `dist`.
    let built = root().join("dist");
    for (folder, beneath) in [
        ("core", &[][..]),
        ("page", &["core", "index.js"]),
        ("node", &["core", "index.js"]),
        ("server", &["core", "node", "index.js", "node.js"]),
    ] {
        let files = files_under(&shim.join(folder), "js");
        assert!(!files.is_empty());
        for file in files {
            let source = fs::read_to_string(&file).unwrap();
            for specifier in imports(&source).into_iter().filter(|it| it.starts_with('.')) {
                let target = resolve(&file, specifier);
                let is_in = |name: &&str| target.starts_with(shim.join(name));
                let is_allowed =
                    is_in(&folder) || beneath.iter().any(is_in) || target.starts_with(&built);
                assert!(is_allowed, "{} imports {specifier}", file.display());
            }
        }
    }
}

#[test]
fn the_core_and_what_runs_in_a_page_load_nothing_of_node() {
    for folder in ["host-shim/core", "host-shim/page"] {
        for file in files_under(&root().join(folder), "js") {
            let source = fs::read_to_string(&file).unwrap();
            assert!(!source.contains("from \"node:"), "{} needs Node", file.display());
            // The package's entry points lead to the other folders.
            let is_core = folder.ends_with("core");
            let uses_entry = imports(&source).iter().any(|it| it.starts_with("torchpass"));
            assert!(!(is_core && uses_entry), "{} imports an entry point", file.display());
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
    let paths = paths_used(&["e".into(), "f".into()], rust);
    let paths: Vec<_> = paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["a::x", "a::y", "b", "c::g", "d::H"]);
    let script = "import { x } from \"a\";\nimport \"b\";\nawait import(\"c\");";
    assert_eq!(imports(script), ["a", "b", "c"]);
}

#[test]
fn a_circle_is_found_through_a_folder_and_without_what_only_leads_to_it() {
    let module = |path: &str| -> Module { path.split('/').map(String::from).collect() };
    let uses = [("top/a", "top/b/x"), ("top/b/y", "top/a"), ("top/c", "top/a"), ("top", "top/c")];
    let uses = uses.map(|(user, used)| (module(user), BTreeSet::from([module(used)])));
    let circle = [("a".into(), "b".into()), ("b".into(), "a".into())];
    assert_eq!(circles_in(&module("top"), &uses.into()), circle.into());
}
