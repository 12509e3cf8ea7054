"""The keys that move a servo during calibration."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

import click
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.keys import Keys

_STEPS_US: dict[str, int] = {
    **dict.fromkeys([Keys.Up, "]"], 25),
    **dict.fromkeys([Keys.Down, "["], -25),
    **dict.fromkeys([Keys.Right, "+", "="], 3),
    **dict.fromkeys([Keys.Left, "-"], -3),
}
_ACCEPT = (Keys.ControlM, Keys.ControlJ)
_QUIT = ("q", "Q", Keys.ControlC, Keys.ControlD)
# A held key repeats faster than a servo moves. Further repeats are dropped, so that the servo stops
# as soon as the key is let go.
_MOST_REPEATS_WAITING = 2
_POLL_S = 0.01


class Keyboard:
    def __init__(self, terminal: Input) -> None:
        self._terminal = terminal
        self._waiting: deque[str] = deque()

    def adjust(self) -> int | None:
        """Wait for a key. Returns the change of pulse width in microseconds, or None for Enter."""
        self.poll()
        while not self._waiting:
            time.sleep(_POLL_S)
            self.poll()
        return _STEPS_US.get(self._waiting.popleft())

    def poll(self) -> None:
        """Queue the keys that have been typed. A quit key is not queued, but acts at once."""
        keys = [press.key for press in self._terminal.read_keys()]
        if self._terminal.closed or any(key in _QUIT for key in keys):
            raise click.Abort
        useful = [*self._waiting, *(key for key in keys if key in _STEPS_US or key in _ACCEPT)]
        runs = (list(run)[:_MOST_REPEATS_WAITING] for _, run in groupby(useful))
        self._waiting = deque(key for run in runs for key in run)


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    terminal = create_input(sys.stdin)
    with terminal.raw_mode():
        yield Keyboard(terminal)
