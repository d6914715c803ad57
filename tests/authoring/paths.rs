//! How the compiler finds a world's files.

use torchpass::authoring::compile_files;

use crate::support::*;

fn using(tileset: &str) -> String {
    bare_tmx(
        2,
        1,
        &format!(
            r#"<tileset firstgid="1" source="{tileset}"/>{}{}"#,
            layer("a", "1,2"),
            group(SPAWN)
        ),
    )
}

#[test]
fn spaces_accents_letter_case_and_backslashes_in_paths_make_no_difference() {
    let plain = tmx(2, 1, &(layer("a", "1,2") + &group(SPAWN)));
    let expected = build(&[("île 1.tmx", &plain)]).bytes;
    let references =
        ["../Mes décors/MURS.TSX", "..\\Mes décors\\MURS.TSX", "./../mes de\u{301}cors/murs.tsx"];
    for reference in references {
        let map = using(reference);
        let files = [
            ("cartes/Île 1.TMX", map.as_bytes()),
            ("Mes décors/MURS.TSX", TILESET.as_bytes()),
            ("Mes décors/Plain.PNG", IMAGE),
        ];
        assert!(compile_files(files).unwrap().bytes == expected, "{reference}");
    }
}

#[test]
fn a_missing_tileset_is_an_error_that_names_it_however_long_its_path() {
    let map = using("wall.tsx");
    let words = r#"map.tmx:1: the tileset "wall.tsx" is missing; did you mean "walls.tsx"?"#;
    assert_refused(&[("map.tmx", &map), ("walls.tsx", TILESET)], words);
    assert_refused(
        &[("map.tmx", &using(&("deep/".repeat(100) + "wall.tsx")))],
        "/wall.tsx\" is missing",
    );
}

#[test]
fn a_folder_starts_from_its_world_toml_or_else_its_only_map() {
    let (small, large) = (tmx(1, 1, ""), tmx(2, 2, ""));
    let width = |files: &[_]| build(files).report.levels[0].width;
    assert_eq!(width(&[("a.tmx", &small), ("._a.tmx", "junk"), ("package.json", "{}")]), 1);
    assert_eq!(
        width(&[
            ("w/a.tmx", &small),
            ("w/b.tmx", &large),
            ("w/World.TOML", "[[levels]]\nmap = 'b.tmx'")
        ]),
        2
    );
    assert_refused(
        &[("a.tmx", &small), ("b.tmx", &large)],
        r#"2 worlds or maps ("a.tmx", "b.tmx")"#,
    );
    assert_refused(&[("notes.txt", "")], "there is no world.toml and no Tiled map");
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    assert_refused(&[("map.tmx", TILESET)], r#"this is not a Tiled map: it holds a "tileset""#);
    assert_refused(&[("map.tmj", "{}")], "this is not a Tiled map");
    assert_refused(&[("map.tmj", "{\n\"layers\": [")], "map.tmj:2: this is not valid JSON");
    assert_refused(&[("map.tmx", "<map>\n<layer></map>")], "map.tmx:2: this is not valid XML");
    assert_refused(&[("map.tmx", " ")], "the file is empty");
}
