"""A Pico W, which has the least RAM of the four boards, and ways to wear its memory out."""

from contextlib import suppress

from hanoi.verify.running import RunningVerdict
from support.arm import STAFFED, calibration
from support.chip import chip

PICO_W_FREE_BYTES = 201_000  # as boot.py starts, on the official MicroPython 1.25.0
# This leaves any other image just as little. On that one it takes next to nothing.
_BOOT = f"import gc\ngc.collect()\nradio = bytearray(max(gc.mem_free() - {PICO_W_FREE_BYTES}, 0))"

MATRIX_WITH_SOUND = {
    "leds": {"layout": "matrix", "width": 32, "height": 8, "max_ma": 1000},
    "sound": {"pin": 15},
}
ALL_THE_PARTS = {
    "sound": {"pin": 15},
    "clock": {"rtc_pins": [0, 1], "open": "00:00-23:59", "zone": "Europe/London"},
    "buttons": STAFFED,
    "servos": calibration(),
}
_RGBW = {"order": "GRBW", "max_ma": 4000}
LARGEST_LEDS = {
    "32×32": {"layout": "matrix", "width": 32, "height": 32, **_RGBW},
    "three strips": {"layout": "strips", "height": 300, **_RGBW},
}
FULLEST = {"leds": LARGEST_LEDS["32×32"], **ALL_THE_PARTS}
_COMMANDS = ("help", "info", "scores", "faults", "test A red", "test off", "bench solver 20", "run")


def pico_w(sections):
    board = chip({"boot.py": _BOOT.encode()}, **sections)
    if "clock" in sections:
        board.link.wire_clock_module(*sections["clock"]["rtc_pins"])
    if "buttons" in sections:
        board.link.hold_buttons({"pins": [10, 11, 12], "pressed": "low", **STAFFED}, set())
    board.hello()
    if "servos" in sections:  # a running arm saves before and after every move
        board.send("confirm")
        board.send("run")
    return board


def free_bytes(board):
    """By the board's own count, with the few commands that ask for it loaded."""
    board.send("bench loop")
    while "free_bytes" not in (result := board.send("bench result")):
        board.wait(int(result["frames_left"]) / 60 + 0.05)
    return int(result["free_bytes"])


def watch(board, seconds):
    """What `hanoi watch` asks of a board. It leaves without a word, as if it had been killed."""
    verdict, end_s = RunningVerdict(), board.link.now_s() + seconds
    while board.link.now_s() < end_s:
        verdict.update(board.exchange, board.view().status)
        board.wait(1 / 30)
    assert (verdict.wrong, verdict.gap) == (None, None)


def interrupt_verify_live(board, after_s, pins=True):
    """Ctrl-C falls on the tool, which then says no more to the board."""
    link, end_s = board.link, board.link.now_s() + after_s
    read, write = link.read, link.write

    def read_until_interrupted(wait_s):
        if link.now_s() > end_s:
            link.write = lambda data: None
            raise KeyboardInterrupt
        return read(wait_s)

    link.read = read_until_interrupted
    with suppress(KeyboardInterrupt):
        board.verify_live(2, pins=pins)
    link.read, link.write = read, write


def one_round(board, number, pins=True):
    """Many commands and a save, `watch`, and `verify`; now and then also a `verify --live` that is
    interrupted. A refusal is raised."""
    for command in *_COMMANDS, f"brightness {20 + number % 20}":
        board.send(command)
    board.leds()
    watch(board, 0.3)
    if number % 4 == 3:
        interrupt_verify_live(board, 0.2 + number % 7 / 10, pins)
    verdict = board.verify(3, pins=pins)
    assert verdict.ok, verdict
