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
    TooLongError,
    UnreadableError,
    records,
)
from hanoi.puzzle.moves import PEGS

_CHUNK_CHARACTERS = 1 << 16
_SAMPLE_RECORDS = 600
_MOST_SKIPPED = 200
_DECIMAL = re.compile(r"\d+\.\d+")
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
        seen = {name for name, _ in folded.most_common(3)}
        names = peg_names or known.in_peg_order(seen)
        self.order_is_known = names is not None
        names = names or [*sorted(seen), "spare", "other"][:3]
        self._peg_of = {name.lower(): peg for name, peg in zip(names, PEGS, strict=True)}
        spelling = {name.lower(): name for name in written}
        capitals = any(name.isupper() for name in written)
        self.peg_names = peg_names or [
            spelling.get(name, name.upper() if capitals else name) for name in names
        ]
        self.has_disks = "{disk}" in self.notation.parts
        self.labels = Counter(int(match["disk"]) for match in found if self.has_disks)
        self.skipped: list[Record] = []

    def peg_named(self, name: str) -> str:
        """The list's own name for a peg, or else A, B or C."""
        if name.lower() in self._peg_of:
            return self._peg_of[name.lower()]
        if self.order_is_known and name.upper() in set(PEGS):
            return name.upper()
        raise InputError(
            f"This list's pegs are {', '.join(self.peg_names)}. Use one of those in place of "
            f"{name}, or give their order with --pegs."
        )

    def cross_check(self, moves: int, disks: int | None, target: str | None) -> None:
        """Raise if the text round the moves contradicts what they were taken to be."""
        for record in self.skipped:
            size = known.STATED_DISKS.search(record.text)
            end = known.STATED_TARGET.search(record.text)
            if disks and size and (size[1] or size[2]) != str(disks):
                raise UnreadableError(record, f"the moves are for {disks}. Settle it with --disks.")
            if target and end and self._peg_of.get(end[1].lower(), target) != target:
                raise UnreadableError(record, "the moves end elsewhere. Settle it with --to.")
            counts = {str(moves), str(moves.bit_length()), str(disks)}
            if record.text.isdigit() and record.text not in counts:
                raise UnreadableError(
                    record, "this counts neither the moves nor the disks. Fix it."
                )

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
        prompt, _, rest = text.replace("?", ":", 1).partition(":")
        asks = {"enter", "number", "many"} & set(TOKEN.findall(prompt.lower()))
        return self.notation.pattern.fullmatch(rest) if asks else None

    def _skip(self, record: Record, started: bool) -> bool:
        """Pass over a record, or raise if it might be a move. True if it cannot be amid moves."""
        words = TOKEN.findall(_DECIMAL.sub(" decimal ", record.text.lower()))
        if not words or known.TOWERS.fullmatch(record.text):
            return False
        is_count = record.text.isdigit() and not (started and record.text in self._peg_of)
        if not is_count and (cause := self._might_be_a_move(record.text, words, started)):
            raise UnreadableError(record, cause)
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
        is_heading = bool(known.HEADING.search(text))
        moves_a_disk = pegs >= 2 or (pegs and not known.MOVING_WORDS.isdisjoint(words))
        if not started and not pegs and all(word in known.LABEL_WORDS for word in words):
            labels = [word for word in words if word in known.FROM_WORDS | known.TO_WORDS]
            parts = self.notation.parts
            if len(labels) == 2 and (labels[0] in known.TO_WORDS) != (
                parts.index("{to}") < parts.index("{from}")
            ):
                return "this heading has the pegs the other way round. Say so with --pattern."
            return None
        if match := self.notation.pattern.fullmatch(text):
            is_prose = not pegs and (
                all(len(match[peg]) > 1 for peg in ("source", "target"))
                or match["target"].isdigit()
            )
            if not (is_heading or (is_prose and self.peg_names[0].isalpha() and not started)):
                return (
                    f"the pegs are {', '.join(self.peg_names)}. Fix it, or name them with --pegs."
                )
        elif (moves_a_disk and (not is_heading or self._ends_in_a_move(text))) or not foreign:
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
    readings, too_long = [], None
    for tokens, separator in product((TOKEN, SINGLE_LETTERS), SEPARATORS):
        if tokens is SINGLE_LETTERS and separator is SEPARATORS[0] and readings:
            break
        try:
            sample = [
                Record(*found) for found in islice(records([head], separator), _SAMPLE_RECORDS)
            ]
            if len(head) == _CHUNK_CHARACTERS:
                sample = sample[:-1]  # it may be cut short
            sample = [record for record in sample if not known.TOWERS.fullmatch(record.text)]
            if notation := given or infer(sample, tokens):
                moves = sum(bool(notation.pattern.fullmatch(record.text)) for record in sample)
                # A finer cut must find far more moves, not just break the same ones into scraps.
                others = sum(bool(TOKEN.search(record.text)) for record in sample) - moves
                if not readings or (moves > 1.5 * readings[-1][0] and moves > others):
                    readings.append((moves, separator, notation, sample))
                if moves >= 3 and readings[-1][2] is notation:
                    break
        except TooLongError as error:
            too_long = too_long or error
        except UnreadableError:
            if not readings:
                raise
    if readings:
        return readings[-1][1:]
    if too_long and "\n" not in head.strip():
        raise too_long
    if first := next(records([head], SEPARATORS[0]), None):
        raise UnreadableError(
            Record(*first),
            "found no moves here or below. Describe one with --pattern, like '{disk} {from} {to}'.",
        )
    raise InputError("The list is empty. Check that the program printed its moves.")
