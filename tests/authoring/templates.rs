//! What an object inherits from its template and its tile.

use serde_json::json;
use torchpass::content::Object;

use crate::support::*;

#[test]
fn an_object_overrides_its_template_in_either_format() {
    let xml =
        format!("<template>{}</template>", object("item", "gem", (0, 0), &[("respawn_s", "3")]));
    let properties = json!([{ "name": "respawn_s", "type": "int", "value": 3 }]);
    let json = json!({ "type": "template", "object": { "type": "item", "name": "gem", "properties": properties } });
    for (path, template) in [("parts/gem.tx", xml), ("parts/gem.tj", json.to_string())] {
        let objects = format!(
            r#"<object template="{path}" x="24" y="8"/><object template="{path}" name="bow" x="40" y="8">
            <properties><property name="respawn_s" value="9"/></properties></object>{SPAWN}"#
        );
        let world = build(&[("map.tmx", &tmx(3, 1, &group(&objects))), (path, &template)]);
        assert_eq!(
            placed(&world)[..2],
            [
                (1, 0, Object::Item { kind: item("gem"), respawn_ms: 3000 }),
                (2, 0, Object::Item { kind: item("bow"), respawn_ms: 9000 }),
            ]
        );
    }
}

#[test]
fn a_template_takes_the_class_of_its_tile_from_its_own_tileset() {
    let tileset = r#"<tileset tilewidth="16" tileheight="16" tilecount="4"><tile id="1" class="light">
        <properties><property name="radius" value="7"/></properties></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="../sets/props.tsx"/>
        <object gid="2" width="16" height="16"/></template>"#;
    let objects = group(&format!(r#"<object template="parts/torch.tx" x="16" y="16"/>{SPAWN}"#));
    for in_the_map in ["", r#"<tileset firstgid="50" source="sets/props.tsx"/>"#] {
        let map = tmx(2, 2, &format!("{in_the_map}{objects}"));
        let world =
            build(&[("map.tmx", &map), ("parts/torch.tx", template), ("sets/props.tsx", tileset)]);
        assert_eq!(placed(&world)[0], (1, 0, Object::Light { radius_tiles: 7 }));
        assert_eq!(walls(&world), ["..", ".."]);
    }
}

#[test]
fn a_missing_template_is_reported_once() {
    let map = tmx(1, 1, &group(&"<object template=\"gone.tx\"/>\n".repeat(3)));
    assert_refused(&[("map.tmx", &map)], r#"map.tmx:5: the template "gone.tx" is missing"#);
}

#[test]
fn templates_that_include_each_other_are_refused() {
    let uses = |path: &str| format!(r#"<template><object template="{path}"/></template>"#);
    let map = tmx(1, 1, &group(r#"<object template="a.tx"/>"#));
    let files =
        [("map.tmx", map.as_str()), ("a.tx", &uses("./b.tx")), ("b.tx", &uses("x/../a.tx"))];
    assert_refused(&files, r#"templates include each other: "a.tx", "b.tx", "a.tx""#);
}
