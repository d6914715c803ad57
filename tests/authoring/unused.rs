//! What a map holds and the game does not use gets one warning.

use crate::support::*;

fn warnings(body: &str) -> Vec<String> {
    let warnings = build_map(&tmx(4, 1, &format!("{body}{}", group(SPAWN)))).report.warnings;
    warnings.iter().map(|warning| warning.split_once(": ").unwrap().1.into()).collect()
}

#[test]
fn a_property_that_means_nothing_on_its_class_is_reported_once() {
    let door = |x| object("door", "", (x, 0), &[("opened_by", "lever")]);
    let exit = object("exit", "", (3, 0), &[("to", "cave")]);
    assert_eq!(
        warnings(&group(&[door(1), door(2), exit].concat())),
        [
            r#"the property "opened_by" is ignored: it means nothing on this door"#,
            r#"the property "to" is ignored: it means nothing on this exit"#
        ]
    );
}

#[test]
fn unused_properties_of_the_map_and_its_layers_are_listed() {
    let of_map = properties(&[("weather", "rain"), ("slug", "town")]);
    let of_layer =
        layer("a", "1,1,1,1").replace("<data", &(properties(&[("abvoe", "1")]) + "<data"));
    assert_eq!(
        warnings(&(of_map + &of_layer)),
        [
            r#"the layers' property "abvoe" is ignored; did you mean "above"?"#,
            r#"the map's properties "slug", "weather" are ignored"#
        ]
    );
}

#[test]
fn text_and_shapes_without_a_class_are_reported_once() {
    let text = r#"<object width="40" height="10"><text>Inn</text></object>"#;
    let shape = r#"<object name="zone" width="40" height="10"/>"#;
    assert_eq!(
        warnings(&group(&[text, shape, text, shape].concat())),
        ["shapes and points that have no class are ignored", "text objects are not drawn"]
    );
}

#[test]
fn a_flag_that_is_neither_true_nor_false_is_reported_and_changes_nothing() {
    let body = properties(&[("walls_block_sight", "yes")]) + &layer("a", "1,2,2,2");
    assert_eq!(
        warnings(&body),
        [r#"walls_block_sight is "yes", which is ignored; use true or false"#]
    );
    assert_eq!(first_map(&build_map(&tmx(4, 1, &body))).see_through, [0; 0]);
}

#[test]
fn a_tile_object_that_claims_to_be_solid_is_told_how_to_be() {
    let own = properties(&[("collides", "true")]);
    let found = warnings(&group(&format!(r#"<object gid="1" x="16" y="16">{own}</object>"#)));
    assert!(
        found.len() == 1 && found[0].starts_with("collides and solid are ignored on an object")
    );
}
