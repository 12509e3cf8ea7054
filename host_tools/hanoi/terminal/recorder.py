"""The record button of `hanoi watch`."""

import os
import threading
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from hanoi.board.client import View
from hanoi.errors import HanoiError
from hanoi.terminal.recording import Recording


class Recorder:
    """Each recording gets a new file in the current folder, which a thread writes."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.recording: Recording | None = None
        self._say = say
        self._paths = (Path(f"hanoi-{number}.gif") for number in count(1))
        self._writers: list[threading.Thread] = []
        self._outcomes: list[str] = []

    def start_or_stop(self, view: View) -> None:
        if self.recording:
            self._stop()
        elif os.access(".", os.W_OK):
            self.recording = Recording()
            self.see(view)
        else:
            self._say("To record, start watch in a folder that you can write to.")

    def see(self, view: View) -> None:
        if self.recording:
            self.recording.add(view, time.monotonic())
            if self.recording.is_full:
                self._stop()

    def finish(self) -> list[str]:
        """Save what is being recorded, and say what became of each recording."""
        self._stop()
        for writer in self._writers:
            writer.join()
        return self._outcomes

    def _stop(self) -> None:
        recording, self.recording = self.recording, None
        if recording:
            path = next(path for path in self._paths if not path.exists())
            self._say(f"Writing {path}")
            self._writers.append(threading.Thread(target=self._write, args=(recording, path)))
            self._writers[-1].start()

    def _write(self, recording: Recording, path: Path) -> None:
        try:
            recording.save(path)
            outcome = f"Wrote {path}"
        except HanoiError as error:
            outcome = str(error)
        self._outcomes.append(outcome)
        self._say(outcome)
