"""Finding out what is wrong with a board, and with its wiring."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hanoi.board import clock_module
from hanoi.board.client import Board
from hanoi.board.wording import how_to_wake, servos_need, slight_limit_percent
from hanoi.errors import LinkError
from hanoi.image import firmware
from hanoi.image.manifest import MAIN_FILE
from hanoi.install.repl import Repl
from hanoi.install.starting import recorded_faults
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import PEGS
from hanoi_firmware import VERSION
from hanoi_firmware.lights.display import USABLE_LEVEL

_COLOUR_S = 1.5


class Finding(NamedTuple):
    healthy: bool
    text: str


def examine(board: Board) -> Iterator[Finding]:
    """Check the firmware, or if that is not running, MicroPython and the board's files."""
    yield Finding(True, "The port opens.")
    try:
        board.hello()
    except LinkError as error:
        if board.info:  # the firmware has answered, but it is the wrong version
            yield Finding(False, str(error))
        else:
            repl = Repl(board.link)
            yield Finding(False, "The firmware is not running.")
            yield from _examine_at_repl(repl)
        return
    info = board.info
    yield Finding(True, f"Firmware {info['firmware']} is running on {info['platform']}.")
    if info["firmware"] != VERSION:
        yield Finding(False, f"This tool has firmware {VERSION}. Run `hanoi flash` to match it.")
    yield from _faults(board.send("faults").notes)
    status = board.status()
    yield from _lights(board, status)
    for line in clock_module.summary(status):
        yield Finding(status.rtc not in clock_module.FAULTS, line)
    if problem := servos_need(status):
        yield Finding(False, problem)


def check_wiring(board: Board, listen_s: float, say: Callable[[str], None]) -> None:
    """Light each tower in each colour, and meanwhile report each button that is pressed."""
    button_pins = dict(zip(PEGS, re.findall(r"\d+", board.info["button_pins"]), strict=False))
    led_pins = board.info["led_pins"].split(",")

    def echo_presses(duration_s: float) -> None:
        for event in board.events(duration_s):
            if event.kind == "press" and event.peg in button_pins:
                say(f"Button {event.peg} (GP{button_pins[event.peg]}) pressed")

    board.send("events on")
    say("Each tower should light in turn from the left, brightest at the bottom.")
    try:
        for index, peg in enumerate(PEGS):
            pin = led_pins[index if board.info["layout"] == "strips" else 0]
            for colour in "red", "green", "blue":
                board.send(f"test {peg} {colour}")
                say(f"Tower {peg} (GP{pin}) {colour}")
                echo_presses(_COLOUR_S)
        if button_pins:
            say(f"Press each button in the next {listen_s:.0f} seconds.")
            echo_presses(listen_s)
    finally:
        board.send("test off")
    say("If a colour, a tower or a direction was wrong, `hanoi setup` finds the right settings.")


def _examine_at_repl(repl: Repl) -> Iterator[Finding]:
    runtime = repl.runtime()
    if problem := runtime.problem():
        yield Finding(False, str(problem))
        return
    yield Finding(True, f"MicroPython {'.'.join(map(str, runtime.version))} answers.")
    if repl.boot_problem:
        advice = "Mend it, or run `hanoi flash`, which offers to set it aside."
        yield Finding(False, f"{repl.boot_problem}\n{advice}")
    main_script = repl.read(MAIN_FILE)
    if main_script != firmware.main_script():
        yield Finding(
            False, "This tool's firmware is not installed, or is incomplete. Run `hanoi flash`."
        )
    yield from _faults(recorded_faults(repl))
    if main_script is not None and not repl.boot_problem:
        repl.restart()
        yield Finding(True, "Restarted its main.py. If the firmware stays off, run `hanoi flash`.")


def _lights(board: Board, status: Status) -> Iterator[Finding]:
    if advice := how_to_wake(status):
        yield Finding(True, advice)
    limit = f"The current limit, leds.max_ma = {board.info['max_ma']},"
    if status.dimmed_to == 100:
        yield Finding(True, f"{limit} allows brightness {status.brightness}% in full.")
        return
    if percent := slight_limit_percent(status):
        yield Finding(
            True,
            f"{limit} allows brightness up to {percent}% ({status.level} of 255), "
            f"which is close to the {status.brightness}% that is set.",
        )
        return
    usable = status.level >= USABLE_LEVEL
    yield Finding(
        usable,
        f"{limit} dims brightness {status.brightness}% to {status.dimmed_to}% of that: "
        f"{status.level} of 255{'' if usable else ', too dim to tell the disks apart'}. "
        "For more light, raise it and fit the supply that `hanoi wiring` then lists.",
    )


def _faults(lines: list[str]) -> Iterator[Finding]:
    for line in lines:
        yield Finding(False, f"The board recorded: {line}")
    if lines:
        yield Finding(False, "Once that is put right, `hanoi send faults clear` empties the list.")
