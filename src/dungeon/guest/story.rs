//! This player's conversation, shop and quests, as the owner has confirmed them.

use crate::content::{Shop, World};
use crate::rules::{Message, Quest, Request, Shown, Topic};
use crate::script::chat::clean;
use crate::script::{
    DialogueOptionView, DialogueView, Effects, Event, Outcome, QuestView, ShopView, WareView,
};

#[derive(Debug, Default)]
pub(super) struct Story {
    pub dialogue: Option<DialogueView>,
    shop: Option<u8>,
    pub quests: Vec<QuestView>,
    /// The serial of the last message that was passed on. A new owner repeats those that it has.
    last_serial: u64,
}

fn plain(text: &str) -> String {
    clean(text, text.len())
}

/// A world's text that may be empty, as a view has it.
pub(super) fn if_given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

impl Story {
    pub fn is_showing(&self) -> bool {
        self.dialogue.is_some() || self.shop.is_some()
    }

    /// Options that no line leads up to are shown under the last one.
    pub fn on_shown(&mut self, Shown { stop, prompt, shop }: &Shown) {
        let mut view = self.dialogue.take().unwrap_or_default();
        self.shop = *shop;
        if prompt.is_pause() {
            return;
        }
        view.id = *stop;
        if let Some(line) = &prompt.line {
            view.speaker = line.speaker().map(plain);
            view.text = plain(line.text());
        }
        view.options = None;
        for offer in &prompt.options {
            let (text, available) = (plain(&offer.line.whole), offer.available);
            view.options.get_or_insert_default().push(DialogueOptionView { text, available });
        }
        self.dialogue = Some(view);
    }

    pub fn on_quests(&mut self, quests: &[Quest]) {
        self.quests.clear();
        for Quest { id, text, done } in quests {
            self.quests.push(QuestView { id: plain(id), text: plain(text), done: *done });
        }
    }

    /// Nothing is shown, and only the messages up to `tick` still count as passed on.
    pub fn rolled_back_to(&self, tick: u32) -> Self {
        Self { last_serial: self.last_serial.min(Message::last_serial_of(tick)), ..Self::default() }
    }

    /// Another game's ticks, and so its serials, may be lower.
    pub fn on_other_game(&mut self) {
        self.last_serial = 0;
    }

    pub fn on_message(&mut self, message: &Message, score: u32, out: &mut Effects) {
        if message.serial <= self.last_serial {
            return;
        }
        self.last_serial = message.serial;
        let text = &plain(&message.text);
        let mut words = message.text.split('\n');
        out.event(match message.topic {
            Topic::Announcement => Event::Announce { text },
            Topic::Fault => Event::Warning { code: "scriptFault", text },
            Topic::Victory => Event::Result { outcome: Outcome::Victory, score },
            Topic::Command => {
                Event::Command { name: words.next().unwrap_or_default(), args: words.collect() }
            }
        });
    }

    /// The request that answers what is shown, if `option` is an answer to it.
    pub fn answer(&self, option: Option<u8>) -> Option<Request> {
        let dialogue = self.dialogue.as_ref()?;
        let options = dialogue.options.as_deref().unwrap_or_default();
        let is_answer = match option {
            Some(index) => usize::from(index) < options.len(),
            None => options.iter().all(|option| !option.available),
        };
        is_answer.then_some(Request::Choose { stop: dialogue.id, option })
    }

    pub fn shop<'a>(&self, world: &'a World) -> Option<&'a Shop> {
        world.shops.get(usize::from(self.shop?))
    }

    pub fn shop_view(&self, world: &World) -> Option<ShopView> {
        let (shop, rules) = (self.shop(world)?, &world.rules);
        let mut wares = Vec::new();
        for &kind in &shop.sells {
            let item = rules.item(kind);
            wares.push(WareView {
                kind: item.name.clone(),
                price: item.price.unwrap_or(0),
                look: item.look.clone(),
                title: if_given(&item.title),
                description: if_given(&item.description),
            });
        }
        let currency = rules.item(shop.currency).name.clone();
        Some(ShopView { name: shop.name.clone(), currency, wares })
    }
}
