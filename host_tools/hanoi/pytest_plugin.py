"""Gives a user's own tests the `hanoi_board` fixture. pytest loads this by itself."""

import os
import shlex
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

import hanoi

_OPTIONS = {
    "--hanoi-port": "a board's name, port or URL, virtual, or emulated; default: the one Pico",
    "--hanoi-config": "a hanoi.toml, for a virtual or emulated board",
}
_START_AGAIN = pytest.StashKey[bool]()
_LONGEST_TURN_S = 24 * 3600


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hanoi", "Tower of Hanoi boards")
    for option, description in _OPTIONS.items():
        group.addoption(option, action="append", help=description)


def pytest_configure(config: pytest.Config) -> None:
    for option in _OPTIONS:
        if len(config.getoption(option) or []) > 1:
            raise pytest.UsageError(f"{option} is given more than once. Give it only once.")


@pytest.fixture
def hanoi_board(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Iterator["hanoi.Board"]:
    """A connected board. If no board is found, the test fails rather than being skipped, since a
    skipped test would look like a pass.
    """
    from hanoi.board.connect import SIMULATED_PORTS
    from hanoi.board.settings_snapshot import settings_restored

    [port], [config] = (pytestconfig.getoption(option) or [None] for option in _OPTIONS)
    is_shared = port not in SIMULATED_PORTS  # a simulated board is made anew for each test
    with ExitStack() as cleanup:
        if is_shared and hasattr(pytestconfig, "workerinput"):  # pytest-xdist sets that
            cleanup.enter_context(_file_lock(tmp_path_factory.getbasetemp().parent / "hanoi.lock"))
        try:
            board = cleanup.enter_context(hanoi.connect(port, config, real_time=False))
        except hanoi.HanoiError as error:
            advice = str(error).replace("--port", "--hanoi-port")
            raise pytest.fail.Exception(advice, pytrace=False) from None
        if is_shared:
            cleanup.enter_context(settings_restored(board))
        yield board


@contextmanager
def _file_lock(path: Path) -> Iterator[None]:
    """SQLite is the one part of the standard library that can lock a file on every system."""
    import sqlite3

    with closing(sqlite3.connect(path, timeout=_LONGEST_TURN_S)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


# pytest looks for pytest.ini before it loads any plugin. At that point it takes the path in
# `--hanoi-port /dev/ttyACM0` for a test, looks in /dev, and misses the user's file. So when an
# option of ours is followed by a path, the next two hooks start pytest again with OPTION=PATH.


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> Generator[None]:
    given = [*_environment_arguments(), *early_config.invocation_params.args]
    if _with_paths_joined(given) != given:
        early_config.stash[_START_AGAIN] = True
        # This first start must not load the user's code, parse their options or take the terminal.
        vars(early_config.known_args_namespace).update(noconftest=True, capture="no")
        args.clear()
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    if _START_AGAIN not in config.stash:
        return None
    started_with = config.invocation_params
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_ADDOPTS", shlex.join(_with_paths_joined(_environment_arguments())))
        return pytest.main(_with_paths_joined(started_with.args), started_with.plugins)


def _environment_arguments() -> list[str]:
    return shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))


def _with_paths_joined(arguments: Iterable[str]) -> list[str]:
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in _OPTIONS and os.path.exists(argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
