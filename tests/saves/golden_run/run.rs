//! Four scripted players in a lossy room whose owner crashes. It has a host of its own and uses no
//! bot, so that only the rules and the wire can change what it comes to.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use torchpass::dungeon::Dungeon;
use torchpass::script::{
    Action, Behaviour, Effect, Effects, EntityType, EntityView, NetId, Player, Recipients,
    StartOptions, View,
};

use crate::released::fixture;

const STEP_MS: f64 = 50.0;
const STEPS: usize = 2400;
const CRASH_STEP: usize = 900;
const PLAYERS: [NetId; 4] = [1, 2, 3, 4];
/// One in this many unreliable packets is lost.
const LOSS: usize = 13;

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

struct Host {
    peers: BTreeMap<NetId, Dungeon>,
    /// Sender, recipient and bytes.
    in_flight: Vec<(NetId, NetId, Vec<u8>)>,
    sent: usize,
    events: BTreeSet<&'static str>,
    /// Of every packet. The owner's checkpoints are among them, and so the whole state is.
    digest: crc::Digest<'static, u32>,
}

/// The checksum of every packet of a run on an authored level, a generated one and a new campaign.
pub fn digest() -> u32 {
    let (peers, events) = (BTreeMap::new(), BTreeSet::new());
    let mut host = Host { peers, in_flight: Vec::new(), sent: 0, events, digest: CRC.digest() };
    let world = fixture("keepsake.tpworld");
    host.play(Some(&world), Some(&fixture("authored.tpsave")));
    host.play(Some(&world), Some(&fixture("generated.tpsave")));
    host.play(None, None);
    for event in ["hit", "chat", "refused", "levelUp"] {
        assert!(
            host.events.contains(event),
            "the script no longer leads to {event}: {:?}",
            host.events
        );
    }
    host.digest.finalize()
}

impl Host {
    fn play(&mut self, world: Option<&[u8]>, save: Option<&[u8]>) {
        self.in_flight.clear();
        let players = PLAYERS.map(|net_id| {
            let mut player = Player::new(net_id, &format!("Player {net_id}"));
            player.user_id = Some(format!("user{net_id}"));
            player
        });
        for me in PLAYERS {
            let mut options =
                StartOptions::new("dungeon", me, Some(1), players.to_vec(), &me.to_le_bytes());
            options.world = world.map(Vec::from);
            options.save = save.filter(|_| me == 1).map(Vec::from);
            let mut out = Effects::default();
            self.peers.insert(me, Dungeon::start(options, 0.0, &mut out).unwrap());
            self.carry_out(me, out);
        }
        for step in 1..=STEPS {
            self.step(step);
        }
        assert!(self.peers.values().any(|peer| !peer.inspect().is_empty()), "an heir leads");
    }

    fn step(&mut self, step: usize) {
        let now_ms = step as f64 * STEP_MS;
        if step == CRASH_STEP {
            self.peers.remove(&1);
            for me in PLAYERS {
                self.call(me, |peer, out| peer.on_player_left(1, now_ms, out));
                self.call(me, |peer, out| peer.on_owner_change(Some(4), now_ms, out));
            }
        }
        for (from, to, bytes) in std::mem::take(&mut self.in_flight) {
            self.call(to, |peer, out| peer.on_message(from, &bytes, now_ms, out));
        }
        for me in PLAYERS {
            self.call(me, |peer, out| {
                if step % 4 == me as usize % 4 {
                    for action in script(&peer.view(now_ms), step / 4 + 7 * me as usize) {
                        let action = Action::from_json(action.to_string().as_bytes()).unwrap();
                        peer.on_action(action, now_ms, out);
                    }
                }
                peer.on_tick(now_ms, out);
            });
        }
    }

    fn call(&mut self, me: NetId, callback: impl FnOnce(&mut Dungeon, &mut Effects)) {
        let mut out = Effects::default();
        if let Some(peer) = self.peers.get_mut(&me) {
            callback(peer, &mut out);
        }
        self.carry_out(me, out);
    }

    fn carry_out(&mut self, from: NetId, mut effects: Effects) {
        for effect in effects.drain() {
            match effect {
                Effect::Send { to, reliable, bytes } => self.send(from, to, reliable, &bytes),
                Effect::Event { name, .. } => _ = self.events.insert(name),
                _ => {}
            }
        }
    }

    fn send(&mut self, from: NetId, to: Recipients, reliable: bool, bytes: &[u8]) {
        let recipients = match to {
            Recipients::One(one) => vec![one],
            Recipients::Many(many) => many,
            Recipients::All => PLAYERS.into_iter().filter(|&other| other != from).collect(),
        };
        for to in recipients {
            self.digest.update(&[from as u8, to as u8, reliable.into()]);
            self.digest.update(bytes);
            self.sent += 1;
            if reliable || !self.sent.is_multiple_of(LOSS) {
                self.in_flight.push((from, to, bytes.into()));
            }
        }
    }
}

/// What a player does on its `turn`: it makes for something in sight, attacks, and tries one more thing.
fn script(view: &View, turn: usize) -> Vec<Value> {
    let (Some(me), Some(entities)) = (&view.me, &view.entities) else { return Vec::new() };
    let nearest = |wanted: EntityType| {
        let away = |it: &EntityView| (it.x - me.x).abs() + (it.y - me.y).abs();
        let others = entities.iter().filter(|it| it.r#type == wanted && away(it) > 0.0);
        others.min_by(|first, second| away(first).total_cmp(&away(second)))
    };
    let id = |wanted| nearest(wanted).map_or(0, |entity| entity.id);
    let goals = [
        EntityType::Monster,
        EntityType::Item,
        EntityType::Chest,
        EntityType::Door,
        EntityType::Exit,
    ];
    let goal = nearest(goals[turn / 20 % goals.len()]).or(nearest(EntityType::Monster));
    let stroll = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.5], [0.5, -1.0]][turn / 9 % 4];
    let dir = goal.map_or(stroll, |goal| [goal.x - me.x, goal.y - me.y]);
    let others = [
        json!({ "type": "pickUp", "entity": id(EntityType::Item), "hand": "right" }),
        json!({ "type": "open", "entity": id(EntityType::Door) }),
        json!({ "type": "open", "entity": id(EntityType::Chest) }),
        json!({ "type": "stow", "hand": "right" }),
        json!({ "type": "use", "index": 0 }),
        json!({ "type": "equip", "index": 0, "hand": "left" }),
        json!({ "type": "swap" }),
        json!({ "type": "possess", "entity": id(EntityType::Monster) }),
        json!({ "type": "give", "entity": id(EntityType::Player), "hand": "left" }),
        json!({ "type": "revive", "entity": id(EntityType::Player) }),
        json!({ "type": "chat", "text": format!("turn {turn}"), "scope": "nearby" }),
        json!({ "type": "interact" }),
        json!({ "type": "close", "entity": id(EntityType::Door) }),
        json!({ "type": "drop", "index": 1 }),
        json!({ "type": "release" }),
        json!({ "type": "rest" }),
        json!({ "type": "interact" }),
    ];
    let other = others[turn % others.len()].clone();
    vec![json!({ "type": "move", "dir": dir }), json!({ "type": "attack" }), other]
}
