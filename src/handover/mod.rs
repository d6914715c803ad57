//! A game that outlives its owner, for any deterministic [`Simulation`].
//!
//! The peer that the platform names as owner leads: it runs the game, and streams a **journal** to
//! a few guests, the **standbys**. A journal is a checkpoint and the inputs of every tick since,
//! and each standby runs it on a replica of its own. Whoever is named next asks who holds the best
//! journal, fetches what it lacks, and carries on. `examples/nim` is a whole game built this way.
//!
//! # States
//!
//! ```text
//!                 named by the host                 holds the best journal,
//!   Following ──────────────────────▶ Claiming ───────────────────────────▶ Leading
//!    ▲   ▲                               │         or is given a game          │
//!    │   └───────────────────────────────┘                                     │
//!    │      the owner changes, or a higher term is seen                        │
//!    └─────────────────────────────────────────────────────────────────────────┘
//!                     the owner changes, or a higher term is seen during an election
//! ```
//!
//! A follower is a standby while the leader streams to it. A claimant asks, fetches and catches
//! up, in that order, and goes back to asking if its source fails.
//!
//! # Invariants
//!
//! 1. A term has at most one leader, so a [`Position`] names one state.
//! 2. The highest term that a peer has seen never goes down, and the peer stores nothing that is
//!    sent under a lower one.
//! 3. A journal grows only by the entry that follows its own position. It takes on a new term only
//!    after every tick that the leader of that term adopted.
//! 4. A tick is confirmed only when every standby that counts holds it under the leader's term.
//! 5. A claimant adopts the highest position that is delivered, among the answers of peers that
//!    have left the last leader. With 2 and 4, that includes every confirmed tick if one holder of
//!    it answers and delivers.
//! 6. A journal goes only to a standby that the leader chose, or to the claimant that the
//!    holder's own host names.
//! 7. A replica whose hash differs from the leader's ranks below every sound journal.
//! 8. A claimant takes only a journal of the game that the last leader announced, from a peer that
//!    knows its secret, and no further on than the time allows.
//!
//! Like a [`Behaviour`](crate::script::Behaviour), it does no I/O and reads no clock.

mod clock;
mod contacts;
mod election;
mod event;
mod fetch;
mod journal;
mod leader;
mod machine;
mod message;
mod peer;
mod poll;
mod proof;
mod simulation;
mod standby;
mod standbys;
mod takeover;
mod transfer;
mod uplink;

pub(crate) use clock::Clock;
pub use event::{Event, Origin};
pub use machine::Handover;
#[doc(hidden)]
pub use message::{Announcement, CheckpointPart, Incarnation, LogPart, Manifest, Message, Status};
pub use message::{Position, Term};
pub use peer::Peer;
pub use simulation::{Effort, Fault, Identity, Simulation};
#[doc(hidden)]
pub use standbys::StandbyInfo;
pub(crate) use transfer::TokenBucket;
pub(crate) use uplink::{JournalShare, Uplink, Window};
