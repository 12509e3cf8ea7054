"""Reads the moves of a list, and accounts for every record that is not one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import IO

from hanoi.errors import InputError
from hanoi.movelist import vocabulary as known
from hanoi.movelist.notation import Notation, infer
from hanoi.movelist.tokens import (
    SEPARATORS,
    SINGLE_LETTERS,
    TOKEN,
    Record,
    UnreadableError,
    records,
)
from hanoi.puzzle.moves import MAX_DISKS, PEGS

_CHUNK_CHARACTERS = 1 << 16
_SAMPLE_RECORDS = 600
_MOST_SKIPPED = 200
_STATED_DISKS = re.compile(
    rf"\b(\d{{1,2}})[\s-]*(?:{'|'.join(known.DISK_WORDS)})s?\b", re.IGNORECASE
)
NO_LABEL = -1


class Reader:
    """Reads once, in constant memory. The notation comes from the list's beginning."""

    def __init__(self, file: IO[str], pattern: str | None, peg_names: list[str] | None) -> None:
        head = file.read(_CHUNK_CHARACTERS)
        if "\0" in head:
            raise InputError("This is not UTF-8 text; it may be UTF-16. Save it as UTF-8.")
        self._separator, self.notation, sample = _choose(head, pattern)
        self._chunks = chain([head], iter(lambda: file.read(_CHUNK_CHARACTERS), ""))
        found = [
            match for record in sample if (match := self.notation.pattern.fullmatch(record.text))
        ]
        written = Counter(match[peg] for match in reversed(found) for peg in ("source", "target"))
        folded = Counter(name.lower() for name in written.elements())
        names = peg_names or known.in_peg_order({name for name, _ in folded.most_common(3)})
        self._peg_of = {name.lower(): peg for name, peg in zip(names, PEGS, strict=True)}
        spelling = {name.lower(): name for name in written}
        capitals = any(name.isupper() for name in written)
        self.peg_names = peg_names or [
            spelling.get(name, name.upper() if capitals else name) for name in names
        ]
        self.has_disks = "{disk}" in self.notation.parts
        self.labels = Counter(int(match["disk"]) for match in found if self.has_disks)
        self.skipped: list[Record] = []
        self.stated_disks: int | None = None
        self.stated_counts: list[Record] = []

    def peg_named(self, name: str) -> str:
        """The list's own name for a peg, or else A, B or C."""
        if peg := self._peg_of.get(name.lower(), name.upper() if name.upper() in set(PEGS) else ""):
            return peg
        raise InputError(f"This list's pegs are {', '.join(self.peg_names)}; there is no {name}.")

    def moves(self) -> Iterator[tuple[int, int, str, str]]:
        """Each move's line, its disk's label, its source and its target."""
        fullmatch, peg_of, has_disks = self.notation.pattern.fullmatch, self._peg_of, self.has_disks
        started = False
        interruption: Record | None = None
        for line, text in records(self._chunks, self._separator):
            match = fullmatch(text) or (None if started else self._after_prompt(text))
            source = match and peg_of.get(match["source"].lower())
            target = match and peg_of.get(match["target"].lower())
            if not (match and source and target):
                if self._skip(Record(line, text), started) and started:
                    interruption = interruption or Record(line, text)
                continue
            if interruption:
                raise UnreadableError(interruption, "this comes between moves. Fix or remove it.")
            started = True
            yield line, int(match["disk"]) if has_disks else NO_LABEL, source, target
        if not started:
            raise InputError("No line fits the pattern and the pegs. Check --pattern and --pegs.")

    def _after_prompt(self, text: str) -> re.Match[str] | None:
        """When its input is piped, a program's first move follows its prompt on one line."""
        prompt, _, rest = text.partition(":")
        asks = {"enter", "number", "many"} & set(TOKEN.findall(prompt.lower()))
        return self.notation.pattern.fullmatch(rest) if asks else None

    def _skip(self, record: Record, started: bool) -> bool:
        """Pass over a record, or raise if it might be a move. True if it cannot be amid moves."""
        words = TOKEN.findall(record.text.lower())
        if not words:
            return False
        if len(words) == 1 and words[0].isdigit() and len(words[0]) <= 20:
            self.stated_counts.append(record)
        elif cause := self._might_be_a_move(record.text, words, started):
            raise UnreadableError(record, cause)
        elif not started and (stated := _STATED_DISKS.search(record.text)):
            self.stated_disks = int(stated[1]) if 1 <= int(stated[1]) <= MAX_DISKS else None
        if record.text.startswith(("#", "//")):
            return False
        self.skipped.append(record)
        if len(self.skipped) > _MOST_SKIPPED:
            raise UnreadableError(self.skipped[0], "too many lines are not moves. Remove them.")
        return True

    def _might_be_a_move(self, text: str, words: list[str], started: bool) -> str | None:
        pegs = sum(word in self._peg_of for word in words)
        foreign = [
            w for w in words if w not in (*self._peg_of, *self.notation.parts) and w.isalpha()
        ]
        is_heading = not known.HEADING_WORDS.isdisjoint(words)
        if not started and not pegs and all(word in known.LABEL_WORDS for word in words):
            labels = [word for word in words if word in known.FROM_WORDS | known.TO_WORDS]
            parts = self.notation.parts
            if len(labels) == 2 and (labels[0] in known.TO_WORDS) != (
                parts.index("{to}") < parts.index("{from}")
            ):
                return "this heading has the pegs the other way round. Say so with --pattern."
            return None
        if match := self.notation.pattern.fullmatch(text):
            is_prose = not pegs and all(len(match[peg]) > 1 for peg in ("source", "target"))
            if not (is_heading or (is_prose and self.peg_names[0].isalpha() and not started)):
                return (
                    f"the pegs are {', '.join(self.peg_names)}. Fix it, or name them with --pegs."
                )
        elif (pegs >= 2 and (not is_heading or self._ends_in_a_move(text))) or not foreign:
            return (
                f"this may be a move, but the others read '{self.notation}'. "
                "Write it like them, or remove it."
            )
        return None

    def _ends_in_a_move(self, text: str) -> bool:
        tails = (text[token.start() :] for token in TOKEN.finditer(text))
        return any(
            match and {match["source"].lower(), match["target"].lower()} <= self._peg_of.keys()
            for match in map(self.notation.pattern.fullmatch, tails)
        )


