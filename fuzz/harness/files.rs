//! Saves, compiled worlds and JSON maps. Checksums are made right first, and what opens is played.

use std::rc::Rc;

use torchpass::authoring::{Compiled, WorldError, art, compile_files};
use torchpass::content::LevelId;
use torchpass::formats::{dungeon_save, world as file};
use torchpass::rules::{Game, LAST_TICK};
use torchpass::script::StartOptions;

use super::script::{joined, pieces};
use super::table::{Peer, Table, options};
use super::worlds;

const COMPILED: &[u8] = include_bytes!("../../tests/fixtures/worlds/version-1.tpworld");
const RELEASED: u8 = 64;
const RELEASED_WORLD: &[u8] = include_bytes!("../../tests/fixtures/release-0.1/keepsake.tpworld");
const RELEASED_SAVES: [&[u8]; 2] = [
    include_bytes!("../../tests/fixtures/release-0.1/authored.tpsave"),
    include_bytes!("../../tests/fixtures/release-0.1/generated.tpsave"),
];
const RELEASED_PARTY: &[u8] = include_bytes!("../../tests/fixtures/release-0.1/party.tpsave");
const MAP: &[u8] = include_bytes!("../../tests/fixtures/worlds/source/cave.tmj");
const TILESET: &[u8] = include_bytes!("../../tests/fixtures/worlds/source/tiles.tsj");
const IMAGE: &[u8] = include_bytes!("../../tests/fixtures/worlds/source/tiles.png");
const ODD_MAP: &[u8] = include_bytes!("every-feature.tmj");
const TEMPLATE: &[u8] = br#"{"type":"template","object":{"name":"rat","type":"monster"}}"#;

fn checksum(bytes: &[u8]) -> [u8; 4] {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes).to_le_bytes()
}

/// Plays with two peers, if they start. Returns the owner's last save.
fn play(options_of: impl Fn(i16) -> StartOptions, seed: u8) -> Option<Vec<u8>> {
    let peers = [1, 2].map(|me| Peer::start(options_of(me)).ok());
    let mut table = Table::new(peers.into_iter().collect::<Option<_>>()?, seed);
    table.play(20);
    table.peers.iter_mut().for_each(Peer::finish);
    Some(table.peers[0].saves.pop().unwrap_or_default())
}

/// A dungeon's save of version 1, as all that comes before its checkpoint, and that.
fn split_save(save: &[u8]) -> (&[u8], &[u8]) {
    const ENVELOPE_BYTES: usize = 27;
    let (_, rest): ((&str, u32, &str, Vec<&str>), _) =
        postcard::take_from_bytes(&save[ENVELOPE_BYTES..]).unwrap();
    (&save[..save.len() - rest.len()], postcard::from_bytes(rest).unwrap())
}

/// Whether a campaign has entered two billion levels, after which it is not meant to open.
fn is_worn_out(save: &[u8]) -> bool {
    dungeon_save::read(save, None).is_ok_and(|save| save.visits >= LAST_TICK)
}

/// An input is a byte of options and then a save. The byte's top bit picks the party game, and the
/// next the world of the released saves. In a dungeon's save of version 1 a mark takes the place of
/// the checkpoint's length, so that it may grow.
pub fn run_save(input: &[u8]) -> bool {
    let Some((&setup, rest)) = input.split_first() else { return false };
    let mut pieces = pieces(rest);
    let mut save = pieces.next().unwrap_or_default().to_vec();
    pieces.for_each(|piece| save.extend(postcard::to_allocvec(piece).unwrap()));
    if let Some((head, summed)) = save.split_at_mut_checked(8) {
        head[4..].copy_from_slice(&checksum(summed));
    }
    let behaviour = if setup >= 128 { "party" } else { "dungeon" };
    let with = |save: &[u8], me| {
        let mut options = options(behaviour, me, 2, setup);
        options.save = Some(save.to_vec());
        if setup & RELEASED != 0 {
            options.world = Some(RELEASED_WORLD.into());
        }
        options
    };
    let Some(next) = play(|me| with(&save, me), setup) else { return false };
    if !next.is_empty() && (behaviour == "party" || !is_worn_out(&next)) {
        assert_eq!(Peer::start(with(&next, 1)).err(), None, "its own next save must open");
    }
    true
}

