//! Replays a recording (`docs/recordings.md`) on this crate compiled natively, and checks that it
//! gives the bytes that the recorded module gave. The two must be built from the same source.
//!
//! ```sh
//! cargo run --example replay -- room.tprec
//! ```

use std::process::ExitCode;

use crc::{CRC_32_ISO_HDLC, Crc, Digest};
use torchpass::abi::Instance;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

const WORLD: u8 = 2;
const PEER: u8 = 3;
const CALL: u8 = 4;
const CHECK: u8 = 5;
const END: u8 = 6;
/// The kind of `start`'s input record that holds the world.
const START_WORLD: u8 = 3;

const MALFORMED: &str = "the recording holds a malformed record";

struct Peer {
    instance: Instance,
    output: Digest<'static, u32>,
}

impl Peer {
    fn call(&mut self, mut payload: &[u8], worlds: &[&[u8]]) -> Option<()> {
        let [callback] = take(&mut payload)?;
        let now_ms = f64::from_le_bytes(take(&mut payload)?);
        let id = i32::from_le_bytes(take(&mut payload)?);
        let mut input = payload.to_vec();
        if callback == 0 && id != -1 {
            input.extend(record(START_WORLD, worlds.get(usize::try_from(id).ok()?)?));
        }
        let (instance, len) = (&mut self.instance, u32::try_from(input.len()).ok()?);
        instance.inbox(len)?.copy_from_slice(&input);
        match callback {
            0 => instance.start(now_ms, len),
            1 => instance.on_destroy(now_ms),
            2 => instance.on_tick(now_ms),
            3 => instance.on_player_joined(now_ms, len),
            4 => instance.on_player_left(now_ms, id),
            5 => instance.on_owner_change(now_ms, id),
            6 => instance.on_message(now_ms, id, len),
            7 => instance.on_action(now_ms, len),
            _ => return None,
        };
        self.output.update(instance.outbox());
        Some(())
    }

    /// The output hash and the state hash, as a check record holds them.
    fn hashes(&mut self) -> Vec<u8> {
        self.instance.inspect();
        let hashes = [self.output.clone().finalize(), CRC.checksum(self.instance.outbox())];
        hashes.map(u32::to_le_bytes).concat()
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_record<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let length = u32::from_le_bytes(take(bytes)?);
    let (kind, payload) = bytes.split_off(..length as usize)?.split_first()?;
    Some((*kind, payload))
}

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32 + 1).to_le_bytes()[..], &[kind], payload].concat()
}

/// Returns the numbers of calls and of checks.
fn replay(file: &[u8]) -> Result<(u64, u64), String> {
    let mut rest =
        file.strip_prefix(b"TPRC\x01\0\0\0").ok_or("this is not a recording of version 1")?;
    let (summed, end) = file.split_at(file.len().saturating_sub(9));
    if end != record(END, &CRC.checksum(summed).to_le_bytes()) {
        return Err("the recording is damaged or cut short".into());
    }
    let (mut worlds, mut peers, mut calls, mut checks) = (Vec::new(), Vec::new(), 0, 0);
    while !rest.is_empty() {
        match take_record(&mut rest).ok_or(MALFORMED)? {
            (WORLD, world) => worlds.push(world),
            (PEER, _) => peers.push(Peer { instance: Instance::default(), output: CRC.digest() }),
            (kind @ (CALL | CHECK), mut payload) => {
                let index = u16::from_le_bytes(take(&mut payload).ok_or(MALFORMED)?);
                let peer = peers.get_mut(usize::from(index)).ok_or(MALFORMED)?;
                if kind == CALL {
                    peer.call(payload, &worlds).ok_or(MALFORMED)?;
                    calls += 1;
                } else if payload.starts_with(&peer.hashes()) {
                    checks += 1;
                } else {
                    return Err(format!(
                        "peer {index} differs from the recording after {calls} calls"
                    ));
                }
            }
            _ => {}
        }
    }
    Ok((calls, checks))
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("Usage: cargo run --example replay -- FILE");
        return ExitCode::from(2);
    };
    let file = std::fs::read(&path).map_err(|cause| format!("{}: {cause}", path.display()));
    match file.and_then(|file| replay(&file)) {
        Ok((calls, checks)) => {
            println!("{calls} calls, {checks} checks match");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("replay: {cause}");
            ExitCode::FAILURE
        }
    }
}
