// Generated from the Rust types in src/script by `npm run typings`. Do not edit.
// Positions are in tiles, with y down. A flag that is false may be absent.

/** What an ability does. */
export type AbilityKind = "attack" | "heal" | "shield" | "taunt" | "dash";

/** One of a class's abilities. */
export type Ability = {
  /** Falls from 1, just used, to 0, ready. */
  cooldown: number;
  /** What is left of the cooldown. */
  cooldownMs: number;
  description?: string;
  /** The whole cooldown. */
  intervalMs: number;
  kind: AbilityKind;
  /** The level that unlocks it. */
  level: number;
  name: string;
  /** An attack's range, the radius of a heal, a shield or a taunt, or the length of a dash. */
  range: number;
  /** Its name, unless the world gives a title. */
  title: string;
  /** Always false in the list of classes. */
  unlocked: boolean;
};

/** A wish of the local player. `entity` is an id from that player's own view. */
export type Action =
  /** Attack in the direction `aim`; without one, at the nearest monster or straight ahead. */
  | { type: "attack"; aim?: [number, number] }
  /** Heal. */
  | { type: "rest" }
  /** Walk in a direction until the next move. `[0, 0]` stops. */
  | { type: "move"; dir: [number, number] }
  /** Report where the platform put the avatar. */
  | { type: "position"; x: number; y: number }
  /** Take an item from the ground. */
  | { type: "pickUp"; entity: number; hand: Hand }
  /** Put an item on the ground. */
  | ({ type: "drop" } & ({ hand: Hand } | { index: number }))
  /** Exchange what the hands hold. */
  | { type: "swap" }
  /** Move an item from a hand to the bag. */
  | { type: "stow"; hand: Hand }
  /** Exchange a bag item with what a hand holds. */
  | { type: "equip"; hand: Hand; index: number }
  /** Drink a potion, or use an item that has a script. */
  | ({ type: "use" } & ({ hand: Hand } | { index: number }))
  /** Pass an item to another player. */
  | ({ type: "give"; entity: number } & ({ hand: Hand } | { index: number }))
  /** Open a door or a chest. */
  | { type: "open"; entity: number }
  /** Close a door. */
  | { type: "close"; entity: number }
  /** Raise a fallen friend. */
  | { type: "revive"; entity: number }
  /** Do what the view's prompt offers. */
  | { type: "interact" }
  /** Possess a thing, or steer one that is already possessed. */
  | { type: "possess"; entity: number }
  /** Let a thing go; without `entity`, the steered one, or else all. */
  | { type: "release"; entity?: number }
  /** Leave the result screen. From the owner, start the match again at any time. */
  | { type: "newMatch" }
  /** Go to a friend. Only a new character may, once, in its first minute. */
  | { type: "joinFriend"; netId: number }
  /** As the owner, go on from the save that a `saveOffered` event told of. */
  | { type: "adoptSave"; netId: number }
  /** As the owner, remove a player. With `ban`, its `userId` stays out of the campaign. */
  | { type: "kick"; ban?: boolean; netId: number }
  /** As the owner, ban a user, who need not be present. */
  | { type: "ban"; userId: string }
  /** As the owner, lift a ban. */
  | { type: "unban"; userId: string }
  /** As the owner, keep out everyone who has no character in the campaign, or stop doing so. */
  | { type: "lock"; on: boolean }
  /** Pick an option of the view's dialogue, counting from 0, or go on from a line that has none. */
  | { type: "choose"; option?: number }
  /** Leave a conversation or a shop. */
  | { type: "endTalk" }
  /** Buy one of the wares of the shop that is open. */
  | { type: "buy"; kind: string }
  /** Sell one item to the shop that is open. */
  | ({ type: "sell" } & ({ hand: Hand } | { index: number }))
  /** Take one of the view's `classes`. Any change after the first needs a safe place. */
  | { type: "chooseClass"; name: string }
  /**
   * Use one of `me.abilities`, counting from 0. Without `aim`, an attack goes at the nearest
   * monster, and a dash the way that the player walks or faces.
   */
  | { type: "ability"; aim?: [number, number]; index: number }
  /** Stop the game, or let it go on. Only while nobody else is in the room. */
  | { type: "pause"; on: boolean }
  /** Say something. */
  | { type: "chat"; scope?: ChatScope; text: string }
  /** Hide or show a player's chat. */
  | { type: "mute"; netId: number; on: boolean }
  /** Let the bot play. */
  | { type: "autopilot"; on: boolean; style?: BotStyle };

