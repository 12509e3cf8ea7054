"""The file that holds all that a board has stored. docs/saved-format.md describes it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Self

from hanoi import shim  # noqa: F401
from hanoi.config import stored
from hanoi.errors import InputError

# isort: split
from hanoi_firmware.saving.record import Record, pack_body, seal

LARGEST_BYTES = 1_000_000
_TITLE = "Tower of Hanoi backup"
_FORMAT = 1


@dataclass(frozen=True)
class Backup:
    made_unix_s: float
    settings: stored.Settings  # the config, which includes the calibration
    sections: dict[bytes, bytes]  # of the saved record: the clock, the scores and so on

    @property
    def file_name(self) -> str:
        return f"hanoi-backup-{datetime.fromtimestamp(self.made_unix_s):%Y-%m-%d}.json"

    @property
    def local_date(self) -> str:
        return f"{datetime.fromtimestamp(self.made_unix_s):%Y-%m-%d %H:%M}"

    def encode(self) -> bytes:
        content = {
            "title": _TITLE,
            "format": _FORMAT,
            "made": datetime.fromtimestamp(self.made_unix_s, UTC).isoformat("T", "milliseconds"),
            "config": self.settings,
            "record": seal(pack_body(self.sections), 0).hex(),
        }
        return json.dumps(content | {"sha256": _checksum(content)}, indent=1).encode() + b"\n"

    @classmethod
    def decode(cls, data: bytes, name: str) -> Self:
        """Raises InputError unless the file is whole. `name` is what messages call it."""
        try:
            content = json.loads(data[:LARGEST_BYTES])
            is_intact = content.pop("sha256") == _checksum(content) and content["title"] == _TITLE
            if is_intact and content["format"] == _FORMAT:
                settings = stored.decode(json.dumps(content["config"]).encode())
                sections = Record(bytes.fromhex(content["record"])).sections
                if settings:
                    made = datetime.fromisoformat(content["made"])
                    return cls(made.timestamp(), settings, sections)
            elif is_intact:
                raise InputError(f"{name} is from a newer version of this tool. Update the tool.")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        raise InputError(
            f"{name} is not a backup, or it has been damaged or edited. Nothing was changed. "
            "Use another copy."
        )


def _checksum(content: dict[str, Any]) -> str:
    """The checksum of the values alone, so that changed line ends or spacing are not damage."""
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
