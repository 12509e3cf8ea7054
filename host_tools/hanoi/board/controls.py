"""What each control does, for `hanoi watch`, `hanoi play` and the web page alike.

A control is a function of the board's status. It returns a `Plan`, which holds the serial commands
to send, or raises UnavailableError. An interface only chooses which key or button uses which
control. To add one, write a function here and mark it with `@_control`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from hanoi.board.client import Board
from hanoi.errors import InputError
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import CLASSIC, Move, counted, stacks_of
from hanoi.puzzle.reference import most_disks
from hanoi.puzzle.rules import BOARD_RULES, RULES
from hanoi_firmware.defaults import MENU_DISKS

_PACES_MS = (1, 2, 5, 10, 20, 50, 100, 200, 350, 500, 750, 1000, 2000, 5000, 10_000, 60_000)
_BRIGHTNESSES = (1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100)
_SMALL_GAME_DISKS = 3
_STAY_EVERY_S = 1  # how often to send `stay`; a game may time out after only 2 s


class UnavailableError(InputError):
    """A control cannot be used in the board's present state."""


class Plan(NamedTuple):
    commands: list[str]
    note: str = ""  # for the person: a hint, or why the board will refuse a move
    refused_peg: str = ""
    hint: Move | None = None
    replaces: bool = False  # whether it replaces the show or game that is on view


_Control = TypeVar("_Control", bound=Callable[..., Plan])
CONTROLS: dict[str, Callable[..., Plan]] = {}


def _control(function: _Control) -> _Control:
    CONTROLS[function.__name__] = function
    return function


def available(status: Status) -> list[str]:
    """The names of the controls that take no argument and can be used now."""
    names = []
    for name, control in CONTROLS.items():
        try:
            if control.__code__.co_argcount == 1 and control(status):
                names.append(name)
        except UnavailableError:
            pass
    return names


def loses_game(status: Status, plan: Plan) -> bool:
    """Whether this plan would end a game that has had moves. If so, ask the user first."""
    return plan.replaces and status.game_in_progress


def carry_out(board: Board, plan: Plan) -> None:
    for command in plan.commands:
        board.send(command)


class PausedGameTimer:
    """Keeps a paused game from timing out while someone has it on screen.

    The board finishes a game by itself after a time with no input, even a paused game. The `stay`
    command restarts that timeout.
    """

    def __init__(self) -> None:
        self._restarted_s = 0.0

    def restart_if_due(self, board: Board, status: Status) -> None:
        # The difference can be negative, because `now_s` may start again after a reconnection.
        is_due = abs(board.link.now_s() - self._restarted_s) >= _STAY_EVERY_S
        if is_due and (status.mode, status.state) == ("play", "paused"):
            self._restarted_s = board.link.now_s()
            board.send("stay")


# Choosing what is on view


@_control
def watch(status: Status) -> Plan:
    """Leave a game, and return to the show or clock where it stood."""
    _require(status.mode == "play", "No game is on.")
    if status.home != "play":
        return Plan(["leave"], replaces=True)
    _require(not status.has_arm, "This board is set up for games alone.")
    return Plan(["leave", f"new {_tower(status, status.disks)}", "run"], replaces=True)


@_control
def new_game(status: Status) -> Plan:
    disks = None if status.has_arm else _game_disks(status)
    return Plan([f"play {_tower(status, disks)}" if disks else "play"], replaces=True)


@_control
def scramble(status: Status) -> Plan:
    _require_no_arm(status)
    disks = _game_disks(status)
    return Plan([f"deal {status.rules} {disks}" if disks else "deal"], replaces=True)


def _game_disks(status: Status) -> int | None:
    """The number of disks for a new game: as many as are on view, unless that is too many to play.
    None means the board's default.
    """
    if status.mode == "play" or status.disks <= MENU_DISKS:
        return status.disks
    return None if status.rules == CLASSIC else _SMALL_GAME_DISKS


@_control
def choose_rules(status: Status, rules: str) -> Plan:
    """Start the show or the game again under other rules. A board with an arm continues from the
    present position instead, since its disks are real.
    """
    if status.has_arm:
        return Plan([f"rules {rules}"], replaces=True)
    plan = _resize(replace(status, rules=rules), min(status.disks, most_disks(rules)))
    return plan._replace(note=f"A disk may go {RULES[rules].summary}.")


@_control
def next_rules(status: Status) -> Plan:
    return choose_rules(status, (BOARD_RULES * 2)[BOARD_RULES.index(status.rules) + 1])


@_control
def fewer_disks(status: Status) -> Plan:
    return _resize(status, status.disks - 1)


@_control
def more_disks(status: Status) -> Plan:
    return _resize(status, status.disks + 1)


def _resize(status: Status, disks: int) -> Plan:
    _require_no_arm(status)
    most = most_disks(status.rules)
    _require(1 <= disks <= most, f"Under the {status.rules} rules a puzzle has 1 to {most} disks.")
    command = "play" if status.mode == "play" else "new"
    return Plan([f"{command} {_tower(status, disks)}"], replaces=True)


def _tower(status: Status, disks: int) -> str:
    """The arguments of a `new` or `play` command for a full tower of `disks`, with the present
    rules and target. If the present puzzle began as a full tower, its starting peg is kept.
    """
    first_pegs = set(status.origin or "")
    first_peg = first_pegs.pop() if len(first_pegs) == 1 else "A"
    if first_peg == status.to:
        first_peg = "C" if status.to == "A" else "A"
    return f"{status.rules} {disks} {first_peg} {status.to}"


# Moving through a solution


@_control
def pause_or_run(status: Status) -> Plan:
    return Plan(["pause" if status.state in ("running", "playing", "finishing") else "run"])


