"""Commands that need no board."""

import json
import sys
from itertools import islice
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.files import write_generated, write_whole
from hanoi.lesson.notations import CSV_HEADER, NOTATIONS, line_writer
from hanoi.puzzle import reference
from hanoi.puzzle.methods import METHODS, REPLAYING_METHODS, resumed
from hanoi.puzzle.moves import PEGS, stacks_of
from hanoi.puzzle.wording import duration, in_words

_MOST_REPLAYED = 10_000_000
_TERMINAL_LINES_PER_S = 50_000
_PICTURE_SUFFIXES = (".pdf", ".svg", ".png")
_disks = click.argument("disks", metavar="N", type=options.DISKS)


@click.command()
@_disks
@options.source
@options.target
@options.position
@options.goal
@options.start
@options.count
@click.option("--method", type=click.Choice(list(METHODS)), default="recursive", show_default=True)
@click.option("--format", "notation", type=click.Choice(list(NOTATIONS)), default="plain")
@click.option("--numbered", is_flag=True, help="Put each move's number before it.")
@click.option("--pegs", "names", type=options.PEG_NAMES, help="Other names for A, B, C, like XYZ.")
def solve(
    disks: int,
    source: str | None,
    target: str | None,
    position: str | None,
    goal: str | None,
    start: int,
    count: int | None,
    method: str,
    notation: str,
    numbered: bool,
    names: list[str] | None,
) -> None:
    """Print the shortest solution for N disks."""
    first, last = options.start_and_goal(disks, source, target, position, goal)
    route = reference.between(first, last)
    options.check_move_number("--start", start, route)
    if method in REPLAYING_METHODS and start > _MOST_REPLAYED:
        raise InputError(
            f"{method} makes every move before --start, so that can be {_MOST_REPLAYED:,} at most. "
            "Use --method recursive or binary."
        )
    if not (position or goal):
        moves = resumed(method, disks, first[0], last[0], start)
    elif method == "recursive":
        moves = reference.moves_of(reference.split(route, start)[1])
    else:
        raise InputError(f"{method} goes only from tower to tower. Leave out --method.")
    end = reference.length(route) if count is None else min(start + count, reference.length(route))
    printing_s = (end - start) / _TERMINAL_LINES_PER_S
    if sys.stdout.isatty() and printing_s > 3600:
        options.say(
            f"That is {end - start:,} moves: about {duration(printing_s)} of printing. "
            "--start and --count choose a part."
        )
        if sys.stdin.isatty() and not click.confirm("Print them all?", err=True):
            return
    if notation == "csv":
        click.echo(CSV_HEADER)
    line = line_writer(notation, names or list("012" if notation == "pairs" else PEGS), numbered)
    lines = map(line, range(start + 1, end + 1), moves)
    while batch := "".join(islice(lines, 1000)):
        sys.stdout.write(batch)


@click.command()
@click.argument("method", type=click.Choice(list(METHODS)))
def code(method: str) -> None:
    """Print the few lines of Python behind a method of solving."""
    import inspect

    click.echo(inspect.getsource(METHODS[method]), nl=False)


@click.command()
@_disks
@click.argument("made", metavar="K", type=options.COUNT)
@options.source
@options.target
@options.as_json
def state(disks: int, made: int, source: str | None, target: str | None, as_json: bool) -> None:
    """Draw the towers of N disks after K moves."""
    from hanoi.drawing import towers

    first, last = options.start_and_goal(disks, source, target)
    route = reference.between(first, last)
    options.check_move_number("K", made, route)
    before, after = reference.split(route, made)
    position = reference.position_after(first, before)
    move = next(reference.moves_of(after), None)
    if as_json:
        facts = {"position": position, "move": made, "next": move and str(move)}
        click.echo(json.dumps(stacks_of(position) | facts))
        return
    click.echo(f"After move {made:,} of {reference.length(route):,}:\n\n{towers.draw(position)}\n")
    click.echo(f"Next: {move}, which is {in_words(move)}." if move else "Solved.")


@click.command()
@_disks
@click.argument("number", metavar="[K]", type=options.COUNT, required=False)
@options.source
@options.target
def explain(disks: int, number: int | None, source: str | None, target: str | None) -> None:
    """Show the calls that solve N disks, or how move K is found."""
    from hanoi.lesson.explain import MOST_TREE_DISKS, call_tree, one_move

    first, last = options.start_and_goal(disks, source, target)
    if number is not None:
        options.check_move_number("K", number, reference.between(first, last), lowest=1)
        click.echo(one_move(disks, first[0], last[0], number))
    elif disks <= MOST_TREE_DISKS:
        click.echo(call_tree(disks, first[0], last[0]))
    else:
        raise InputError(
            f"A tree of calls is drawn for up to {MOST_TREE_DISKS} disks. "
            f"To explain one move, add its number: hanoi explain {disks} 100"
        )


@click.command()
@click.argument("kind", type=click.Choice(["ruler", "graph"]))
@_disks
@click.option("--output", "-o", type=options.FILE, required=True, help="A .png, .svg or .pdf file.")
@click.option(
    "--theme",
    type=click.Choice(["dark", "light"]),
    help="Default: dark for a .png, to project; light for the others, to print.",
)
@options.source
@options.target
@options.position
@options.goal
def plot(
    kind: str,
    disks: int,
    output: Path,
    theme: str | None,
    source: str | None,
    target: str | None,
    position: str | None,
    goal: str | None,
) -> None:
    """Draw the ruler of disks moved, or the graph of positions."""
    from hanoi.drawing.shapes import THEMES
    from hanoi.lesson.plots import PLOTS

    draw, most_disks = PLOTS[kind]
    if disks > most_disks:
        raise InputError(f"A {kind} can show up to {most_disks} disks. Choose fewer.")
    options.check_suffix(output, *_PICTURE_SUFFIXES)
    first, last = options.start_and_goal(disks, source, target, position, goal)
    theme = theme or ("dark" if output.suffix.lower() == ".png" else "light")
    drawing = draw(first, reference.between(first, last), THEMES[theme])
    write_whole(output, drawing.saved_as(output.suffix))
    options.say(f"Wrote {output}")


@click.command()
@click.option("--output", "-o", type=options.FILE, required=True, help="A .pdf, .svg or .png file.")
def worksheet(output: Path) -> None:
    """Write a page of questions for a class, and its answer key beside it."""
    from hanoi.lesson.worksheet import sheet

    options.check_suffix(output, *_PICTURE_SUFFIXES)
    for path, with_answers in (output, False), (output.with_stem(f"{output.stem}-key"), True):
        write_whole(path, sheet(with_answers).saved_as(output.suffix))
        options.say(f"Wrote {path}")


@click.command()
@options.config
@click.option("--output", "-o", type=options.FILE, default="card.html", show_default=True)
def card(config: Path | None, output: Path) -> None:
    """Write a one-page card that tells visitors how to play."""
    from hanoi.config.file import load
    from hanoi.lesson.card import page
    from hanoi.lesson.card_photos import take_photos

    options.check_suffix(output, ".html")
    options.mention_unused_config(config)
    settings = load(config)
    write_generated(output.parent, {output.name: page(settings, take_photos(settings)).encode()})
    options.say(f"Wrote {output}. Open it in a browser to print it, or to save it as a PDF.")