/** How an attack reaches its targets. */
export type AttackShape = "hitscan" | "projectile" | "area";

/** The attack that the local player would make. */
export type Attack = {
  /** Falls from 1, just fired, to 0, ready. */
  cooldown: number;
  kind: string;
  radius: number;
  range: number;
  shape: AttackShape;
};

/** A user who is kept out of the campaign. */
export type Ban = {
  /** Empty if the campaign has never met them. */
  name: string;
  userId: string;
};

/** Where an area attack that is being wound up would burst, if it landed now. */
export type Blast = { radius: number; x: number; y: number };

/** How the autopilot plays. */
export type BotStyle = "teammate" | "roam";

/** Who hears a chat line. */
export type ChatScope = "party" | "nearby";

/** A square of 16 by 16 tiles, row by row. */
export type TileChunk = {
  /** 0 unexplored, 1 room, 2 corridor. */
  floor: number[];
  /** 0 none, 1 wall, 2 closed door, 3 open door. */
  wall: number[];
  /** Its top-left tile. */
  x: number;
  y: number;
};

/** Tiles along the side of a chunk. */
export type ChunkSize = number;

/** A class that a player can choose. */
export type Class = {
  abilities: Ability[];
  description?: string;
  /** At level 1. */
  hp: number;
  items: Gear[];
  name: string;
  /** Tiles a second. */
  speed: number;
  /** Its name, unless the world gives a title. */
  title: string;
};

/** Where the platform attached the script. */
export type Context = "world" | "avatar" | "prop";

/** Something that the player can say. */
export type DialogueOption = { available: boolean; text: string };

/** One stop of a conversation: a line, and any options that answer it. */
export type Dialogue = {
  /** Differs from one stop to the next, also when they say the same. */
  id: number;
  options?: DialogueOption[];
  speaker?: string;
  /** Without its speaker. */
  text: string;
};

/** An effect that a player or a monster is under. */
export type EffectName = "slow" | "stun" | "burn" | "push" | "shield" | "taunt" | "dash";

/** What sort of thing an entity is. */
export type EntityType =
  | "player"
  | "monster"
  | "item"
  | "door"
  | "chest"
  | "exit"
  | "light"
  | "projectile"
  | "warp"
  | "npc"
  | "prop";

/** A thing in sight. */
export type Entity = {
  blast?: Blast;
  boss?: boolean;
  class?: ItemClass;
  /** How many items a pile has, if it is more than one. */
  count?: number;
  down?: boolean;
  /** If it is under any. */
  effects?: EffectName[];
  facing: number;
  friendly?: boolean;
  /** A door that only the story moves. */
  gate?: boolean;
  /** The name of a player's class. */
  heroClass?: string;
  hp?: number;
  /** This player's own name for it; new each time that it comes into sight. */
  id: number;
  kind: string;
  /** The look of what a player holds in that hand. */
  left?: string;
  /** The kind of what a player holds in that hand. */
  leftKind?: string;
  /** A door, a chest or a sealed exit. */
  locked?: boolean;
  look: string;
  maxHp?: number;
  moving?: boolean;
  name?: string;
  netId?: number;
  open?: boolean;
  /** How many of a monster's phases have begun, if any has. */
  phase?: number;
  possessable?: boolean;
  /** A netId. */
  possessor?: number;
  /** This player's projectile, which the owner has yet to confirm. */
  predicted?: boolean;
  /** An item that each character finds its own of. */
  quest?: boolean;
  /** A light's reach. */
  radius?: number;
  right?: string;
  rightKind?: string;
  /** By this player. */
  steered?: boolean;
  title?: string;
  /** The name of the level that a warp, or an exit of an open world, leads to. */
  to?: string;
  type: EntityType;
  windingUp?: boolean;
  windup?: Windup;
  x: number;
  y: number;
};

