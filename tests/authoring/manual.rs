//! What `docs/worlds.md` says about the rules is what the compiler does.

use torchpass::content::Rules;

use crate::support::{build, world};

fn toml_under(heading: &str) -> &'static str {
    let (_, section) = include_str!("../../docs/worlds.md").split_once(heading).unwrap();
    section.split_once("```toml").unwrap().1.split_once("```").unwrap().0
}

#[test]
fn the_listed_built_in_rules_are_the_built_in_rules() {
    let toml = [toml_under("### Built-in rules"), toml_under("### Levels and waves")].concat();
    let (listed, built_in) = (world(&build(&[("world.toml", &toml)])).rules, Rules::built_in());
    assert_eq!(listed, built_in);
    let kinds = built_in.attacks.len()
        + built_in.items.len()
        + built_in.monsters.len()
        + built_in.loot.len();
    let (_, tables) = toml_under("### Built-in rules").split_once("[attacks]").unwrap();
    assert_eq!(tables.lines().filter(|line| line.contains(" = {")).count(), kinds);
}
