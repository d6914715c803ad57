//! The default properties that Tiled's project file gives each class, and lists as properties.

use serde_json::json;
use torchpass::content::Object;

use crate::support::*;

const PROJECT: &str = r#"{ "propertyTypes": [
  { "name": "door", "type": "class", "members": [{ "name": "locked", "type": "bool", "value": true }] },
  { "name": "Wall", "type": "class", "members": [{ "name": "collides", "type": "bool", "value": true }] },
  { "name": "Canopy", "type": "class", "members": [{ "name": "above", "type": "bool", "value": true }] },
  { "name": "Season", "type": "enum", "values": ["summer"] } ] }"#;

/// A spawn, a door, a tile of class Wall and a floor.
fn hall(more: &str) -> String {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="/plain.png"/><tile id="1" type="Wall"/></tileset>"#;
    let things = group(&(object("door", "", (1, 0), &[]) + SPAWN));
    let map = bare_tmx(4, 1, &[tileset, &layer("a", "1,1,2,1"), &things, more].concat());
    map.replace("/plain.png", "../plain.png")
}

fn build_hall(more: &str, project: &str) -> torchpass::authoring::Compiled {
    build(&[("maps/hall.tmx", &hall(more)), ("keep.tiled-project", project)])
}

fn is_locked(world: &torchpass::authoring::Compiled) -> bool {
    matches!(placed(world)[0].2, Object::Door { key: Some(_), .. })
}

#[test]
fn class_defaults_make_walls_and_lock_doors_in_a_map_that_marks_no_walls_another_way() {
    let world = build_hall("", PROJECT);
    assert_eq!((walls(&world), is_locked(&world)), (vec!["..#.".into()], true));
    assert_eq!(world.report.warnings, [""; 0]);
}

#[test]
fn beside_other_walls_class_defaults_wait_for_a_switch_that_a_warning_names() {
    let collision = layer("collision", "0,0,0,1");
    let world = build_hall(&collision, PROJECT);
    assert_eq!((walls(&world), is_locked(&world)), (vec!["...#".into()], false));
    let [warning] = &world.report.warnings[..] else { panic!("{:?}", world.report.warnings) };
    assert!(warning.contains(r#"class "Wall""#) && warning.ends_with("class_defaults = true"));

    let world = build_hall(&(collision + &properties(&[("class_defaults", "true")])), PROJECT);
    assert_eq!((walls(&world), is_locked(&world)), (vec!["..##".into()], true));
}

#[test]
fn an_objects_own_property_wins_over_its_classs_default() {
    let door = object("door", "", (1, 0), &[("locked", "false")]);
    let world =
        build(&[("a.tmx", &tmx(2, 1, &group(&(door + SPAWN)))), ("a.tiled-project", PROJECT)]);
    assert!(!is_locked(&world));
}

#[test]
fn a_layer_takes_the_defaults_of_its_class() {
    let leaves = layer("b", "1,0,0,0").replace("<layer", r#"<layer class="Canopy""#);
    assert_eq!(map_art(&build_hall(&leaves, PROJECT))["picture"]["layers"][1]["above"], true);
}

#[test]
fn a_faulty_project_file_is_a_warning() {
    let warnings = build_hall("", "{\n nonsense").report.warnings;
    assert!(warnings[0].starts_with("keep.tiled-project:2: class defaults are not read"));
}

#[test]
fn a_chests_items_may_be_a_list() {
    let list =
        r#"<property name="items" type="list"><item value="key"/><item value="gem"/></property>"#;
    let chest =
        format!(r#"<object type="chest" x="24" y="8"><properties>{list}</properties></object>"#);
    let xml = tmx(2, 1, &group(&(chest + SPAWN)));
    let items = json!([{ "type": "string", "value": "key" }, { "type": "string", "value": "gem" }]);
    let list = json!([{ "name": "items", "type": "list", "value": items }]);
    let objects = json!([{ "type": "chest", "x": 24, "y": 8, "properties": list }]);
    let json = tmj(2, 1, json!([{ "type": "objectgroup", "objects": objects }])).to_string();
    for map in [xml, json] {
        let chest = Object::Chest { key: None, loot: None, items: vec![item("key"), item("gem")] };
        assert_eq!(placed(&build_map(&map))[0].2, chest);
    }
}