/** Something that happened. Positions are in tiles, and an absent `entity` is this player. */
export type EventData = {
  /** An action was not carried out. */
  refused: {
    /** Its `type`. */
    action: string;
    /** A camelCase code. */
    reason: string;
    /** A sentence to show. */
    text: string;
  };
  /** The view's `link` changed. */
  link: { state: Link };
  /** A member of the party gained a level. */
  levelUp: { level: number; netId: number };
  /** Someone spoke. The owner vouches for `from`. */
  chat: { from: number; name: string; scope: ChatScope; text: string };
  /** A script said something to the whole party. */
  announce: { text: string };
  /** A script gave this player's host one of the world's `host_commands`, and that is confirmed. */
  command: { args: string[]; name: string };
  /** Something that the player should know, though play goes on. */
  warning: { code: string; text: string };
  /** The owner confirmed this player's attack. `targets` and `killed` are counts. */
  hit: { damage: number; killed: number; targets: number };
  /** An attack in sight. */
  strike: {
    attack: string;
    entity?: number;
    from: [number, number];
    hostile: boolean;
    look: string;
    shape: AttackShape;
    to: [number, number];
  };
  /** Someone in sight used an ability. `radius` is how far a heal, a shield or a taunt reached. */
  ability: {
    entity?: number;
    kind: AbilityKind;
    name: string;
    radius: number;
    x: number;
    y: number;
  };
  /** An area attack burst. */
  blast: { hostile: boolean; radius: number; x: number; y: number };
  /** Something in sight was hurt. A negative `amount` heals. */
  damage: { amount: number; entity?: number; x: number; y: number };
  /** A monster in sight died. */
  death: { kind: string; look: string; x: number; y: number };
  /** This player took an item. It comes before the item is confirmed. */
  pickedUp: { kind: string };
  /** This player entered a level. */
  level: { level: number; name: string };
  /** A wave began. */
  wave: { wave: number; waves: number };
  /** The match ended, or a script declared victory in an open world. */
  result: { outcome: Outcome; score: number };
  /** No journal survived, so the room began again from a save or afresh. */
  restarted: { text: string };
  /** Something that this player had seen confirmed was lost. */
  rolledBack: { text: string };
  /** To the owner: this player's save has rewards that the room lacks. `adoptSave` takes it. */
  saveOffered: { netId: number; text: string };
  /**
   * The room plays another campaign than the one whose save `start` was given. A session takes
   * this event itself, and brings its save of that campaign if it has one.
   */
  roomCampaign: { campaign: string };
  /**
   * To the owner's host, which may disconnect those who are `removed`, and should name only one
   * of the `admitted` as the next owner. A session takes this event itself.
   */
  access: { admitted: number[]; removed: number[] };
  /** Under "reported" movement: put the avatar here. */
  moved: { x: number; y: number };
};

/** Part of a class's starting gear. */
export type Gear = { count: number; kind: string; look: string; title?: string };

/** One of a character's hands. */
export type Hand = "left" | "right";

/** What an item is for. */
export type ItemClass = "trinket" | "weapon" | "armour" | "potion" | "key";

/** A carried item. */
export type Item = {
  /** The share of damage that armour stops. */
  armourPercent?: number;
  class: ItemClass;
  /** How many are in its slot. */
  count: number;
  description?: string;
  /** The hp that a potion heals. */
  heal?: number;
  /** Its place in the bag. */
  index?: number;
  kind: string;
  look: string;
  /** It cannot be sold, given or dropped. */
  quest?: boolean;
  /** What the shop that is open pays for one. */
  sellsFor?: number;
  slot: Place;
  title?: string;
  /** `use` runs a script. */
  usable?: boolean;
  /** A weapon's attack. */
  weapon?: Weapon;
};

