use rand::{RngExt, rngs::ChaCha8Rng};
use torchpass::content::{AttackId, ItemId, MonsterId, Rules, TILE};
use torchpass::net::{
    Attribute, Course, Cue, Draft, Encoder, Frame, InSight, Row, SentFrame, Track,
};
use torchpass::rules::{Heading, Kind, Pos, slowed, stride};

use super::any_number;
use crate::measures::rng;

/// Half of the sixteenth of a tile that guests know positions to.
const TOLERANCE: i32 = TILE / 32;
const EYE: Pos = Pos { x: 100 * TILE, y: 40 * TILE };

/// Things that come, go, turn, jump and are hurt around one guest, and both ends of its link.
struct Link {
    rng: ChaCha8Rng,
    rules: Rules,
    truth: Frame,
    last_id: u32,
    /// Up to this many things come each tick.
    most_new: usize,
    acknowledged: Option<SentFrame>,
    received: Vec<Frame>,
    encoder: Encoder,
}

impl Link {
    fn new(seed: u64) -> Self {
        let mut rng = rng(seed);
        let truth = Frame { tick: any_number(&mut rng) >> 2, visit: 1, ..Frame::default() };
        let (rules, received) = (Rules::built_in(), Vec::new());
        Self {
            rng,
            rules,
            truth,
            last_id: 0,
            most_new: 3,
            acknowledged: None,
            received,
            encoder: Encoder::default(),
        }
    }

    fn somewhere(&mut self) -> Pos {
        let [x, y] = [(); 2].map(|()| self.rng.random_range(-12 * TILE..12 * TILE));
        EYE + Pos { x, y }
    }

    fn turned(&mut self, mut row: Row) -> Row {
        let any = Heading(self.rng.random());
        let (heading, speed) = match row.kind {
            Kind::Player => (any.for_walking(), self.rules.player.speed),
            Kind::Monster(kind) => (any.for_walking(), self.rules.monster(kind).speed),
            Kind::Projectile(attack) => (any, self.rules.attack(attack).speed),
            _ => return row,
        };
        let speed = slowed(speed, row.attributes().status().slow_percent);
        let moving = self.rng.random();
        let Pos { x, y } = heading.offset(stride(if moving { speed } else { 0 }));
        row.set_state(Course { heading, moving, phase: 0 }, row.hp(), row.attributes());
        Row { velocity: [x as i16, y as i16], ..row }
    }

    fn changed(&mut self, row: Row) -> Option<Row> {
        let row = Row { pos: row.extrapolated(1), ..row };
        let number = any_number(&mut self.rng);
        let mut attributes = row.attributes();
        // No row has both what a player holds and what only a monster has.
        let can_have = |attribute: &Attribute| match attribute {
            Attribute::LeftHand | Attribute::RightHand | Attribute::Class => {
                row.kind == Kind::Player
            }
            Attribute::BonusHp | Attribute::AimOffset => row.kind != Kind::Player,
            _ => true,
        };
        for attribute in Attribute::all().filter(can_have).filter(|_| self.rng.random_ratio(1, 4)) {
            attributes.set(attribute, number);
        }
        let mut changed = Row { as_of: self.truth.tick + 1, ..row };
        match self.rng.random_range(0..40) {
            _ if !row.pos.within(15 * TILE, EYE) => return None,
            0 => return None,
            1..=4 => changed = self.turned(changed),
            5 => changed.pos = self.somewhere(),
            6 => changed.set_state(row.course(), number as u16, row.attributes()),
            7 => {
                changed.set_state(row.course(), row.hp(), attributes);
                changed = self.turned(changed);
            }
            _ => return Some(row),
        }
        Some(changed)
    }

