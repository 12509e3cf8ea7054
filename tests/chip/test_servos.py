from itertools import pairwise

import pytest

from support.arm import ArmModel, calibration
from support.chip import Pulses, chip, console, wait_for


def test_pulses_carry_a_disk_and_end_on_ctrl_c():
    taught = calibration()
    board = chip(puzzle={"move_ms": 100}, leds={"height": 6}, servos=taught)
    pins = [Pulses(board.link, pin) for pin in (16, 18, 20)]
    board.hello()
    board.wait(0.3)
    assert [pin.seen for pin in pins] == [[], [], []], "no pulse until the disks are confirmed"
    board.send("confirm")
    board.wait(4.2)
    assert board.send("faults").notes == []
    board.link.write(b"\x03")
    wait_for(board.link, b">>> ", 1)
    stopped_s = board.link.now_s()
    console(board.link, 0.06)
    assert all(pin.high_since_s is None and pin.seen[-1][0] < stopped_s for pin in pins)

    ranges = taught["pegs_us"], [*taught["levels_us"], taught["clear_us"]]
    ranges += ([taught["grip_open_us"], taught["grip_closed_us"]],)
    for pin, allowed_us in zip(pins, ranges, strict=True):
        assert all(min(allowed_us) - 2 <= us <= max(allowed_us) + 2 for _, us in pin.seen)
        assert all(b[0] - a[0] == pytest.approx(0.02, rel=0.002) for a, b in pairwise(pin.seen))
    assert min(b - a for a, b in pairwise(sorted(pin.seen[0][0] for pin in pins))) > 0.15

    model, widths_us, now_s = ArmModel(), [0, 0, 0], 0
    pulses = sorted((at_s, n, us) for n, pin in enumerate(pins) for at_s, us in pin.seen)
    for at_s, servo, width_us in pulses:
        model.advance(widths_us, at_s - now_s)
        widths_us[servo], now_s = width_us, at_s
    assert (model.moves, model.stacks[2]) == (1, [1])

    board.link.power_cycle()
    assert board.send("status")["servos"] == "unsure"
