from pathlib import Path

import pytest

from hanoi.config.file import parse
from hanoi.errors import Change, ConfigError, InputError, Run


@pytest.mark.parametrize(
    ("remedy", "words"),
    [
        (Run("flash"), "Run `hanoi flash`."),
        (Run("doctor", "Check the cable, then {}."), "Check the cable, then run `hanoi doctor`."),
        (Change("pegs"), "Change --pegs."),
        (Change("pegs", "L,M,R"), "Give --pegs L,M,R."),
        (Change("count", sentence="{} must be 1 or more."), "--count must be 1 or more."),
        (Change("leds.max_ma", "400"), "Set leds.max_ma = 400."),
    ],
)
def test_an_error_is_worded_for_the_command_line(remedy, words):
    assert str(InputError("It failed.", remedy)) == f"It failed. {words}"


def problems_in(text):
    with pytest.raises(ConfigError) as refusal:
        parse(text, Path("hanoi.toml"))
    return refusal.value.problems


def test_each_mistake_in_a_config_names_its_key():
    problems = problems_in("leds.height = 1\nbuttons.pins = [5]\nwords.win = 3")
    assert [each.field for each in problems] == ["leds.height", "words.win", "buttons.pins"]


@pytest.mark.parametrize(
    "text",
    [
        "leds.layout = 'matrix'",
        "puzzle.menu_disks = [5, 3]",
        "servos.kind = 'arm'\npuzzle.disks = 20",
    ],
)
def test_a_value_that_is_offered_mends_the_config(text):
    [problem] = problems_in(text)
    others = [line for line in text.splitlines() if not line.startswith(problem.remedy.field)]
    mended = "\n".join([*others, f"{problem.remedy.field} = {problem.remedy.value}"])
    assert parse(mended, Path("hanoi.toml")).for_board()
