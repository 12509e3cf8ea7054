"""How a list writes a move: fields such as {from}, among words that are the same in every line."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hanoi.errors import Change, InputError
from hanoi.marking import vocabulary as known
from hanoi.marking.line import TIME, Fields, Line, lines_in
from hanoi.marking.pegs import PegNames
from hanoi.marking.text import UnclearError

MOST_TOKENS = 60
# Each is matched against a line's tokens, joined by spaces.
_FIELDS = {
    "{from}": "(?P<source>PEG)",
    "{to}": "(?P<target>PEG)",
    "{disk}": r"(?P<label>\S+)",
    "{step}": r"\d+",
    "{time}": TIME,
    "{word}": r"\S+",
    "{skip}": r"\S+(?: \S+){0,2}?",  # a word such as x7f is three tokens
}
_MOVE_FIELDS = ("{from}", "{to}", "{disk}")


@dataclass(frozen=True)
class Wording:
    parts: tuple[str, ...]  # one for each token: a field, or a word in lower case
    example: Line  # a line in this wording, for its punctuation
    is_directed: bool = True  # whether words or an arrow say which peg is the source
    # The share of lines whose {disk} must be right before the others count as mistakes. If fewer
    # are right, that column may not be the disk at all.
    disk_share: float = 0.5

    @classmethod
    def from_pattern(cls, pattern: str) -> "Wording":
        fields = re.findall(r"\{\w+\}", pattern.lower())
        lines = lines_in(re.sub(r"\{\w+\}", " qq ", pattern))
        sources, targets, disks = map(fields.count, _MOVE_FIELDS)
        is_whole = targets == 1 and max(sources, disks) == 1 and set(fields) <= set(_FIELDS)
        if not is_whole or len(lines) != 1 or len(lines[0].tokens) > MOST_TOKENS:
            raise InputError(
                "A pattern needs one {to}, with one {from} or one {disk} or both. It may have any "
                "{step} numbers, {time} figures and {skip} words.",
                Change("pattern"),
            )
        parts = (fields.pop(0) if token == "qq" and fields else token for token in lines[0].tokens)
        return cls(tuple(parts), lines[0])

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.parts).difference(_FIELDS)

    def match(self, line: Line) -> Fields | None:
        """The move, if the whole line is in this wording, whatever its pegs are called."""
        found = self._whole.fullmatch(line.joined)
        return Fields(**found.groupdict()) if found else None

    def search(self, line: Line, pegs: PegNames) -> tuple[Fields, bool, bool] | None:
        """A move in this wording inside a longer line, and whether words come before it and after
        it. Side columns, such as a step's number, need not be there."""
        peg = "|".join(map(re.escape, pegs.peg_of))
        core = rf"(?<!\S){self._core.replace('PEG', peg)}"
        found = re.search(core + "$", line.joined) or re.search(core + r"(?!\S)", line.joined)
        if not found:
            return None
        before, after = line.joined[: found.start()].split(), line.joined[found.end() :].split()
        others = line.other_words - self.words
        return Fields(**found.groupdict()), bool(others & {*before}), bool(others & {*after})

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return re.compile(self._regex(0, len(self.parts)).replace("PEG", r"\S+"))

    @cached_property
    def _core(self) -> str:
        fields = [at for at, part in enumerate(self.parts) if part in _MOVE_FIELDS]
        start = fields[0]
        while start and self.parts[start - 1] in self.words - known.STEP:
            start -= 1
        return self._regex(start, fields[-1] + 1)

    def _regex(self, start: int, end: int) -> str:
        regex = " ".join(_FIELDS.get(part) or re.escape(part) for part in self.parts[start:end])
        is_number = "{disk}" in self.parts and self.example.shape[self.parts.index("{disk}")] == "#"
        return regex.replace(r"label>\S", r"label>\d") if is_number else regex

    def __str__(self) -> str:
        gaps = [*self.example.gaps[1:-1], ""]
        text = "".join(part + gap for part, gap in zip(self.parts, gaps, strict=True))
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())


class Notation(NamedTuple):
    """All that is needed to read a list."""

    wordings: list[Wording]  # one, unless the user gave several patterns
    pegs: PegNames

    def proposal(self, likelier: "Notation") -> UnclearError:
        """The refusal for a list that is right only in this notation, and not in a likelier one."""
        wording = self.wordings[0]
        if self.wordings == likelier.wordings:
            cause = f"The moves are right only if {self.pegs} stand for A, B and C, in that order."
            return UnclearError(cause, Change("pegs", ",".join(self.pegs.names), "If so, give {}."))
        is_backward = "{from}" in wording.parts[wording.parts.index("{to}") :]
        cause = "the target is first in each line" if is_backward else "they are read another way"
        remedy = Change("pattern", str(wording), "If that is what is meant, give {}.")
        return UnclearError(f"The moves are right only if {cause}.", remedy)
