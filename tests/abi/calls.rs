//! A host's mistakes are errors that name the cause, and never traps.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::abi::{Instance, NO_OWNER};
use torchpass::limits::{MAX_INBOX_BYTES, MAX_JSON_BYTES, MAX_SAVE_BYTES, MAX_WORLD_BYTES};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const OPTIONS: &str =
    r#"{"behaviour":"party","me":1,"owner":1,"players":[{"netId":1,"name":"Ada"}]}"#;

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32 + 1).to_le_bytes()[..], &[kind], payload].concat()
}

fn start_input(options: &str) -> Vec<u8> {
    [record(1, options.as_bytes()), record(2, b"seed")].concat()
}

/// Writes the input, makes the call and reads the outbox, as a host does.
fn call(
    instance: &mut Instance,
    input: &[u8],
    export: impl FnOnce(&mut Instance, u32) -> i32,
) -> Result<Vec<u8>, String> {
    instance.inbox(input.len() as u32).unwrap().copy_from_slice(input);
    let result = export(instance, input.len() as u32);
    let output = instance.outbox().to_vec();
    assert_eq!(output.len(), result.unsigned_abs() as usize);
    if result < 0 { Err(String::from_utf8(output).unwrap()) } else { Ok(output) }
}

fn start(instance: &mut Instance, input: &[u8]) -> Result<Vec<u8>, String> {
    call(instance, input, |it, len| it.start(0.0, len))
}

fn started() -> Instance {
    let mut instance = Instance::default();
    start(&mut instance, &start_input(OPTIONS)).unwrap();
    instance
}

fn act(instance: &mut Instance, json: &str) -> Result<Vec<u8>, String> {
    call(instance, json.as_bytes(), |it, len| it.on_action(0.0, len))
}

#[track_caller]
fn assert_error(result: Result<Vec<u8>, String>, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_faulty_start_names_its_cause_and_leaves_no_room() {
    let good = start_input(OPTIONS);
    let with = |kind, payload: &[u8]| [good.clone(), record(kind, payload)].concat();
    let faults = [
        (vec![], "needs an options record"),
        (record(1, OPTIONS.as_bytes()), "seed must be"),
        ([record(1, OPTIONS.as_bytes()), record(2, &[0; 65])].concat(), "seed must be"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (vec![0xff; 9], "cut short"),
        (vec![0; 4], "cut short"),
        (with(2, b"again"), "two records of kind 2"),
        (with(3, &vec![0; MAX_WORLD_BYTES + 1]), "world: it is larger"),
        (with(4, &vec![0; MAX_SAVE_BYTES + 1]), "save: it is larger"),
        (start_input("{}"), "options: it is malformed: missing field `behaviour`"),
        (start_input(&OPTIONS.replace("party", "chess")), "not \"chess\""),
        (start_input(&OPTIONS.replace("\"me\":1", "\"me\":2")), "must include me"),
        (start_input(&OPTIONS.replace("\"me\":1", "\"me\":40000")), "me: invalid value"),
    ];
    for (input, cause) in faults {
        let mut instance = started();
        assert_error(start(&mut instance, &input), cause);
        assert_error(call(&mut instance, &[], |it, _| it.view(0.0)), "call start first");
    }
}

#[test]
fn unknown_records_and_fields_are_skipped() {
    let options = OPTIONS.replace("\"me\"", "\"later\":{\"a\":[1]},\"me\"");
    let input = [record(200, b"later"), start_input(&options)].concat();
    let mut instance = Instance::default();
    assert_eq!(start(&mut instance, &input), start(&mut started(), &start_input(OPTIONS)));
    act(&mut instance, r#"{"type":"rest","later":true}"#).unwrap();
}

#[test]
fn a_faulty_call_names_its_cause_and_the_room_goes_on() {
    let mut instance = started();
    let it = &mut instance;
    assert_error(
        act(it, "{"),
        "action is not JSON: EOF while parsing an object at line 1 column 1",
    );
    assert_error(act(it, r#"{"type":"dance"}"#), "\"dance\"");
    assert_error(act(it, r#"{"type":"move"}"#), "missing field `dir`");
    assert_error(act(it, r#"{"type":"move","dir":[1]}"#), "dir: invalid length 1");
    assert_error(
        act(it, r#"{"type":"stow","hand":"foot"}"#),
        "hand: unknown variant `foot`, expected `left` or `right`",
    );
    assert_error(
        act(it, r#"{"type":"open","entity":1.5}"#),
        "entity: invalid value: expected a whole number from 0 to 4294967295",
    );
    assert_error(act(it, &" ".repeat(MAX_JSON_BYTES + 1)), "longer than");
    assert_error(call(it, b"{}", |it, len| it.on_player_joined(0.0, len)), "missing field `netId`");
    assert_error(call(it, &[], |it, _| it.on_player_left(0.0, 32_768)), "netId 32768");
    assert_error(call(it, &[], |it, _| it.on_owner_change(0.0, NO_OWNER + 1)), "netId");
    assert_error(call(it, &[3], |it, len| it.on_message(0.0, -32_769, len)), "netId -32769");
    assert_error(call(it, &[3], |it, _| it.on_message(0.0, 2, u32::MAX)), "call inbox(len) first");
    assert_ne!(act(it, r#"{"type":"attack"}"#).unwrap(), b"");
}

#[test]
fn an_error_that_quotes_a_long_input_is_cut() {
    let error = act(&mut started(), &format!(r#"{{"type":"{}"}}"#, "é".repeat(5000))).unwrap_err();
    assert_eq!(error.len(), 1000);
}

#[test]
fn the_inbox_refuses_more_than_its_limit() {
    let mut instance = Instance::default();
    assert!(instance.inbox(MAX_INBOX_BYTES as u32).is_some());
    assert!(instance.inbox(MAX_INBOX_BYTES as u32 + 1).is_none());
    assert!(instance.inbox(u32::MAX).is_none());
}

#[test]
fn a_start_after_destroy_keeps_nothing() {
    let mut used = started();
    act(&mut used, r#"{"type":"attack"}"#).unwrap();
    for _ in 0..2 {
        call(&mut used, &[], |it, _| it.on_destroy(0.0)).unwrap();
    }
    start(&mut used, &start_input(OPTIONS)).unwrap();
    let attack = |instance: &mut Instance| act(instance, r#"{"type":"attack"}"#);
    assert_eq!(attack(&mut used), attack(&mut started()));
}

#[test]
fn damaged_input_never_panics_and_a_packet_is_never_an_error() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut damage = |mut bytes: Vec<u8>| {
        let at = rng.random_range(0..bytes.len());
        bytes[at] = rng.random();
        bytes
    };
    let mut refused = 0;
    for _ in 0..3000 {
        let mut it = started();
        let action = damage(br#"{"type":"chat","text":"\ud83d\udc09","aim":[1e308,0]}"#.to_vec());
        refused += call(&mut it, &action, |it, len| it.on_action(0.0, len)).is_err() as u32;
        call(&mut it, &damage(vec![0x40, 1, 0, 0]), |it, len| it.on_message(0.0, 2, len)).unwrap();
        refused += start(&mut it, &damage(start_input(OPTIONS))).is_err() as u32;
    }
    assert!((1..6000).contains(&refused), "both outcomes were reached: {refused}");
}
