"""Requests and their answers. Whatever is lost on the way is asked for again."""

import json
import random
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from hanoi.errors import FirmwareStoppedError, InputError, LinkError, RefusedError, Run
from hanoi.protocol.framing import Block, Decoder, Line, seal
from hanoi.protocol.link import Link
from hanoi.puzzle.moves import Task
from hanoi_firmware import LONGEST_STREAM_MOVES

DEFAULT_TIMEOUT_S = 10.0
_TRIES = 8
_LATER_BLOCK_S = 0.8  # a block that follows its reply comes within half a second
_MOST_UNREAD_EVENTS = 10_000
_LONGEST_COMMAND = 140
_ERASE_LINE = b"\x15"
_CREDIT = b"+"  # in a stream, the board sends one block for each of these
_BLOCKS_AHEAD = 6  # credits sent at the start, so that the board never has to wait for one
_BLOCKS_PER_GRANT = 2  # credits go in pairs, since receiving a packet takes the board's time too

Settings = dict[str, dict[str, Any]]


class Reply(dict[str, str]):
    """A reply's `key=value` words. `notes` are the lines for people that came before it."""

    def __init__(self, words: str, notes: Iterable[str] = ()) -> None:
        super().__init__(word.split("=", 1) for word in words.split() if "=" in word)
        self.notes = list(notes)


class Exchange:
    """Each request has a tag, a number that the board puts on its answer. `event_lines` gathers the
    events that arrive meanwhile."""

    def __init__(self, link: Link, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        self.link = link
        self.timeout_s = timeout_s
        self.event_lines: deque[str] = deque(maxlen=_MOST_UNREAD_EVENTS)
        self.events_heard = 0
        self.requests = 0  # how many have been sent, repeats included
        self.repeats = 0
        self._decoder = Decoder()
        self._frames: deque[Line | Block] = deque()
        self._tag = random.randrange(65536)
        self._sent = b""
        self._recent = b""

    def ask(self, command: str) -> Reply:
        """Run a command exactly once. If its reply is lost, the request is sent again with the same
        tag, and the board then repeats the reply without running the command."""
        self._next_tag()
        for _ in self._tries():
            self._send(command)
            notes = []
            for frame in self._answers():
                if isinstance(frame, Line):
                    kind, _, text = (frame.text + " ").split(" ", 2)
                    if kind == "ok":
                        return Reply(text, notes)
                    notes.append(text.rstrip())
        raise self._no_answer()

    def fetch(self, command: str, block_comes_later: bool = False) -> Block:
        """Run a command that answers with one block, and that is safe to run twice.

        Most such commands send the block and then their reply. For the few that reply first, give
        `block_comes_later`.
        """
        for _ in self._tries():
            self._next_tag()
            self._send(command)
            for frame in self._answers(_LATER_BLOCK_S * block_comes_later):
                if isinstance(frame, Block):
                    return frame
                if not block_comes_later:
                    break  # the reply has come without the block, so the block is lost
        raise self._no_answer()

    def config(self) -> Settings:
        """The config that the board is running, with every key filled in."""
        block = self.fetch("config")
        text = block.payload
        while block.payload and len(text) < block.number:  # it is longer than one block
            block = self.fetch(f"config {len(text)}")
            text += block.payload
        return json.loads(text)

    def stream(self, task: Task, start: int, count: int) -> Iterator[Block]:
        """The blocks of `count` moves after the first `start`, in order, and then the end block.
        If one is lost or damaged, the rest is asked for again."""
        end = start + count
        tries = self._tries()
        while next(tries, None) is not None:
            self._next_tag()
            asked = min(end - start, LONGEST_STREAM_MOVES)
            command = f"stream {start} {asked} {task.rules} {task.position} {task.target}"
            self._send(command, _BLOCKS_AHEAD * _CREDIT)
            blocks = (frame for frame in self._answers() if isinstance(frame, Block))
            for sequence, block in enumerate(blocks):
                if block.sequence != sequence % 256 or not block.length:
                    break
                tries = self._tries(after_fault=True)
                if block.kind == b"M":
                    if (sequence + 1) % _BLOCKS_PER_GRANT == 0:
                        self.link.write(_BLOCKS_PER_GRANT * _CREDIT)
                    start += block.length
                    asked -= block.length
                    yield block
                    if asked < 0:
                        return  # the board has sent too many moves, which the caller will report
                elif asked > 0 or start == end:
                    yield block
                    return
                else:
                    tries = self._tries()
                    break
        raise self._no_answer()

    def listen(self, duration_s: float, until_event: bool = False) -> None:
        """Let time pass, and gather `event_lines`."""
        deadline_s = self.link.now_s() + duration_s
        while (left_s := deadline_s - self.link.now_s()) > 0:
            if until_event and self.event_lines:
                return
            self._read(left_s)
            self._frames.clear()

    def _tries(self, after_fault: bool = False) -> Iterator[int]:
        deadline_s = self.link.now_s() + 2 * self.timeout_s
        for attempt in range(_TRIES):
            if attempt > 1 and self.link.now_s() > deadline_s:
                return
            if attempt or after_fault:
                self.repeats += 1
                self._decoder = (
                    Decoder()
                )  # the old one may be waiting for a block whose length was damaged
            yield attempt

    def _next_tag(self) -> None:
        self._tag = (self._tag + 1) % 65536

    def _send(self, command: str, then: bytes = b"") -> None:
        plain = command.isascii() and command.isprintable() and not {"+", "~"} & set(command)
        if not plain or len(command) > _LONGEST_COMMAND:
            raise InputError(
                f"A command is one line of up to {_LONGEST_COMMAND} letters, digits and spaces.",
                Run("send help", "To list them, {}."),
            )
        self.requests += 1
        self._sent = seal(f"@{self._tag} {command}")
        self.link.write(_ERASE_LINE + self._sent + then)

    def _answers(self, least_silence_s: float = 0) -> Iterator[Line | Block]:
        """The lines and blocks that answer the latest request, which they name by its tag.

        The iteration ends when the board has been silent for the timeout divided by the number of
        tries, or has sent only unrelated data for the whole timeout.
        """
        deadline_s = self.link.now_s() + self.timeout_s
        while self._frames or self.link.now_s() < deadline_s:
            if not self._frames:
                if not self._read(max(self.timeout_s / _TRIES, least_silence_s)):
                    return
            elif self._is_ours(frame := self._frames.popleft()):
                yield frame
                deadline_s = self.link.now_s() + self.timeout_s

    def _is_ours(self, frame: Line | Block) -> bool:
        if isinstance(frame, Block):
            return frame.tag == self._tag
        kind, tag, text = (frame.text + " ").split(" ", 2)
        if tag == f"@{self._tag}" and kind == "error":
            raise RefusedError(text.strip())
        return tag == f"@{self._tag}"

    def _read(self, wait_s: float) -> bool:
        data = self.link.read(wait_s)
        self._recent = self._recent[-200:] + data
        if self._sent and self._sent[:-1] in self._recent:
            self.link.write(_ERASE_LINE)
            raise FirmwareStoppedError(
                "The board is at MicroPython's prompt, so the firmware is not running.",
                Run("doctor", "Unplug it and plug it in again, or {}."),
            )
        for frame in self._decoder.feed(data):
            if isinstance(frame, Block) or not frame.text.startswith("* "):
                self._frames.append(frame)
            else:
                self.event_lines.append(frame.text[2:])
                self.events_heard += 1
        return bool(data)

    def _no_answer(self) -> LinkError:
        return LinkError(
            "The board gave no answer that could be read.",
            Run("doctor", "Check the cable, then {}."),
        )