/**
 * How this player stands with the owner. "elsewhere": the character is in use on another
 * connection. "removed": kicked or banned. The view's `statusLabel` has a sentence for each.
 */
export type Link =
  | "connecting"
  | "playing"
  | "changingHands"
  | "roomFull"
  | "wrongVersion"
  | "wrongWorld"
  | "elsewhere"
  | "removed"
  | "locked";

/** Where the match stands. */
export type MatchPhase = "exploring" | "waiting" | "fighting" | "leaving" | "victory" | "wipe";

/** The state of the match on this player's level. */
export type Match = {
  /** The netId of the player who reached the exit, or who asked for a new match. */
  calledBy?: number;
  /** The campaign's id, as sixteen hex digits. */
  campaign: string;
  /** From 0. */
  level: number;
  levelName: string;
  levels: number;
  mode: WorldMode;
  monstersLeft: number;
  phase: MatchPhase;
  score: number;
  secondsLeft: number;
  /** From 1; 0 before the first. */
  wave: number;
  waves: number;
};

/** The local player's character. */
export type Me = {
  /** In a world that has classes: those of its own. */
  abilities?: Ability[];
  attack: Attack;
  bagSlots: number;
  /** `chooseClass` would be allowed now. */
  canChooseClass?: boolean;
  /** The character is new and has just joined, so `joinFriend` will take it. */
  canJoinFriend?: boolean;
  /** The name of its class, once it has chosen one. */
  class?: string;
  down: boolean;
  /** If it is under any. */
  effects?: EffectName[];
  /** Radians; 0 is +x. */
  facing: number;
  hp: number;
  items: Item[];
  maxHp: number;
  moving: boolean;
  possessions: Possession[];
  /** What `interact` would do. */
  prompt?: Prompt;
  /** In a world with a story. The one that was given or reworded last comes last. */
  quests?: Quest[];
  resting: boolean;
  /** The damage that its shield will absorb. */
  shield?: number;
  /** Tiles a second, now. A host that reports positions should walk no faster. */
  speed: number;
  /** Where the owner last had this player. */
  trueX: number;
  trueY: number;
  /** While steering a possessed thing, `x` and `y` are that thing's. */
  x: number;
  y: number;
};

/** Who moves a character. */
export type Movement = "intent" | "reported";

/** How a match ended. */
export type Outcome = "victory" | "wipe";

/** One member of the party. */
export type PartyMember = {
  /** The bot plays this member, in the dungeon. */
  autopilot?: boolean;
  class?: string;
  hp: number;
  level: number;
  /** Where this member is, in the dungeon. */
  levelName?: string;
  maxHp: number;
  muted?: boolean;
  name: string;
  netId: number;
  score: number;
  xp: number;
  /** What this level costs. */
  xpNext: number;
};

export type Place = "left" | "right" | "bag";

/** Someone in the room. */
export type Player = {
  /** Shown as text, and never used as an identity. */
  name: string;
  /** The platform's number for this connection. It may be reused after its player leaves. */
  netId: number;
  /** Has no character and takes no place, like a dedicated server. */
  spectator?: boolean;
  /**
   * The lasting identity that a character belongs to. Without it, a character lasts while
   * its player is connected.
   */
  userId?: string;
};

/** A thing that the local player possesses. `entity` is set while it is in sight. */
export type Possession = { entity?: number; kind: string; steering: boolean };

/** The nearest thing worth doing. */
export type Prompt = { action: PromptAction; entity: number };

/** What `interact` would do. */
export type PromptAction = "pickUp" | "open" | "revive" | "possess" | "talk";

/** A line of the quest log. */
export type Quest = { done: boolean; id: string; text: string };

/** Whether the platform names this player as the owner. */
export type Role = "guest" | "owner";

/** A shop that is open. */
export type Shop = {
  /** The kind of item that prices are counted in. */
  currency: string;
  name: string;
  wares: Ware[];
};

