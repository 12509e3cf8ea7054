"""`verify` and `flash` on the chip: a sample of the faults that `make mutants` plants."""

import pytest

from hanoi.board.client import Board
from hanoi.verify.pins import PinCheck
from hanoi.verify.verdict import Coverage, WrongBoardError
from support.chip import Leds, chip
from support.links import SlowLink
from support.planted_faults import FAULTS, POINTER, SOUND, check_for
from support.planting import Fault, outcomes


@pytest.mark.parametrize("name", ["pins reversed", "the watchdog is never fed"])
def test_a_planted_fault_is_caught(name):
    (stage, fault), check = FAULTS[name], check_for(name)
    assert outcomes(fault, [check])[check][:2] == (1, stage)


def test_a_capture_that_fails_is_no_verdict():
    fault = Fault("drivers/analyser.py", "machine.active(1)", "pass")
    status, _, text = outcomes(fault, ["verify"])["verify"]
    assert (status, "could not capture its pins" in text) == (2, True)


def test_sound_firmware_passes_on_a_link_ten_times_slower():
    link = chip(**POINTER, **SOUND).link
    board = Board(SlowLink(link, bytes_per_s=100_000, delay_s=0.01))
    board.hello()
    verdict = board.verify(10)
    assert (verdict.wrong, verdict.coverage.pins) == (None, {2, 3, 4, 15, 16})
    assert list(verdict.coverage.checked) == ["time", "pace"]


def test_the_capture_changes_no_led_and_names_each_short():
    board = chip(puzzle={"move_ms": 60_000}, buttons={"pins": [5, 6, 7]})
    board.hello()
    config, leds = board.exchange.config(), Leds(board.link)

    def reason():
        try:
            PinCheck(board.exchange, config, Coverage()).finish()
        except WrongBoardError as wrong:
            return wrong.reason
        return None

    assert reason() is None
    picture = [[bytes(pixel) for pixel in wire[:16]] for wire in leds.frames[0]]
    assert len(leds.frames) >= 7
    assert all(
        [[bytes(it) for it in wire[:16]] for wire in frame] == picture for frame in leds.frames
    )
    board.link.pads.short_together(4, 5)
    assert reason() == "GP4 (strip C) and GP5 (button A) seem to be shorted together"
    board.link.pads.short_to_ground(2)
    assert reason() == "GP2 (strip A) stays low"
