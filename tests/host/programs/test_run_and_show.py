"""`hanoi run` with no Pico, and `hanoi show`. tests/chip/test_own_solver.py has the Pico's part."""

import json
from pathlib import Path

import pytest

from hanoi.board import connect
from hanoi.programs.recorder import Job, record
from support import solvers
from support.boards import run, virtual

MOVES = "A->C\nA->B\nC->B\nA->C\nB->A\nB->C\nA->C\n"
TRYING = """
import hanoi
board = hanoi.connect()
board.set_up(3)
for one, other in (("A", "C"), ("A", "B"), ("B", "C")) * 2 + (("A", "C"),):
    try:
        board.move(one, other)
    except hanoi.RefusedError:
        board.move(other, one)
"""
FOLLOWING = """
import hanoi
with hanoi.connect() as board:
    board.set_up(4, rules="{0}")
    for move in hanoi.solve(4, rules="{0}"):
        board.move(move.source, move.target)
"""
MORE_CASES = {
    "tries both ways": (TRYING, 0, "It also tried 2 moves that the board refused"),
    "prints": (f"print({MOVES!r})", 0, "From what it printed"),
    "stops early": (TRYING.replace(' + (("A", "C"),)', ""), 1, "needs 1 more move to reach C"),
    "goes too far": (
        solvers.RIGHT + "    board.move('C', 'A')",
        1,
        "line 14: the puzzle was already",
    ),
    "does nothing": ("def solve(): pass", 2, "made no move"),
    "does not compile": ("x = 1\nif x\n", 2, "on line 2: SyntaxError"),
    "repeats": (
        solvers.changed("with hanoi.connect() as board", "while board := hanoi.connect()"),
        2,
        "same puzzle",
    ),
    "adjacent": (
        FOLLOWING.format("adjacent"),
        0,
        "80 moves, the fewest there are under the adjacent",
    ),
    "four pegs": (FOLLOWING.format("four-pegs"), 0, "4 disks in 9 moves"),
}


@pytest.fixture(autouse=True)
def _in_a_folder_with_no_pico(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hanoi.board.discovery.micropython_ports", list)


@pytest.mark.parametrize("case", solvers.CASES | MORE_CASES)
def test_run_gives_each_program_its_verdict(case):
    source, exit_status, message = (solvers.CASES | MORE_CASES)[case]
    Path("solver.py").write_text(source, "utf-8-sig", newline="\r\n")
    result = run("run", "solver.py", "--port", "virtual", "--timeout", 0.5, "--json")
    assert result.exit_code == exit_status
    assert message in json.loads(result.stdout)["message"]
    assert "recorder.py" not in result.stderr


def test_run_holds_a_program_to_the_rules_that_are_given():
    Path("solver.py").write_text(solvers.RIGHT)
    result = run("run", "solver.py", "--port", "virtual", "--rules", "cyclic")
    assert (result.exit_code, "cyclic rules" in result.stdout) == (1, True)


def test_a_program_is_marked_for_other_sizes_through_its_solve():
    def moves(source, disks):
        return record(Job(source, "solver.py", disks, for_marking=True))

    assert moves(solvers.RIGHT, 3).move_list() == MOVES
    assert moves(solvers.RIGHT, 8).move_list().count("\n") == 255
    assert moves(solvers.RIGHT.partition("with hanoi")[0], 3).move_list() == MOVES
    assert moves(TRYING, 8).move_list() == MOVES
    assert "may not take its moves" in moves(FOLLOWING.format("classic"), 4).failure()


def test_listed_moves_end_with_the_illegal_one_and_the_readme_has_the_guides_solver():
    Path("solver.py").write_text(solvers.ILLEGAL)
    assert run("run", "--list-moves", "solver.py", stdin="3\n").stdout == "A->C\nA->B\nA->B\n"
    assert solvers.RIGHT in (Path(__file__).parents[3] / "README.md").read_text("utf-8")


def test_show_with_no_board_draws_up_to_the_mistake_and_marks_the_disk_in_the_way():
    result = run("show", "-", "--disks", 3, "--start", 4, stdin=MOVES.replace("B->C", "B->A"))
    assert result.exit_code == 1
    assert "Move 4," not in result.stdout
    assert "Move 5, line 5: disk 1 from B to A" in result.stdout
    assert ">[1]<" in result.stdout.partition("The mistake, line 6: disk 2 from B to A")[2]
    assert run("show", "-", "--start", 8, stdin=MOVES).exit_code == 2


@pytest.mark.parametrize(
    ("moves", "rules", "exit_status", "mode_afterwards", "position"),
    [
        (MOVES, "classic", 0, "show", "CCC"),
        (MOVES.replace("B->C", "B->A"), "classic", 1, "script", "ABC"),
        ("A->B\nB->C\nA->B\nC->B\nB->A\nB->C\nA->B\nB->C\n", "adjacent", 0, "show", "CC"),
    ],
)
def test_show_plays_on_a_board(monkeypatch, moves, rules, exit_status, mode_afterwards, position):
    board = virtual()
    monkeypatch.setattr(connect, "connect", lambda *_: board)
    result = run("show", "-", "--port", "any", "--rules", rules, "--move-ms", 50, stdin=moves)
    assert (result.exit_code, board.status().position) == (exit_status, position)
    board.wait(6)
    assert board.status().mode == mode_afterwards
