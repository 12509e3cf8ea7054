"""The image that `hanoi image` writes for a Pico 2, on an emulated board.

`make test-pico2` runs these, with MicroPython in HANOI_MICROPYTHON_PICO2.
"""

import os

import pytest

from hanoi.board.client import Board
from hanoi.verify.stages import verify_after_flashing
from support.boards import position_shown, run, towers_of, without_repeats
from support.pico2 import Pico2

HIGH_PINS = (10, 11, 12, 21)  # the buttons, and the servos' supply


def switched_on(folder, toml, shorts=()):
    image, config = folder / "hanoi.uf2", folder / "hanoi.toml"
    config.write_text(toml)
    micropython = os.environ["HANOI_MICROPYTHON_PICO2"]
    result = run("image", "-o", image, "--config", config, "--micropython", micropython)
    assert result.exit_code == 0, result.output
    return Board(Pico2(image, led_pins=(2, 3, 4), high_pins=HIGH_PINS, shorts=shorts))


@pytest.fixture
def board(tmp_path):
    toml = "[puzzle]\ndisks=2\nmove_ms=200\n[leds]\nheight=6"
    with switched_on(tmp_path, toml) as board:
        yield board


def positions(board, disks, first=0):
    frames = list(zip(*board.link.wires.values(), strict=False))[first:]
    shown = [position_shown(towers_of(frame), disks) for frame in frames]
    return without_repeats(list(filter(None, shown)))


def test_the_led_pins_show_a_solution(board):
    while "solved" not in board.exchange.event_lines:
        assert board.link.now_s() < 4
        board.wait(0.1)
    assert positions(board, 2) == ["AA", "BA", "BC", "CC"]
    assert {len(wire) for frames in board.link.wires.values() for wire in frames} == {6 * 3}
    zeros = {width for width in board.link.widths_ns if 250 <= width <= 380}
    ones = {width for width in board.link.widths_ns if 650 <= width <= 750}
    assert zeros
    assert ones
    assert zeros | ones == board.link.widths_ns


def test_verify(board):
    board.hello()
    verdict = board.verify(14)
    assert (verdict.wrong, verdict.moves) == (None, 2**14 - 1)
    assert verdict.coverage.pins == {2, 3, 4}


def test_buttons_play_a_move(board):
    board.hello()
    first = len(board.link.wires[2])
    for button in "BAC":
        board.press(button)
    board.wait(0.5)
    status = board.status()
    assert (status.mode, status.position) == ("play", "CA")
    assert positions(board, 2, first)[-1] == "CA"


def test_the_place_survives_a_power_cut(board):
    for command in "leave", "new 3", "pause", "seek 5":
        board.send(command)
    board.wait(3.5)
    first = len(board.link.wires[2])
    board.link.power_cycle()
    board.hello()
    assert positions(board, 3, first)[0] == "ABC"
    assert board.status().disks == 3
    assert board.send("faults").notes == []


def test_the_check_that_ends_flash_with_a_pointer_and_sound(tmp_path):
    with switched_on(tmp_path, "[servos]\nkind='pointer'\npower_pin=21\n[sound]\npin=15") as board:
        board.hello()
        verdict = verify_after_flashing(board.exchange, board.info)
        assert board.status().why is None, "the servos' supply is sensed"
    assert (verdict.wrong, verdict.coverage.pins) == (None, {2, 3, 4, 15, 16})
    assert set(verdict.coverage.checked) == {"time", "pace", "saving", "watchdog"}


@pytest.mark.parametrize(
    ("short", "reason"), [((3, "ground"), "GP3 (strip B) stays low"), ((2, 3), "shorted together")]
)
def test_a_short_is_named(tmp_path, short, reason):
    with switched_on(tmp_path, "", [short]) as board:
        board.hello()
        assert reason in board.verify(3).wrong.reason
