"""Judges a text that holds a move list. It needs no board, and only Python's own library."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from hanoi.errors import Change
from hanoi.marking import choice, structure
from hanoi.marking.doubts import first_doubt
from hanoi.marking.feedback import report_of
from hanoi.marking.game import Game, natural_game
from hanoi.marking.listing import Listing
from hanoi.marking.notation import notations, why_no_moves
from hanoi.marking.report import Given, Report
from hanoi.marking.text import UnclearError, decoded, whole_lines, with_pairs_split
from hanoi.marking.wording import Wording

MOST_MOVES = 1 << 24
_FIRST_LOOK_MOVES = 1 << 16
_MOST_PARSED_CHUNKS = 4  # a longer text is a program's output, and is read line by line
_SAMPLE_LINES = 500  # of a long text
_MOST_BLOCKS = 30
_MOST_NOTATIONS = 5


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
        if len(head) > _MOST_PARSED_CHUNKS:
            return replace(_judge_stream(whole_lines(chain(head, chunks)), given), name=name)
        return replace(_judge_text("".join(head), given), name=name)
    except UnclearError as unclear:
        return Report.refusal(unclear.problems[0], name, unclear.line)


def check_in_class(content: bytes | IO[bytes], given: Given, name: str = "") -> Report:
    """Judge one of a class's lists. The peg names and patterns in `given` were meant for one
    student or another, so they are tried only on a list that gets no verdict for lack of them."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    report = check(file, replace(given, pegs=None, patterns=()), name)
    remedy = report.problem and report.problem.remedy
    if isinstance(remedy, Change) and remedy.field in ("pegs", "pattern"):
        for settings in replace(given, patterns=()), replace(given, pegs=None), given:
            file.seek(0)
            if (helped := check(file, settings, name)).verdict != "none":
                return helped
    return report


def _judge_text(text: str, given: Given) -> Report:
    """Judges a text that is short enough to be parsed whole."""
    split = with_pairs_split(text)
    report = _judge(_games(_answer_in(split, given), given), given, text)
    # Among other text, a number such as 12 may have been taken for a move by mistake.
    if split != text and not report.ok and not re.fullmatch(r"(?:\W*+\d\d\b)*+\W*", text):
        raise UnclearError("Pegs seem to be run together, like 13, among other text. Write 1->3.")
    return report


def _answer_in(text: str, given: Given) -> str:
    """The text with one move to a line. If it has a complete list with a structure, everything but
    the last such list is marked as prose."""
    blocks = structure.blocks_in(text)
    whole_text = structure.rewritten(text, blocks, keep_prose=True)
    block_of: dict[Game, structure.Block] = {}
    for block in sorted(sorted(blocks, key=lambda block: -len(block.text))[:_MOST_BLOCKS]):
        on_its_lines = "\n" * text.count("\n", 0, block.start) + block.text
        block_of |= dict.fromkeys(islice(_games(on_its_lines, given), 1), block)
    answer = choice.among_structured(list(block_of), _games(whole_text, given), given)
    return structure.rewritten(text, [block_of[answer]], keep_prose=False) if answer else whole_text


def _judge_stream(chunks: Iterator[str], given: Given) -> Report:
    """Judges a long text line by line, in the notation of its beginning."""
    head = "".join(islice(chunks, 2))
    lines = head.splitlines(keepends=True)[:_SAMPLE_LINES]
    rewrite = next(filter(None, map(structure.row_rewriter, lines[:20])), str)
    games = _games("".join(map(rewrite, lines)), given)
    if not (beginning := next(games, None)):
        raise why_no_moves(head)
    listing, chunks = Listing(beginning.listing.notation, rewrite), chain([head], chunks)
    has_more = listing.read(chunks, _FIRST_LOOK_MOVES)
    # A runaway program has usually gone wrong by now, and the rest need not be read.
    is_worth_reading = has_more and not natural_game(listing, given).outcome.reason
    if is_worth_reading and (has_more := listing.read(chunks, MOST_MOVES + 1)):
        raise UnclearError(f"The list has over {MOST_MOVES:,} moves. Does its program end?")
    report = _judge(chain([natural_game(listing, given)], games), given, head, is_long=True)
    return replace(report, notes=("the rest of the list was not read",)) if has_more else report


def _judge(games: Iterator[Game], given: Given, text: str, is_long: bool = False) -> Report:
    """Judges the first game. The others are the same text read in less likely notations, and there
    is no verdict if one of them is right. For a long text they hold only its first lines, so it is
    enough that they stay legal for longer."""
    if not (game := next(games, None)):
        raise why_no_moves(text)
    answer = game if game.is_right else choice.among_parts(game, given) or game
    if doubt := first_doubt(answer, game, given, text):
        raise doubt
    others: list[Game] = []
    with suppress(UnclearError):  # a notation that makes no sense is no fair reading
        others += () if answer.is_right else islice(games, _MOST_NOTATIONS)
    for other in others:
        goes_further = is_long and other.outcome.made == len(other.moves) > game.outcome.made
        if (other.is_right or goes_further) and len(other.moves) > 2:
            raise other.listing.notation.proposal(game.listing.notation)
    return report_of(answer, given)


def _games(text: str, given: Given) -> Iterator[Game]:
    """The text's game in each notation that it may have, the most likely first."""
    chunks = list(whole_lines([text]))
    for notation in notations("".join(chunks), given):
        listing = Listing(notation)
        listing.read(iter(chunks), MOST_MOVES)
        if listing.listed_count:
            yield natural_game(listing, given)
