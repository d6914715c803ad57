//! The ABI as a safe struct: bytes in, bytes out.

use std::mem;

use serde::Serialize;

use super::{ABI_VERSION, NO_OWNER, records, saves};
use crate::dungeon::Dungeon;
use crate::limits::{MAX_INBOX_BYTES, MAX_PACKET_BYTES};
use crate::party::Party;
use crate::script::{Action, Behaviour, Effects, Error, NetId, Player, StartOptions, chat, json};

/// A larger inbox is freed after its call, so that one big input is not paid for for ever.
const KEPT_INBOX_BYTES: usize = 16 << 10;
/// The allocator grows the memory by the whole of a request, even when most of that is free already.
/// Two huge inputs of rising size could so exhaust the 64 MiB. The first huge input therefore
/// reserves room for the largest there can be, which every later one reuses.
const HUGE_INBOX_BYTES: usize = 8 << 20;
/// Free space below that room. The game's lasting allocations go here, and so do not split the room.
const GAP_BYTES: usize = 12 << 20;
/// An error may quote the input that caused it.
const MAX_ERROR_BYTES: usize = 1000;

const BEHAVIOURS: [&str; 2] = ["party", "dungeon"];
const CAPABILITIES: [&str; 4] = ["messaging", "roster", "ownership", "storage"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Description {
    name: &'static str,
    version: &'static str,
    abi: i32,
    behaviours: &'static [&'static str],
    capabilities: &'static [&'static str],
    max_inbox_bytes: usize,
}

/// What an export does with the behaviour and the inbox.
type Callback<'a> = dyn Fn(&mut dyn Behaviour, &[u8], &mut Effects) -> Result<(), Error> + 'a;

fn construct(
    options: StartOptions,
    now_ms: f64,
    out: &mut Effects,
) -> Result<Box<dyn Behaviour>, Error> {
    Ok(match options.behaviour.as_str() {
        "party" => Box::new(Party::start(options, now_ms, out)?),
        "dungeon" => Box::new(Dungeon::start(options, now_ms, out)?),
        other => {
            let known = BEHAVIOURS.join(" or ");
            return Err(Error(format!("behaviour must be {known}, not \"{other}\"")));
        }
    })
}

/// One player's copy of the module. Each method is the export of the same name, as `docs/abi.md`
/// specifies it: the result is the length of the outbox, negated if that holds an error.
#[derive(Default)]
pub struct Instance {
    /// It keeps its length between calls, so that a packet need not clear it first.
    inbox: Vec<u8>,
    /// How much of it the host asked for, since the last call.
    inbox_len: usize,
    has_gap: bool,
    /// Its outbox holds the answers to queries too.
    effects: Effects,
    behaviour: Option<Box<dyn Behaviour>>,
}

impl Instance {
    /// Space for the next call's input, or `None` if that much cannot be had.
    pub fn inbox(&mut self, len: u32) -> Option<&mut [u8]> {
        let len = len as usize;
        self.inbox_len = 0;
        if len > MAX_INBOX_BYTES {
            return None;
        }
        if len > self.inbox.capacity() {
            // Growing it in place would need the old space and the new at once.
            self.inbox = Vec::new();
            let is_first_huge = len > HUGE_INBOX_BYTES && !mem::replace(&mut self.has_gap, true);
            let (gap_bytes, space_bytes) =
                if is_first_huge { (GAP_BYTES, MAX_INBOX_BYTES) } else { (0, len) };
            let mut gap = Vec::<u8>::new();
            gap.try_reserve_exact(gap_bytes).ok()?;
            self.inbox.try_reserve_exact(space_bytes).ok()?;
            // Keeps the optimiser from removing an allocation that nothing reads.
            std::hint::black_box(gap);
        }
        if len > self.inbox.len() {
            self.inbox.resize(len, 0);
        }
        self.inbox_len = len;
        self.inbox.get_mut(..len)
    }

    /// What the last call returned.
    pub fn outbox(&self) -> &[u8] {
        self.effects.outbox()
    }

    /// What the module is and what it needs, as JSON.
    pub fn describe(&mut self) -> i32 {
        let description = json::write(&Description {
            name: env!("CARGO_PKG_NAME"),
            version: env!("CARGO_PKG_VERSION"),
            abi: ABI_VERSION,
            behaviours: &BEHAVIOURS,
            capabilities: &CAPABILITIES,
            max_inbox_bytes: MAX_INBOX_BYTES,
        });
        self.reply(Ok(description.into_bytes()))
    }

    /// Joins a room. Any earlier one is dropped first, even if this fails.
    pub fn start(&mut self, now_ms: f64, len: u32) -> i32 {
        self.behaviour = None;
        self.effects.outbox_mut().clear();
        let mut input = self.take_inbox();
        let checked = written(&input, len).map(|_| ());
        input.truncate(len as usize);
        let started = checked
            .and_then(|()| records::read_start(input))
            .and_then(|options| construct(options, now_ms, &mut self.effects))
            .map(|behaviour| self.behaviour = Some(behaviour));
        self.reply_with_effects(started)
    }

    /// Leaves the room, if there is one. [`Self::start`] may follow.
    pub fn on_destroy(&mut self, now_ms: f64) -> i32 {
        self.effects.outbox_mut().clear();
        if let Some(mut behaviour) = self.behaviour.take() {
            behaviour.on_destroy(now_ms, &mut self.effects);
        }
        self.reply_with_effects(Ok(()))
    }

    /// Time passed.
    pub fn on_tick(&mut self, now_ms: f64) -> i32 {
        self.call(0, &|behaviour, _, out| {
            behaviour.on_tick(now_ms, out);
            Ok(())
        })
    }

