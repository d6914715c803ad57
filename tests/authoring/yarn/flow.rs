//! Options, conditions, jumps, `once` and groups.

use torchpass::story::Saliency;

use super::support::{Player, compile, node, play, start};

#[test]
fn options_nest_by_indentation_and_lead_on_to_what_follows() {
    let script =
        start("Q\n-> A\n    a\n    -> A1\n\t\tdeep\n    -> A2\n    after\n-> B\n    b\nend");
    assert_eq!(
        play(&script, &[0, 0]),
        ["Q", "-> A", "-> B", "a", "-> A1", "-> A2", "deep", "after", "end"]
    );
    assert_eq!(play(&script, &[1]), ["Q", "-> A", "-> B", "b", "end"]);
}

#[test]
fn a_blank_line_ends_a_group_and_a_comment_does_not() {
    let script = start("-> A\n// note\n-> B\n    b\n\n-> C\n\n-> D");
    assert_eq!(play(&script, &[0, 0, 0]), ["-> A", "-> B", "-> C", "-> D"]);
    let indented = start("-> A\n    a\n    \n    more\n-> B");
    assert_eq!(play(&indented, &[0]), ["-> A", "-> B", "a", "more"]);
}

#[test]
fn a_line_that_a_blank_one_cuts_off_from_its_option_gets_a_warning() {
    let warnings = compile(&start("-> A\n    a\n\n    cut off\n-> B\n    b\nfine\n    fine"))
        .unwrap()
        .warnings;
    assert_eq!(warnings.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(6)]);
}

#[test]
fn a_group_whose_options_are_all_unavailable_is_skipped() {
    assert_eq!(play(&start("Q\n-> A <<if false>>\n    a\nend"), &[]), ["Q", "end"]);
}

#[test]
fn the_first_clause_that_holds_runs_whatever_its_indentation() {
    let clauses = "<<if $n == 1>>\none\n  <<elseif $n < 3>>\n<<if true>> two\n<<endif>>\n<<else>>\n    many\n<<endif>>";
    for (n, said) in [(1, "one"), (2, "two"), (3, "many")] {
        assert_eq!(play(&start(&format!("<<set $n to {n}>>\n{clauses}")), &[]), [said]);
    }
}

#[test]
fn options_may_stand_in_a_clause_and_clauses_in_an_option() {
    let script = start(
        "<<if true>>\n  -> A\n    <<if false>>\n    no\n    <<else>>\n    yes\n    <<endif>>\n<<endif>>\nend",
    );
    assert_eq!(play(&script, &[0]), ["-> A", "yes", "end"]);
}

#[test]
fn a_detour_comes_back_and_a_jump_or_a_stop_does_not() {
    let script = |last: &str| {
        start("<<detour {\"In\" + \"ner\"}>>\nback")
            + &node("Inner", &format!("in\n{last}\nnever"))
            + &node("Far", "far")
    };
    assert_eq!(play(&script("<<return>>"), &[]), ["in", "back"]);
    assert_eq!(play(&script("<<jump Far>>"), &[]), ["in", "far"]);
    assert_eq!(play(&script("<<stop>>"), &[]), ["in"]);
}

#[test]
fn a_node_may_detour_into_itself_and_each_return_is_a_visit() {
    let script = start(
        "<<set $n += 1>>\n<<if $n < 3>>\n<<detour Start>>\n<<endif>>\n{visited_count(\"Start\")}",
    );
    assert_eq!(play(&script, &[]), ["0", "1", "2"]);
}

#[test]
fn visits_are_counted_for_a_computed_title_unless_a_header_forbids_it() {
    let body = "<<detour A>>\n<<detour B>>\n<<set $t = \"A\">>\n{visited($t)} {visited(\"B\")} {visited(\"Nowhere\")}";
    let script = start(body) + &node("A", "") + &node("B\ntracking: never", "");
    assert_eq!(play(&script, &[]), ["True False False"]);
}

#[test]
fn once_holds_for_blocks_lines_and_options() {
    let script =
        start("<<once>>\nhello\n<<else>>\nagain\n<<endonce>>\naside <<once>>\n-> A <<once>>\n-> B");
    let mut player = Player::new(&script);
    assert_eq!(player.play("Start", &[1]), ["hello", "aside", "-> A", "-> B"]);
    assert_eq!(player.play("Start", &[0]), ["again", "-> A", "-> B"]);
    assert_eq!(player.play("Start", &[1]), ["again", "-x A", "-> B"]);
}

#[test]
fn once_if_is_not_used_up_while_its_test_fails() {
    let mut player = Player::new(&start("<<once if $n > 0>>\nnow\n<<endonce>>\n<<set $n += 1>>"));
    assert_eq!([(); 3].map(|()| player.play("Start", &[]).len()), [0, 1, 0]);
}

fn four_runs(script: &str, saliency: Saliency) -> String {
    let mut player = Player::new(script);
    player.saliency = saliency;
    [(); 4].map(|()| player.play("Start", &[]).concat()).concat()
}

#[test]
fn each_saliency_picks_in_its_own_way_among_lines_and_among_nodes() {
    let lines =
        start("=> a\n=> b <<if true and true>>\n=> c <<if true or true>>\n=> d <<if false>>");
    let nodes =
        [("always", "a"), ("true and true", "b"), ("true\nwhen: true", "c"), ("false", "d")]
            .map(|(when, said)| node(&format!("Start\nwhen: {when}"), said))
            .concat();
    for script in [lines, nodes] {
        assert_eq!(four_runs(&script, Saliency::MostSpecific), "bcbc");
        assert_eq!(four_runs(&script, Saliency::First), "aaaa");
        assert_eq!(four_runs(&script, Saliency::Best), "bbbb");
        assert_eq!(four_runs(&script, Saliency::BestLeastRecentlySeen), "bcab");
    }
}

#[test]
fn a_group_and_its_members_each_count_their_visits() {
    let counts = "{visited_count(\"G\")} {visited_count(\"G.First\")} {has_any_content(\"G\")}";
    let script = start(&format!("<<detour G>>\n{counts}"))
        + &node("G\nsubtitle: First\nwhen: once", "")
        + &node("G\nwhen: once if visited(\"G\") // later", "");
    let mut player = Player::new(&script);
    assert_eq!(
        [(); 3].map(|()| player.play("Start", &[]).concat()),
        ["1 1 True", "2 1 False", "3 1 False"]
    );
}

#[test]
fn a_line_of_a_group_runs_the_statements_under_it() {
    assert_eq!(
        play(&start("=> a\n    <<nod>>\n    more\n=> b\n    no\nend"), &[]),
        ["a", "<<nod>>", "more", "end"]
    );
}

#[test]
fn headers_for_other_tools_and_any_line_ending_change_nothing() {
    let script = "#file_tag\n// note\ntags: a b\ntitle:   Start // here\nposition: -1,2\nempty:\n---\n-> A\n  a\n===";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(play(&script.replace('\n', ending), &[0]), ["-> A", "a"]);
    }
}
