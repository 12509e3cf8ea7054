"""The command that judges move lists."""

import json
import sys
from typing import Any

import click

from hanoi.cli import options
from hanoi.puzzle.moves import stacks_of


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, exists=True, allow_dash=True))
@click.option("--disks", type=options.DISKS, help="How many disks the list is for.")
@click.option("--from", "source", help="The peg where the tower starts.")
@click.option("--to", "target", help="The peg where it must end.")
@options.position
@options.goal
@click.option("--pegs", type=options.PEG_NAMES, help="The list's names for A, B and C.")
@click.option("--pattern", help="How a move is written: '{step}. {disk} {from} {to} {skip}'.")
@options.as_json
def check(file: str, as_json: bool, **given: Any) -> None:
    """Judge a move list from any program. - reads stdin.

    The notation, the number of disks and the target are worked out from the list;
    the options override them.
    """
    from hanoi.operations.check import Given, check_list
    from hanoi.views import towers

    options.check_one_of_each(given["source"], given["target"], given["position"], given["goal"])
    # Only pegs and numbers matter, so words in another encoding may be mangled.
    with click.open_file(file, encoding="utf-8-sig", errors="replace") as text:
        report = check_list(text, Given(**given))
    if as_json:
        facts = {"ok": report.ok, "disks": len(report.position), "moves": report.moves}
        facts |= {"verdict": report.kind, "message": report.message, "line": report.line}
        facts |= {"towers": stacks_of(report.position), "assumed": report.assumed}
        click.echo(json.dumps(facts))
    else:
        click.echo(report.message)
        if not report.ok:
            click.echo(f"\n{towers.draw(report.position, report.peg_names)}\n")
        click.echo("".join(f"Assumed: {assumption}.\n" for assumption in report.assumed), nl=False)
    sys.exit(0 if report.ok else 1)
