"""What has stopped the servos goes on holding them. test_six_rules.py tries restarts at random;
these tests name each case, and check the way to go on afterwards."""

import pytest

from hanoi.errors import RefusedError
from hanoi_firmware.saving.saver import SAVE_COST_MS
from support.arm import (
    KEY_TURNED,
    NO_SUPPLY_WIRE,
    STAFFED,
    STOP_DOWN,
    calibration,
    leave_unlit,
    pulses_over,
)
from support.boards import virtual

POINTER = {"kind": "pointer"}
# Saved by firmware 0.2.0 after one move and a `stop`, of which they hold no trace.
RECORDS_OF_0_2_0 = {
    "arm": "484e4f490203000000440973686f772073686f774d076c077407f206005328052823000028230000581b"
    "000001050200000000000000000000000000000000010000000000000091d4fa39",
    "pointer": "484e4f490201000000440973686f772073686f774d066c07000000005328052823000028230000581b"
    "0000000502000000000000000000000000000000000100000000000000d5645e58",
}


def board_with(kind, **puzzle):
    parts = {"servos": calibration(), "buttons": STAFFED} if kind == "arm" else {"servos": POINTER}
    board = virtual(puzzle={"move_ms": 1000} | puzzle, leds={"height": 6}, **parts)
    if kind == "arm":
        board.send("confirm")
    board.wait(0.1)
    return board


def do(board, *steps):
    """A string is a command, and a number is contacts that close for a moment."""
    for step in steps:
        if isinstance(step, str):
            board.send(step)
            continue
        for board.link.buttons.closed in step, 0:
            board.wait(0.1)


def moves_within(board, seconds):
    leave_unlit(board)
    return any(map(any, pulses_over(board, seconds)))


@pytest.mark.parametrize("restart", ["run", KEY_TURNED])
@pytest.mark.parametrize(
    ("stop", "why"), [(STOP_DOWN, "stop-button"), ("stop", "stop-command"), ("pause", "restarted")]
)
def test_a_stopped_arm_waits_through_power_cuts_for_its_restart(stop, why, restart):
    board = board_with("arm")
    do(board, stop)
    for _ in range(2):
        board.link.power_cycle()
        do(board, 0b001)  # a visitor's tap
        assert not moves_within(board, 2)
        assert (board.status().servos, board.status().why) == ("stopped", why)
    do(board, restart)
    assert moves_within(board, 2)
    board.send("mode play")
    board.wait(8)
    board.link.power_cycle()
    assert board.status().why is None


@pytest.mark.parametrize("kind", ["arm", "pointer"])
def test_an_old_record_keeps_its_progress_and_is_taken_to_be_stopped(kind):
    board = board_with(kind, move_ms=9000)
    board.link.flash_files.pop("hanoi_state/a.bin", None)
    board.link.flash_files["hanoi_state/b.bin"] = bytes.fromhex(RECORDS_OF_0_2_0[kind])
    board.link.power_cycle()
    assert (board.status().position, board.status().why) == ("CAAAA", "restarted")
    assert not moves_within(board, 4)
    do(board, "run", "pace 100")
    assert moves_within(board, 1)


def test_a_press_restarts_a_pointer_that_was_paused_but_not_one_that_was_stopped():
    for command, goes_on in ("pause", True), ("stop", False):
        board = board_with("pointer")
        board.send(command)
        board.link.power_cycle()
        do(board, 0b001, 0b001, 0b010)  # start a game, and make a move
        assert moves_within(board, 1) == goes_on


@pytest.mark.parametrize("trouble", ["damaged", "full"])
def test_a_pointer_waits_if_the_record_may_have_lost_a_stop(trouble, monkeypatch):
    board = board_with("pointer")
    if trouble == "full":
        monkeypatch.setattr(board.link.files, "write", lambda *_: open("/"))  # noqa: SIM115
    board.send("stop")
    if trouble == "damaged":
        board.link.flash_files["hanoi_state/b.bin"] = b"damaged"
    board.link.power_cycle()
    assert not moves_within(board, 3)
    assert board.status().why == {"damaged": "damaged-record", "full": "cannot-save"}[trouble]


@pytest.mark.parametrize("kind", ["arm", "pointer"])
@pytest.mark.parametrize("during_test", [[], ["pause"], ["stop"], ["test off"]])
def test_a_wiring_test_leaves_the_board_off(kind, during_test):
    board = board_with(kind, sleep_s=5)
    do(board, "off", "test A red", *during_test)
    board.wait(6)
    board.link.power_cycle()
    assert not moves_within(board, 2)
    assert board.status().power == "off"


def test_while_off_confirm_starts_nothing_and_jog_is_refused():
    board = board_with("arm")
    do(board, "release", "off", "confirm")
    with pytest.raises(RefusedError, match="off; type on"):
        board.send("jog lift 1500")
    assert not moves_within(board, 3)
    board.send("on")
    assert moves_within(board, 2)


def test_off_ends_a_jog():
    board = board_with("arm")
    do(board, "jog lift 1200", "jog lift 1900 100", "off")
    board.wait(0.1)
    board.send("on")
    assert len(set(map(tuple, pulses_over(board, 2)))) == 1


@pytest.mark.parametrize("kind", ["arm", "pointer"])
def test_a_paused_game_is_not_finished_by_servos(kind):
    board = board_with(kind, idle_s=2)
    do(board, "play", "press B", "pause")  # B is empty, so the press moves nothing
    assert not moves_within(board, 35)
    assert board.status().state == "paused"


def test_an_arm_waits_for_the_wire_that_senses_its_supply():
    board = board_with("arm")
    board.link.buttons.closed = NO_SUPPLY_WIRE
    assert not moves_within(board, 5)
    assert (board.status().move, board.status().why) == (0, "no-supply-wire")
    with pytest.raises(RefusedError, match="power_pin"):
        board.send("run")
    board.link.buttons.closed = 0
    assert not moves_within(board, 1.9)
    assert moves_within(board, 2)


@pytest.mark.parametrize("command", ["release", "stop", "off", "test A red"])
def test_status_says_held_only_while_the_leds_show_a_lifted_disk(command):
    board = board_with("arm")
    do(board, "play", "press A")
    assert board.status().held == "A"
    board.send(command)
    assert board.status().held is None


def test_a_game_that_begins_where_the_arm_left_the_disks_has_taken_over():
    board = board_with("arm")
    for position, took_over in ("ACCCC", 1), ("BBBBB", 0):
        do(board, f"confirm {position}", "play")
        assert board.status().took_over == took_over


def test_saving_each_stop_at_once_does_not_lift_the_limit_on_wear(monkeypatch):
    board, writes = board_with("pointer"), []
    monkeypatch.setattr(board.link.files, "write", lambda name, data: writes.append(name))
    while board.link.now_s() < 30:
        do(board, "sleep", "off", "play", "stop", "run", "leave", "pause", "run")
        board.wait(0.1)
    assert len(writes) <= 20 + 30_000 / SAVE_COST_MS + 7  # a burst, the rate, and one for each hold


@pytest.mark.parametrize("home", ["show", "play"])
def test_an_abandoned_game_with_an_arm_is_gone_within_30_seconds(home):
    board = board_with("arm", mode=home, idle_s=2, move_ms=60_000)
    do(board, "play", "press A", "press B")
    leave_unlit(board)
    while board.status().state != "finishing":
        board.wait(0.5)
    board.wait(28.1)
    assert board.status().state == {"show": "running", "play": "playing"}[home]
