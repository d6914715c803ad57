//! Walls that are drawn in Tiled's collision editor.

use serde_json::json;

use crate::support::*;

const WHOLE: &str = r#"<object x="0" y="0" width="16" height="16"/>"#;

/// A map whose second tile has `shapes`, and is `tile_height` pixels tall.
fn with_shapes(size: (u32, u32), tile_height: u32, shapes: &str, body: &str) -> String {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="{tile_height}" tilecount="2" columns="2">
        <image source="plain.png"/><tile id="1"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    );
    bare_tmx(size.0, size.1, &format!("{tileset}{body}{}", group(SPAWN)))
}

#[test]
fn collision_shapes_are_walls_in_a_map_that_marks_none_another_way() {
    let world = build_map(&with_shapes((3, 1), 16, WHOLE, &layer("a", "1,2,1")));
    assert_eq!((walls(&world), world.report.warnings), (vec![".#.".into()], vec![]));

    let spawn = json!({ "type": "objectgroup", "objects": [{ "type": "spawn", "x": 8, "y": 8 }] });
    let mut map = tmj(3, 1, json!([{ "type": "tilelayer", "data": [1, 2, 1] }, spawn]));
    let shapes = json!({ "type": "objectgroup", "objects": [{ "width": 16, "height": 16 }] });
    map["tilesets"][0]["tiles"] = json!([{ "id": 1, "objectgroup": shapes }]);
    assert_eq!(walls(&build(&[("map.tmj", &map.to_string())])), [".#."]);
}

#[test]
fn beside_other_walls_collision_shapes_wait_for_a_switch_that_a_warning_names() {
    let layers = layer("a", "1,2,1") + &layer("collision", "0,0,1");
    let world = build_map(&with_shapes((3, 1), 16, WHOLE, &layers));
    assert_eq!(walls(&world), ["..#"]);
    let [warning] = &world.report.warnings[..] else { panic!("{:?}", world.report.warnings) };
    assert!(warning.ends_with("give the map the property collision_shapes = true"), "{warning}");

    for (switch, expected) in [("true", ".##"), ("false", "..#")] {
        let body = properties(&[("collision_shapes", switch)]) + &layers;
        let world = build_map(&with_shapes((3, 1), 16, WHOLE, &body));
        assert_eq!((walls(&world), world.report.warnings), (vec![expected.into()], vec![]));
    }
}

#[test]
fn only_the_trunk_of_a_tall_tree_is_solid_however_the_tree_is_flipped() {
    let trunk =
        r#"<object x="4" y="34" width="8" height="12"/><object x="8" y="24"><point/></object>"#;
    let tree = |gid: u32| {
        let cells = layer("a", &format!("0,0,0,0, 0,0,0,0, 0,{gid},0,0"));
        walls(&build_map(&with_shapes((4, 3), 48, trunk, &cells)))
    };
    assert_eq!(tree(2), ["....", "....", ".#.."]);
    assert_eq!(tree(2 | 1 << 30), [".#..", "....", "...."]);
    assert_eq!(tree(2 | 1 << 29), ["....", "....", "...#"]);
}

#[test]
fn the_shapes_of_a_tile_object_are_stretched_and_turned_with_it() {
    let lower_half = r#"<object x="0" y="8" width="16" height="8"/>"#;
    let placed = |attributes: &str| {
        let object = group(&format!(r#"<object gid="2" width="48" height="32" {attributes}/>"#));
        walls(&build_map(&with_shapes((4, 3), 16, lower_half, &object)))
    };
    assert_eq!(placed(r#"x="16" y="32""#), ["....", ".###", "...."]);
    assert_eq!(placed(r#"x="16" y="0" rotation="90""#), [".#..", ".#..", ".#.."]);
}

#[test]
fn a_capsule_is_round_at_its_ends() {
    let capsule =
        r#"<object type="collision" x="0" y="0" width="112" height="64"><capsule/></object>"#;
    let world = build_map(&tmx(7, 4, &group(&format!("{capsule}{SPAWN}"))));
    assert_eq!(walls(&world), [".#####.", "#######", "#######", ".#####."]);
}

#[test]
fn a_polygon_stands_on_the_tile_under_its_middle() {
    let exit =
        r#"<object type="exit" x="16" y="0"><polygon points="0,0 48,0 48,48 0,48"/></object>"#;
    let world = build_map(&tmx(4, 3, &group(&format!("{SPAWN}{exit}"))));
    assert_eq!(placed(&world)[1], (2, 1, torchpass::content::Object::Exit));
}
