use rand::RngExt;
use torchpass::limits::MAX_PARTY;
use torchpass::net::{Member, PartyChanges, PartyTable};
use torchpass::rules::{Seat, Seats};

use super::any_number;
use crate::measures::rng;

#[test]
fn a_guest_that_applies_every_change_has_the_owners_list() {
    for mut rng in (0..200).map(rng) {
        let (mut owners, mut guests) = (PartyTable::default(), PartyTable::default());
        let mut sent = owners.figures;
        for _ in 0..30 {
            let (before, mut members) = (owners.clone(), Vec::new());
            for _ in 0..any_number(&mut rng) % 100 {
                let (seat, number) = (rng.random_range(0..MAX_PARTY), any_number(&mut rng));
                let row = &mut owners.figures[seat];
                match rng.random_range(0..5) {
                    0 => row.hp = number,
                    1 => row.level = number,
                    2 => row.score = number,
                    3 => (row.xp, row.score) = (row.xp ^ number, row.score.wrapping_add(number)),
                    _ => {
                        let member = Member { net_id: rng.random(), name: number.to_string() };
                        owners.members[seat] = rng.random::<bool>().then_some(member);
                        members.push((Seat::at(seat), owners.members[seat].clone()));
                    }
                }
            }
            let changes = PartyChanges::of_figures(Seats(u64::MAX), &mut sent, &owners.figures);
            assert_eq!(changes.is_empty(), before.figures == owners.figures);
            let bytes = postcard::to_allocvec(&PartyChanges { members, ..changes }).unwrap();
            let read: PartyChanges = postcard::from_bytes(&bytes).unwrap();
            assert!(read.is_valid());
            read.apply(&mut guests);
            assert_eq!(guests, owners);
        }
    }
}
