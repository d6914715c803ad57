//! The manual's page on the language is true.

use super::support::compile;

#[test]
fn every_script_in_the_manual_compiles_without_a_warning() {
    let page = include_str!("../../../docs/yarn.md");
    let scripts: Vec<_> =
        page.split("```yarn\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(scripts.len() >= 3);
    for script in scripts {
        assert_eq!(compile(script).map(|compiled| compiled.warnings), Ok(Vec::new()), "{script}");
    }
}
