//! Speakers, markup, escapes, tags and the words of a command.

use torchpass::story::Line;

use super::support::{Player, compile, play, start};

fn line(text: &str) -> Line {
    let conversation = Player::new(&start(text)).start("Start").unwrap().unwrap();
    conversation.prompt().line.clone().unwrap()
}

#[test]
fn the_speaker_ends_at_the_first_colon_that_is_not_escaped() {
    let cases = [
        ("Old Tom : Noon: go.", Some("Old Tom"), "Noon: go."),
        (r"At 10\:30.", None, "At 10:30."),
        ("[b]Tom[/b]:Hi", Some("Tom"), "Hi"),
        (":)", None, ":)"),
    ];
    for (written, speaker, text) in cases {
        let line = line(written);
        assert_eq!((line.speaker(), line.text()), (speaker, text));
    }
}

#[test]
fn markup_is_taken_out_and_escapes_are_kept() {
    let cases = [
        (r#"[a=1]x [b size=2 t="q ]"]y[/a] z[/]"#, "x y z"),
        ("A [pause/] B [pause trimwhitespace=false /] C", "A B  C"),
        ("[nomarkup][b]x[/nomarkup]", "[b]x"),
        (r"\[x] \{1} \<\< \# a\/\/b \\ <i> 1/2", r"[x] {1} << # a//b \ <i> 1/2"),
    ];
    for (written, shown) in cases {
        assert_eq!(line(written).whole, shown);
    }
}

#[test]
fn a_marker_that_is_never_closed_gets_a_warning() {
    assert!(compile(&start("Ha [laughs]")).unwrap().warnings[0].message.contains("[laughs]"));
}

#[test]
fn plurals_and_ordinals_are_english() {
    let marked = r#"[plural value={$n} one="a rat" other="% rats"/] [ordinal value={$n} one="%st" two="%nd" few="%rd" other="%th"/]"#;
    for (n, shown) in [
        (0, "0 rats 0th"),
        (1, "a rat 1st"),
        (12, "12 rats 12th"),
        (22, "22 rats 22nd"),
        (103, "103 rats 103rd"),
    ] {
        assert_eq!(line(&format!("<<set $n = {n}>>\n{marked}")).whole, shown);
    }
    assert_eq!(line(r#"[select value={"z"} a="A" other="{1 + 1}%"/]"#).whole, "2z");
}

#[test]
fn tags_and_comments_are_not_text() {
    let line = line("Hi <<if true>> #line:a1 #happy// why");
    assert_eq!(
        (&*line.whole, &line.tags[..]),
        ("Hi", &["line:a1".to_string(), "happy".into()][..])
    );
}

#[test]
fn a_value_is_never_markup_a_speaker_or_several_words() {
    let name = "[b] \"Sly\": {1}";
    let line = line("{name()} waves");
    assert_eq!((line.speaker(), line.text()), (None, &*format!("{name} waves")));
    let mut player = Player::new(&start(r#"<<greet {name()}  "a \"b\" {1}" "" x{2}>>"#));
    player.start("Start").unwrap();
    let words: Vec<_> = player.game.committed[0].words.iter().map(|word| &*word.text).collect();
    assert_eq!(words, ["greet", name, "a \"b\" 1", "", "x2"]);
}

#[test]
fn a_command_may_begin_like_a_keyword() {
    assert_eq!(
        play(&start("<<settle>>\n<< iffy 1 >> #tag\n<<stop_music>>"), &[]),
        ["<<settle>>", "<<iffy 1>>", "<<stop_music>>"]
    );
}
