"""The host's side of docs/protocol.md. Whatever is lost on the way is asked for again."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hanoi.board.framing import Block, Decoder, Line, seal
from hanoi.errors import FirmwareStoppedError, InputError, LinkError, RefusedError
from hanoi.puzzle.moves import Task
from hanoi.transports.link import Link
from hanoi_firmware import LONGEST_STREAM_MOVES, PROTOCOL

DEFAULT_TIMEOUT_S = 10.0
_TRIES = 8
_LONGEST_COMMAND = 140
_ERASE_LINE = b"\x15"
_CREDIT = b"+"


class Reply(NamedTuple):
    fields: dict[str, str]
    notes: list[str]


class View(NamedTuple):
    status: dict[str, str]
    width: int
    height: int
    pixels: bytes  # linear RGB, row by row from the bottom left


class Board:
    def __init__(self, link: Link, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        self.link = link
        self.timeout_s = timeout_s
        self.on_event: Callable[[str], None] | None = None
        self.info: dict[str, str] = {}
        self.repeats = 0
        self._decoder = Decoder()
        self._frames: deque[Line | Block] = deque()
        self._tag = random.randrange(65536)
        self._sent = b""
        self._recent = b""

    def hello(self) -> None:
        """Fill in `info`, and make sure that the board speaks this protocol."""
        self.info = info = self.ask("info").fields
        if info.get("protocol") != str(PROTOCOL):
            raise LinkError(
                f"The board has firmware {info.get('firmware')}, which speaks protocol "
                f"{info.get('protocol')}; this tool speaks {PROTOCOL}. Run `hanoi flash`."
            )

    def status(self) -> dict[str, str]:
        return self.ask("status").fields

    def ask(self, command: str) -> Reply:
        """Run a command once. The board recognises a repeat, and only repeats its reply."""
        self._next_tag()
        for _ in self._tries():
            self._send(command)
            notes = []
            for frame in self._answers():
                if isinstance(frame, Line):
                    kind, _, text = (frame.text + " ").split(" ", 2)
                    if kind == "ok":
                        return Reply(_fields(text), notes)
                    notes.append(text.rstrip())
        raise self._no_answer()

    def view(self) -> View:
        for _ in self._tries():
            self._next_tag()
            self._send("view")
            for frame in self._answers():
                if isinstance(frame, Line):
                    break  # the reply follows the block, so the block is lost
                status, _, pixels = frame.payload.partition(b"\n")
                width, height = int(self.info["width"]), int(self.info["height"])
                return View(_fields(status.decode()), width, height, pixels)
        raise self._no_answer()

    def stream(self, task: Task, start: int, count: int) -> Iterator[Block]:
        """Move blocks, in order and with none missing, then an end block."""
        end = start + count
        tries = self._tries()
        while next(tries, None) is not None:
            self._next_tag()
            asked = min(end - start, LONGEST_STREAM_MOVES)
            self._send(f"stream {start} {asked} {task.position} {task.target}", 2 * _CREDIT)
            blocks = (frame for frame in self._answers() if isinstance(frame, Block))
            for sequence, block in enumerate(blocks):
                if block.sequence != sequence % 256:
                    break
                tries = self._tries(after_fault=True)
                if block.kind == b"M":
                    self.link.write(_CREDIT)
                    start += block.length
                    asked -= block.length
                    yield block
                    if asked < 0:
                        return  # the board overruns; the caller has seen it
                elif asked > 0 or start == end:
                    yield block
                    return
                else:
                    tries = self._tries()
                    break
        raise self._no_answer()

    def listen(self, duration_s: float) -> None:
        """Let time pass, and hand events to `on_event`."""
        deadline_s = self.link.now_s() + duration_s
        while (left_s := deadline_s - self.link.now_s()) > 0:
            self._read(left_s)
            self._frames.clear()

    def _tries(self, after_fault: bool = False) -> Iterator[int]:
        deadline_s = self.link.now_s() + 2 * self.timeout_s
        for attempt in range(_TRIES):
            if attempt > 1 and self.link.now_s() > deadline_s:
                return
            if attempt or after_fault:
                self.repeats += 1
                self._decoder = Decoder()  # a damaged length may have it waiting for nothing
            yield attempt

    def _next_tag(self) -> None:
        self._tag = (self._tag + 1) % 65536

    def _send(self, command: str, then: bytes = b"") -> None:
        plain = command.isascii() and command.isprintable() and not {"+", "~"} & set(command)
        if not plain or len(command) > _LONGEST_COMMAND:
            raise InputError(
                f"A command is one line of up to {_LONGEST_COMMAND} letters, digits and spaces. "
                "`hanoi send help` lists them."
            )
        self._sent = seal(f"@{self._tag} {command}")
        self.link.write(_ERASE_LINE + self._sent + then)

    def _answers(self) -> Iterator[Line | Block]:
        """What bears the current tag. It ends after one try's share of the timeout in silence,
        or after the whole timeout if the board sends only other things."""
        deadline_s = self.link.now_s() + self.timeout_s
        while self._frames or self.link.now_s() < deadline_s:
            if not self._frames:
                if not self._read(self.timeout_s / _TRIES):
                    return
            elif self._is_ours(frame := self._frames.popleft()):
                yield frame
                deadline_s = self.link.now_s() + self.timeout_s

    def _is_ours(self, frame: Line | Block) -> bool:
        if isinstance(frame, Block):
            return frame.tag == self._tag
        kind, tag, text = (frame.text + " ").split(" ", 2)
        if tag == f"@{self._tag}" and kind == "error":
            raise RefusedError(f"The board refused: {text.strip()}.")
        return tag == f"@{self._tag}"

    def _read(self, wait_s: float) -> bool:
        data = self.link.read(wait_s)
        self._recent = self._recent[-200:] + data
        if self._sent and self._sent[:-1] in self._recent:
            self.link.write(_ERASE_LINE)
            raise FirmwareStoppedError(
                "The board is at MicroPython's prompt, so the firmware is not running. Unplug it "
                "and plug it in again, or run `hanoi doctor`."
            )
        for frame in self._decoder.feed(data):
            if isinstance(frame, Block) or not frame.text.startswith("* "):
                self._frames.append(frame)
            elif self.on_event:
                self.on_event(frame.text[2:])
        return bool(data)

    def _no_answer(self) -> LinkError:
        return LinkError(
            "No sound answer from the board. Check the cable, then run `hanoi doctor`."
        )


def _fields(text: str) -> dict[str, str]:
    return dict(word.split("=", 1) for word in text.split() if "=" in word)
