"""Marking move lists. Each list takes one call, so that the page can show its progress."""

from base64 import b64encode

from hanoi.errors import InputError
from hanoi.marking import classroom
from hanoi.marking.check import check, check_in_class
from hanoi.marking.report import Given, Report, Step
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS, Move
from hanoi_web import Json
from hanoi_web.wording import PageWording, for_page

Options = dict[str, str]

_reports: dict[str, Report] = {}  # by the id that the page has given each list


def skipped(paths: list[str]) -> list[bool]:
    """For each path inside a dropped folder, whether `hanoi check` would leave it out."""
    return [any(map(classroom.is_skipped, path.split("/")[1:])) for path in paths]


def mark(list_id: str, name: str, content: memoryview, shared: Options, own: Options) -> Json:
    """Mark one student's list. `shared` has the options for the whole class. `own` has any that
    were set for this list alone, which override them.
    """
    given = given_in(shared)
    if not (own := _typed(own)):
        return keep(list_id, check_in_class(bytes(content), given, name))
    # A start or goal can be given as a peg or as a position. If this list has its own in one form,
    # drop the class's in the other form.
    replaced = {"position": "disks from", "goal": "disks to", "from": "position", "to": "goal"}
    dropped = " ".join(replaced.get(key, "") for key in own).split() + ["pegs", "pattern"]
    options = {key: text for key, text in shared.items() if key not in dropped} | own
    try:
        report = check(bytes(content), given_in(options), name)
    except InputError as error:
        report = Report.refusal(error.problems[0], name)
    return keep(list_id, report)


def mark_alone(list_id: str, name: str, content: memoryview, options: Options) -> Json:
    """For a list that is not one of a class, and so gets exactly the options that are given."""
    return keep(list_id, check(bytes(content), given_in(options), name))


def refuse(list_id: str, name: str, reason: str) -> Json:
    """Give a row to a file that the browser could not read."""
    return keep(list_id, Report("none", reason, name))


def keep(list_id: str, report: Report) -> Json:
    """Hold a report for `table` and `replay`, and return its row of the table."""
    _reports[list_id] = report
    return dict(zip(classroom.COLUMNS, classroom.row(report, PageWording()), strict=True))


def table(list_ids: list[str]) -> Json:
    """The summary and the CSV file for these lists. The reports of all other lists are
    forgotten.
    """
    reports = [_reports[list_id] for list_id in list_ids]
    _reports.clear()
    _reports.update(zip(list_ids, reports, strict=True))
    csv = classroom.csv_bytes(reports, PageWording())
    return {"summary": classroom.summary(reports), "csv": b64encode(csv).decode()}


def replay(list_id: str) -> Json:
    report = _reports[list_id]
    return {
        "verdict": for_page(report.problem) if report.problem else {"text": report.message},
        "remarks": [*report.assumed, *report.notes],
        "pegNames": report.peg_names,
        "goal": report.goal,
        "steps": _steps(report) if report.start else [],
    }


def given_in(options: Options) -> Given:
    typed = _typed(options)
    disks, pegs = typed.get("disks"), typed.get("pegs")
    if disks and not (disks.isdecimal() and len(disks) < 10 and 1 <= int(disks) <= MAX_DISKS):
        raise InputError(f"“Disks” must be a whole number from 1 to {MAX_DISKS}.", field="disks")
    return Given(
        rules=typed.get("rules", CLASSIC),
        disks=int(disks) if disks else None,
        source=typed.get("from"),
        target=typed.get("to"),
        position=typed.get("position", "").upper() or None,
        goal=typed.get("goal", "").upper() or None,
        pegs=[name.strip() for name in pegs.split("," if "," in pegs else None)] if pegs else None,
        patterns=[typed["pattern"]] if "pattern" in typed else [],
    )


def _typed(options: Options) -> Options:
    return {name: text.strip() for name, text in options.items() if text.strip()}


def _steps(report: Report) -> list[Json]:
    """Each position of the replay, with a caption. The last may show the mistake."""
    position = report.start
    steps: list[Json] = [{"position": position, "caption": "The start"}]
    for number, step in enumerate(report.replay, 1):
        position = reference.position_after(position, [Move(step.disk, step.source, step.target)])
        steps.append({"position": position, "caption": f"Move {number:,}, {_said(report, step)}"})
    if position != report.position:
        steps.append({"position": report.position, "caption": "After the other legal moves"})
    if report.illegal:
        steps.append({"position": report.position, **_mistake(report, report.illegal)})
    return steps


def _mistake(report: Report, step: Step) -> Json:
    """The replay's step for the illegal move. The disk is shown lifted only if lifting it was legal
    and the mistake is where it was put down.
    """
    caption = f"The mistake, {_said(report, step._replace(disk=report.named_disk or step.disk))}"
    if not step.disk:
        return {"caption": f"{caption}, but that peg is empty", "wrongPeg": step.source}
    if report.named_disk:
        return {"caption": f"{caption}, but disk {step.disk} is on top", "wrongPeg": step.source}
    return {"caption": caption, "wrongPeg": step.target, "liftedFrom": step.source}


def _said(report: Report, step: Step) -> str:
    names = dict(zip("ABCD", report.peg_names, strict=False))
    disk = f"disk {step.disk} " if step.disk else ""
    return f"line {step.line:,}: {disk}from {names[step.source]} to {names[step.target]}"
