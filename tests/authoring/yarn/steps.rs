//! A step happens whole or not at all, and a conversation is plain data.

use torchpass::content::story::Value;
use torchpass::story::{Conversation, Halt, Memory};

use super::support::{Player, node, play, start};

#[test]
fn a_refused_command_undoes_its_step_and_no_earlier_one() {
    let body = "<<set $before = 1>>\n<<early>>\n-> Pay <<once>>\n    <<set $paid = true>>\n    <<set $world_paid = true>>\n    <<reward>>\n    <<detour Take>>";
    let mut player = Player::new(&(start(body) + &node("Take", "<<refuse>>")));
    assert_eq!(player.play("Start", &[0]), ["<<early>>", "-> Pay", "! No."]);
    assert_eq!(player.own.iter().collect::<Vec<_>>(), [("$before", &Value::Number(1.0))]);
    assert_eq!(player.shared, Memory::default());
}

#[test]
fn a_fault_names_its_node_and_undoes_its_step() {
    let faults = [
        ("<<jump Bad>>", "runs too long"),
        ("<<detour Bad>>", "more than 64 nodes deep"),
        ("{1 / 0}", "divides by zero"),
        ("<<set $n = $n * $n + 2>>\n<<jump Bad>>", "too large"),
        ("<<set $s = $s + $s + \"x\">>\n<<jump Bad>>", "longer than 1024 bytes"),
        ("<<jump {\"No\" + \"where\"}>>", "no node \"Nowhere\""),
        ("{number(\"many\")}", "not a number"),
        ("{dice(0)}", "no whole number"),
        ("[select value=b a=\"A\"/]", "no case for \"b\""),
        ("<<set $n = dummy_string() * 2>>", "needs a number and has a string"),
    ];
    for (body, cause) in faults {
        let mut player =
            Player::new(&(start("<<set $x = 1>>\n<<pay>>\n<<jump Bad>>") + &node("Bad", body)));
        let said = player.play("Start", &[]).concat();
        assert!(said.starts_with("! The script Bad was ended") && said.contains(cause), "{said}");
        assert_eq!(player.own, Memory::default());
    }
}

#[test]
fn a_group_that_asks_after_its_own_content_is_a_fault_and_not_a_crash() {
    let said = play(&node("Start\nwhen: has_any_content(\"Start\")", "x"), &[]).concat();
    assert!(said.contains("more than 100 deep"), "{said}");
}

#[test]
fn a_pause_ends_a_step_so_a_loop_may_wait_for_ever() {
    let mut player = Player::new(&start("<<set $n += 1>>\n<<wait 1>>\n<<jump Start>>"));
    let mut conversation = player.start("Start").unwrap().unwrap();
    for _ in 0..5000 {
        assert!(conversation.prompt().is_pause());
        conversation = player.answer(&mut conversation, None).unwrap().unwrap();
    }
    assert_eq!(player.own.get("$n"), Some(&Value::Number(5001.0)));
}

#[test]
fn an_options_condition_is_checked_again_when_it_is_chosen() {
    let mut player = Player::new(&start(
        "<<declare $world_stock = 1>>\n-> Buy <<if $world_stock > 0>>\n    <<sell>>\nbye",
    ));
    let mut conversation = player.start("Start").unwrap().unwrap();
    player.shared.set("$world_stock", Value::Number(0.0));
    assert_eq!(player.answer(&mut conversation, Some(0)), Err(Halt::Unavailable));
    assert!(player.game.committed.is_empty() && !conversation.prompt().options[0].available);
    let after = player.answer(&mut conversation, None).unwrap().unwrap();
    assert_eq!(after.prompt().line.as_ref().unwrap().whole, "bye");
}

#[test]
fn an_option_that_dice_made_available_stays_available() {
    let mut player =
        Player::new(&start("{dice(6)}\n-> A <<if dice(2) == 1>>\n-> B <<if dice(2) == 1>>\n-> C"));
    let mut offered = 0;
    for seed in 0..100 {
        player.key = [seed; 32];
        let mut conversation = player.start("Start").unwrap().unwrap();
        let available = conversation.prompt().options[1].available;
        assert_eq!(player.answer(&mut conversation, Some(1)).is_ok(), available);
        offered += usize::from(available);
    }
    assert!((30..70).contains(&offered), "{offered}");
}

#[test]
fn a_repeated_late_or_impossible_answer_does_nothing() {
    let mut player = Player::new(&start("-> Pay\n    <<reward>>\n<<jump Start>>"));
    let mut first = player.start("Start").unwrap().unwrap();
    let mut second = player.answer(&mut first, Some(0)).unwrap().unwrap();
    assert_eq!(player.machine().answer(&mut second, first.turn(), Some(0)), Err(Halt::Stale));
    assert_eq!(player.answer(&mut second, Some(1)), Err(Halt::Stale));
    assert_eq!(player.answer(&mut second, None), Err(Halt::Stale));
    assert_eq!(player.game.committed.len(), 1);
}

#[test]
fn a_conversation_goes_on_from_its_bytes_as_it_would_have() {
    let script = start("<<detour Inner>>\n{$roll} {dice(1000)}")
        + &node("Inner", "Q\n-> A\n    <<set $roll = dice(1000)>>");
    let (mut player, mut heir) = (Player::new(&script), Player::new(&script));
    player.key = [7; 32];
    let mut conversation = player.start("Start").unwrap().unwrap();
    let bytes = postcard::to_allocvec(&conversation).unwrap();
    let mut copy: Conversation = postcard::from_bytes(&bytes).unwrap();
    assert!(copy.is_valid(&heir.story));
    assert_eq!(heir.answer(&mut copy, Some(0)), player.answer(&mut conversation, Some(0)));
    assert_eq!(heir.own, player.own);
}

#[test]
fn variables_and_once_outlast_an_edit_to_the_script() {
    let mut player = Player::new(&start(
        "<<set $gold = 5>>\n<<set $mood = 1>>\n<<once>>\nHello\n<<endonce>>\nGift <<once>> #line:gift",
    ));
    assert_eq!(player.play("Start", &[]), ["Hello", "Gift"]);
    let body = "<<declare $new = 9>>\n<<declare $mood = \"calm\">>\n<<once>>\nGood day\n<<endonce>>\n<<detour Aside>>\n{$gold + $new} {$mood}";
    player.story = Player::new(&(node("Aside", "A gift <<once>> #line:gift") + &start(body))).story;
    assert_eq!(player.play("Start", &[]), ["14 calm"]);
}

#[test]
fn only_world_variables_are_shared_between_characters() {
    let mut player = Player::new(&start(
        "<<set $mine += 1>>\n<<set $world_all += 1>>\n{$mine} {$world_all} <<once>>",
    ));
    assert_eq!(player.play("Start", &[]), ["1 1"]);
    player.own = Memory::default();
    assert_eq!(player.play("Start", &[]), ["1 2"]);
}

#[test]
fn a_step_that_would_overfill_the_memory_is_a_fault() {
    let sets: String =
        (0..40).map(|n| format!("<<set $v{n} = \"{}\">>\nok\n", "x".repeat(1000))).collect();
    let mut player = Player::new(&start(&sets));
    assert!(player.play("Start", &[]).pop().unwrap().contains("more than 32 KiB"));
    assert!(player.own.is_valid() && player.own.iter().count() == 32);
}
