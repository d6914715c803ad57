//! Messages name the cause, and suggest only what is near.

use serde_json::json;

use crate::support::*;

#[test]
fn an_unknown_key_gets_a_suggestion_only_when_one_is_near() {
    let toml = "quests = 1\n[[levels]]\ngenerate = {}\nweather = 1\nwavs = []\n[items.gem]\nbiography = ''";
    assert_eq!(
        errors(&[("world.toml", toml)]),
        [
            r#"world.toml:1: unknown key "quests""#,
            r#"world.toml:4: unknown key "weather""#,
            r#"world.toml:5: unknown key "wavs"; did you mean "waves"?"#,
            r#"world.toml:7: unknown key "biography""#
        ]
    );
}

#[test]
fn a_character_that_only_looks_like_a_space_or_a_quote_is_named() {
    for (line, cause) in [
        ("name =\u{A0}\"Keep\"", "a no-break space (U+00A0); type a plain space"),
        ("name = “Keep”", "a curly quote (U+201C); type a straight one"),
    ] {
        let toml = format!("{line}\nlevels = [{{ generate = {{}} }}]");
        let expected = format!("world.toml:1: this is not valid TOML: the line has {cause}");
        assert_eq!(errors(&[("world.toml", &toml)]), [expected]);
    }
}

#[test]
fn a_tile_number_in_quotes_is_named_as_text() {
    let map = tmj(2, 1, json!([{ "type": "tilelayer", "name": "a", "data": [1, "2"] }]));
    let cause = r#"holds the text "2"; write tile numbers without quotes"#;
    assert_refused(&[("map.tmj", &map.to_string())], cause);
}
