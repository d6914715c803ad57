//! Which tiles an object stands on or covers.

use torchpass::content::Object;

use crate::support::*;

fn covered(attributes: &str, inner: &str) -> Vec<String> {
    let shape = format!(r#"<object type="collision" {attributes}>{inner}</object>"#);
    walls(&build_map(&tmx(5, 4, &group(&shape))))
}

#[test]
fn a_shape_makes_the_tiles_solid_whose_centres_it_covers() {
    let sloppy_box = covered(r#"x="15" y="14" width="35" height="33""#, "");
    assert_eq!(sloppy_box, [".....", ".##..", ".##..", "....."]);
    let ellipse = covered(r#"x="0" y="0" width="64" height="64""#, "<ellipse/>");
    assert_eq!(ellipse, [".##..", "####.", "####.", ".##.."]);
    let triangle = covered(r#"x="16" y="0""#, r#"<polygon points="0,0 56,0 0,56"/>"#);
    assert_eq!(triangle, [".###.", ".##..", ".#...", "....."]);
}

#[test]
fn a_turned_box_turns_about_its_corner() {
    let turned = covered(r#"x="32" y="0" width="48" height="16" rotation="90""#, "");
    assert_eq!(turned, [".#...", ".#...", ".#...", "....."]);
}

#[test]
fn a_thin_wall_a_line_and_a_point_still_block() {
    assert_eq!(
        covered(r#"x="16" y="17" width="48" height="3""#, ""),
        [".....", ".###.", ".....", "....."]
    );
    let line = covered(r#"x="8" y="8""#, r#"<polyline points="0,0 32,0 32,32"/>"#);
    assert_eq!(line, ["###..", "..#..", "..#..", "....."]);
    assert_eq!(covered(r#"x="70" y="50""#, "<point/>"), [".....", ".....", ".....", "....#"]);
}

#[test]
fn a_shape_far_larger_than_the_map_is_cut_to_it() {
    let band = covered(r#"x="-1e12" y="32" width="2e12" height="1e12""#, "");
    assert_eq!(band, [".....", ".....", "#####", "#####"]);
}

#[test]
fn a_tile_object_is_anchored_at_its_bottom_left_unless_its_tileset_says_otherwise() {
    let map = tmx(
        4,
        4,
        &group(r#"<object type="spawn" gid="2147483649" x="32" y="32" width="16" height="16"/>"#),
    );
    assert_eq!(placed(&build_map(&map)), [(2, 1, Object::Spawn)]);
    let aligned = map.replace("<tileset ", r#"<tileset objectalignment="topright" "#);
    assert_eq!(placed(&build_map(&aligned)), [(1, 2, Object::Spawn)]);
}

#[test]
fn a_wide_door_fills_each_of_its_tiles_once() {
    let doors = r#"<object type="door" x="16" y="0" width="32" height="16"/><object type="door" x="40" y="8"/>"#;
    let door = Object::Door { key: None, open: false };
    let world = build_map(&tmx(4, 1, &group(&format!("{SPAWN}{doors}"))));
    assert_eq!(placed(&world)[1..], [(1, 0, door.clone()), (2, 0, door)]);
}
