"""Answers each line from the host: checks its tag and checksum, runs its command, and replies.

Loading code from flash takes a frame's time or more, and so does a long reply. So a line is
answered in several turns, and the loop can draw a frame between any two of them.
"""

from binascii import crc32

from micropython import const

from ..core import RefusalError
from ..protocol.inbox import LONGEST_LINE
from . import load_topic
from .arguments import Request, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ..parts import Parts
    from ..protocol.channel import Channel

    Reply = tuple[str, str, list[str]]  # "ok" or "error", what follows it, and the `#` lines

# A terminal may echo the board's own output back to it. Lines that start with these words are
# ignored, or the board would answer its own replies for ever.
_OWN_FIRST_WORDS = ("ok", "error", "*", "#")
_NO_MEMORY: "Reply" = ("error", "there is not enough free memory for that just now", [])
_NOTES_PER_TURN = const(4)
_read_tag = number("a tag", 0, 65535)


class Session:
    def __init__(self, parts: "Parts", channel: "Channel") -> None:
        self.is_changing_state = False  # a command that alters what is saved is halfway through
        self._parts = parts
        self._channel = channel
        self._turns: Iterator[None] | None = None
        self._last_request, self._last_reply = "", _NO_MEMORY

    def take_turn(self) -> None:
        """Do the next short piece of work on the waiting command. Call this repeatedly, for as long
        as the inbox has a complete line."""
        inbox = self._channel.inbox
        self._turns = self._turns or self._answer(inbox.line())
        for _ in self._turns:
            return
        self._turns = None
        inbox.clear()

    def forget_long_reply(self) -> None:
        """Free the remembered reply if it has `#` lines, which can be long. Only commands that
        change nothing give such replies, so it is safe to run one again if the host repeats it."""
        if self._last_reply[2]:
            self._last_request, self._last_reply = "", _NO_MEMORY

    def _answer(self, line: str | None) -> "Iterator[None]":
        text, marker, checksum = (line or "").partition(" ~")
        words = text.split()
        if line is not None and (not words or words[0] in _OWN_FIRST_WORDS):
            return
        # A "sealed" request starts with an @tag and ends with a checksum. The lines of its reply
        # then carry the tag and a checksum too.
        has_checksum = bool(words) and words[0].startswith("@")
        tag_word = ""
        if line is None:
            reply = "error", f"a command is plain text of up to {LONGEST_LINE} characters", []
        elif (has_checksum or marker) and checksum != _checksum(text):
            reply, has_checksum = ("error", "damaged", []), True
        else:
            tag_word = words.pop(0) if has_checksum else ""
            # A host repeats a request if it missed the reply. It then gets the remembered reply, so
            # that a command such as `step` is not carried out twice.
            if not (has_checksum and line == self._last_request):
                self._last_request, self._last_reply = line, _NO_MEMORY
                self._last_reply = yield from self._run(words, tag_word)
                self.is_changing_state = False
            reply = self._last_reply
        outbox, (outcome, rest, notes) = self._channel.outbox, reply
        if outbox.takes_replies():
            for index, note in enumerate(notes):
                outbox.put_reply(_line(has_checksum, "#", tag_word, note))
                if (index + 1) % _NOTES_PER_TURN == 0:
                    yield
            outbox.put_reply(_line(has_checksum, outcome, tag_word, rest))

    def _run(self, words: list[str], tag_word: str) -> "Generator[None, None, Reply]":
        """Run a command and return its reply. If memory runs out, free some and try again, unless
        the command may already have changed something. The first failure ends the background jobs
        that have been unused for a second, and later failures end recently used jobs too."""
        for unused_ms in 1000, 0, 0:
            topic = result = None
            try:
                request = Request(words)
                request.channel = self._channel
                request.rulebook = self._parts.director.rulebook
                if tag_word:
                    request.tag = _read_tag(Request([tag_word[1:]]))
                topic = load_topic(words[0].lower() if words else "")
                yield
                self.is_changing_state = not topic.repeatable
                result = topic.carry_out(self._parts, request)
                if not (result is None or isinstance(result, (str, list))):
                    result = yield from result
                return ("ok", "", result) if isinstance(result, list) else ("ok", result or "", [])
            except RefusalError as refusal:
                return "error", str(refusal), []
            except MemoryError:
                may_have_acted = topic and not topic.repeatable
                topic = result = request = None
                self._channel.free_memory(unused_ms)
                if may_have_acted:
                    break
        return _NO_MEMORY


def _line(has_checksum: bool, *parts: str) -> bytes:
    line = " ".join([part for part in parts if part])
    return (f"{line} ~{_checksum(line)}\r\n" if has_checksum else line + "\r\n").encode()


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
