//! Yarn Spinner's own test cases. They are not part of this project: `YARN_CASES` names a copy of
//! its `Tests/TestCases`, and without one these tests are skipped.

use std::fs;
use std::path::{Path, PathBuf};

use torchpass::content::story::Value;
use torchpass::story::Saliency;

use super::support::{Player, compile};

fn cases() -> Option<PathBuf> {
    let found = std::env::var_os("YARN_CASES").map(PathBuf::from).filter(|path| path.is_dir());
    if found.is_none() {
        eprintln!("skipped: YARN_CASES names no folder");
    }
    found
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn read(path: &Path) -> String {
    encoding_rs::UTF_8.decode(&fs::read(path).unwrap()).0.into()
}

/// Plays one run of a plan, and compares it with what the plan lists.
fn check_run(player: &mut Player, steps: &[&str], case: &Path) {
    let mut node = "Start";
    let mut expected: Vec<String> = Vec::new();
    let mut choices = Vec::new();
    for step in steps {
        let (kind, rest) = step.split_once(':').unwrap_or((step, ""));
        let quoted = || rest.trim().trim_start_matches('`').rsplit_once('`').unwrap_or(("*", ""));
        let word = rest.split('#').next().unwrap().trim();
        match kind {
            "line" => expected.push(quoted().0.into()),
            "command" => expected.push(format!("<<{}>>", quoted().0)),
            "option" if quoted().1.contains("[disabled]") => {
                expected.push(format!("-x {}", quoted().0))
            }
            "option" => expected.push(format!("-> {}", quoted().0)),
            // Nothing can be chosen, so the group is skipped unseen.
            "select" if word == "0" => {
                while expected.pop_if(|it| it.starts_with("-x ")).is_some() {}
            }
            "select" => choices.push(word.parse::<usize>().unwrap() - 1),
            "node" => node = word,
            "saliency" => player.saliency = serde_json::from_value(word.into()).unwrap(),
            "set" => {
                let (name, value) = word.split_once('=').unwrap();
                let value = match value.trim() {
                    flag @ ("true" | "false") => Value::Bool(flag == "true"),
                    other => other
                        .parse()
                        .map_or(Value::Text(other.trim_matches('"').into()), Value::Number),
                };
                player.own.set(name.trim(), value);
            }
            _ => assert!(kind.starts_with("stop"), "{}: {step}", case.display()),
        }
    }
    let said = player.play(node, &choices);
    // A plan writes `*` for any line.
    let matches = said.len() == expected.len()
        && said.iter().zip(&expected).all(|(said, expected)| said == expected || expected == "*");
    assert!(matches, "{}\n said {said:#?}\n expected {expected:#?}", case.display());
}

#[test]
fn every_plan_of_yarn_spinners_is_followed() {
    let Some(folder) = cases() else { return };
    let plans = files_in(&folder, "testplan");
    assert!(!plans.is_empty(), "{} holds no plans", folder.display());
    for plan in plans {
        let mut player = Player::new(&read(&plan.with_extension("yarn")));
        player.saliency = Saliency::BestLeastRecentlySeen;
        let text = read(&plan);
        let steps = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
        for run in steps.collect::<Vec<_>>().split(|step| *step == "---") {
            if player.story.node_named("Start").is_some() || !run.is_empty() {
                check_run(&mut player, run, &plan);
            }
        }
    }
}

#[test]
fn every_script_that_yarn_spinner_refuses_is_refused() {
    let Some(folder) = cases() else { return };
    let scripts =
        ["must-fail", "ParseFailures"].map(|name| files_in(&folder.join(name), "yarn")).concat();
    assert!(!scripts.is_empty(), "{} holds no faulty scripts", folder.display());
    for script in scripts {
        assert!(compile(&read(&script)).is_err(), "{} compiled", script.display());
    }
}
