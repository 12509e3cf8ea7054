"""Has the board rehearse a few short shows, and judges their events and pictures."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from hanoi.errors import LinkError
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import Announced, Entry, JournalReader, SetUp, is_a_move
from hanoi.puzzle import reference
from hanoi.puzzle.moves import Task
from hanoi.verify.follower import Follower
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Tally

_LEDS_TIMES_MOVES = 3000
_MANY_LEDS = 400
_POLL_S = 0.035
_MOST_READS_A_MOVE = 20


class Act(NamedTuple):
    """A script that starts at move `start` of a task. In it R lets the show make a move, W waits
    for a disk to land, S steps, U takes a move back, G runs on after those, N shows a tower of one
    more disk, and A, B and C tap a button in a game."""

    task: Task
    start: int
    script: str
    as_configured: bool = False  # the board is to find the task in its config
    events: str = ""  # for a game, whose moves the reference solver cannot foresee


# An empty peg, another as a disk lands, a disk that is too large, an undo and a win.
_GAME = Act(
    Task("AA", "C"),
    0,
    "BW" + "ABCW" + "ABCW" + "UW" + "ACW" + "BCW",
    events="press B, refused B, press A, press B, move 1 1:A->B, press C, refused C, "
    "press A, press B, refused B, press C, move 2 2:A->C, back 1 2:C->A, "
    "press A, press C, move 2 2:A->C, press B, press C, move 3 1:B->C, won",
)


def _led_count(leds: Mapping[str, Any]) -> int:
    return leds["height"] * (leds["width"] if leds["layout"] == "matrix" else 3)


def has_many_leds(leds: Mapping[str, Any]) -> bool:
    return _led_count(leds) > _MANY_LEDS


def programme(leds: Mapping[str, Any], configured_disks: int, window: Window | None) -> list[Act]:
    """A puzzle for each way of drawing. More LEDs take longer to draw, so they get fewer moves."""
    moves = min(2**configured_disks - 1, 31, _LEDS_TIMES_MOVES // _led_count(leds))
    acts = [
        Act(Task("A" * configured_disks, "C"), 0, "R" * moves + "W", as_configured=True),
        Act(Task("B", "A"), 0, "RRWUWW"),  # two endings, and back out of the celebration
        Act(Task("CB" + "A" * 62, "C"), 2**63 - 1, "RRWUW"),  # a carry through every bit
    ]
    if not has_many_leds(leds):
        acts.append(Act(Task("CABBCAB", "C"), 1, "UWSWGRW"))
        acts.append(Act(Task("AAA", "C"), 0, "NW" * max(min(leds["height"], 16) - 2, 1)))
        acts.append(_GAME)
    if window:
        acts.append(Act(window.task, window.start, "R" * min(window.count, 2) + "W"))
    return acts


def rehearse(exchange: Exchange, config: Settings, tally: Tally, window: Window | None) -> None:
    for act in programme(config["leds"], config["puzzle"]["disks"], window):
        _perform(exchange, act, Follower(tally, config["leds"]))


def _perform(exchange: Exchange, act: Act, follower: Follower) -> None:
    moves_before, heard = follower.tally.moves, []
    for index, entry in enumerate(_entries(exchange, act)):
        if isinstance(entry, SetUp) or is_a_move(entry):
            _check_rested(follower)
        follower.take(entry)
        if index == 0 and isinstance(entry, SetUp):
            _check_start(follower, entry, act)
        if isinstance(entry, Announced):
            heard.append(entry.text)
    if act.events:
        _check_game(follower, heard, act)
    else:
        _check_count(follower, follower.tally.moves - moves_before, act)
        _check_rested(follower)


def _entries(exchange: Exchange, act: Act) -> Iterator[Entry]:
    puzzle = "" if act.as_configured else f" {act.task.position} {act.task.target}"
    exchange.ask(f"rehearse {act.start} {act.script}{puzzle}")
    journal = JournalReader(exchange, "rehearsal")
    for _ in range(_MOST_READS_A_MOVE * (len(act.script) + 10)):
        exchange.listen(_POLL_S)  # each read costs the board as much as three frames
        yield from journal.read()
        if journal.ended:
            return
    raise LinkError("The board's rehearsal never ends. Run `hanoi flash`.")


def _check_game(follower: Follower, heard: list[str], act: Act) -> None:
    for expected, got in zip_longest(act.events.split(", "), heard, fillvalue="nothing"):
        if got != expected:
            raise follower.wrong("event", "the game did not follow its buttons", expected, got)


def _check_count(follower: Follower, made: int, act: Act) -> None:
    moves = sum(map(act.script.count, "RSU"))
    if made != moves:
        reason = "the show stopped early" if made < moves else "the show made too many moves"
        raise follower.wrong("event", reason, f"{moves} moves", made)


def _check_start(follower: Follower, set_up: SetUp, act: Act) -> None:
    if (set_up.task, set_up.made) != (act.task, act.start):
        before = reference.split(reference.gather(act.task), act.start)[0]
        expected = f"{reference.position_after(act.task.position, before)} to {act.task.target}"
        got = f"{follower.position} to {set_up.task.target}"
        raise follower.wrong("solver", "the show starts in the wrong place", expected, got)


def _check_rested(follower: Follower) -> None:
    """A finished tower is covered by its celebration."""
    if follower.awaits_picture and not follower.solved():
        expected = f"a picture of {follower.position}"
        raise follower.wrong("picture", "the disks never came to rest", expected, "none")