    /// The player in the inbox, as JSON, entered the room.
    pub fn on_player_joined(&mut self, now_ms: f64, len: u32) -> i32 {
        self.call(len, &|behaviour, input, out| {
            behaviour.on_player_joined(Player::from_json(input)?, now_ms, out);
            Ok(())
        })
    }

    /// A player left.
    pub fn on_player_left(&mut self, now_ms: f64, id: i32) -> i32 {
        self.call(0, &|behaviour, _, out| {
            behaviour.on_player_left(net_id(id)?, now_ms, out);
            Ok(())
        })
    }

    /// The platform named another owner, or [`NO_OWNER`].
    pub fn on_owner_change(&mut self, now_ms: f64, id: i32) -> i32 {
        self.call(0, &|behaviour, _, out| {
            let owner = if id == NO_OWNER { None } else { Some(net_id(id)?) };
            behaviour.on_owner_change(owner, now_ms, out);
            Ok(())
        })
    }

    /// The packet in the inbox arrived. No bytes make this an error.
    pub fn on_message(&mut self, now_ms: f64, sender: i32, len: u32) -> i32 {
        self.call(len, &|behaviour, packet, out| {
            let from = net_id(sender)?;
            if packet.len() <= MAX_PACKET_BYTES {
                behaviour.on_message(from, packet, now_ms, out);
            }
            Ok(())
        })
    }

    /// The local player wants the action in the inbox, as JSON.
    pub fn on_action(&mut self, now_ms: f64, len: u32) -> i32 {
        self.call(len, &|behaviour, input, out| {
            behaviour.on_action(Action::from_json(input)?, now_ms, out);
            Ok(())
        })
    }

    /// What to show the local player, as JSON.
    pub fn view(&mut self, now_ms: f64) -> i32 {
        self.ask(&|behaviour| behaviour.view(now_ms).to_json().into_bytes())
    }

    /// The explored chunks that changed, as JSON. A negative revision asks for all of them.
    pub fn tiles(&mut self, since_revision: i32) -> i32 {
        let since_revision = u32::try_from(since_revision).unwrap_or(0);
        self.ask(&|behaviour| behaviour.tiles(since_revision).to_json().into_bytes())
    }

    /// Opaque bytes of the game's state.
    pub fn inspect(&mut self) -> i32 {
        self.ask(&|behaviour| behaviour.inspect())
    }

    /// Opaque bytes for the next [`Self::start`] in the same room, after a lost connection.
    pub fn suspend(&mut self) -> i32 {
        self.ask(&|behaviour| behaviour.suspend())
    }

    /// What the save record in the inbox holds, as JSON. It needs no room.
    pub fn read_save(&mut self, len: u32) -> i32 {
        self.ask_of_saves(len, |[save]| Ok(json::write(&saves::summary(save)?)))
    }

    /// How the first save record in the inbox stands to the second, as JSON. It needs no room.
    pub fn compare_saves(&mut self, len: u32) -> i32 {
        self.ask_of_saves(len, |[save, other]| Ok(json::write(&saves::compare(save, other)?)))
    }

    fn ask_of_saves<const COUNT: usize>(
        &mut self,
        len: u32,
        query: fn([&[u8]; COUNT]) -> Result<String, Error>,
    ) -> i32 {
        let input = self.take_inbox();
        let answer = written(&input, len).and_then(records::read_saves).and_then(query);
        self.reply(answer.map(String::into_bytes))
    }

    fn take_inbox(&mut self) -> Vec<u8> {
        self.inbox.truncate(mem::take(&mut self.inbox_len));
        mem::take(&mut self.inbox)
    }

    fn call(&mut self, len: u32, callback: &Callback) -> i32 {
        self.effects.outbox_mut().clear();
        let result = self.behaviour.as_deref_mut().ok_or_else(not_started).and_then(|behaviour| {
            callback(behaviour, written(&self.inbox[..self.inbox_len], len)?, &mut self.effects)
        });
        self.inbox_len = 0;
        if self.inbox.capacity() > KEPT_INBOX_BYTES {
            self.inbox = Vec::new();
        }
        self.reply_with_effects(result)
    }

    fn ask(&mut self, query: &dyn Fn(&dyn Behaviour) -> Vec<u8>) -> i32 {
        let answer = self.behaviour.as_deref().map(query).ok_or_else(not_started);
        self.reply(answer)
    }

    #[inline(always)]
    fn reply_with_effects(&mut self, result: Result<(), Error>) -> i32 {
        match result {
            Ok(()) => self.outbox().len() as i32,
            Err(error) => self.reply(Err(error)),
        }
    }

    fn reply(&mut self, result: Result<Vec<u8>, Error>) -> i32 {
        let sign = if result.is_ok() { 1 } else { -1 };
        let outbox = self.effects.outbox_mut();
        *outbox = result.unwrap_or_else(|error| chat::clean(&error.0, MAX_ERROR_BYTES).into());
        sign * outbox.len() as i32
    }
}

#[inline(always)]
fn written(inbox: &[u8], len: u32) -> Result<&[u8], Error> {
    if let Some(input) = inbox.get(..len as usize) { Ok(input) } else { Err(unwritten(inbox, len)) }
}

fn unwritten(inbox: &[u8], len: u32) -> Error {
    Error(format!("len is {len}, but the inbox holds {}: call inbox(len) first", inbox.len()))
}

#[inline(always)]
fn net_id(id: i32) -> Result<NetId, Error> {
    if let Ok(net_id) = NetId::try_from(id) { Ok(net_id) } else { Err(out_of_range(id)) }
}

fn out_of_range(id: i32) -> Error {
    Error(format!("netId {id} is not from -32768 to 32767"))
}

fn not_started() -> Error {
    Error("there is no room: call start first".into())
}
