//! Once the faults stop, each view shows what its player may know: all of it, and nothing else.

use torchpass::content::{Rules, TILE};
use torchpass::rules::{Body, Entity, Fov, Game, Ground, Player, Pos, State, Terrain, Zone};
use torchpass::script::{Behaviour, Chunk, EntityType, EntityView, View};

use super::super::history::Point;
use super::{Checker, PeerIndex, Scene, Verdict, ensure};

pub struct Convergence {
    pub is_capped: bool,
}

/// Guests know positions to a sixteenth of a tile.
const TOLERANCE: i32 = TILE / 8;

/// A thing's kind, its hp and whether it is open; and its place, unless it is a monster, which
/// never stops and is shown in the past.
type Thing<'a> = ((&'a str, Option<u32>, Option<bool>), Pos);

fn shown(entity: &EntityView) -> Thing<'_> {
    let pos = (entity.r#type != EntityType::Monster).then(|| Pos::from_tiles(entity.x, entity.y));
    ((&entity.kind, entity.hp, entity.open), pos.unwrap_or_default())
}

fn in_sight<'a>(
    state: &State,
    me: &Player,
    fov: &Fov,
    zone: &Zone,
    rules: &'a Rules,
) -> Vec<Thing<'a>> {
    let others = state.party.seated().map(|it| it.1).filter(|it| it.incarnation != me.incarnation);
    let others = others.filter(|it| it.character.level == me.character.level);
    let zones = state.zones.iter().filter(|zone| zone.level == me.character.level);
    let is_there = |entity: &&Entity| zone.hidden().iter().all(|it| it.id != entity.id);
    let entities = zones.flat_map(|zone| &zone.entities).filter(is_there);
    let players =
        others.filter(|it| it.placed && it.steering.is_none() && fov.contains(it.pos().tile()));
    let players = players.map(|it| (("player", Some(it.character.hp.into()), None), it.pos()));
    let entities = entities.filter(|it| fov.contains(it.pos.tile())).filter_map(|entity| {
        let facts = match entity.body {
            Body::Monster(it) => (&*rules.monster(it.kind).name, Some(it.hp.into()), None),
            Body::Item(stack) => (&*rules.item(stack.kind).name, None, None),
            Body::Door(lock) => ("door", None, Some(lock.open)),
            Body::Chest(lock) => ("chest", None, Some(lock.open)),
            Body::Exit => ("exit", None, None),
            Body::Warp(_) => ("warp", None, None),
            Body::Talker(_) => ("npc", None, None),
            Body::Light { .. } => ("light", None, None),
            // A shot is shown on its way, and not where any one tick has it.
            Body::Projectile(_) | Body::Doorway(_) | Body::Gone => return None,
        };
        Some((facts, if entity.monster().is_some() { Pos::default() } else { entity.pos }))
    });
    players.chain(entities).collect()
}

