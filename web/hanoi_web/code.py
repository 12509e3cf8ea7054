"""Judges what a student's program did in the sandbox, and lays it out for the Code view to replay."""

import io
import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

from hanoi.errors import InputError
from hanoi.marking import text
from hanoi.marking.check import check
from hanoi.marking.programs import Output, check_outputs, sizes_for
from hanoi.marking.report import Given, Report
from hanoi.programs.recording import Recording
from hanoi.programs.referee import Ending
from hanoi.puzzle.moves import CLASSIC, Task
from hanoi.puzzle.rules import RULES, Towers
from hanoi_web import Json
from hanoi_web.check import Options, given_in, keep
from hanoi_web.wording import for_page

_MOST_SCENES = 5000
_MOST_PRINTED = 200_000
_TONES = ("good", "bad", "warn")  # by exit status
_LINE_NOTE = "line {:,} is a line of the program's output, not of its code"
_LINES_REMARK = "a move's line is a line of the program's output, not of its code"

Scenes = Iterator[tuple[int, Json]]  # each with the index of the step at which it begins


def timeline(recording_json: str, rules: str, limit_s: float) -> Json:
    """`recording_json` is empty if the program would not stop, and its sandbox had to be ended."""
    if not recording_json:
        return _timeline(Recording(ending=Ending("endless", error=f"{limit_s:g} s")), rules)
    try:
        return _timeline(Recording.from_json(json.loads(recording_json)), rules)
    except (ValueError, TypeError, LookupError) as error:
        raise InputError("The program interfered with its own recording.") from error


def text_of(content: memoryview) -> str:
    """A program's text, in whichever encoding its editor saved it."""
    try:
        return "".join(text.decoded(io.BytesIO(content)))
    except text.UnclearError as error:
        raise InputError("This file is not a Python program in plain text.") from error


def sizes(options: Options) -> list[int]:
    return list(sizes_for(given_in(options)))


def verdict(outputs: dict[str, str], options: Options) -> Json:
    """`outputs` are the results of `sandboxed.output`, by the number of disks."""
    report = _report(outputs, options, "solver.py")
    message = for_page(report.problem)["text"] if report.problem else report.message
    return {"tone": _TONES[report.exit_status], "text": message}


def mark(list_id: str, name: str, outputs: dict[str, str], options: Options) -> Json:
    """As `verdict`, for a row of the Check view."""
    report = _report(outputs, options, name)
    if report.line:
        report = replace(report, notes=(*report.notes, _LINE_NOTE.format(report.line)))
    elif report.start:
        report = replace(report, assumed=(*report.assumed, _LINES_REMARK))
    return keep(list_id, report)


def _report(outputs: dict[str, str], options: Options, name: str) -> Report:
    parts = {int(disks): output.partition("\n") for disks, output in outputs.items()}
    by_size = {disks: Output(moves, failure) for disks, (failure, _, moves) in parts.items()}
    return check_outputs(by_size, given_in(options), name, in_class=True)


def _timeline(recording: Recording, rules: str) -> Json:
    outcome = recording.outcome(rules or None)
    found = _board_scenes(recording) if recording.actions else _printed_scenes(recording, rules)
    scenes = [{"step": step, **scene} for step, scene in islice(found, _MOST_SCENES)]
    options = {"rules": scenes[0]["rules"] if scenes else rules}
    if recording.actions and len(set(scenes[0]["position"])) == 1:
        options |= {"from": scenes[0]["position"][0], "to": scenes[0]["to"]}
    return {
        "steps": [[int(number) for number in step] for step in recording.steps],
        "calls": [call._asdict() for call in recording.calls],
        "scenes": scenes,
        "printed": str(recording.printed)[:_MOST_PRINTED],
        "traceback": str(recording.ending.traceback)[-_MOST_PRINTED:],
        "result": {"tone": _TONES[outcome.exit_status], "text": outcome.message},
        "wrongLine": outcome.line,
        "isEndless": recording.ending.kind == "endless",
        "options": options,
    }


def _board_scenes(recording: Recording) -> Scenes:
    towers, start, made = Towers(""), {}, 0
    for step, _, kind, words in recording.actions:
        if kind == "setup":
            task = Task(*words)
            towers, made = Towers(task.position, task.rules), 0
            start = _start(task, list(RULES[task.rules].pegs))
            yield step, start
        else:
            made += kind == "move"
            yield step, _after(start, towers, words[0], words[1], made if kind == "move" else 0)


def _printed_scenes(recording: Recording, rules: str) -> Scenes:
    """Each printed move is shown at the step that printed the end of its line."""
    report = check(recording.printed, Given(rules=rules or CLASSIC))
    if not report.start:
        return
    line_ends = list(accumulate(map(len, recording.printed.splitlines(keepends=True))))
    printed = [step.printed for step in recording.steps]
    towers = Towers(report.start, report.rules)
    start = _start(Task(report.start, report.goal[-1], towers.rules.name), list(report.peg_names))
    yield 0, start
    numbered = [*enumerate(report.replay, 1), *([(0, report.illegal)] if report.illegal else [])]
    for number, (line, _, source, target) in numbered:
        step = min(bisect_left(printed, line_ends[min(line, len(line_ends)) - 1]), len(printed) - 1)
        names_wrong_disk = not number and report.named_disk
        yield step, _after(start, towers, source, source if names_wrong_disk else target, number)


def _start(task: Task, peg_names: list[str]) -> Json:
    return {
        "position": task.position,
        "to": task.target,
        "rules": task.rules,
        "pegNames": peg_names,
        "caption": "The start",
    }


def _after(start: Json, towers: Towers, source: str, target: str, number: int) -> Json:
    """The scene after a move, or if `number` is 0, after the move was refused."""
    names = dict(zip(towers.rules.pegs, start["pegNames"], strict=True))
    way = f"from {names[source]} to {names[target]}"
    scene = start | {"before": towers.position(), "move": [source, target]}
    if number:
        disk = towers.move(source, target)
        return scene | {
            "position": towers.position(),
            "caption": f"Move {number:,}: disk {disk} {way}",
        }
    scene |= {"position": towers.position(), "caption": f"Refused: {way}"}
    if not towers.top_disk(source) or source == target:
        return scene | {"wrongPeg": source, "caption": f"Refused: from {names[source]}"}
    return scene | {"wrongPeg": target, "liftedFrom": source}
