//! Leaving a room leaves nothing of it in the next.

use torchpass::abi::Instance;

const OPTIONS: &[u8] =
    br#"{"behaviour":"dungeon","me":1,"owner":1,"players":[{"netId":1,"name":"Ada","userId":"a"}]}"#;

fn write(instance: &mut Instance, input: &[u8]) -> u32 {
    instance.inbox(input.len() as u32).unwrap().copy_from_slice(input);
    input.len() as u32
}

/// Everything that an instance puts out in one stay, from `start` to `on_destroy`.
fn stay(instance: &mut Instance, seed: &[u8], actions: &[&str], ticks: u32) -> Vec<Vec<u8>> {
    let record = |kind, payload: &[u8]| {
        [&(payload.len() as u32 + 1).to_le_bytes()[..], &[kind], payload].concat()
    };
    let mut outputs = Vec::new();
    let mut call = |input: &[u8], export: &dyn Fn(&mut Instance, u32) -> i32| {
        let length = write(instance, input);
        assert!(export(instance, length) >= 0);
        outputs.push(instance.outbox().to_vec());
    };
    call(&[record(1, OPTIONS), record(2, seed)].concat(), &|it, length| it.start(0.0, length));
    for action in actions {
        call(action.as_bytes(), &|it, length| it.on_action(0.0, length));
    }
    for now_ms in (1..=ticks).map(|tick| f64::from(tick * 50)) {
        call(&[], &|it, _| it.on_tick(now_ms));
        call(&[], &|it, _| it.view(now_ms));
    }
    call(&[], &|it, _| it.tiles(0));
    call(&[], &|it, _| it.on_destroy(f64::from(ticks * 50)));
    outputs
}

#[test]
fn a_used_instance_plays_its_next_room_byte_for_byte_as_a_new_one_does() {
    let mut used = Instance::default();
    let habits = [r#"{"type":"autopilot","on":true}"#, r#"{"type":"mute","netId":1,"on":true}"#];
    stay(&mut used, b"first", &habits, 1200);
    let greeting = [r#"{"type":"chat","text":"hello"}"#];
    let next = stay(&mut used, b"second", &greeting, 100);
    assert!(next == stay(&mut Instance::default(), b"second", &greeting, 100));
    assert!(next.iter().any(|output| String::from_utf8_lossy(output).contains("hello")));
}
