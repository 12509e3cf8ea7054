"""`Board.set_up` and `Board.move`, on the virtual board."""

from itertools import product

import pytest

import hanoi
from hanoi.errors import InputError, RefusedError
from hanoi.puzzle.rules import BOARD_RULES, ForbiddenStepError, IllegalMoveError, Towers
from support import solvers
from support.arm import STAFFED, STOP_DOWN, calibration, leave_unlit, pulses_over
from support.boards import position_shown, virtual


def arm(**puzzle):
    servos = calibration() | {"speed_us_per_s": 10_000}
    board = virtual(puzzle={"disks": 2} | puzzle, servos=servos, buttons=STAFFED)
    leave_unlit(board)
    board.send("confirm")
    return board


def test_the_guides_solver_is_lit_scores_nothing_and_the_board_goes_home(monkeypatch):
    board, shown = virtual(), []
    scores, move = board.send("scores"), board.move

    def move_and_look(source, target):
        move(source, target)
        shown.append(position_shown(board.leds(), 3))

    monkeypatch.setattr(board, "move", move_and_look)
    monkeypatch.setattr(hanoi, "connect", lambda: board)
    exec(solvers.RIGHT, {})
    assert shown[:6] == ["CAA", "CBA", "BBA", "BBC", "ABC", "ACC"]
    assert (board.status().mode, board.status().position) == ("script", "CCC")
    board.wait(5)
    assert (board.status().mode, board.status().disks) == ("show", 5)
    assert board.send("scores") == scores


@pytest.mark.parametrize(
    "source", [solvers.ILLEGAL, solvers.CRASHING, solvers.OVERFLOWING], ids=str.__len__
)
def test_the_board_goes_home_after_a_program_that_fails(monkeypatch, source):
    board = virtual()
    monkeypatch.setattr(hanoi, "connect", lambda: board)
    with pytest.raises((RefusedError, NameError, RecursionError)):
        exec(source, {})
    board.wait(5)
    assert board.status().mode == "show"


@pytest.mark.parametrize("rules", BOARD_RULES)
def test_the_board_refuses_what_the_judge_does_and_for_the_same_reason(rules):
    board = virtual()
    leave_unlit(board)
    for pegs, source, target in product(product("ABC", repeat=2), "ABC", "ABC"):
        towers = Towers("".join(pegs), rules)
        board.send(f"setup {rules} {towers.position()}")
        try:
            towers.move(source, target)
        except IllegalMoveError as illegal:
            reason = f"{rules} rules" if isinstance(illegal, ForbiddenStepError) else str(illegal)
            with pytest.raises(RefusedError, match=reason):
                board.send(f"move {source} {target}")
        else:
            board.send(f"move {source} {target}")
        assert board.status().position == towers.position()
    assert board.send("rules")["rules"] == "classic"


def test_a_refusal_stays_on_the_leds_until_a_killed_programs_visit_ends():
    board = virtual()
    board.set_up(3)
    board.move("a", "c")
    at_rest = board.leds()
    with pytest.raises(RefusedError, match="disk 2 on the smaller disk 1"):
        board.move("A", "C")
    for _ in range(2):
        board.wait(1)
        assert board.leds() != at_rest
        board.wait(2.7)
    leave_unlit(board)
    board.wait(300)
    with pytest.raises(RefusedError, match="call set_up first"):
        board.move("A", "B")


def test_a_visitor_takes_over_only_from_a_program_that_has_gone_quiet():
    board = virtual()
    leave_unlit(board)
    board.set_up(3)
    board.press("A")
    board.move("A", "C")
    board.wait(10)
    board.press("A")
    assert board.status().mode == "play"


def test_the_owners_rules_apply_unless_the_program_names_others():
    board = virtual(puzzle={"rules": "cyclic"})
    board.set_up(1)
    with pytest.raises(RefusedError, match="cyclic"):
        board.move("A", "C")
    board.set_up(1, rules="classic")
    board.move("A", "C")
    with pytest.raises(RefusedError, match="three towers"):
        board.set_up(3, rules="four-pegs")
    with pytest.raises(InputError, match="not 1"):
        board.move(1, 3)


def test_an_arm_restacks_its_disks_and_a_move_returns_when_it_has_let_go():
    board = arm()
    with pytest.raises(RefusedError, match="2 real disks"):
        board.set_up(3)
    board.set_up(2, "B", "A")
    assert (board.status().position, board.status().to) == ("BB", "A")
    board.move("B", "C")
    assert (board.status().position, board.status().servos) == ("CB", "idle")


@pytest.mark.parametrize("hold", ["stop", "off", "button", "closed"])
def test_a_program_never_starts_an_arm_that_is_held(hold):
    board = arm(move_ms=60_000)
    board.set_up(2)
    if hold == "button":
        board.press("stop")
    elif hold == "closed":
        board.link.device.parts.sleep.set_closed(True)
    else:
        board.send(hold)
    for attempt in (lambda: board.move("A", "B"), lambda: board.set_up(2, "C", "A")):
        with pytest.raises(RefusedError):
            attempt()
    assert not any(map(any, pulses_over(board, 1)))


def test_a_stop_in_the_middle_of_a_move_ends_the_wait():
    board = arm(move_ms=60_000)
    board.set_up(2)
    board.send("move A B")
    board.wait(0.3)
    board.link.buttons.closed = STOP_DOWN
    board.wait(0.1)
    with pytest.raises(RefusedError, match="stop button"):
        board.send("move done")
