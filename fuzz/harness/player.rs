//! Actions as a host writes them. One byte picks one, and another what it is done to.

use torchpass::script::{Action, View};

pub fn action_json(choice: u8, detail: u8, view: &View) -> String {
    let mut things: Vec<_> = view.entities.iter().flatten().collect();
    let (x, y) = view.me.as_ref().map_or((0.0, 0.0), |me| (me.x, me.y));
    things.sort_by_key(|it| ((it.x - x).hypot(it.y - y) * 16.0) as u32);
    let entity = things.get(usize::from(detail % 6)).map_or(0, |it| it.id);
    let hand = if detail & 1 == 0 { r#""hand":"left""# } else { r#""hand":"right""# };
    let (down, across) = f64::from(detail).sin_cos();
    let options = view.dialogue.as_ref().map(|it| it.options.as_ref().map_or(0, Vec::len));
    let (kind, fields) = match choice % 26 {
        0..=5 if view.shop.is_some() => ("buy", r#","kind":"gem""#.into()),
        6..=9 if view.shop.is_some() => ("sell", format!(r#","index":{}"#, detail % 3)),
        0..=9 if options == Some(0) => ("choose", String::new()),
        0..=9 if options.is_some() => ("choose", format!(r#","option":{}"#, detail % 4)),
        10 | 11 if options.is_some() || view.shop.is_some() => ("endTalk", String::new()),
        1 | 20 if view.classes.is_some() && detail.is_multiple_of(4) => (
            "chooseClass",
            format!(r#","name":"{}""#, ["knight", "mender"][usize::from(detail / 4 % 2)]),
        ),
        1 | 20 | 24 if view.classes.is_some() => {
            ("ability", format!(r#","index":{},"aim":[{across:.2},{down:.2}]"#, detail % 5))
        }
        0 | 1 => ("attack", String::new()),
        2 => ("attack", format!(r#","aim":[{across:.2},{down:.2}]"#)),
        3..=5 => ("move", format!(r#","dir":[{across:.2},{down:.2}]"#)),
        6 => ("position", format!(r#","x":{:.2},"y":{:.2}"#, x + across / 4.0, y + down / 4.0)),
        7..=9 => ("interact", String::new()),
        10 => ("pickUp", format!(r#","entity":{entity},{hand}"#)),
        11 => ("give", format!(r#","entity":{entity},{hand}"#)),
        12 => ("open", format!(r#","entity":{entity}"#)),
        13 => ("close", format!(r#","entity":{entity}"#)),
        14 => ("revive", format!(r#","entity":{entity}"#)),
        15 => ("possess", format!(r#","entity":{entity}"#)),
        16 => ("drop", format!(",{hand}")),
        17 => ("stow", format!(",{hand}")),
        18 => ("use", format!(r#","index":{}"#, detail % 3)),
        19 => ("equip", format!(r#","index":{},{hand}"#, detail % 3)),
        20 => ("rest", String::new()),
        21 => (["swap", "release", "newMatch"][usize::from(detail % 3)], String::new()),
        22 => ("chat", format!(r#","text":"hello {detail}""#)),
        23 => ("chat", r#","text":"psst","scope":"nearby""#.into()),
        24 => ("mute", format!(r#","netId":{},"on":true"#, detail % 4)),
        _ => ("autopilot", format!(r#","on":{}"#, detail & 1 == 0)),
    };
    format!(r#"{{"type":"{kind}"{fields}}}"#)
}

pub fn action(choice: u8, detail: u8, view: &View) -> Action {
    Action::from_json(action_json(choice, detail, view).as_bytes()).unwrap()
}
