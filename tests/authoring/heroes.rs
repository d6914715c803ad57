//! Classes, abilities, effects and patterns in `world.toml`: their defaults, and what is wrong.

use torchpass::content::{Effect, EffectKind, Power, Rules, TILE};

use crate::support::{art_index, assert_refused, build, world};

const LEVEL: &str = "\n[[levels]]\ngenerate = {}";

fn rules(toml: &str) -> Rules {
    world(&build(&[("world.toml", &format!("{toml}{LEVEL}"))])).rules
}

#[test]
fn a_class_takes_what_it_leaves_out_from_the_player_or_from_its_model() {
    let rules = rules(
        "[classes]
        squire = { speed = 3, title = 'Squire', items = ['sword'] }
        page = { like = 'Squire', hp = 20 }
        [player]
        hp = 70",
    );
    let [squire, page] = &rules.classes[..] else { panic!("{:?}", rules.classes) };
    assert_eq!(
        [(squire.hp, squire.speed), (page.hp, page.speed)],
        [(70, 3 * TILE), (20, 3 * TILE)]
    );
    assert_eq!((&page.items, &*page.title), (&squire.items, ""));
}

#[test]
fn each_kind_of_ability_and_effect_has_its_defaults() {
    let rules = rules(
        "[abilities]
        mend = { cooldown_s = 1, heal = 5 }
        guard = { cooldown_s = 1, shield = 6 }
        jeer = { cooldown_s = 1, taunt = 7 }
        roll = { cooldown_s = 1, dash = 2.5 }
        wall = { like = 'guard', radius = 3, duration_s = 9 }
        keep = { like = 'wall', shield = 50 }
        [attacks]
        one = { damage = 1, effect = { kind = 'slow' } }
        two = { damage = 1, effect = 'stun' }
        three = { damage = 1, effect = { kind = 'Burn' } }
        four = { damage = 1, effect = { kind = 'push', amount = 0.5 } }",
    );
    let abilities: Vec<_> =
        rules.abilities.iter().map(|it| (it.power, it.range, it.duration_ms)).collect();
    let expected = [
        (Power::Heal(5), 4 * TILE, 0),
        (Power::Shield(6), 0, 5000),
        (Power::Taunt, 7 * TILE, 4000),
        (Power::Dash, 5 * TILE / 2, 0),
        (Power::Shield(6), 3 * TILE, 9000),
        (Power::Shield(50), 3 * TILE, 9000),
    ];
    assert_eq!(abilities, expected);
    let effect = |kind, amount, duration_ms| Effect { kind, amount, duration_ms };
    let expected = [
        effect(EffectKind::Slow, 50, 2000),
        effect(EffectKind::Stun, 0, 1000),
        effect(EffectKind::Burn, 5, 3000),
        effect(EffectKind::Push, 512, 250),
    ];
    assert_eq!(Vec::from_iter(rules.attacks.iter().filter_map(|it| it.effect)), expected);
}

#[test]
fn each_mistake_is_one_error_that_says_what_to_write() {
    let many: String = (0..16).map(|number| format!("classes.c{number} = {{}}\n")).collect();
    let cases = [
        ("classes.a.abilities = ['mned']", "unknown ability \"mned\"; did you mean \"mend\"?"),
        ("classes.a.abilities = [{ level = 2 }]", "the entry needs name"),
        ("classes.a.abilities = [{ name = 'mend', level = 0 }]", "level is 0, which is out of"),
        ("classes.a.abilities = ['mend', 'Mend']", "has the ability \"mend\" twice"),
        ("classes.a.items = ['swrod']", "did you mean \"sword\"?"),
        ("classes.a.items = { potion = 11 }", "do not fit in two hands and 8 bag_slots"),
        ("classes.a.sped = 3", "did you mean \"speed\"?"),
        ("classes.a = {}\nclasses.A = {}", "the class \"A\" is defined twice"),
        (&many, "classes has 16 entries; the limit is 15"),
        ("abilities.a = { heal = 5 }", "needs cooldown_s"),
        ("abilities.a = { cooldown_s = 5 }", "needs one of attack, heal, shield, taunt and dash"),
        ("abilities.a = { cooldown_s = 5, heal = 5, dash = 2 }", "has both heal and dash"),
        ("abilities.a = { cooldown_s = 5, dash = 20 }", "it must be from 0.5 to 8"),
        ("abilities.a = { cooldown_s = 5, dash = 2, radius = 2 }", "radius is for a heal or"),
        ("abilities.a = { like = 'mend', duration_s = 2 }", "duration_s is for a shield or"),
        ("abilities.a = { cooldown_s = 5, attack = 'arow' }", "did you mean \"arrow\"?"),
        ("attacks.slash.effect = { kind = 'brun' }", "did you mean \"burn\"?"),
        ("attacks.slash.effect = { amount = 3 }", "the effect needs kind"),
        ("attacks.slash.effect = { kind = 'stun', amount = 3 }", "a stun has no amount"),
        ("attacks.slash.effect = { kind = 'slow', amount = 0.5 }", "a whole number from 1 to 90"),
        ("attacks.slash.spread = 30", "spread does nothing unless shots is 2 or more"),
        ("attacks.slash = { shots = 25, spread = 9 }", "a whole number from 1 to 24"),
        ("monsters.rat.immune = ['stunn']", "did you mean \"stun\"?"),
        ("[[levels]]\ngenerate = {}\nsafe = true", "the world has no [classes]"),
    ];
    for (toml, words) in cases {
        let toml = format!("abilities.mend = {{ cooldown_s = 1, heal = 1 }}\n{toml}{LEVEL}");
        assert_refused(&[("world.toml", &toml)], words);
    }
}

#[test]
fn the_sprites_of_classes_and_abilities_are_in_the_art() {
    let toml = format!(
        "classes.Bard.sprite = 'plain.png'
        abilities.song = {{ cooldown_s = 1, heal = 1, sprite = 'plain.png' }}{LEVEL}"
    );
    let (index, _) = art_index(&build(&[("world.toml", &toml)]));
    assert!(index["kinds"]["classes"]["bard"]["sprite"].is_object());
    assert!(index["kinds"]["abilities"]["song"]["sprite"].is_object());
}
