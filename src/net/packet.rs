//! Every packet of the dungeon: one [`Packet`] in postcard, and a check byte.

use serde::{Deserialize, Serialize};

use super::bits::BitWriter;
use super::{History, SaveMessage};
use crate::handover::{Incarnation, Message, Term, Uplink};
use crate::packed::{self, Reader};
use crate::rules::{Gait, Heading, Missing, Point, Pos, Request, Seat, Span};
use crate::script::envelope::packet_check;
use crate::script::{ChatScope, Effects, NetId};

/// Changes whenever a packet or a rule changes, since peers replay each other's journals.
pub const PROTOCOL: u16 = 2;

/// Numbers one conversation between a guest and an owner. The guest picks a new one whenever it
/// starts over, so that nothing left over from the last can be taken for part of this one.
pub type LinkId = u32;

/// A packet. The first two keep their tags and their first field in every protocol version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet<'a> {
    /// A guest asks for a link.
    Hello(Hello),
    /// The owner will not give one.
    TurnedAway {
        protocol: u16,
        link: LinkId,
        reason: TurnedAway,
    },
    Welcome(Welcome),
    /// The owner knows no such link.
    Relink(LinkId),
    /// A guest's steps, requests and acknowledgement, all repeated until they are answered.
    Intent(Intent<'a>),
    Chat {
        link: LinkId,
        scope: ChatScope,
        text: &'a str,
    },
    /// What one guest sees now: a bit-packed [`Frame`](super::Frame). Its first byte has the top bit
    /// set, which no tag has, so it goes with neither a tag nor a length.
    Snapshot(#[serde(serialize_with = "crate::packed::in_one_copy")] &'a [u8]),
    /// The next piece of one guest's stream of [`Notice`](super::Notice)s.
    Notices {
        number: u8,
        #[serde(serialize_with = "crate::packed::in_one_copy")]
        bytes: &'a [u8],
    },
    /// The handover writes and reads these itself, so this variant's tag must be their first byte.
    Handover(#[serde(borrow)] Message<'a>),
    /// How much of the game has reached a claimant, in percent.
    TakingOver(u8),
    Save(#[serde(borrow)] SaveMessage<'a>),
    Absent(#[serde(borrow)] AbsentMessage<'a>),
    /// Those who are present and kept out, whom no guest may treat as part of the room.
    Excluded(Vec<NetId>),
    /// Whether the bot plays this guest. A new link begins with a person.
    Autopilot {
        link: LinkId,
        on: bool,
    },
}

/// A guest's request for a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u16,
    pub link: LinkId,
    pub world: u32,
    pub incarnation: Incarnation,
    /// A checksum of the guest's `userId`. The owner takes identity from its own roster, but waits
    /// until the two agree: a reused netId can speak before the roster hears that it changed hands.
    pub user: u32,
    /// The latest reward that its player has been shown.
    pub seen: Option<Point>,
}

/// Why a guest has no link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnedAway {
    WrongVersion,
    WrongWorld,
    RoomFull,
    Elsewhere,
    /// Kicked or banned.
    Removed,
    Locked,
}

/// The start of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub link: LinkId,
    /// None for a spectator.
    pub seat: Option<Seat>,
    pub campaign: u64,
    pub tenure: Tenure,
    pub reported_movement: bool,
    pub history: History,
}

/// One owner's time as the leader. How it came by its game tells a guest whether anything was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tenure {
    /// The term in which it began to lead.
    pub term: Term,
    pub first_tick: u32,
    /// The room had been running, but no journal survived.
    pub restarted: bool,
    /// The owner gave up the room's game for a player's save.
    pub is_from_offer: bool,
}

/// What a guest sends each tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent<'a> {
    pub link: LinkId,
    /// Counts intents, so that an overtaken report is ignored.
    pub serial: u32,
    /// The visit whose surrounding tiles the guest has.
    pub visit: u32,
    /// The tick of the newest frame that it has, or zero.
    pub acknowledged: u32,
    pub first_step: u32,
    /// Each as [`Step::write`] puts it.
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    pub steps: &'a [u8],
    pub report: Option<Pos>,
    pub first_request: u32,
    /// Each with the low byte of the visit in which it was made.
    pub requests: Vec<(u8, Request)>,
}

impl<'a> Intent<'a> {
    /// Reads one with no report and no request, as most are. The derived reader gives the same, but
    /// its twenty calls for each packet are a fiftieth of the owner's tick.
    #[inline(always)]
    fn read_plain(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader::new(bytes);
        let [link, serial, visit, acknowledged, first_step, length] = reader.numbers();
        let (steps, rest) = reader.rest().ok()?.split_at_checked(length as usize)?;
        let [0, number @ .., 0] = rest else { return None };
        let first_request = packed::from_bytes(number).ok()?;
        let (report, requests) = (None, Vec::new());
        Some(Self {
            link,
            serial,
            visit,
            acknowledged,
            first_step,
            steps,
            report,
            first_request,
            requests,
        })
    }
}

