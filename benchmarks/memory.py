"""The firmware's use of RAM, on an emulated Pico W.

With a number as its argument, it only runs so many rounds of commands, `watch` and `verify`.
HANOI_MICROPYTHON_PICO_W may name the official image; otherwise one in the cache is used.
"""

import os
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from platformdirs import user_cache_path

from chip import Row, show
from hanoi.errors import HanoiError
from hanoi.image import micropython
from hanoi.image.boards import MODELS
from support import memory
from support.chip import Leds

USUAL_ROUNDS = 8
_PIO_CONTROL = 0x50200000
_LOST_AT_MOST_BYTES = 512  # the count moves by this much with what the last reply left


def choose_micropython() -> str:
    """Make the emulator use a Pico W's MicroPython if there is one, and say what it uses."""
    pico_w = MODELS["pico_w"]
    cached = user_cache_path("hanoi", appauthor=False).glob(f"{pico_w.micropython_name}-*.uf2")
    if path := os.environ.get("HANOI_MICROPYTHON_PICO_W") or max(cached, default=None):
        os.environ["HANOI_MICROPYTHON"] = str(path)
    path, _, model = micropython.choose(None)
    if model.title == pico_w.title:
        return f"an emulated Pico W, with {path.name}"
    left_kb = memory.PICO_W_FREE_BYTES // 1000
    return f"an emulated Pico, whose boot.py leaves it the {left_kb} kB that a Pico W starts with"


def matrix_with_sound() -> Iterator[Row]:
    board = memory.pico_w(memory.MATRIX_WITH_SOUND)
    assert board.verify(3).ok
    free_kb = memory.free_bytes(board) / 1000
    yield Row("Free, 8×32 and sound, verified", f"{free_kb:.1f} kB", "60 kB", free_kb >= 60)

    leds, gaps_ms = Leds(board.link, [2]), {}
    requests = dict.fromkeys(("status", "scores", "help", "journal on"), board.send)
    requests |= {"view": board.exchange.fetch, "rehearse 0 R": board.send}
    for command, request in requests.items():
        for preparation in "pace 2000", "new 5", "step", "journal off":  # the last unloads all
            board.send(preparation)
        board.wait(0.1)
        first = len(leds.times_s) - 1
        request(command)
        board.wait(0.1)
        gaps_ms[command] = 1000 * max(b - a for a, b in pairwise(leds.times_s[first:]))
    worst = max(gaps_ms, key=gaps_ms.__getitem__)
    measured = f"{min(gaps_ms.values()):.0f} to {gaps_ms[worst]:.0f} ms (`{worst}`)"
    yield Row("Between frames, as code loads", measured)


def largest_configs() -> Iterator[Row]:
    for name, leds in memory.LARGEST_LEDS.items():
        board = memory.pico_w({"leds": leds, **memory.ALL_THE_PARTS})
        try:
            memory.one_round(board, 0)
            measured = f"served, with {memory.free_bytes(board) / 1000:.1f} kB free afterwards"
        except HanoiError as error:
            measured = str(error)
        yield Row(f"All parts, {name}", measured, "served", measured.startswith("served"))


def stop_led_signal(board: Any) -> None:
    """Most of the emulator's time goes on the LEDs' bits. The firmware never waits for them."""
    board.link.chip.write_uint32(_PIO_CONTROL, 0)


def rounds(count: int) -> Iterator[Row]:
    board, refusals = memory.pico_w(memory.FULLEST), 0
    memory.one_round(board, 0)  # so that every name has been loaded once
    before = memory.free_bytes(board)
    stop_led_signal(board)
    for number in range(1, count + 1):
        try:
            memory.one_round(board, number, pins=False)
        except HanoiError as error:
            refusals += 1
            print(f"  round {number}: {error}", flush=True)
        if number % 20 == 0:
            print(f"  after round {number}: {memory.free_bytes(board):,} bytes free", flush=True)
    lost, faults = before - memory.free_bytes(board), len(board.send("faults").notes)
    measured = f"{refusals} refusals, {faults} restarts, {lost} bytes lost"
    met = not refusals and not faults and lost <= _LOST_AT_MOST_BYTES
    yield Row(f"{count} rounds, the fullest config", measured, "none", met)


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else USUAL_ROUNDS
    print(f"Memory, on {choose_micropython()}")
    for rows in (
        [rounds(count)] if sys.argv[1:] else [matrix_with_sound(), largest_configs(), rounds(count)]
    ):
        for row in rows:
            show(row)


if __name__ == "__main__":
    main()
