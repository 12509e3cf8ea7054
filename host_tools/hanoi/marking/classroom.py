"""A whole class's reports, as a table or a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Sequence

from hanoi.errors import Wording
from hanoi.marking.report import Report

COLUMNS = ("file", "result", "disks", "moves", "line", "feedback")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def row(report: Report, wording: Wording | None = None) -> tuple[str, ...]:
    """A report's cell for each of COLUMNS."""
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
    """UTF-8 with a byte-order mark, without which Excel garbles names."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # some spreadsheets split bare cells at ";"
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, row(report, wording)) for report in reports)
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a student's file named "=…" as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
