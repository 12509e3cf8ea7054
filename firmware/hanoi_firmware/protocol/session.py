"""One line in, one reply out: tags, checksums and finding the command."""

from binascii import crc32

from .arguments import Arguments, RefusalError
from .commands import COMMANDS
from .inbox import LONGEST_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

# A terminal may echo the board's own lines back. Answering them would never end.
_OWN_FIRST_WORDS = ("ok", "error", "*", "#")


class Session:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._last_request = ""
        self._last_reply: list[str] = []

    def handle(self, line: str | None) -> None:
        outbox = self._device.outbox
        if line is None:
            outbox.line(f"error a command is plain text of up to {LONGEST_LINE} characters", False)
            return
        text, marker, checksum = line.partition(" ~")
        words = text.split()
        if not words or words[0] in _OWN_FIRST_WORDS:
            return
        tagged = words[0].startswith("@")
        if (tagged or marker) and checksum != f"{crc32(text.encode()):08x}":
            outbox.line("error damaged", True)
            return
        # A host repeats a request whose reply it missed. `step` must not happen twice.
        if not (tagged and line == self._last_request):
            self._last_request = line
            self._last_reply = self._run(words, words.pop(0) if tagged else "")
        for reply in self._last_reply:
            outbox.line(reply, tagged)

    def _run(self, words: list[str], tag_word: str) -> list[str]:
        try:
            tag = Arguments([tag_word[1:]], None).number("a tag", 0, 65535) if tag_word else None
            name = words.pop(0).lower() if words else ""
            if name not in COMMANDS:
                raise RefusalError("unknown command; type help")
            result = COMMANDS[name].run(self._device, Arguments(words, tag))
        except RefusalError as refusal:
            return [_join("error", tag_word, str(refusal))]
        if isinstance(result, list):
            return [_join("#", tag_word, note) for note in result] + [_join("ok", tag_word)]
        return [_join("ok", tag_word, result or "")]


def _join(*parts: str) -> str:
    return " ".join([part for part in parts if part])