/** The tiles in sight: tile `(x + i, y + j)` is one if bit `i` of `rows[j]` is set. */
export type Sight = { rows: number[]; size: number; x: number; y: number };

/** The options that `start` takes as JSON. */
export type StartOptions = {
  /** `"party"` or `"dungeon"`: what the module's `start` export builds. */
  behaviour: "party" | "dungeon";
  /** Where the script is attached. */
  context?: Context;
  /** No packet is longer than this. Default: 1200. */
  maxPacketBytes?: number;
  /** The local player. */
  me: number;
  /** Who moves characters while this player is the owner. */
  movement?: Movement;
  /**
   * The local player opened the room. Whenever it is the dungeon's owner, it lifts any kick or
   * ban of itself.
   */
  opener?: boolean;
  /** The player that the platform names as owner. */
  owner?: number;
  /** Whether the party game saves. The dungeon always does. */
  persist?: boolean;
  /**
   * The `userId` of a character in the dungeon's `save`, which the local player takes in exchange
   * for any of its own. Only for the owner.
   */
  playAs?: string;
  /** Everyone present, the local player included. */
  players: Player[];
  /**
   * The dungeon's campaign that the room was opened for, as 16 hex digits. Any other only stands
   * in for it, until a player brings a save of this one.
   */
  roomCampaign?: string;
  /** How many guests hold the dungeon's journal while this player is the owner. Default: 2. */
  standbys?: number;
  /**
   * The dungeon's owner stays under this in every second, counting each recipient.
   * Default: no cap.
   */
  uploadBytesPerSecond?: number;
};

/** Figures for a network display. */
export type Stats = { corrections: number; tick: number };

/** The explored chunks that changed. */
export type TileChanges = {
  chunkSize: ChunkSize;
  chunks: TileChunk[];
  height: number;
  /** The same whenever this copy of the level is played again, for a host that keeps maps. */
  key?: string;
  level: number;
  /** Call again at once: an answer holds a bounded number of chunks. */
  more: boolean;
  /** Forget all earlier chunks. */
  reset: boolean;
  /** Pass it to the next call. */
  revision: number;
  width: number;
};

/** Everything that one player may see at one moment. The fields after `party` are the dungeon's. */
export type View = {
  autopilot?: boolean;
  /** Only for the owner, while it runs the game. Oldest first. */
  bans?: Ban[];
  /** In a world that has classes. */
  classes?: Class[];
  /** What is being said, while this player is in a conversation. */
  dialogue?: Dialogue;
  /** Everything in sight except this player. */
  entities?: Entity[];
  link: Link;
  /** Only for the owner: nobody new may join. */
  locked?: boolean;
  match?: Match;
  me?: Me;
  party: PartyMember[];
  partyLabel: string;
  paused?: boolean;
  /** Placed, and holding the current owner's state. */
  ready: boolean;
  role: Role;
  /** The shop that this player has open. */
  shop?: Shop;
  sight?: Sight;
  /** This guest holds the owner's journal. */
  standby?: boolean;
  stats?: Stats;
  statusLabel: string;
  /** While a new owner is fetching the game: how much of it has come, from 0 to 1. */
  takeover?: number;
};

/** Something that a shop sells. */
export type Ware = {
  description?: string;
  kind: string;
  look: string;
  price: number;
  title?: string;
};

/** What a carried weapon does. */
export type Weapon = {
  damage: number;
  intervalMs: number;
  radius: number;
  range: number;
  shape: AttackShape;
};

/** Where the shots of an attack that is being wound up would go, if it landed now. */
export type Windup = {
  attack: string;
  /** Each shot runs from the monster to one of these. */
  ends: [number, number][];
  /** Half the width of each shot's line. For an area, the radius of the burst at each end. */
  radius: number;
  shape: AttackShape;
};

/** How players move between levels. "run": together and in order. "open": each on their own. */
export type WorldMode = "run" | "open";

/** Checking `name` narrows `data`. Later versions may add events. */
export type GameEvent = {
  [Name in keyof EventData]: { name: Name; data: EventData[Name] };
}[keyof EventData];
