"""The sentences of the visitor's card, which its owner can reword in a plain text file."""

import re
from difflib import get_close_matches
from html import escape
from importlib.resources import files

from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi.puzzle.moves import counted
from hanoi.puzzle.reference import tower_moves
from hanoi.puzzle.wording import duration
from hanoi_firmware.modes.sizes import offered_sizes, usual_size

ENGLISH = files("hanoi.lesson").joinpath("card_words.txt").read_text("utf-8")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_YEAR_MS = 31_556_952_000


def sentences(config: Config, own_text: str = "", file_name: str = "") -> dict[str, str]:
    """Each sentence as HTML, by its name. `own_text` is a file that rewords some or all of them."""
    values = _values(config)
    found = {name: text for _, name, text in _entries(ENGLISH)}
    reworded: set[str] = set()
    for number, name, text in _entries(own_text):
        place = f"{file_name}, line {number}"
        if name not in found:
            nearest = get_close_matches(name, found, 1) or ["title"]
            raise InputError(
                f"{place} does not start with the name of a sentence. Write each on one line, "
                f"like: {nearest[0]} = {found[nearest[0]]}"
            )
        if name in reworded:
            raise InputError(f"{place}: {name} is there twice. Remove one.")
        for unknown in {*_PLACEHOLDER.findall(text)} - values.keys():
            known = " ".join(f"{{{key}}}" for key in values)
            raise InputError(f"{place}: {{{unknown}}} stands for nothing. Use one of {known}.")
        reworded.add(name)
        found[name] = text
    return {
        name: escape(_PLACEHOLDER.sub(lambda match: values[match[1]], text))
        for name, text in found.items()
    }


def _entries(text: str) -> list[tuple[int, str, str]]:
    """The line number, name and sentence of each line that is not blank or a comment."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    parts = [(number, line.partition("=")) for number, line in lines if line[:1] not in ("", "#")]
    return [(number, name.strip().lower(), text.strip()) for number, (name, _, text) in parts]


def _values(config: Config) -> dict[str, str]:
    puzzle, settings = config.puzzle, config.model_dump()
    is_only_a_show = not config.buttons.pins and puzzle.mode != "clock"
    disks = puzzle.disks if is_only_a_show else usual_size(settings)
    fewest, most = offered_sizes(settings)
    clock_moves = tower_moves(puzzle.disks, puzzle.rules)
    numbers = {
        "disks": disks,
        "moves": tower_moves(disks, puzzle.rules),
        "fewest": fewest,
        "most": most,
        "idle_s": puzzle.idle_s,
        "clock_disks": puzzle.disks,
        "clock_moves": clock_moves,
        "clock_years": round(clock_moves * puzzle.move_ms / _YEAR_MS),
    }
    return {name: f"{number:,}" for name, number in numbers.items()} | {
        "disks_phrase": counted(disks, "disk"),
        "idle_phrase": duration(puzzle.idle_s),
        "clock_disks_phrase": counted(puzzle.disks, "disk"),
        "clock_time_phrase": duration(clock_moves * puzzle.move_ms / 1000),
    }
