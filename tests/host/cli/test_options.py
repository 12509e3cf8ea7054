"""What holds for the options of every command."""

import click
import pytest

from hanoi.cli import main
from support.boards import run


@pytest.mark.parametrize("name", main.commands)
def test_an_option_given_twice_is_an_error_unless_it_takes_several_values(name):
    for option in main.commands[name].params:
        if isinstance(option, click.Option) and not option.multiple:
            value = [] if option.is_flag else ["1"]
            result = run(name, option.opts[0], *value, option.opts[-1], *value)
            assert result.exit_code == 2
            assert f"{option.opts[0]} is given more than once" in result.stderr


def test_a_missing_board_is_not_hidden_by_a_good_one():
    assert run("verify", "-p", "missing", "-p", "virtual", "--disks", 3).exit_code == 2
