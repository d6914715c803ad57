"""Replays a recording (docs/recordings.md), and checks that it gives the recorded bytes."""

import argparse
import struct
import sys
import zlib
from pathlib import Path

import wasmtime

from host import HostError, Peer, load_module, record, records

RECORDING_MAGIC = b"TPRC"
MODULE, WORLD, PEER, CALL, CHECK, END = range(1, 7)
# By its number in the file: each export, whether it takes an id, and whether it takes input.
CALLBACKS = [
    ("start", False, True),
    ("on_destroy", False, False),
    ("on_tick", False, False),
    ("on_player_joined", False, True),
    ("on_player_left", True, False),
    ("on_owner_change", True, False),
    ("on_message", True, True),
    ("on_action", False, True),
]


def replay_call(peer, payload, worlds):
    """Returns the call's output."""
    _, callback, now, net_id = struct.unpack_from("<HBdi", payload)
    name, takes_id, takes_input = CALLBACKS[callback]
    data = payload[15:] if takes_input else None
    if name == "start" and net_id != -1:
        data += record(3, worlds[net_id])
    return peer.call(name, now, *([net_id] if takes_id else []), data=data)[1]


def replay(file):
    """Returns the numbers of calls and of checks."""
    calls, checks, _ = replay_peers(file)
    return calls, checks


def replay_peers(file):
    """Returns the numbers of calls and of checks, and the peers as they ended."""
    if file[:8] != RECORDING_MAGIC + b"\1\0\0\0":
        raise HostError("this is not a Torchpass recording of version 1")
    if file[-9:] != record(END, struct.pack("<I", zlib.crc32(file[:-9]))):
        raise HostError("the recording is damaged or cut short")
    module, worlds, peers, hashes, calls, checks = None, [], [], [], 0, 0
    for kind, payload in records(file[8:]):
        index = int.from_bytes(payload[:2], "little")
        if kind == MODULE:
            module = load_module(payload)
        elif kind == WORLD:
            worlds.append(payload)
        elif kind == PEER:
            peers.append(Peer(module))
            hashes.append(0)
        elif kind == CALL:
            hashes[index] = zlib.crc32(replay_call(peers[index], payload, worlds), hashes[index])
            calls += 1
        elif kind == CHECK:
            state_hash = zlib.crc32(peers[index].call("inspect")[1])
            if struct.unpack_from("<II", payload, 2) != (hashes[index], state_hash):
                raise HostError(f"peer {index} differs from the recording after {calls} calls")
            checks += 1
    return calls, checks, peers


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    try:
        calls, checks = replay(parser.parse_args().recording.read_bytes())
        print(f"{calls} calls, {checks} checks match")
    except (HostError, OSError, wasmtime.WasmtimeError, wasmtime.Trap) as error:
        sys.exit(f"replay: {error}")
    except (IndexError, TypeError, struct.error):
        sys.exit("replay: the recording holds a malformed record")
