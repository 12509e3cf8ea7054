import os
import pty
import select
import subprocess
import tomllib
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from hanoi.bringup.calibrate import Calibration
from hanoi.config.unfinished import UnfinishedCalibration
from support.arm import ArmModel, calibration
from support.boards import HANOI, config, virtual, without_repeats

UP, RIGHT, ENTER = b"\x1b[A", b"\x1b[C", b"\r"


def typing(adjust):
    return SimpleNamespace(adjust=adjust, poll=lambda: None)


def test_calibration_asks_again_for_an_impossible_position():
    settings, said = {"servos": {"kind": "pointer"}}, []
    keys = iter([None, None, 100, None, -50, None, 150, None])
    teacher = Calibration(
        virtual(**settings), config(**settings), typing(lambda: next(keys)), said.append, id
    )
    assert teacher.teach() == {"pegs_us": [1500, 1600, 1700]}
    assert sum("Not there" in text for text in said) == 2


@pytest.mark.parametrize("earlier", [0, 4, 8])
def test_calibration_by_keys_rehearses_without_a_mishap(earlier):
    wanted, settings = calibration(), {"servos": {"kind": "arm"}, "leds": {"height": 2}}
    board, model = virtual(**settings), ArmModel(disks=0)
    goals_us = [wanted[key] for key in ("clear_us", "grip_closed_us", "grip_open_us")]
    goals_us += [wanted["pegs_us"][peg] for peg in (1, 0, 2)] + wanted["levels_us"]
    earlier_us, goals_us = goals_us[:earlier], goals_us[earlier:]
    shown_us, waiting, kept = [], [], []

    def say(text):
        waiting[:] = ["Enter"] * ("Enter" in text)
        if text.startswith("Put disk"):
            model.stacks[0].append(int(text.split()[2]))

    def adjust():
        if waiting:
            return None
        if shown_us[-1] == goals_us[0]:
            return goals_us.pop(0) and None
        return min(max(goals_us[0] - shown_us[-1], -25), 25)

    frame = board.link.device.frame

    def frame_and_move(now_ms):
        frame(now_ms)
        if model.stacks[0]:
            model.advance(board.link.pulses.widths_us, 1 / 60)

    board.link.device.frame = frame_and_move
    teacher = Calibration(board, config(**settings), typing(adjust), say, shown_us.append)
    teacher.resume(earlier_us, kept.append)
    taught = teacher.teach()
    assert taught | {"kind": "arm"} == wanted
    assert [len(accepted_us) for accepted_us in kept] == list(range(earlier + 1, 12))
    teacher.rehearse(taught)
    assert (model.moves, model.position()) == (3, "AAAAA")


def test_the_swing_is_taught_as_a_move_will_approach_it():
    """The last key for each stack goes against the way that the swing comes to it."""
    settings = {"servos": {"kind": "arm"}, "puzzle": {"disks": 1}, "leds": {"height": 2}}
    board, swings_us, accepted = virtual(**settings), [], []
    stacks = [20, -2, None, -400, 2, None, 800, -2, None]
    keys = iter([None, 300, None, None, 100, None, *stacks, None, -300, None])
    set_width = board.link.pulses.set_width

    def record(servo, width_us):
        set_width(servo, width_us)
        swings_us.extend([width_us] * (servo == 0))

    def keep(_):
        accepted.append(without_repeats(swings_us)[-2:])

    board.link.pulses.set_width = record
    teacher = Calibration(board, config(**settings), typing(lambda: next(keys)), id, id)
    teacher.resume([], keep)
    assert teacher.teach()["pegs_us"] == [1120, 1518, 1918]
    assert [last > before for before, last in accepted[3:6]] == [True, False, True]  # B, A, C


@contextmanager
def calibrating(path):
    """`hanoi calibrate` in a terminal. Gives the process, and a way to type and await a text."""
    ours, theirs = pty.openpty()
    command = [*HANOI, "calibrate", "--port", "virtual", "--config", path]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        unread = ""

        def press(keys, then):
            nonlocal unread
            os.write(ours, keys)
            while then not in unread:
                assert select.select([ours], [], [], 30)[0], unread
                unread += os.read(ours, 4096).decode(errors="replace")
            unread = unread.partition(then)[2]

        try:
            yield process, press
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_held_key_does_not_quit_and_an_interruption_loses_nothing(tmp_path):
    path = tmp_path / "my hanoi.toml"
    path.write_text("[servos]\nkind = 'pointer'  # mine\n")
    with calibrating(path) as (process, press):
        press(b"", "1500")
        press(RIGHT + UP[:1], "1503")  # a slow terminal can split a key's bytes
        press(UP[1:], "1528")
        press(UP * 100, "1578")  # held faster than the servo moves, which must not run on
        press(ENTER, "tower B")
        press(b"q", "What you accepted is kept")
        assert process.wait(30) == 2
    with calibrating(path) as (process, press):
        press(b"", "has 1 of the positions")
        press(ENTER, "tower B")
        press(UP * 2 + RIGHT * 2 + UP * 2 + ENTER, "tower C")
        process.kill()
    with calibrating(path) as (process, press):
        press(b"", "has 2 of the positions")
        press(ENTER, "tower C")
        press(UP * 2 + RIGHT + UP * 2 + RIGHT + UP + ENTER, "slow rehearsal")
        press(ENTER, f"hanoi flash --config '{path}'")
        assert process.wait(30) == 0
    assert tomllib.loads(path.read_text())["servos"]["pegs_us"] == [1578, 1606, 1631]
    assert "# mine" in path.read_text()
    assert list(tmp_path.iterdir()) == [path]


def test_ctrl_c_stops_a_servo_that_is_moving(tmp_path):
    path = tmp_path / "hanoi.toml"
    path.write_text("[servos]\nkind='pointer'\nspeed_us_per_s=100\nmin_us=400\nmax_us=2600\n")
    settings = config(**tomllib.loads(path.read_text()))
    UnfinishedCalibration(path, settings).save([400, 2599, 2600])
    with calibrating(path) as (process, press):
        press(b"", "has 3 of the positions")
        press(ENTER, "slow rehearsal")
        press(ENTER, "A to B")  # which takes over 20 seconds
        press(b"\3", "Interrupted")
        assert process.wait(10) == 2
    assert tomllib.loads(path.read_text())["servos"]["pegs_us"] == [400, 2599, 2600]


def test_positions_from_another_build_are_not_offered(tmp_path):
    def unfinished(**servos):
        return UnfinishedCalibration(tmp_path / "a.toml", config(servos=servos))

    unfinished(kind="pointer").save([1050])
    assert unfinished(kind="pointer").load() == [1050]
    assert unfinished(kind="arm").load() == unfinished(kind="pointer", min_us=1100).load() == []
