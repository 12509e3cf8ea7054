"""Commands that solve, explain and draw the puzzle. They need no board."""

import json
import sys
from itertools import islice
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.errors import InputError
from hanoi.files import write_generated, write_whole
from hanoi.lesson.methods import METHODS, check_method, moves_by, program_text
from hanoi.lesson.notations import CSV_HEADER, NOTATIONS, Notation
from hanoi.puzzle import reference
from hanoi.puzzle.moves import stacks_of
from hanoi.puzzle.rules import BOARD_RULES, RULES
from hanoi.puzzle.wording import duration, in_words

_TERMINAL_LINES_PER_S = 50_000
_PICTURE_SUFFIXES = (".pdf", ".svg", ".png")
_disks = click.argument("disks", metavar="N", type=options.DISKS)


@click.command()
@_disks
@options.rules
@options.source
@options.target
@options.position
@options.goal
@options.start
@options.count
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="recursive",
    show_default=True,
    help="How to solve the classic puzzle. All give the same moves; --rules changes the puzzle.",
)
@click.option("--format", "notation", type=click.Choice(list(NOTATIONS)), default="plain")
@click.option("--numbered", is_flag=True, help="Put each move's number before it.")
@click.option("--pegs", "names", type=options.PEG_NAMES, help="Other names for A, B, C, like XYZ.")
def solve(
    disks: int,
    rules: str,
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
    first, last = options.start_and_goal(disks, source, target, position, goal, rules)
    route = reference.between(first, last, rules)
    options.check_move_number("--start", start, route)
    end = reference.length(route) if count is None else min(start + count, reference.length(route))
    pegs = RULES[rules].pegs
    if names and len(names) != len(pegs):
        raise InputError(f"--pegs needs a name for each of the {len(pegs)} pegs.")
    names = names or list("0123" if notation == "pairs" else pegs)
    writer = Notation(notation, dict(zip(pegs, names, strict=False)), numbered)
    check_method(method, rules)
    if method == "recursive":
        part = reference.split(reference.split(route, end)[0], start)[1]
        text = writer.of_route(part, start + 1)
    elif position or goal:
        raise InputError(f"{method} goes only from tower to tower. Leave out --method.")
    else:
        moves = moves_by(method, disks, first[0], last[0], start)
        text = writer.of_moves(islice(moves, min(end - start, sys.maxsize)), start + 1)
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
    sys.stdout.writelines(text)


@click.command()
@click.argument("method", type=click.Choice(list(METHODS)))
@options.rules
def code(method: str, rules: str) -> None:
    """Print a short Python program that solves the puzzle."""
    click.echo(program_text(method, rules), nl=False)


@click.command()
@_disks
@click.argument("made", metavar="K", type=options.COUNT)
@options.rules
@options.source
@options.target
@options.as_json
def state(
    disks: int, made: int, rules: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Draw the towers of N disks after K moves."""
    from hanoi.drawing import towers

    first, last = options.start_and_goal(disks, source, target, rules=rules)
    route, pegs = reference.between(first, last, rules), RULES[rules].pegs
    options.check_move_number("K", made, route)
    before, after = reference.split(route, made)
    position = reference.position_after(first, before)
    move = reference.first_move(after)
    if as_json:
        facts = {"position": position, "move": made, "next": move and str(move)}
        click.echo(json.dumps(stacks_of(position, pegs) | facts))
        return
    click.echo(f"After move {made:,} of {reference.length(route):,}:\n")
    click.echo(towers.draw(position, pegs) + "\n")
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
@options.rules
@options.source
@options.target
@options.position
@options.goal
def plot(
    kind: str,
    disks: int,
    output: Path,
    theme: str | None,
    rules: str,
    source: str | None,
    target: str | None,
    position: str | None,
    goal: str | None,
) -> None:
    """Chart which disk moves when, or draw the graph of positions."""
    from hanoi.drawing.shapes import THEMES
    from hanoi.lesson.plots import PLOTS

    if kind == "graph" and rules not in BOARD_RULES:
        raise InputError("The graph is drawn for three pegs. With four, plot the ruler.")
    options.check_suffix(output, *_PICTURE_SUFFIXES)
    first, last = options.start_and_goal(disks, source, target, position, goal, rules)
    theme = theme or ("dark" if output.suffix.lower() == ".png" else "light")
    drawing = PLOTS[kind](first, last, rules, THEMES[theme])
    write_whole(output, drawing.saved_as(output.suffix))
    options.say(f"Wrote {output}")


@click.command()
@click.option("--output", "-o", type=options.FILE, required=True, help="A .pdf, .svg or .png file.")
def worksheet(output: Path) -> None:
    """Write a page of questions for a class, and an answer key."""
    from hanoi.lesson.worksheet import sheet

    options.check_suffix(output, *_PICTURE_SUFFIXES)
    for path, with_answers in (output, False), (output.with_stem(f"{output.stem}-key"), True):
        write_whole(path, sheet(with_answers).saved_as(output.suffix))
        options.say(f"Wrote {path}")


@click.command()
@options.config
@click.option("--output", "-o", type=options.FILE, default="card.html", show_default=True)
@click.option(
    "--words",
    type=options.FILE,
    help="A text file with the card's sentences, to reword or translate. It is made if it is missing.",
)
def card(config: Path | None, output: Path, words: Path | None) -> None:
    """Write a one-page card that tells visitors how to play."""
    from hanoi.config.file import load, read_text
    from hanoi.files import write_whole
    from hanoi.lesson.card import page
    from hanoi.lesson.card_photos import take_photos
    from hanoi.lesson.card_words import ENGLISH, sentences

    options.check_suffix(output, ".html")
    options.mention_unused_config(config)
    settings = load(config)
    if words and not words.exists():
        write_whole(words, ENGLISH.encode())
        options.say(f"Wrote the sentences to {words}. Edit them, and run this command again.")
    said = sentences(settings, read_text(words) if words else "", str(words))
    html = page(settings, take_photos(settings), said)
    write_generated(output.parent, {output.name: html.encode()})
    options.say(f"Wrote {output}. Open it in a browser to print it, or to save it as a PDF.")
