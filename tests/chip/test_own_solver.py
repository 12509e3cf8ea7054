"""`import hanoi` and `hanoi run`, on the emulated chip."""

import pytest

from hanoi.install.console import ScriptError
from hanoi.install.repl import Repl
from hanoi.programs.on_board import Request, run_on_board
from support import solvers
from support.arm import calibration
from support.boards import position_shown, without_repeats
from support.chip import Leds, Pulses, chip, console, milliamps, wait_for

SMALL = {"height": 4, "max_ma": 60}
QUICK = (
    solvers.RIGHT.replace("set_up(3)", "set_up(3)\n    board.pace(80)") + "    print('solved')\n"
)


def is_dark(frame):
    return not any(any(pixel) for wire in frame for pixel in wire)


def test_the_guides_solver_runs_as_main_py_within_the_current_limit():
    board = chip({"main.py": QUICK.encode()}, leds=SMALL)
    leds = Leds(board.link)
    wait_for(board.link, b"solved", 10)
    console(board.link, 0.05)
    shown = without_repeats([p for frame in leds.frames if (p := position_shown(frame, 3))])
    assert shown[:7] == ["AAA", "CAA", "CBA", "BBA", "BBC", "ABC", "ACC"]
    assert max(map(milliamps, leds.frames)) <= SMALL["max_ma"]
    board.link.write(b"\3")
    wait_for(board.link, b">>> ", 1)
    assert is_dark(leds.frames[-1])


def test_at_the_prompt_it_solves_refuses_and_connects_again():
    board = chip(leds=SMALL)
    board.hello()
    run = Repl(board.link).run
    solving = """
import hanoi, micropython, os
os.chdir('/lib')
def first_of_300(moves):
    micropython.heap_lock()
    first = next(moves)
    for _ in range(299):
        next(moves)
    micropython.heap_unlock()
    return first
first = first_of_300(hanoi.solve(64, start=2**63 - 1))
print(first.disk, first.source, first.target, list(hanoi.solve(position='CA', rules='cyclic'))[0])
"""
    assert run(solving).split() == ["64", "A", "C", "2:A->B"]
    run("old = hanoi.connect(); board = hanoi.connect(); board.set_up(2); board.move('a', 'b')")
    assert run("print(board.send('info')['height'])").strip() == "4"
    leds = Leds(board.link)
    for code, error in {
        "board.move('A', 'B')": "RefusedError: .* disk 2 on the smaller disk 1",
        "board.move(1, 3)": "InputError: .*peg",
        "hanoi.solve(65)": "InputError",
        "old.move('A', 'C')": "HanoiError: .*connect",
    }.items():
        with pytest.raises(ScriptError, match=error):
            run(code)
    console(board.link, 0.4)
    assert len(set(map(str, leds.frames))) > 3  # the refusal is drawn while the prompt waits


def test_ctrl_c_lets_an_arm_go_limp_and_a_program_cannot_start_it_again():
    board = chip(puzzle={"disks": 2, "move_ms": 60_000}, leds=SMALL, servos=calibration())
    board.hello()
    board.send("confirm")
    repl, lift = Repl(board.link), Pulses(board.link, 18)
    with pytest.raises(ScriptError, match="stopped"):
        repl.run("import hanoi; board = hanoi.connect(); board.set_up(2)")
    repl.run("board.send('run'); board.set_up(2)")
    assert not lift.seen
    leds = Leds(board.link)
    repl.console.start("board.move('A', 'B')")
    while not lift.seen:
        assert board.link.now_s() < 20
        console(board.link, 0.1)
    repl.console.interrupt()
    pulses = len(lift.seen)
    console(board.link, 0.1)
    assert 0 < pulses == len(lift.seen)
    assert lift.high_since_s is None
    assert is_dark(leds.frames[-1])
    with pytest.raises(ScriptError, match="unsure"):
        repl.run("hanoi.connect().set_up(2)")


def test_run_judges_each_kind_of_program_and_the_board_goes_on():
    board = chip(leds={"height": 2})
    board.hello()
    board.pause()
    board.seek(9)
    catching = "import hanoi\nb = hanoi.connect(); b.set_up(3)\nwhile True:\n try: b.move(*'AB')\n except: pass"
    cases = solvers.CASES | {"catches everything": (catching, 1, "Wrong at move 1, on line 4")}
    del cases["wasteful"]  # the one above is wasteful too
    for case, (source, exit_status, message) in cases.items():
        printed, program = [], f"print(input()); {source}"
        request = Request(program, "solver.py", None, 20, 0.3, printed.append, lambda: "hello")
        outcome, _ = run_on_board(board.link, request)
        assert (outcome.exit_status, message in outcome.message) == (exit_status, True), case
        assert "".join(printed) == "hello\n"
        assert (board.status().state, board.status().move) == ("paused", 9)
