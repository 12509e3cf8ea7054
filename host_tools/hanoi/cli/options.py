"""Arguments that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hanoi.errors import InputError
from hanoi.image.boards import MODELS
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS, read_count
from hanoi.puzzle.rules import BOARD_RULES, RULES, board_rules_named
from hanoi_firmware.defaults import LONGEST_MOVE_MS

DISKS = click.IntRange(1, MAX_DISKS)
MOVE_MS = click.IntRange(1, LONGEST_MOVE_MS)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
MODEL = click.Choice(list(MODELS), case_sensitive=False)
DEFAULT_CONFIG = Path("hanoi.toml")


class _Read(click.ParamType):
    """An option's type, made from a function that parses text or raises ValueError."""

    def __init__(self, name: str, read: Callable[[str], Any]) -> None:
        self.name = name
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


def _letters(pattern: str, advice: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text.upper()):
            raise ValueError(advice)
        return text.upper()

    return read


def _read_peg_names(text: str) -> list[str]:
    names = re.split(r"[\s,]+", text.strip())
    names = list(text) if len(text) in (3, 4) and len(names) == 1 else names
    # The names go into CSV, where anything but plain words or numbers could be run as a formula.
    plain = all(name.isalpha() for name in names) or all(name.isdecimal() for name in names)
    different = len({name.casefold() for name in names}) == len(names)
    if not (plain and different and len(names) in (3, 4)):
        raise ValueError("give each peg a different word or number, like XYZ or left,middle,right.")
    return names


def _read_seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not 0 < float(text) <= 86400:
        raise ValueError("give a number of seconds, above 0 and up to 86400.")
    return float(text)


def _read_duration(text: str) -> float:
    """Seconds, from a time such as 90s, 8h or 1h30m."""
    seconds_in = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    part = r"\s*(\d*\.?\d+)\s*(d|h|m|s)(?:ays?|ours?|in(?:utes?)?|ec(?:onds?)?)?"
    is_readable = re.fullmatch(f"(?:{part})+", text.lower().strip())
    seconds = sum(float(count) * seconds_in[unit] for count, unit in re.findall(part, text.lower()))
    if not (is_readable and seconds):
        raise ValueError("give a time with its unit, like 90s, 20m, 8h, 1h30m or 7d.")
    return seconds


DURATION = _Read("time", _read_duration)
COUNT = _Read("count", read_count)
SECONDS = _Read("seconds", _read_seconds)
PEG = _Read("peg", _letters("[A-D]", "a peg is A, B or C, or with four pegs D."))
BOARD_RULE = _Read(f"[{'|'.join(BOARD_RULES)}]", lambda text: board_rules_named(text).name)
PEG_NAMES = _Read("names", _read_peg_names)
POSITION = _Read(
    "pos",
    _letters("[A-D]{1,64}", "give A, B or C for each of 1 to 64 disks, smallest first, like CCA."),
)

PORT_HELP = "A board's name, serial port or URL, virtual, or emulated. Default: the one Pico."
port = click.option("--port", "-p", help=PORT_HELP)
yes = click.option("--yes", "-y", is_flag=True, help="Answer yes to every question.")
config = click.option("--config", type=FILE, help="A hanoi.toml. Default: the defaults.")
folder = click.option("--output", "-o", type=FOLDER, required=True, help="A folder.")
simulated_config = click.option("--config", type=FILE, help="For a virtual or emulated board.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules = click.option(
    "--rules",
    type=click.Choice(list(RULES), case_sensitive=False),
    default=CLASSIC,
    show_default=True,
    help="Which puzzle. cyclic: disks go only A to B to C to A. adjacent: never between A and C.",
)
source = click.option("--from", "source", type=PEG, help="The first peg. Default: A.")
target = click.option("--to", "target", type=PEG, help="The last peg. Default: C, or D of four.")
position = click.option("--position", type=POSITION, help="Start here: a peg per disk, like CCA.")
goal = click.option("--goal", type=POSITION, help="End in this position.")
start = click.option("--start", type=COUNT, default=0, help="Begin after this many moves.")
count = click.option("--count", type=COUNT, help="Stop after this many moves.")
model = click.option("--board", "model", type=MODEL, help="Which Pico is in BOOTSEL mode.")
micropython = click.option("--micropython", "uf2", type=FILE, help="A MicroPython UF2 to use.")


def start_and_goal(
    disks: int,
    source: str | None,
    target: str | None,
    position: str | None = None,
    goal: str | None = None,
    rules: str = CLASSIC,
) -> tuple[str, str]:
    check_one_of_each(source, target, position, goal)
    pegs = RULES[rules].pegs
    if not set(pegs).issuperset("".join(filter(None, [source, target, position, goal]))):
        raise InputError(f"Under the {rules} rules a peg is {RULES[rules].peg_list}.")
    for option, value in ("--position", position), ("--goal", goal):
        if value and len(value) != disks:
            raise InputError(f"{option} needs one letter for each of the {disks} disks.")
    first, last = position or (source or pegs[0]) * disks, goal or (target or pegs[-1]) * disks
    if first == last and not (position or goal):
        raise InputError(f"The tower would start and end on {first[0]}. Change --from or --to.")
    return first, last


def check_one_of_each(
    source: str | None, target: str | None, position: str | None, goal: str | None
) -> None:
    if (source and position) or (target and goal):
        raise InputError("Give --from or --position, and --to or --goal; not both of a pair.")


def check_suffix(output: Path, *suffixes: str) -> None:
    if output.suffix.lower() not in suffixes:
        raise InputError(f"The output's name must end in {' or '.join(suffixes)}.")


def check_move_number(name: str, number: int, route: reference.Route, lowest: int = 0) -> None:
    if not lowest <= number <= reference.length(route):
        raise InputError(f"{name} must be from {lowest} to {reference.length(route):,}.")


def say(text: str) -> None:
    """Print progress or a remark. It goes to stderr, so that stdout has only the result."""
    click.echo(text, err=True)


def mention_unused_config(config: Path | None) -> None:
    if config is None and DEFAULT_CONFIG.exists():
        say(f"Not using {DEFAULT_CONFIG}; add --config {DEFAULT_CONFIG} to use it.")
