"""The platform's part: a roster, an owner, a clock and a network with delay and loss."""

import random
from collections import deque

from host import Peer, Send

TICK_MS = 50


class Room:
    def __init__(self, module, behaviour, world=None, delay_ms=50, loss=0.01, seed=1):
        self.module, self.behaviour, self.world = module, behaviour, world
        self.delay_ms, self.loss = delay_ms, loss
        # Seeded so that a run can be repeated. A real host leaves `seed` out of Peer.start.
        self.random = random.Random(seed)
        self.now = 0
        self.owner = None
        self.peers = {}
        self.players = {}
        # Every packet takes equally long, so a queue keeps reliable ones in order.
        self.in_flight = deque()

    def join(self, net_id, name):
        player = {"netId": net_id, "name": name, "userId": f"user-{net_id}"}
        self._tell_all(Peer.on_player_joined, player)
        self.players[net_id] = player
        self.peers[net_id] = Peer(self.module)
        if self.owner is None:
            self.owner = net_id
        options = {
            "behaviour": self.behaviour,
            "me": net_id,
            "owner": self.owner,
            "players": list(self.players.values()),
        }
        self._tell(net_id, Peer.start, options, self.random.randbytes(32), self.world)

    def crash(self, net_id):
        """Drops a player with no goodbye. If it was the owner, the oldest player is named."""
        del self.peers[net_id], self.players[net_id]
        self.in_flight = deque(sent for sent in self.in_flight if sent[1] != net_id)
        self._tell_all(Peer.on_player_left, net_id)
        if net_id == self.owner:
            self.owner = next(iter(self.peers), None)
            self._tell_all(Peer.on_owner_change, self.owner)

    def act(self, net_id, action):
        self._tell(net_id, Peer.on_action, action)

    def view(self, net_id):
        return self.peers[net_id].view(self.now)

    def run(self, duration_ms):
        for _ in range(duration_ms // TICK_MS):
            self.now += TICK_MS
            while self.in_flight and self.in_flight[0][0] <= self.now:
                _, sender, recipient, packet = self.in_flight.popleft()
                if recipient in self.peers:
                    self._tell(recipient, Peer.on_message, sender, packet)
            self._tell_all(Peer.on_tick)

    def _tell_all(self, callback, *arguments):
        for net_id in self.peers:
            self._tell(net_id, callback, *arguments)

    def _tell(self, net_id, callback, *arguments):
        # An engine would also store each Save, and show each Event.
        for effect in callback(self.peers[net_id], self.now, *arguments):
            if isinstance(effect, Send):
                self._send(net_id, effect)

    def _send(self, sender, send):
        for recipient in self.peers if send.to is None else send.to:
            if recipient != sender and (send.reliable or self.random.random() >= self.loss):
                self.in_flight.append((self.now + self.delay_ms, sender, recipient, send.packet))
