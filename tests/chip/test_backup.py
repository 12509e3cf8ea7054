"""A clock with scores moves from one emulated Pico to a bare one."""

import time

import pytest

from hanoi.board.client import Board
from hanoi.board.connect import emulate
from hanoi.image import firmware
from hanoi.install.backup import back_up, restore
from hanoi.install.backup_file import Backup
from support.chip import chip, console, release_buttons
from support.installing import QUIET

SINCE_S, BACKUP_S, WEEK_S = 1_600_000_000, 1_800_000_000, 7 * 86_400


def test_a_clock_is_restored_a_week_later_with_the_right_count(monkeypatch):
    old = chip()
    old.hello()
    for command in "play 1", "press A", "press C":
        old.send(command)
    old.wait(0.6)
    old.send(f"clock {SINCE_S} {BACKUP_S} 1000")
    monkeypatch.setattr(time, "time", lambda: BACKUP_S)
    data, scores = back_up(old.link).encode(), old.send("scores")
    assert scores["wins"] == "1"

    bare = emulate({}, real_time=False)
    release_buttons(bare)
    console(bare, 0.3)
    monkeypatch.setattr(time, "time", lambda: BACKUP_S + WEEK_S + bare.now_s())
    assert restore(bare, firmware.bundle(), Backup.decode(data, ""), QUIET).verdict.ok
    new = Board(bare)
    assert new.status().move == pytest.approx(time.time() - SINCE_S, abs=3)
    assert (new.status().mode, new.send("scores")) == ("clock", scores)
