"""The replies to `health` and `restored`, with types. docs/protocol.md describes each field."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from hanoi.protocol.exchange import Exchange
from hanoi.protocol.status import Status

PACED_MODES = ("show", "clock")


class Progress(NamedTuple):
    """How far the show or the clock has got."""

    move: int
    waited_ms: int  # since that move
    move_ms: int
    left: int
    position: str

    @property
    def total_ms(self) -> int:
        return self.move * self.move_ms + self.waited_ms


def read_progress(fields: Mapping[str, str]) -> dict[str, Progress]:
    """The progress of each of PACED_MODES. "clock" is missing if no clock has been started."""
    found = {}
    for name in PACED_MODES:
        *numbers, position = fields.get(name, "0,0,0,0,").split(",")
        move, waited_ms, move_ms, left = map(int, numbers)
        found[name] = Progress(move, waited_ms, move_ms, left, position)
    return found


@dataclass(frozen=True)
class Health:
    asked_s: float  # by the host's clock; the board answered between this and `answered_s`
    answered_s: float
    status: Status
    progress: dict[str, Progress]
    counting: list[str]  # those of PACED_MODES that should now be keeping their pace
    owed_ms: int  # how far the 64-disk clock lags behind its DS3231 clock module
    uptime_ms: int  # by the chip's own timer
    watchdog_ms: int | None  # its timeout; 0 if it is off, and None if the board has none
    inputs: int  # a bit for each button that is down
    # These count from the first `health`.
    frames: int
    counted_ms: int  # the time that the firmware believes has passed
    timed_ms: int  # the same, by the chip's own timer
    interruptions: int  # presses, and jumps to another position

    @classmethod
    def ask(cls, exchange: Exchange) -> Self:
        asked_s = exchange.link.now_s()
        fields = exchange.ask("health")
        numbers = "owed_ms uptime_ms inputs frames counted_ms timed_ms interruptions"
        return cls(
            asked_s,
            exchange.link.now_s(),
            Status.read(fields),
            read_progress(fields),
            [name for name in PACED_MODES if name in fields["counting"]],
            watchdog_ms=None if fields["watchdog_ms"] == "none" else int(fields["watchdog_ms"]),
            **{name: int(fields[name]) for name in numbers.split()},
        )
