"""Finds a class's files, and sets out its reports as a table or a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO

from hanoi.errors import Problem, Wording
from hanoi.marking.report import Report

COLUMNS = ("file", "result", "disks", "moves", "line", "feedback")
_NOT_HOMEWORK = ("node_modules", "venv", "thumbs.db", "desktop.ini")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def is_skipped(name: str) -> bool:
    """Whether a file or folder with this name, inside a class's folder, is left out."""
    return name.startswith((".", "__")) or name.lower() in _NOT_HOMEWORK


def mark_file(path: Path, mark: Callable[[Path, IO[bytes]], Report]) -> Report:
    """Opens a file and calls `mark`. A file that cannot be opened gets no verdict."""
    if path.is_dir():
        return Report.refusal(Problem("The folder is empty. Put the homework in it."), str(path))
    try:
        with path.open("rb") as file:
            return mark(path, file)
    except OSError as error:
        cause = f"Cannot read {path}: {error.strerror}. Check its name and permissions."
        return Report.refusal(Problem(cause), str(path))


def files_in(path: Path) -> Iterator[Path]:
    """The files in a folder and in its folders, by name. For any other path, just that path."""
    try:
        entries = sorted(path.iterdir(), key=lambda entry: entry.name.casefold())
    except OSError:
        entries = []
    entries = [entry for entry in entries if not is_skipped(entry.name)]
    if not entries:
        yield path
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from files_in(entry)
        elif entry.is_file() or not entry.exists():
            yield entry


def row(report: Report, wording: Wording | None = None) -> tuple[str, ...]:
    """A report as one row of the table, with a cell for each of COLUMNS."""
    numbers = (str(number or "") for number in (report.disks, report.moves, report.line))
    remarks = (report.mistake, *report.notes)
    feedback = " ".join(f"{remark[0].upper()}{remark[1:]}." for remark in remarks if remark)
    if report.verdict == "none":
        feedback = report.problem.worded(wording or Wording()) if report.problem else report.message
    name = "".join(character if character.isprintable() else "?" for character in report.name)
    return name, report.result, *numbers, feedback


def summary(reports: Sequence[Report]) -> str:
    counts = Counter(report.result for report in reports)
    return (
        f"{counts['right']} right, {counts['wrong']} wrong, {counts['no verdict']} with no verdict."
    )


def csv_bytes(reports: Sequence[Report], wording: Wording | None = None) -> bytes:
    """The table as a CSV file. It has a UTF-8 byte-order mark, or Excel would garble names."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # some spreadsheets split bare cells at ";"
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, row(report, wording)) for report in reports)
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Keeps a cell as text. A spreadsheet would run a file name such as "=1+1" as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
