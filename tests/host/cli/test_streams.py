"""Standard streams as a service manager, a scheduler or a slip in the shell leaves them."""

import os
import shlex
import subprocess

import pytest

from support.boards import HANOI


def shell(command):
    line = f"{shlex.join(HANOI)} {command}"
    return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check - <&-", "input is closed"),
        ("solve 64 >&-", "output is closed"),
        ("--help >&-", "output is closed"),
        ("solve 3 >/dev/full", "disk is full"),
        ("--version >/dev/full", "disk is full"),
        ("solve 3 1</dev/null", "the wrong way"),
    ],
)
def test_a_stream_that_cannot_be_used_gives_one_line_and_no_verdict(command, cause):
    result = shell(command)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert cause in line


def test_a_closed_stream_that_the_command_does_not_need_is_no_obstacle():
    result = shell("solve 2 <&- 2>&-")
    assert (result.returncode, len(result.stdout.splitlines())) == (0, 3)


def test_an_error_that_cannot_be_shown_is_not_taken_for_wrong_moves():
    assert shell("check missing.txt 2>/dev/full").returncode == 2


def test_help_for_a_reader_that_has_gone_is_not_taken_for_wrong_moves():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert subprocess.run([*HANOI, "--help"], stdout=pipe, timeout=60).returncode == 2
