"""Works out a list's notation from its beginning.

Lines of one shape make a table. Any two of its columns that share three names may be the pegs, and
so may one column beside a disk's. Of all these guesses, the one that plays most like Hanoi wins.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from hanoi.movelist import pictures, text
from hanoi.movelist import vocabulary as known
from hanoi.movelist.inferring.candidates import guesses
from hanoi.movelist.inferring.guess import Guess
from hanoi.movelist.notation import ANY_NAME, MOST_TOKENS, Notation, Wording, one_of
from hanoi.movelist.pegs import PegNames
from hanoi.movelist.text import Line, UnclearError

Sample = list[tuple[int, str]]  # lines, with their numbers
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
    notation = _described(samples, patterns, pegs) if patterns else _guessed(samples)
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
    return Notation(best.line_end, best.tokens, wordings, pegs, guess.doubt())


def _cut(sample: Sample, line_end: re.Pattern[str], tokens: re.Pattern[str]) -> _Cut | None:
    lines = [Line.of(number, line, tokens) for number, line in sample]
    lines = [line for line in lines if 2 <= len(line.tokens) <= MOST_TOKENS]
    lines = [line for line in lines if not known.CRASH.search(line.text)]
    best = max(guesses(lines), key=lambda guess: guess.rank, default=None)
    if not best:
        return None
    is_scrap = best.rows < 3 and line_end is not text.LINE_ENDS[0]
    is_scrap |= line_end is text.SPACES and not best.direction and " " in best.table.rows[0].text
    return None if is_scrap else _Cut(line_end, tokens, best)


def _described(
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