/// One step that a guest has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// One that a walker can take.
    pub heading: Heading,
    pub gait: Gait,
}

impl Step {
    /// A walker's heading leaves this bit free.
    const HAS_GAIT: u8 = 1;

    /// Takes the first step from what [`Self::write`] wrote.
    #[inline(always)]
    pub fn take(bytes: &mut &[u8]) -> Option<Self> {
        let angle = *bytes.split_off_first()?;
        let gait = Gait(if angle & Self::HAS_GAIT == 0 { 0 } else { *bytes.split_off_first()? });
        Some(Self { heading: Heading(angle).for_walking(), gait })
    }

    /// Its heading, and its gait unless that is a plain walk.
    pub fn write(self, bytes: &mut Vec<u8>) {
        if self.gait == Gait::default() {
            bytes.push(self.heading.0);
        } else {
            bytes.extend_from_slice(&[self.heading.0 | Self::HAS_GAIT, self.gait.0]);
        }
    }
}

/// How the absent characters that a checkpoint left out are fetched, a page at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AbsentMessage<'a> {
    Ask(AbsentRequest),
    Part(#[serde(borrow)] AbsentPart<'a>),
}

/// Asks for the next page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbsentRequest {
    pub campaign: u64,
    pub wanted: Missing,
    /// What had been earned when the last of those characters left. A copy that lacks any of it is
    /// of another history, and may have them as they were long ago.
    pub rewards: Option<Span>,
}

/// A piece of the page that starts at `from_key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbsentPart<'a> {
    pub from_key: u32,
    pub offset: u32,
    pub is_last: bool,
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    pub bytes: &'a [u8],
}

impl AbsentPart<'_> {
    /// The most that its packet takes besides `bytes`.
    pub const OVERHEAD: usize = 16;
}

/// The tag of [`Packet::Intent`].
const INTENT: u8 = 4;
/// The lowest first byte of a snapshot that has no tag.
const BARE_SNAPSHOT: u8 = 0x80;

/// Snapshots and notices are checked against their link, which so costs them no byte of its own.
#[inline(always)]
fn check_byte(body: &[u8], link: LinkId) -> u8 {
    const SNAPSHOT: u8 = 6;
    const NOTICES: u8 = 7;
    let is_linked = matches!(body.first(), Some(&(SNAPSHOT | NOTICES | BARE_SNAPSHOT..)));
    packet_check(body) ^ if is_linked { link as u8 } else { 0 }
}

impl<'a> Packet<'a> {
    /// The most that a snapshot's or a notices packet's own framing takes.
    pub const LINK_OVERHEAD: usize = 5;
    /// What the snapshot of a frame takes besides its bits: the check byte.
    pub const FRAME_OVERHEAD: usize = 1;

    pub fn encode(&self, link: LinkId) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        match self {
            Self::Snapshot(bits @ [BARE_SNAPSHOT..=u8::MAX, ..]) => bytes.extend_from_slice(bits),
            _ => packed::append(self, &mut bytes),
        }
        bytes.push(check_byte(&bytes, link));
        bytes
    }

    /// The packet of what an [`Encoder`](super::Encoder) wrote, with no copy.
    #[inline(always)]
    pub fn encode_snapshot(writer: &mut BitWriter, link: LinkId) -> &[u8] {
        let check = check_byte(writer.whole_bytes(), link);
        writer.bits(check.into(), u8::BITS);
        writer.whole_bytes()
    }

    /// Sends a packet that is not checked against a link. False if the cap has no room for it.
    pub(crate) fn send(
        &self,
        to: NetId,
        reliable: bool,
        uplink: &mut Uplink,
        out: &mut Effects,
    ) -> bool {
        uplink.send(to, reliable, &self.encode(LinkId::default()), out)
    }

    /// The packet in `bytes`, if they are exactly one. `link` is the reader's own current link.
    #[inline(always)]
    pub fn decode(bytes: &'a [u8], link: LinkId) -> Option<Self> {
        let (&check, body) = bytes.split_last()?;
        if check == check_byte(body, link) { Self::decode_unchecked(bytes) } else { None }
    }

    /// As [`Self::decode`], for an onlooker that does not know the link.
    pub fn decode_unchecked(bytes: &'a [u8]) -> Option<Self> {
        let (_, body) = bytes.split_last()?;
        if let [BARE_SNAPSHOT..=u8::MAX, ..] = body {
            return Some(Self::Snapshot(body));
        }
        if let [INTENT, fields @ ..] = body
            && let Some(intent) = Intent::read_plain(fields)
        {
            return Some(Self::Intent(intent));
        }
        if let [tag @ (0 | 1), rest @ ..] = body
            && let Ok((protocol, _)) = packed::take_from_bytes::<u16>(rest)
            && protocol != PROTOCOL
        {
            return Some(match tag {
                0 => Self::Hello(Hello { protocol, ..Hello::default() }),
                _ => Self::TurnedAway { protocol, link: 0, reason: TurnedAway::WrongVersion },
            });
        }
        packed::from_bytes(body).ok()
    }
}
