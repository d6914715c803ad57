//! What a host tells a behaviour when it starts.

use std::fmt;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::fields::{Field, Fields, Read};
use crate::limits::{
    DEFAULT_PACKET_BYTES, MAX_ROSTER, MAX_SEED_BYTES, MAX_STANDBYS, MAX_USER_ID_BYTES,
};

/// Two survive the owner and one of them crashing together.
const DEFAULT_STANDBYS: usize = 2;

/// The platform's number for a player. It may be reused after that player leaves.
pub type NetId = i16;

/// Input that cannot be used, as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Someone in the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The platform's number for this connection.
    pub net_id: NetId,
    /// Shown as text, and never used as an identity.
    pub name: String,
    /// The lasting identity that a character belongs to.
    pub user_id: Option<String>,
    /// Has no character and takes no place, like a dedicated server.
    pub spectator: bool,
}

impl Player {
    /// A player with no `user_id`.
    pub fn new(net_id: NetId, name: &str) -> Self {
        Self { net_id, name: name.into(), ..Self::default() }
    }

    /// Reads and checks a player as a host writes it.
    pub(crate) fn from_json(json: &[u8]) -> Result<Self, Error> {
        let player = Fields::parse(json).and_then(Self::read);
        let player = player.map_err(|cause| Error(format!("player {cause}")))?;
        player.check().map(|()| player)
    }

    fn read(fields: Fields) -> Read<Self> {
        Ok(Self {
            net_id: fields.get("netId").net_id()?,
            name: fields.get("name").text()?.into(),
            user_id: fields.get("userId").optional(Field::text)?.map(String::from),
            spectator: fields.get("spectator").optional(Field::flag)?.unwrap_or_default(),
        })
    }

    /// Checks what the types cannot.
    ///
    /// # Errors
    /// When the `user_id` is too long.
    pub fn check(&self) -> Result<(), Error> {
        match &self.user_id {
            Some(id) if id.len() > MAX_USER_ID_BYTES => Err(Error(format!(
                "the userId of player {} is longer than {MAX_USER_ID_BYTES} bytes",
                self.net_id
            ))),
            _ => Ok(()),
        }
    }
}

/// Where the platform attached the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Context {
    /// The only context with a roster, an owner and storage.
    #[default]
    World,
    /// On an avatar.
    Avatar,
    /// On a prop.
    Prop,
}

/// Who moves a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    /// The guest sends a direction and the owner moves it.
    #[default]
    Intent,
    /// The platform moves the avatar, and the owner checks the positions that it reports.
    Reported,
}

/// Everything that [`Behaviour::start`](super::Behaviour::start) needs. Build one with
/// [`StartOptions::new`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StartOptions {
    /// `"party"` or `"dungeon"`: what the module's `start` export builds.
    pub behaviour: String,
    /// The local player.
    pub me: NetId,
    /// The player that the platform names as owner.
    pub owner: Option<NetId>,
    /// Everyone present, the local player included.
    pub players: Vec<Player>,
    /// The source of all randomness. Each start needs a fresh one, except in tests and replays.
    pub seed: Vec<u8>,
    /// A compiled world. Without one, the dungeon is generated.
    pub world: Option<Vec<u8>>,
    /// The bytes of an earlier save effect.
    pub save: Option<Vec<u8>>,
    /// Where the script is attached.
    pub context: Context,
    /// No packet is longer than this.
    pub max_packet_bytes: usize,
    /// The dungeon's owner stays under this in every second, counting each recipient.
    pub upload_bytes_per_second: Option<u32>,
    /// How many guests hold the dungeon's journal while this player is the owner.
    pub standbys: usize,
    /// Who moves characters while this player is the owner.
    pub movement: Movement,
    /// Whether the party game saves. The dungeon always does.
    pub persist: bool,
}