def _choose(head: str, pattern: str | None) -> tuple[re.Pattern[str], Notation, list[Record]]:
    """The way of cutting the text that finds the most moves in its beginning."""
    given = Notation.from_pattern(pattern) if pattern else None
    readings, doubts = [], []
    for tokens, separator in product((TOKEN, SINGLE_LETTERS), SEPARATORS):
        if tokens is SINGLE_LETTERS and separator is SEPARATORS[0] and (readings or doubts):
            break
        try:
            sample = [
                Record(*found) for found in islice(records([head], separator), _SAMPLE_RECORDS)
            ]
            if len(head) == _CHUNK_CHARACTERS:
                sample = sample[:-1]  # it may be cut short
            if notation := given or infer(sample, tokens):
                moves = sum(bool(notation.pattern.fullmatch(record.text)) for record in sample)
                # A finer cut must find far more moves, not just break the same ones into scraps.
                others = sum(bool(TOKEN.search(record.text)) for record in sample) - moves
                if not readings or (moves > 1.5 * readings[-1][0] and moves > others):
                    readings.append((moves, separator, notation, sample))
                if moves > _SAMPLE_RECORDS // 2:
                    break
        except UnreadableError as doubt:
            doubts.append(doubt)
    if readings:
        return readings[-1][1:]
    if doubts:
        raise doubts[0]
    if first := next(records([head], SEPARATORS[0]), None):
        raise UnreadableError(
            Record(*first),
            "found no moves here or below. Describe one with --pattern, like '{disk} {from} {to}'.",
        )
    raise InputError("The list is empty. Check that the program printed its moves.")
