"""A link that loses, repeats and damages bytes."""

import random
from collections import deque

from hanoi.protocol.link import Link


class FaultyLink(Link):
    def __init__(self, link, seed, rate=None):
        self._link, self._random = link, random.Random(seed)
        self._rate = rate or self._random.choice([0.1, 0.3, 0.3, 0.8])
        self.faults = 0

    def _spoil(self, data):
        pick = self._random
        if not data or (self.faults and pick.random() > self._rate) or pick.random() < 0.5:
            return data
        self.faults += 1
        at = pick.randrange(min(len(data), pick.choice([16, 60, len(data)])))
        end = at + pick.choice([1, 2, 64, 2004, 9999])
        return pick.choice(
            [
                data[:at] + bytes([data[at] ^ 1 << pick.randrange(8)]) + data[at + 1 :],
                data[:at] + data[end:],
                data[:at] + pick.randbytes(pick.randint(1, 40)) + data[at:],
                data[:end] + data[at:],
                data[at:] + data[:at],
                data + data,
                b"",
            ]
        )

    def write(self, data):
        self._link.write(self._spoil(data))

    def read(self, wait_s):
        return self._spoil(self._link.read(wait_s))

    def now_s(self):
        return self._link.now_s()


class SlowLink(Link):
    """A simulated board's link, with less bandwidth and more delay."""

    def __init__(self, link, bytes_per_s, delay_s):
        self._link, self._bytes_per_s, self._delay_s = link, bytes_per_s, delay_s
        self._on_the_way = deque()  # the time at which each piece arrives, and its bytes
        self._free_s = 0

    def write(self, data):
        self._link.write(data)

    def read(self, wait_s):
        deadline_s = self.now_s() + wait_s
        while not self._on_the_way or self._on_the_way[0][0] > self.now_s():
            if self.now_s() >= deadline_s:
                return b""
            until_s = min(self._on_the_way[0][0], deadline_s) if self._on_the_way else deadline_s
            if data := self._link.read(until_s - self.now_s()):
                self._free_s = max(self._free_s, self.now_s()) + len(data) / self._bytes_per_s
                self._on_the_way.append((self._free_s + self._delay_s, data))
        return self._on_the_way.popleft()[1]

    def now_s(self):
        return self._link.now_s()
