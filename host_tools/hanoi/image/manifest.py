"""Where the firmware is stored on a board, and its manifest: the list of the files that belong to
it, so that an update or a removal leaves the user's other files alone."""

import json
from hashlib import sha256
from typing import NamedTuple

PACKAGE_FOLDER = "lib/hanoi_firmware"
MAIN_FILE = "main.py"
LIBRARY_FILE = "lib/hanoi.mpy"  # what `import hanoi` finds on the board
MANIFEST_FILE = f"{PACKAGE_FOLDER}/manifest.json"


class Manifest(NamedTuple):
    build: str  # what the running firmware's `info` reports
    main_sha256: str
    modules: list[str]  # such as "core/solver"

    @classmethod
    def of(cls, build: str, main_script: bytes, modules: list[str]) -> "Manifest":
        return cls(build, sha256(main_script).hexdigest(), modules)

    @classmethod
    def decode(cls, data: bytes | None) -> "Manifest | None":
        """Read a manifest file. Returns None if the file is missing or damaged."""
        try:
            fields = json.loads(data or b"")
            return cls(*(fields[name] for name in cls._fields))
        except (ValueError, KeyError, TypeError):
            return None

    def encode(self) -> bytes:
        return json.dumps(self._asdict(), separators=(",", ":")).encode()

    def paths(self) -> set[str]:
        library = [LIBRARY_FILE] if "library" in self.modules else []
        return {MANIFEST_FILE, *library, *map(path_of, self.modules)}


def path_of(module: str) -> str:
    return f"{PACKAGE_FOLDER}/{module}.mpy"


# Release 0.1.0 left no manifest on the board. This is what it would have said.
_FIRST_MODULES = {
    "": "__init__ bench defaults device runtime",
    "core/": "__init__ director game gestures numbers scene show solver table",
    "drivers/": "__init__ board buttons files port pulses strips ticker watchdog waveform",
    "lights/": "__init__ canvas colours display effects layouts packer towers",
    "motion/": "__init__ arm axis pointer servos",
    "protocol/": "__init__ arguments blocks checksum commands inbox outbox session status",
    "saving/": "__init__ faults keeper record slots",
}
FIRST_RELEASE = Manifest(
    build="0.1.0",
    main_sha256="a07f5506394377b6645d3105db69ff9f7c4274e22963f4436421b4707b7e0383",
    modules=[folder + name for folder, names in _FIRST_MODULES.items() for name in names.split()],
)
