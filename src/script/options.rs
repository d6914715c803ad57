//! What a host tells a behaviour when it starts.

use std::fmt;

use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::json;
use crate::limits::{
    DEFAULT_PACKET_BYTES, MAX_ROSTER, MAX_SEED_BYTES, MAX_STANDBYS, MAX_USER_ID_BYTES,
};

/// Two survive the owner and one of them crashing together.
const DEFAULT_STANDBYS: usize = 2;

/// The platform's number for a player. It may be reused after that player leaves.
pub type NetId = i16;

/// Input that cannot be used, as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Someone in the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Player {
    /// The platform's number for this connection. It may be reused after its player leaves.
    pub net_id: NetId,
    /// Shown as text, and never used as an identity.
    pub name: String,
    /// The lasting identity that a character belongs to. Without it, a character lasts while
    /// its player is connected.
    #[serde(default)]
    pub user_id: Option<String>,
    /// Has no character and takes no place, like a dedicated server.
    #[serde(default)]
    pub spectator: bool,
}

impl Player {
    /// A player with no `user_id`.
    pub fn new(net_id: NetId, name: &str) -> Self {
        Self { net_id, name: name.into(), ..Self::default() }
    }

    /// Reads and checks a player as a host writes it.
    pub(crate) fn from_json(json: &[u8]) -> Result<Self, Error> {
        let player: Self = json::read(json).map_err(|cause| Error(format!("player {cause}")))?;
        player.check()?;
        Ok(player)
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Movement {
    /// The guest sends a direction and the owner moves it.
    #[default]
    Intent,
    /// The platform moves the avatar, and the owner checks the positions that it reports.
    Reported,
}

/// Everything that [`Behaviour::start`](super::Behaviour::start) needs. Build one with
/// [`StartOptions::new`] and set the fields that differ.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(description = "The options that `start` takes as JSON."))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StartOptions {
    /// `"party"` or `"dungeon"`: what the module's `start` export builds.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["party", "dungeon"])))]
    pub behaviour: String,
    /// The local player.
    pub me: NetId,
    /// The player that the platform names as owner.
    #[serde(default)]
    pub owner: Option<NetId>,
    /// Everyone present, the local player included.
    pub players: Vec<Player>,
    /// The source of all randomness. Each start needs a fresh one, except in tests and replays.
    #[serde(skip)]
    pub seed: Vec<u8>,
    /// A compiled world. Without one, the dungeon is generated.
    #[serde(skip)]
    pub world: Option<Vec<u8>>,
    /// The bytes of an earlier save effect.
    #[serde(skip)]
    pub save: Option<Vec<u8>>,
    /// What [`Behaviour::suspend`](super::Behaviour::suspend) returned on this player's last
    /// connection to the same room.
    #[serde(skip)]
    pub suspended: Option<Vec<u8>>,
    /// The dungeon's campaign that the room was opened for, as 16 hex digits. Any other only stands
    /// in for it, until a player brings a save of this one.
    #[serde(default)]
    pub room_campaign: Option<String>,
    /// The `userId` of a character in the dungeon's `save`, which the local player takes in exchange
    /// for any of its own. Only for the owner.
    #[serde(default)]
    pub play_as: Option<String>,
    /// The local player opened the room. Whenever it is the dungeon's owner, it lifts any kick or
    /// ban of itself.
    #[serde(default)]
    pub opener: bool,
    /// Where the script is attached.
    #[serde(default)]
    pub context: Context,
    /// No packet is longer than this. Default: 1200.
    #[serde(default = "default_packet_bytes")]
    pub max_packet_bytes: usize,
    /// The dungeon's owner stays under this in every second, counting each recipient.
    /// Default: no cap.
    #[serde(default)]
    pub upload_bytes_per_second: Option<u32>,
    /// How many guests hold the dungeon's journal while this player is the owner. Default: 2.
    #[serde(default = "default_standbys")]
    pub standbys: usize,
    /// Who moves characters while this player is the owner.
    #[serde(default)]
    pub movement: Movement,
    /// Whether the party game saves. The dungeon always does.
    #[serde(default)]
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
            suspended: None,
            room_campaign: None,
            play_as: None,
            opener: false,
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
        json::read(json).map_err(|cause| Error(format!("options: it {cause}")))
    }

    /// Checks what every behaviour requires.
    ///
    /// # Errors
    /// Names the first option that is wrong.
    pub fn check(&self) -> Result<(), Error> {
        if self.context != Context::World {
            let context = json::variant_name(&self.context);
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

fn default_packet_bytes() -> usize {
    DEFAULT_PACKET_BYTES
}

fn default_standbys() -> usize {
    DEFAULT_STANDBYS
}
