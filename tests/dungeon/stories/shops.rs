//! Buying and selling.

use serde_json::json;
use torchpass::script::{Action, Hand, Slot};

use super::{TALK, buy, elder};
use crate::moves::assert_refused;
use crate::support::Room;

const WARES: &str = "items.sword = { price = 30, title = \"Blade\" }
items.potion.price = 5
items.bow.price = 9
shops.smith.sells = [\"sword\", \"potion\"]
";

fn in_shop(toml: &str, gifts: &str) -> Room {
    let world =
        elder(&format!("{toml}\n{WARES}"), &format!("{gifts}\n<<shop Smith>>\nCome again."));
    let mut room = Room::new(1, &world).with_players(2);
    room.play(2, &[TALK]);
    room
}

fn sell(index: u8) -> Action {
    Action::Sell { slot: Slot::Bag(index) }
}

#[test]
fn a_shop_shows_its_wares_to_its_own_customer_and_the_script_goes_on_when_it_is_left() {
    let mut room = in_shop("", "");
    let wares = json!([
        { "kind": "sword", "price": 30, "look": "sword", "title": "Blade" },
        { "kind": "potion", "price": 5, "look": "potion" },
    ]);
    assert_eq!(
        json!(room.view(2).shop),
        json!({ "name": "smith", "currency": "coin", "wares": wares })
    );
    assert_eq!((room.view(1).shop, room.said(2)), (None, None));
    assert_refused(&mut room, 1, buy("potion"), "noShop");
    room.play(2, &[Action::EndTalk]);
    assert_eq!((room.view(2).shop, room.said(2).as_deref()), (None, Some("Come again.")));
    assert_refused(&mut room, 2, buy("potion"), "noShop");
}

#[test]
fn a_player_buys_only_what_is_sold_and_only_as_much_as_it_can_pay_for() {
    let mut room = in_shop("", "<<give coin 64>>");
    assert_refused(&mut room, 2, buy("bow"), "notSold");
    assert_refused(&mut room, 2, buy("moon"), "notSold");
    room.act(2, buy("sword"));
    room.act(2, buy("sword"));
    assert_refused(&mut room, 2, buy("sword"), "cannotAfford");
    assert_eq!(room.stacks(2), ["sword 1", "sword 1", "coin 4"]);
}

#[test]
fn a_shop_pays_its_share_of_the_price_for_one_item_at_a_time() {
    let toml = "items.gem = { price = 9, stack = 5 }\nitems.shield.price = 1";
    let mut room = in_shop(toml, "<<give gem 2>>\n<<give key>>\n<<give shield>>\n<<give bow>>");
    let offers: Vec<_> = room.me(2).items.iter().map(|item| item.sells_for).collect();
    assert_eq!(offers, [Some(4), Some(4), None, None]);
    room.play(2, &[sell(0), Action::Sell { slot: Slot::Hand(Hand::Right) }]);
    assert_eq!(room.stacks(2), ["gem 1", "key 1", "shield 1", "coin 8"]);
    for index in 1..=3 {
        assert_refused(&mut room, 2, sell(index), "notBought");
    }
    assert_refused(&mut room, 2, sell(4), "nothingThere");
}

#[test]
fn a_trade_that_does_not_fit_in_the_bag_takes_nothing_unless_paying_makes_room() {
    let mut room = in_shop("player.bag_slots = 1", "<<give coin 30>>\n<<give key 2>>");
    assert_refused(&mut room, 2, buy("potion"), "bagFull");
    assert_eq!(room.stacks(2), ["key 1", "key 1", "coin 30"]);
    room.play(2, &[buy("sword")]);
    assert_eq!(room.stacks(2), ["key 1", "key 1", "sword 1"]);
}

#[test]
fn a_shop_may_deal_in_another_item_and_closes_when_its_customer_walks_away() {
    let mut room = in_shop("shops.smith.currency = \"gem\"", "<<give gem 6>>");
    room.play(2, &[buy("potion")]);
    assert_eq!(room.stacks(2), ["gem 1", "potion 1"]);
    room.go_to(2, 7);
    assert_eq!((room.view(2).shop, room.said(2)), (None, None));
}
