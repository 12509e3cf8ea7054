from itertools import pairwise

import pytest

from hanoi.image import firmware
from hanoi.install import install
from support.arm import STAFFED, ArmModel, calibration
from support.chip import Leds, Pulses, chip, console, wait_for
from support.installing import QUIET

POWER_PIN = 21
NOON_S = 20_000 * 86_400 + 12 * 3600


def moved_by(pins):
    model, widths_us, now_s = ArmModel(), [0, 0, 0], 0
    pulses = sorted((at_s, n, us) for n, pin in enumerate(pins) for at_s, us in pin.seen)
    for at_s, servo, width_us in pulses:
        model.advance(widths_us, at_s - now_s)
        widths_us[servo], now_s = width_us, at_s
    return model


def widths_since(pin, time_s):
    return [round(width_us) for at_s, width_us in pin.seen if at_s > time_s]


def wait_for_a_fast_swing(board, swing):
    deadline_s = board.link.now_s() + 5
    while len(swing.seen) < 2 or abs(swing.seen[-1][1] - swing.seen[-2][1]) < 30:
        assert board.link.now_s() < deadline_s
        board.wait(0.01)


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

    model = moved_by(pins)
    assert (model.moves, model.stacks[2]) == (1, [1])

    board.link.power_cycle()
    assert board.send("status")["servos"] == "unsure"


def test_what_was_stopped_sends_no_pulse_after_a_cut_a_reset_or_a_flash():
    board = chip(puzzle={"move_ms": 700}, leds={"height": 6}, buttons=STAFFED, servos=calibration())
    link, stop = board.link, board.link.chip.gpio[STAFFED["stop_pin"]]
    pins = [Pulses(link, pin) for pin in (16, 18, 20)]

    def stays_still(why, power="on"):
        board.wait(1)
        status = board.status()
        assert (status.why, status.power, [pin.seen for pin in pins]) == (why, power, [[], [], []])

    stop.set_input_value(False)
    board.hello()
    board.send("confirm")
    stop.release_input()  # pressed for 30 ms, and the power goes 30 ms after that
    board.wait(0.03)
    stop.set_input_value(False)
    board.wait(0.03)
    link.power_cycle()
    board.hello()
    stays_still("stop-button")
    install(link, firmware.bundle(), None, QUIET)
    stays_still("stop-button")

    for command in "run", "off", "test A red":
        board.send(command)
    link.power_cycle()
    board.hello()
    stays_still(None, "off")

    board.send("on")
    link.write(b"\x03")
    wait_for(link, b">>> ", 1)
    link.power_cycle()
    board.hello()
    stays_still("restarted")

    link.chip.gpio[POWER_PIN].release_input()  # the wire comes off
    board.press("staff")
    stays_still("no-supply-wire")
    link.wire_servo_supply(POWER_PIN)
    board.wait(3)
    assert pins[2].seen
    assert board.send("faults").notes == []


def test_the_stop_button_and_the_staff_key():
    board = chip(puzzle={"move_ms": 100}, leds={"height": 6}, buttons=STAFFED, servos=calibration())
    gpio, now_s = board.link.chip.gpio, board.link.now_s
    stop, key = gpio[STAFFED["stop_pin"]], gpio[STAFFED["staff_pin"]]
    pins = [Pulses(board.link, pin) for pin in (16, 18, 20)]
    stop.set_input_value(False)
    board.hello()
    board.press("A", "C", seconds=2.2)
    assert board.status().servos == "unsure", "a visitor cannot confirm"
    key.set_input_value(False)
    for pin in 10, 12:
        gpio[pin].set_input_value(False)
    board.wait(2.4)
    assert (board.status().why, [pin.seen for pin in pins]) == ("staff-key", [[], [], []])
    key.release_input()

    board.wait(0.5)
    board.press("B")
    assert board.status().servos == "moving", "a peg button does not stop it"
    wait_for_a_fast_swing(board, pins[0])
    stop.release_input()  # pressed, or a broken wire
    stopped_s = now_s()
    board.wait(0.1)
    board.press("A")  # which also closes the stop button's contact again
    board.wait(1.6)
    board.press("A")
    assert board.status().why == "stop-button"
    # A frame notices it, and a pulse that was already loaded goes out.
    assert [len(set(widths_since(pin, stopped_s + 0.04))) for pin in pins] == [1, 1, 1]

    board.press("staff")
    board.wait(2)
    assert moved_by(pins).position() == "CAAAA"
    assert board.send("faults").notes == []


@pytest.mark.parametrize("servos", [calibration(), {"kind": "pointer"}], ids=["arm", "pointer"])
def test_no_leap_when_the_supply_returns(servos):
    board = chip(puzzle={"move_ms": 700}, leds={"height": 6}, servos=servos)
    supply, now_s = board.link.chip.gpio[POWER_PIN], board.link.now_s
    pins = [Pulses(board.link, pin) for pin in (16, 18, 20)]
    is_arm, swing = servos["kind"] == "arm", pins[0]
    board.hello()
    if is_arm:
        board.send("confirm")
    wait_for_a_fast_swing(board, swing)
    supply.set_input_value(False)
    cut_s = now_s()
    board.wait(1)
    assert board.status().why == ("supply-cut" if is_arm else "no-supply")
    if is_arm:
        board.send("confirm")
    supply.set_input_value(True)
    board.wait(1.9)
    assert not any(widths_since(pin, cut_s + 0.04) for pin in pins)
    board.wait(1.5)
    before_us = [width_us for at_s, width_us in swing.seen if at_s < cut_s + 0.04][-4:]
    after_us = widths_since(swing, cut_s + 0.04)
    assert min(before_us) - 2 <= after_us[0] <= max(before_us) + 2
    assert 0 < max(abs(one - other) for one, other in pairwise(after_us)) < 130
    assert board.send("faults").notes == []


def test_a_running_arm_goes_on_after_a_flash_but_starts_dark_and_still_at_night():
    clock = {"rtc_pins": [8, 9], "open": "09:00-17:00", "zone": "UTC"}
    board = chip(puzzle={"move_ms": 2000}, leds={"height": 6}, servos=calibration(), clock=clock)
    link = board.link
    link.wire_clock_module(8, 9)
    board.hello()
    for command in f"time {NOON_S}", "on", "confirm":
        board.send(command)
    install(link, firmware.bundle(), None, QUIET)
    assert (board.status().state, board.status().why) == ("running", None)

    link.clock_module.cut_power(14 * 3600)
    link.power_cycle()
    leds, grip = Leds(link), Pulses(link, 20)
    board.hello()
    board.wait(2.2)
    assert (board.status().power, grip.seen) == ("closed", [])
    assert {pixel for frame in leds.frames for wire in frame for pixel in wire} == {(0, 0, 0)}
