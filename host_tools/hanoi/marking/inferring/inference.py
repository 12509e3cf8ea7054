"""Rules 1 and 2: works out a list's notation from its beginning.

Lines of one shape make a table (columns.py). Any two of its columns may be the pegs, or a disk and
its destination (candidates.py). Of the guesses that are plausible (plausibility.py), the one that
plays most like Hanoi wins (guess.py, likeness.py).
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from hanoi.marking import pictures, text
from hanoi.marking import vocabulary as known
from hanoi.marking.inferring.candidates import guesses
from hanoi.marking.inferring.guess import Guess
from hanoi.marking.inferring.patterns import described
from hanoi.marking.notation import MOST_TOKENS, Notation, Wording
from hanoi.marking.pegs import PegNames
from hanoi.marking.text import Line, Sample, UnclearError

_SAMPLE_LINES = 600
_SAMPLE_CHARACTERS = 1 << 15


class _Cut(NamedTuple):
    """One way of cutting the text, with the best guess that it allows."""

    line_end: re.Pattern[str]
    tokens: re.Pattern[str]
    guess: Guess


def infer(head: str, patterns: Sequence[Wording], pegs: Sequence[str] | None) -> Notation:
    """`patterns` and `pegs` are what the user has said, if anything."""
    if "\0" in head:
        raise UnclearError("This is not plain text. Save the program's output as a .txt file.")
    head = head[:_SAMPLE_CHARACTERS]
    plain = pictures.erase(head + "\n")
    samples = _samples(plain, is_cut_short=len(head) > _SAMPLE_CHARACTERS // 4)
    notation = described(samples, patterns, pegs) if patterns else _guessed(samples)
    if notation is None:
        raise _no_moves(head, bool(patterns))
    names = PegNames(tuple(pegs), "place") if pegs else notation.pegs
    return replace(notation, pegs=names, has_pictures=plain != head + "\n")


def _samples(head: str, is_cut_short: bool) -> dict[re.Pattern[str], Sample]:
    """The first lines, for each way of ending a line that makes a difference."""
    samples: dict[re.Pattern[str], Sample] = {}
    for line_end in text.LINE_ENDS:
        try:
            sample = list(islice(text.lines([head], line_end), _SAMPLE_LINES))
        except UnclearError:
            continue
        sample = sample[:-1] if is_cut_short and len(sample) > 1 else sample
        if sample not in samples.values():
            samples[line_end] = sample
    return samples


def _guessed(samples: dict[re.Pattern[str], Sample]) -> Notation | None:
    """Tries the ways of cutting the text into lines and tokens, the most ordinary first."""
    best: _Cut | None = None
    for tokens, line_end in product((text.TOKENS, text.FINE_TOKENS), samples):
        if best and (best.guess.is_convincing or (best.guess.rows >= 3 and tokens != best.tokens)):
            break
        cut = _cut(samples[line_end], line_end, tokens)
        # A finer cut must do far better, and not just break the same moves into scraps.
        if cut and (not best or cut.guess.score > 1.5 * max(best.guess.score, 2)):
            best = cut
    if not best:
        return None
    guess = best.guess
    pegs = PegNames.of(guess.spellings(), first_source=guess.moves[0][0])
    wordings = [guess.wording()]
    return Notation(best.line_end, best.tokens, wordings, pegs, guess.doubt_if_right())


def _cut(sample: Sample, line_end: re.Pattern[str], tokens: re.Pattern[str]) -> _Cut | None:
    lines = [Line.of(number, line, tokens) for number, line in sample]
    lines = [line for line in lines if 2 <= len(line.tokens) <= MOST_TOKENS]
    lines = [line for line in lines if not known.CRASH.search(line.text)]
    best = max(guesses(lines), key=lambda guess: guess.rank, default=None)
    if not best:
        return None
    # Cutting inside lines turns any sentence into scraps, and some of them look like moves.
    is_scrap = best.rows < 3 and line_end is not text.LINE_ENDS[0]
    is_scrap |= line_end is text.SPACES and not best.direction and " " in best.table.rows[0].text
    return None if is_scrap else _Cut(line_end, tokens, best)


def _no_moves(head: str, has_pattern: bool) -> UnclearError:
    if not head.strip():
        what = "starts with thousands of blank lines" if len(head) > 4000 else "is empty"
        return UnclearError(f"The list {what}. Check that the program printed its moves.")
    lines = list(islice(text.lines([head], text.LINE_ENDS[0]), _SAMPLE_LINES))
    if crashes := [line for line in lines if known.CRASH.search(line[1])]:
        return UnclearError("the program failed, and no moves were found. Fix it.", *crashes[-1])
    if known.PROGRAM.search(head):
        return UnclearError("This looks like a program. Run it, and check what it prints.")
    if has_pattern:
        return UnclearError("No line fits the pattern and the pegs. Check --pattern and --pegs.")
    advice = "If there are some, describe one with --pattern, like 'disk {disk}: {from} to {to}'."
    return UnclearError(f"found no moves here or below. {advice}", *(lines or [(1, "")])[0])
