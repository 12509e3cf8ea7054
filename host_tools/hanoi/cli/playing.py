"""The game that opens the lesson."""

import sys

import click

from hanoi.errors import InputError
from hanoi_firmware.defaults import MENU_DISKS


@click.command()
@click.argument("disks", metavar="[N]", type=click.IntRange(1, MENU_DISKS), default=3)
def play(disks: int) -> None:
    """Play on screen with N disks, with no answers and no time limit.

    It needs no board. To play on one, press p in hanoi watch.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The game needs a terminal. Run it with no pipe or redirection.")
    from hanoi.operations.connect import connect
    from hanoi.operations.remote import Remote
    from hanoi.views.play import PlayApp, open_game, scores

    with Remote(lambda: open_game(connect("virtual"), disks)) as remote:
        app = PlayApp(remote, disks)
        app.run()
    if app.fewest:
        click.echo(scores(app.fewest))
