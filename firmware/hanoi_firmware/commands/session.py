"""Answers each line from the host: checks its tag and checksum, runs its command, and replies."""

from binascii import crc32

from micropython import const

from ..core import RefusalError
from ..protocol.inbox import LONGEST_LINE
from . import load_topic
from .arguments import Request, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts
    from ..protocol.channel import Channel

# A terminal may echo the board's own lines back. Answering them would never end.
_OWN_FIRST_WORDS = ("ok", "error", "*", "#")
_NO_MEMORY = "there is not enough free memory for that just now"
_ABANDONED_MS = const(1000)  # when memory is short, a job that is this long unread gives way
_read_tag = number("a tag", 0, 65535)


class Session:
    def __init__(self, parts: "Parts", channel: "Channel") -> None:
        self._parts = parts
        self._channel = channel
        self._last_request = ""
        self._last_reply: list[str] = []

    def handle(self, line: str | None) -> None:
        if line is None:
            self._send([f"error a command is plain text of up to {LONGEST_LINE} characters"], False)
            return
        text, marker, checksum = line.partition(" ~")
        words = text.split()
        if not words or words[0] in _OWN_FIRST_WORDS:
            return
        tagged = words[0].startswith("@")
        if (tagged or marker) and checksum != _checksum(text):
            self._send(["error damaged"], True)
            return
        tag_word = words.pop(0) if tagged else ""
        # A host repeats a request whose reply it missed. `step` must not happen twice.
        if not (tagged and line == self._last_request):
            self._last_request = line
            self._last_reply = [_join("error", tag_word, _NO_MEMORY)]  # in case `_run` raises
            self._last_reply = self._run(words, tag_word)
        self._send(self._last_reply, tagged)

    def forget(self) -> None:
        """Free the last reply, once its host can no longer be waiting for it."""
        self._last_request, self._last_reply = "", []

    def _run(self, words: list[str], tag_word: str, may_retry: bool = True) -> list[str]:
        topic = None
        try:
            request = Request(words)
            request.channel = self._channel
            request.rulebook = self._parts.director.rulebook
            if tag_word:
                request.tag = _read_tag(Request([tag_word[1:]]))
            topic = load_topic(words[0].lower() if words else "")
            result = topic.carry_out(self._parts, request)
        except RefusalError as refusal:
            return [_join("error", tag_word, str(refusal))]
        except MemoryError:
            may_retry = may_retry and (topic is None or topic.repeatable)
            topic = request = None
            self._channel.free_memory(_ABANDONED_MS)
            return self._run(words, tag_word, False) if may_retry else self._last_reply
        if isinstance(result, list):
            return [_join("#", tag_word, note) for note in result] + [_join("ok", tag_word)]
        return [_join("ok", tag_word, result or "")]

    def _send(self, lines: list[str], checksummed: bool) -> None:
        self._channel.outbox.put_reply([_ended(line, checksummed) for line in lines])


def _ended(line: str, checksummed: bool) -> bytes:
    return (f"{line} ~{_checksum(line)}\r\n" if checksummed else line + "\r\n").encode()


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def _join(*parts: str) -> str:
    return " ".join([part for part in parts if part])
