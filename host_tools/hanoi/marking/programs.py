"""Marks a program by what it prints for several sizes. It starts no process, so the page uses it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from hanoi.errors import Change, InputError, Problem
from hanoi.marking.check import check, check_in_class
from hanoi.marking.report import Given, Report
from hanoi.puzzle import reference
from hanoi.puzzle.moves import counted
from hanoi.puzzle.rules import RULES

_SIZES = (3, 4, 5, 8)  # odd and even, and one that nobody would type out
_MOST_MOVES = 1 << 17
_ENDLESS_RECURSION = re.compile(r"RecursionError|stack ?overflow|call stack size", re.IGNORECASE)


class Output(NamedTuple):
    """What one run of a program printed."""

    text: str | bytes
    failure: str = ""  # if it did not end normally, a few words such as "it ran for over 10 s"


def sizes_for(given: Given) -> tuple[int, ...]:
    """The numbers of disks that a program is run for. A given number is added to the usual ones."""
    if position := given.position or given.goal:
        return (len(position),)
    if (
        given.disks
        and reference.length(reference.between(*_towers(given), given.rules)) > _MOST_MOVES
    ):
        cause = f"A program would have to print over {_MOST_MOVES:,} moves for {given.disks} disks."
        raise InputError(cause, Change("disks"))
    return tuple(sorted({*_SIZES, given.disks or _SIZES[0]}))


def check_outputs(
    outputs: Mapping[int, Output],
    given: Given | None = None,
    name: str = "",
    in_class: bool = False,
) -> Report:
    """Marks a program that has already been run, from its output for each number of disks."""
    return check_program(outputs.__getitem__, sorted(outputs), given or Given(), name, in_class)


def check_program(
    run: Callable[[int], Output], sizes: list[int], given: Given, name: str, in_class: bool = False
) -> Report:
    """Calls `run` for each size, until one is not right. The report is about the last that ran."""
    passed: list[Report] = []
    for disks in sizes:
        text, failure = run(disks)
        data = text.encode(errors="replace") if isinstance(text, str) else text
        report = (check_in_class if in_class else check)(data, replace(given, disks=disks), name)
        if not data.strip():
            report = Report.refusal(Problem("The program printed nothing and made no moves."), name)
        if failure:
            report = _failed(report, failure, passed)
        if not report.ok:
            return _for_size(report, disks)
        passed.append(report)
        # A program may choose its own pegs, but must keep to them for every size.
        ends = (report.peg_names["ABCD".index(tower[0])] for tower in (report.start, report.goal))
        if len(sizes) > 1 and not (given.source and given.target):
            given = replace(given, **dict(zip(("source", "target"), ends, strict=True)))
    *others, last = map(str, sizes)
    listed = f"{', '.join(others)} and {last}" if others else last
    return replace(passed[-1], message=f"Right: the shortest solution for {listed} disks.")


def _towers(given: Given) -> tuple[str, str]:
    pegs, disks = RULES[given.rules].pegs, given.disks or 0
    return pegs[0] * disks, pegs[-1] * disks


def _failed(report: Report, failure: str, passed: list[Report]) -> Report:
    """A run that fails is never right. With no moves it is wrong only if the fault must be the
    program's, because the teacher's command may not suit the file."""
    if report.result == "wrong":
        mistake = f"{failure}; {report.mistake}"
        return replace(report, message=f"{report.message}\nAlso, {failure}.", mistake=mistake)
    if report.ok:
        return Report.refusal(Problem(f"The moves are right, but {failure}."), report.name)
    if passed or _ENDLESS_RECURSION.search(failure):
        return Report("unfinished", f"Wrong: {failure}.", report.name, mistake=failure)
    return Report.refusal(Problem(f"No moves could be read, and {failure}."), report.name)


def _for_size(report: Report, disks: int) -> Report:
    size = counted(disks, "disk")
    if problem := report.problem:
        problem = replace(problem, cause=f"With {size}: {problem.cause}")
        return Report.refusal(problem, report.name, report.line)
    return replace(
        report, message=f"With {size}: {report.message}", mistake=f"with {size}, {report.mistake}"
    )
