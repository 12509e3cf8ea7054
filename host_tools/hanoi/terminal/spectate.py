"""`hanoi watch --once`: shows one solution, in colour on a terminal and as plain text in a pipe."""

import time
from collections.abc import Iterator

import click
from rich.console import Console, Group
from rich.live import Live

from hanoi.board import wording
from hanoi.board.client import View
from hanoi.board.remote import Remote
from hanoi.drawing import leds, towers
from hanoi.errors import HanoiError, LinkError

_CELEBRATION_S = 2


def spectate(remote: Remote) -> None:
    console = Console(highlight=False, markup=False)
    if not console.is_terminal:
        last_move = None
        for view in _views(remote, 0):
            if view.status.move != last_move:
                last_move = view.status.move
                click.echo(
                    f"{wording.summary(view.status)[1]}\n{towers.draw(view.status.position)}\n"
                )
        return
    with Live(console=console, auto_refresh=False) as live:
        for view in _views(remote, _CELEBRATION_S):
            image = leds.as_image(view.pixels, view.width, view.height)
            picture = leds.as_text(image, console.width, min(console.height - 6, 16))
            live.update(Group(picture, "", *wording.summary(view.status)), refresh=True)


def _views(remote: Remote, linger_s: float) -> Iterator[View]:
    solved_s = None
    while solved_s is None or time.monotonic() < solved_s + linger_s:
        # A dark board comes first, since it is also the reason why the board would stand still.
        if (view := remote.view) and (advice := wording.how_to_wake(view.status)):
            raise HanoiError(advice)
        if not (remote.connected and view):
            raise LinkError(remote.message)
        yield view
        if remote.verdict.wrong or remote.verdict.gap:
            return
        if solved_s is None and remote.verdict.has_finished:
            solved_s = time.monotonic()
        time.sleep(1 / 30)
