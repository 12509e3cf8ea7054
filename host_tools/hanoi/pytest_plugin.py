"""Gives a user's own tests the `hanoi_board` fixture. pytest loads this by itself."""

from collections.abc import Iterator

import pytest

import hanoi


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hanoi", "Tower of Hanoi boards")
    group.addoption(
        "--hanoi-port", help="a serial port or URL, virtual, or emulated; default: the one Pico"
    )
    group.addoption("--hanoi-config", help="a hanoi.toml, for a virtual or emulated board")


@pytest.fixture
def hanoi_board(pytestconfig: pytest.Config) -> Iterator["hanoi.Board"]:
    """A connected board. With none, the test fails: a skipped test would look like a pass."""
    port, config = map(pytestconfig.getoption, ("hanoi_port", "hanoi_config"))
    try:
        board = hanoi.connect(port, config, real_time=False)
    except hanoi.HanoiError as error:
        advice = str(error).replace("--port", "--hanoi-port")
        raise pytest.fail.Exception(advice, pytrace=False) from None
    with board:
        yield board
