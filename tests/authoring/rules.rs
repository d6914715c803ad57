//! `world.toml` sets every number of the rules.

use torchpass::content::*;
use torchpass::content::{AttackId, LootId, MonsterId};

use crate::support::{build, item, world};

fn read(toml: &str) -> World {
    world(&build(&[("world.toml", &format!("{toml}\n[[levels]]\ngenerate = {{}}"))]))
}

#[test]
fn every_field_of_the_player_and_the_curve_can_be_set() {
    let rules = read(
        "[player]\nhp = 70\nspeed = 5.5\nsight = 9\nattack = 'bite'\nbag_slots = 3\nrespawn_s = 0.25
        revive_percent = 11\nrest_after_s = 7\nrest_percent = 12\npossess_range = 2
        [curve]\nbase_xp = 1_000\nxp_step = 0x10\nhp_step = 3",
    )
    .rules;
    let attack = rules.attacks.iter().position(|attack| attack.name == "bite").unwrap() as u8;
    let player = PlayerRules {
        hp: 70,
        speed: TILE * 11 / 2,
        sight_tiles: 9,
        attack: AttackId(attack),
        bag_slots: 3,
        respawn_ms: 250,
        revive_percent: 11,
        rest_after_ms: 7000,
        rest_percent: 12,
        possess_range: 2 * TILE,
    };
    assert_eq!(
        (rules.player, rules.curve),
        (player, Curve { base_xp: 1000, xp_step: 16, hp_step: 3 })
    );
}

#[test]
fn every_field_of_an_attack_a_monster_and_a_loot_table_can_be_set_in_any_order() {
    let rules = read(
        "[monsters.Ogre]\nlook = 'golem'\nhp = 300\nhp_per_player_percent = 40\nspeed = 1\nattacks = ['rock', 'stomp']
        xp = 80\nscore = 5\nloot = 'bones'\npossess_percent = 25\nfriendly = true\nboss = true
        [loot.bones]\nrolls = 3\nnothing = 4\nitems = { gem = 2, bow = 1 }
        [attacks.rock]\nlook = 'bolt'\nshape = 'projectile'\ndamage = 21\nrange = 9\ninterval_s = 2.5
        windup_s = 0.3\nspeed = 7\nhit_radius = 0.25
        [attacks.stomp]\nshape = 'area'\ndamage = 1\nradius = 3",
    )
    .rules;
    let base = Rules::built_in();
    let first = base.attacks.len() as u8;
    let rock = Attack {
        extra_shots: 0,
        spread_degrees: 0,
        effect: None,
        name: "rock".into(),
        look: "bolt".into(),
        shape: Shape::Projectile,
        damage: 21,
        range: 9 * TILE,
        interval_ms: 2500,
        windup_ms: 300,
        speed: 7 * TILE,
        radius: 0,
        hit_radius: TILE / 4,
    };
    let ogre = Monster {
        name: "Ogre".into(),
        look: "golem".into(),
        hp: 300,
        hp_per_player_percent: 40,
        speed: TILE,
        attacks: vec![AttackId(first), AttackId(first + 1)],
        xp: 80,
        score: 5,
        loot: Some(LootId::at(base.loot.len())),
        possess_percent: 25,
        friendly: true,
        boss: true,
        ..Monster::default()
    };
    let entries = vec![(Some(item("gem")), 2), (Some(item("bow")), 1), (None, 4)];
    assert_eq!(rules.attack(AttackId(first)), &rock);
    assert_eq!(rules.attack(AttackId(first + 1)).radius, 3 * TILE);
    assert_eq!(rules.monsters.last(), Some(&ogre));
    assert_eq!(
        rules.loot.last(),
        Some(&Loot { name: "bones".into(), rolls: 3, entries, coins: None })
    );
}

#[test]
fn an_item_does_what_its_key_says() {
    let rules = read(
        "[items]\nclub = { attack = 'fists' }\ntea = { heal = 5 }\ncape = { armour_percent = 9 }
        'clé' = { key = true }\nruby = {}",
    )
    .rules;
    let purposes = ["club", "tea", "cape", "clé", "ruby"]
        .map(|name| rules.item(rules.item_named(name).unwrap()).purpose);
    assert_eq!(
        purposes,
        [
            Purpose::Weapon(AttackId(0)),
            Purpose::Potion(5),
            Purpose::Armour(9),
            Purpose::Key,
            Purpose::Trinket
        ]
    );
}

#[test]
fn changing_a_built_in_kind_keeps_the_rest_of_it_and_like_copies_one() {
    let mut expected = Rules::built_in();
    expected.monsters[0].hp = 5;
    expected.monsters.push(Monster {
        name: "mouse".into(),
        speed: TILE,
        ..expected.monsters[0].clone()
    });
    let changed = read("[monsters.RAT]\nhp = 5\n[monsters.mouse]\nlike = 'rat'\nspeed = 1");
    assert_eq!(changed.rules, expected);
}

#[test]
fn an_attack_that_changes_shape_gets_the_number_that_the_shape_needs() {
    let rules = read("attacks.fists.shape = 'projectile'\nattacks.slash.shape = 'area'").rules;
    assert_eq!(
        (rules.attack(AttackId(0)).speed, rules.attack(AttackId(1)).radius),
        (12 * TILE, 2 * TILE)
    );
}

#[test]
fn every_field_of_a_generated_level_and_its_waves_can_be_set() {
    let world = read(
        "name = 'Deep'\n[[levels]]\nname = 'Pit'
        [levels.generate]\nwidth = 30\nheight = 256\ndoor_percent = 1\nchest_percent = 2\nloot = 'none'
        monsters = { skeleton = 3, rat = 4 }\nitems = {}
        [[levels.waves]]\ndelay_s = 2\nper_player_percent = 10
        monsters = { rat = 6, skeleton = { count = 2, per_player_percent = 0 } }",
    );
    let generator = Generator {
        width: 30,
        height: 256,
        door_percent: 1,
        chest_percent: 2,
        loot: None,
        monsters: vec![(MonsterId(1), 3), (MonsterId(0), 4)],
        items: vec![],
    };
    let groups = vec![
        Group { monster: MonsterId(0), count: 6, per_player_percent: 10 },
        Group { monster: MonsterId(1), count: 2, per_player_percent: 0 },
    ];
    let pit = Level {
        is_safe: false,
        reset_ms: None,
        exit_to: None,
        name: "Pit".into(),
        layout: Layout::Generated(generator),
        waves: vec![Wave { delay_ms: 2000, groups }],
        on_enter: String::new(),
        spawn_names: Vec::new(),
    };
    assert_eq!((world.name.as_str(), &world.levels[0]), ("Deep", &pit));
    assert_eq!(world.levels[1].name, "Level 2");
}

#[test]
fn accents_in_a_name_are_the_same_however_they_are_encoded() {
    assert_eq!(
        read("name = 'Cle\u{301}'\n[items.'e\u{301}pe\u{301}e']"),
        read("name = 'Clé'\n[items.'épée']")
    );
}
