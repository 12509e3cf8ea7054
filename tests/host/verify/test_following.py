"""Following a board for `verify --live` and `watch --once`: each ends, and not too soon."""

import pytest

from hanoi.errors import GapError, HanoiError
from hanoi.verify.running import RunningVerdict
from support.arm import calibration
from support.boards import run, virtual

# isort: split
from hanoi_firmware.modes.show import Show


def bounded(polls=5000):
    """An `on_moves` that turns a hang into a failure."""
    left = iter(range(polls))
    return lambda _: next(left)


def test_live_ends_on_a_show_with_no_moves():
    board = virtual()
    board.send("new CC")
    with pytest.raises(HanoiError, match="already solved"):
        board.verify_live(on_moves=bounded())


def test_live_ends_when_an_untouched_game_gives_way_to_the_clock():
    board = virtual(puzzle={"mode": "clock", "disks": 64, "idle_s": 2})
    board.play(3)
    assert board.verify_live(on_moves=bounded()).moves == 3


def test_live_names_the_wiring_test_that_holds_the_show_up():
    board = virtual()
    board.send("test A red")
    with pytest.raises(HanoiError, match="test off"):
        board.verify_live()


def test_live_needs_the_events_to_reach_the_port_unless_they_are_off():
    board = virtual(puzzle={"disks": 3})
    board.link.device.channel.announcer.readers.clear()
    with pytest.raises(GapError, match="None of the board's events"):
        board.verify_live()
    board.send("events off")
    assert board.verify_live().ok


def watch_once(monkeypatch, board):
    """In simulated time, so that a wait costs nothing."""
    monkeypatch.setattr("hanoi.board.connect.connect", lambda *_: board)
    looks, view = bounded(), board.view
    monkeypatch.setattr(board, "view", lambda: (looks(0), view())[1])
    return run("watch", "--once")


@pytest.mark.parametrize(
    ("command", "cause"), [("pause", "paused"), ("mode play", "waits for a player")]
)
def test_watch_once_gives_no_verdict_without_a_move(monkeypatch, command, cause):
    board = virtual(puzzle={"idle_s": 2})
    board.send(command)
    result = watch_once(monkeypatch, board)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_watch_once_ends_on_a_show_that_is_stuck(monkeypatch):
    monkeypatch.setattr(Show, "advance", lambda *_: None)
    result = watch_once(monkeypatch, virtual())
    assert (result.exit_code, "stands still" in result.stderr) == (2, True)


def test_watch_once_judges_the_last_move_of_an_arm():
    board = virtual(puzzle={"disks": 1}, servos=calibration())
    board.send("confirm")
    verdict = RunningVerdict(once=True)
    while not verdict.has_finished:
        verdict.update(board.exchange, board.status())
        board.wait(0.1)
    assert verdict.tally.arm_moves == 1


def test_watch_once_needs_the_events_to_reach_the_port(monkeypatch):
    board = virtual(puzzle={"disks": 3, "move_ms": 100})
    board.link.device.channel.announcer.readers.clear()
    result = watch_once(monkeypatch, board)
    assert (result.exit_code, "None of the board's events" in result.stderr) == (2, True)
