//! Things that tests do in a room, again and again.

use std::collections::BTreeMap;

use torchpass::content::ItemId;
use torchpass::net::{Intent, Packet};
use torchpass::rules::{Body, Fov, Game, Kind};
use torchpass::script::{Action, Behaviour, EntityType, Hand, NetId, Slot};

use crate::support::{Conditions, Fate, Room};

pub const LEFT: Slot = Slot::Hand(Hand::Left);
pub const RIGHT: Slot = Slot::Hand(Hand::Right);
pub const ATTACK_EAST: Action = Action::Attack { aim: Some([1.0, 0.0]) };

/// Loses, repeats and reorders packets.
pub fn rough(loss: f64) -> Conditions {
    Conditions { delay_ms: 50, jitter_ms: 30, loss, duplication: 0.2, reordering: 0.2 }
}

pub fn walk(room: &mut Room, net_id: NetId, dir: [f64; 2], duration_ms: u64) {
    room.act(net_id, Action::Move { dir });
    room.run(duration_ms);
    room.act(net_id, Action::Move { dir: [0.0; 2] });
}

/// A player's id for the nearest thing of a kind.
#[track_caller]
pub fn id_of(room: &Room, net_id: NetId, kind: &str) -> u32 {
    let me = room.me(net_id);
    let by_distance = room.seen(net_id, kind).into_iter();
    let nearest = by_distance.min_by_key(|it| ((it.x - me.x).hypot(it.y - me.y) * 64.0) as u32);
    nearest.expect("one is in sight").id
}

#[track_caller]
pub fn pick_up(room: &mut Room, net_id: NetId, kind: &str, hand: Hand) {
    let carried = room.items(net_id).len();
    room.act(net_id, Action::PickUp { entity: id_of(room, net_id, kind), hand });
    room.run_until(3000, |room| room.items(net_id).len() > carried);
    room.run(100);
}

pub fn refusals(room: &Room, net_id: NetId) -> Vec<String> {
    let events = room.events(net_id, "refused");
    events.iter().map(|event| event["reason"].as_str().unwrap().into()).collect()
}

/// Acts, and returns the reason that the player is given for refusing, if any.
#[track_caller]
pub fn try_to(room: &mut Room, net_id: NetId, action: Action) -> Result<(), String> {
    let earlier = refusals(room, net_id).len();
    room.act(net_id, action);
    room.run(600);
    match &room.events(net_id, "refused")[earlier..] {
        [] => Ok(()),
        [refused] => {
            assert_eq!(refused["text"], room.view(net_id).status_label);
            Err(refused["reason"].as_str().unwrap().into())
        }
        several => panic!("one action was refused more than once: {several:?}"),
    }
}

#[track_caller]
pub fn assert_refused(room: &mut Room, net_id: NetId, action: Action, reason: &str) {
    assert_eq!(try_to(room, net_id, action), Err(reason.into()));
}

/// Makes a guest a cheat, whose every intent is changed on its way.
pub fn forge_intents(room: &mut Room, cheat: NetId, mut change: impl FnMut(&mut Intent) + 'static) {
    room.intercept(move |datagram| {
        if let Some(Packet::Intent(mut intent)) = datagram.packet()
            && datagram.from == cheat
        {
            change(&mut intent);
            datagram.bytes = Packet::Intent(intent).encode(0);
        }
        Fate::Pass
    });
}

/// The kind of every item on the ground or carried, sorted.
pub fn every_item(game: &Game) -> Vec<ItemId> {
    let lying = game.zones.only().entities().iter().filter_map(|entity| match entity.body {
        Body::Item(stack) => Some(stack.kind),
        _ => None,
    });
    let carried = game.party.characters().flat_map(|it| it.sheet.items.iter().map(|item| item.1));
    let mut items: Vec<ItemId> = lying.chain(carried).collect();
    items.sort_unstable();
    items
}

/// In a room that has come to rest, a player is shown what it can see and nothing else.
#[track_caller]
pub fn assert_sees_the_truth(room: &Room, net_id: NetId) {
    let (game, eye) = (room.game(), room.seated(net_id).pos());
    let fov =
        Fov::new(game.zones.only().terrain(), eye.tile(), game.world.rules.player.sight_tiles);
    let visible =
        game.zones.only().entities().iter().filter(|entity| fov.contains(entity.pos.tile()));
    let mut truth: Vec<_> = visible
        .map(|entity| {
            let open = match entity.body {
                Body::Door(lock) | Body::Chest(lock) => Some(lock.open),
                _ => None,
            };
            let hp = entity.monster().map(|monster| u32::from(monster.hp));
            (entity.pos.tile(), matches!(entity.kind(), Some(Kind::Item(_))), open, hp)
        })
        .collect();
    let entities = room.view(net_id).entities.unwrap().into_iter();
    let mut shown: Vec<_> = entities
        .filter(|it| it.r#type != EntityType::Player)
        .map(|it| ((it.x as i32, it.y as i32), it.class.is_some(), it.open, it.hp))
        .collect();
    truth.sort_unstable();
    shown.sort_unstable();
    assert_eq!(shown, truth, "#{net_id} at {} ms", room.now_ms);
}

/// Each explored tile, with its wall layer.
pub fn explored(room: &Room, net_id: NetId) -> BTreeMap<(i32, i32), u8> {
    let changes = room.peer(net_id).dungeon.tiles(0);
    assert!(!changes.more);
    let tiles = changes.chunks.iter().flat_map(|chunk| {
        let places = (0..256).filter(|&place| chunk.floor[place] != 0);
        places.map(|place| {
            let (across, down) = (place as i32 % 16, place as i32 / 16);
            ((i32::from(chunk.x) + across, i32::from(chunk.y) + down), chunk.wall[place])
        })
    });
    tiles.collect()
}