@_control
def back(status: Status) -> Plan:
    _require(bool(status.move or status.held), "There is no move to take back.")
    _require(status.mode != "play" or status.left > 0, "The game is over.")
    return Plan(["back"])


@_control
def step(status: Status) -> Plan:
    _require(status.left > 0, "The puzzle is solved.")
    return Plan(["step"])


@_control
def seek(status: Status, move: int) -> Plan:
    _require(status.mode != "play", "A game cannot jump to a move. Leave it first.")
    _require_no_arm(status)
    total = status.move + status.left
    _require(move <= total, f"This puzzle has only {counted(total, 'move')}.")
    return Plan(["pause", f"seek {move}"])


@_control
def slower(status: Status) -> Plan:
    return Plan([f"pace {_next_step(status.move_ms, _PACES_MS)}"])


@_control
def faster(status: Status) -> Plan:
    return Plan([f"pace {_next_step(status.move_ms, _PACES_MS[::-1])}"])


def _next_step(now: int | None, steps: tuple[int, ...]) -> int:
    """The first value after `now` in a list, which may be in rising or in falling order."""
    if now is None:
        raise UnavailableError("A game has no pace.")
    beyond = [step for step in steps if (step - now) * (steps[1] - steps[0]) > 0]
    _require(bool(beyond), "It goes no further.")
    return beyond[0]


# Playing


@_control
def tap(status: Status, peg: str) -> Plan:
    """Lift a disk or drop it. During a show, a tap starts a game instead. If the show is paused,
    the game starts from the show's position.
    """
    if status.mode == "play":
        return _press(status, peg)
    if not _is_plain_show(status):
        return Plan([f"press {peg}"])
    if not _can_take_over(status):
        return new_game(status)
    return _after_taking_over(status, _press(status, peg))


@_control
def lift(status: Status, peg: str) -> Plan:
    """The start of a drag. A disk that was lifted from another peg is put back."""
    if status.mode != "play" or not status.left or status.held == peg:
        return Plan([])
    plan = _press(replace(status, held=None), peg)
    put_back = [f"press {status.held}"] if status.held else []
    return plan._replace(commands=put_back + plan.commands)


@_control
def drag(status: Status, source: str, target: str) -> Plan:
    """One whole move. If it is refused, the disk goes back to where it was."""
    if _is_plain_show(status) and _can_take_over(status):
        return _after_taking_over(status, drag(replace(status, mode="play"), source, target))
    if status.mode != "play" or not status.left or status.state == "choosing":
        return tap(status, source)
    lifting = lift(status, source)
    if lifting.refused_peg:
        return lifting
    dropping = _press(replace(status, held=source), target)
    put_back = [f"press {source}"] if dropping.refused_peg else []
    return dropping._replace(commands=lifting.commands + dropping.commands + put_back)


@_control
def undo(status: Status) -> Plan:
    _require(status.mode == "play", "No game is on.")
    return back(status)


@_control
def hint(status: Status) -> Plan:
    best = status.next
    if status.mode != "play" or best is None:
        raise UnavailableError("A hint is for a game that is not yet won.")
    words = f"move disk {best.disk} from {best.source} to {best.target}"
    if status.held == best.source:
        words = f"put disk {best.disk} on {best.target}"
    elif status.held:
        words = f"put the lifted disk back on {status.held}, then {words}"
    return Plan(["hint"], f"Hint: {words}.", hint=best)


def _press(status: Status, peg: str) -> Plan:
    is_lifting_or_dropping = status.left and status.state != "choosing"
    reason = _why_refused(status, peg) if is_lifting_or_dropping else ""
    return Plan([f"press {peg}"], reason, peg if reason else "")


def _why_refused(status: Status, peg: str) -> str:
    """Why the board will refuse a press on this peg, or "" if it will accept it."""
    stacks = stacks_of(status.position)
    if not status.held:
        return "" if stacks[peg] else f"{peg} has no disk to lift."
    rules = RULES[status.rules]
    if peg != status.held and not rules.allows(status.held, peg):
        return f"Under the {rules.name} rules a disk may go {rules.summary}."
    held, top = stacks[status.held][-1], stacks[peg][-1:]
    return f"Disk {held} cannot go on the smaller disk {top[0]}." if top and top[0] < held else ""


def _is_plain_show(status: Status) -> bool:
    """Whether the board is running a show that a tap may replace with a game. A board that is dark
    or has an arm gets only a button press, which wakes the board or stops the arm.
    """
    return status.mode == "show" and status.power == "on" and not status.has_arm


def _can_take_over(status: Status) -> bool:
    return status.state == "paused" and status.left > 0 and status.disks <= MENU_DISKS


def _after_taking_over(status: Status, plan: Plan) -> Plan:
    commands = [f"play {status.rules} {status.position} {status.to}", *plan.commands]
    return plan._replace(commands=commands, replaces=True)


# Light and sound


@_control
def dimmer(status: Status) -> Plan:
    return Plan([f"brightness {_next_step(status.brightness, _BRIGHTNESSES[::-1])}"])


@_control
def brighter(status: Status) -> Plan:
    return Plan([f"brightness {_next_step(status.brightness, _BRIGHTNESSES)}"])


@_control
def next_palette(status: Status, names: list[str]) -> Plan:
    later = (name for name in names if name > status.palette)
    return Plan([f"palette {next(later, names[0])}"])


@_control
def mute_or_unmute(status: Status) -> Plan:
    return Plan(["mute off" if status.sound == "muted" else "mute on"])


@_control
def off_or_on(status: Status) -> Plan:
    return Plan(["off" if status.power == "on" else "on"])


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise UnavailableError(reason)


def _require_no_arm(status: Status) -> None:
    _require(not status.has_arm, "Real disks cannot jump to another position.")
