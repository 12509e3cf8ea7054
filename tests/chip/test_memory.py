"""A Pico W has the least RAM. Here a Pico stands in for it, with the difference taken at boot."""

from contextlib import suppress

from hanoi.errors import RefusedError
from hanoi.puzzle.moves import Task
from hanoi.verify.stream import Window, verify
from support.arm import calibration
from support.chip import Leds, chip

RADIO = {"boot.py": b"radio = bytearray(41_000)"}  # what a Pico 2 W has less than a Pico 2
EXTRAS = {"sound": {"pin": 15}, "clock": {"rtc_pins": [0, 1]}}


def matrix(height, order):
    return {"layout": "matrix", "width": 32, "height": height, "order": order, "max_ma": 4000}


def test_the_fullest_config_runs_and_no_command_stops_it():
    board = chip(RADIO, leds=matrix(32, "GRBW"), servos={"kind": "arm", **calibration()}, **EXTRAS)
    board.hello()
    for hungry in board.view, board.leds, lambda: board.send("help"), lambda: board.verify(3):
        with suppress(RefusedError):
            hungry()
    assert verify(board.exchange, Window.of(Task("A" * 12, "C"))).ok
    leds = Leds(board.link, [2])
    board.send("test A red")
    board.wait(0.15)
    assert any(map(any, leds.frames[-1][0]))
    assert board.send("faults").notes == []


def test_a_matrix_with_sound_and_a_clock_module_is_verified():
    board = chip(RADIO, leds=matrix(8, "GRB"), **EXTRAS)
    board.hello()
    board.send("help")
    assert board.verify(3).ok
