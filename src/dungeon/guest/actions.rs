//! What each of the local player's actions asks for.

use super::entities::Onlooker;
use crate::content::ItemId;
use crate::rules::orders::Sort;
use crate::rules::{Heading, Pos, Refusal, Request, Target};
use crate::script::{Action, ChatScope, Hand, NetId, PromptAction, Slot, chat};

/// An action, in the game's own units and with its entities looked up.
pub(super) enum Wish {
    /// Walk this way from now on, or stop.
    Walk(Option<Heading>),
    /// The platform put the avatar here.
    Report(Pos),
    Attack(Option<Heading>),
    Ability(u8, Option<Heading>),
    Say(ChatScope, String),
    Mute {
        net_id: NetId,
        on: bool,
    },
    /// Send the owner a request. A refusal of it names `action`.
    Ask {
        action: &'static str,
        request: Request,
    },
    /// Refuse `action` at once, with a code and a sentence.
    Refuse {
        action: &'static str,
        reason: (&'static str, &'static str),
    },
    Nothing,
}

/// `takes_reports`: the room may take positions from the platform.
#[deny(clippy::wildcard_enum_match_arm, reason = "a new action must be given a meaning here")]
pub(super) fn interpret(action: Action, onlooker: &Onlooker, takes_reports: bool) -> Wish {
    let target =
        |entity| onlooker.scene.row(entity).map(|row| Target { kind: row.kind, pos: row.pos });
    let friend = |entity| {
        let member = onlooker.member(onlooker.scene.row(entity)?);
        member.map(|member| member.net_id).ok_or(Refusal::WrongTarget)
    };
    let mut name = action.name();
    let request = match action {
        Action::Move { dir } => {
            return Wish::Walk(Heading::of_vector(dir).map(Heading::for_walking));
        }
        Action::Position { x, y } if takes_reports => return Wish::Report(Pos::from_tiles(x, y)),
        Action::Position { .. } => Err(Refusal::NotReported),
        Action::Attack { aim } => return Wish::Attack(aim.and_then(Heading::of_vector)),
        Action::Ability { index, aim } => {
            return Wish::Ability(index, aim.and_then(Heading::of_vector));
        }
        Action::ChooseClass { name } => {
            onlooker.rules.class_named(&name).map(Request::ChooseClass).ok_or(Refusal::NoSuchClass)
        }
        Action::Chat { text, scope } => {
            return match chat::line(&text) {
                Ok(text) => Wish::Say(scope, text),
                Err(refusal) => Wish::Refuse { action: name, reason: refusal.describe() },
            };
        }
        Action::Mute { net_id, on } => return Wish::Mute { net_id, on },
        // The dungeon takes these itself, and passes on only the others.
        Action::Autopilot { .. }
        | Action::AdoptSave { .. }
        | Action::Kick { .. }
        | Action::Ban { .. }
        | Action::Unban { .. }
        | Action::Lock { .. }
        | Action::Pause { .. } => return Wish::Nothing,
        Action::Interact => {
            let Some(prompt) = onlooker.prompt() else { return Wish::Nothing };
            name = prompt.action.as_str();
            match prompt.action {
                PromptAction::PickUp => {
                    target(prompt.entity).map(|item| Request::PickUp(item, None))
                }
                PromptAction::Talk => target(prompt.entity).map(Request::Talk),
                PromptAction::Open => target(prompt.entity).map(Request::Open),
                PromptAction::Revive => friend(prompt.entity).map(Request::Revive),
                PromptAction::Possess => target(prompt.entity).map(Request::Possess),
            }
        }
        Action::Choose { option } => onlooker.story.answer(option).ok_or(Refusal::NoSuchChoice),
        Action::EndTalk => Ok(Request::EndTalk),
        Action::Buy { kind } => {
            let kind = Sort::Item.find(&kind, onlooker.world).map_err(|_| Refusal::NotSold);
            kind.map(|index| Request::Buy(ItemId::at(index)))
        }
        Action::Sell { slot } => Ok(Request::Sell(slot)),
        Action::Rest => Ok(Request::Rest),
        Action::JoinFriend { net_id } => Ok(Request::JoinFriend(net_id)),
        Action::PickUp { entity, hand } => {
            target(entity).map(|item| Request::PickUp(item, Some(hand)))
        }
        Action::Drop { slot } => Ok(Request::Drop(slot)),
        Action::Swap => Ok(Request::Exchange(Slot::Hand(Hand::Left), Slot::Hand(Hand::Right))),
        Action::Stow { hand } => Ok(Request::Stow(hand)),
        Action::Equip { index, hand } => Ok(Request::Exchange(Slot::Bag(index), Slot::Hand(hand))),
        Action::Use { slot } => Ok(Request::Use(slot)),
        Action::Give { entity, slot } => friend(entity).map(|friend| Request::Give(friend, slot)),
        Action::Open { entity } => target(entity).map(Request::Open),
        Action::Close { entity } => target(entity).map(Request::Close),
        Action::Revive { entity } => friend(entity).map(Request::Revive),
        Action::Possess { entity } => target(entity).map(Request::Possess),
        Action::Release { entity } => entity.map(target).transpose().map(Request::Release),
        Action::NewMatch => Ok(Request::NewMatch),
    };
    match request {
        Ok(request) => Wish::Ask { action: name, request },
        Err(refusal) => Wish::Refuse { action: name, reason: refusal.describe() },
    }
}
