"""Holding a board to the host's time, and following it for hours."""

import json
import os
import signal
from threading import Event

import pytest

from hanoi.board.client import Board
from hanoi.errors import LinkError
from hanoi.simulators.virtual import VirtualBoard
from support.boards import run, virtual
from support.links import SlowLink

CLOCK = {"mode": "clock", "disks": 64}
MODULE = {"rtc_pins": [26, 27]}


def warp(mode, factor):
    """Have one real mode count time wrongly. The rehearsal has modes of its own."""
    advance = mode.advance
    mode.advance = lambda elapsed_ms: advance(int(elapsed_ms * factor))


@pytest.mark.parametrize(("factor", "how"), [(2, "fast"), (0.5, "slowly"), (0, "slowly")])
@pytest.mark.parametrize("clock", [{}, MODULE])
def test_a_clock_that_miscounts_is_wrong_even_at_a_move_a_day(factor, how, clock):
    board = virtual(puzzle=CLOCK | {"move_ms": 86_400_000}, clock=clock)
    board.wait(15)  # for the clock to settle on its module, whose second starts at a random moment
    warp(board.link.device.director.mode("clock"), factor)
    wrong = board.verify(3).wrong
    assert (wrong.stage, wrong.reason) == ("time", f"the clock runs too {how}")


def test_live_finds_a_show_that_is_five_times_too_slow():
    board = virtual(puzzle={"disks": 3, "move_ms": 300})
    warp(board.link.device.director.mode("show"), 0.2)
    assert board.verify_live().wrong.reason == "the show runs too slowly"


@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_a_board_whose_every_clock_is_out_is_wrong(factor):
    board = virtual()
    link, uptime_ms = board.link, board.link.meter.uptime_ms
    link._ticks_ms = lambda: int(link.now_s() * 1000 * factor)
    link.meter.uptime_ms = lambda: int(uptime_ms() * factor)
    assert "the board's timer runs too" in board.verify(3).wrong.reason


@pytest.mark.parametrize("module_ahead_s", [0, 0.3, 0.6, 0.9])
def test_a_clock_that_is_settling_on_its_module_is_right(module_ahead_s):
    board = virtual(puzzle=CLOCK, clock=MODULE)
    board.power_cycle(off_s=module_ahead_s)
    assert board.verify(3).wrong is None
    verdict = board.verify_live(12)
    assert (verdict.wrong, "pace" in verdict.coverage.checked) == (None, True)


def test_one_long_stall_is_not_wrong():
    board, polls = virtual(), iter(range(1000))

    def stall_once(_):
        board.link._simulated_s += 3 * (next(polls) == 10)

    assert board.verify_live(12, stall_once).wrong is None


def test_a_slow_link_changes_no_verdict():
    link = virtual(leds={"layout": "matrix", "width": 32, "height": 8, "max_ma": 1000}).link
    board = Board(SlowLink(link, bytes_per_s=10_000, delay_s=0.1))
    verdict = board.verify(12)
    assert (verdict.wrong, list(verdict.coverage.checked)) == (None, ["time", "pace"])
    warp(link.device.director.mode("show"), 0.5)
    assert board.verify(3).wrong.stage == "time"


def test_the_verdict_says_what_it_left_out_and_which_board_it_was():
    text = run("verify", "-p", "virtual", "--disks", 3).stdout
    assert "Not checked: the pins, since a virtual board has none;" in text
    assert "the buttons and whatever lies beyond the pins (`hanoi doctor --leds` does)" in text
    for command in ["verify"], ["verify", "--live", "--count", 1], ["flash"]:
        facts = json.loads(run(*command, "-p", "virtual", "--json").stdout)
        assert (facts["serial"], facts["build"], facts["time"][-6:]) == (
            "virtual",
            "source",
            "+00:00",
        )
        assert ("saving" in facts["checked"]) == (command == ["flash"])


def at_times(link, actions):
    """An `on_moves` that does each action once, when its time in seconds has come."""

    def on_moves(_):
        while actions and link.now_s() > min(actions):
            actions.pop(min(actions))()

    return on_moves


def test_a_soak_outlasts_visitors_and_sleep():
    board = virtual(puzzle={"disks": 2, "move_ms": 400, "idle_s": 2, "sleep_s": 10})
    presses = dict.fromkeys([3, 5.5, 8, 40], lambda: board.press("A"))
    verdict = board.verify_live(on_moves=at_times(board.link, presses), duration_s=60)
    assert (verdict.wrong, verdict.ok, verdict.moves > 3) == (None, True, True)
    assert verdict.seconds == pytest.approx(60, abs=1)


def test_a_soak_counts_restarts_and_gaps_and_goes_on():
    board = virtual()
    link = board.link
    troubles = {5: link.power_cycle, 12: lambda: link.run_unread(20), 40: link.power_cycle}
    verdict = board.verify_live(on_moves=at_times(link, troubles), duration_s=60)
    assert (verdict.wrong, verdict.ok, verdict.restarts, verdict.gaps) == (None, False, 2, 1)
    assert verdict.moves > 30


@pytest.mark.parametrize(("back_s", "restarts"), [(30, 1), (999, 0)])
def test_a_soak_waits_for_a_board_that_is_unplugged(back_s, restarts):
    board = virtual()
    link = board.link

    def lost(_):
        raise LinkError("Unplugged.")

    def reconnect():
        link.run_unread(5)
        if link.now_s() < back_s:
            raise LinkError("No such port.")
        del link.write
        link.power_cycle()

    link.reconnect = reconnect
    unplug = at_times(link, {10: lambda: setattr(link, "write", lost)})
    verdict = board.verify_live(on_moves=unplug, duration_s=45)
    assert (verdict.restarts, verdict.gaps, verdict.moves >= 9) == (restarts, 1 - restarts, True)
    assert ("the board was lost" in verdict.incomplete) == (not restarts)


def test_a_soak_stops_at_the_first_wrong_thing():
    board = virtual()
    slow_down = {20: lambda: warp(board.link.device.director.mode("show"), 0.9)}
    verdict = board.verify_live(on_moves=at_times(board.link, slow_down), duration_s=3600)
    assert (verdict.wrong.stage, verdict.seconds < 30) == ("time", True)


def test_stop_ends_a_check_from_another_thread():
    board, stop = virtual(), Event()
    verdict = board.verify_live(20, at_times(board.link, {3.5: stop.set}), stop=stop)
    assert (verdict.ok, verdict.wrong, verdict.incomplete) == (False, None, "Interrupted.")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_soak_prints_what_it_has_seen(monkeypatch, number):
    read, sent = VirtualBoard.read, []

    def read_until_the_signal(link, wait_s):
        if link.now_s() > 10.5 and not sent:
            sent.append(os.kill(os.getpid(), number))
        return read(link, wait_s)

    monkeypatch.setattr(VirtualBoard, "read", read_until_the_signal)
    result = run("verify", "-p", "virtual", "--live", "--for", "8h")
    assert result.exit_code == 2
    assert result.stdout.startswith(
        "No verdict. Interrupted. Nothing was wrong in what was seen: 10"
    )


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["--live", "--for", "1m5s"], 0, "for 1 min 5 s with no restart or gap"),
        (["--live", "--for", "8"], 2, "with its unit"),
        (["--for", "8h"], 2, "goes with --live"),
        (["--live", "--for", "8h", "--count", 3], 2, "takes the place of --count"),
    ],
)
def test_the_for_option(arguments, status, text):
    result = run("verify", "-p", "virtual", *arguments)
    assert (result.exit_code, text in result.output) == (status, True)
