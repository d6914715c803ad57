//! Expressions, variables, enums and functions.

use torchpass::authoring::yarn;

use super::support::{Player, node, play, start};

fn value_of(expression: &str) -> String {
    play(&start(&format!("{{{expression}}}")), &[]).concat()
}

#[test]
fn operators_bind_as_in_yarn_spinner() {
    let cases = [
        ("1 + 2 * 3 - -4 / 2", "9"),
        ("10 - 3 - 2", "5"),
        ("(1 + 2) * 3 % 5", "4"),
        ("1 lt 2 is 2 gte 2", "True"),
        ("true or true and false", "False"),
        ("not true xor !false", "True"),
        ("1 neq 2 && 1 eq 1 ^ 2 gt 1 || 3 lte 2", "False"),
        (r#""a\"" + "\\" == "a\"\\""#, "True"),
        ("false and 1 / 0 > 0", "False"),
    ];
    for (expression, value) in cases {
        assert_eq!(value_of(expression), value, "{expression}");
    }
}

/// `talk.test.js` plays the same script in WebAssembly.
#[test]
fn numbers_and_dice_come_out_as_on_every_target() {
    let said = play(include_str!("../../fixtures/stories/numbers.yarn"), &[]);
    assert_eq!(said.join("\n") + "\n", include_str!("../../fixtures/stories/numbers.txt"));
}

#[test]
fn dice_show_every_face_and_no_other() {
    let mut player = Player::new(&start(
        "<<set $n += 1>>\nroll {dice(6)}\n<<if $n < 200>>\n<<jump Start>>\n<<endif>>",
    ));
    let rolls = player.play("Start", &[]);
    let counts = [1, 2, 3, 4, 5, 6]
        .map(|face| rolls.iter().filter(|it| **it == format!("roll {face}")).count());
    assert_eq!(counts.iter().sum::<usize>(), 200);
    assert!(counts.iter().all(|&count| count > 15), "{counts:?}");
}

#[test]
fn every_form_of_set_changes_its_variable() {
    let body = "<<declare $n = -2 as Number>>\n<<set $n *= -6>><<set $n -= 2>>\n<<set $n /= 2>>\n<<set $n %= 3>>\n<<set $s += \"x\">>\n{$n}{$s}";
    assert_eq!(play(&start(body), &[]), ["2x"]);
}

#[test]
fn a_type_may_follow_from_a_later_line_or_another_file() {
    let files = [
        ("a.yarn", &*start("{$a}|{$b}|{$c}")),
        ("b.yarn", &*node("B", "<<set $a = $b>>\n<<set $b = \"\">>\n<<declare $c = 3>>")),
    ];
    let mut player = Player::new("");
    player.story = yarn::compile(&files, &[]).unwrap().story;
    assert_eq!(player.play("Start", &[]), ["||3"]);
}

#[test]
fn a_smart_variable_follows_what_it_reads() {
    let body = "<<declare $rich = $double > 5>>\n<<declare $double = $gold * 2>>\n{$rich}\n<<set $gold = 3>>\n{$rich}";
    assert_eq!(play(&start(body), &[]), ["False", "True"]);
}

#[test]
fn a_case_finds_its_enum_from_where_it_is_used() {
    let enums = "<<enum Door>>\n<<case Shut = \"Far\">>\n<<case Open = \"o\">>\n<<endenum>>\n<<enum Shop>>\n<<case Open>>\n<<case Shut>>\n<<endenum>>";
    let body = "<<declare $d = .Open as Door>>\n<<set $s = Shop.Shut>>\n{$d == .Open} {.Open == $s} {number($s)}\n<<jump {Door.Shut}>>";
    assert_eq!(
        play(&(start(body) + &node("Far", &format!("{enums}\nfar"))), &[]),
        ["True False 1", "far"]
    );
}

#[test]
fn names_may_be_in_any_script_and_accents_in_either_encoding() {
    let script = start("<<set $caf\u{e9} = 1>>\n<<set $🧶 = $cafe\u{301}>>\n<<jump 節点>>")
        + &node("節点", "{$🧶}");
    assert_eq!(play(&script, &[]), ["1"]);
}
