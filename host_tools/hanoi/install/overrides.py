"""Telling the user where a board's saved settings override the config that was just flashed.

A value that was set by a serial command, such as `pace`, stays in force until that key is changed
in the config. A clock that has started keeps its size and pace whatever the config says.
"""

from collections.abc import Collection, Iterator

from hanoi.config.schema import Config
from hanoi.errors import Problem, Run
from hanoi.protocol.status import Status


def remarks(status: Status, config: Config, asked_for: Collection[str]) -> Iterator[Problem]:
    """A remark for each overridden key, among those in `asked_for`, such as "puzzle.disks"."""
    puzzle, leds = config.puzzle, config.leds
    # Each key's value on the board and in the config, and the command that sets it.
    values = {
        "puzzle.mode": (status.home, puzzle.mode, "mode"),
        "leds.brightness": (status.brightness, leds.brightness, "brightness"),
    }
    if isinstance(leds.palette, str):
        values["leds.palette"] = status.palette, leds.palette, "palette"
    if status.mode == "show":
        values["puzzle.move_ms"] = status.move_ms, puzzle.move_ms, "pace"
        values["puzzle.disks"] = status.disks, puzzle.disks, "new"
    elif status.mode == "clock":
        yield from _clock_remarks(status, config, asked_for)
        del values["puzzle.mode"]
    for key, (running, wanted, command) in values.items():
        if key in asked_for and running != wanted:
            yield Problem(
                f"The board keeps {key} = {running}, which was set while it ran.",
                Run(f"send {command} {wanted}", "For the config's value, {}."),
            )


def _clock_remarks(status: Status, config: Config, asked_for: Collection[str]) -> Iterator[Problem]:
    puzzle = config.puzzle
    if puzzle.mode != "clock":
        if any(f"puzzle.{key}" in asked_for for key in ("mode", "disks", "move_ms")):
            yield Problem(
                "The board is still a clock, as it was told to be while it ran.",
                Run(f"send mode {puzzle.mode}", "For the config's puzzle, {}."),
            )
    elif any(
        f"puzzle.{key}" in asked_for and getattr(status, key) != getattr(puzzle, key)
        for key in ("disks", "move_ms")
    ):
        yield Problem(
            f"A config does not change a clock that has started, so it keeps {status.disks} disks "
            f"and {status.move_ms:,} ms a move.",
            Run(
                f"clock --since DATE --move-ms {puzzle.move_ms}",
                "To replace its count and use the config's values, {}.",
            ),
        )
