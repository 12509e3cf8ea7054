"""The lesson, as it is written."""

import asyncio
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import hanoi
from hanoi.board.remote import Remote
from hanoi.lesson.methods import METHODS
from hanoi.terminal.play import PlayApp, open_game
from support import solvers
from support.boards import run
from support.watching import screen, until

LESSON = Path(__file__).parents[3] / "docs/lesson.md"


def test_each_command_that_prints_or_draws_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework").mkdir()
    for name in "solver.py", "homework/ana.py":
        (tmp_path / name).write_text(solvers.RIGHT)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    commands = re.findall(r"^hanoi (?!play|watch)(.*)", LESSON.read_text("utf-8"), re.MULTILINE)
    assert len(commands) > 10
    for command in commands:
        assert run(*shlex.split(command, comments=True)).exit_code == 0, command


@pytest.mark.parametrize(
    "program", [*METHODS, "recursive --rules cyclic", "recursive --rules adjacent"]
)
def test_each_printed_program_runs_by_itself_and_fits_80_columns(program):
    text = run("code", *program.split()).stdout
    printed = subprocess.check_output([sys.executable, "-IS", "-c", text], text=True)
    assert printed == run("solve", 3, "--method", *program.split()).stdout
    assert max(map(len, text.splitlines())) < 80


def test_the_recursive_method_fits_a_projector():
    assert len(run("code", "recursive").stdout.splitlines()) <= 13


def test_the_game_gives_nothing_away_and_waits(tmp_path):
    (tmp_path / "hanoi.toml").write_text("[puzzle]\nidle_s = 2\ndisks = 4\n")

    async def use(remote):
        async def move(*pegs):
            await pilot.press(*pegs)
            await until(lambda: not remote.view.status.held)

        app = PlayApp(remote, 2)
        async with app.run_test(size=(80, 24)) as pilot:
            await move("a", "b")
            await asyncio.sleep(3.5)
            assert (remote.view.status.state, remote.view.status.move) == ("playing", 1)
            assert "minimum" not in screen(app).lower()
            await pilot.press("a")
            await until(lambda: remote.view.status.held)
            await pilot.press("b")
            await until(lambda: "cannot go on the smaller disk 1" in screen(app))
            await move("c", "b", "a", "a", "c")
            await until(lambda: "2 disks in 4" in screen(app))
            await until(lambda: remote.view.status.move == 0 and remote.view.status.disks == 2)
            assert remote.view.status.mode == "play"

    with Remote(lambda: open_game(hanoi.connect("virtual", tmp_path / "hanoi.toml"), 2)) as remote:
        asyncio.run(use(remote))


def test_the_game_needs_a_terminal():
    assert "needs a terminal" in run("play", 3).stderr