    fn stir(&mut self) {
        const KINDS: [Kind; 6] = [
            Kind::Player,
            Kind::Monster(MonsterId(0)),
            Kind::Monster(MonsterId(4)),
            Kind::Projectile(AttackId(2)),
            Kind::Item(ItemId(8)),
            Kind::Door,
        ];
        let rows = std::mem::take(&mut self.truth.rows);
        self.truth.rows = rows.into_iter().filter_map(|row| self.changed(row)).collect();
        for _ in 0..self.rng.random_range(0..self.most_new + 1) {
            self.last_id += 1;
            let kind = KINDS[self.rng.random_range(0..KINDS.len())];
            let (id, pos, as_of) = (self.last_id, self.somewhere(), self.truth.tick + 1);
            let row = self.turned(Row { id, kind, pos, as_of, ..Row::default() });
            self.truth.rows.push(row);
        }
        let (me, rng) = (&mut self.truth.me, &mut self.rng);
        me.pos = EYE + Heading(rng.random()).offset(rng.random_range(0..TILE / 2));
        me.heading = Heading(rng.random()).for_walking();
        me.steps = me.steps.wrapping_add(rng.random_range(0..3));
        if rng.random_ratio(1, 10) {
            (me.applied, me.confirmed, me.hp) = (any_number(rng), any_number(rng), rng.random());
            (me.resting, me.steering) = (rng.random(), rng.random());
            me.possessions[0] = rng.random::<bool>().then_some(MonsterId(5));
        }
    }

    /// Sends the next tick. The snapshot and its acknowledgement may each be lost. Returns its
    /// length, and the frame and the cues that the guest would read from it.
    fn send(&mut self, cues: &[Cue], limit_bytes: usize, loss: f64) -> (usize, Frame, Vec<Cue>) {
        self.truth.tick += 1;
        let Frame { tick, visit, ref me, ref rows } = self.truth;
        let track = |(row, slot): (&Row, u16)| Track { id: row.id, slot, since: row.as_of };
        let tracks = &rows.iter().zip(0..).map(track).collect::<Vec<_>>();
        let draft = Draft {
            tick,
            visit,
            me,
            in_sight: InSight { tracks, rows, needs_plan: rows.len() > 64 },
            cues,
        };
        let (base, mut meant) = (self.acknowledged.as_ref(), SentFrame::default());
        let writer = self.encoder.encode(&draft, base, &self.rules, limit_bytes, &mut meant);
        let bits = writer.whole_bytes().to_vec();
        let (read, cues, _) = Frame::decode(&bits, &self.received, &self.rules).unwrap();
        let as_sent = meant.rows.iter().map(|row| Row { as_of: 0, ..row.at(tick) }).collect();
        assert_eq!(
            read,
            Frame { tick: meant.tick, visit: meant.visit, me: meant.me, rows: as_sent }
        );
        if !self.rng.random_bool(loss) {
            self.received.push(read.clone());
            if !self.rng.random_bool(loss) {
                self.acknowledged = Some(meant);
            }
        }
        (bits.len(), read, cues)
    }

    fn is_true(&self, frame: &Frame) -> bool {
        let is_true = |(row, truth): (&Row, &Row)| {
            let miss = row.pos - truth.pos;
            miss.x.abs().max(miss.y.abs()) <= TOLERANCE
                && *row == Row { pos: row.pos, as_of: 0, ..*truth }
        };
        (frame.tick, frame.me, frame.rows.len())
            == (self.truth.tick, self.truth.me, self.truth.rows.len())
            && frame.rows.iter().zip(&self.truth.rows).all(is_true)
    }
}

#[test]
fn under_any_loss_each_snapshot_that_arrives_is_true_to_a_sixteenth_of_a_tile() {
    for seed in 0..60 {
        let mut link = Link::new(seed);
        for _ in 0..200 {
            link.stir();
            let cues = [
                Cue::Death { at: EYE, kind: MonsterId(3) },
                Cue::Blast { at: EYE, attack: AttackId(8), hostile: true },
            ];
            let (_, frame, read) = link.send(&cues, 4000, (seed % 4) as f64 / 4.0);
            assert!(link.is_true(&frame), "seed {seed}: {frame:?} for {:?}", link.truth);
            assert_eq!(read, cues);
        }
    }
}

