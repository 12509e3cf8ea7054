"""The firmware on the emulated chip, with the DS3231's model on its pins."""

from itertools import pairwise

from rp2040py.gpio_pin import GPIOPinState

from support.chip import Leds, chip

SDA, SCL = 27, 8  # a pair that no I2C block of the chip has
WEEK_S = 7 * 86400
SINCE_S, NOW_S = 1_577_836_800, 2_213_740_800  # 2020-01-01; 2040-02-25, before a leap day


def start(**puzzle):
    board = chip(puzzle={"mode": "clock"} | puzzle, clock={"rtc_pins": [SDA, SCL]})
    wires = board.link.wire_clock_module(SDA, SCL)
    board.hello()
    return board, wires


def test_the_clock_is_right_after_a_cut_of_a_week():
    board, wires = start()
    module = wires.clock
    module.has_battery = False
    board.power_cycle()
    board.wait(0.05)
    assert board.status().rtc == "unset"
    module.has_battery = True
    board.send(f"clock {SINCE_S} {NOW_S} 1000")
    assert module.registers[:7].hex() == "00000006250240"
    board.wait(1.2)
    board.power_cycle(off_s=WEEK_S + 0.4)
    board.wait(1.2)
    board.wait((0.5 - module.unix_s) % 1)
    status = board.status()
    assert module.registers[3:7].hex() == "06030340"
    assert (status.rtc, status.unix_s) == ("ok", int(module.unix_s))
    assert status.move == int(module.unix_s) - SINCE_S
    assert 3 <= status.move - (NOW_S + WEEK_S - SINCE_S) <= 6
    assert board.send("faults").notes == []


def test_a_cut_in_the_middle_of_a_reading_leaves_the_bus_usable():
    board, wires = start()
    board.send(f"clock {SINCE_S} {NOW_S} 1000")
    board.wait(1.2)
    scl = board.link.chip.gpio[SCL]
    board.link.write(b"mode clock\n")
    # Until the module is sending the first of a byte's zeros.
    clocks = []
    scl.add_listener(lambda new, old: new == GPIOPinState.LOW and clocks.append(new))
    while len(clocks) < 4 * 9 + 3:
        board.link._runner.run_for(1000)
    board.link.power_cycle()
    assert not wires._sda
    wires.clock.cut_power(WEEK_S)
    board.hello()
    board.wait(0.05)
    assert board.status().rtc == "ok"
    assert board.status().move >= NOW_S + WEEK_S - SINCE_S


def test_each_fault_is_reported_and_no_frame_waits():
    board, wires = start(disks=12, move_ms=16, invite_s=0)  # so that every frame differs
    board.send(f"time {NOW_S}")
    board.wait(1.2)  # until it has saved
    leds, count = Leds(board.link), 0
    for fault, reported in ("SDA", "stuck"), ("gone", "missing"), ("SCL", "stuck"), ("", "ok"):
        wires.clock.is_connected = fault != "gone"
        wires.short_to_ground(fault)
        board.wait(0.05)  # a command may have cost a frame
        leds.times_s.clear()
        board.wait(1.2)
        gaps_s = [later - earlier for earlier, later in pairwise(leds.times_s)]
        assert len(gaps_s) > 68
        assert max(gaps_s) < 1.25 / 60
        status = board.status()
        assert (status.rtc, status.move > count + 70) == (reported, True)
        count = status.move
    assert board.send("faults").notes == []
