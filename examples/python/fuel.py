"""Meters every call under the standard load, then through a crash of the owner and a late join.
Given a recording in place of a world, it meters the calls in that.

Exits with 1 if a call is over its budget, or if too little was in view for the load to count.
"""

import argparse
import sys
from pathlib import Path
from statistics import mean

from host import HostError, load_module
from replay import RECORDING_MAGIC, replay_peers
from room import Room

START_BUDGET = 500_000_000
CALLBACK_BUDGET = 10_000_000
LEAST_IN_VIEW = 18
TAKEOVER_SECONDS = 3


def add_bot(room, net_id):
    room.join(net_id, f"Bot {net_id}")
    room.act(net_id, {"type": "autopilot", "on": True, "style": "roam"})
    return room.peers[net_id]


def play(room, seconds):
    """Returns the number of entities in each guest's view, sampled once a second."""
    counts = []
    for _ in range(seconds):
        room.run(1000)
        for net_id, peer in room.peers.items():
            peer.tiles(0)
            count = len(room.view(net_id).get("entities", []))
            if net_id != room.owner:
                counts.append(count)
        if room.now % 10_000 == 0:
            print(f"{room.now // 1000} s played", file=sys.stderr)
    return counts


def dearest_calls(peers):
    """Returns the fuel of the dearest call to each export."""
    names = {name for peer in peers for name in peer.most_fuel}
    return {name: max(peer.most_fuel.get(name, 0) for peer in peers) for name in names}


def measure(world, players, warm_up_seconds, seconds):
    """Returns the dearest call to each export, and the mean number of entities in view."""
    room = Room(load_module(), "dungeon", world, delay_ms=50, loss=0.01)
    peers = [add_bot(room, net_id) for net_id in range(1, players + 1)]
    play(room, warm_up_seconds)
    in_view = mean(play(room, seconds))
    room.crash(room.owner)
    peers.append(add_bot(room, players + 1))
    play(room, TAKEOVER_SECONDS)
    if not all(room.view(net_id)["ready"] for net_id in room.peers):
        raise HostError(f"play had not resumed {TAKEOVER_SECONDS} s after the crash")
    room.peers[room.owner].on_destroy(room.now)
    return dearest_calls(peers), in_view


def report(most_fuel):
    """Prints the dearest call to each export, and returns those that are over their budgets."""
    faults = []
    print(f"{'export':<18}{'most fuel':>13}{'budget':>14}")
    for name, fuel in sorted(most_fuel.items()):
        budget = START_BUDGET if name == "start" else CALLBACK_BUDGET
        print(f"{name:<18}{fuel:>13,}{budget:>14,}")
        if fuel > budget:
            faults.append(f"{name} is over its budget")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="the arena, from `torchpass build`, or a recording")
    parser.add_argument("--players", type=int, default=64, choices=range(2, 65), metavar="2..64")
    parser.add_argument("--warm-up", type=int, default=10, metavar="SECONDS")
    parser.add_argument("--seconds", type=int, default=60)
    args = parser.parse_args()
    if args.seconds < 1 or args.warm_up < 0:
        parser.error("--seconds must be 1 or more, and --warm-up 0 or more")

    file = args.world.read_bytes()
    if file.startswith(RECORDING_MAGIC):
        _, _, peers = replay_peers(file)
        most_fuel = dearest_calls(peers)
        # Only the recording's checks call it.
        most_fuel.pop("inspect", None)
        faults = report(most_fuel)
    else:
        most_fuel, in_view = measure(file, args.players, args.warm_up, args.seconds)
        faults = report(most_fuel)
        print(f"{args.players} players, {in_view:.1f} entities in a guest's view")
        if in_view < LEAST_IN_VIEW:
            faults.append(f"fewer than {LEAST_IN_VIEW} entities in view")
    if faults:
        raise HostError("; ".join(faults))


if __name__ == "__main__":
    try:
        main()
    except (HostError, OSError) as error:
        sys.exit(f"fuel: {error}")
