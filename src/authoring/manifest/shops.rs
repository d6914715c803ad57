//! `[shops.NAME]` and `host_commands`: what scripts can name beside kinds and levels.

use super::plan::Plan;
use super::table::{Table, Value, checked_name};
use crate::authoring::files::fold;
use crate::authoring::names::COIN;
use crate::authoring::problem::quote;
use crate::content::Shop;
use crate::content::ranges::PERCENT;
use crate::limits::{MAX_KINDS, MAX_LIST};
use crate::rules::orders::COMMANDS;

const DEFAULT_BUYS_PERCENT: u8 = 50;
/// Yarn's own statements, which never reach a game as commands.
const STATEMENTS: [&str; 17] = [
    "call", "case", "declare", "detour", "else", "elseif", "endenum", "endif", "endonce", "enum",
    "if", "jump", "local", "once", "return", "set", "stop",
];

pub fn read(root: &mut Table, plan: &mut Plan) {
    for value in root.get("shops").map(|shops| shops.entries(MAX_KINDS)).unwrap_or_default() {
        let Some(name) = value.check(checked_name(value.key)) else { continue };
        if plan.shops.iter().any(|shop| fold(&shop.name) == fold(&name)) {
            value.fail(format!("the shop {} is defined twice", quote(&name)));
        }
        let mut shop = Shop { name, buys_percent: DEFAULT_BUYS_PERCENT, ..Shop::default() };
        if let Some(table) = value.table() {
            read_shop(table, &mut shop, plan);
        }
        plan.shops.push(shop);
    }
    for value in root.get("host_commands").map(|it| it.list(MAX_KINDS)).unwrap_or_default() {
        plan.host_commands.extend(host_command(value));
    }
}

fn read_shop(mut table: Table, shop: &mut Shop, plan: &Plan) {
    let items = &plan.names.items;
    let currency = match table.get("currency") {
        Some(value) => value.kind(items),
        None => items.resolve(COIN).ok(),
    };
    shop.currency = currency.unwrap_or_default();
    table.whole("buys_percent", &mut shop.buys_percent, PERCENT);
    for ware in table.get("sells").map(|sells| sells.list(MAX_LIST)).unwrap_or_default() {
        let Some(kind) = ware.kind(items) else { continue };
        let item = plan.rules.item(kind);
        if item.price.is_none() {
            let name = quote(&item.name);
            ware.fail(format!("the item {name} has no price; give it one in its [items] table"));
        } else if Some(kind) == currency {
            ware.fail(format!("a shop cannot sell its own currency, {}", quote(&item.name)));
        }
        shop.sells.push(kind);
    }
    table.finish();
}

fn host_command(value: Value) -> Option<String> {
    let name = value.name()?;
    let is_taken = COMMANDS.iter().any(|(own, _)| *own == name) || STATEMENTS.contains(&&*name);
    if is_taken {
        value.fail(format!("{} is already a command, so it cannot be a host's", quote(&name)));
    } else if !name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter)) {
        value.fail(format!("the command {} must be one word", quote(&name)));
    }
    Some(name)
}
