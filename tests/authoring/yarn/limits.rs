//! A script that is too deep or too large is refused by name, and one at the limit plays.

use super::support::{errors, node, play, start};

fn numbered(count: usize, make: impl Fn(usize) -> String) -> String {
    (0..count).map(make).collect()
}

#[test]
fn each_limit_is_an_error_that_states_it() {
    let chain = numbered(5000, |n| format!("<<declare $v{n} = $v{} + 1>>\n", n + 1));
    let scripts = [
        (start(&"<<if true>>\n".repeat(50_000)), "at most 32 deep"),
        (start(&numbered(1000, |depth| format!("{}-> a\n", " ".repeat(depth)))), "at most 32 deep"),
        (start(&format!("{{{}}}", "(".repeat(2000))), "at most 32 deep"),
        (start(&format!("{{{}true}}", "!".repeat(2000))), "at most 32 deep"),
        (start(&format!("{{{}1}}", "1+".repeat(1000))), "at most 256 parts"),
        (start(&format!("{{{}1}}", "1+".repeat(110))), "100 operations deep"),
        (start(&chain), "100 operations deep"),
        (start(&"x".repeat(1025)), "at most 1024 bytes"),
        (start(&"x".repeat(5000)), "at most 4096 bytes"),
        (start(&"-> a\n".repeat(33)), "at most 32 options"),
        (start(&format!("<<set ${} = 1>>", "x".repeat(64))), "longer than 64 bytes"),
        (start(&format!("{{{}}}", "9".repeat(50))), "too large"),
        (start(&numbered(8193, |n| format!("<<set $v{n} = 1>>\n"))), "at most 8192 variables"),
        (numbered(4097, |n| node(&format!("N{n}"), "")), "at most 4096 nodes"),
        (start(&"line\n".repeat(220_000)), "may total 1 MiB"),
    ];
    for (script, limit) in scripts {
        let errors = errors(&script);
        assert!(errors.iter().any(|error| error.contains(limit)), "{limit}: {:?}", &errors[0]);
    }
}

#[test]
fn the_deepest_expression_and_blocks_that_compile_also_play() {
    let sum = format!("{{{}1}}\n", "1+".repeat(99));
    let script = start(&["<<if true>>\n".repeat(31), sum, "<<endif>>\n".repeat(31)].concat());
    assert_eq!(play(&script, &[]), ["100"]);
}

#[test]
fn the_longest_names_make_a_valid_story() {
    let name = "n".repeat(64);
    let member =
        node(&format!("{name}\nsubtitle: {name}\nwhen: once\ntracking: always"), "=> a <<once>>");
    assert_eq!(play(&(start(&format!("<<jump {name}>>")) + &member), &[]), ["a"]);
}
