"""Turns events into notes: one for each disk, and a short tune for a refusal or a win."""

from array import array

from micropython import const

from .core.events import MOVED, REFUSED, SOLVED, TOOK_BACK, WON
from .core.fractions import WHOLE
from .core.holds import IN_GAME
from .core.moves import MAX_DISKS, disk_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .core.director import Director
    from .hardware import Buzzer

# The notes of the ten smallest disks, down a pentatonic scale, whose notes sound well in any order.
# A piezo buzzer is faint at lower pitches, so each further disk is only 2.5% lower than the last.
_SCALE_HZ = (2093, 1760, 1568, 1319, 1175, 1047, 880, 784, 659, 587)
_NOTE_MS = const(100)

# A tune is a flat list of pairs: a pitch in hertz, then its length in milliseconds. Pitch 0 is a
# rest.
_SILENCE = ()
_REFUSAL = (370, 100, 0, 50, 262, 250)
_SOLVED = (1047, 100, 1319, 100, 1568, 100, 2093, 300)
_WIN = (784, 100, 1047, 100, 1319, 100, 1568, 200, 0, 50, 1319, 100, 1568, 400)
_PERFECT_WIN = _WIN + (0, 100, 1568, 100, 1760, 100, 2093, 100, 2637, 200, 2093, 100, 3136, 600)


class Sound:
    def __init__(self, buzzer: "Buzzer", director: "Director") -> None:
        config = director.settings["sound"]
        self._buzzer = buzzer
        buzzer.set_volume(config["volume"])
        self._director = director
        self._games_only: bool = config["games_only"]
        self._disks_hz = array("H", _SCALE_HZ)
        while len(self._disks_hz) < MAX_DISKS:
            self._disks_hz.append(self._disks_hz[-1] * 39 // 40)
        self._note = [0, _NOTE_MS]
        self._tune: Sequence[int] = _SILENCE
        self._tune_is_new = False
        self._at = 0
        self._played_ms = 0
        self._pitch_hz = 0

    def on_event(self, kind: int, value: int) -> None:
        if kind == MOVED or kind == TOOK_BACK:
            pitch_hz = self._disks_hz[disk_of(value)]
            # If several moves fall in one frame, only the largest disk's note is played.
            is_first = not (self._tune_is_new and self._tune is self._note)
            if is_first or pitch_hz < self._note[0]:
                self._note[0] = pitch_hz
            self._start(self._note)
        elif kind == REFUSED:
            self._start(_REFUSAL)
        elif kind == SOLVED:
            self._start(_SOLVED)
        elif kind == WON:
            self._start(_PERFECT_WIN if value == WHOLE else _WIN)

    def advance(self, elapsed_ms: int, silenced: bool) -> None:
        """Called once a frame, after the frame's events."""
        if silenced or (self._games_only and not self._director.current.holds() & IN_GAME):
            self._tune = _SILENCE
        tune = self._tune
        if self._at < len(tune) and not self._tune_is_new:
            self._played_ms += elapsed_ms
            while self._at < len(tune) and self._played_ms >= tune[self._at + 1]:
                self._played_ms -= tune[self._at + 1]
                self._at += 2
        self._tune_is_new = False
        pitch_hz = tune[self._at] if self._at < len(tune) else 0
        if pitch_hz != self._pitch_hz:
            self._pitch_hz = pitch_hz
            self._buzzer.set_pitch(pitch_hz)

    def _start(self, tune: "Sequence[int]") -> None:
        self._tune = tune
        self._tune_is_new = True
        self._at = self._played_ms = 0
