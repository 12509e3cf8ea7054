"""Marking move lists, one call each, so that the page can show how far it has come."""

from base64 import b64encode

from hanoi.errors import InputError
from hanoi.marking import classroom
from hanoi.marking.check import check
from hanoi.marking.report import Given, Report, Step
from hanoi.puzzle import reference
from hanoi.puzzle.moves import Move
from hanoi_web import Json
from hanoi_web.advice import for_page

_reports: list[Report] = []


def clear() -> None:
    _reports.clear()


def mark(name: str, content: memoryview, options: dict[str, str]) -> Json:
    return _add(check(bytes(content), _given(options), name))


def skip(name: str, reason: str) -> Json:
    """A file that the browser could not read still gets its row."""
    return _add(Report("none", reason, name))


def table() -> Json:
    return {
        "summary": classroom.summary(_reports),
        "csv": b64encode(classroom.csv_bytes(_reports)).decode(),
    }


def replay(index: int) -> Json:
    report = _reports[index]
    return {
        "message": for_page(report.message),
        "remarks": [*report.assumed, *report.notes],
        "pegNames": report.peg_names,
        "goal": report.goal,
        "stops": _stops(report) if report.start else [],
    }


def _add(report: Report) -> Json:
    _reports.append(report)
    return dict(zip(classroom.COLUMNS, classroom.row(report), strict=True))


def _given(options: dict[str, str]) -> Given:
    typed = {name: text.strip() for name, text in options.items() if text.strip()}
    disks, pegs = typed.get("disks"), typed.get("pegs")
    if disks and not (disks.isdecimal() and len(disks) < 10):
        raise InputError("The number of disks must be a whole number, like 4.")
    return Given(
        disks=int(disks) if disks else None,
        source=typed.get("from"),
        target=typed.get("to"),
        position=typed.get("position"),
        goal=typed.get("goal"),
        pegs=[name.strip() for name in pegs.split(",")] if pegs else None,
        patterns=[typed["pattern"]] if "pattern" in typed else [],
    )


def _stops(report: Report) -> list[Json]:
    """Each position of the replay, with a caption. The last may be a move that was refused."""
    position = report.start
    stops: list[Json] = [{"position": position, "caption": "The start"}]
    for number, step in enumerate(report.replay, 1):
        position = reference.position_after(position, [Move(step.disk, step.source, step.target)])
        stops.append({"position": position, "caption": f"Move {number:,}, {_said(report, step)}"})
    if position != report.position:
        stops.append({"position": report.position, "caption": "After the other legal moves"})
    if step := report.illegal:
        refused = {"from": step.source, "to": step.target}
        caption = f"The mistake, {_said(report, step)}"
        stops.append({"position": report.position, "caption": caption, "refused": refused})
    return stops


def _said(report: Report, step: Step) -> str:
    names = dict(zip("ABC", report.peg_names, strict=True))
    disk = f"disk {step.disk} " if step.disk else ""
    return f"line {step.line:,}: {disk}from {names[step.source]} to {names[step.target]}"
