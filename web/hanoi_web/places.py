"""A place is where a puzzle stands, as the keys of a link. The page stores the same keys.

docs/web.md lists them.
"""

import re
from itertools import pairwise

from hanoi.errors import InputError
from hanoi.puzzle.moves import read_count
from hanoi_web import Json
from hanoi_web.simulation import Simulation

Place = dict[str, str]

_MOST_GAME_MOVES = 2000  # going to a place plays its game again, which takes time


def place_of(status: Json, trail: list[str]) -> Place:
    if status["mode"] == "play":
        kept = trail[-_MOST_GAME_MOVES - 1 :]
        game = "".join(_pegs_of_move(*pair) for pair in pairwise(kept))
        return {**_start(kept[0]), "to": status["to"], "game": game}
    place = {**_start(status["origin"]), "to": status["to"], "move": status["move"]}
    return {**place, "pace": str(status["moveMs"]), "state": status["state"]}


def go_to(simulation: Simulation, place: Place) -> None:
    for command in _commands(place):
        simulation.send(command)


def count_in(text: str) -> int:
    try:
        return read_count(text)
    except ValueError as error:
        raise InputError(str(error)) from error


def _commands(place: Place) -> list[str]:
    start = place.get("position") or f"{place.get('disks', 5)} {place.get('from', 'A')}"
    puzzle = f"{start} {place.get('to', 'C')}"
    if "game" in place:
        if not re.fullmatch(f"([ABCabc]{{2}}){{0,{_MOST_GAME_MOVES}}}", place["game"]):
            raise InputError(f"A game is up to {_MOST_GAME_MOVES:,} pairs of pegs, like ACAB.")
        return [f"play {puzzle}", *(f"press {peg}" for peg in place["game"])]
    move = count_in(place.get("move", "0"))
    running = place.get("state", "paused" if "move" in place else "running") == "running"
    pace = [f"pace {place['pace']}"] if "pace" in place else []
    return [f"new {puzzle}", "pause", f"seek {move}", *pace, *["run"] * running]


def _start(position: str) -> Place:
    if len(set(position)) == 1:
        return {"disks": str(len(position)), "from": position[0]}
    return {"position": position}


def _pegs_of_move(before: str, after: str) -> str:
    return next(old + new for old, new in zip(before, after, strict=True) if old != new)
