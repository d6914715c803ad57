//! Every export, in any order and with any arguments. Each piece of an input is one call: a byte
//! that names the export, a byte for its number, and what is written to the inbox.

use torchpass::abi::{Instance, NO_OWNER};

use super::script::{Call, joined, later_ms, pieces};
use super::table::{Table, player};
use super::{checks, player::action_json, worlds};

const TICK: u8 = 0;
const ACTION: u8 = 1;
const JOINED: u8 = 2;
const LEFT: u8 = 3;
const OWNER: u8 = 4;
const MESSAGE: u8 = 5;
/// Its piece holds only the options, which are put in records with a seed and a world.
const START: u8 = 6;
const RAW_START: u8 = 7;
const DESTROY: u8 = 8;
const VIEW: u8 = 9;
const TILES: u8 = 10;
const INSPECT: u8 = 11;
/// With this bit set, a call claims more bytes than were written.
const OVERSTATED: u8 = 128;

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32 + 1).to_le_bytes()[..], &[kind], payload].concat()
}

fn start_records(options: &[u8], world: u8) -> Vec<u8> {
    [record(1, options), record(2, &[7]), record(3, worlds::compiled(world & 3))].concat()
}

fn check_effects(mut outbox: &[u8]) {
    const EVENT: u8 = 3;
    while let Some((length, rest)) = outbox.split_first_chunk() {
        let (record, after) = rest.split_at(u32::from_le_bytes(*length) as usize);
        if record[0] == EVENT {
            checks::json(&record[1..]);
        }
        outbox = after;
    }
    assert!(outbox.is_empty());
}

pub fn run(input: &[u8]) -> bool {
    let (mut instance, mut now_ms, mut started) = (Instance::default(), 0.0, false);
    for (&[code, byte], rest) in pieces(input).filter_map(<[u8]>::split_first_chunk) {
        let export = code % 16;
        let bytes = if export == START { start_records(rest, byte) } else { rest.to_vec() };
        instance.inbox(bytes.len() as u32).unwrap().copy_from_slice(&bytes);
        let len = bytes.len() as u32 + u32::from(code & OVERSTATED);
        let id = match byte {
            0 => NO_OWNER,
            200.. => i32::MAX >> (byte % 32),
            _ => byte.cast_signed().into(),
        };
        let result = match export {
            TICK => {
                now_ms = later_ms(now_ms, byte);
                instance.on_tick(now_ms)
            }
            ACTION => instance.on_action(now_ms, len),
            JOINED => instance.on_player_joined(now_ms, len),
            LEFT => instance.on_player_left(now_ms, id),
            OWNER => instance.on_owner_change(now_ms, id),
            MESSAGE => instance.on_message(now_ms, id, len),
            START | RAW_START => instance.start(now_ms, len),
            DESTROY => instance.on_destroy(now_ms),
            VIEW => instance.view(later_ms(now_ms, byte)),
            TILES => instance.tiles(id),
            INSPECT => instance.inspect(),
            _ => instance.describe(),
        };
        let outbox = instance.outbox();
        assert_eq!(result.unsigned_abs() as usize, outbox.len());
        match export {
            _ if result < 0 => assert!(str::from_utf8(outbox).is_ok()),
            TICK..=DESTROY => check_effects(outbox),
            INSPECT => {}
            _ => checks::json(outbox),
        }
        started |= export == VIEW && result > 0;
    }
    started
}

fn player_json(net_id: i16) -> String {
    let user = player(net_id).user_id.map_or("null".into(), |id| format!("\"{id}\""));
    format!(r#"{{"netId":{net_id},"name":"P","userId":{user},"spectator":false}}"#)
}

fn options_json(behaviour: &str, me: i16) -> String {
    let players = [1, 2, 3].map(player_json).join(",");
    let defaults = r#""context":"world","maxPacketBytes":1200,"standbys":2,"movement":"intent""#;
    format!(
        r#"{{"behaviour":"{behaviour}","me":{me},"owner":1,"players":[{players}],{defaults},"persist":true,"uploadBytesPerSecond":900000}}"#
    )
}

pub fn seeds() -> Vec<Vec<u8>> {
    let piece = |export, byte, bytes: &[u8]| [&[export, byte], bytes].concat();
    let mut seeds = Vec::new();
    for (behaviour, setup) in [("party", 0), ("dungeon", 0), ("dungeon", 2)] {
        let peers = Table::of_three(behaviour, setup).play_through_a_crash(15, 2);
        for peer in &peers[..2] {
            let (options, view) = (options_json(behaviour, peer.me), peer.behaviour.view(0.0));
            let mut pieces = vec![piece(START, setup, options.as_bytes())];
            pieces.extend(peer.calls.iter().map(|call| match *call {
                Call::Act(choice, detail) => {
                    piece(ACTION, 0, action_json(choice, detail, &view).as_bytes())
                }
                _ => call.write(),
            }));
            pieces.push(piece(JOINED, 0, player_json(4).as_bytes()));
            pieces.extend([TICK, VIEW, TILES, INSPECT, DESTROY].map(|it| piece(it, 1, &[])));
            let raw = [record(1, options.as_bytes()), record(2, &[7]), record(4, b"TPSV")];
            pieces.push(piece(RAW_START, 0, &raw.concat()));
            seeds.push(joined(&pieces));
        }
    }
    seeds
}
