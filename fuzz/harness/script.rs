//! An input as a list of calls to one peer. Any bytes are one, and a real run can be written as one.
//!
//! Pieces are divided by a mark and have no length, so that a mutation which lengthens one piece
//! leaves the others whole.

use torchpass::script::NetId;

const MARK: [u8; 2] = [0xf5, 0xa7];

pub fn pieces(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(MARK.len()).position(|it| it == MARK);
        rest = end.map(|end| &bytes[end + MARK.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

pub fn joined(pieces: &[Vec<u8>]) -> Vec<u8> {
    pieces.join(&MARK[..])
}

#[derive(Clone, Debug)]
pub enum Call {
    Message(NetId, Vec<u8>),
    /// A tick after this many steps of 50 ms. The highest values are clocks gone wrong.
    Tick(u8),
    Act(u8, u8),
    Joined(NetId),
    Left(NetId),
    Owner(Option<NetId>),
}

impl Call {
    pub fn read(piece: &[u8]) -> Option<Self> {
        let ([kind, byte], rest) = piece.split_first_chunk()?;
        let net_id = NetId::from(byte.cast_signed());
        Some(match kind % 8 {
            0 => Self::Tick(*byte),
            1 => Self::Act(*byte, rest.first().copied().unwrap_or(0)),
            2 => Self::Joined(net_id),
            3 => Self::Left(net_id),
            4 => Self::Owner((net_id != 0).then_some(net_id)),
            _ => Self::Message(net_id, rest.to_vec()),
        })
    }

    pub fn write(&self) -> Vec<u8> {
        match *self {
            Self::Tick(steps) => vec![0, steps],
            Self::Act(choice, detail) => vec![1, choice, detail],
            Self::Joined(net_id) => vec![2, net_id as u8],
            Self::Left(net_id) => vec![3, net_id as u8],
            Self::Owner(net_id) => vec![4, net_id.unwrap_or(0) as u8],
            Self::Message(from, ref bytes) => [&[5, from as u8], &bytes[..]].concat(),
        }
    }
}

/// The host's clock after a [`Call::Tick`].
pub fn later_ms(now_ms: f64, steps: u8) -> f64 {
    let now_ms = if now_ms.is_finite() { now_ms } else { 0.0 };
    match steps {
        255 => f64::NAN,
        254 => f64::INFINITY,
        253 => f64::MAX,
        252 => -now_ms,
        251 => now_ms + 1e12,
        _ => now_ms + 50.0 * f64::from(steps),
    }
}
