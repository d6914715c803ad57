//! The ABI's JSON is read in every form that hosts write it, and written as released.

use torchpass::script::{Action, BotStyle, ChatScope, EntityView, Hand, Slot, TileChanges, View};

fn read(json: &str) -> Action {
    Action::from_json(json.as_bytes()).unwrap()
}

fn refusal(json: &str) -> String {
    Action::from_json(json.as_bytes()).unwrap_err().0
}

#[test]
fn a_whole_number_may_be_written_as_a_fraction() {
    assert_eq!(read(r#"{"entity":3.0,"type":"open"}"#), Action::Open { entity: 3 });
    assert_eq!(read(r#"{"type":"drop","index":2e0}"#), Action::Drop { slot: Slot::Bag(2) });
}

#[test]
fn null_counts_as_absent() {
    assert_eq!(read(r#"{"type":"attack","aim":null}"#), Action::Attack { aim: None });
    assert_eq!(read(r#"{"type":"release","entity":null}"#), Action::Release { entity: None });
    assert_eq!(read(r#"{"type":"use","hand":null,"index":1}"#), Action::Use { slot: Slot::Bag(1) });
    let teammate = Action::Autopilot { on: true, style: BotStyle::Teammate };
    assert_eq!(read(r#"{"type":"autopilot","on":true,"style":null}"#), teammate);
}

#[test]
fn a_slot_is_a_hand_or_else_an_index() {
    let from_hand = Action::Give { entity: 1, slot: Slot::Hand(Hand::Left) };
    assert_eq!(read(r#"{"type":"give","entity":1,"index":4,"hand":"left"}"#), from_hand);
    assert!(refusal(r#"{"type":"drop"}"#).contains("missing field `hand` or `index`"));
    assert!(refusal(r#"{"type":"drop","hand":"foot","index":0}"#).contains("`foot`"));
    assert!(refusal(r#"{"type":"drop","index":256}"#).contains("from 0 to 255"));
}

#[test]
fn half_a_surrogate_pair_is_replaced() {
    let replaced = Action::Chat { text: "\u{fffd}A\u{fffd}🐉".into(), scope: ChatScope::Party };
    assert_eq!(read(r#"{"type":"chat","text":"\ud83d\u0041\udc09\ud83d\udc09"}"#), replaced);
}

#[test]
fn what_is_not_an_object_or_is_nested_without_end_is_refused() {
    assert_eq!(refusal(r#"["rest"]"#), "action is not an object");
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert!(refusal(&format!(r#"{{"type":"drop","later":{deep}}}"#)).contains("recursion limit"));
}

#[test]
fn a_view_has_four_decimals_and_leaves_out_what_is_absent() {
    let mut entity = EntityView::default();
    entity.x = 1.0 / 32.0;
    entity.y = -0.00001;
    entity.boss = true;
    let mut view = View::default();
    view.entities = Some(vec![entity]);
    let expected = concat!(
        r#"{"role":"guest","ready":false,"link":"connecting","partyLabel":"","statusLabel":"","#,
        r#""party":[],"entities":[{"id":0,"type":"player","kind":"","look":"","x":0.0313,"#,
        r#""y":0.0000,"facing":0.0000,"boss":true}]}"#
    );
    assert_eq!(view.to_json(), expected);
    assert!(TileChanges::default().to_json().ends_with(r#""chunkSize":16,"chunks":[]}"#));
}
