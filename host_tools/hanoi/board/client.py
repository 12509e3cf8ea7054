"""A board, as scripts, the command line and the web page all use it. See docs/scripting.md."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

from hanoi.errors import InputError, LinkError, Run
from hanoi.protocol.events import Event
from hanoi.protocol.exchange import DEFAULT_TIMEOUT_S, Exchange, Reply
from hanoi.protocol.link import Link
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import CLASSIC, Move
from hanoi.puzzle.rules import board_rules_named
from hanoi.puzzle.tasks import pegs_of_move, task_of
from hanoi.simulators.link import BUTTONS, SimulatedLink
from hanoi.verify import stages
from hanoi.verify.pixels import Rgb, Wiring
from hanoi.verify.stream import Window, usual_disks
from hanoi.verify.verdict import Verdict
from hanoi_firmware import PROTOCOL, VERSION

_LONGEST_OFF_S = 10**9
_GOODBYE_S = 1
_LANDING_POLL_S = 1 / 60
_RELEASE_S = 0.07  # the firmware debounces a released button for a few frames


class View(NamedTuple):
    status: Status
    width: int
    height: int
    pixels: bytes  # linear RGB before dimming, row by row from the bottom left


class Board:
    """A command that the board refuses raises RefusedError, and has changed nothing.
    A board that does not answer raises LinkError."""

    def __init__(self, link: Link, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        self.link = link
        self.exchange = Exchange(link, timeout_s)
        self.info: dict[str, str] = {}
        # True after `set_up`, so that `close` returns the board to its usual mode.
        self.goes_home_on_close = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            if self.goes_home_on_close:
                self.goes_home_on_close = False
                self.exchange.timeout_s = min(self.exchange.timeout_s, _GOODBYE_S)
                # If this command is lost, the board leaves the set-up puzzle after a timeout.
                with suppress(LinkError):
                    self.send("setup off")
        finally:
            self.link.close()

    def hello(self) -> None:
        """Fill in `info`, and make sure that this tool can work with the board's firmware.

        This is the only check of versions, so all other code may assume that the board replies as
        the current firmware does.
        """
        self.info = info = self.send("info")
        if _feature_release(info["firmware"]) < _feature_release(VERSION):
            raise LinkError(
                f"The board has firmware {info['firmware']}, and this tool needs {VERSION}.",
                Run("flash", "{}; it keeps the config and the progress."),
            )
        if info["protocol"] != str(PROTOCOL):
            raise LinkError(
                f"The board has firmware {info['firmware']}, which speaks protocol "
                f"{info['protocol']}; this tool speaks {PROTOCOL}.",
                Run("flash"),
            )

    def send(self, command: str) -> Reply:
        """Run any command of docs/protocol.md, once, and return the fields of its reply."""
        return self.exchange.ask(command)

    def wait(self, seconds: float) -> None:
        """Wait until so many seconds have passed for the board. A simulated board runs only during
        calls such as this, so time.sleep would not advance it."""
        self.exchange.listen(seconds)

    # Reading the board's state

    def status(self) -> Status:
        return Status.read(self.send("status"))

    def view(self) -> View:
        """The status and the picture, both taken at the same moment."""
        words, _, pixels = self.exchange.fetch("view").payload.partition(b"\n")
        status = Status.read(Reply(words.decode()))
        return View(status, int(self.info["width"]), int(self.info["height"]), pixels)

    def leds(self) -> list[list[Rgb]]:
        """For each wire, the red, green and blue that each LED was last sent."""
        wiring = Wiring(self.exchange.config()["leds"])
        block = self.exchange.fetch("wires 0")
        data = block.payload
        if len(data) < block.number:
            data += self.exchange.fetch(f"wires {len(data)}").payload
        return wiring.colours(wiring.split(data))

    def events(self, seconds: float = math.inf) -> Iterator[Event]:
        """The events not yet read, and then those that come within `seconds`. A board drops events
        if this computer reads too slowly. To be sure of every move, use `verify_live`."""
        lines, deadline_s = self.exchange.event_lines, self.link.now_s() + seconds
        while lines or self.link.now_s() < deadline_s:
            if lines:
                yield Event.read(lines.popleft())
            else:
                self.exchange.listen(min(deadline_s - self.link.now_s(), 1), until_event=True)

    # Verifying

    def verify(
        self,
        disks: int | None = None,
        source: str = "A",
        target: str = "C",
        *,
        position: str | None = None,
        start: int = 0,
        count: int | None = None,
        rules: str | None = None,
        on_moves: Callable[[int], None] | None = None,
        pins: bool = True,
    ) -> Verdict:
        """Check the board's solver as `hanoi verify` does, by default under the board's own rules.
        `on_moves` is called with the number of moves checked since its previous call.
        """
        rules = rules or self.rules()
        if disks is None and position is None:
            disks = usual_disks(rules)
        window = Window.of(task_of(disks, source, target, position, rules), start, count)
        return stages.verify(self.exchange, self.info, window, on_moves, pins)

    def verify_live(
        self,
        count: int | None = None,
        on_moves: Callable[[int], None] | None = None,
        *,
        duration_s: float | None = None,
        stop: threading.Event | None = None,
        pins: bool = True,
    ) -> Verdict:
        """As `hanoi verify --live`: follows the real outputs for `count` moves, for `duration_s`,
        or for one solution. Setting `stop`, from another thread, ends it early."""
        return stages.verify_live(self.exchange, self.info, count, on_moves, duration_s, stop, pins)

    # Showing the moves of a solver that the user has written. See docs/own-solver.md.

    def set_up(
        self,
        disks: int | None = None,
        source: str = "A",
        target: str = "C",
        *,
        position: str | None = None,
        rules: str | None = None,
    ) -> None:
        """Show a puzzle to be solved with `move`: a tower on `source`, or else `position`, that
        must be brought to `target`. With no `rules`, the rules that the board's owner has chosen
        apply.
        """
        task = task_of(disks, source, target, position, rules or CLASSIC)
        self.send(f"setup {task.rules if rules else ''} {task.position} {task.target}")
        self.goes_home_on_close = True
        self._wait_for_landing()

    def move(self, source: str, target: str) -> None:
        """Move the top disk of `source`, and return when it has landed on `target`."""
        self.send("move " + " ".join(pegs_of_move(source, target)))
        self._wait_for_landing()

    def _wait_for_landing(self) -> None:
        while self.send("move done")["done"] == "no":
            self.wait(_LANDING_POLL_S)

    # The common commands

    def new(self, disks: int, source: str = "A", target: str = "C") -> None:
        self.send(f"new {disks} {source} {target}")

    def rules(self, name: str | None = None) -> str:
        """The rules that the board's owner has chosen. With a name, choose those first."""
        return self.send(f"rules {board_rules_named(name).name}" if name else "rules")["rules"]

    def run(self) -> None:
        self.send("run")

    def pause(self) -> None:
        self.send("pause")

    def step(self) -> None:
        self.send("step")

    def back(self) -> None:
        self.send("back")

    def seek(self, move: int) -> None:
        self.send(f"seek {move}")

    def pace(self, move_ms: int) -> None:
        self.send(f"pace {move_ms}")

    def play(self, disks: int | None = None) -> None:
        self.send("play" if disks is None else f"play {disks}")

    def undo(self) -> None:
        self.send("undo")

    def hint(self) -> Move:
        return Move.read(self.send("hint")["next"])

    # Simulated boards only

    def press(self, *buttons: str, seconds: float = 0.1) -> None:
        """Hold buttons down together and let go: "A", "B", "C", "stop" or "staff"."""
        link = self._simulated("press its buttons; send('press A') works on any board")
        pressed = {button.lower() for button in buttons}
        if not pressed or pressed - set(BUTTONS):
            raise InputError('Name one button or more: "A", "B", "C", "stop" or "staff".')
        wired = self.exchange.config()["buttons"]
        link.hold_buttons(wired, pressed)
        self.wait(seconds)
        link.hold_buttons(wired, set())
        self.wait(_RELEASE_S)

    def power_cycle(self, off_s: float = 0) -> None:
        """Cut the power, and return when the board answers again. This takes no real time, but for
        the clock module the power was off for `off_s` seconds."""
        link = self._simulated("cut its power")
        if not 0 <= off_s <= _LONGEST_OFF_S:
            raise InputError(f"off_s must be from 0 to {_LONGEST_OFF_S:,} seconds.")
        link.clock_module.cut_power(off_s)
        link.power_cycle()
        self.hello()

    def _simulated(self, action: str) -> SimulatedLink:
        if not isinstance(self.link, SimulatedLink):
            raise InputError(f"Only a virtual or emulated board lets a script {action}.")
        return self.link


def _feature_release(version: str) -> list[int]:
    """The first two numbers of a version: [0, 3] for "0.3.1". The third number changes only for
    fixes, which do not change the board's replies.
    """
    return [int(number) for number in version.split(".")[:2]]
