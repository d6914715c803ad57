"""A Torchpass host on wasmtime: everything that docs/abi.md asks of an engine."""

import json
import os
import struct
from collections import namedtuple
from pathlib import Path

import wasmtime

PACKAGED_MODULE = Path(__file__).resolve().parents[2] / "dist" / "torchpass.wasm"
ABI_VERSION = 1
NO_OWNER = -(2**31)
# Far more than any honest call needs, so running out means that the module hangs.
FUEL_PER_CALL = 10_000_000_000

Send = namedtuple("Send", "to reliable packet")  # `to` is None for everyone but the sender.
Save = namedtuple("Save", "campaign revision data")
Event = namedtuple("Event", "name data")
Log = namedtuple("Log", "text")


class HostError(Exception):
    """The module refused a call, trapped or cannot be used."""


def record(kind, payload):
    return struct.pack("<IB", len(payload) + 1, kind) + payload


def records(data):
    """Yields each record's kind and payload."""
    at = 0
    while at < len(data):
        end = at + 4 + int.from_bytes(data[at : at + 4], "little")
        if not at + 4 < end <= len(data):
            raise HostError(f"the record at byte {at} is cut short")
        yield data[at + 4], data[at + 5 : end]
        at = end


def effects(data):
    """Yields a callback's effects, and skips the kinds that later versions may add."""
    for kind, payload in records(data):
        if kind == 1:
            flags, count = struct.unpack_from("<BH", payload)
            to = None if flags & 2 else struct.unpack_from(f"<{count}i", payload, 3)
            yield Send(to, bool(flags & 1), payload[3 + 4 * count :])
        elif kind == 2:
            revision, length = struct.unpack_from("<dH", payload)
            yield Save(payload[10 : 10 + length].decode(), int(revision), payload[10 + length :])
        elif kind == 3:
            event = json.loads(payload)
            yield Event(event["name"], event["data"])
        elif kind == 4:
            yield Log(payload.decode())


def load_module(wasm=None):
    """Compiles the module once, for any number of peers."""
    config = wasmtime.Config()
    config.consume_fuel = True
    engine = wasmtime.Engine(config)
    wasm = PACKAGED_MODULE.read_bytes() if wasm is None else wasm
    try:
        return engine, wasmtime.Module(engine, wasm)
    except wasmtime.WasmtimeError as error:
        raise HostError(f"the module does not compile: {error}") from None


class Peer:
    """One player's instance. `most_fuel` holds the dearest call so far to each export."""

    def __init__(self, loaded):
        engine, module = loaded
        if module.imports:
            raise HostError("a Torchpass module has no imports")
        self.store = wasmtime.Store(engine)
        self.store.set_limits(memory_size=64 << 20)
        self.store.set_fuel(FUEL_PER_CALL)
        self.exports = wasmtime.Instance(self.store, module, []).exports(self.store)
        self.most_fuel = {}
        if self._export("abi_version") != ABI_VERSION:
            raise HostError(f"this host needs ABI version {ABI_VERSION}")

    def start(self, now, options, seed=None, world=None, save=None):
        parts = {1: json.dumps(options).encode(), 2: seed or os.urandom(32), 3: world, 4: save}
        data = b"".join(record(kind, part) for kind, part in parts.items() if part is not None)
        return self._callback("start", now, data=data)

    def on_player_joined(self, now, player):
        return self._callback("on_player_joined", now, data=json.dumps(player).encode())

    def on_player_left(self, now, net_id):
        return self._callback("on_player_left", now, net_id)

    def on_owner_change(self, now, net_id):
        return self._callback("on_owner_change", now, NO_OWNER if net_id is None else net_id)

    def on_message(self, now, sender, packet):
        return self._callback("on_message", now, sender, data=packet)

    def on_action(self, now, action):
        return self._callback("on_action", now, data=json.dumps(action).encode())

    def on_tick(self, now):
        return self._callback("on_tick", now)

    def on_destroy(self, now):
        return self._callback("on_destroy", now)

    def view(self, now):
        return json.loads(self._checked("view", float(now)))

    def tiles(self, since_revision):
        return json.loads(self._checked("tiles", since_revision))

    def call(self, name, *arguments, data=None):
        """Calls an export. Returns whether it succeeded, and a copy of the outbox."""
        self.store.set_fuel(FUEL_PER_CALL)
        if data is not None:
            address = self._export("inbox", len(data))
            if address == 0:
                raise HostError(f"the module has no room for {len(data)} bytes of input")
            if data:
                self.exports["memory"].write(self.store, data, address)
            arguments += (len(data),)
        result = self._export(name, *arguments)
        used = FUEL_PER_CALL - self.store.get_fuel()
        self.most_fuel[name] = max(used, self.most_fuel.get(name, 0))
        return result >= 0, self._outbox(abs(result))

    def _callback(self, name, now, *arguments, data=None):
        return list(effects(self._checked(name, float(now), *arguments, data=data)))

    def _checked(self, name, *arguments, data=None):
        succeeded, output = self.call(name, *arguments, data=data)
        if not succeeded:
            raise HostError(output.decode())
        return output

    def _outbox(self, length):
        if length == 0:
            return b""
        address = self._export("outbox")
        return bytes(self.exports["memory"].read(self.store, address, address + length))

    def _export(self, name, *arguments):
        export = self.exports.get(name)
        if export is None:
            raise HostError(f"the module does not export {name}")
        try:
            return export(self.store, *arguments)
        except wasmtime.Trap as trap:
            if name in ("panic_text", "outbox"):
                raise HostError("the module trapped, and cannot say why") from trap
            self.store.set_fuel(FUEL_PER_CALL)
            text = self._outbox(self._export("panic_text")).decode(errors="replace")
            raise HostError(f"the module trapped in {name}: {text}") from trap
