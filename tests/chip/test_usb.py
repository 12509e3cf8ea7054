"""The show never depends on the computer at the other end of the cable."""

from functools import partial
from itertools import pairwise

import pytest

from hanoi.protocol.framing import seal
from hanoi.puzzle.moves import Task
from support.chip import Leds, chip, console

TO_HOST = 0x90  # the register of the serial port's packets to the host
RAM_START = 0x20000000
STREAM = seal("@1 stream 0 1000000 20") + b"++"
# What the host last sent, and how long before it fell silent
MOMENTS = {
    "events": (b"", 0),
    "long replies": (b"help\nhelp\n", 0),
    "before a block": (STREAM, 0),
    "in a block": (STREAM, 0.001),
    "in a later block": (STREAM, 0.003),
}


@pytest.fixture(scope="module")
def rig():
    board = chip(puzzle={"disks": 20, "move_ms": 50}, leds={"height": 8})
    board.hello()
    return board, Leds(board.link)


@pytest.mark.parametrize("silence", ["sleep", "stop_reading"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_show_keeps_its_pace_and_answers_afterwards(rig, silence, moment):
    board, leds = rig
    link, (request, lead_s) = board.link, MOMENTS[moment]
    move, began_s, repeats = board.status().move, link.now_s(), board.exchange.repeats
    link.write(request)
    while lead_s and b"\xf5\xc3" not in link.read(0.1):
        pass
    console(link, lead_s or 0.002)
    getattr(link.usb, silence)()
    first = len(leds.times_s)
    console(link, 0.8)
    times_s = [*leds.times_s[first:], link.now_s()]
    assert len(times_s) > 25
    assert max(later - earlier for earlier, later in pairwise(times_s)) < 0.1
    link.usb.wake()
    assert board.status().move - move == pytest.approx((link.now_s() - began_s) / 0.05, abs=3)
    assert board.exchange.repeats == repeats
    assert board.send("faults").notes == []


def test_a_host_that_falls_asleep_while_a_packet_is_held_back_blocks_no_write(rig, monkeypatch):
    """The worst moment is late in a frame, just as the host has taken a short or empty packet."""
    board, _ = rig
    usb, clock, core = board.link.usb, board.link.chip.clock, board.link.chip.core
    take, sleeps, blocked = usb._complete_transfer, set(), set()

    def take_and_sleep(offset, control):
        take(offset, control)
        frame, ns = divmod(clock.nanos, 1e6)
        if offset == TO_HOST and control & 0x3FF < 64 and ns > 700_000:
            sleeps.add(frame)
            clock.create_alarm(usb.sleep).schedule(max(999_000 - ns, 0))
            for wait_ms in range(4, 10):
                clock.create_alarm(partial(look, frame)).schedule(wait_ms * 1e6)
            clock.create_alarm(usb.wake).schedule(10e6)

    def look(frame):
        # The firmware's loop sleeps in RAM, whereas a write that waits does so in flash.
        if core.waiting and core.pc < RAM_START:
            blocked.add(frame)

    board.pause()
    board.wait(0.1)
    with monkeypatch.context() as patch:
        patch.setattr(usb, "_complete_transfer", take_and_sleep)
        while len(sleeps) < 60:
            list(board.exchange.stream(Task("A" * 20, "C"), 0, 100_000))
    board.run()
    assert not blocked


def test_a_simulator_that_counts_no_frames_is_answered(rig, monkeypatch, request):
    """Wokwi and rp2040py, by themselves, take each packet at once and leave the count at 0."""
    board, _ = rig
    board.link.usb._frame_alarm.cancel()
    request.addfinalizer(board.link.usb._start_frame)
    monkeypatch.setattr(board.link.usb, "_frame_number", lambda: 0)
    monkeypatch.setattr("hanoi.simulators.rp2040.usb.BYTES_PER_S", 1e12)
    repeats = board.exchange.repeats
    for command in ["events off"] + ["info", "info", "status", "status", "help"] * 2:
        board.send(command)
    assert board.verify(13).ok
    assert board.exchange.repeats == repeats


def test_a_block_that_a_short_sleep_interrupts_arrives_whole(rig):
    board, _ = rig
    usb, repeats = board.link.usb, board.exchange.repeats

    def nap(_):
        usb.sleep()
        board.link.chip.clock.create_alarm(usb.wake).schedule(20e6)

    assert board.verify(15, on_moves=nap).ok
    assert board.exchange.repeats == repeats


def test_a_show_that_leaves_no_time_between_frames_still_answers():
    board = chip(puzzle={"disks": 20, "move_ms": 1})
    console(board.link, 1)
    board.exchange.timeout_s = 1
    board.pace(500)
    assert board.status().move_ms == 500