pub fn save_seeds() -> Vec<Vec<u8>> {
    let saved = |behaviour, setup, ticks| {
        let mut table = Table::of_three(behaviour, setup);
        table.play(ticks);
        table.peers[0].finish();
        table.peers[0].saves.pop().unwrap()
    };
    let mut seeds =
        vec![[vec![128], saved("party", 0, 40)].concat(), [&[128], RELEASED_PARTY].concat()];
    for (world, ticks) in (0..worlds::COUNT).flat_map(|world| [(world, 15), (world, 150)]) {
        let save = saved("dungeon", world, ticks);
        // Under another world's options, the save is carried over as after an edit.
        seeds.extend([world, world + 1].map(|setup| [&[setup], &save[..]].concat()));
    }
    for (head, checkpoint) in RELEASED_SAVES.map(split_save) {
        seeds.push([vec![RELEASED], joined(&[head.into(), checkpoint.into()])].concat());
    }
    seeds
}

/// Bytes that CBOR reserves. The usual mark is CBOR that a world may hold.
const ART_MARK: [u8; 3] = [0xfc, 0xfd, 0xfe];

/// An input is a byte of format version, a world's game section, a mark, and its art section.
pub fn run_world(input: &[u8]) -> bool {
    let Some((&version, input)) = input.split_first() else { return false };
    let end = input.windows(ART_MARK.len()).position(|it| it == ART_MARK);
    let game = &input[..end.unwrap_or(input.len())];
    let art = input.get(game.len() + ART_MARK.len()..).unwrap_or_default();
    let length = (game.len() as u32).to_le_bytes();
    let bytes = [&COMPILED[..4], &[version, 0], &length, &checksum(game), game, art].concat();
    let _ = art::read(&bytes);
    let Ok(opened) = file::decode(&bytes) else { return false };
    let world = Rc::new(opened.world);
    for level in 1..world.levels.len() {
        let game = Game::starting_on(
            Rc::clone(&world),
            <_>::default(),
            <_>::default(),
            LevelId::at(level),
        );
        assert!(Game::restore(Rc::clone(&world), &game.checkpoint()).is_some(), "level {level}");
    }
    let with = |save: Option<Vec<u8>>, me| {
        let mut options = options("dungeon", me, 2, 0);
        (options.world, options.save) = (Some(bytes.clone()), save);
        options
    };
    let save = play(|me| with(None, me), 0).expect("a world that opens must start");
    assert_eq!(Peer::start(with(Some(save), 1)).err(), None, "its own save must open");
    true
}

pub fn world_seeds() -> Vec<Vec<u8>> {
    const HEADER_BYTES: usize = 14;
    let marked = |bytes: &[u8]| {
        let art = file::decode(bytes).unwrap().art;
        let game = &bytes[HEADER_BYTES..bytes.len() - art.len()];
        [&[bytes[4]], game, &ART_MARK, art].concat()
    };
    let map = map_seeds().remove(0);
    let with_art = compile_map(&map).unwrap().bytes;
    let others = [COMPILED, &with_art].map(marked);
    (0..worlds::COUNT).map(worlds::compiled).map(marked).chain(others).collect()
}

fn compile_map(input: &[u8]) -> Result<Compiled, WorldError> {
    let files = ["cave.tmj", "tiles.tsj", "thing.tj"].into_iter().zip(pieces(input));
    compile_files(files.chain([("tiles.png", IMAGE)]))
}

/// An input is a map, a tileset and a template, with marks between them.
pub fn run_map(input: &[u8]) -> bool {
    match compile_map(input) {
        Ok(world) => assert_eq!(art::read(&world.bytes).err(), None),
        Err(error) => {
            // The module's own check names no line, so the compiler must get there first.
            assert!(!error.to_string().contains("world: out of bounds"), "{error}");
            return false;
        }
    }
    true
}

pub fn map_seeds() -> Vec<Vec<u8>> {
    let compact = |json: &[u8]| {
        let text = String::from_utf8_lossy(json).replace("imp", "rat").replace("ruby", "gem");
        let value: serde_json::Value =
            serde_json::from_str(&text.replace("torch.tx", "thing.tj")).unwrap();
        value.to_string().into_bytes()
    };
    [MAP, ODD_MAP].map(|map| joined(&[map, TILESET, TEMPLATE].map(compact))).into()
}
