//! What layers, tiles and objects mean.

use torchpass::content::{LootId, MonsterId, Object, Rules};

use crate::support::*;

#[test]
fn a_bare_map_plays_under_the_built_in_rules() {
    assert_eq!(world(&build_map(&tmx(1, 1, &group(SPAWN)))).rules, Rules::built_in());
}

#[test]
fn a_layer_or_a_group_named_for_collision_is_solid_in_any_case_even_when_hidden() {
    let hidden = layer("COLLISIONS", "0,1,0,0,0").replace("<layer", r#"<layer visible="0""#);
    let grouped = format!(r#"<group name="Collision">{}</group>"#, layer("rocks", "0,0,1,0,0"));
    let shapes = r#"<objectgroup name="collision"><object x="48" y="0" width="16" height="16"/></objectgroup>"#;
    let body = [&hidden, &grouped, shapes, &layer("collision art", "1,1,1,1,1")].concat();
    assert_eq!(walls(&build_map(&tmx(5, 1, &body))), [".###."]);
}

#[test]
fn a_tile_is_solid_only_if_its_property_is_true() {
    for (property, row) in
        [(r#""Solid" value="true""#, ".#"), (r#""collides" value="false""#, "..")]
    {
        let map = tmx(2, 1, &layer("a", "1,2"))
            .replace(r#""collides" type="bool" value="true""#, property);
        assert_eq!(walls(&build_map(&map)), [row]);
    }
}

#[test]
fn the_offsets_of_nested_groups_add_up_for_tiles_and_objects() {
    let inner = layer("a", "2,0,0,0,0,0,0,0") + &group(r#"<object type="spawn" x="24" y="8"/>"#);
    let body =
        format!(r#"<group offsetx="20"><group offsetx="12" offsety="16">{inner}</group></group>"#);
    let world = build_map(&tmx(4, 2, &body));
    assert_eq!(walls(&world), ["....", "..#."]);
    assert_eq!(placed(&world), [(3, 1, Object::Spawn)]);
}

#[test]
fn properties_configure_each_class() {
    let key = Some(item("key"));
    let chest = |key, loot, items: &[&str]| Object::Chest {
        key,
        loot,
        items: items.iter().map(|name| item(name)).collect(),
    };
    let cases: [(_, _, &[_], _); 10] = [
        (
            "Monster",
            "RAT",
            &[("Respawn_S", "1.5")],
            Object::Monster { kind: MonsterId(0), respawn_ms: 1500 },
        ),
        ("item", " potion ", &[], Object::Item { kind: item("potion"), respawn_ms: 0 }),
        ("door", "", &[("open", "true")], Object::Door { key: None, open: true }),
        ("door", "", &[("locked", "true")], Object::Door { key, open: false }),
        (
            "door",
            "",
            &[("key", "key"), ("locked", "false")],
            Object::Door { key: None, open: false },
        ),
        ("chest", "", &[], chest(None, Some(LootId(1)), &[])),
        (
            "chest",
            "",
            &[("items", "bow, gem,gem"), ("key", "key")],
            chest(key, None, &["bow", "gem", "gem"]),
        ),
        ("chest", "", &[("loot", "none")], chest(None, None, &[])),
        ("light", "", &[("radius", "9")], Object::Light { radius_tiles: 9 }),
        ("EXIT", "", &[], Object::Exit),
    ];
    for (class, name, properties, expected) in cases {
        let world =
            build_map(&tmx(2, 1, &group(&(object(class, name, (1, 0), properties) + SPAWN))));
        assert_eq!(placed(&world)[0], (1, 0, expected));
        assert_eq!(world.report.warnings, [""; 0]);
    }
}

#[test]
fn every_faulty_object_is_reported_with_its_line() {
    let objects = [
        object("monster", "skelton", (0, 0), &[]),
        object("item", "", (0, 0), &[]),
        object("item", "gem", (0, 0), &[("respawn_s", "-1")]),
        object("door", "", (1, 0), &[("key", "sword")]),
        object("light", "", (0, 0), &[("radius", "wide")]),
    ];
    assert_eq!(
        errors(&[("map.tmx", &tmx(2, 1, &group(&objects.join("\n"))))]),
        [
            r#"map.tmx:5: unknown monster "skelton"; did you mean "skeleton"?"#,
            r#"map.tmx:6: the item has no name; its name is its kind, such as "potion""#,
            "map.tmx:7: respawn_s is -1, which is out of range; it must be from 0 to 3600",
            r#"map.tmx:8: the item "sword" is not a key; give it key = true in world.toml"#,
            r#"map.tmx:9: radius must be a number, not "wide""#,
        ]
    );
}

#[test]
fn what_is_ignored_gets_one_warning_and_a_hint() {
    let objects = [
        object("tree", "", (0, 0), &[]),
        object("Tree", "", (0, 0), &[]),
        object("mosnter", "rat", (0, 0), &[]),
        object("", "potion", (0, 0), &[]),
        object("", "a note", (0, 0), &[]),
        object("item", "gem", (0, 0), &[("respawn", "3"), ("colour", "red")]),
        object("exit", "", (7, 0), &[]),
    ];
    let world = build_map(&tmx(1, 1, &group(&(objects.join("\n") + SPAWN))));
    assert_eq!(
        world.report.warnings,
        [
            r#"map.tmx:5: objects of class "tree" are ignored"#,
            r#"map.tmx:7: objects of class "mosnter" are ignored; did you mean "monster"?"#,
            r#"map.tmx:8: the object "potion" has no class, so it is ignored; set its class to "item""#,
            "map.tmx:9: shapes and points that have no class are ignored",
            r#"map.tmx:10: the property "colour" is ignored: it means nothing on this item"#,
            r#"map.tmx:10: the property "respawn" is ignored; did you mean "respawn_s"?"#,
            "map.tmx:11: the exit at (7, 0) is outside the map, and is left out",
        ]
    );
    assert_eq!(placed(&world).len(), 2);
}

#[test]
fn a_map_with_no_spawn_gets_one_inside_its_walls_and_not_in_the_void() {
    let rows = "2,2,2,0,0,0,0,0, 2,1,2,0,0,0,0,0, 2,2,2,0,0,0,0,0";
    let world = build_map(&tmx(8, 3, &layer("a", rows)));
    assert_eq!(placed(&world), [(1, 1, Object::Spawn)]);
    assert_eq!(
        world.report.warnings,
        ["map.tmx: the map has no spawn, so one was added at (1, 1)"]
    );
}

#[test]
fn a_spawn_in_a_wall_is_left_out_and_the_others_keep_their_order() {
    let spawns = [2, 1, 0].map(|x| object("spawn", "", (x, 0), &[])).concat();
    let world = build_map(&tmx(3, 1, &(layer("a", "1,2,1") + &group(&spawns))));
    assert_eq!(placed(&world), [(2, 0, Object::Spawn), (0, 0, Object::Spawn)]);
    assert_eq!(
        world.report.warnings,
        ["map.tmx:5: the spawn at (1, 0) is in a wall or a door, and is left out"]
    );
    assert_refused(&[("map.tmx", &tmx(1, 1, &layer("a", "2")))], "nowhere to stand");
}

#[test]
fn an_exit_behind_a_wall_gets_a_warning_until_a_door_is_cut() {
    let map = |more: &str| {
        tmx(
            2,
            2,
            &(layer("a", "1,2,2,1") + &group(&(object("exit", "", (1, 1), &[]) + SPAWN + more))),
        )
    };
    let warning = "map.tmx:5: the exit at (1, 1) cannot be reached from any spawn";
    assert_eq!(build_map(&map("")).report.warnings, [warning]);
    assert_eq!(build_map(&map(&object("door", "", (1, 0), &[]))).report.warnings, [""; 0]);
}
