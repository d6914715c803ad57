//! A faulty script gives one error for each fault, with its line and the nearest name.

use super::support::{compile, errors, node, start};

#[track_caller]
fn assert_only_error(script: &str, line: u32, part: &str) {
    let errors = errors(script);
    let is_right = errors.len() == 1
        && errors[0].starts_with(&format!("{line}: "))
        && errors[0].contains(part);
    assert!(is_right, "{errors:#?} in:\n{script}");
}

#[test]
fn each_fault_in_a_body_is_one_error_at_its_line() {
    let food = "<<enum Food>>\n<<case Apple>>\n<<endenum>>";
    let faults = [
        ("hi {", 1, "expected a value, not the end of the line"),
        ("<<set $a to >>", 1, "expected a value"),
        ("<<set a to 1>>", 1, "begins with $"),
        ("<<set $a to “x”>>", 1, "straight double quotes"),
        ("<<set $a to null>>", 1, "no null"),
        ("<<set $a to \"x>>", 1, "closing quote"),
        ("<<if 1 = 1>>\n<<endif>>", 1, "write =="),
        ("<<if done>>\n<<endif>>", 1, "write $done"),
        ("<<if true>>\n<<else if true>>\n<<else>>\n<<endif>>", 2, "one word"),
        ("<<if true>>\nx", 1, "no <<endif>>"),
        ("<<if true>>\n<<once>>\n<<endif>>", 2, "no <<endonce>>"),
        ("x\n<<endif>>", 2, "no <<if>>"),
        ("<<if true>>\n<<else>>\n<<else>>\n<<endif>>", 3, "may follow <<else>>"),
        ("<<if 1>>\n<<endif>>", 1, "must be a bool, not a number"),
        ("<<wave", 1, "closing >>"),
        ("<<>>", 1, "empty"),
        ("<<local $x>>", 1, "reserved"),
        ("<<call 1>>", 1, "takes a function"),
        ("->", 1, "no text"),
        ("-> A\n    ", 2, "is empty"),
        ("Hi <<wave>>", 1, "its own line"),
        ("We are #1 now", 1, r"write \#"),
        (r"C:\games", 1, "backslash"),
        ("a [b c", 1, "malformed"),
        ("a [/b]", 1, "closes no [b]"),
        ("[character name=\"A\"/] a", 1, "left out"),
        ("[plural value=1 some=\"x\"/]", 1, "not \"some\""),
        ("{format(\"{0:X}\", 1)}", 1, "not {0:X}"),
        ("<<jump Strat>>", 1, "did you mean \"Start\"?"),
        ("<<jump {5}>>", 1, "must be a string"),
        ("<<declare $gold = 1>>\n{$glod}", 2, "did you mean $gold?"),
        ("<<declare $a>>\n{$a}", 1, "needs a value"),
        ("<<declare $a = 1>>\n<<declare $a = 1>>", 2, "at story.yarn:3"),
        ("<<declare $a = 1 as string>>", 1, "must be a string, not a number"),
        ("<<declare $a = 1 as numbr>>", 1, "did you mean \"number\"?"),
        ("<<set $a = \"x\">>\n<<declare $a = 1>>", 1, "must be a number, not a string"),
        ("<<declare $a = 1 + 1>>\n<<set $a = 1>>", 2, "smart variable"),
        ("<<declare $a = not $a>>", 1, "$a depends on itself"),
        ("{true + true}", 1, "+ takes numbers or strings"),
        ("{1 + \"a\"}", 1, "must be a number, not a string"),
        ("{dice()}", 1, "takes 1 argument, not 0"),
        ("{dice(\"6\")}", 1, "argument 1 of dice() must be a number"),
        ("<<call f(1)>>\n<<call f(\"a\")>>", 2, "argument 1 of f()"),
        (&format!("{food}\n{{Food.Aple}}"), 4, "did you mean \"Apple\"?"),
        (&format!("{food}\n{{Fod.Apple}}"), 4, "did you mean \"Food\"?"),
        (&format!("{food}\n{{Food.Apple == 0}}"), 4, "a case of Food, not a number"),
        (&format!("{food}\n{food}"), 4, "named Food already"),
        ("<<enum E>>\n<<endenum>>", 1, "1 to 256 cases"),
        ("<<enum E>>\n<<case A = 1>>\n<<case B = 1>>\n<<endenum>>", 3, "same value as A"),
        ("a #line:x\nb #line:x", 2, "has this id too"),
        ("a #line:x\nb #shadow:x", 2, "text of its line"),
    ];
    for (body, line, part) in faults {
        assert_only_error(&start(body), line + 2, part);
    }
}

#[test]
fn each_fault_in_the_shape_of_a_node_is_one_error_at_its_line() {
    let member = node("A\nsubtitle: s\nwhen: always", "");
    let faults = [
        ("title: A\n---\nx\n", 1, "no === at its end"),
        ("title: A\n", 1, "no ---"),
        ("tags: a\n---\n===\n", 1, "no title"),
        ("title: A\ntitle: B\n---\n===\n", 2, "title already"),
        ("title: A\nHello there\n---\n===\n", 2, "expected a header"),
        ("title: A\n---\ntitle: B\n---\n===\n", 4, "end the node above"),
        (&node("Old Tom", ""), 1, "letters, digits and _"),
        (&node("A\nwhen:", ""), 2, "expected a value"),
        (&node("A", "").repeat(2), 5, "titled A too"),
        (&(member.clone() + &node("A", "")), 7, "give each a when"),
        (&member.repeat(2), 7, "this subtitle too"),
    ];
    for (script, line, part) in faults {
        assert_only_error(script, line, part);
    }
}

#[test]
fn one_run_finds_errors_of_syntax_type_and_name_together() {
    let errors = errors(&start("hi {\n<<if 1>>\n<<jump Nowhere>>\n<<endif>>\n{$untyped}"));
    assert_eq!(errors.iter().map(|error| &error[..1]).collect::<String>(), "3457");
}

#[test]
fn a_variable_that_is_only_read_and_a_visit_to_nowhere_get_warnings() {
    let script =
        start("<<set $met_elder = true>>\nHi <<if $met_eldr>>\nHo <<if visited(\"Strat\")>>");
    let warnings: Vec<_> =
        compile(&script).unwrap().warnings.iter().map(ToString::to_string).collect();
    let expected = [
        "story.yarn:4: $met_eldr is never declared or set; did you mean $met_elder?",
        "story.yarn:5: unknown node \"Strat\"; did you mean \"Start\"?",
    ];
    assert_eq!(warnings, expected);
}
