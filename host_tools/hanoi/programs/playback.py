"""Plays a list of moves that `hanoi check` has read, in the terminal and on any board."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from hanoi.board.client import Board
from hanoi.drawing import towers as drawing
from hanoi.errors import Change, InputError, RefusedError
from hanoi.marking.report import Report, Step
from hanoi.puzzle.moves import counted
from hanoi.puzzle.rules import RULES, Towers

DEFAULT_MOVE_MS = 600


def play(report: Report, board: Board | None, move_ms: int, skipped: int) -> None:
    """Play the legal moves after the first `skipped`, and then show the mistake, if there is one."""
    towers, steps = Towers(report.start, report.rules), iter(report.steps())
    made = sum(bool(towers.move(step.source, step.target)) for step in islice(steps, skipped))
    if made < skipped:
        cause = f"The list has only {counted(made, 'legal move')}."
        raise InputError(cause, Change("start"))
    if board:
        board.set_up(position=towers.position(), target=report.goal[-1], rules=report.rules)
        board.pace(move_ms)
    with _screen(report) as draw:
        pause_s = move_ms / 1000 if Console().is_terminal and not board else 0
        draw(f"After {counted(made, 'move')}" if made else "The start", towers.position(), 0)
        for number, step in enumerate(steps, made + 1):
            time.sleep(pause_s)
            if board:
                board.move(step.source, step.target)
            towers.move(step.source, step.target)
            draw(f"Move {number:,}, {_described(report, step)}", towers.position(), 0)
        if step := report.illegal:
            time.sleep(pause_s)
            in_the_way = _disk_in_the_way(report, step, towers)
            draw(f"The mistake, {_described(report, step)}", towers.position(), in_the_way)
            if board:
                _show_refusal(board, report, step)


def _disk_in_the_way(report: Report, step: Step, towers: Towers) -> int:
    """The disk that makes this move illegal, or 0 if no disk does. It either lies on top of the
    disk that the line names, or is a smaller disk on the target peg.
    """
    if report.named_disk:
        return step.disk
    below = towers.top_disk(step.target)
    is_allowed = RULES[report.rules].allows(step.source, step.target)
    return below if is_allowed and below < step.disk else 0


def _show_refusal(board: Board, report: Report, step: Step) -> None:
    """Ask the board for the illegal move, so that it shows its refusal.

    The board's `move` command takes pegs but no disk. So if the mistake is that the line names the
    wrong disk, this asks for a move from that peg to itself, which the board also refuses.
    """
    with suppress(RefusedError):
        board.move(step.source, step.source if report.named_disk else step.target)
    board.goes_home_on_close = False  # so that the class can go on looking at the mistake


def _described(report: Report, step: Step) -> str:
    names = dict(zip(RULES[report.rules].pegs, report.peg_names, strict=True))
    disk = (
        f"disk {step.disk} "
        if step.disk and not (report.named_disk and step is report.illegal)
        else ""
    )
    return f"line {step.line:,}: {disk}from {names[step.source]} to {names[step.target]}"


@contextmanager
def _screen(report: Report) -> Iterator[Callable[[str, str, int], None]]:
    """On a terminal each picture replaces the last. Otherwise they follow one another."""

    def picture(caption: str, position: str, marked_disk: int) -> str:
        return f"{caption}\n{drawing.draw(position, report.peg_names, marked_disk)}\n"

    console = Console(highlight=False)
    if not console.is_terminal:
        yield lambda *shown: click.echo(picture(*shown))
        return
    with Live(console=console, auto_refresh=False) as live:

        def draw(caption: str, position: str, marked_disk: int) -> None:
            # Blank lines above the towers keep their floor in one place.
            caption, _, body = picture(caption, position, marked_disk).partition("\n")
            missing = len(position) + 2 - body.count("\n") if "-" in body else 0
            live.update(Text.from_ansi(caption + "\n" * (1 + missing) + body + "\n"), refresh=True)

        yield draw
