"""Checks the buzzer's notes against the events that should cause them."""

from collections.abc import Mapping
from typing import Any

from hanoi.verify.verdict import WrongBoardError
from hanoi_firmware import TICKS_MASK

_LONGEST_MOVE_NOTE_MS = 150
_LONGEST_NOTE_MS = 700
_LONGEST_TUNE_MS = 3000
_CLOSING_TUNE_NOTES = 4


class SoundJudge:
    """A move has one short note, lower for a larger disk. Other events may start a tune."""

    def __init__(self, sound: Mapping[str, Any], is_rehearsal: bool) -> None:
        """`sound` is the config's section. Only a rehearsal must have a note for every move, since
        the real buzzer may be muted at any moment."""
        self.in_game = False
        self._is_strict = is_rehearsal and sound["pin"] is not None
        self._games_only: bool = sound["games_only"]
        # The disk whose move should be sounding, or None if the last event has a tune instead.
        self._disk: int | None = None
        self._began_ms: int | None = None  # when the sound for that event began
        self._pitch_hz = self._note_began_ms = 0
        self._disks_hz: dict[int, int] = {}
        self._tune_hz: list[int] = []  # the notes since the last event

    def expect(self, disk: int | None) -> None:
        """Expect the note for a move of this disk. With None, expect another event's tune."""
        self._disk, self._began_ms, self._tune_hz = disk, None, []

    def take(self, pitch_hz: int, now_ms: int) -> bool:
        """Called for each frame in which the buzzer sounds. True if a new sound has begun."""
        is_new = self._began_ms is None
        if is_new or pitch_hz != self._pitch_hz:
            self._pitch_hz, self._note_began_ms = pitch_hz, now_ms
            self._tune_hz.append(pitch_hz)
        if self._began_ms is None:
            self._began_ms = now_ms
            self._check_scale(pitch_hz)
        longest_ms = _LONGEST_TUNE_MS if self._disk is None else _LONGEST_MOVE_NOTE_MS
        for since_ms, most_ms in (
            (self._began_ms, longest_ms),
            (self._note_began_ms, _LONGEST_NOTE_MS),
        ):
            if (lasted_ms := now_ms - since_ms & TICKS_MASK) > most_ms:
                expected, got = f"silence within {most_ms:,} ms", f"a tone after {lasted_ms:,} ms"
                raise WrongBoardError("sound", "the buzzer is stuck on", expected, got)
        return is_new

    def check_that_the_move_sounded(self) -> None:
        is_due = self._is_strict and (self.in_game or not self._games_only)
        if is_due and self._disk is not None and self._began_ms is None:
            raise WrongBoardError("sound", "a move made no sound", "a note", "silence")

    def check_the_closing_tune(self) -> None:
        """Call this after the end of a show, if its frames were short enough to hold every note."""
        tune_hz = self._tune_hz
        if len(tune_hz) != _CLOSING_TUNE_NOTES or tune_hz != sorted(tune_hz):
            got = ", ".join(f"{pitch_hz} Hz" for pitch_hz in tune_hz) or "silence"
            expected = f"{_CLOSING_TUNE_NOTES} rising notes"
            raise WrongBoardError("sound", "the tune that ends the show is wrong", expected, got)

    def _check_scale(self, pitch_hz: int) -> None:
        if not self._is_strict or self._disk is None:
            return
        if self._games_only and not self.in_game:
            reason = "the show makes sounds, although the config keeps them for games"
            raise WrongBoardError("sound", reason, "silence", f"{pitch_hz} Hz")
        for disk, its_hz in self._disks_hz.items():
            if (disk < self._disk, disk == self._disk) != (its_hz > pitch_hz, its_hz == pitch_hz):
                got = f"{its_hz} Hz for disk {disk} and {pitch_hz} Hz for disk {self._disk}"
                expected = "a lower note for each larger disk"
                raise WrongBoardError("sound", "a disk has the wrong note", expected, got)
        self._disks_hz[self._disk] = pitch_hz
