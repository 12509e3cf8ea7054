"""Judges a text that holds a move list. It needs no board, and only Python's own library."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from hanoi.errors import Change
from hanoi.marking import choice, remarks, structure
from hanoi.marking import vocabulary as known
from hanoi.marking.doubts import doubts_of_label, doubts_of_right, doubts_of_wrong
from hanoi.marking.feedback import report_of
from hanoi.marking.game import Game, game_of
from hanoi.marking.listing import Listing, sample_of
from hanoi.marking.notation import notations, why_no_moves
from hanoi.marking.reading import natural_reading
from hanoi.marking.report import Given, Report
from hanoi.marking.text import CHUNK_SIZE, UnclearError, decoded, whole_lines
from hanoi.marking.wording import Notation, Wording

MOST_MOVES = 1 << 24
_FIRST_LOOK_MOVES = 1 << 16
_MOST_NOTATIONS = 5
_MOST_PARSED_CHUNKS = 4  # a longer text is a program's output, and is read line by line
_MOST_BLOCKS = 30
_SAMPLE_LINES = 1500


def check(content: str | bytes | IO[bytes], given: Given | None = None, name: str = "") -> Report:
    """Judge one list: its text, its bytes, or a file opened in binary.

    A list that cannot be read with certainty gets the verdict "none". Only options that make no
    sense raise InputError.
    """
    given = given or Given()
    for pattern in given.patterns:
        Wording.from_pattern(pattern)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    chunks = decoded(io.BytesIO(data) if isinstance(data, bytes) else data)
    try:
        head = list(islice(chunks, _MOST_PARSED_CHUNKS + 1))
        if "\0" in "".join(head[:1]):
            raise UnclearError("This is not plain text. Save the program's output as a .txt file.")
        is_short = len(head) <= _MOST_PARSED_CHUNKS
        report = (
            _judge_text("".join(head), given)
            if is_short
            else _judge_stream(chain(head, chunks), given)
        )
    except UnclearError as unclear:
        report = Report.refusal(unclear.problems[0], line=unclear.line)
    return replace(report, name=name)


def check_in_class(content: bytes | IO[bytes], given: Given, name: str = "") -> Report:
    """Judge one of a class's lists. The peg names and patterns in `given` were meant for some
    student, so they are tried only on a list that gets no verdict for lack of them."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    report = check(file, replace(given, pegs=None, patterns=()), name)
    remedy = report.problem and report.problem.remedy
    if isinstance(remedy, Change) and remedy.field in ("pegs", "pattern"):
        # The peg names may be for one student and the patterns for another.
        for settings in replace(given, patterns=()), replace(given, pegs=None), given:
            file.seek(0)
            if (helped := check(file, settings, name)).verdict != "none":
                return helped
    return report


def _judge_text(text: str, given: Given) -> Report:
    """Judges the last complete list that has a structure; or, if there is none, the whole text."""
    if known.PLANNER.search(text):
        cause = "These moves name the disks underneath, as a planner's do. Name the pegs instead."
        raise UnclearError(cause)
    if re.fullmatch(r"(?:\W*+[0-3]{2}\b){3,}+\W*", text):  # pegs with nothing between them: 13 12
        text = re.sub(r"(\d)(\d)", r"\1-\2", text)
    blocks = structure.blocks_in(text)
    whole_text = structure.rewritten(text, blocks, keep_prose=True)
    lists: dict[Game, str] = {}
    for block in sorted(sorted(blocks, key=lambda block: -len(block.text))[:_MOST_BLOCKS]):
        alone = structure.rewritten(text, [block], keep_prose=False)
        if game := next(_games(alone, given), None):
            lists[game] = alone
    if not lists:
        return _judge(_games(whole_text, given), given, text)
    answer = choice.last_complete(list(lists), given)
    if not answer or len(answer.moves) < answer.shortest or not given.known_disks:
        # The structured lists may be only examples, or stages of a solution.
        longest = answer or max(reversed(lists), key=lambda game: len(game.moves))
        whole = next(_games(whole_text, given), None)
        if whole and len(whole.moves) > len(longest.moves):
            first, last = whole.reading.lines
            is_stage = whole.is_right and first <= longest.reading.lines[0] <= last
            if (
                is_stage
                or not answer
                or 2 * len(answer.moves) < len(whole.moves) - len(answer.moves)
            ):
                return _judge(_games(whole_text, given), given, text)
        answer = longest
    choice.check_others(answer, list(lists))
    return _judge(_games(lists[answer], given), given, text)


def _judge_stream(chunks: Iterator[str], given: Given) -> Report:
    """Judges a long text line by line, in the notation of its beginning."""
    chunks = whole_lines(chunks)
    head = "".join(islice(chunks, 2))
    lines = head.splitlines(keepends=True)[:_SAMPLE_LINES]
    rewrite = next(filter(None, map(structure.row_rewriter, lines[:20])), str)
    beginning = "".join(map(rewrite, lines))
    if not (notation := next(_notations(beginning, given), None)):
        raise why_no_moves(head)
    listing, chunks = Listing(notation, rewrite), chain([head], chunks)
    has_more = listing.read(chunks, _FIRST_LOOK_MOVES)
    if not listing.listed_count:
        raise why_no_moves(head)
    # A runaway program has usually gone wrong by now, and need not be heard out.
    is_worth_reading = has_more and not _natural_game(listing, given).outcome.reason
    if is_worth_reading and (has_more := listing.read(chunks, MOST_MOVES + 1)):
        raise UnclearError(f"The list has over {MOST_MOVES:,} moves. Does its program end?")
    others = islice(_games(beginning, given), 1, None)
    report = _judge(chain([_natural_game(listing, given)], others), given, head, is_long=True)
    return replace(report, notes=("the rest of the list was not read",)) if has_more else report


def _judge(games: Iterator[Game], given: Given, text: str, is_long: bool = False) -> Report:
    """Judges the first game. The others are the same text in less likely notations."""
    if not (game := next(games, None)):
        raise why_no_moves(text)
    answer = game if game.is_right else choice.answer_among_parts(game, given) or game
    doubts = doubts_of_right(answer, given) if answer.is_right else doubts_of_wrong(game, given)
    if not answer.is_right and replace(answer, labels_fit=False).is_right:
        doubts = doubts_of_label(answer)
    if doubt := next(doubts, None):
        raise doubt
    for other in () if answer.is_right else islice(games, _MOST_NOTATIONS):
        goes_further = is_long and other.outcome.made == len(other.moves) > game.outcome.made
        if (other.is_right or goes_further) and len(other.moves) > 2:
            raise other.reading.listing.notation.proposal(game.reading.listing.notation)
    return report_of(answer, given)


def _games(text: str, given: Given) -> Iterator[Game]:
    """The text's natural game in each notation that it may have, the most likely first."""
    chunks = list(whole_lines(text[at : at + CHUNK_SIZE] for at in range(0, len(text), CHUNK_SIZE)))
    for notation in _notations("".join(chunks), given):
        listing = Listing(notation)
        listing.read(iter(chunks), MOST_MOVES)
        if listing.listed_count:
            yield _natural_game(listing, given)


def _natural_game(listing: Listing, given: Given) -> Game:
    ends = listing.notation.pegs.ends(given.source, given.target)
    reading, crash = natural_reading(listing, *ends), remarks.crash(listing)
    return game_of(reading, given, bool(crash and crash.number >= reading.lines[1]))


def _notations(text: str, given: Given) -> Iterator[Notation]:
    sample = (line for line in sample_of(text.splitlines(keepends=True)) if len(line.tokens) > 1)
    return notations(list(islice(sample, _SAMPLE_LINES)), given)