fn check_things(view: &View, mut unseen: Vec<Thing>) -> Verdict {
    for thing in
        view.entities.iter().flatten().filter(|it| it.r#type != EntityType::Projectile).map(shown)
    {
        let alike = unseen.iter().enumerate().filter(|(_, it)| it.0 == thing.0);
        let nearest = alike.min_by_key(|(_, it)| it.1.distance_squared(thing.1));
        match nearest.filter(|(_, it)| it.1.within(TOLERANCE, thing.1)) {
            Some((index, _)) => unseen.swap_remove(index),
            None => return Err(format!("sees {thing:?}, which is none of {unseen:?}")),
        };
    }
    ensure!(unseen.is_empty(), "does not see {unseen:?}");
    Ok(())
}

fn check_party(view: &View, game: &Game) -> Verdict {
    let rows = view
        .party
        .iter()
        .map(|row| (row.net_id, &row.name, row.level, row.xp, row.level_name.as_ref()));
    let truth = game.party.seated().map(|(_, it)| {
        let (sheet, place) = (it.character.sheet, game.world.level(it.character.level));
        (it.net_id, &it.name, sheet.level, sheet.xp, Some(&place.name))
    });
    let (rows, truth): (Vec<_>, Vec<_>) = (rows.collect(), truth.collect());
    ensure!(rows == truth, "shows the party {rows:?}, not {truth:?}");
    Ok(())
}

fn check_tiles(chunks: &[Chunk], fov: &Fov, terrain: &Terrain) -> Verdict {
    let side = i32::from(Chunk::SIDE);
    for (x, y) in fov.tiles().filter(|&tile| terrain.index(tile).is_some()) {
        let corner = ((x / side * side) as u16, (y / side * side) as u16);
        let chunk = chunks.iter().find(|chunk| (chunk.x, chunk.y) == corner);
        let place = (y % side * side + x % side) as usize;
        let wall = chunk.filter(|it| it.floor[place] > 0).map(|it| it.wall[place]);
        let truth = match terrain.get((x, y)) {
            Ground::Wall => 1,
            Ground::ClosedDoor => 2,
            Ground::OpenDoor => 3,
            _ => 0,
        };
        ensure!(wall == Some(truth), "has the wall {wall:?} at ({x}, {y}), not {truth}");
    }
    Ok(())
}

fn check_peer(index: PeerIndex, game: &Game, is_capped: bool, scene: &Scene) -> Verdict {
    let (peer, view, history) = (&scene.room.peers[index], scene.view(index), scene.history);
    let tick = view.stats.ok_or("has no frame")?.tick;
    let mark = scene.room.owner.and_then(|owner| scene.room.probe(owner).journal);
    let point = mark.and_then(|mark| history.point_of(mark));
    let state = point.and_then(|point| history.state_by(Point { tick, ..point }));
    let state = state.filter(|_| tick + 20 >= game.tick()).ok_or("has only an old frame")?;
    let me = state.party.seat_of(peer.incarnation).and_then(|seat| state.party.player(seat));
    let (me, mine) = me.zip(view.me.as_ref()).ok_or("has no character")?;
    let ([x, y], rules) = (me.pos().to_tiles(), &game.world.rules);
    let is_there = (mine.x - x).hypot(mine.y - y) < 0.1;
    ensure!(is_there, "is at {:?}, not {:?}", (mine.x, mine.y), (x, y));
    let items = me.character.sheet.items.iter().map(|(slot, kind)| (slot, &rules.item(kind).name));
    ensure!(items.eq(mine.items.iter().map(|it| (it.slot, &it.kind))), "shows {:?}", mine.items);
    check_party(&view, game)?;

    let zone = game.zones.get(me.character.level).ok_or("is on a level that is not run")?;
    let terrain = zone.terrain();
    let fov = Fov::new(terrain, me.pos().tile(), rules.player.sight_tiles);
    // Under a cap a frame leaves some changes for later ones, so a fight must be over first.
    let things = in_sight(state, me, &fov, zone, rules);
    let earlier =
        point.and_then(|it| history.state_by(Point { tick: tick.saturating_sub(20), ..it }));
    if !is_capped
        || earlier.is_some_and(|earlier| in_sight(earlier, me, &fov, zone, rules) == things)
    {
        check_things(&view, things)?;
    }
    check_tiles(&peer.dungeon.tiles(0).chunks, &fov, terrain)
}

impl Checker for Convergence {
    fn name(&self) -> &'static str {
        "convergence"
    }

    fn once_healed(&mut self, scene: &Scene) -> Verdict {
        let Some(game) = scene.room.try_game() else { return Ok(()) };
        let (seats, present) = (game.party.seated().count(), scene.room.listed().count());
        ensure!(seats == present, "{present} players have {seats} seats");
        scene.room.listed().try_for_each(|index| {
            check_peer(index, game, self.is_capped, scene)
                .map_err(|text| format!("peer {index} {text}"))
        })
    }
}
