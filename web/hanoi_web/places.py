"""A "place" records a show or a game, and how far it has got.

It is a dict of the keys that go in a link to the page, which docs/web.md lists. The page stores its
shows and games in the same form.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi.errors import InputError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, PEGS, counted, read_count
from hanoi.puzzle.rules import BOARD_RULES, IllegalMoveError, Towers
from hanoi_firmware.defaults import LONGEST_MOVE_MS

Place = dict[str, str]

_KEYS = (
    "rules",
    "disks",
    "from",
    "to",
    "position",
    "move",
    "state",
    "pace",
    "game",
    "goal",
    "help",
)
_MOST_GAME_MOVES = 100_000  # a limit is needed because opening a game replays all its moves


class Puzzle(NamedTuple):
    start: str
    goal: str  # a position; only a game can have one that is not a full tower
    rules: str = CLASSIC

    @property
    def target(self) -> str:
        """The peg of the tower that is the goal, or "" if the goal is no tower."""
        return self.goal[0] if is_tower(self.goal) else ""

    def route(self) -> reference.Route:
        return reference.between(*self)

    def place(self) -> Place:
        tower = {"disks": str(len(self.start)), "from": self.start[0]}
        return {
            **(
                tower
                if is_tower(self.start) and self.start != self.goal
                else {"position": self.start}
            ),
            **({"to": self.target} if self.target else {"goal": self.goal}),
            **({} if self.rules == CLASSIC else {"rules": self.rules}),
        }


class Show(NamedTuple):
    puzzle: Puzzle
    move: int = 0
    move_ms: int = 1000
    state: str = "running"

    def place(self) -> Place:
        progress = {"move": str(self.move), "pace": str(self.move_ms), "state": self.state}
        return self.puzzle.place() | progress


@dataclass
class Game:
    puzzle: Puzzle
    moves: str = ""  # two pegs for each, like "ACAB"
    helped: bool = False  # by a hint, or by a move that the board made
    positions: list[str] = field(init=False)  # the start, and the position after each move

    def __post_init__(self) -> None:
        towers = Towers(self.puzzle.start, self.puzzle.rules)
        self.positions = [self.puzzle.start]
        for number, pegs in enumerate(re.findall("..", self.moves), 1):
            if self.is_won:
                raise _bad("game", f"must end at move {number - 1:,}, which solves the puzzle")
            try:
                towers.move(*pegs)
            except IllegalMoveError as error:
                raise _bad("game", f"breaks the rules at move {number:,}: {error}") from error
            self.positions.append(towers.position())

    @property
    def is_won(self) -> bool:
        return self.positions[-1] == self.puzzle.goal

    def add_move_to(self, position: str) -> None:
        changes = zip(self.positions[-1], position, strict=True)
        self.moves += next(old + new for old, new in changes if old != new)
        self.positions.append(position)

    def take_back(self) -> None:
        self.moves = self.moves[:-2]
        self.positions.pop()

    def place(self) -> Place:
        return self.puzzle.place() | {"game": self.moves} | ({"help": "yes"} if self.helped else {})


def is_tower(position: str) -> bool:
    return len(set(position)) == 1


def read(place: Place) -> Show | Game:
    """Raises InputError, in words for the person who has opened a bad link."""
    place = {key.lower(): value for key, value in place.items()}
    if unknown := [key for key in place if key not in _KEYS]:
        raise _bad(unknown[0], f"is not one of a link's keys, which are {', '.join(_KEYS)}")
    puzzle = _puzzle(place)
    if "game" in place:
        moves = place["game"].upper()
        if len(moves) % 2 or len(moves) > 2 * _MOST_GAME_MOVES or set(moves) - set(PEGS):
            raise _bad("game", f"must be up to {_MOST_GAME_MOVES:,} pairs of pegs, like ACAB")
        if puzzle.start == puzzle.goal:
            raise _bad("position", "is already the goal, so there is nothing to play")
        return Game(puzzle, moves, "help" in place)
    if not puzzle.target:
        raise _bad("goal", "must be a full tower, unless the link has a “game”")
    return Show(
        puzzle,
        _number(place, "move", 0, 0, reference.length(puzzle.route())),
        _number(place, "pace", 1000, 1, LONGEST_MOVE_MS),
        _choice(place, "state", "paused" if "move" in place else "running", ("running", "paused")),
    )


def count_in(text: str, field: str = "") -> int:
    try:
        return read_count(text)
    except ValueError as error:
        raise InputError(str(error), field=field) from error


def _puzzle(place: Place) -> Puzzle:
    rules = _choice(place, "rules", CLASSIC, BOARD_RULES)
    most_disks = reference.most_disks(rules)
    target = _choice(place, "to", "C", tuple(PEGS))
    if start := place.get("position", "").upper():
        if len(start) > most_disks or set(start) - set(PEGS):
            raise _bad("position", f"must have A, B or C for each of up to {most_disks} disks")
    else:
        disks = _number(place, "disks", 5, 1, most_disks)
        start = _choice(place, "from", "A", tuple(PEGS)) * disks
        if start[0] == target and "goal" not in place:
            raise _bad("to", f"must not be {target}, where the tower starts")
    goal = place.get("goal", target * len(start)).upper()
    if len(goal) != len(start) or set(goal) - set(PEGS):
        raise _bad("goal", f"must have A, B or C for each of its {counted(len(start), 'disk')}")
    return Puzzle(start, goal, rules)


def _number(place: Place, key: str, default: int, lowest: int, highest: int) -> int:
    try:
        number = read_count(place.get(key, str(default)))
    except ValueError:
        number = -1
    if not lowest <= number <= highest:
        raise _bad(key, f"must be a number from {lowest} to {highest:,}")
    return number


def _choice(place: Place, key: str, default: str, choices: tuple[str, ...]) -> str:
    given = place.get(key, default).lower()
    for choice in choices:
        if choice.lower() == given:
            return choice
    raise _bad(key, f"must be {', '.join(choices[:-1])} or {choices[-1]}")


def _bad(key: str, fault: str) -> InputError:
    return InputError(f"This link was not opened: its “{key}” {fault}.", field=key)
