"""Three bots play, their owner crashes, and the other two play on."""

import argparse
import sys
from pathlib import Path

from host import HostError, load_module
from room import Room


def report(room, title):
    # The newest player is always a guest, so this is what reached it over the network.
    view = room.view(max(room.peers))
    print(f"{title}: owner #{room.owner}, {view['link']}\n{view['partyLabel']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("behaviour", nargs="?", choices=["party", "dungeon"], default="party")
    parser.add_argument("--world", type=Path, help="a file from `torchpass build`")
    args = parser.parse_args()

    room = Room(load_module(), args.behaviour, args.world and args.world.read_bytes())
    for net_id in (1, 2, 3):
        room.join(net_id, f"Bot {net_id}")
        room.act(net_id, {"type": "autopilot", "on": True})
    room.run(20_000)
    report(room, "Before the crash")
    room.crash(room.owner)
    room.run(2_000)
    report(room, "2 s after it")
    room.run(30_000)
    report(room, "30 s later")


if __name__ == "__main__":
    try:
        main()
    except (HostError, OSError) as error:
        sys.exit(f"play: {error}")
