"""The command that judges move lists."""

import json
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.marking import classroom
from hanoi.marking.report import Given, Report

_TIME_LIMIT_S = 10
_COLOURS = {"right": "green", "wrong": "red", "no verdict": "yellow"}
_LIST_OPTIONS = (
    click.option("--disks", type=options.DISKS, help="How many disks the lists are for."),
    click.option("--from", "source", help="The peg where the tower starts."),
    click.option("--to", "target", help="The peg where it must end."),
    options.position,
    options.goal,
    options.rules,
    click.option("--pegs", type=options.PEG_NAMES, help="The list's names for A, B and C."),
    click.option(
        "--pattern",
        "patterns",
        multiple=True,
        help="How a move is written: '{step}. {disk} {from} {to} {skip}'. Repeat it for each wording.",
    ),
)


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say how to read a list. They are the fields of `Given`."""
    for option in reversed(_LIST_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@list_options
@click.option(
    "--run",
    "command",
    metavar="COMMAND",
    help='Mark programs: run this on each file, for several sizes, like "python3 {}". The size is '
    "on standard input, and stands for {disks}. This is no sandbox.",
)
@click.option(
    "--time-limit", type=options.SECONDS, help=f"Seconds for each run. Default: {_TIME_LIMIT_S}."
)
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each file, for a spreadsheet.")
def check(
    files: Sequence[Path],
    command: str | None,
    time_limit: float | None,
    as_json: bool,
    as_csv: bool,
    **given: Any,
) -> None:
    """Judge move lists, or the programs that print them: a file, several, a folder, or - for stdin.

    The notation, the number of disks and the target are worked out from each list; the options
    override them. To mark homework, give --disks, --from and --to. In a class, --pegs and
    --pattern are used only for a list that cannot be read without them.
    """
    if as_json and as_csv:
        raise InputError("Give --json or --csv, not both.")
    if time_limit and command is None:
        raise InputError("--time-limit is for programs. Give --run too, or leave it out.")
    asked = Given(**given)
    is_class = len(files) > 1 or files[0].is_dir()
    paths = [path for file in files for path in classroom.files_in(file)]
    if command is None:
        reports = [mark_list(path, asked, is_class) for path in paths]
    else:
        reports = _mark_programs(paths, command, asked, time_limit or _TIME_LIMIT_S, is_class)
    if as_csv:
        click.echo(classroom.csv_bytes(reports), nl=False)
    elif as_json:
        facts = [report.facts() for report in reports]
        click.echo(json.dumps(facts if is_class else facts[0]))
    elif is_class:
        _show_class(reports)
    elif reports[0].verdict != "none":
        _show_one(reports[0])
    if not is_class and reports[0].verdict == "none":
        options.say(reports[0].message)
    if is_class and not ((asked.known_disks or command) and (asked.target or asked.goal)):
        options.say(
            "Each file was judged on the puzzle it seems to solve. "
            f"Give {'' if command else '--disks, '}--from and --to."
        )
    sys.exit(max((report.exit_status for report in reports), default=2))


def mark_list(path: Path, given: Given, in_class: bool) -> Report:
    from hanoi.marking import check as lists

    mark = lists.check_in_class if in_class else lists.check
    if str(path) == "-":
        return mark(sys.stdin.buffer.read() if in_class else sys.stdin.buffer, given, "-")
    return classroom.mark_file(path, lambda _, file: mark(file, given, str(path)))


def _mark_programs(
    paths: list[Path], command: str, given: Given, time_limit_s: float, in_class: bool
) -> list[Report]:
    from hanoi.marking.running import mark_programs

    if Path("-") in paths:
        raise InputError("--run needs files, and cannot take a program from standard input.")
    # Treat SIGTERM like Ctrl-C, so that the students' programs are stopped too.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return mark_programs(paths, command, given, time_limit_s, in_class)
    finally:
        signal.signal(signal.SIGTERM, before)


def _show_one(report: Report) -> None:
    from hanoi.drawing import towers

    lines = [report.message + " The towers before it:" * bool(report.illegal)]
    if report.position and not report.ok:
        lines += "", towers.draw(report.position, report.peg_names), ""
    lines += (f"Note: {note}." for note in report.notes)
    lines += (f"Assumed: {assumption}." for assumption in report.assumed)
    click.echo("\n".join(lines))


def _show_class(reports: list[Report]) -> None:
    from rich.cells import cell_len

    rows = [classroom.COLUMNS, *map(classroom.row, reports)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    screen_width = max(shutil.get_terminal_size().columns, 20)
    for row in rows:
        cells = [
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ]
        cells[1] = click.style(cells[1], fg=_COLOURS.get(row[1]))
        line = "  ".join(cells).rstrip()
        if sys.stdout.isatty() and cell_len(click.unstyle(line)) > screen_width:
            feedback = textwrap.indent(textwrap.fill(row[-1], screen_width - 4), "    ")
            line = "  ".join(cells[:-1]).rstrip() + "\n" + feedback
        click.echo(line)
    click.echo(f"\n{classroom.summary(reports)}")
