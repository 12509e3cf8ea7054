"""`hanoi check --run`, on real processes."""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from hanoi import Given, solve
from hanoi.marking.programs import Output, check_outputs, sizes_for
from support.boards import run

PYTHON = f'"{sys.executable}" -S {{}}'
SOLVER = """
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(f"Move disk {n} from {a} to {c}")
        hanoi(n - 1, b, a, c)
"""
RIGHT = SOLVER + "hanoi(int(input('How many disks? ')), *'ABC')"
# It starts a process outside its own group, notes both their ids, and never ends.
ENDLESS = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-Sc", "import time; time.sleep(99)"], start_new_session=True)
with open(__file__ + ".tmp", "w") as file:
    print(os.getpid(), child.pid, file=file)
os.rename(__file__ + ".tmp", __file__ + ".pids")
time.sleep(99)
"""


def printed(disks, target="C", rules="classic"):
    return Output("".join(f"{move}\n" for move in solve(disks, "A", target, rules=rules)))


def assert_ended(pids_file):
    for pid in pids_file.read_text().split():
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(int(pid))
            # A process that has been killed may take a moment to go, or stay on as a zombie.
            if process.status() != psutil.STATUS_ZOMBIE:
                psutil.wait_procs([process], timeout=1)
                assert process.status() == psutil.STATUS_ZOMBIE


def test_a_class_of_programs(tmp_path):
    programs = {
        "-a; echo.py": RIGHT,
        "copied.py": SOLVER + "hanoi(3, *'ABC')",
        "crash.py": RIGHT.replace("if n:", "if 1 // (n - 5) * 0 + n:"),
        "deep.py": RIGHT.replace("if n:", "if True:"),
        "flood.py": "while True: print('A -> C\\n' * 9999)",
        "notes.txt": "I ran out of time.",
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(text)
    result = run("check", tmp_path, "--run", PYTHON, "--from", "A", "--to", "C", "--json")
    right, copied, crash, deep, flood, notes = json.loads(result.stdout)
    assert deep["mistake"].startswith("with 3 disks, it crashed: 'RecursionError")
    assert right["message"] == "Right: the shortest solution for 3, 4, 5 and 8 disks."
    assert copied["mistake"] == "with 4 disks, it solves 3 disks, not 4"
    assert crash["mistake"].startswith("with 5 disks, it crashed: 'ZeroDivisionError")
    assert flood["mistake"].startswith("with 3 disks, it printed over 16 MB")
    assert (notes["verdict"], result.exit_code) == ("none", 2)
    assert "SyntaxError" in notes["error"]


def test_the_size_as_an_argument(tmp_path):
    (tmp_path / "a.py").write_text(SOLVER + "import sys; hanoi(int(sys.argv[1]), *'ABC')")
    result = run("check", tmp_path / "a.py", "--run", PYTHON + " {disks}", "--disks", 6)
    assert result.stdout.startswith("Right: the shortest solution for 3, 4, 5, 6 and 8 disks.")


def test_an_endless_program_leaves_no_process(tmp_path):
    (tmp_path / "a.py").write_text(ENDLESS)
    result = run("check", tmp_path / "a.py", "--run", PYTHON, "--time-limit", 2)
    assert "it ran for over 2 s" in result.stderr
    assert_ended(tmp_path / "a.py.pids")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to end")
def test_being_terminated_leaves_no_process(tmp_path):
    (tmp_path / "a.py").write_text(ENDLESS)
    command = [sys.executable, "-m", "hanoi", "check", tmp_path / "a.py", "--run", PYTHON]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as marker:
        while not (tmp_path / "a.py.pids").exists() and marker.poll() is None:
            time.sleep(0.02)
        marker.send_signal(signal.SIGTERM)
    assert marker.returncode == 2
    assert_ended(tmp_path / "a.py.pids")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("python3", "needs {}"),
        ("gcc {} && ./a.out", "without a shell"),
        ("no-such-command {}", "Cannot start no-such-command"),
        ("python3 '{}", "cannot be read"),
    ],
)
def test_a_bad_command_is_explained(command, cause):
    result = run("check", __file__, "--run", command)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_a_program_must_keep_to_one_target():
    """The well-known formula ends on B for an even number of disks."""
    report = check_outputs({3: printed(3), 4: printed(4, "B")})
    assert report.mistake == "with 4 disks, it ends on B, not C"


def test_a_run_that_fails_is_never_right():
    report = check_outputs({3: printed(3)._replace(failure="it ran for over 5 s")})
    assert report.message == "With 3 disks: The moves are right, but it ran for over 5 s."


@pytest.mark.parametrize(("rules", "target"), [("cyclic", "B"), ("four-pegs", "D")])
def test_programs_under_other_rules(rules, target):
    given = Given(source="A", target=target, rules=rules)
    assert check_outputs({n: printed(n, target, rules) for n in sizes_for(given)}, given).ok
    assert check_outputs({n: printed(n, "B") for n in sizes_for(given)}, given).result == "wrong"
