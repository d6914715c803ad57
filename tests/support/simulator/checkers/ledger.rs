//! Each step of a story happens whole and once: a character's variable, its tokens, its purchases and
//! its quest always agree, and the campaign's count rises with the characters'.

use std::collections::BTreeSet;

use torchpass::content::Rules;
use torchpass::rules::Character;

use super::super::story::{PAYMENT, PRICE};
use super::{Checker, Scene, State, Verdict, ensure, is_partial_step};

#[derive(Default)]
pub struct Ledger {
    /// The users who have had a stand-in, which merges two sets of books.
    merged: BTreeSet<Option<String>>,
}

pub fn payments(character: &Character) -> u32 {
    character.diary.memory.number("$paid") as u32
}

fn check_books(character: &Character, rules: &Rules) -> Verdict {
    let count = |name| rules.item_named(name).map_or(0, |kind| character.sheet.items.count(kind));
    let (who, paid) = (&character.user_id, payments(character));
    let worth = count("token") + PRICE * count("charm");
    ensure!(worth == PAYMENT * paid, "{who:?} was paid {paid} times, and is worth {worth}");
    let noted = character.diary.quests.first().map_or("0", |quest| &quest.text);
    ensure!(noted == paid.to_string(), "{who:?} was paid {paid} times, and its quest says {noted}");
    Ok(())
}

impl Checker for Ledger {
    fn name(&self) -> &'static str {
        "ledger"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        let stand_ins = after.party.characters().filter(|it| it.is_stand_in);
        self.merged.extend(stand_ins.map(|it| it.user_id.clone()));
        for character in after.party.characters().filter(|it| !self.merged.contains(&it.user_id)) {
            check_books(character, &scene.world.rules)?;
        }
        if is_partial_step(before, after) {
            return Ok(());
        }
        let mut gained = 0;
        for (_, player) in after.party.seated() {
            let earlier = before.party.seat_of(player.incarnation);
            let Some(earlier) = earlier.and_then(|seat| before.party.player(seat)) else {
                continue;
            };
            let (had, has) = (payments(&earlier.character), payments(&player.character));
            ensure!(has == had || has == had + 1, "one tick took {had} payments to {has}");
            gained += has - had;
        }
        let [had, has] = [before, after].map(|it| it.campaign.memory.number("$world_paid") as u32);
        ensure!(had + gained == has, "{gained} payments took the campaign's {had} to {has}");
        Ok(())
    }
}