#[test]
fn under_a_byte_limit_both_ends_agree_and_nothing_that_is_gone_is_shown() {
    let mut cut = 0;
    for seed in 0..60 {
        let mut link = Link::new(seed);
        for _ in 0..200 {
            link.stir();
            let limit_bytes = link.rng.random_range(60..90);
            let (length, frame, _) = link.send(&[], limit_bytes, (seed % 3) as f64 / 4.0);
            assert!(length <= limit_bytes, "seed {seed}: {length} bytes of {limit_bytes}");
            assert!(frame.rows.iter().all(|row| link.truth.row(row.id).is_some()), "seed {seed}");
            cut += u32::from(!link.is_true(&frame));
        }
    }
    assert!(cut > 1000, "the limit bound only {cut} times");
}

#[test]
fn under_the_tightest_limit_a_still_scene_arrives_whole() {
    for seed in 0..60 {
        let mut link = Link::new(seed);
        (0..100).for_each(|_| link.stir());
        for row in &mut link.truth.rows {
            row.set_state(Course { moving: false, ..row.course() }, row.hp(), row.attributes());
            row.velocity = [0; 2];
        }
        let arrives = (0..200).any(|_| {
            let (_, frame, _) = link.send(&[], 31, 0.2);
            link.is_true(&frame)
        });
        assert!(arrives, "seed {seed}");
    }
}

#[test]
fn a_still_thing_beyond_the_range_of_a_new_position_is_corrected_by_the_next_snapshot() {
    let mut link = Link::new(0);
    link.truth.me.pos = EYE;
    let pos = EYE + Pos { x: 16 * TILE - 1, y: 0 };
    link.truth.rows.push(Row { id: 1, kind: Kind::Door, pos, as_of: 1, ..Row::default() });
    let (_, first, _) = link.send(&[], 4000, 0.0);
    let (_, second, _) = link.send(&[], 4000, 0.0);
    assert_eq!(
        [link.is_true(&Frame { tick: second.tick, ..first }), link.is_true(&second)],
        [false, true]
    );
}

#[test]
fn of_hundreds_of_things_a_snapshot_takes_nearly_as_many_as_fit_and_a_still_scene_arrives_whole() {
    for seed in 0..10 {
        let mut link = Link { most_new: 14, ..Link::new(seed) };
        let mut bytes = 0;
        for tick in 0..200 {
            link.stir();
            let (length, frame, _) = link.send(&[], 200, 0.1);
            assert!(length <= 200, "seed {seed}: {length} bytes");
            assert!(frame.rows.iter().all(|row| link.truth.row(row.id).is_some()), "seed {seed}");
            bytes += if tick < 100 { 0 } else { length };
        }
        assert!(link.truth.rows.len() > 100 && bytes > 100 * 150, "seed {seed}: {bytes} bytes");
        for row in &mut link.truth.rows {
            row.set_state(Course { moving: false, ..row.course() }, row.hp(), row.attributes());
            row.velocity = [0; 2];
            row.as_of = link.truth.tick + 1;
        }
        let arrives = (0..100).any(|_| {
            let (_, frame, _) = link.send(&[], 200, 0.1);
            link.is_true(&frame)
        });
        assert!(arrives, "seed {seed}");
    }
}

#[test]
fn under_a_byte_limit_a_far_door_is_not_crowded_out_by_a_fight() {
    // The larger fight has its snapshots planned.
    for rats in [40, 80] {
        let mut link = Link::new(1);
        link.truth.me.pos = EYE;
        let as_of = link.truth.tick + 1;
        let row = |id, kind, offset| Row { id, kind, pos: EYE + offset, as_of, ..Row::default() };
        let rat = |id| row(id, Kind::Monster(MonsterId(0)), Heading(id as u8 * 3).offset(3 * TILE));
        let door = row(rats, Kind::Door, Pos { x: 9 * TILE, y: 0 });
        link.truth.rows = (0..rats).map(rat).chain([door]).collect();
        let is_shown_within_a_second = (0..20).any(|_| {
            for row in &mut link.truth.rows[..rats as usize] {
                row.set_state(row.course(), link.rng.random(), row.attributes());
                row.as_of = link.truth.tick + 1;
            }
            link.send(&[], 60, 0.0).1.row(door.id).is_some()
        });
        assert!(is_shown_within_a_second, "among {rats} rats");
    }
}
