"""The `hanoi_board` fixture, as someone else's tests use it."""

import pytest

from hanoi.board import discovery
from hanoi.board.settings_snapshot import settings_restored
from support.boards import served, virtual

pytest_plugins = ["pytester"]


def test_the_fixture_fails_with_no_board(pytester, monkeypatch):
    monkeypatch.setattr(discovery, "micropython_ports", list)
    monkeypatch.setattr(discovery, "boot_drives", list)
    pytester.makepyfile("def test_it(hanoi_board): pass")
    result = pytester.runpytest_inprocess()
    assert result.ret == 1
    result.stdout.fnmatch_lines(["No Pico found*--hanoi-port*"])


@pytest.mark.parametrize("option", ["--hanoi-port", "--hanoi-config"])
def test_an_option_given_twice_is_an_error(pytester, option):
    pytester.makepyfile("def test_it(): pass")
    result = pytester.runpytest_inprocess(option, "missing", option, "virtual")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([f"*{option} is given more than once*"])


@pytest.mark.parametrize("in_environment", [False, True])
def test_a_port_after_a_space_does_not_hide_pytest_ini(pytester, monkeypatch, in_environment):
    pytester.makefile(".ini", pytest="[pytest]\npython_functions = check_*\ntestpaths = mine")
    pytester.makepyfile(
        **{
            "mine/conftest": "def pytest_addoption(parser): parser.addoption('--room')",
            "mine/test_it": "def check_it(pytestconfig): assert pytestconfig.option.room == '4'",
        }
    )
    arguments = ["--hanoi-port", "/dev/null"]
    if in_environment:
        monkeypatch.setenv("PYTEST_ADDOPTS", " ".join(arguments))
    result = pytester.runpytest_subprocess("--room=4", *([] if in_environment else arguments))
    result.assert_outcomes(passed=1)


def test_workers_take_turns_and_each_test_finds_the_board_as_it_was(pytester):
    pytester.makepyfile(
        """
        import pytest

        @pytest.mark.parametrize("turn", range(4))
        def test_it(hanoi_board, turn):
            assert hanoi_board.status().power == "on"
            hanoi_board.send("off")
            hanoi_board.wait(0.3)
        """
    )
    with served() as port:
        pytester.runpytest_subprocess("-n2", f"--hanoi-port={port}").assert_outcomes(passed=4)


@pytest.mark.parametrize("before", ["pause", "run", "off", "mode clock", "mode play"])
def test_all_that_commands_set_is_put_back(before):
    board = virtual(sound={"pin": 15}, puzzle={"move_ms": 60_000})
    board.send(before)
    board.wait(0.1)
    found = board.status()
    with settings_restored(board):
        for command in [
            "mode show",
            "rules cyclic",
            "new 7 B A",
            "seek 9",
            "pace 5",
            "brightness 9",
            "palette primary",
            "mute",
            "play 3",
            "press A",
            "events off",
            "sleep",
            "test A red",
        ]:
            board.send(command)
    board.wait(0.1)
    assert board.status().fields | {"move": 0} == found.fields | {"move": 0}
    assert board.status().move == found.move
    board.press("A")
    assert list(board.events(0))[-1].kind == "press"


@pytest.mark.parametrize("command", ["off", "stop", "pause"])
def test_putting_back_never_starts_a_servo(command):
    board = virtual(servos={"kind": "pointer"}, puzzle={"move_ms": 500})
    with settings_restored(board):
        board.send(command)
        board.wait(2)
        stopped = board.status()
    board.wait(3)
    assert (board.status().power, board.status().move) == ("on", stopped.move)
