"""What export_stl.py and render_cad.py share: running OpenSCAD, and telling what is out of date."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path

HARDWARE = Path(__file__).parent.parent / "hardware"
CAD = HARDWARE / "cad"


@dataclass
class Drawing:
    """A file in hardware/cad, and the variables that choose what it draws."""

    source: str
    settings: dict[str, object] = field(default_factory=dict)

    def command(self, output: Path, *options: str) -> list[str]:
        return ["openscad", "-o", str(output), *options, *self._defines(), str(CAD / self.source)]

    def stamp(self, *options: str) -> str:
        """OpenSCAD's output differs from run to run, so each file carries this hash of its input."""
        return hashlib.sha256(
            " ".join([*_words(self.source), *self._defines(), *options]).encode()
        ).hexdigest()

    def _defines(self) -> list[str]:
        return [f"-D{name}={value!r}".replace("'", '"') for name, value in self.settings.items()]


def _words(source: str) -> list[str]:
    """A file and all that it includes, without comments or layout."""
    text = re.sub(r"//.*", "", (CAD / source).read_text(encoding="utf-8"))
    included = re.findall(r"(?:include|use) <(.*)>", text)
    return text.split() + [word for name in included for word in _words(name)]
