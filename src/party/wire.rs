//! The party game's packets. Tags 1 to 4 are the original script's, byte for byte. It ignores
//! the others.

use super::member::{Character, Member};
use crate::limits::MAX_PARTY;
use crate::script::{NetId, chat::ChatRefusal};

const JOIN_REQUEST: u8 = 1;
const STATE: u8 = 2;
const ATTACK: u8 = 3;
const REST: u8 = 4;
// Well clear of 5, which is what anyone who extends the original would take next.
const CHAT: u8 = 0x40;
const CHAT_LINE: u8 = 0x41;
const CHAT_REFUSED: u8 = 0x42;

/// In the order of their numbers on the wire.
const REFUSALS: [ChatRefusal; 4] =
    [ChatRefusal::Empty, ChatRefusal::TooLong, ChatRefusal::TooFast, ChatRefusal::Repeated];

/// The length of a STATE with every place taken.
pub(super) const FULL_STATE_BYTES: usize = 5 + 18 * MAX_PARTY;

/// One of the two buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Attack,
    Rest,
}

/// One packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message<'a> {
    JoinRequest,
    State(Vec<Member>),
    Click(Click),
    Chat(&'a str),
    ChatLine { from: NetId, text: &'a str },
    ChatRefused(ChatRefusal),
}

impl<'a> Message<'a> {
    /// Reads a whole packet, or nothing of it.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let message = match reader.take()? {
            [JOIN_REQUEST] => Self::JoinRequest,
            [STATE] => Self::State(reader.members()?),
            [ATTACK] => Self::Click(Click::Attack),
            [REST] => Self::Click(Click::Rest),
            [CHAT] => Self::Chat(reader.text()?),
            [CHAT_LINE] => Self::ChatLine { from: reader.net_id()?, text: reader.text()? },
            [CHAT_REFUSED] => {
                let [number] = reader.take()?;
                Self::ChatRefused(*REFUSALS.get(usize::from(number))?)
            }
            _ => return None,
        };
        // The original's platform may send its writer's whole buffer.
        reader.0.iter().all(|&byte| byte == 0).then_some(message)
    }

    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::JoinRequest => vec![JOIN_REQUEST],
            Self::State(members) => encode_state(members),
            Self::Click(Click::Attack) => vec![ATTACK],
            Self::Click(Click::Rest) => vec![REST],
            Self::Chat(text) => {
                let mut bytes = vec![CHAT];
                write_text(&mut bytes, text);
                bytes
            }
            Self::ChatLine { from, text } => {
                let mut bytes = vec![CHAT_LINE];
                bytes.extend_from_slice(&from.to_le_bytes());
                write_text(&mut bytes, text);
                bytes
            }
            Self::ChatRefused(refusal) => {
                let number = REFUSALS.iter().take_while(|other| *other != refusal).count();
                vec![CHAT_REFUSED, number as u8]
            }
        }
    }
}

pub(super) fn encode_state(members: &[Member]) -> Vec<u8> {
    let mut bytes = vec![STATE];
    bytes.extend_from_slice(&(members.len() as u32).to_le_bytes());
    for member in members {
        bytes.extend_from_slice(&member.net_id.to_le_bytes());
        write_character(&mut bytes, &member.character);
    }
    bytes
}

fn write_character(bytes: &mut Vec<u8>, character: &Character) {
    for number in [character.hp, character.max_hp, character.level, character.xp] {
        bytes.extend_from_slice(&number.to_le_bytes());
    }
}

/// Only chat lines are written, and they are far shorter than a `u16` can count.
fn write_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend_from_slice(&(text.len() as u16).to_le_bytes());
    bytes.extend_from_slice(text.as_bytes());
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    /// The original's numbers are signed. A negative one reads as too large, and is refused.
    fn number(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn net_id(&mut self) -> Option<NetId> {
        self.take().map(NetId::from_le_bytes)
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = u16::from_le_bytes(self.take()?);
        let (text, rest) = self.0.split_at_checked(length.into())?;
        self.0 = rest;
        str::from_utf8(text).ok()
    }

    fn character(&mut self) -> Option<Character> {
        let character = Character {
            hp: self.number()?,
            max_hp: self.number()?,
            level: self.number()?,
            xp: self.number()?,
        };
        character.is_valid().then_some(character)
    }

    fn members(&mut self) -> Option<Vec<Member>> {
        let count = self.number().filter(|&count| count as usize <= MAX_PARTY)?;
        let mut members: Vec<Member> = Vec::new();
        for _ in 0..count {
            let member = Member { net_id: self.net_id()?, character: self.character()? };
            if members.iter().any(|other| other.net_id == member.net_id) {
                return None;
            }
            members.push(member);
        }
        Some(members)
    }
}
