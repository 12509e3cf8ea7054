"""The positions accepted so far in a calibration, kept so that an interruption loses none.

They are stored in a separate file beside the config, because a config with only part of a
calibration is not valid.
"""

import json
from pathlib import Path

from hanoi.config.schema import Config
from hanoi.files import write_whole


class UnfinishedCalibration:
    def __init__(self, config_path: Path, config: Config) -> None:
        self.path = config_path.with_name(f"{config_path.name}.calibrating")
        servos = config.servos
        self._limits_us = range(servos.min_us, servos.max_us + 1)
        # Saved positions are reused only with the same servos and the same number of disks.
        self._build = [servos.kind, servos.used_pins, config.puzzle.disks]

    def load(self) -> list[int]:
        try:
            kept = json.loads(self.path.read_bytes())
            widths_us = [int(width_us) for width_us in kept["accepted_us"]]
            fits = kept["build"] == self._build and all(us in self._limits_us for us in widths_us)
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return []
        return widths_us if fits else []

    def save(self, accepted_us: list[int]) -> None:
        kept = {"build": self._build, "accepted_us": accepted_us}
        write_whole(self.path, json.dumps(kept).encode())

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
