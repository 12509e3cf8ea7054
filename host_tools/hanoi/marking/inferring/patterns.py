"""With --pattern the wording is given. What is left to find is where moves end, and the pegs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from hanoi.marking import text
from hanoi.marking.notation import ANY_NAME, Notation, Wording, one_of
from hanoi.marking.pegs import PegNames
from hanoi.marking.text import Sample


def described(
    samples: dict[re.Pattern[str], Sample], patterns: Sequence[Wording], pegs: Sequence[str] | None
) -> Notation | None:
    """The way of cutting the text in which the user's patterns fit most lines."""
    best, most = None, 0
    for line_end, any_punctuation in product(samples, (False, True)):
        wordings = [replace(pattern, any_punctuation=any_punctuation) for pattern in patterns]
        found = _matches(samples[line_end], wordings, one_of(pegs) if pegs else ANY_NAME)
        if len(found) > 3 * most:  # here too, a finer cut must do far better
            best, most = Notation(line_end, text.TOKENS, wordings, _pegs_in(found)), len(found)
    return best


def _matches(sample: Sample, wordings: Sequence[Wording], peg: str) -> list[re.Match[str]]:
    """Whole lines that fit or, if there are none, parts of lines."""

    def found_by(finders: list[re.Pattern[str]]) -> Iterator[re.Match[str]]:
        return filter(None, (finder.search(line) for _, line in sample for finder in finders))

    whole = [re.compile(rf"^{w.line(peg).pattern}$", re.IGNORECASE) for w in wordings]
    within = [re.compile(rf"\b{w.move(peg).pattern}\b", re.IGNORECASE) for w in wordings]
    found = list(found_by(whole)) or list(found_by(within))
    has_header = len(found) > 1 and found[0]["target"].lower() in {"from", "to"}
    return found[has_header:]


def _pegs_in(moves: list[re.Match[str]]) -> PegNames:
    names = [name for move in reversed(moves) for name in move.group("source", "target") if name]
    spelling = {name.lower(): name for name in names}
    commonest = [name for name, _ in Counter(map(str.lower, names)).most_common(3)]
    first_targets = {move["target"].lower() for move in moves[:2]}
    start = moves[0]["source"].lower() or "".join(set(commonest) - first_targets)
    return PegNames.of([spelling[name] for name in commonest], start)
