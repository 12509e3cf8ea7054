"""Verifying a board under the cyclic and adjacent rules."""

import json

import pytest

from hanoi.verify.running import RunningVerdict
from hanoi_firmware.core.rules import Rules
from hanoi_firmware.core.rules.restricted import RestrictedRules
from support.arm import calibration
from support.boards import run, virtual


@pytest.mark.parametrize(("rules", "moves"), [("cyclic", 24_959), ("adjacent", 59_048)])
def test_a_board_is_verified_under_its_own_rules_unless_others_are_named(tmp_path, rules, moves):
    (tmp_path / "hanoi.toml").write_text(f"puzzle.rules = '{rules}'")
    command = "verify", "--port", "virtual", "--json"
    for options in ("--config", tmp_path / "hanoi.toml"), ("--rules", rules):
        facts = json.loads(run(*command, *options).stdout)
        assert (facts["ok"], facts["rules"], facts["moves"]) == (True, rules, moves)


def test_verifying_leaves_the_boards_rules_alone():
    board = virtual()
    board.rules("cyclic")
    assert board.verify(3, rules="adjacent").moves == 26
    assert (board.rules(), board.verify(3).moves) == ("cyclic", 21)


@pytest.mark.parametrize("rules", ["cyclic", "adjacent"])
def test_the_real_outputs_are_followed_with_an_arm_too(rules):
    board = virtual(puzzle={"disks": 1, "rules": rules, "move_ms": 300}, servos=calibration())
    board.send("confirm")
    verdict = board.verify_live(5)
    assert verdict.ok, verdict.wrong
    assert verdict.live.arm_moves >= 4


def test_a_game_is_followed_through_an_undo_and_a_change_of_rules():
    board, verdict = virtual(), RunningVerdict()
    for command in "play cyclic 2", "press A", "press B", "undo", "step", "rules adjacent", "step":
        verdict.update(board.exchange, board.status())
        board.send(command)
        board.wait(0.5)
    verdict.update(board.exchange, board.status())
    assert (verdict.wrong, verdict.gap, verdict.tally.moves) == (None, None, 4)


@pytest.mark.parametrize(
    ("owner", "method", "fault", "reason"),
    [
        (Rules, "allows", lambda self, move: True, "only from A to B"),
        (RestrictedRules, "place", lambda *arguments: None, "wrong place"),
    ],
)
def test_a_fault_in_the_rules_is_caught(monkeypatch, owner, method, fault, reason):
    board = virtual(puzzle={"rules": "cyclic"})
    monkeypatch.setattr(owner, method, fault)
    assert reason in board.verify(3).wrong.reason
