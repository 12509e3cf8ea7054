import pytest

from hanoi.bringup.doctor import examine
from hanoi.image import micropython
from hanoi.install.repl import Repl
from support.boards import virtual
from support.chip import (
    Leds,
    Pulses,
    chip,
    console,
    milliamps,
    planted,
    wait_for,
    wrong_at_move_2048,
)

TIMER_INTERRUPT_ENABLE = 0x40054038
needs_own_led = pytest.mark.skipif(
    micropython.choose(None)[2].has_radio,
    reason="the safe state blinks a Pico W's LED through its radio chip, which is not emulated",
)


def test_64_disks_are_solved_drawn_and_streamed_with_the_heap_locked():
    matrix = {"layout": "matrix", "width": 32, "height": 8, "max_ma": 500}
    board = chip(puzzle={"disks": 64, "move_ms": 60}, leds=matrix, servos={"kind": "pointer"})
    board.hello()
    leds, pointer = Leds(board.link, [2]), Pulses(board.link, 16)
    board.send(f"seek {2**63 - 3}")
    assert board.verify(64, start=2**63 - 20_000, count=40_000).ok
    board.wait(0.3)
    assert int(board.send("status")["move"]) > 2**63
    assert board.send("faults").notes == []
    # The capture of the pins ends with zeros after the picture, to darken any LED beyond the last.
    wires = [frame[0] for frame in leds.frames[1:]]
    assert {(len(wire), *wire[256:]) for wire in wires} == {(256,), (257, (0, 0, 0))}
    assert max(milliamps([frame[0][:256]]) for frame in leds.frames) <= 500
    assert len({round(width_us) for _, width_us in pointer.seen}) > 3


@needs_own_led
def test_a_planted_allocation_is_caught_and_repeated_crashes_end_safely(tmp_path):
    line = "        flying = disk_of(scene.move)\n"
    allocation = "        if flying >= 0:\n            self.top = [self.top][0]\n"
    files = planted(tmp_path, "lights/towers.py", line, line + allocation)
    board = chip(files, puzzle={"disks": 64, "move_ms": 20})
    leds, own_led = Leds(board.link), Pulses(board.link, 25)
    while len(own_led.seen) < 1:
        assert board.link.now_s() < 6
        console(board.link, 0.1)
    lit = [any(map(any, frame[0])) for frame in leds.frames]
    assert lit == [True, False] * 3 + [False] * 2
    report = "\n".join(finding.text for finding in examine(board))
    assert report.count("MemoryError") == report.count('"device.py", in _paint ') == 3
    assert "3 failures in a row" in report


@needs_own_led
def test_an_unreadable_config_ends_safely():
    board = chip({"hanoi.json": b'{"leds": '})
    leds, own_led = Leds(board.link), Pulses(board.link, 25)
    console(board.link, 0.8)
    board.link.write(b"print(6 * 7)\r")
    wait_for(board.link, b"42", 0.2)
    assert own_led.seen
    assert not leds.frames


@needs_own_led
def test_servos_wait_after_an_unreadable_config_has_been_replaced():
    running = virtual(servos={"kind": "pointer"})
    running.wait(1.2)
    files = running.link.flash_files
    link = chip(files | {"hanoi.json": b'{"leds": '}).link
    wait_for(link, b">>> ", 3)
    repl = Repl(link)
    for name in "hanoi_state/a.bin", "hanoi_state/b.bin":
        files[name] = repl.read(name) or b""
    running.link.power_cycle()
    assert running.status().why == "restarted"


@needs_own_led
def test_the_safe_state_needs_no_led_of_the_board_s_own():
    link = chip({"hanoi.json": b'{"leds": '}).link
    at = bytes(link.chip.flash).index(b"\0LED\0")  # MicroPython's name for the pin
    link.chip.flash[at + 1] = ord("R")
    own_led = Pulses(link, 25)
    printed = console(link, 1)
    assert b"unreadable" in printed
    assert b"Traceback" not in printed
    assert not own_led.seen


def test_a_planted_wrong_move_is_found(tmp_path):
    wrong = chip(wrong_at_move_2048(tmp_path)).verify(12).wrong
    assert (wrong.number, wrong.expected) == (2048, "12:A->C")


def test_the_clock_resumes_after_a_power_cut_and_after_a_hang():
    board = chip(puzzle={"mode": "clock", "move_ms": 500}, leds={"height": 2})
    board.hello()
    board.send("clock 0 1000000000000 500")
    board.wait(1.2)
    board.link.power_cycle()
    status = board.send("status")
    assert (status["mode"], status["disks"]) == ("clock", "64")
    assert int(status["move"]) - 2 * 10**12 in (2, 3)
    board.link.chip.write_uint32(TIMER_INTERRUPT_ENABLE, 0)  # the loop never wakes again
    board.wait(5.5)
    assert int(board.send("status")["move"]) - 2 * 10**12 in (2, 3, 4)
    assert board.send("faults").notes == ["the watchdog restarted a hung board"]
