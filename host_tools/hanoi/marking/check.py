"""Judging move lists from any program. It needs no board, and no package outside Python's own."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO

from hanoi.marking import text
from hanoi.marking.inferring.inference import infer
from hanoi.marking.judging import verdict
from hanoi.marking.notation import Wording
from hanoi.marking.reading.listing import Listing
from hanoi.marking.report import Given, Report
from hanoi.marking.text import UnclearError

MOST_MOVES = 1 << 24
_FIRST_LOOK_MOVES = 1 << 16
_NOT_HOMEWORK = ("node_modules", "venv", "thumbs.db", "desktop.ini")


def check(content: str | bytes | IO[bytes], given: Given | None = None, name: str = "") -> Report:
    """Judge one list: its text, its bytes, or a file opened in binary.

    A list that cannot be read with certainty gets the verdict "none". Only options that make no
    sense raise InputError.
    """
    given = given or Given()
    patterns = [Wording.from_pattern(pattern) for pattern in given.patterns]
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        report = _judge(io.BytesIO(data) if isinstance(data, bytes) else data, given, patterns)
    except UnclearError as unclear:
        report = Report.refusal(unclear.problems[0], line=unclear.line)
    return replace(report, name=name)


def check_files(paths: Iterable[Path], given: Given | None = None) -> Iterator[Report]:
    """Judge files, and all the files in folders. One that cannot be opened gets no verdict."""
    for path in chain.from_iterable(map(_files_in, paths)):
        try:
            with path.open("rb") as file:
                yield check(file, given, str(path))
        except IsADirectoryError:
            yield Report("none", "The folder is empty. Put the move lists in it.", str(path))
        except OSError as error:
            message = f"Cannot read {path}: {error.strerror}. Check its name and permissions."
            yield Report("none", message, str(path))


def check_in_class(content: bytes | IO[bytes], given: Given, name: str = "") -> Report:
    """Judge one of a class's lists. The peg names and patterns in `given` were meant for some
    student, so they are tried only on a list that gets no verdict without them."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    report = check(file, replace(given, pegs=None, patterns=()), name)
    if report.verdict == "none" and (given.pegs or given.patterns):
        file.seek(0)
        helped = check(file, given, name)
        return report if helped.verdict == "none" else helped
    return report


def is_skipped(name: str) -> bool:
    """Whether a file or folder with this name, inside a class's folder, is left out."""
    return name.startswith((".", "__")) or name.lower() in _NOT_HOMEWORK


def _judge(file: IO[bytes], given: Given, patterns: list[Wording]) -> Report:
    chunks = text.decoded(file)
    head = next(chunks, "")
    notation = infer(head, patterns, given.pegs)
    with tempfile.SpooledTemporaryFile(text.CHUNK_SIZE) as spool:
        listing = Listing(chain([head], chunks), notation, spool)
        has_more = listing.read_on(_FIRST_LOOK_MOVES)
        # A runaway program has usually gone wrong by now, and need not be heard out.
        if has_more and not verdict.is_hopeless(listing, given):
            has_more = listing.read_on(MOST_MOVES + 1)
            if has_more:
                raise UnclearError(f"The list has over {MOST_MOVES:,} moves. Does its program end?")
        return verdict.judge(listing, given, is_all_read=not has_more)


def _files_in(path: Path) -> Iterator[Path]:
    """A folder's files and its folders' files, by name, but not hidden ones."""
    try:
        entries = sorted(path.iterdir(), key=lambda entry: entry.name.casefold())
    except OSError:
        yield path  # a file, or something that will be reported when it is opened
        return
    entries = [entry for entry in entries if not is_skipped(entry.name)]
    if not entries:
        yield path
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_in(entry)
        elif entry.is_file() or not entry.exists():
            yield entry
