"""Has the board rehearse, and judges the result.

A rehearsal is a few short shows, called acts, which the board runs out of sight and at full speed.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from hanoi.errors import RefusedError
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.protocol.journal import Announced, Entry, JournalReader, SetUp, is_a_move
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, Task
from hanoi.puzzle.rules import RULES
from hanoi.verify.follower import Follower
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Tally

_LEDS_TIMES_MOVES = 2100  # divided by the number of LEDs, this limits the first act's moves
_MANY_LEDS = 400
_SMALL_FRAME_BYTES = 1024
_TRIES = 3
_MOST_MOVES = 16  # with five disks, the sixteenth move is that of the largest
_TALLEST_TOWER = 17
_LONGEST_PALETTE = 8


class Act(NamedTuple):
    """One short show, which starts at move `start` of a task and follows a script.

    Each letter of the script is one step, such as R for "run until a move is made" and W for "wait
    for its disk to land". docs/protocol.md lists them.
    """

    task: Task
    start: int
    script: str
    # If this is set, the task is not sent, and the board must take it from its config.
    as_configured: bool = False
    # The event lines that a game must produce. A show's come from the reference solver.
    events: str = ""


# The player taps an empty peg, taps another empty one just after a move, tries to put a large disk
# on a small one, undoes a move, and wins.
_GAME = Act(
    Task("AA", "C"),
    0,
    "BW" + "ABCW" + "ABCW" + "UW" + "ACW" + "BCW",
    events="press B, refused B, press A, press B, move 1 1:A->B, press C, refused C, "
    "press A, press B, refused B, press C, move 2 2:A->C, back 1 2:C->A, "
    "press A, press C, move 2 2:A->C, press B, press C, move 3 1:B->C, won",
)


def _acts_under(rules: str) -> Iterator[Act]:
    """For rules that forbid some steps: the end of their largest puzzle, and a game."""
    task = Task("A" * reference.most_disks(rules), "C", rules)
    yield Act(task, reference.length(reference.gather(task)) - 3, "RWUWGRRW")
    if not RULES[rules].allows("A", "C"):
        # The player lifts a disk and puts it back, tries a step that the rules forbid, undoes a
        # move, and wins.
        yield Act(
            Task("A", "C", rules),
            0,
            "AAW" + "ACBW" + "UW" + "ABW" + "BCW",
            events="press A, press A, "
            "press A, press C, refused C, press B, move 1 1:A->B, back 0 1:B->A, "
            "press A, press B, move 1 1:A->B, press B, press C, move 2 1:B->C, won",
        )


def _growing_tower(rows: int) -> Act:
    """Towers of 3 disks and more, up to one that has more disks than the LEDs have rows.

    The sizes between the longest palette and the number of rows are all drawn in the same way, so
    those are passed over.
    """
    largest = max(min(rows + 1, _TALLEST_TOWER), 4)
    alike = range(_LONGEST_PALETTE + 2, largest - 1)
    script = "".join("N" if disks in alike else "NW" for disks in range(4, largest + 1))
    return Act(Task("AAA", "C"), 0, script)


def _led_count(leds: Mapping[str, Any]) -> int:
    return leds["height"] * (leds["width"] if leds["layout"] == "matrix" else 3)


def has_many_leds(leds: Mapping[str, Any]) -> bool:
    return _led_count(leds) > _MANY_LEDS


def is_short_of_memory(config: Settings) -> bool:
    """Whether a Pico W with this config may have room for only one part of a self-test at a time."""
    frame_bytes = _led_count(config["leds"]) * len(config["leds"]["order"])
    return frame_bytes > _SMALL_FRAME_BYTES or config["servos"]["kind"] == "arm"


def programme(config: Settings, window: Window | None) -> list[Act]:
    """The short shows and games to rehearse on this config. Between them they use each of the
    ways in which the board draws disks.

    More LEDs take longer to draw, so they get fewer moves."""
    leds, configured_disks = config["leds"], config["puzzle"]["disks"]
    moves = min(2**configured_disks - 1, _MOST_MOVES, _LEDS_TIMES_MOVES // _led_count(leds))
    acts = [
        Act(
            Task("A" * configured_disks, "C", config["puzzle"]["rules"]),
            0,
            "R" * moves + "W",
            as_configured=True,
        ),
        # One disk is watched in flight, the puzzle ends twice, and its last move is taken back.
        Act(Task("B", "A"), 0, "RLLLRWUWW"),
        # A clock goes from move 2**63 - 1 to 2**63, which changes every bit of its count.
        Act(Task("CB" + "A" * 62, "C"), 2**63 - 1, "KRWUW"),
    ]
    if not has_many_leds(leds):
        acts.append(Act(Task("CABBCAB", "C"), 1, "UWSWGRW"))  # a scramble, stepped through by hand
        acts.append(_growing_tower(leds["height"]))
        acts.append(_GAME)
    if config["servos"]["kind"] == "pointer":
        # The pointer turns from A to B and from C to B, and is then left to go limp.
        acts.append(Act(Task("AAA", "C"), 1, "RPLRPLI"))
        acts.append(Act(Task("AAA", "C"), 0, "VRPL"))  # from A to C, under a low speed limit
    if config["sound"]["pin"] is not None and not config["sound"]["games_only"]:
        acts.append(Act(Task("B", "A"), 0, "RWT"))  # the tune that ends a show
    # These are the other rules that the board may be asked to follow.
    in_use = {config["puzzle"]["rules"], *(config["puzzle"]["menu_rules"] or ())}
    for rules in sorted((in_use | {window.task.rules} if window else in_use) - {CLASSIC}):
        acts += _acts_under(rules)
    # Also rehearse the puzzle whose moves were verified in bulk. That is not needed if it is a
    # tower from its first move, which the first act covers.
    if window and (window.start or window.task != Task("A" * len(window.task.position), "C")):
        acts.append(Act(window.task, window.start, "R" * min(window.count, 2) + "W"))
    return acts


def rehearse(
    exchange: Exchange,
    config: Settings,
    tally: Tally,
    window: Window | None,
    between_acts: Callable[[], None] = lambda: None,
) -> None:
    for act in programme(config, window):
        between_acts()
        for tries_left in reversed(range(_TRIES)):
            counts_before = vars(tally).copy()
            try:
                _perform(exchange, act, Follower(tally, config, act.script))
                break
            except RefusedError:
                # A board that needs memory for its own work, such as a save, ends the rehearsal.
                if not tries_left:
                    raise
                vars(tally).update(counts_before)


def _perform(exchange: Exchange, act: Act, follower: Follower) -> None:
    moves_before, heard, set_up_ms = follower.tally.moves, [], None
    for index, entry in enumerate(_entries(exchange, act)):
        if isinstance(entry, SetUp):
            if (
                entry.moment.now_ms != set_up_ms
            ):  # A puzzle that was replaced within one frame was never drawn.
                _check_rested(follower)
            set_up_ms = entry.moment.now_ms
        elif is_a_move(entry):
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
    follower.finish_rehearsal()


def _entries(exchange: Exchange, act: Act) -> Iterator[Entry]:
    puzzle = "" if act.as_configured else f" {act.task.rules} {act.task.position} {act.task.target}"
    return JournalReader(exchange).read_rehearsal(f"{act.start} {act.script}{puzzle}")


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
    """Each position must be drawn with its disks at rest. The solved position is excused, because
    the celebration hides it.
    """
    if follower.awaits_picture and not follower.solved():
        expected = f"a picture of {follower.position}"
        raise follower.wrong("picture", "the disks never came to rest", expected, "none")