impl StartOptions {
    /// The required options, with defaults for the rest.
    pub fn new(
        behaviour: &str,
        me: NetId,
        owner: Option<NetId>,
        players: Vec<Player>,
        seed: &[u8],
    ) -> Self {
        Self {
            behaviour: behaviour.into(),
            me,
            owner,
            players,
            seed: seed.into(),
            world: None,
            save: None,
            context: Context::World,
            max_packet_bytes: DEFAULT_PACKET_BYTES,
            upload_bytes_per_second: None,
            standbys: DEFAULT_STANDBYS,
            movement: Movement::Intent,
            persist: false,
        }
    }

    /// Reads the options as a host writes them, which is without the seed, world and save.
    pub(crate) fn from_json(json: &[u8]) -> Result<Self, Error> {
        Fields::parse(json).and_then(Self::read).map_err(|cause| Error(format!("options: {cause}")))
    }

    fn read(mut fields: Fields) -> Read<Self> {
        let mut players = Vec::new();
        for (index, player) in fields.take_objects("players")?.enumerate() {
            let player = player.and_then(Player::read);
            players.push(player.map_err(|cause| format!("players[{index}] {cause}"))?);
        }
        let count = |key| fields.get(key).optional(Field::count);
        let size = |key, default| count(key).map(|size| size.map_or(default, |it| it as usize));
        Ok(Self {
            behaviour: fields.get("behaviour").text()?.into(),
            me: fields.get("me").net_id()?,
            owner: fields.get("owner").optional(Field::net_id)?,
            players,
            seed: Vec::new(),
            world: None,
            save: None,
            context: fields.get("context").optional(read_context)?.unwrap_or_default(),
            max_packet_bytes: size("maxPacketBytes", DEFAULT_PACKET_BYTES)?,
            upload_bytes_per_second: count("uploadBytesPerSecond")?,
            standbys: size("standbys", DEFAULT_STANDBYS)?,
            movement: fields.get("movement").optional(read_movement)?.unwrap_or_default(),
            persist: fields.get("persist").optional(Field::flag)?.unwrap_or_default(),
        })
    }

    /// Checks what every behaviour requires.
    ///
    /// # Errors
    /// Names the first option that is wrong.
    pub fn check(&self) -> Result<(), Error> {
        if self.context != Context::World {
            let context = if self.context == Context::Avatar { "avatar" } else { "prop" };
            return Err(Error(format!(
                "context \"{context}\" lacks roster, ownership and storage: use \"world\""
            )));
        }
        if self.seed.is_empty() || self.seed.len() > MAX_SEED_BYTES {
            return Err(Error(format!("seed must be 1 to {MAX_SEED_BYTES} bytes")));
        }
        if self.standbys > MAX_STANDBYS {
            return Err(Error(format!("standbys must be {MAX_STANDBYS} or fewer")));
        }
        if self.players.len() > MAX_ROSTER {
            return Err(Error(format!("players lists more than {MAX_ROSTER}")));
        }
        if !self.players.iter().any(|player| player.net_id == self.me) {
            return Err(Error(format!("players must include me ({})", self.me)));
        }
        for (index, player) in self.players.iter().enumerate() {
            player.check()?;
            if self.players[..index].iter().any(|other| other.net_id == player.net_id) {
                return Err(Error(format!("players lists netId {} twice", player.net_id)));
            }
        }
        Ok(())
    }

    /// This peer's generator. Peers that were given one seed still draw different numbers.
    pub(crate) fn rng(&self) -> ChaCha8Rng {
        let mut key = [0; 32];
        for (index, byte) in self.seed.iter().enumerate() {
            key[index % 32] ^= byte;
        }
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(u64::from(self.me.cast_unsigned()));
        rng
    }
}

fn read_context(field: Field) -> Read<Context> {
    let index = field.choice(&["world", "avatar", "prop"])?;
    Ok([Context::World, Context::Avatar, Context::Prop][index])
}

fn read_movement(field: Field) -> Read<Movement> {
    Ok([Movement::Intent, Movement::Reported][field.choice(&["intent", "reported"])?])
}
